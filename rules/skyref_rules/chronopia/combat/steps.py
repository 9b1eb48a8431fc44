"""The steps of an attack or a crash, one at a time: a blow, an armour test, an LD test or a choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from skyref_rules.army.battle import Act
from skyref_rules.chronopia import d20, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import reactions, words
from skyref_rules.chronopia.combat.reactions import escaped_swoop
from skyref_rules.chronopia.combat.to_hit import bot_tests_armour, roll_to_hit, work_out
from skyref_rules.chronopia.combat.wounds import wound
from skyref_rules.chronopia.flight.airspace import fallen, falls
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.unfinished import Armour, Ask, Attack, Blow, Closest, Nerve, Next
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.events import Attacked, Hit, Saved
from skyref_rules.core.messages import Message, together
from skyref_rules.core.names import pick
from skyref_rules.core.ruling import Referee, Saying
from skyref_rules.core.words import listed
from skyref_rules.play.attacks import record_attack, record_hit

Outcome = tuple[Chronopia, list[Next], Message]
"""The battle after a step, the steps that it adds, and what happened."""

OUTCOMES = {"blow": ("Wounded", "Missed"), "armour": ("Wounded", "Saved"), "nerve": ("Falls", "Stays up")}
"""What the acting player may say came of a step that Skyref lacks the stats to roll."""


@dataclass(frozen=True)
class Given:
    """What the player supplies for a step: stats that the army lacks, or the answer to its question."""

    cc: int | None = None
    dam: int | None = None
    ar: int | None = None
    ld: int | None = None
    modifier: int | None = None
    choice: str | None = None
    times: int | None = None
    """The multiplier of a typed DAM."""


@dataclass(frozen=True)
class Taken:
    """How far some steps have got."""

    battle: Chronopia
    steps: list[Next]
    """Those that remain."""
    said: Saying


# A run of steps.


def take_first(
    ref: Referee, battle: Chronopia, act: Act, steps: Sequence[Next], given: Given, dice: Dice | None
) -> Taken:
    """To save a tap, a hit's armour tests follow in the same roll."""
    first, rest = steps[0], steps[1:]
    after, added, said = take_step(ref, battle, act, first, given, dice)
    if isinstance(first, Ask) and not first.passing and escaped_swoop(battle.unit(first.target), after, first.lane):
        rest = [step for step in rest if not (isinstance(step, Blow) and step.target == first.target)]
    taken = Taken(after, _living(after, in_order(added, rest)), said)
    if isinstance(first, Blow) and dice is not None:
        ref.note(hits=int(bool(added) and not _is_enemys(battle, act, first)))
    if dice is not None and given.choice is None and isinstance(first, Blow | Armour):
        # A modifier belongs to the step that it was given for.
        taken = with_armour(ref, taken, act, given if isinstance(first, Armour) else Given(ar=given.ar), dice)
    if first.target is not None:
        note_harm(ref, battle.unit(first.target), taken.battle.unit(first.target))
    return taken


def with_armour(ref: Referee, taken: Taken, act: Act, given: Given, dice: Dice) -> Taken:
    """Go on through the armour tests that come next, while there are dice and an AR for them."""
    while taken.steps and isinstance(step := taken.steps[0], Armour) and not dice.exhausted:
        battle, target = taken.battle.learning(taken.battle.unit(step.target), ar=given.ar)
        if not bot_tests_armour(ref, target):
            break
        battle, _, said = _armour(ref, battle, act, step, given, dice)
        taken = Taken(battle, _living(battle, taken.steps[1:]), together(taken.said, said))
    return taken


def roll_through(ref: Referee, battle: Chronopia, act: Act, steps: list[Next], dice: Dice) -> Taken:
    """Roll step after step until one needs a choice, a stat or a face. The facts stay those of the attack itself."""
    said: list[Saying] = []
    hits = 0
    while steps and is_only_a_die(ref, battle, steps[0]) and not (said and dice.exhausted):
        step, facts, seen = steps[0], dict(ref.facts), len(ref.events)
        taken = take_first(ref, battle, act, steps, Given(), dice)
        hit = any(isinstance(event, Hit) for event in ref.events[seen:])
        if isinstance(step, Blow) and _is_enemys(battle, act, step):
            ref.facts = facts | {"reaction_hit": hit}
        elif step.target is not None:
            hits += hit
        battle, steps = taken.battle, taken.steps
        said.append(taken.said)
    ref.note(hits=hits)
    return Taken(battle, steps, together(*said))


def in_order(added: Sequence[Next], rest: Sequence[Next]) -> list[Next]:
    """A counter-attack answers a blow. Anything else that is added comes before the rest."""
    answers = any(isinstance(step, Blow) and step.name == "counter-attack" for step in added)
    return [*rest, *added] if answers else [*added, *rest]


