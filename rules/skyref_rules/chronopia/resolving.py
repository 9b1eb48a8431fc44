"""Takes an attack or a crash through its steps: reaction, hit, armour, wound, LD test."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.army.battle import Act, check_standing, names
from skyref_rules.chronopia import blows, clauses, d20, readings, waiting
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.crash import crash_damage, falls
from skyref_rules.chronopia.flight import Level
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.unfinished import Armour, Ask, Attack, Blow, Closest, Nerve, Next
from skyref_rules.chronopia.wounds import wound
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import code
from skyref_rules.core.names import pick
from skyref_rules.core.numbers import show, signed
from skyref_rules.core.ruling import Referee, Ruling

MOST_OPEN = 20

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


def keep(battle: Chronopia, act: Act, steps: Sequence[Next]) -> Chronopia:
    """Put steps aside for a later command, less those of a model that is gone."""
    steps = [step for step in steps if not any(model.destroyed for model in models_in(battle, step))]
    rest = (Attack(id=act.entry, seat=act.seat, steps=tuple(steps)),) if steps else ()
    return battle.but(attacks=(*battle.attacks, *rest)[-MOST_OPEN:])


def models_in(battle: Chronopia, step: Next) -> list[Model]:
    ids = (step.target,) if isinstance(step, Armour | Nerve) else (step.striker, step.target)
    return [battle.unit(model) for model in ids if model is not None]


def bot_tests_armour(ref: Referee, model: Model) -> bool:
    return model.ar is not None and ref.choice(readings.ARMOUR_TEST) != "players"


def resume(
    ref: Referee, battle: Chronopia, act: Act, attack: Attack, given: Given, dice: Dice
) -> tuple[Chronopia, Ruling]:
    battle = battle.but(attacks=tuple(other for other in battle.attacks if other.id != attack.id))
    act = Act(attack.seat, act.turn, act.entry)
    if gone := [model for model in models_in(battle, attack.steps[0]) if model.destroyed]:
        return keep(battle, act, attack.steps), ref.ruling(f"Nothing to roll: {names(gone)} is destroyed.")
    return resolve(ref, battle, act, attack.steps, given, dice, armour_too=True)


def resolve(
    ref: Referee,
    battle: Chronopia,
    act: Act,
    steps: Sequence[Next],
    given: Given,
    dice: Dice,
    *,
    armour_too: bool,
) -> tuple[Chronopia, Ruling]:
    """Resolve the first step. `armour_too` saves a tap: a hit's armour test follows in the same roll."""
    battle, added, said = _step(ref, battle, act, steps[0], given, dice)
    if armour_too and isinstance(steps[0], Blow) and added and not dice.exhausted:
        armour = added[0]
        assert isinstance(armour, Armour)
        battle, target = battle.learning(battle.unit(armour.target), ar=given.ar)
        if bot_tests_armour(ref, target):
            battle, added, more = _armour(ref, battle, act, armour, Given(ar=given.ar), dice)
            said = f"{said} {more}"
    return keep(battle, act, [*added, *steps[1:]]), ref.ruling(said)


def crash_model(
    ref: Referee,
    battle: Chronopia,
    act: Act,
    model: Model,
    distance: Fraction,
    size: int | None,
    given: Given,
    dice: Dice,
    *,
    survived: bool,
) -> tuple[Chronopia, Ruling]:
    """A crash, as far as the known stats allow. `survived` says that the players have settled its armour."""
    check_standing(ref, model)
    if not model.airborne:
        ref.forbid(f"{model.name} is not Airborne, so it cannot crash.", clauses.CRASH)
    battle, model = battle.learning(model, sz=size, ld=given.ld, ar=given.ar)
    damage = crash_damage(ref, ref.stat("size", size, model.sz, model.name), distance)
    if ref.objects:
        return battle, ref.ruling()
    steps: list[Next] = [
        Armour(step="armour", target=model.id, damage=damage),
        Nerve(step="nerve", target=model.id),
    ]
    said = [f"{model.name} crashes: DAM {damage}."]
    if not survived and bot_tests_armour(ref, model) and not dice.exhausted:
        battle, _, outcome = _step(ref, battle, act, steps.pop(0), given, dice)
        said.append(outcome)
        given, survived = Given(ld=given.ld), model.ld is not None and not dice.exhausted
    elif survived:
        steps.pop(0)
    if survived and not battle.unit(model.id).destroyed:
        battle, _, outcome = _step(ref, battle, act, steps.pop(0), given, dice)
        said.append(outcome)
    elif not battle.unit(model.id).destroyed:
        ref.say("If it survives it tests LD, and falls if it fails.", clauses.CRASH_FALL, readings.FALLING)
    return keep(battle, act, steps), ref.ruling(" ".join(said))


def _step(ref: Referee, battle: Chronopia, act: Act, step: Next, given: Given, dice: Dice) -> Outcome:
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
    name = striker.name if striker else ""
    cc = ref.stat("cc", given.cc, striker.cc if striker and step.cc is None else step.cc, name)
    dam = ref.stat("dam", given.dam, striker.dam if striker and step.dam is None else step.dam, name)
    modifier = step.modifier if given.modifier is None else given.modifier
    odds = blows.work_out(ref, step.name, cc, dam, modifier, dive=step.dive)
    hit, outcome = blows.roll_to_hit(ref, step.name, odds, dice, battle.unit(step.target).name if step.target else "")
    added: list[Next] = [Armour(step="armour", target=step.target, damage=odds.damage)] if hit and step.target else []
    return battle, added, f"{name}'s {outcome}" if name else f"The {outcome}"


def _armour(ref: Referee, battle: Chronopia, act: Act, step: Armour, given: Given, dice: Dice) -> Outcome:
    battle, model = battle.learning(battle.unit(step.target), ar=given.ar)
    if given.choice is not None:
        if bot_tests_armour(ref, model):
            ref.forbid(f"{model.name}'s AR is known, so its armour is rolled for.", readings.ARMOUR_TEST)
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
    ref.say(f"Enter any Wounds from the fall with {code('/wound')}.")
    fallen = model.at(Level(Fraction(0), airborne=False))
    return (
        battle.with_units(fallen).grounded(fallen),
        [],
        f"{model.name} falls from altitude {show(model.altitude)}.",
    )


def _choose(ref: Referee, battle: Chronopia, step: Ask | Closest, given: Given) -> Outcome:
    striker, target = battle.unit(step.striker) if step.striker else None, battle.unit(step.target)
    options = choices(battle, step)
    if given.choice is None:
        raise Missing("choice", f"Give choice: one of {', '.join(list(options)[:12])}.")
    chosen = pick(given.choice, options, "choice")
    if chosen is None:
        return (
            battle,
            [],
            f"{target.name} stays on Wait." if isinstance(step, Ask) else "No mate can stand in.",
        )
    react = waiting.react_to_swoop if isinstance(step, Ask) else waiting.stand_in
    battle, added = react(ref, battle, striker, chosen)
    return battle, added, f"{chosen.name} reacts."


def choices(battle: Chronopia, step: Ask | Closest) -> dict[str, Model | None]:
    """Who reacts, for each answer that the step takes."""
    if isinstance(step, Ask):
        return {"React": battle.unit(step.target), "Hold": None}
    mates = (battle.unit(mate) for mate in step.mates)
    return {**{mate.name: mate for mate in mates if mate.waiting and not mate.destroyed}, "Nobody": None}
