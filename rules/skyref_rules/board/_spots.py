"""Searching for somewhere that a base can stand."""

import math
from collections.abc import Iterable, Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from skyref_rules.board._nearby import Bounds, clear_of, outline
from skyref_rules.board.plane import SLACK, XY, Frame, direction, finely, rounded, rounded_point, xy
from skyref_rules.board.shapes import Thing, footprint, reach
from skyref_rules.board.state import Board, Piece, Point, Poly, Rect, Terrain
from skyref_rules.board.travel import toward

_ROOM_TO_ROUND = 0.001
_SIDES = 16
"""To a quarter circle."""
_OUTSIDE_THE_CIRCLE = 1 / math.cos(math.pi / 4 / _SIDES)
_FOOTHOLD = 0.2
_STEP_ROUND = 6


def nearest_clear(
    board: Board,
    piece: Piece,
    avoiding: Iterable[Thing],
    within: Iterable[tuple[Point, float]] = (),
    *,
    zone: Rect | None = None,
    on: Terrain | None = None,
) -> Piece | None:
    """The base moved as little as can be, to lie on the table or in a zone of it, and clear of some things.

    Its centre stays `within` each radius of each point, and `on` the terrain if one is given.
    """
    x, y = xy(piece.at)
    sides = _centres_in(zone or board.surface, piece)
    if sides[0] > sides[2] or sides[1] > sides[3]:
        return None
    free: BaseGeometry = shapely.box(*sides)
    for centre, radius in within:
        free = free.intersection(shapely.Point(xy(centre)).buffer(radius - _ROOM_TO_ROUND, quad_segs=_SIDES))
    if on:
        free = free.intersection(_foothold(on))
    free = free.difference(shapely.union_all([_barred_by(thing, piece) for thing in avoiding]))
    if free.is_empty:
        return None
    spot = nearest_points(free, shapely.Point(x, y))[0]
    return piece.but(at=rounded_point((spot.x, spot.y)))


def open_spots(piece: Piece, spots: Sequence[XY], zone: Rect, avoiding: tuple[Terrain, ...]) -> list[XY]:
    """Those of some spots where a base would be wholly in a zone, and clear of some terrain."""
    left, bottom, right, top = _centres_in(zone, piece)
    inside = [(x, y) for x, y in spots if max(left - x, x - right, bottom - y, y - top) < 1e-6]
    return clear_of(avoiding, inside, reach(piece))


def _centres_in(zone: Rect, piece: Piece) -> Bounds:
    """The box in which a base's centre must be for all of it to be in a zone."""
    (x, y), low, high = xy(piece.at), xy(zone.low), xy(zone.high)
    left, bottom, right, top = footprint(piece).bounds
    return low[0] + x - left, low[1] + y - bottom, high[0] + x - right, high[1] + y - top


def _foothold(terrain: Terrain) -> BaseGeometry:
    """Its top, without the very edge if it is broad enough to have more."""
    top = outline(terrain)
    inner = top.buffer(-_FOOTHOLD - SLACK)
    return top.buffer(-2 * _ROOM_TO_ROUND) if inner.is_empty else inner


def _barred_by(thing: Thing, piece: Piece) -> BaseGeometry:
    """Everywhere that the centre of a base cannot be without lying on a thing."""
    ground, base = footprint(thing), footprint(piece)
    core: BaseGeometry
    if isinstance(thing, Terrain) and isinstance(thing.shape, Poly):
        # It may be concave, where a hull would bar too much, so the base counts as the circle around it.
        core, radius = ground.core, reach(piece)
    else:
        x, y = xy(piece.at)
        corners = [(gx + x - bx, gy + y - by) for gx, gy in ground.corners for bx, by in base.corners]
        core, radius = shapely.convex_hull(shapely.multipoints(corners)), ground.radius + base.radius
    return core.buffer(radius * _OUTSIDE_THE_CIRCLE + _ROOM_TO_ROUND, quad_segs=_SIDES)


def spots_touching(piece: Piece, target: Piece) -> Iterator[Piece]:
    """Places for a base against another and facing it, nearest first. Two stands line up edge to edge."""
    if piece.base.depth is not None and target.base.depth is not None:
        yield from _lined_up(piece, target)
        return
    straight = direction(xy(target.at), xy(piece.at))
    for turn in sorted(range(_STEP_ROUND - 180, 181, _STEP_ROUND), key=abs):
        way = Frame.facing(xy(target.at), straight + turn)
        afar = rounded_point(way.on_table(reach(piece) + reach(target) + 1))
        start = piece.but(at=afar, facing=rounded(straight + turn + 180) % 360)
        if piece.base.depth is None and target.base.depth is None:
            yield start.but(at=finely(way.on_table(reach(piece) + reach(target))))
        else:
            yield start.but(at=toward(start, target))


def _lined_up(piece: Piece, target: Piece) -> Iterator[Piece]:
    """Front edge against each edge of the target that the stand is outside of, corner to corner."""
    here, spots = xy(piece.at), []
    for quarter, (start, end) in enumerate(footprint(target).edges):
        outward = target.facing + 90 * quarter
        edge = Frame.facing(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), float(outward))
        if edge.seen(here)[0] <= 0:
            continue
        overhang = (float(piece.base.width) - math.dist(start, end)) / 2
        gap = round(shapely.LineString([start, end]).distance(shapely.Point(here)), 3)
        for sideways in dict.fromkeys((overhang, -overhang)):
            centre = edge.on_table(float(piece.base.depth or 0) / 2, sideways)
            spots.append((gap, math.dist(here, centre), piece.but(at=finely(centre), facing=(outward + 180) % 360)))
    yield from (spot for _, _, spot in sorted(spots, key=lambda found: found[:2]))


def front_corner(pieces: Sequence[Piece], facing: float, *, left: bool) -> XY:
    """A corner of the box that just holds a group, seen the way that it faces."""
    frame = Frame.facing((0, 0), facing)
    _, rights, fronts, lefts = zip(*(footprint(piece).seen_from(frame).bounds for piece in pieces), strict=True)
    return frame.on_table(max(fronts), max(lefts) if left else min(rights))


def aim_at(terrain: Terrain, spot: XY) -> XY:
    """What a move toward some terrain heads for: its nearest point, or from on it, its middle."""
    core, here = footprint(terrain).core, shapely.Point(spot)
    aim = core.centroid if core.intersects(here) else nearest_points(core, here)[0]
    return aim.x, aim.y
