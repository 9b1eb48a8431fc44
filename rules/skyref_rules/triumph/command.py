"""What a move costs in command points."""

from skyref_rules.army.battle import check_own, check_standing, names
from skyref_rules.core.marks import player
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import counted
from skyref_rules.triumph import clauses, readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.stand import Stand


def cost_of_move(ref: Referee, *, from_up: bool, general_up: bool, changes_level: bool) -> int:
    cost = int(ref.number(readings.MOVE_COST))
    bases = (clauses.UP_COST, readings.COST_OF_UP) if changes_level else ()
    ref.say(f"One move, for a stand or a group: {counted(cost, 'command point')}.", *bases, readings.MOVE_COST)
    if from_up != general_up:
        extra = int(ref.number(readings.OUT_OF_COMMAND))
        why = (
            "Up is out of command unless the General is there"
            if from_up
            else "The General is Up, so the map is out of command"
        )
        ref.say(f"{why}: +{extra}.", clauses.UP_COMMAND, readings.OUT_OF_COMMAND)
        cost += extra
    if changes_level and (surcharge := int(ref.number(readings.COST_OF_UP))):
        ref.say(f"+{surcharge} for going to or from Up.", readings.COST_OF_UP)
        cost += surcharge
    ref.note(cost=cost)
    return cost


def check_mover(ref: Referee, seat: int, to_move: int, stands: list[Stand]) -> None:
    check_standing(ref, *stands)
    check_own(ref, seat, *stands)
    if seat != to_move:
        ref.forbid(f"It is {player(to_move)}'s turn, and only their stands move.")
    if camps := [stand for stand in stands if stand.camp]:
        ref.forbid(f"{names(camps)} is a camp, and stays where it is.")


def pay(ref: Referee, battle: Triumph, seat: int, *, from_up: bool = False, changes_level: bool = False) -> Triumph:
    """Charge for a move, against this turn's command points if they have been rolled."""
    cost = cost_of_move(ref, from_up=from_up, general_up=battle.general_is_up(seat), changes_level=changes_level)
    left = battle.command_points
    if left is not None:
        if cost > left:
            ref.forbid(f"That costs {counted(cost, 'command point')}, and you have {left} left.", clauses.UP_COST)
        left = max(left - cost, 0)
        ref.note(command_points=left)
        if not ref.objects:
            ref.say(f"{counted(left, 'command point')} left.")
    return battle.but(command_points=left, has_moved=True)


def rolled(ref: Referee, battle: Triumph, points: int) -> Triumph:
    ref.say(f"{counted(points, 'command point')} this turn. I will count them down.", readings.COMMAND_DIE)
    ref.note(command_points=points)
    return battle.but(command_points=max(points, 0))
