"""The ground that some movers could cover, for a picture. Only the ruling on a move is binding."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from skyref_rules.board.plane import XY, xy
from skyref_rules.board.shapes import hull
from skyref_rules.board.state import Board, Piece
from skyref_rules.board.ways import first_part, length_of
from skyref_rules.movement.detours import Way, ways_for
from skyref_rules.movement.surroundings import Surroundings

Rings = list[list[XY]]
"""The outlines of some ground, and of the holes in it."""

_DETAIL = 0.03


def ground_in_reach(
    around: Surroundings[Any],
    body: Sequence[Piece],
    lengths: Sequence[float],
    furthest: Callable[[Way, float], float],
) -> list[BaseGeometry]:
    """For bases that move as one, and each of some lengths of move. `furthest` is how far along a way one gets."""
    start = body[0].centre
    fans = ways_for(around, body, start).fans(start, max(lengths))
    solid = shapely.union_all([thing.footprint.outline for thing in around.solid_for(body, ())])

    def covered(fan: list[Way], length: float) -> BaseGeometry:
        stem = fan[0][:-1]
        if length_of(stem) >= length:
            return shapely.Polygon()
        parts = (first_part(way, furthest(way, length)) for way in fan)
        ends = [part[-1] if len(part) > len(stem) else stem[-1] for part in parts]
        if set(ends) == {stem[-1]} and len(stem) > 1:
            return shapely.Polygon()
        return shapely.make_valid(shapely.Polygon([stem[-1], *ends, stem[-1]]))

    centres = (shapely.union_all([covered(fan, length).buffer(_DETAIL) for fan in fans]) for length in lengths)
    return [under_bases(area, body).difference(solid) for area in centres]


def under_bases(centres: BaseGeometry, body: Sequence[Piece]) -> BaseGeometry:
    """All the ground that some bases cover while the first one's centre is anywhere in an area."""
    centres = centres.simplify(_DETAIL)
    corners = np.array([corner for piece in body for corner in piece.footprint.corners]) - body[0].centre
    if len(corners) > 1:
        corners = shapely.get_coordinates(hull(corners.tolist()))
        rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(centres)))
        edges = (ring[index : index + 2] for ring in rings for index in range(len(ring) - 1))
        swept = (hull([(x + across, y + up) for x, y in edge for across, up in corners]) for edge in edges)
        centres = shapely.union_all([centres, *swept])
    return centres.buffer(body[0].footprint.radius, quad_segs=4)


def rings_of(board: Board, areas: Iterable[BaseGeometry]) -> Rings:
    """Of all that is in any of the areas and on the table."""
    table = shapely.box(*xy(board.surface.low), *xy(board.surface.high))
    parts = shapely.get_parts(shapely.union_all(list(areas)).intersection(table).simplify(_DETAIL))
    return [[(x, y) for x, y in ring.coords[:-1]] for ring in shapely.get_rings(parts)]
