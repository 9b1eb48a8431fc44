"""What is on the table.

The origin is the bottom left corner. A facing is in degrees clockwise from north, which is up the table.
"""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import Self

from skyref_rules.core.frozen import Frozen
from skyref_rules.core.names import folded
from skyref_rules.core.numbers import Exact, show
from skyref_rules.core.remembering import remembered

LONGEST_SIDE = 240
MOST_TERRAIN = 200
MOST_POLYGON_POINTS = 64
MOST_PATH_POINTS = 32

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")

Point = tuple[Exact, Exact]


def show_point(point: Point) -> str:
    """A point as a player would type it."""
    across, up = readable(point)
    return f"{show(across)},{show(up)}"


def show_facing(degrees: Fraction) -> str:
    """A point of the compass, or else degrees."""
    point, between = divmod(degrees % 360, 45)
    return f"{show(round(degrees, 1))}°" if between else COMPASS[point]


def readable(point: Point) -> Point:
    """A point without the extra decimals that keep a wheeled line in touch."""
    across, up = (round(value, 3) if value.denominator > 1000 else value for value in point)
    return across, up


class Kind(StrEnum):
    HILL = "hill"
    BUILDING = "building"
    WALL = "wall"
    WOODS = "woods"
    VILLAGE = "village"
    WOODED_HILL = "wooded hill"
    ROUGH = "rough"
    SWAMP = "swamp"
    RIVER = "river"
    STREAM = "stream"


class Rect(Frozen):
    """Square to the table, from its bottom left corner to its top right."""

    low: Point
    high: Point

    @property
    def points(self) -> tuple[Point, ...]:
        return self.low, (self.high[0], self.low[1]), self.high, (self.low[0], self.high[1])


class Circle(Frozen):
    centre: Point
    radius: Exact


class Poly(Frozen):
    points: tuple[Point, ...]


# No two shapes share a field, so a stored one needs no tag to say which it is.
Shape = Rect | Circle | Poly


class Terrain(Frozen):
    name: str
    kind: Kind
    shape: Shape
    height: Exact


class Base(Frozen):
    """A circle `width` across, or with a depth, a rectangle whose front edge is `width` long."""

    width: Exact
    depth: Exact | None = None


class Piece(Frozen):
    """A unit's base on the table, with its centre `at` a point."""

    unit: int
    at: Point
    facing: Exact = Fraction(0)
    base: Base = Base(width=Fraction(1))


class Move(Frozen):
    """The way that a unit went, beginning with the point where it stood."""

    unit: int
    path: tuple[Point, ...]


@remembered
def _by_unit(pieces: tuple[Piece, ...]) -> dict[int, Piece]:
    return {piece.unit: piece for piece in pieces}


class Board(Frozen):
    width: Exact
    depth: Exact
    terrain: tuple[Terrain, ...] = ()
    pieces: tuple[Piece, ...] = ()
    last_move: Move | None = None
    last_moves: tuple[Move, ...] = ()
    """Everybody's way, when the last move was that of several units."""

    @property
    def surface(self) -> Rect:
        return Rect(low=(Fraction(0), Fraction(0)), high=(self.width, self.depth))

    def piece(self, unit: int) -> Piece | None:
        return _by_unit(self.pieces).get(unit)

    def with_piece(self, piece: Piece) -> Self:
        """Put a unit down, lifting it from wherever it was."""
        return self.with_pieces([piece])

    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        placed = {piece.unit: piece for piece in pieces}
        others = (other for other in self.pieces if other.unit not in placed)
        return self.but(pieces=(*others, *placed.values()))

    def without(self, units: Iterable[int]) -> Self:
        """Take units off the table, and the last move with them if it was theirs."""
        gone = set(units)
        return self.but(
            pieces=tuple(piece for piece in self.pieces if piece.unit not in gone),
            last_move=None if self.last_move and self.last_move.unit in gone else self.last_move,
            last_moves=tuple(move for move in self.last_moves if move.unit not in gone),
        )

    def with_terrain(self, terrain: Terrain) -> Self:
        """Add terrain, in place of any that has the same name."""
        return self.but(terrain=(*self.without_terrain(terrain.name).terrain, terrain))

    def without_terrain(self, name: str) -> Self:
        unwanted = folded(name)
        return self.but(terrain=tuple(kept for kept in self.terrain if folded(kept.name) != unwanted))
