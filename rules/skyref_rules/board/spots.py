"""Searching for somewhere that a base can stand."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from skyref_rules.board.geometry import toward
from skyref_rules.board.plane import SLACK, XY, Bounds, Frame, as_facing, direction, finely, rounded_point, xy
from skyref_rules.board.shapes import Footprint, hull, line, union
from skyref_rules.board.state import Board, Piece, Point, Poly, Rect, Terrain, Thing
from skyref_rules.core.remembering import remembered

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_ROOM_TO_ROUND = 0.001
_SIDES = 16
"""To a quarter circle."""
_OUTSIDE_THE_CIRCLE = 1 / math.cos(math.pi / 4 / _SIDES)
_FOOTHOLD = 0.2
_STEP_ROUND = 6
_TURNS_ROUND = sorted(range(_STEP_ROUND - 180, 181, _STEP_ROUND), key=abs)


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
    import shapely

    sides = _centres_in(zone or board.surface, piece)
    if sides[0] > sides[2] or sides[1] > sides[3]:
        return None
    free: BaseGeometry = shapely.box(*sides)
    for centre, radius in within:
        free = free.intersection(shapely.Point(xy(centre)).buffer(radius - _ROOM_TO_ROUND, quad_segs=_SIDES))
    if on:
        free = free.intersection(_foothold(on))
    free = free.difference(union(_barred_by(thing, piece) for thing in avoiding))
    if free.is_empty:
        return None
    return piece.but(at=rounded_point(_nearest_in(free, piece.centre)))


def nearest_room(
    zone: Rect, pieces: Sequence[Piece], avoiding: Iterable[tuple[Thing, float]], within: tuple[XY, float] | None = None
) -> XY | None:
    """Where the first of some bases is once all have slid as one, and as little as can be, to lie in a zone.

    They keep a margin clear of each of some things, and the first stays `within` a distance of a spot.
    """
    import shapely
    from shapely.affinity import translate

    (x, y), avoiding = pieces[0].centre, list(avoiding)
    free: BaseGeometry = shapely.box(*xy(zone.low), *xy(zone.high))
    if within:
        free = free.intersection(shapely.Point(within[0]).buffer(within[1], quad_segs=_SIDES))
    barred = []
    for piece in pieces:
        sides, to_the_first = _centres_in(zone, piece), (x - piece.centre[0], y - piece.centre[1])
        if sides[0] > sides[2] or sides[1] > sides[3]:
            return None
        free = free.intersection(translate(shapely.box(*sides), *to_the_first))
        barred += [translate(_barred_by(thing, piece, margin), *to_the_first) for thing, margin in avoiding]
    if not any(area.intersects(shapely.Point(x, y)) for area in barred) and free.intersects(shapely.Point(x, y)):
        return x, y
    free = free.difference(union(barred))
    return None if free.is_empty else _nearest_in(free, (x, y))


def _nearest_in(area: BaseGeometry, spot: XY) -> XY:
    import shapely

    x, y = shapely.shortest_line(area, shapely.Point(spot)).coords[0]
    return x, y


def open_spots(piece: Piece, spots: Sequence[XY], zone: Rect, avoiding: tuple[Terrain, ...]) -> list[XY]:
    """Those of some spots where a base would be wholly in a zone, and clear of some terrain."""
    left, bottom, right, top = _centres_in(zone, piece)
    inside = [(x, y) for x, y in spots if max(left - x, x - right, bottom - y, y - top) < 1e-6]
    return _clear_of(avoiding, inside, piece.reach)


def _clear_of(terrain: tuple[Terrain, ...], spots: Sequence[XY], radius: float) -> list[XY]:
    """The spots that are more than a radius from all of some terrain."""
    import shapely

    if not (terrain and spots):
        return list(spots)
    touching = shapely.dwithin(_merged(terrain), shapely.points(spots), radius)
    return [spot for spot, touches in zip(spots, touching, strict=True) if not touches]


@remembered
def _merged(terrain: tuple[Terrain, ...]) -> BaseGeometry:
    import shapely

    merged = union(each.footprint.core.buffer(each.footprint.radius * 1.002) for each in terrain)
    shapely.prepare(merged)
    return merged


def _centres_in(zone: Rect, piece: Piece) -> Bounds:
    """The box in which a base's centre must be for all of it to be in a zone."""
    (x, y), low, high = piece.centre, xy(zone.low), xy(zone.high)
    left, bottom, right, top = piece.footprint.bounds
    return low[0] + x - left, low[1] + y - bottom, high[0] + x - right, high[1] + y - top


