"""Finding what is near a spot without looking at everything on the table."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from skyref_rules.board.plane import SLACK, XY, xy
from skyref_rules.board.shapes import footprint, reach
from skyref_rules.board.state import MOST_TERRAIN, Piece, Terrain
from skyref_rules.core.remembering import remembered

Bounds = tuple[float, float, float, float]

_CELL = 4
_SMOOTH = 256
"""Sides to a quarter circle, which keeps a round outline within a thousandth of true."""


def bounds_around(pieces: Iterable[Piece], margin: float = 0) -> Bounds:
    """Left, bottom, right and top of a box that holds these bases whichever way they face."""
    circles = [(*xy(piece.at), reach(piece) + margin + SLACK) for piece in pieces]
    return (
        min(x - radius for x, _, radius in circles),
        min(y - radius for _, y, radius in circles),
        max(x + radius for x, _, radius in circles),
        max(y + radius for _, y, radius in circles),
    )


class Crowd:
    """Bases filed by the squares of the table that they touch."""

    def __init__(self, pieces: Iterable[Piece] = ()) -> None:
        self._cells: defaultdict[tuple[int, int], list[Piece]] = defaultdict(list)
        for piece in pieces:
            self.add(piece)

    def copy(self) -> "Crowd":
        other = Crowd()
        other._cells.update({cell: list(pieces) for cell, pieces in self._cells.items()})
        return other

    def add(self, piece: Piece) -> None:
        for cell in _cells_under(piece):
            self._cells[cell].append(piece)

    def within(self, bounds: Bounds) -> list[Piece]:
        """Every base that may be in a box, and a few that are only near it."""
        across, up = _spans(bounds)
        if len(across) * len(up) < len(self._cells):
            cells = [cell for cell in product(across, up) if cell in self._cells]
        else:
            cells = [(x, y) for x, y in self._cells if x in across and y in up]
        return list({piece.unit: piece for cell in cells for piece in self._cells[cell]}.values())


@partial(remembered, most=2048)
def _cells_under(piece: Piece) -> tuple[tuple[int, int], ...]:
    """Remembered, since each move files the whole table again and few bases have moved."""
    return tuple(product(*_spans(bounds_around([piece]))))


def _spans(bounds: Bounds) -> tuple[range, range]:
    left, bottom, right, top = (math.floor(side / _CELL) for side in bounds)
    return range(left, right + 1), range(bottom, top + 1)


@partial(remembered, most=2 * MOST_TERRAIN)
def outline(terrain: Terrain) -> BaseGeometry:
    """The ground that it covers, with its very edge included."""
    ground = footprint(terrain)
    return ground.core.buffer(ground.radius + SLACK, quad_segs=_SMOOTH if ground.radius else 1)


@remembered
def _tree(terrain: tuple[Terrain, ...]) -> shapely.STRtree:
    outlines = [outline(each) for each in terrain]
    shapely.prepare(outlines)
    return shapely.STRtree(outlines)


def terrain_within(terrain: tuple[Terrain, ...], bounds: Bounds) -> list[Terrain]:
    """The terrain that may be in a box."""
    if not terrain:
        return []
    return [terrain[index] for index in sorted(_tree(terrain).query(shapely.box(*bounds)))]


def terrain_at(terrain: tuple[Terrain, ...], spot: XY) -> list[Terrain]:
    if not terrain:
        return []
    tree = _tree(terrain)
    maybe = tree.query(shapely.Point(spot))
    found = maybe[shapely.intersects_xy(tree.geometries[maybe], *spot)]
    return [terrain[index] for index in sorted(found.tolist())]


def highest_at(terrain: tuple[Terrain, ...], spot: XY, top: Callable[[Terrain], Fraction]) -> Fraction:
    """The greatest `top` of the terrain at a spot, or 0. No piece's `top` may be above its height."""
    highest = Fraction(0)
    for each in terrain_at(_tallest_first(terrain), spot):
        if each.height <= highest:
            break
        highest = max(highest, top(each))
    return highest


@remembered
def _tallest_first(terrain: tuple[Terrain, ...]) -> tuple[Terrain, ...]:
    return tuple(sorted(terrain, key=lambda each: -each.height))


def terrain_along(terrain: tuple[Terrain, ...], poses: Sequence[Piece]) -> list[Terrain]:
    """The terrain that a base comes near enough to touch, whichever way it faces, as it goes from pose to pose."""
    if not terrain:
        return []
    tree, way = _tree(terrain), shapely.LineString([xy(pose.at) for pose in (poses[0], *poses)])
    maybe = tree.query(shapely.box(*bounds_around(poses)))
    found = maybe[shapely.dwithin(tree.geometries[maybe], way, reach(poses[0]))]
    return [terrain[index] for index in sorted(found.tolist())]


def clear_of(terrain: tuple[Terrain, ...], spots: Sequence[XY], radius: float) -> list[XY]:
    """The spots that are more than a radius from all of some terrain."""
    if not (terrain and spots):
        return list(spots)
    touching = shapely.dwithin(_merged(terrain), shapely.points(spots), radius)
    return [spot for spot, touches in zip(spots, touching, strict=True) if not touches]


@remembered
def _merged(terrain: tuple[Terrain, ...]) -> BaseGeometry:
    grounds = map(footprint, terrain)
    merged = shapely.union_all([ground.core.buffer(ground.radius * 1.002) for ground in grounds])
    shapely.prepare(merged)
    return merged


def way_on(terrain: Terrain, start: XY, end: XY) -> float | None:
    """How far a point on some terrain goes along a line before it leaves it, or None if it stays on."""
    line = shapely.LineString([start, end])
    if outline(terrain).covers(line):
        return None
    return max(0.0, line.difference(outline(terrain)).distance(shapely.Point(start)) - 4 * SLACK)
