"""/up and /down."""

from fractions import Fraction

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, may
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import Facing, Measure, OwnUnits, Spot
from skyref_bot.model.reply import Button, Reply
from skyref_rules.army.deploying import place
from skyref_rules.core.errors import Missing
from skyref_rules.triumph import up
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.command import check_mover
from skyref_rules.triumph.stand import Stand


def movers(call: Call, typed: str) -> tuple[Triumph, list[Stand]]:
    """The battle, and the stands that the player may move now."""
    battle, seat = call.armies(Triumph), call.act().seat
    stands = battle.find_all(typed, own=seat)
    check_mover(call.ref, seat, call.game.match.to_move, stands)
    return battle, stands


class Up(Command):
    """Fantasy Triumph: take flying stands Up"""

    stands: OwnUnits | None = may("A stand, or a group with commas between")
    points: Measure | None = may("What the stand is worth")
    general: bool = may("It is the General", False)
    confirm: bool = may("Go Up even if it breaks your army", False)


async def go_up(command: Up, call: Call) -> Reply:
    ref = call.ref
    if command.stands is None:
        battle = call.battle(Triumph)
        if battle and command.points is None:
            raise Missing("stands", "Name the stands that go Up.")
        already = battle.casualties(ref, call.seat) if battle and call.seat is not None else Fraction(0)
        if battle:
            ref.say("No stand is named, so nothing is recorded.")
        return worded(
            up.up_in_numbers(ref, ref.stat("points", command.points), general=command.general, already=already)
        )
    battle, stands = up.costed(ref, *movers(call, command.stands), command.points)
    if command.general and len(stands) == 1:
        stands = [stands[0].but(general=True)]
    battle, ruling = up.go_up(ref, battle, stands, confirmed=command.confirm)
    call.play(battle)
    confirm = Button("Confirm", call.command.plus(confirm=True), only=call.person.id)
    return worded(ruling, *([confirm] if ruling.facts.get("would_break") else []))


class Down(Command):
    """Fantasy Triumph: bring stands down from Up"""

    nearest: Measure | None = may("MU from where they land to the nearest enemy")
    stands: OwnUnits | None = may("A stand, or a group with commas between")
    at: Spot | None = may("On a board: where they land, like 20,12")
    facing: Facing | None = may("On a board: which way they face, like N or 90")


async def come_down(command: Down, call: Call) -> Reply:
    ref = call.ref
    if command.stands is None:
        battle = call.battle(Triumph)
        general_up = bool(battle and call.seat is not None and battle.general_is_up(call.seat))
        return worded(up.down_in_numbers(ref, command.nearest, general_up=general_up))
    return land(call, *movers(call, command.stands), command.nearest, command.at, command.facing)


def land(
    call: Call, battle: Triumph, stands: list[Stand], nearest: Fraction | None, at: Spot | None, facing: Fraction | None
) -> Reply:
    ref = call.ref
    if at is not None:
        battle = place(ref, battle, stands, at, facing)
        measured = up.nearest_enemy(battle, stands)
        nearest = measured if nearest is None else ref.stat("nearest", nearest, measured)
    elif nearest is None and battle.board and not ref.objects:
        raise Missing("at", "Say where they land with at:, and I will measure.")
    battle, ruling = up.come_down(ref, battle, stands, nearest)
    call.play(battle)
    return worded(ruling)