def keep(battle: Chronopia, act: Act, steps: Sequence[Next]) -> Chronopia:
    """Put steps aside for a later command. Here and in earlier attacks, those of a model that is gone are dropped."""
    earlier = [attack.but(steps=tuple(_living(battle, attack.steps))) for attack in battle.attacks]
    # A caller with no log gives every action one number.
    taken = [attack.id for attack in earlier]
    number = max(taken) + 1 if act.entry in taken else act.entry
    latest = Attack(id=number, seat=act.seat, steps=tuple(_living(battle, steps)))
    return battle.but(attacks=tuple(attack for attack in (*earlier, latest) if attack.steps))


def note_harm(ref: Referee, before: Model, after: Model) -> None:
    """Several armour tests are one hit, so the facts are their total."""
    if after.wounds_left < before.wounds_left:
        ref.note(saved=False, vp=after.vp() - before.vp())


def destroyed_in(battle: Chronopia, step: Next) -> list[Model]:
    ids = (step.target,) if isinstance(step, Armour | Nerve) else (step.striker, step.target)
    return [model for model in map(battle.model, ids) if model and model.destroyed]


def _living(battle: Chronopia, steps: Sequence[Next]) -> list[Next]:
    return [step for step in steps if not destroyed_in(battle, step)]


def _is_enemys(battle: Chronopia, act: Act, blow: Blow) -> bool:
    return blow.striker is not None and battle.unit(blow.striker).seat != act.seat


# One step.


def take_step(ref: Referee, battle: Chronopia, act: Act, step: Next, given: Given, dice: Dice | None) -> Outcome:
    """With no dice, a step that takes one only says what it needs."""
    if isinstance(step, Ask | Closest):
        return _choose(ref, battle, step, given)
    if isinstance(step, Blow):
        return _blow(ref, battle, act, step, given, dice)
    if isinstance(step, Armour):
        return _armour(ref, battle, act, step, given, dice)
    return _nerve(ref, battle, step, given, dice)


def is_only_a_die(ref: Referee, battle: Chronopia, step: Next) -> bool:
    """Whether a step can be rolled as it stands, with nothing to choose and no stat to give."""
    match step:
        case Blow():
            striker = battle.model(step.striker)
            has_cc = step.cc is not None or (striker is not None and striker.cc is not None)
            return has_cc and (step.dam is not None or (striker is not None and striker.dam is not None))
        case Armour():
            return bot_tests_armour(ref, battle.unit(step.target))
        case Nerve():
            return battle.unit(step.target).ld is not None
    return False


def armour_steps(target: int, damage: int, times: int, modifier: int = 0, by: int | None = None) -> list[Next]:
    return [Armour(step="armour", target=target, damage=damage, modifier=modifier, by=by)] * times


def learning_blow(battle: Chronopia, striker: Model | None, typed: Given) -> Chronopia:
    """Remember a striker's typed ratings, if it had none."""
    if striker and striker.dam is None and typed.dam is not None and typed.times:
        striker = striker.but(dam_times=typed.times)
    return battle.learning(striker, cc=typed.cc, dam=typed.dam)[0]


def _blow(ref: Referee, battle: Chronopia, act: Act, step: Blow, given: Given, dice: Dice | None) -> Outcome:
    striker, target = battle.model(step.striker), battle.model(step.target)
    if given.choice is not None:
        hit = _settled(ref, battle, step, given.choice) == "Wounded"
        record_hit(ref, striker, target, hit=hit)
        if not hit or target is None:
            return battle, [], words.does_no_harm(attack=words.attack(attacker=striker, name=step.called, target=None))
        battle, fate = wound(ref, battle, target, 1, act.turn, step.striker)
        return battle, [], fate
    battle = learning_blow(battle, striker, given)
    typed = {"cc": given.cc, "dam": given.dam, "times": given.times, "modifier": given.modifier}
    step = step.but(**{name: value for name, value in typed.items() if value is not None})
    odds = work_out(ref, step, battle.model(step.striker), target)
    if not _is_on_record(ref, step):
        record_attack(ref, step.called, striker, target, odds)
    if dice is None:
        d20.offer(ref, odds.needs)
        attack = words.attack(attacker=striker, name=step.called, target=target)
        return battle, [], words.attack_needs(attack=attack, odds=odds)
    hit, said = roll_to_hit(ref, step.called, odds, dice, striker, target)
    record_hit(ref, striker, target, hit=hit)
    return battle, armour_steps(target.id, *odds.dam, by=step.striker) if hit and target else [], said


