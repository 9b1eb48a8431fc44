"""/shoot, /range, and the league's cover, sight and Hail of Arrows."""

from fractions import Fraction
from typing import Annotated, Literal

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command, hidden, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.chronopia import models
from skyref_bot.commands.options import (
    MODIFIER,
    ROLLED,
    EnemyUnit,
    Faces,
    Measure,
    Modifier,
    OwnUnit,
    Rating,
    reads,
    whole,
)
from skyref_bot.commands.rolling import quick_ruling
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.chronopia import measuring, missiles, sight
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.hail import Hail as HailOfArrows
from skyref_rules.core.numbers import read_share

_STRAIGHT_LINES = Button("Propose straight-line sight", typed("game set", setting="sight", value="straight-line"))


class Shoot(Command):
    """Chronopia: a shot, with range, sight, cover and armour"""

    shooter: OwnUnit = need("The model that shoots")
    target: EnemyUnit = need("The model shot at")
    modifier: Modifier = may(MODIFIER, 0)
    distance: Measure | None = may("Inches across the table, if there is no board")
    rolled: Faces | None = may(ROLLED)
    cover: Literal["none", "soft", "hard"] | None = may("The target's cover, if there is no board")
    rc: Rating | None = may("The shooter's RC, if the army list lacks it")
    dam: models.Damage | None = may("The shot's DAM, if the army list lacks it")


async def shoot(command: Shoot, call: Call) -> Outcome:
    shooter, target = models.ids(call, command.shooter, command.target)
    stats = {option: value for option, value in command if option != "rolled"}
    fields = {"shooter": shooter, "target": target, "stepwise": command.rolled is None}
    outcome = perform(call, missiles.Shoot.model_validate(stats | fields), command.rolled)
    return outcome.with_buttons(_STRAIGHT_LINES) if outcome.reply.facts.get("straight_line") else outcome


class Range(Command):
    """Chronopia: the range to or from a flyer"""

    distance: Measure | None = may("Inches across the table")
    altitude: Measure | None = may("The target's altitude")
    from_altitude: Measure | None = may("The shooter's altitude")
    shooter: OwnUnit | None = may("The model that shoots")
    target: EnemyUnit | None = may("The model shot at")
    long_beyond: Measure | None = may("Where Long Range starts, for a weapon with a Range Modifier")
    elevation: Measure | None = may("How high the Earthbound model stands")


async def shot_range(command: Range, call: Call) -> Outcome | Reply:
    shooter, target = models.ids(call, command.shooter, command.target)
    question = measuring.Range(**vars(command) | {"shooter": shooter, "target": target})
    battle = call.battle(Chronopia)
    reply = worded(question.answer(call.ref, battle, in_league=call.game.match.terms.league if battle else None))
    return reply if shooter is None and target is None else call.noted(reply)


class Cover(Command):
    """Soft or Hard Cover, from how much of the corridor is blocked"""

    blocked: Annotated[Fraction, reads(read_share)] = need("The share of its width, like 0.3, 30% or 1/3")


async def cover(command: Cover, call: Call) -> Reply:
    return worded(sight.cover(call.ref, command.blocked))


class Sight(Command):
    """Can models at two heights see each other past an obstacle?"""

    high: Measure = need("The level of the higher model")
    low: Measure = need("The level of the lower model")
    obstacle: Measure = need("The height of the obstacle's top")
    high_gap: Measure = need("Inches from the higher model to the obstacle")
    low_gap: Measure = need("Inches from the lower model to the obstacle")


async def line_of_sight(command: Sight, call: Call) -> Reply:
    ruling = sight.sight(call.ref, command.high, command.low, command.obstacle, command.high_gap, command.low_gap)
    may_propose = ruling.facts.get("straight_line") and call.plays(Chronopia)
    return worded(ruling, _STRAIGHT_LINES) if may_propose else worded(ruling)


class Hail(Command):
    """The leader's LD test for a Hail of Arrows"""

    sees: Annotated[int, whole(0, 999)] | None = may("How many enemy models the leader can see, if there is no board")
    ld: Rating | None = may("The leader's LD")
    leader: OwnUnit | None = may("The leader")
    rolled: Faces | None = may(ROLLED)
    modifier: Modifier = may(MODIFIER, 0)
    roll: bool = hidden(False)


async def hail(command: Hail, call: Call) -> Outcome | Reply:
    leader, _ = models.ids(call, command.leader, None)
    action = HailOfArrows(leader=leader, sees=command.sees, ld=command.ld, modifier=command.modifier)
    if leader is None and not models.rolls_in_game(call):
        return await quick_ruling(call, action.in_numbers, command.rolled, pressed=command.roll)
    return perform(call, action, command.rolled)
