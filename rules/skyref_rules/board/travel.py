"""Moving a base along a path. A path lists the points to pass through, and need not include the start."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import shapely

from skyref_rules.board.placing import on_table
from skyref_rules.board.plane import XY, Frame, direction, points_around, rounded, rounded_point, xy
from skyref_rules.board.shapes import Footprint, Thing, footprint, near, overlaps, reach
from skyref_rules.board.state import Board, Piece, Point, Terrain
from skyref_rules.board.sweep import first_touch


@dataclass(frozen=True)
class Contact:
    """The first touch of something that the base then goes into, or at distance 0, starts in."""

    what: Terrain | Piece
    distance: Fraction
    at: Point


@dataclass(frozen=True)
class Journey:
    length: Fraction
    end: Piece
    contacts: tuple[Contact, ...]
    path: tuple[Point, ...]
    """From where the base stood to where it ends, as a `Move` keeps it."""


@dataclass(frozen=True)
class _Leg:
    """A straight part of a path. The base turns on the spot from `before` to `start`, and slides to `end`."""

    before: Piece
    start: Piece
    end: Piece

    @property
    def length(self) -> float:
        return math.dist(xy(self.start.at), xy(self.end.at))

    @property
    def way(self) -> Frame:
        return Frame.towards(xy(self.start.at), xy(self.end.at))


def travel(piece: Piece, path: Iterable[Point], terrain: Iterable[Terrain], others: Iterable[Piece]) -> Journey:
    """Follow a path to its end, and list once each thing that is in the way, in the order met."""
    things: list[Thing] = [*terrain, *(other for other in others if other.unit != piece.unit)]
    return _journey(piece, list(_legs(piece, path)), things)


def slide(poses: Sequence[Piece], things: Iterable[Thing]) -> Journey:
    """Like `travel`, for a base that goes to each pose facing as it does there, such as a stand in a group."""
    legs = [_Leg(before, after.but(at=before.at), after) for before, after in pairwise(poses)]
    return _journey(poses[0], legs, list(things))


def _journey(piece: Piece, legs: Sequence[_Leg], things: list[Thing]) -> Journey:
    contacts: list[Contact] = []
    travelled = 0.0
    for leg in legs or [_Leg(piece, piece, piece)]:
        met = set()
        for thing in near(things, xy(leg.start.at), xy(leg.end.at), reach(piece)):
            if touch := _touch(leg, footprint(thing)):
                contacts.append(Contact(thing, rounded(travelled + touch[0]), touch[1]))
                met.add(id(thing))
        things = [thing for thing in things if id(thing) not in met]
        travelled += leg.length
    return Journey(
        length=rounded(travelled),
        end=legs[-1].end if legs else piece,
        contacts=tuple(sorted(contacts, key=lambda contact: contact.distance)),
        path=(piece.at, *(leg.end.at for leg in legs)),
    )


def leaves_table(board: Board, piece: Piece, path: Iterable[Point]) -> bool:
    """Whether any of the base goes over the edge. The table is convex, so the ends of the legs decide.

    A stand need not turn to face the way it goes, which lets it slide along the edge.
    """
    ends = (leg.end for leg in _legs(piece, path))
    return not all(on_table(board, end) or on_table(board, end.but(facing=piece.facing)) for end in ends)


def closest_approach(piece: Piece, path: Iterable[Point], other: Piece) -> Fraction:
    """The smallest gap to another base at any moment of a move, its start and end included."""
    target = footprint(other)
    gaps = [footprint(piece).gap(target)]
    for leg in _legs(piece, path):
        start, end = footprint(leg.start), footprint(leg.end)
        swept = shapely.convex_hull(shapely.multipoints(start.corners + end.corners))
        gaps.append(swept.distance(target.core) - start.radius - target.radius)
    return rounded(max(0.0, min(gaps)))


def toward(piece: Piece, other: Piece) -> Point:
    """Where a base first touches another if it goes straight at its centre."""
    contacts = travel(piece, [other.at], [], [other]).contacts
    return contacts[0].at if contacts else piece.at


def fly(piece: Piece, legs: Sequence[tuple[Fraction, Fraction]]) -> tuple[tuple[Point, ...], Fraction]:
    """The path and last facing of some legs, each a turn in degrees to the right and then a distance."""
    spot, facing = xy(piece.at), piece.facing
    points = []
    for turn, distance in legs:
        facing = (facing + turn) % 360
        if distance:
            spot = Frame.facing(spot, float(facing)).on_table(float(distance))
            points.append(rounded_point(spot))
    return tuple(points), facing


def _legs(piece: Piece, path: Iterable[Point]) -> Iterator[_Leg]:
    for point in path:
        if point != piece.at:
            start = piece.but(facing=rounded(direction(xy(piece.at), xy(point))) % 360)
            leg = _Leg(piece, start, start.but(at=point))
            yield leg
            piece = leg.end


def _touch(leg: _Leg, ground: Footprint) -> tuple[float, Point] | None:
    """How far along a leg the base touches ground that it goes into, and where it is then."""
    if overlaps(leg.before, ground):
        return 0, leg.before.at
    # A stand has to be able to leave a wall or its neighbour, even if turning on the spot would clip it.
    mover = leg.before if overlaps(leg.start, ground) else leg.start
    distance = first_touch(mover, leg.way, leg.length, ground)
    if distance is None:
        return (leg.length, leg.end.at) if overlaps(leg.end, ground) else None
    return distance, _resting(mover, leg.way.on_table(distance), ground)


def _resting(piece: Piece, spot: XY, ground: Footprint) -> Point:
    """Round the spot where a base touches some ground so that it still does, and does not overlap it."""
    places = [piece.but(at=point) for point in points_around(spot)]
    return min(places, key=lambda place: (overlaps(place, ground), rounded(footprint(place).gap(ground)))).at
