"""/wound and /lose, which act at once and for either side."""

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import Count, EnemyUnit, Measure, Units
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Person
from skyref_rules.army.battle import Battle
from skyref_rules.army.roster import U
from skyref_rules.army.unit import check_standing, names
from skyref_rules.chronopia import wounds
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import code
from skyref_rules.island import battle as island
from skyref_rules.triumph import casualties
from skyref_rules.triumph.battle import Triumph


class Wound(Command):
    """Wound a model of either side"""

    unit: EnemyUnit = need("The model")
    wounds: Count = may("How many Wounds, if more than 1", 1)


async def wound(command: Wound, call: Call) -> Reply:
    call.act()
    if call.battle(Triumph):
        raise Refused(f"Stands have no Wounds. For one that is destroyed, use {code('/lose')}.")
    return _harm(call, command.unit, command.wounds, None)


class Lose(Command):
    """Record units of either side as destroyed"""

    stands: Units | None = may("A stand, or several with commas between")
    points: Measure | None = may("Fantasy Triumph: points lost, with no stand named")
    player: Person | None = may("Whose loss it is, if not yours")


async def lose(command: Lose, call: Call) -> Reply:
    ref, seat, battle = call.ref, call.act().seat, call.battle(Triumph)
    side = call.game.seat_of(command.player.id) if command.player else None
    if command.player and side is None:
        raise Unreadable(f"player: {command.player.name} is not in this game.")
    if battle and command.stands:
        battle, ruling = casualties.lose(ref, battle, _named(battle, command.stands, side), command.points)
    elif battle and command.points is not None:
        battle, ruling = casualties.lose_points(ref, battle, seat if side is None else side, command.points)
    elif command.stands:
        return _harm(call, command.stands, None, side)
    else:
        raise Missing("stands", f"Name the stands that are lost{', or give their points' if battle else ''}.")
    call.play(battle)
    return worded(ruling)


def _named(battle: Battle[U], typed: str, side: int | None) -> list[U]:
    units = battle.find_all(typed, own=side)
    if side is not None and (others := [unit for unit in units if unit.seat != side]):
        raise Unreadable(f"player: that army does not hold {names(others)}. Leave out player:, or name other units.")
    return units


def _harm(call: Call, typed: str, count: int | None, side: int | None) -> Reply:
    """With no count, the units lose every Wound."""
    ref = call.ref
    if entities := call.battle(island.Island):
        entities, ruling = island.wound(ref, entities, _named(entities, typed, side), count)
        call.play(entities)
        return worded(ruling)
    battle, outcomes = call.armies(Chronopia), []
    chosen = _named(battle, typed, side)
    check_standing(ref, *chosen)
    call.stop_if_objected()
    for model in chosen:
        battle, outcome = wounds.wound(ref, battle, model, count or model.wounds_left, call.game.match.turn)
        outcomes.append(outcome)
    call.play(battle)
    return worded(ref.ruling(" ".join(outcomes[:6]) + (f" And {len(outcomes) - 6} more." if outcomes[6:] else "")))
