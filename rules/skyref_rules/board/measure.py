"""The tape measure and the protractor. Gaps run edge to edge, and are 0 for things that touch or overlap."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from skyref_rules.board._nearby import highest_at, terrain_at
from skyref_rules.board.plane import direction, rounded, xy
from skyref_rules.board.shapes import Footprint, footprint, near, overlaps
from skyref_rules.board.state import Board, Piece, Point, Shape, Terrain


def gap(a: Piece, b: Piece) -> Fraction:
    return rounded(footprint(a).gap(footprint(b)))


def gap_to_terrain(piece: Piece, terrain: Terrain) -> Fraction:
    return rounded(footprint(piece).gap(footprint(terrain)))


def gap_to_point(piece: Piece, point: Point) -> Fraction:
    return rounded(footprint(piece).gap(Footprint((xy(point),))))


def under(board: Board, piece: Piece) -> list[Terrain]:
    """The terrain that the centre of a base stands in, or on the very edge of."""
    return terrain_at(board.terrain, xy(piece.at))


def highest_under(board: Board, piece: Piece, top: Callable[[Terrain], Fraction]) -> Fraction:
    """The level of whatever a base stands on, given the level of each kind of terrain's top."""
    return highest_at(board.terrain, xy(piece.at), top)


def inside(shape: Shape, pieces: Iterable[Piece]) -> list[Piece]:
    """The bases at least partly under a template. One that only touches its edge is not."""
    template = footprint(shape)
    left, bottom, right, top = template.bounds
    middle = (bottom + top) / 2
    nearby = near(pieces, (left, middle), (right, middle), top - middle)
    return [piece for piece in nearby if overlaps(piece, template)]


def bearing(piece: Piece, other: Piece) -> Fraction:
    """Degrees clockwise from a piece's facing to another's centre, from 0 up to but not including 360."""
    if piece.at == other.at:
        return Fraction(0)
    return rounded(direction(xy(piece.at), xy(other.at)) - float(piece.facing)) % 360
