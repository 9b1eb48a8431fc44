"""How much of a path lies in some terrain."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely

from skyref_rules.board._nearby import outline
from skyref_rules.board.plane import xy
from skyref_rules.board.state import Point, Terrain


def stretches_in(terrain: Iterable[Terrain], path: Sequence[Point]) -> list[tuple[float, float]]:
    """Each part of a path that is in any of the terrain, as two distances from its start, in order."""
    ground = shapely.union_all([outline(each) for each in terrain])
    stretches, travelled = [], 0.0
    for start, end in pairwise(map(xy, path)):
        for part in shapely.get_parts(shapely.LineString([start, end]).intersection(ground)):
            if part.length:
                distances = [travelled + math.dist(start, point) for point in part.coords]
                # To a hundredth, since an outline lies a hair outside its terrain.
                stretches.append((round(min(distances), 2), round(max(distances), 2)))
        travelled += math.dist(start, end)
    return sorted(stretches)
