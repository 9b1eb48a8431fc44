"""Units that are put down by hand, where no distance is checked: the nearest place that has room for them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import XY, rounded_point, xy
from skyref_rules.board.spots import nearest_room
from skyref_rules.board.state import Piece, Point
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.deploying import at_a_point
from skyref_rules.movement.snapping import in_their_shape, lined_up, middle_of, shifted
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.play.action import State
from skyref_rules.play.deployment import zone_of
from skyref_rules.play.moves import Drag, Place

_ELBOW_ROOM = 0.01
_LOOKS_ROUND = 8


def nearest_place(state: State[Any], drag: Drag, clear_of_the_enemy: float = 0.1) -> Place:
    """The drag is of their middle. Those that are on the board keep their shape."""
    battle = state.battle
    board, units = board_of(battle), [battle.unit(unit) for unit in drag.units]
    if all(map(battle.piece, units)):
        standing, facing = [piece_of(battle, unit) for unit in units], drag.facing
        at = rounded_point(drag.to) if drag.to else middle_of(standing)
        pieces = in_their_shape(standing, at, facing)
    else:
        facing = Fraction(180 * (state.seat % 2)) if drag.facing is None else drag.facing
        at = rounded_point(drag.to or (0, 0))
        pieces = _formed(state, units, at, facing)
    others = [(unit, piece) for unit, piece in battle.placed() if unit.id not in drag.units]
    friends = [piece for unit, piece in others if unit.seat == state.seat]
    margins = {piece.unit: _ELBOW_ROOM if unit.seat == state.seat else clear_of_the_enemy for unit, piece in others}
    bounds = geometry.bounds_around(pieces, _LOOKS_ROUND + 2 * clear_of_the_enemy)
    avoiding = [(piece, margins[piece.unit]) for piece in geometry.within((piece for _, piece in others), bounds)]

    def has_room(piece: Piece) -> bool:
        clear = all(geometry.gap(piece, other) >= margin for other, margin in avoiding if other not in friends)
        return clear and geometry.on_table(board, piece) and not geometry.overlapping(piece, friends)

    in_line = (way for way in lined_up(pieces, friends, drag.leeway) if way[0].facing == pieces[0].facing)
    spot = next((way[0].centre for way in in_line if all(map(has_room, way))), None)
    if spot is None and state.match.is_at_its_start:
        spot = nearest_room(zone_of(state, state.seat), pieces, avoiding)
        spot = spot if spot and math.dist(spot, pieces[0].centre) <= drag.leeway else None
    if spot is None and not all(map(has_room, pieces)):
        spot = nearest_room(board.surface, pieces, avoiding)
    return Place(units=drag.units, at=_moved(at, pieces[0], spot), facing=facing, keeps_shape=True)


def _formed(state: State[Any], units: Sequence[Any], at: Point, facing: Fraction) -> list[Piece]:
    """As they would stand about a point if nothing were near it."""
    board = board_of(state.battle)
    bare = Surroundings(state.battle.but(board=board.but(pieces=(), terrain=())), units)
    middle, command = (board.width / 2, board.depth / 2), state.system.command_distance(Referee(state.match.settings))
    pieces = at_a_point(bare, units, middle, facing, command)
    return shifted(pieces, (pieces[0].at[0] + at[0] - middle[0], pieces[0].at[1] + at[1] - middle[1]))


def _moved(at: Point, piece: Piece, to: XY | None) -> Point:
    """A point, shifted as a base would be."""
    (x, y), (from_x, from_y), (to_x, to_y) = xy(at), piece.centre, to or piece.centre
    return rounded_point((x + to_x - from_x, y + to_y - from_y))
