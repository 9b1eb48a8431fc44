"""/range, and the league's cover, sight and Hail of Arrows."""

from fractions import Fraction
from typing import Annotated

from skyref_bot.calls.call import Call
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
from skyref_bot.commands.rolling import dice_if_wanted, roll_button
from skyref_bot.model.reply import Reply
from skyref_rules.army.unit import check_standing
from skyref_rules.chronopia import shooting, sight
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.flight import Level
from skyref_rules.core.numbers import read_share


class Range(Command):
    """Chronopia: the range to or from a flyer"""

    distance: Measure | None = may("Inches across the table")
    altitude: Measure | None = may("The target's altitude")
    from_altitude: Measure | None = may("The shooter's altitude")
    shooter: OwnUnit | None = may("The model that shoots")
    target: EnemyUnit | None = may("The model shot at")
    long_beyond: Measure | None = may("Where Long Range starts, for a weapon with a Range Modifier")
    elevation: Measure | None = may("How high the Earthbound model stands")


async def shot_range(command: Range, call: Call) -> Reply:
    ref, (shooter, target) = call.ref, models.named(call, command.shooter, command.target)
    check_standing(ref, shooter, target)
    call.stop_if_objected()
    distance = ref.stat("distance", models.gap(call, "distance", command.distance, shooter, target))
    levels = [
        models.level(call, "from_altitude", command.from_altitude, shooter),
        models.level(call, "altitude", command.altitude, target),
    ]
    if command.elevation is not None:
        levels = [level if level.airborne else Level(command.elevation, airborne=False) for level in levels]
    if shooter or target:
        ref.say(f"From {shooter.name if shooter else 'the shooter'} to {target.name if target else 'the target'}.")
    in_league = call.game.match.terms.league if call.battle(Chronopia) else None
    return worded(shooting.shot_range(ref, distance, levels[0], levels[1], command.long_beyond, in_league=in_league))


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
    return worded(sight.sight(call.ref, command.high, command.low, command.obstacle, command.high_gap, command.low_gap))


class Hail(Command):
    """The leader's LD test for a Hail of Arrows"""

    sees: Annotated[int, whole(0, 999)] = need("How many enemy models the leader can see")
    ld: Rating | None = may("The leader's LD")
    leader: OwnUnit | None = may("The leader")
    rolled: Faces | None = may(ROLLED)
    modifier: Modifier = may(MODIFIER, 0)
    roll: bool = hidden(False)


async def hail(command: Hail, call: Call) -> Reply:
    ref, (leader, _) = call.ref, models.named(call, command.leader, None)
    check_standing(ref, leader)
    ld = ref.stat("ld", command.ld, leader.ld if leader else None, leader.name if leader else "")
    needs = shooting.hail_needs(ref, ld, command.sees, command.modifier)
    dice = await dice_if_wanted(call, command.rolled, pressed=command.roll, for_game=models.rolls_in_game(call))
    if leader and call.acting:
        call.play(call.armies(Chronopia).learning(leader, ld=command.ld)[0])
    return worded(shooting.hail(ref, needs, dice), *roll_button(call, dice))
