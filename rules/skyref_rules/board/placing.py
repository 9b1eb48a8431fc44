"""Putting terrain and bases on the table."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

import shapely

from skyref_rules.board.plane import SLACK, XY, Frame, points_around, rounded, xy
from skyref_rules.board.shapes import Footprint, footprint, near, overlaps, reach
from skyref_rules.board.state import (
    MOST_POLYGON_POINTS,
    MOST_TERRAIN,
    Base,
    Board,
    Piece,
    Point,
    Poly,
    Terrain,
)
from skyref_rules.core.numbers import show
from skyref_rules.core.words import quoted

_ELBOW_ROOM = 0.5
_MOST_TRIES = 12

Rank = Sequence[tuple[int, Base]]


def terrain_fault(board: Board, terrain: Terrain) -> str | None:
    """Why a piece of terrain cannot go on this board, in words for the player."""
    name, ground = quoted(terrain.name), footprint(terrain)
    if len(board.with_terrain(terrain).terrain) > MOST_TERRAIN:
        return f"There is no room for {name}: the limit is {MOST_TERRAIN} pieces of terrain."
    if len(ground.corners) > MOST_POLYGON_POINTS:
        return f"{name} has too many points: {len(ground.corners)}, and the limit is {MOST_POLYGON_POINTS}."
    if not _fits(board, ground):
        far_corner = f"{show(board.width)},{show(board.depth)}"
        return f"{name} runs off the table, which goes from 0,0 to {far_corner}."
    if isinstance(terrain.shape, Poly) and not shapely.is_valid(ground.core):
        return f"The outline of {name} crosses itself. Give its points in order around the edge."
    return None


def on_table(board: Board, piece: Piece) -> bool:
    """Whether the whole base is on the table."""
    return _fits(board, footprint(piece))


def way_to_edge(board: Board, piece: Piece, compass: float) -> float:
    """How far a base can slide one way and stay on the table."""
    left, bottom, right, top = footprint(piece).bounds
    east, north = Frame.facing((0, 0), compass).forward
    limits = (float(board.width) - right, east), (left, -east), (float(board.depth) - top, north), (bottom, -north)
    return max(0.0, min(room / speed for room, speed in limits if speed > 1e-6))


def overlapping(piece: Piece, others: Iterable[Piece]) -> list[Piece]:
    """The other units' bases that this one lies on. Touching is not overlapping."""
    nearby = near(others, xy(piece.at), xy(piece.at), reach(piece))
    return [other for other in nearby if other.unit != piece.unit and overlaps(piece, footprint(other))]


def formation(board: Board, bases: Rank, at: Point, facing: Fraction) -> list[Piece]:
    """A warband in ranks around a point, filled from the front left. A single base goes exactly there.

    Ranks that would hang over the table's edge are moved in, and other frontages are tried if they would
    land on somebody. When nothing fits, the first choice is returned for the caller to refuse by name.
    """
    if len(bases) <= 1:
        return [Piece(unit=unit, at=at, facing=facing, base=base) for unit, base in bases]
    placed = {unit for unit, _ in bases}
    others = [piece for piece in board.pieces if piece.unit not in placed]
    choices = []
    for files in _frontages(board, bases, facing):
        ranks = [bases[first : first + files] for first in range(0, len(bases), files)]
        pieces = _drawn_up(ranks, at, facing)
        if _fits(board, Footprint((xy(at),))):
            pieces = _moved_in(board, pieces)
        if all(on_table(board, piece) and not overlapping(piece, others) for piece in pieces):
            return pieces
        choices.append(pieces)
    return choices[0]


def _fits(board: Board, ground: Footprint) -> bool:
    left, bottom, right, top = ground.bounds
    return max(-left, -bottom, right - float(board.width), top - float(board.depth)) <= SLACK


def _frontages(board: Board, bases: Rank, facing: Fraction) -> list[int]:
    """How many to put in a rank, best first: a line of stands, or a block of models wider than it is deep."""
    count = len(bases)
    in_line = count <= 5 or all(base.depth is not None for _, base in bases)
    wanted = count if in_line else math.sqrt(2 * count)
    east, north = (abs(part) for part in Frame.facing((0, 0), float(facing)).forward)
    room = float(board.width if north >= east else board.depth)
    widest = max(float(base.width) + _spacing(base) for _, base in bases)
    wanted = min(wanted, room / widest)
    even = {math.ceil(count / ranks) for ranks in range(1, count + 1)}
    return sorted(even, key=lambda files: (abs(files - wanted), -files))[:_MOST_TRIES]


def _spacing(base: Base) -> float:
    return _ELBOW_ROOM if base.depth is None else 0


def _drawn_up(ranks: Sequence[Rank], at: Point, facing: Fraction) -> list[Piece]:
    frame = Frame.facing(xy(at), float(facing))
    depths = [max(float(base.depth or base.width) for _, base in rank) for rank in ranks]
    front = (sum(depths) + _ELBOW_ROOM * (len(ranks) - 1)) / 2
    pieces = []
    for rank, depth in zip(ranks, depths, strict=True):
        edge = sum(float(base.width) + _spacing(base) for _, base in rank) / 2
        for unit, base in rank:
            half = (float(base.width) + _spacing(base)) / 2
            # Stands line up by their front edges, and models by their centres.
            ahead = front - float(base.depth or depth) / 2
            point = _dressed(frame, (ahead, edge - half))
            pieces.append(Piece(unit=unit, at=point, facing=facing, base=base))
            edge = frame.seen(xy(point))[1] - half
        front -= depth + _ELBOW_ROOM
    return pieces


def _dressed(frame: Frame, place: XY) -> Point:
    """Round a place in a rank so that it stays edge to edge with its neighbour, even on a slant."""
    points = points_around(frame.on_table(*place))
    return next((point for point in points if abs(frame.seen(xy(point))[1] - place[1]) < 0.0005), points[0])


def _moved_in(board: Board, pieces: list[Piece]) -> list[Piece]:
    lefts, bottoms, rights, tops = zip(*(footprint(piece).bounds for piece in pieces), strict=True)
    across = rounded(max(0, -min(lefts)) - max(0, max(rights) - float(board.width)))
    up = rounded(max(0, -min(bottoms)) - max(0, max(tops) - float(board.depth)))
    return [piece.but(at=(piece.at[0] + across, piece.at[1] + up)) for piece in pieces]
