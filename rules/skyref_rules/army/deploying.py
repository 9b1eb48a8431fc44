"""Putting units on the board and moving them about it, whatever the game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from skyref_rules.army.battle import Battle
from skyref_rules.army.unit import Enlisted, names
from skyref_rules.board import geometry
from skyref_rules.board.state import Board, Move, Piece, Point, show_point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee

B = TypeVar("B", bound=Battle[Any])


def board_of(battle: Battle[Any]) -> Board:
    if battle.board is None:
        raise Unreadable("This game has no board yet. Make one with /board setup.")
    return battle.board


def piece_of(battle: Battle[Any], unit: Enlisted) -> Piece:
    if (piece := battle.piece(unit)) is None:
        board_of(battle)
        why = "Put it there with /board place." if battle.in_play(unit) else f"It is {unit.condition()}."
        raise Unreadable(f"{unit.name} is not on the board. {why}")
    return piece


def check_on_table(battle: Battle[Any], piece: Piece, path: Sequence[Point] = ()) -> None:
    """No override lifts this: a base off the table could be neither drawn nor measured from."""
    board = board_of(battle)
    if not geometry.on_table(board, piece) or geometry.leaves_table(board, piece, path):
        name, corner = battle.unit(piece.unit).name, show_point((board.width, board.depth))
        raise Unreadable(f"That puts {name} off the table. Its whole base must be between 0,0 and {corner}.")


def check_room(ref: Referee, battle: Battle[Any], unit: Enlisted, piece: Piece) -> None:
    if lying_on := geometry.overlapping(piece, battle.in_the_way(unit)):
        others = names(battle.unit(other.unit) for other in lying_on)
        ref.forbid(f"At {show_point(piece.at)}, {unit.name}'s base would overlap {others}.")


def place(ref: Referee, battle: B, units: Sequence[Enlisted], at: Point, facing: Fraction | None) -> B:
    """Set units down in ranks around a point. With no facing they face up the table."""
    facing = facing or Fraction(0)
    ids = {unit.id for unit in units}
    standing = board_of(battle).but(pieces=tuple(piece for _, piece in battle.placed()))
    pieces = geometry.formation(standing, [(u.id, u.base or battle.usual_base) for u in units], at, facing)
    for piece in pieces:
        check_on_table(battle, piece)
    lifted = battle.but(board=board_of(battle).without(ids))
    board = board_of(lifted)
    battle = battle.but(board=board.but(pieces=(*board.pieces, *pieces))).grounded(*units)
    for piece in pieces:
        if len(ref.objections) < 3:
            check_room(ref, lifted, battle.unit(piece.unit), piece)
    return battle


def moved(battle: B, end: Piece, path: Sequence[Point]) -> B:
    """The battle with one piece at the end of a path, which the picture will show."""
    board = board_of(battle).with_piece(end)
    return battle.but(board=board.but(last_move=Move(unit=end.unit, path=tuple(path)), last_moves=()))
