"""The ground that a base or a piece of terrain covers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

import shapely

from skyref_rules.board.plane import SLACK, XY, Frame, xy
from skyref_rules.board.state import MOST_TERRAIN, Circle, Piece, Rect, Shape, Terrain
from skyref_rules.core.remembering import remembered

Thing = Terrain | Piece
Some = TypeVar("Some", bound=Thing)


@dataclass(frozen=True)
class Footprint:
    """A polygon, or one corner with a radius. Keeping the radius apart is what keeps circles true."""

    corners: tuple[XY, ...]
    radius: float = 0

    @cached_property
    def core(self) -> shapely.Point | shapely.Polygon:
        return shapely.Point(self.corners[0]) if len(self.corners) == 1 else shapely.Polygon(self.corners)

    @property
    def edges(self) -> list[tuple[XY, XY]]:
        return list(zip(self.corners, self.corners[1:] + self.corners[:1], strict=True))

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        xs, ys = zip(*self.corners, strict=True)
        return min(xs) - self.radius, min(ys) - self.radius, max(xs) + self.radius, max(ys) + self.radius

    def seen_from(self, frame: Frame) -> "Footprint":
        return Footprint(tuple(map(frame.seen, self.corners)), self.radius)

    def gap(self, other: "Footprint") -> float:
        both_round = len(self.corners) == len(other.corners) == 1
        between = math.dist(self.corners[0], other.corners[0]) if both_round else self.core.distance(other.core)
        return max(0.0, between - self.radius - other.radius)


def footprint(thing: Thing | Shape) -> Footprint:
    if isinstance(thing, Piece):
        return _whole_base(thing)
    return _ground(thing.shape if isinstance(thing, Terrain) else thing)


@partial(remembered, most=2048)
def _whole_base(piece: Piece) -> Footprint:
    return base_footprint(piece)


@partial(remembered, most=2 * MOST_TERRAIN)
def _ground(shape: Shape) -> Footprint:
    if isinstance(shape, Circle):
        return Footprint((xy(shape.centre),), float(shape.radius))
    return Footprint(tuple(map(xy, shape.points)))


def base_footprint(piece: Piece, inset: float = 0) -> Footprint:
    """A stand's corners run clockwise from its front left."""
    side = max(0.0, float(piece.base.width) / 2 - inset)
    if piece.base.depth is None:
        return Footprint((xy(piece.at),), side)
    front = float(piece.base.depth) / 2 - inset
    frame = Frame.facing(xy(piece.at), float(piece.facing))
    corners = (front, side), (front, -side), (-front, -side), (-front, side)
    return Footprint(tuple(frame.on_table(*corner) for corner in corners))


def overlaps(piece: Piece, ground: Footprint) -> bool:
    """Whether a base is partly on some ground, and does more than touch it."""
    return base_footprint(piece, SLACK).gap(ground) == 0


def reach(piece: Piece) -> float:
    """From the centre of a base to the furthest part of it."""
    return math.hypot(piece.base.width, piece.base.depth or 0) / 2


def near(things: Iterable[Some], start: XY, end: XY, within: float) -> Iterator[Some]:
    """The things that may come within a distance of a line: a cheap sieve before any real geometry."""
    frame, length = Frame.towards(start, end), math.dist(start, end)
    for thing in things:
        centre, radius = _circle_around(thing)
        ahead, left = frame.seen(centre)
        margin = within + radius + SLACK
        if abs(left) <= margin and -margin <= ahead <= length + margin:
            yield thing


@partial(remembered, most=2000)
def _circle_around(thing: Thing) -> tuple[XY, float]:
    if isinstance(thing, Piece):
        return xy(thing.at), reach(thing)
    if isinstance(thing.shape, Rect):
        (left, bottom), (right, top) = xy(thing.shape.low), xy(thing.shape.high)
    else:
        left, bottom, right, top = footprint(thing).bounds
    return ((left + right) / 2, (bottom + top) / 2), math.hypot(right - left, top - bottom) / 2
