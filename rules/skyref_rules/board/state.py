"""What is on the table.

The origin is the bottom left corner. A facing is in degrees clockwise from north, which is up the table.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Self

from skyref_rules.board.plane import SLACK, XY, Bounds, Frame, xy
from skyref_rules.board.shapes import Footprint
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
    OBJECTIVE = "objective"
    """A marker, which neither blocks nor slows anything."""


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


def ground_of(shape: Shape) -> Footprint:
    if isinstance(shape, Circle):
        return Footprint((xy(shape.centre),), float(shape.radius))
    return Footprint(tuple(map(xy, shape.points)))


@dataclass(frozen=True)
class _Measured:
    """Keeps its own measurements. It is no pydantic model, whose changed copy would inherit them."""

    def __reduce__(self) -> tuple[object, ...]:
        """Pickled without them, since they would load shapely in the process that reads it."""
        return type(self), tuple(getattr(self, field.name) for field in fields(self))


@dataclass(frozen=True)
class Terrain(_Measured):
    name: str
    kind: Kind
    shape: Shape
    height: Exact
    """Of its top, above the table."""
    follows_ground: bool = False
    """Woods that were given no height, whose top rises and falls with the hills under them."""

    @property
    def is_built(self) -> bool:
        return self.kind in (Kind.BUILDING, Kind.WALL)

    @cached_property
    def footprint(self) -> Footprint:
        return ground_of(self.shape)

    @cached_property
    def box(self) -> Bounds:
        return self.footprint.bounds

    @cached_property
    def centre(self) -> XY:
        left, bottom, right, top = self.box
        return (left + right) / 2, (bottom + top) / 2

    @cached_property
    def reach(self) -> float:
        """From its centre to the furthest part of it."""
        return max(math.dist(self.centre, corner) for corner in self.footprint.corners) + self.footprint.radius


class Base(Frozen):
    """A circle `width` across, or with a depth, a rectangle whose front edge is `width` long."""

    width: Exact
    depth: Exact | None = None


_USUAL_BASE = Base(width=Fraction(1))


@dataclass(frozen=True)
class Piece(_Measured):
    """A unit's base on the table, with its centre `at` a point."""

    unit: int
    at: Point
    facing: Exact = Fraction(0)
    base: Base = _USUAL_BASE

    def but(self, *, at: Point | None = None, facing: Fraction | None = None, base: Base | None = None) -> "Piece":
        return Piece(self.unit, at or self.at, self.facing if facing is None else facing, base or self.base)

    @cached_property
    def centre(self) -> XY:
        return xy(self.at)

    @cached_property
    def reach(self) -> float:
        """From its centre to the furthest part of it."""
        return math.hypot(self.base.width, self.base.depth or 0) / 2

    @cached_property
    def box(self) -> Bounds:
        """What holds it whichever way it faces."""
        (x, y), reach = self.centre, self.reach
        return x - reach, y - reach, x + reach, y + reach

    @cached_property
    def footprint(self) -> Footprint:
        """A stand's corners run clockwise from its front left."""
        return self._inset_by(0)

    @cached_property
    def inner(self) -> Footprint:
        """A hair smaller, so that whatever meets this overlaps the base, and does more than touch it."""
        return self._inset_by(SLACK)

    def _inset_by(self, inset: float) -> Footprint:
        if self.base.depth is None:
            return Footprint((self.centre,), max(0.0, self.reach - inset))
        side, front = float(self.base.width) / 2 - inset, float(self.base.depth) / 2 - inset
        frame = Frame.facing(self.centre, float(self.facing))
        corners = (front, side), (front, -side), (-front, -side), (-front, side)
        return Footprint(tuple(frame.on_table(*corner) for corner in corners))


Thing = Terrain | Piece


@dataclass(frozen=True)
class Move:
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

    @property
    def by_unit(self) -> Mapping[int, Piece]:
        return _by_unit(self.pieces)

    def piece(self, unit: int) -> Piece | None:
        return _by_unit(self.pieces).get(unit)

    def with_piece(self, piece: Piece) -> Self:
        """Put a unit down, lifting it from wherever it was."""
        return self.with_pieces([piece])

    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        placed = {piece.unit: piece for piece in pieces}
        others = [other for other in self.pieces if other.unit not in placed]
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
