"""How far a base can slide in a straight line before it runs into something, with circles kept true."""

import math
from collections.abc import Iterator

from skyref_rules.board.plane import SLACK, XY, Frame
from skyref_rules.board.shapes import Footprint, base_footprint
from skyref_rules.board.state import Piece

Edge = tuple[XY, XY]


def first_touch(piece: Piece, way: Frame, length: float, ground: Footprint) -> float | None:
    """How far a base that starts clear of some ground goes before it touches, on its way into it.

    A slightly smaller base decides which edges it really runs into, which leaves out those that it only
    slides along, leaves or stops at. The full base then gives the distance.
    """
    full, smaller = (base_footprint(piece, inset).seen_from(way) for inset in (0, SLACK))
    touches = []
    for edge in ground.seen_from(way).edges:
        inside = list(_meetings(smaller, edge, ground.radius))
        if inside and min(inside) <= length and max(inside) >= 0:
            touches.append(max(0.0, min(_meetings(full, edge, ground.radius), default=min(inside))))
    return min(touches, default=None)


def _meetings(base: Footprint, edge: Edge, radius: float) -> Iterator[float]:
    """Distances ahead at which a base is in touch with an edge, the first and the last among them."""
    # Two outlines meet where a corner of one meets an edge of the other.
    for x, y in base.corners:
        start, end = ((ahead - x, left - y) for ahead, left in edge)
        yield from _passing(start, end, base.radius + radius)
    if len(base.corners) > 1:
        for x, y in edge:
            for side in base.edges:
                start, end = ((x - ahead, y - left) for ahead, left in side)
                yield from _passing(start, end, radius)


def _passing(start: XY, end: XY, radius: float) -> Iterator[float]:
    """Distances ahead at which a point is just `radius` from either end of an edge, or from its length."""
    for ahead, left in (start, end):
        if abs(left) <= radius:
            half_chord = math.sqrt(radius**2 - left**2)
            yield from (ahead - half_chord, ahead + half_chord)
    run, rise = end[0] - start[0], end[1] - start[1]
    if rise:
        scale = radius / math.hypot(run, rise)
        for offset in (scale, -scale):
            along = (offset * run - start[1]) / rise
            if 0 <= along <= 1:
                yield start[0] + along * run + offset * rise
