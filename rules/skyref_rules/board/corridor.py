"""What lies between two bases, within the lines drawn from the sides of one to the sides of the other."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from skyref_rules.board.lane import Interval, Lane
from skyref_rules.board.measure import gap
from skyref_rules.board.plane import rounded, rounded_point, xy
from skyref_rules.board.shapes import Thing, footprint, near, reach
from skyref_rules.board.state import Piece, Point, Terrain

Span = tuple[Fraction, Fraction]


@dataclass(frozen=True)
class Obstacle:
    """The part of something that is in a corridor."""

    what: Terrain | Piece
    spans: tuple[Span, ...]
    """What it blocks of the width, from 0 on the left to 1 on the right as a looks at b."""
    stretches: tuple[Span, ...]
    """Where the line between the two base edges runs through it, measured from a."""
    from_a: Fraction
    from_b: Fraction
    far_edge_from_a: Fraction
    """From a to the edge of it that is closest to b."""
    far_edge_from_b: Fraction

    @property
    def near_edge_from_a(self) -> Fraction:
        return self.from_a

    @property
    def near_edge_from_b(self) -> Fraction:
        return self.from_b

    @property
    def length(self) -> Fraction:
        return _total(self.stretches)


@dataclass(frozen=True)
class Corridor:
    outline: tuple[Point, ...]
    obstacles: tuple[Obstacle, ...]
    """Nearest to a first."""


def corridor(a: Piece, b: Piece, terrain: Iterable[Terrain], others: Iterable[Piece]) -> Corridor:
    """Bases that touch or overlap have nothing between them, and their corridor has no outline."""
    distance = gap(a, b)
    if distance == 0:
        return Corridor((), ())
    lane = Lane.joining(a, b)
    bystanders = (other for other in others if other.unit not in (a.unit, b.unit))
    things: Iterable[Thing] = chain(terrain, bystanders)
    nearby = near(things, xy(a.at), xy(b.at), max(reach(a), reach(b)))
    obstacles = filter(None, (_obstacle(lane, thing, distance) for thing in nearby))
    return Corridor(
        outline=tuple(map(rounded_point, lane.outline())),
        obstacles=tuple(sorted(obstacles, key=lambda obstacle: obstacle.from_a)),
    )


def blocked(obstacles: Iterable[Obstacle]) -> Fraction:
    """The share of the width that some obstacles block between them."""
    return _total(span for obstacle in obstacles for span in obstacle.spans)


def depth_through(corridor: Corridor, terrain: Iterable[Terrain]) -> Fraction:
    """How much of the line between the bases is in any of this terrain, with overlaps counted once."""
    wanted = list(terrain)
    crossed = (obstacle for obstacle in corridor.obstacles if obstacle.what in wanted)
    return _total(stretch for obstacle in crossed for stretch in obstacle.stretches)


def _obstacle(lane: Lane, thing: Thing, distance: Fraction) -> Obstacle | None:
    spans: list[Span] = []
    parts = []
    for part in lane.parts(footprint(thing)):
        # What only brushes the side of the corridor rounds to no width, and is not in it.
        if span := _rounded([lane.span(part)]):
            spans += span
            parts.append(part)
    if not parts:
        return None
    from_a, from_b = (
        rounded(max(0, min(part.distance(base.core) for part in parts) - base.radius)) for base in lane.bases
    )
    return Obstacle(
        what=thing,
        spans=_merged(spans),
        stretches=_merged(_rounded(stretch for part in parts for stretch in lane.stretches(part))),
        from_a=from_a,
        from_b=from_b,
        far_edge_from_a=max(from_a, distance - from_b),
        far_edge_from_b=max(from_b, distance - from_a),
    )


def _rounded(intervals: Iterable[Interval]) -> list[Span]:
    spans = ((rounded(start), rounded(end)) for start, end in intervals)
    return [(start, end) for start, end in spans if start < end]


def _merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)


def _total(spans: Iterable[Span]) -> Fraction:
    return sum((end - start for start, end in _merged(spans)), Fraction(0))
