"""Takes an attack or a crash through its steps: reaction, hit, armour, wound, LD test."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.battle import Act
from skyref_rules.army.unit import check_standing, names
from skyref_rules.chronopia import clauses, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.crash import crash_damage
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.steps import Given, bot_tests_armour, take_step
from skyref_rules.chronopia.unfinished import Armour, Attack, Blow, Nerve, Next
from skyref_rules.core.dice import Dice
from skyref_rules.core.ruling import Referee, Ruling

MOST_OPEN = 20


def keep(battle: Chronopia, act: Act, steps: Sequence[Next]) -> Chronopia:
    """Put steps aside for a later command, less those of a model that is gone."""
    steps = [step for step in steps if not any(model.destroyed for model in models_in(battle, step))]
    rest = (Attack(id=act.entry, seat=act.seat, steps=tuple(steps)),) if steps else ()
    return battle.but(attacks=(*battle.attacks, *rest)[-MOST_OPEN:])


def models_in(battle: Chronopia, step: Next) -> list[Model]:
    ids = (step.target,) if isinstance(step, Armour | Nerve) else (step.striker, step.target)
    return [battle.unit(model) for model in ids if model is not None]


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
    battle, added, said = take_step(ref, battle, act, steps[0], given, dice)
    if armour_too and isinstance(steps[0], Blow) and added and not dice.exhausted:
        armour = added[0]
        assert isinstance(armour, Armour)
        battle, target = battle.learning(battle.unit(armour.target), ar=given.ar)
        if bot_tests_armour(ref, target):
            battle, added, more = take_step(ref, battle, act, armour, Given(ar=given.ar), dice)
            said = f"{said} {more}"
    # A counter-attack answers a blow; everything else that a step adds comes before the rest.
    answers = any(isinstance(step, Blow) and step.name == "counter-attack" for step in added)
    return keep(battle, act, [*steps[1:], *added] if answers else [*added, *steps[1:]]), ref.ruling(said)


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
    if ref.objects:
        return battle, ref.ruling()
    battle, model = battle.learning(model, sz=size, ld=given.ld, ar=given.ar)
    damage = crash_damage(ref, ref.stat("size", size, model.sz, model.name), distance)
    steps: list[Next] = [
        Armour(step="armour", target=model.id, damage=damage),
        Nerve(step="nerve", target=model.id),
    ]
    said = [f"{model.name} crashes: DAM {damage}."]
    if not survived and bot_tests_armour(ref, model) and not dice.exhausted:
        battle, _, outcome = take_step(ref, battle, act, steps.pop(0), given, dice)
        said.append(outcome)
        given, survived = Given(ld=given.ld), model.ld is not None and not dice.exhausted
    elif survived:
        steps.pop(0)
    if survived and not battle.unit(model.id).destroyed:
        battle, _, outcome = take_step(ref, battle, act, steps.pop(0), given, dice)
        said.append(outcome)
    elif not battle.unit(model.id).destroyed:
        ref.say("If it survives it tests LD, and falls if it fails.", clauses.CRASH_FALL, readings.FALLING)
    return keep(battle, act, steps), ref.ruling(" ".join(said))
