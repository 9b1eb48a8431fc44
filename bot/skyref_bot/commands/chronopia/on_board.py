"""/board move in a game of Chronopia."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_bot.calls.call import Call
from skyref_bot.calls.wording import worded
from skyref_bot.commands.chronopia.interrupts import declare_button
from skyref_bot.commands.chronopia.models import enemy_orders
from skyref_bot.commands.chronopia.resolving import with_next_step
from skyref_bot.model.reply import Reply
from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.board.state import Point, show_point
from skyref_rules.chronopia import interrupts, moving, resolving
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.profiles import Movement
from skyref_rules.chronopia.steps import Given
from skyref_rules.core.dice import RealDice
from skyref_rules.core.numbers import inches
from skyref_rules.league.readings import WHOSE_DICE


def move(
    call: Call, unit: str, path: Sequence[Point], altitude: Fraction | None, mv: Movement | None, *, run: bool
) -> Reply:
    ref, battle, act = call.ref, call.armies(Chronopia), call.act()
    battle, model = battle.learning(battle.find(unit, own=act.seat), mv=mv)
    check_standing(ref, model)
    check_own(ref, act.seat, model)
    interrupts.check_free(ref, battle, act.seat)
    call.stop_if_objected()
    after, answer = moving.move(ref, battle, model, path, altitude, run=run)
    interrupts.check_declared(ref, battle, act, enemy_orders(call), interrupts.Approach(model, path, altitude))
    call.play(after)
    return worded(ref.ruling(answer), *declare_button(call, f"{model.name} to {show_point(path[-1])}", unit))


async def push(
    call: Call, unit: str, path: Sequence[Point], altitude: Fraction | None, size: int | None, modifier: int
) -> Reply:
    """A forced move, of either side's model, and the crash that may end it."""
    ref, battle, act = call.ref, call.armies(Chronopia), call.act()
    model = battle.find(unit)
    check_standing(ref, model)
    call.stop_if_objected()
    battle, distance, struck = moving.push(ref, battle, model, path, altitude)
    call.play(battle)
    if struck is None:
        return worded(ref.ruling(f"{model.name} is moved {inches(distance)}."))
    ref.say(f"It hits {struck.name} after {inches(distance)}.")
    dice = await call.dice(None, for_game=True)
    # This command takes no faces, so players with their own dice give them at the next step.
    if ref.choice(WHOSE_DICE) == "own" and not call.replay:
        dice = RealDice(())
    battle, ruling = resolving.crash_model(
        ref, battle, act, battle.unit(model.id), distance, size, Given(modifier=modifier), dice, survived=False
    )
    call.play(battle)
    return with_next_step(call, ruling)
