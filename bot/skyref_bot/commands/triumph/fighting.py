"""/triumph shoot, fight and result."""

from collections.abc import Sequence
from typing import Literal

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import EnemyUnit, OwnUnit, Unit
from skyref_bot.commands.triumph.naming import StandOrType, Terrain, stand_named
from skyref_bot.model.reply import Reply
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed
from skyref_rules.triumph import clauses, combat, readings, results
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.casualties import check_on_map
from skyref_rules.triumph.on_board import terrain_under
from skyref_rules.triumph.stand import Stand


def _terrain(call: Call, typed: Sequence[str], stand: Stand | None) -> Sequence[str]:
    """The terrain that a stand is in: as typed, or else as the board has it."""
    battle = call.battle(Triumph)
    measured = terrain_under(call.ref, battle, stand) if battle and stand else ()
    if stand and typed and measured and set(typed) != set(measured):
        call.ref.say(f"Using {listed(typed)} for {stand.name} as typed, not {listed(measured)}.")
    return typed or measured


class Shoot(Command):
    """Shooting at a flyer, or by one"""

    shooter: OwnUnit | None = may("The stand that shoots")
    target: EnemyUnit | None = may("The stand shot at")
    shooter_in: Terrain = may("The terrain that the shooter is in", ())
    target_in: Terrain = may("The terrain that the target is in", ())


async def shoot(command: Shoot, call: Call) -> Reply:
    shooter = target = None
    # With no army to say otherwise the target flies, whatever it is called.
    if (battle := call.battle(Triumph)) and battle.units:
        shooter = stand_named(call, command.shooter, own=call.seat) if command.shooter else None
        side = shooter.seat if shooter and shooter.in_army else call.seat
        target = stand_named(call, command.target, enemy_of=side) if command.target else None
    if shooter and target and shooter.in_army and shooter.id == target.id:
        raise Unreadable("target: that is the shooter itself.")
    check_on_map(call.ref, shooter, target)
    call.stop_if_objected()
    ruling = combat.shoot(
        call.ref,
        _terrain(call, command.shooter_in, shooter),
        _terrain(call, command.target_in, target),
        target_flies=target is None or target.flies,
        shooter_flies=shooter is None or shooter.flies,
    )
    return worded(ruling)


class Fight(Command):
    """A flyer's modifiers in close combat"""

    stand: StandOrType | None = may("The stand that fights, or its troop type")
    terrain: Terrain = may("The terrain it fights in", ())
    camp: bool = may("It fights an enemy camp", False)


async def fight(command: Fight, call: Call) -> Reply:
    if command.stand is None:
        return worded(combat.fight(call.ref, command.terrain, camp=command.camp))
    stand = stand_named(call, command.stand, own=call.seat)
    check_on_map(call.ref, stand)
    call.stop_if_objected()
    terrain = _terrain(call, command.terrain, stand)
    return worded(combat.fight(call.ref, terrain, camp=command.camp, flies=stand.flies, troop=stand.troop))


class Result(Command):
    """What a combat result does to a flyer"""

    result: results.Result = need("The result")
    stand: Unit | None = may("The stand that suffers it, of either side")
    order: Literal["open", "close"] | None = may("Its order")
    flies: bool | None = may("Whether it flies")
    shot: bool = may("The result came from distant shooting", False)
    blocked_by: results.Blocker | None = may("What is in the way of its fall back")
    blocker: Unit | None = may("The stand in the way")


async def result(command: Result, call: Call) -> Reply:
    ref = call.ref
    stand, blocker = (stand_named(call, name) if name else None for name in (command.stand, command.blocker))
    suffered = _suffered(ref, command, stand, blocker)
    stand, blocker = (each if each and each.in_army else None for each in (stand, blocker))
    if stand or blocker:
        call.act()
        battle, stand = call.armies(Triumph).learning(stand, close=suffered.close)
        battle, ruling = results.result(ref, battle, suffered, stand, blocker)
        call.play(battle)
    else:
        ruling = results.result_in_numbers(ref, suffered)
    return worded(ruling, status="unanswered" if ruling.allowed and "outcome" not in ruling.facts else None)


def _suffered(ref: Referee, command: Result, stand: Stand | None, blocker: Stand | None) -> results.Combat:
    """The result as typed, with the gaps filled from the stands."""
    blocked_by = command.blocked_by or (results.blocking(blocker) if blocker else None)
    flies, close = (stand.flies, stand.close) if stand else (True, None)
    if command.flies is not None:
        if stand and command.flies != flies:
            ref.say(f"Taking {stand.name} {'to' if command.flies else 'not to'} fly, as typed.")
        flies = command.flies
    if command.order:
        if stand and close is not None and close != (command.order == "close"):
            ref.say(f"Taking {stand.name} as {command.order.title()} Order, as typed.")
        close = command.order == "close"
    elif stand and not stand.in_army and blocked_by:
        ref.say(
            f"{stand.name}: {'Close' if close else 'Open'} Order, flying or not.", clauses.FLIGHT, readings.TROOP_TABLE
        )
    return results.Combat(command.result, flies, close, command.shot, blocked_by)
