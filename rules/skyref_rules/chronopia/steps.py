"""One step of an attack or a crash: a blow, an armour test, an LD test or a choice."""

from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.army.battle import Act
from skyref_rules.chronopia import blows, d20, readings, waiting
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.crash import falls
from skyref_rules.chronopia.flight import Level
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.unfinished import Armour, Ask, Blow, Closest, Nerve, Next
from skyref_rules.chronopia.wounds import wound
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import code
from skyref_rules.core.names import pick
from skyref_rules.core.numbers import show, signed
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed

Outcome = tuple[Chronopia, list[Next], str]
"""The battle after a step, the steps that it adds, and what happened in words."""


@dataclass(frozen=True)
class Given:
    """What the player supplies for a step: stats that the army lacks, or the answer to its question."""

    cc: int | None = None
    dam: int | None = None
    ar: int | None = None
    ld: int | None = None
    modifier: int | None = None
    choice: str | None = None


def bot_tests_armour(ref: Referee, model: Model) -> bool:
    return model.ar is not None and ref.choice(readings.ARMOUR_TEST) != "players"


def take_step(ref: Referee, battle: Chronopia, act: Act, step: Next, given: Given, dice: Dice) -> Outcome:
    match step:
        case Blow():
            return _blow(ref, battle, step, given, dice)
        case Armour():
            return _armour(ref, battle, act, step, given, dice)
        case Nerve():
            return _nerve(ref, battle, step, given, dice)
        case Ask() | Closest():
            return _choose(ref, battle, step, given)


def _blow(ref: Referee, battle: Chronopia, step: Blow, given: Given, dice: Dice) -> Outcome:
    battle, striker = battle.learning(battle.unit(step.striker) if step.striker else None, cc=given.cc, dam=given.dam)
    typed = step.cc if given.cc is None else given.cc, step.dam if given.dam is None else given.dam
    cc, dam = blows.cc_and_dam(ref, *typed, striker)
    modifier = step.modifier if given.modifier is None else given.modifier
    odds = blows.work_out(ref, step.name, cc, dam, modifier, dive=step.dive)
    hit, outcome = blows.roll_to_hit(ref, step.name, odds, dice, battle.unit(step.target).name if step.target else "")
    added: list[Next] = [Armour(step="armour", target=step.target, damage=odds.damage)] if hit and step.target else []
    return battle, added, f"{striker.name}'s {outcome}" if striker else f"The {outcome}"


def _armour(ref: Referee, battle: Chronopia, act: Act, step: Armour, given: Given, dice: Dice) -> Outcome:
    battle, model = battle.learning(battle.unit(step.target), ar=given.ar)
    if given.choice is not None:
        if bot_tests_armour(ref, model):
            ref.forbid(f"{model.name}'s AR is known, so roll for it: leave out choice:.", readings.ARMOUR_TEST)
        saved = pick(given.choice, {"saved": True, "wounded": False}, "outcome")
        ref.say("The players made the armour test by their book.", readings.ARMOUR_TEST)
    elif ref.choice(readings.ARMOUR_TEST) == "players":
        raise Missing("choice", "You test armour by your book in this game. Give choice: saved or wounded.")
    else:
        ar, modifier = ref.stat("ar", given.ar, model.ar, model.name), given.modifier or 0
        needs = ar - step.damage + modifier
        extra = f" {signed(modifier)} modifier" if modifier else ""
        ref.say(f"AR {ar} − DAM {show(step.damage)}{extra} = {show(needs)} to save a Wound.", readings.ARMOUR_TEST)
        saved = d20.roll(ref, dice, needs)[1]
    ref.note(saved=saved)
    if saved:
        return battle, [], f"{model.name}'s armour holds."
    battle, outcome = wound(ref, battle, model, 1, act.turn)
    return battle, [], outcome


def _nerve(ref: Referee, battle: Chronopia, step: Nerve, given: Given, dice: Dice) -> Outcome:
    battle, model = battle.learning(battle.unit(step.target), ld=given.ld)
    if not falls(ref, ref.stat("ld", given.ld, model.ld, model.name), dice, given.modifier or 0):
        return battle, [], f"{model.name} stays in the air."
    ref.say(f"Enter the fall's Wounds with {code('/wound')}.")
    fallen = model.at(Level(Fraction(0), airborne=False))
    battle = battle.with_units(fallen).grounded(fallen)
    return battle, [], f"{model.name} falls from altitude {show(model.altitude)}."


def _choose(ref: Referee, battle: Chronopia, step: Ask | Closest, given: Given) -> Outcome:
    striker, target = battle.unit(step.striker) if step.striker else None, battle.unit(step.target)
    options = choices(battle, step)
    if given.choice is None:
        raise Missing("choice", f"Give choice: {listed(options, 'or')}.")
    chosen = pick(given.choice, options, "choice")
    if chosen is None:
        ref.note(reaction="none")
        if isinstance(step, Ask):
            return battle, [], f"{target.name} stays on Wait."
        return *waiting.own_reaction(ref, battle, striker, target, engaged=True), "No mate stands in."
    react = waiting.react_to_swoop if isinstance(step, Ask) else waiting.stand_in
    battle, added = react(ref, battle, striker, chosen)
    return battle, added, f"{chosen.name} reacts."


def choices(battle: Chronopia, step: Ask | Closest) -> dict[str, Model | None]:
    """Who reacts, for each answer that the step takes."""
    if isinstance(step, Ask):
        return {"React": battle.unit(step.target), "Hold": None}
    mates = (battle.unit(mate) for mate in step.mates)
    return {**{mate.name: mate for mate in mates if mate.waiting and not mate.destroyed}, "Nobody": None}
