"""The /triumph commands."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import As, Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands import completion
from skyref_bot.commands.options import EnemyUnit, Measure, OwnUnit, OwnUnits, Unit, reads
from skyref_bot.commands.triumph.up import movers
from skyref_bot.model.reply import Reply
from skyref_rules.army.battle import names
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.numbers import show
from skyref_rules.triumph import combat, movement, readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.command import cost_of_move, pay
from skyref_rules.triumph.movement import Enemy
from skyref_rules.triumph.on_board import terrain_under
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import TERRAIN, TROOPS, find_troop, read_terrain, troop_named

TroopType = Annotated[str, As(completes=completion.units_or(TROOPS))]
Terrain = Annotated[tuple[str, ...], reads(read_terrain), As(completes=completion.among(lambda: TERRAIN))]
_SHOWER = "It has Shower Shooting"


def _stand(call: Call, name: str | None, *, enemy: bool = False) -> Stand | None:
    if name is None:
        return None
    battle = call.armies(Triumph)
    return battle.find(name, enemy_of=call.seat) if enemy else battle.find(name, own=call.seat)


def _terrain(call: Call, typed: Sequence[str] | None, stand: Stand | None) -> Sequence[str]:
    return typed or (terrain_under(call.armies(Triumph), stand) if stand else ())


def _enemy(call: Call, troop: str, *, shower: bool, flies: bool = False) -> Enemy:
    """A troop type, or in a game, a stand."""
    battle = call.battle(Triumph)
    exact_type = troop_named(troop) is not None and not troop[-1].isdigit()
    if battle and not exact_type and battle.candidates(troop):
        stand = battle.find(troop, enemy_of=call.seat)
        if stand.has_missiles is None and not shower:
            raise Unreadable(f"troop: {stand.name} has no troop type listed. Give the type instead.")
        return Enemy(stand.name, stand.troop, shower or stand.shower, flies or stand.flies)
    try:
        name = find_troop(troop).name
    except Unreadable as error:
        raise Unreadable(f"troop: {error}") from None
    return Enemy(name, name, shower, flies)


class Move(Command):
    """How far a flying stand or group moves"""

    stands: OwnUnits | None = may("A stand, or a group with commas between")
    troop: TroopType | None = may("Its troop type")
    rate: Measure | None = may("Its normal move in MU")
    through: Terrain = may("Terrain anywhere on the move", ())
    distance: Measure | None = may("How far it goes. With stands, this makes the move")


async def move(command: Move, call: Call) -> Reply:
    ref, known, stands, battle = call.ref, None, list[Stand](), None
    if command.stands and command.distance is not None:
        battle, stands = movers(call, command.stands)
    elif command.stands:
        stands = call.armies(Triumph).find_all(command.stands, own=call.seat)
    movement.check_group(ref, stands)
    call.stop_if_objected()
    if command.troop:
        troop = find_troop(command.troop)
        known = Fraction(troop.rate)
        ref.say(f"{troop.name} move {troop.rate} MU.", readings.TROOP_TABLE)
    elif stands:
        given = (
            ref.stat("rate", command.rate if stand.rate is None else None, stand.rate, stand.name) for stand in stands
        )
        known = min(given)
    rate = ref.stat("rate", command.rate, known)
    limit = movement.allowance(ref, rate, command.through, command.distance, flies=all(stand.flies for stand in stands))
    if battle is None:
        if stands:
            cost_of_move(
                ref, from_up=False, general_up=call.armies(Triumph).general_is_up(stands[0].seat), changes_level=False
            )
        return worded(ref.ruling(f"{names(stands) or 'It'} may move {show(limit)} MU."))
    for stand in stands:
        battle, _ = battle.learning(stand, rate=command.rate)
    call.play(pay(ref, battle, stands[0].seat))
    return worded(ref.ruling(f"{names(stands)}: {show(command.distance or 0)} MU of a possible {show(limit)}."))


class Shoot(Command):
    """Shooting at a flyer, or by one"""

    shooter: OwnUnit | None = may("The stand that shoots")
    target: EnemyUnit | None = may("The stand shot at")
    shooter_in: Terrain = may("The terrain that the shooter is in", ())
    target_in: Terrain = may("The terrain that the target is in", ())


async def shoot(command: Shoot, call: Call) -> Reply:
    shooter, target = _stand(call, command.shooter), _stand(call, command.target, enemy=True)
    combat.check_on_map(call.ref, shooter, target)
    call.stop_if_objected()
    return worded(
        combat.shoot(
            call.ref,
            _terrain(call, command.shooter_in, shooter),
            _terrain(call, command.target_in, target),
            target_flies=target is None or target.flies,
            shooter_flies=shooter is None or shooter.flies,
        )
    )


class Fight(Command):
    """A flyer's modifiers in close combat"""

    stand: OwnUnit | None = may("The stand that fights")
    terrain: Terrain = may("The terrain it fights in", ())
    camp: bool = may("It fights an enemy camp", False)