def _is_on_record(ref: Referee, step: Blow) -> bool:
    """An action records its own attack before any reaction is rolled."""
    attacks = (event for event in ref.events if isinstance(event, Attacked))
    return any((each.attacker, each.target, each.name) == (step.striker, step.target, step.called) for each in attacks)


def _armour(ref: Referee, battle: Chronopia, act: Act, step: Armour, given: Given, dice: Dice | None) -> Outcome:
    model = battle.unit(step.target)
    if given.choice is not None:
        saved = _settled(ref, battle, step, given.choice) == "Saved"
    elif ref.choice(readings.ARMOUR_TEST) == "players":
        raise Missing("choice", "You test armour by your book in this game. Give choice: saved or wounded.")
    else:
        battle, model = battle.learning(model, ar=given.ar)
        ar = ref.stat("ar", given.ar, model.ar, model.name)
        modifier = step.modifier if given.modifier is None else given.modifier
        needs = ar - step.damage + modifier
        ref.say(words.armour_test(ar=ar, damage=step.damage, modifier=modifier, needs=needs), readings.ARMOUR_TEST)
        if dice is None:
            ref.note(chance=d20.probability(ref, needs))
            d20.record_test(ref, model.id, "armour", needs)
            return battle, [], words.saves_on(model=model, needs=needs)
        saved = d20.roll(ref, dice, needs, "armour")[1]
        d20.record_test(ref, model.id, "armour", needs, saved)
    ref.note(saved=saved)
    if saved:
        ref.record(Saved(unit=model.id))
        return battle, [], words.armour_holds(model=model)
    battle, fate = wound(ref, battle, model, 1, act.turn, step.by)
    return battle, [], fate


def _nerve(ref: Referee, battle: Chronopia, step: Nerve, given: Given, dice: Dice | None) -> Outcome:
    model = battle.unit(step.target)
    if given.choice is not None:
        fell = _settled(ref, battle, step, given.choice) == "Falls"
        ref.note(falls=fell)
    else:
        battle, model = battle.learning(model, ld=given.ld)
        ld = ref.stat("ld", given.ld, model.ld, model.name)
        modifier = step.modifier if given.modifier is None else given.modifier
        if dice is None:
            ref.note(chance=d20.probability(ref, ld + modifier))
            d20.record_test(ref, model.id, "ld", ld + modifier)
            return battle, [], words.keeps_its_nerve_on(model=model, needs=ld + modifier)
        fell = falls(ref, ld, dice, modifier)
        d20.record_test(ref, model.id, "ld", ld + modifier, not fell)
    if not fell:
        return battle, [], words.keeps_its_nerve(model=model)
    ref.say(words.how_to_enter_a_fall())
    return fallen(ref, battle, model), [], words.loses_its_nerve(model=model)


def _settled(ref: Referee, battle: Chronopia, step: Blow | Armour | Nerve, typed: str) -> str:
    """The outcome of a step that the players have settled without Skyref."""
    if is_only_a_die(ref, battle, step):
        ref.forbid(words.step_must_be_rolled())
    ref.say(words.settled_by_the_book())
    return pick(typed, {outcome: outcome for outcome in OUTCOMES[step.step]}, "outcome")


def choices(battle: Chronopia, step: Ask | Closest) -> dict[str, Model | None]:
    """Who reacts, for each answer that the step takes."""
    if isinstance(step, Ask):
        return {"React": battle.unit(step.target), "Hold": None}
    mates = (battle.unit(mate) for mate in step.mates)
    return {**{mate.name: mate for mate in mates if mate.waiting and not mate.destroyed}, "Nobody": None}


def _choose(ref: Referee, battle: Chronopia, step: Ask | Closest, given: Given) -> Outcome:
    striker, target = battle.model(step.striker), battle.unit(step.target)
    options = choices(battle, step)
    if given.choice is None:
        raise Missing("choice", f"Give choice: {listed(options, 'or')}.")
    chosen = pick(given.choice, options, "choice")
    if chosen is None:
        ref.note(reaction="none")
        if isinstance(step, Ask):
            return battle, [], words.stays_on_wait(model=target)
        return *reactions.own_reaction(ref, battle, striker, target, engaged=True), words.nobody_stands_in()
    if isinstance(step, Closest):
        battle, added = reactions.stand_in(ref, battle, striker, chosen)
    elif step.passing:
        battle, added = reactions.strike_in_passing(ref, battle, striker, chosen)
    else:
        battle, added = reactions.react_to_swoop(ref, battle, striker, chosen, step.lane)
        if escaped_swoop(chosen, battle, step.lane):
            return battle, added, words.dives_clear(model=chosen, to=None)
    return battle, added, words.reacts(model=chosen)
