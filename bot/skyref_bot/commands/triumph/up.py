"""/up and /down."""

from fractions import Fraction

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, may
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import Facing, Measure, OwnUnits, Spot
from skyref_bot.commands.triumph.naming import DISTANT, StandOrType, enemy_named
from skyref_bot.commands.triumph.naming import movers as movers
from skyref_bot.model.reply import Button, Reply
from skyref_rules.army.deploying import place
from skyref_rules.army.unit import names
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Ruling
from skyref_rules.triumph import movement, on_board, up
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.stand import Stand

_NEAREST = f"How far is the nearest enemy, camp included? Give it as nearest:. It must be over {up.CLEAR_OF_ENEMY} MU."


def _plays_by_points(call: Call) -> bool:
    """Whether it is the caller's move in a game for which they have listed no army."""
    battle = call.battle(Triumph)
    if battle is None or call.game.match.stage != "playing" or call.seat != call.game.match.to_move:
        return False
    return all(stand.unlisted for stand in battle.side(call.player()))


def _so_far(call: Call) -> tuple[Fraction, bool]:
    """For a question that names no stand: the caller's casualties, and whether their General is Up."""
    battle = call.battle(Triumph)
    if battle is None or call.seat is None:
        return Fraction(0), False
    call.ref.say("This is only a question. To make the move, name the stands:.")
    return battle.casualties(call.ref, call.seat), battle.general_is_up(call.seat)


class Up(Command):
    """Fantasy Triumph: take flying stands Up"""

    stands: OwnUnits | None = may("A stand, or a group with commas between")
    points: Measure | None = may("What each stand is worth")
    general: bool = may("It is the General", False)
    confirm: bool = may("Go Up even if it breaks your army", False)
    fighting: StandOrType | None = may("The enemy that it is in combat with, or its troop type")
    enemy_flies: bool = may("That enemy flies too", False)
    disengages: bool = may("Its base rate lets it leave that combat", False)
    out_of_command: bool = may(DISTANT, False)


async def go_up(command: Up, call: Call) -> Reply:
    ref = call.ref
    if command.stands:
        battle, stands = movers(call, command.stands)
    elif command.points is None and call.plays(Triumph):
        raise Missing("stands", "Name the stands: that go Up, or give their points:.")
    elif command.points is not None and _plays_by_points(call):
        battle, stand = up.unlisted_flyer(ref, call.armies(Triumph), call.act().seat, command.points)
        ref.say(f"You have no army listed, so I call it {stand.name}.")
        stands = [stand]
    else:
        return _with_next_step(call, _up_in_numbers(command, call))
    if command.general and not ref.objects:
        stands = up.with_general(ref, battle, stands)
    enemies = _fought(command, call) or on_board.in_contact(battle, stands)
    if all(stand.flies for stand in stands):
        movement.check_leaving_for_up(ref, enemies, disengages=command.disengages)
    battle, ruling = up.go_up(
        ref, battle, stands, command.points, distant=command.out_of_command, confirmed=command.confirm
    )
    call.play(battle)
    return _with_next_step(call, ruling)


def _up_in_numbers(command: Up, call: Call) -> Ruling:
    ref = call.ref
    points = ref.stat("points", command.points)
    movement.check_leaving_for_up(ref, _fought(command, call), disengages=command.disengages)
    if ref.objects:
        return ref.ruling()
    already, general_up = _so_far(call)
    return up.up_in_numbers(
        ref, points, general=command.general, general_up=general_up, distant=command.out_of_command, already=already
    )


def _fought(command: Up, call: Call) -> list[Stand]:
    return [enemy_named(call, "fighting", command.fighting, flies=command.enemy_flies)] if command.fighting else []


def _with_next_step(call: Call, ruling: Ruling) -> Reply:
    """A refusal that the player's own word can lift has a button to give it."""
    if ruling.facts.get("would_break"):
        return worded(ruling, Button("Confirm", call.command.plus(confirm=True), only=call.person.id))
    if ruling.facts.get("must_disengage"):
        return worded(ruling, Button("It can", call.command.plus(disengages=True), only=call.person.id))
    return worded(ruling)


class Down(Command):
    """Fantasy Triumph: bring stands down from Up"""

    nearest: Measure | None = may("MU from where they land to the nearest enemy")
    stands: OwnUnits | None = may("A stand, or a group with commas between")
    general_up: bool = may("With no game: the General is Up too", False)
    at: Spot | None = may("On a board: where they land, like 20,12")
    facing: Facing | None = may("On a board: which way they face, like N or 90")


async def come_down(command: Down, call: Call) -> Reply:
    if typed := command.stands or _unlisted_up(call):
        return land(call, *movers(call, typed), command.nearest, command.at, command.facing)
    if command.at is not None:
        raise Missing("stands", "Name the stands: that come down there.")
    if command.nearest is None:
        raise Missing("nearest", _NEAREST)
    lost, general_up = _so_far(call)
    ruling = up.down_in_numbers(call.ref, command.nearest, general_up=general_up or command.general_up, casualties=lost)
    return worded(ruling)


def _unlisted_up(call: Call) -> str | None:
    """What went Up with no name may come down with none, if there is no doubt which it is."""
    if not _plays_by_points(call):
        return None
    stands = [stand for stand in call.armies(Triumph).side(call.player()) if stand.up]
    if stands[1:]:
        raise Missing("stands", f"Up: {names(stands)}. Name the stands: that come down.")
    return stands[0].name if stands else None


def land(
    call: Call, battle: Triumph, stands: list[Stand], nearest: Fraction | None, at: Spot | None, facing: Fraction | None
) -> Reply:
    ref = call.ref
    up.check_may_return(ref, stands)
    call.stop_if_objected()
    if at is not None:
        battle = place(ref, battle, stands, at, facing)
        measured = on_board.nearest_enemy(battle, stands)
        nearest = measured if nearest is None else ref.stat("nearest", nearest, measured)
    elif nearest is None and battle.board:
        raise Missing("at", "Say where they land with at:, and I will measure. Or give nearest: yourself.")
    elif nearest is None:
        raise Missing("nearest", _NEAREST)
    elif battle.board:
        battle = battle.lifted(*stands)
        ref.say(f"Then show where with {code('/board place')}.")
    battle, ruling = up.come_down(ref, battle, stands, nearest)
    call.play(battle)
    return worded(ruling)