async def fight(command: Fight, call: Call) -> Reply:
    stand = _stand(call, command.stand)
    combat.check_on_map(call.ref, stand)
    terrain = _terrain(call, command.terrain, stand)
    return worded(combat.fight(call.ref, terrain, camp=command.camp, flies=stand is None or stand.flies))


class Result(Command):
    """What a combat result does to a flyer"""

    result: combat.Result = need("The result")
    stand: Unit | None = may("The stand that suffers it, of either side")
    order: Literal["open", "close"] | None = may("Its order")
    flies: bool | None = may("Whether it flies")
    shot: bool = may("The result came from distant shooting", False)
    blocked_by: combat.Blocker | None = may("What is in the way of its fall back")
    blocker: Unit | None = may("The stand in the way")


async def result(command: Result, call: Call) -> Reply:
    ref, battle, stand, blocker, blocked_by = call.ref, None, None, None, command.blocked_by
    close = None if command.order is None else command.order == "close"
    if command.stand or command.blocker:
        battle, _ = call.armies(Triumph), call.act()
        battle, stand = battle.learning(battle.find(command.stand) if command.stand else None, close=close)
        blocker = battle.find(command.blocker) if command.blocker else None
    if blocker and stand and blocker.id == stand.id:
        raise Unreadable(f"blocker: {stand.name} cannot be in its own way.")
    if blocker and blocked_by is None:
        if blocker.flies and blocker.close is None:
            raise Missing(
                "blocked_by", f"I do not know {blocker.name}'s order. Give blocked_by:open-flyer or blocked_by:stand."
            )
        blocked_by = "open-flyer" if blocker.flies and not blocker.close else "stand"
    flies = (stand is None or stand.flies) if command.flies is None else command.flies
    if stand and (flies != stand.flies or close not in (None, stand.close)):
        ref.say(f"Using the flight and order that you typed, not {stand.name}'s own.")
    suffered = combat.Combat(
        command.result, flies, stand.close if stand and close is None else close, command.shot, blocked_by
    )
    battle, ruling = combat.result(ref, suffered, battle, stand, blocker)
    if battle:
        call.play(battle)
    return worded(ruling, status="unanswered" if ruling.allowed and "outcome" not in ruling.facts else None)


class Pass(Command):
    """May a flyer pass over this stand?"""

    troop: TroopType = need("Its troop type, or the stand")
    shower: bool = may(_SHOWER, False)
    friendly: bool = may("It is on the flyer's side", False)


async def pass_over(command: Pass, call: Call) -> Reply:
    return worded(
        movement.pass_over(call.ref, _enemy(call, command.troop, shower=command.shower), friendly=command.friendly)
    )


class Zoc(Command):
    """Does this enemy's zone of control bind a flyer?"""

    troop: TroopType = need("The enemy's troop type, or the stand")
    shower: bool = may(_SHOWER, False)
    ends_in_combat: bool = may("The flyer ends its move in combat", False)


async def zoc(command: Zoc, call: Call) -> Reply:
    enemy = _enemy(call, command.troop, shower=command.shower)
    return worded(movement.zoc(call.ref, enemy, ends_in_combat=command.ends_in_combat))


class Disengage(Command):
    """May a flyer leave this combat freely?"""

    troop: TroopType = need("The enemy's troop type, or the stand")
    shower: bool = may(_SHOWER, False)
    enemy_flies: bool = may("The enemy flies too", False)
    stand: OwnUnit | None = may("The stand that leaves")


async def disengage(command: Disengage, call: Call) -> Reply:
    stand, enemy = (
        _stand(call, command.stand),
        _enemy(call, command.troop, shower=command.shower, flies=command.enemy_flies),
    )
    combat.check_on_map(call.ref, stand)
    return worded(
        movement.disengage(call.ref, enemy, stand.rate if stand else None, flies=stand is None or stand.flies)
    )