def _foothold(terrain: Terrain) -> BaseGeometry:
    """Its top, without the very edge if it is broad enough to have more."""
    top = terrain.footprint.outline
    inner = top.buffer(-_FOOTHOLD - SLACK)
    return top.buffer(-2 * _ROOM_TO_ROUND) if inner.is_empty else inner


def _barred_by(thing: Thing, piece: Piece, margin: float = 0) -> BaseGeometry:
    """Everywhere that the centre of a base cannot be without lying on a thing."""
    ground, base = thing.footprint, piece.footprint
    core: BaseGeometry
    if base.is_round or (isinstance(thing, Terrain) and isinstance(thing.shape, Poly)):
        # A polygon may be concave, where a hull would bar too much, so a stand counts as the circle around it.
        core, radius = ground.core, ground.radius + piece.reach
    else:
        x, y = piece.centre
        corners = [(gx + x - bx, gy + y - by) for gx, gy in ground.corners for bx, by in base.corners]
        core, radius = hull(corners), ground.radius + base.radius
    return core.buffer((radius + margin) * _OUTSIDE_THE_CIRCLE + _ROOM_TO_ROUND, quad_segs=_SIDES)


def spots_touching(piece: Piece, target: Piece) -> Iterator[Piece]:
    """Places for a base against another and facing it, nearest first. Two stands line up edge to edge."""
    if piece.base.depth is not None and target.base.depth is not None:
        yield from _lined_up(piece, target)
        return
    straight, apart = direction(target.centre, piece.centre), piece.reach + target.reach
    for turn in _TURNS_ROUND:
        way, facing = Frame.facing(target.centre, straight + turn), as_facing(straight + turn + 180)
        if piece.base.depth is None and target.base.depth is None:
            yield piece.but(at=finely(way.on_table(apart)), facing=facing)
        else:
            afar = piece.but(at=rounded_point(way.on_table(apart + 1)), facing=facing)
            yield afar.but(at=toward(afar, target))


def _lined_up(piece: Piece, target: Piece) -> Iterator[Piece]:
    """Front edge against each edge of the target that the stand is outside of, corner to corner."""
    here, spots = piece.centre, []
    for quarter, (start, end) in enumerate(target.footprint.edges):
        outward = target.facing + 90 * quarter
        edge = Frame.facing(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), float(outward))
        if edge.seen(here)[0] <= 0:
            continue
        overhang = (float(piece.base.width) - math.dist(start, end)) / 2
        gap = round(line(start, end).distance(Footprint((here,)).core), 3)
        for sideways in dict.fromkeys((overhang, -overhang)):
            centre = edge.on_table(float(piece.base.depth or 0) / 2, sideways)
            spots.append((gap, math.dist(here, centre), piece.but(at=finely(centre), facing=(outward + 180) % 360)))
    yield from (spot for _, _, spot in sorted(spots, key=lambda found: found[:2]))


def front_corner(pieces: Sequence[Piece], facing: float, *, left: bool) -> XY:
    """A corner of the box that just holds a group, seen the way that it faces."""
    frame = Frame.facing((0, 0), facing)
    _, rights, fronts, lefts = zip(*(piece.footprint.seen_from(frame).bounds for piece in pieces), strict=True)
    return frame.on_table(max(fronts), max(lefts) if left else min(rights))


def aim_at(terrain: Terrain, spot: XY) -> XY:
    """What a move toward some terrain heads for: its nearest point, or from on it, its middle."""
    core = terrain.footprint.core
    if core.intersects(Footprint((spot,)).core):
        return core.centroid.x, core.centroid.y
    return _nearest_in(core, spot)
