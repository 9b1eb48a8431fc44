"""The ground that something covers, and when two such shapes meet."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, cast

from skyref_rules.board.plane import SLACK, XY, Bounds, Frame

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Edge = tuple[XY, XY]

_SMOOTH = 256
"""Sides to a quarter circle, which keeps a round outline within a thousandth of true."""


@dataclass(frozen=True)
class Footprint:
    """A polygon, or one corner with a radius. Keeping the radius apart is what keeps circles true."""

    corners: tuple[XY, ...]
    radius: float = 0

    @property
    def is_round(self) -> bool:
        return len(self.corners) == 1

    @cached_property
    def core(self) -> BaseGeometry:
        """Its corners as a point or a polygon, without the radius."""
        import shapely

        return cast(
            "BaseGeometry", shapely.points(self.corners[0]) if self.is_round else shapely.polygons(self.corners)
        )

    @cached_property
    def outline(self) -> BaseGeometry:
        """The whole of it as a polygon, with its very edge included."""
        return self.core.buffer(self.radius + SLACK, quad_segs=_SMOOTH if self.radius else 1)

    @property
    def edges(self) -> list[Edge]:
        return list(zip(self.corners, self.corners[1:] + self.corners[:1], strict=True))

    @property
    def bounds(self) -> Bounds:
        xs, ys = zip(*self.corners, strict=True)
        return min(xs) - self.radius, min(ys) - self.radius, max(xs) + self.radius, max(ys) + self.radius

    def seen_from(self, frame: Frame) -> Footprint:
        return Footprint(tuple(map(frame.seen, self.corners)), self.radius)

    def gap(self, other: Footprint) -> float:
        both_round = len(self.corners) == len(other.corners) == 1
        between = math.dist(self.corners[0], other.corners[0]) if both_round else self.core.distance(other.core)
        return max(0.0, between - self.radius - other.radius)

    def holds(self, spot: XY) -> bool:
        """Whether a spot is in it, or on its very edge."""
        if self.is_round:
            return math.dist(self.corners[0], spot) <= self.radius + SLACK
        import shapely

        return bool(shapely.intersects_xy(self.outline, *spot))


def line(start: XY, end: XY) -> BaseGeometry:
    import shapely

    return shapely.LineString([start, end])


def hull(spots: Sequence[XY]) -> BaseGeometry:
    import shapely

    return shapely.convex_hull(shapely.multipoints(spots))


def union(areas: Iterable[BaseGeometry]) -> BaseGeometry:
    import shapely

    return shapely.union_all(list(areas))


def is_outside(corners: Sequence[XY], radius: float, box: Bounds) -> bool:
    """Whether some corners, and all that is within a radius of them, lie beyond one side of a box."""
    left, bottom, right, top = box
    xs, ys = [x for x, _ in corners], [y for _, y in corners]
    return min(xs) - radius > right or max(xs) + radius < left or min(ys) - radius > top or max(ys) + radius < bottom


def first_touch(base: Footprint, inner: Footprint, way: Frame, length: float, ground: Footprint) -> float | None:
    """How far a base that starts clear of some ground slides before it touches, on its way into it.

    The slightly smaller `inner` base decides which edges it really runs into, which leaves out those that it only
    slides along, leaves or stops at. The full base then gives the distance.
    """
    if base.is_round and ground.is_round:
        ahead, left = way.seen(ground.corners[0])
        inside = crossings(ahead, left, inner.radius + ground.radius)
        if not inside or inside[0] > length or inside[1] < 0:
            return None
        return max(0.0, crossings(ahead, left, base.radius + ground.radius)[0])
    inner = inner.seen_from(way)
    back, right, front, left = inner.bounds
    swept = back, right, front + length, left
    touches = []
    for edge in ground.seen_from(way).edges:
        if is_outside(edge, ground.radius, swept):
            continue
        within = _meetings(inner, edge, ground.radius)
        if within and min(within) <= length and max(within) >= 0:
            touches.append(max(0.0, min(_meetings(base.seen_from(way), edge, ground.radius), default=min(within))))
    return min(touches, default=None)


def _meetings(base: Footprint, edge: Edge, radius: float) -> list[float]:
    """Distances ahead at which a base is in touch with an edge, the first and the last among them."""
    # Two outlines meet where a corner of one meets an edge of the other.
    found = [ahead for corner in base.corners for ahead in _passing(corner, edge, base.radius + radius)]
    if not base.is_round:
        found += [-ahead for side in base.edges for corner in edge for ahead in _passing(corner, side, radius)]
    return found


def _passing(point: XY, edge: Edge, radius: float) -> list[float]:
    """How far ahead a point goes to be just `radius` from either end of an edge, or from its length."""
    (start, end), (x, y) = edge, point
    ahead, left, run, rise = start[0] - x, start[1] - y, end[0] - start[0], end[1] - start[1]
    if (left > radius and left + rise > radius) or (left < -radius and left + rise < -radius):
        return []
    found = [*crossings(ahead, left, radius), *crossings(end[0] - x, end[1] - y, radius)]
    if rise:
        scale = radius / math.hypot(run, rise)
        for offset in (scale, -scale):
            along = (offset * run - left) / rise
            if 0 <= along <= 1:
                found.append(ahead + along * run + offset * rise)
    return found


def crossings(ahead: float, left: float, radius: float) -> tuple[float, ...]:
    """How far ahead a line enters and leaves a circle that is seen from it, or nothing if it misses."""
    if abs(left) > radius:
        return ()
    half_chord = math.sqrt(radius**2 - left**2)
    return ahead - half_chord, ahead + half_chord
