"""/triumph move, pass, zoc and disengage."""

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import Measure, OwnUnits
from skyref_bot.commands.triumph.naming import (
    DISTANT,
    StandOrType,
    Terrain,
    enemy_named,
    movers,
    stand_named,
    troop_or_stand,
)
from skyref_bot.model.reply import Reply
from skyref_rules.army.unit import check_standing, names
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.numbers import show
from skyref_rules.triumph import movement
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.casualties import check_on_map
from skyref_rules.triumph.command import cost_of_move, in_command_points, pay
from skyref_rules.triumph.stand import Stand

_SHOWER = "It has Shower Shooting"
_ENEMY = "The enemy's troop type, or the stand"


class Move(Command):
    """How far a flying stand or group moves"""

    stands: OwnUnits | None = may("A stand, or a group with commas between")
    troop: StandOrType | None = may("Its troop type")
    rate: Measure | None = may("Its normal move in MU")
    through: Terrain = may("Terrain anywhere on the move", ())
    distance: Measure | None = may("How far it goes. With stands, this makes the move")
    out_of_command: bool = may(DISTANT, False)


async def move(command: Move, call: Call) -> Reply:
    ref, battle = call.ref, call.battle(Triumph)
    makes_move = bool(battle and command.stands and command.distance is not None)
    stands = _moving(command, call, makes_move=makes_move)
    check_standing(ref, *stands)
    movement.check_group(ref, stands)
    call.stop_if_objected()

    typed = command.rate
    if typed is None and command.stands and command.troop:
        typed = movement.rate_of(ref, [troop_or_stand(call, "troop", command.troop, own=True)], None)
    rate = movement.rate_of(ref, stands, typed)
    limit = movement.allowance(ref, rate, command.through, command.distance, flies=all(s.flies for s in stands))
    call.stop_if_objected()

    in_army = battle is not None and any(stand.in_army for stand in stands)
    general_up = battle is not None and in_army and battle.general_is_up(stands[0].seat)
    cost = cost_of_move(ref, general_up=general_up, distant=command.out_of_command)
    answer = f"{names(stands) or 'It'} may move {show(limit)} MU."
    if battle and in_army and call.seat is not None:
        for stand in stands:
            battle, _ = battle.learning(stand, rate=typed)
        if makes_move:
            battle = pay(ref, battle, cost)
            answer = (
                f"{names(stands)}: {show(command.distance or 0)} MU of {show(limit)}, for {in_command_points(cost)}."
            )
        call.play(battle)
    return worded(ref.ruling(answer))


def _moving(command: Move, call: Call, *, makes_move: bool) -> list[Stand]:
    """The stands that are named, a flyer of the troop type, or nothing if there is only a rate."""
    if command.stands and makes_move:
        return movers(call, command.stands)[1]
    if command.stands and call.battle(Triumph):
        return call.armies(Triumph).find_all(command.stands, own=call.seat)
    if command.stands:
        return [stand_named(call, name) for name in command.stands.split(",")]
    if command.troop:
        stand = troop_or_stand(call, "troop", command.troop, own=True)
        return [stand if stand.in_army else stand.but(flies=True)]
    if command.rate is None:
        raise Missing("rate", "I need its normal move. Give rate: in MU, its troop: type, or in a game, stands:.")
    return []


class Pass(Command):
    """May a flyer pass over this stand?"""

    troop: StandOrType = need("Its troop type, or the stand")
    shower: bool = may(_SHOWER, False)
    friendly: bool | None = may("It is on the flyer's side. Your own stands are, unless you say not")


async def pass_over(command: Pass, call: Call) -> Reply:
    other = troop_or_stand(call, "troop", command.troop, own=bool(command.friendly))
    friendly = other.seat == call.seat if command.friendly is None else command.friendly
    return worded(movement.pass_over(call.ref, other.but(shower=other.shower or command.shower), friendly=friendly))


class Zoc(Command):
    """Does this enemy's zone of control bind a flyer?"""

    troop: StandOrType = need(_ENEMY)
    shower: bool = may(_SHOWER, False)
    ends_in_combat: bool = may("The flyer ends its move in combat", False)


async def zoc(command: Zoc, call: Call) -> Reply:
    enemy = enemy_named(call, "troop", command.troop, shower=command.shower)
    return worded(movement.zoc(call.ref, enemy, ends_in_combat=command.ends_in_combat))


class Disengage(Command):
    """May a flyer leave this combat freely?"""

    troop: StandOrType = need(_ENEMY)
    shower: bool = may(_SHOWER, False)
    enemy_flies: bool = may("The enemy flies too", False)
    stand: StandOrType | None = may("The stand that leaves, or its troop type")


async def disengage(command: Disengage, call: Call) -> Reply:
    stand = stand_named(call, command.stand, own=call.seat) if command.stand else None
    enemy = enemy_named(call, "troop", command.troop, shower=command.shower, flies=command.enemy_flies)
    if stand and stand.in_army and stand.seat == enemy.seat:
        raise Unreadable(f"troop: {enemy.name} is on {stand.name}'s own side. Name the enemy that it fights.")
    check_on_map(call.ref, stand, enemy)
    call.stop_if_objected()
    return worded(movement.disengage(call.ref, enemy, stand))
