"""/crash, /chronopia damage, /test, and /chronopia resolve, which takes a step that is owed."""

from typing import Annotated

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command, hidden, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.chronopia import models
from skyref_bot.commands.options import (
    MODIFIER,
    ROLLED,
    Count,
    EnemyUnit,
    Faces,
    Measure,
    Modifier,
    Name,
    Rating,
    Size,
    Unit,
    up_to,
)
from skyref_bot.commands.rolling import perform_with_faces, quick_ruling
from skyref_bot.model.reply import Reply
from skyref_rules.chronopia import crashing, owed, stat_tests
from skyref_rules.chronopia.battle import Chronopia


class Crash(Command):
    """A flyer is forced into terrain"""

    distance: Measure = need("Inches that it was moved before it hit")
    unit: Unit | None = may("The model that crashed")
    size: Size | None = may("Its SZ")
    ld: Rating | None = may("Its LD, for the test that a survivor makes")
    rolled: Faces | None = may(ROLLED)
    modifier: Modifier = may("Any modifier to the LD test", 0)
    roll: bool = hidden(False)


async def crash(command: Crash, call: Call) -> Outcome | Reply:
    if call.live and (elsewhere := call.live.system.crash(call.ref)):
        return worded(elsewhere, status="unanswered")
    action = crashing.Crash(
        distance=command.distance,
        unit=call.armies(Chronopia).find(command.unit).id if command.unit else None,
        size=command.size,
        ld=command.ld,
        modifier=command.modifier,
        faces=len(command.rolled) if command.rolled else None,
    )
    if command.unit is None and command.ld is None and command.rolled is None:
        return worded(action.in_numbers(call.ref, None))
    if command.unit is None and not models.rolls_in_game(call):
        return await quick_ruling(call, action.in_numbers, command.rolled, pressed=command.roll)
    return perform_with_faces(call, action, command.rolled)


class Damage(Command):
    """A hit from a spell, a fall or a template, through armour"""

    target: EnemyUnit = need("The model that is hit, of either side")
    dam: models.Damage = need("The DAM, like 10 or 14x2")
    rolled: Faces | None = may(ROLLED)
    modifier: Modifier = may("Any modifier to its armour tests", 0)
    ar: Rating | None = may("Its AR, if the army list lacks it")


async def damage(command: Damage, call: Call) -> Outcome:
    target = call.armies(Chronopia).find(command.target, enemy_of=call.seat)
    action = crashing.Damage(target=target.id, dam=command.dam, modifier=command.modifier, ar=command.ar)
    return perform_with_faces(call, action, command.rolled)


class StatTest(Command):
    """Chronopia: roll against a stat, for a spell, morale or anything else"""

    unit: Unit = need("The model")
    stat: Annotated[str, up_to(20)] = need("LD, PW, ST, CC, RC, AR or SZ, or a stat in its notes")
    modifier: Modifier = may(MODIFIER, 0)
    rolled: Faces | None = may(ROLLED)
    value: Rating | None = may("The stat's value, if the army list lacks it")


async def stat_test(command: StatTest, call: Call) -> Outcome:
    model = call.armies(Chronopia).find(command.unit, own=call.seat)
    action = stat_tests.StatTest(unit=model.id, stat=command.stat, modifier=command.modifier, value=command.value)
    return perform(call, action, command.rolled)


class Resolve(Command):
    """Take the next step of an attack or crash, as its button would"""

    rolled: Faces | None = may(ROLLED)
    modifier: Modifier | None = may(MODIFIER)
    cc: Rating | None = may("The striker's CC")
    dam: models.Damage | None = may("The striker's DAM")
    ar: Rating | None = may("The AR of the model that was hit")
    ld: Rating | None = may("The LD of the model that crashed")
    choice: Name | None = may("Your answer: saved or wounded, react or hold, or the model that reacts for another")
    entry: Count | None = may("The attack's number in the log, if it is not the latest")


async def resolve(command: Resolve, call: Call) -> Outcome:
    call.armies(Chronopia)
    action = owed.Resolve(**{option: value for option, value in command if option != "rolled"})
    return perform(call, action, command.rolled)
