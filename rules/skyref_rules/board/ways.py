"""The shortest way for a base round some things that it cannot pass.

Such a way is straight but for where it turns a corner, so it is a path in the graph of corners that see each other.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import compress, pairwise
from typing import Any

import numpy as np
import rustworkx
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skyref_rules.board.plane import XY, Bounds, direction
from skyref_rules.board.shapes import Footprint, hull
from skyref_rules.board.state import Piece

Spots = NDArray[np.float64]

_CLEARANCE = 0.02
"""How wide of a corner a way goes, so that rounding its points cannot make it clip."""
_GRAZING = 0.15
"""The sine of an angle by which a line may miss being a tangent, as one does from a base that touches a wall."""
_CLOSE = 1
_FAN_STEP = 6
_MOST_KEPT = 128
_SMALL = 1.5
_COUNTS = np.arange(200)
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_DISC = (np.sqrt(_COUNTS / len(_COUNTS)) * [np.cos(_COUNTS * _GOLDEN_ANGLE), np.sin(_COUNTS * _GOLDEN_ANGLE)]).T
"""Points spread evenly over a circle of radius 1 like a sunflower's seeds, from the middle outward."""


class Ways:
    """For the centre of one shape of base, whose corners are given as seen from that centre."""

    def __init__(self, base: Footprint, solid: Sequence[Footprint], rounded: Sequence[Footprint], room: Bounds) -> None:
        """It keeps off all that is `solid`, turns only by what may be `rounded`, and stays in the `room`."""
        self._base, self._rounded, self._room = base, rounded, room
        alike = defaultdict(list)
        for ground in solid:
            alike[ground.radius + base.radius, ground.is_round].append(_swept(ground, base))
        self._barriers = [(shapely.union_all(cores), radius) for (radius, _), cores in alike.items()]
        for cores, _ in self._barriers:
            shapely.prepare(cores)
        # A walk and a run ask for the same way, and a warband's ways start and end at the same few spots.
        self.shortest = lru_cache(_MOST_KEPT)(self._shortest)
        self._turns_from = lru_cache(_MOST_KEPT)(self._find_turns)

    def is_free(self, spot: XY) -> bool:
        (x, y), (left, bottom, right, top) = spot, self._room
        return left <= x <= right and bottom <= y <= top and self._keeps_off(shapely.Point(spot))

    def is_clear(self, start: XY, end: XY) -> bool:
        return self._keeps_off(shapely.linestrings([start, end]))

    def _shortest(self, start: XY, goals: tuple[XY, ...]) -> tuple[XY, ...] | None:
        """The start, each turn, and whichever goal is the least far to go. None if there is no way."""
        free = list(filter(self.is_free, goals))
        if not free:
            return None
        nearest = min(free, key=lambda goal: math.dist(start, goal))
        if self.is_clear(start, nearest):
            return start, nearest
        graph = self._graph.copy()
        first, *lasts = graph.add_nodes_from([start, *free])
        for node in first, *lasts:
            graph.add_edges_from([(node, corner, length) for corner, length in self._turns_from(graph[node])])
        in_sight = compress(lasts, self._are_clear(np.array([start]), np.array(free)))
        graph.add_edges_from([(first, last, math.dist(start, graph[last])) for last in in_sight])
        paths = rustworkx.dijkstra_shortest_paths(graph, first, weight_fn=float)
        ways = [tuple(graph[node] for node in paths[last]) for last in lasts if last in paths]
        return min(ways, key=length_of, default=None)

    def fans(self, start: XY, length: float) -> list[list[list[XY]]]:
        """Ways of up to some length that between them sweep all that can be reached.

        One fan spreads from the start, and one from each corner into the ground that it hides.
        """
        graph = self._graph.copy()
        first = graph.add_node(start)
        graph.add_edges_from([(first, corner, far) for corner, far in self._turns_from(start)])
        paths = rustworkx.dijkstra_shortest_paths(graph, first, weight_fn=float)
        stems = {corner: [graph[node] for node in paths[corner]] for corner in paths}
        stems = {corner: stem for corner, stem in stems.items() if length_of(stem) < length}
        past_corners = (direction(start, stem[1]) for stem in stems.values())
        all_round = sorted({*range(0, 361, _FAN_STEP), *past_corners})
        fans = [([start], all_round), *((stem, self._round(corner, stem)) for corner, stem in stems.items())]
        return [self._fan(stem, compass, length - length_of(stem)) for stem, compass in fans]

    def _round(self, corner: int, stem: Sequence[XY]) -> list[float]:
        """The directions from straight on past a corner to along its next edge."""
        ahead = direction(stem[-2], stem[-1])
        turns = ((direction((0, 0), side[corner]) - ahead + 180) % 360 - 180 for side in self._corners[1:])
        turn = min(turns, key=abs)
        steps = math.ceil(abs(turn) / _FAN_STEP) or 1
        return [ahead + turn * step / steps for step in range(steps + 1)]

    def _fan(self, stem: list[XY], compass: Sequence[float], length: float) -> list[list[XY]]:
        """Each ray is halved down to the length at which it is clear."""
        pivot, angles = np.array([stem[-1]]), np.radians(compass)
        rays = np.column_stack([np.sin(angles), np.cos(angles)])
        clear, step = np.zeros(len(rays)), length
        trying = np.ones(len(rays), dtype=bool)
        while trying.any() and step > _CLEARANCE:
            ends = pivot + rays[trying] * (clear[trying] + step)[:, np.newaxis]
            clear[trying] += step * (self._are_in_the_room(ends) & self._are_clear(pivot, ends))
            trying, step = clear < length, step / 2
        return [[*stem, (x, y)] for x, y in (pivot + rays * clear[:, np.newaxis]).tolist()]

    def spots_near(self, spot: XY, distance: float, crowd: Sequence[Piece], apart: float) -> list[XY]:
        """Free spots within a distance of one, the nearest first, that are so far `apart` from some bases."""
        spots = np.array(spot) + _DISC * distance
        offsets = spots[:, np.newaxis] - np.array([other.centre for other in crowd]).reshape(-1, 2)
        spots = spots[(np.linalg.norm(offsets, axis=2) >= [other.reach + apart for other in crowd]).all(axis=1)]
        return [(x, y) for x, y in spots[self._are_free(spots)].tolist()]

    def _find_turns(self, spot: XY) -> list[tuple[int, float]]:
        """Each corner that a way from a spot might turn at first, and how far off it is."""
        corners = self._corners[0]
        offsets = np.array(spot) - corners
        lengths = np.hypot(*offsets.T)
        worth_trying = np.flatnonzero(self._skirts(offsets, _GRAZING) | (lengths < _CLOSE))
        seen = worth_trying[self._are_clear(np.array([spot]), corners[worth_trying])]
        return list(zip(seen.tolist(), lengths[seen].tolist(), strict=True))

    @cached_property
    def _graph(self) -> "rustworkx.PyGraph[XY, float]":
        corners = self._corners[0]
        skirts = self._skirts(corners[:, np.newaxis] - corners, 1e-6)
        ones, others = np.nonzero(np.triu(skirts & skirts.T, 1))
        clear = self._are_clear(corners[ones], corners[others])
        graph: rustworkx.PyGraph[XY, float] = rustworkx.PyGraph()
        graph.add_nodes_from([(x, y) for x, y in corners.tolist()])
        pairs = zip(ones[clear].tolist(), others[clear].tolist(), strict=True)
        graph.add_edges_from([(one, other, math.dist(graph[one], graph[other])) for one, other in pairs])
        return graph

    @cached_property
    def _corners(self) -> tuple[Spots, Spots, Spots]:
        """Where a way may turn, and the direction of the outline from each, backward and forward."""
        outlines = (_outline(ground, self._base) for ground in self._rounded)
        rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(list(outlines))]
        corners, before, after = (
            np.concatenate([np.empty((0, 2)), *(np.roll(ring, shift, axis=0) for ring in rings)])
            for shift in (0, 1, -1)
        )
        free = self._are_free(corners)
        return corners[free], _unit((before - corners)[free]), _unit((after - corners)[free])

    def _skirts(self, offsets: Spots, slack: float) -> NDArray[np.bool_]:
        """Whether a line from each corner has its outline all on one side. A shortest way uses no other."""
        ahead = _unit(offsets)
        back, forth = (ahead[..., 0] * side[:, 1] - ahead[..., 1] * side[:, 0] for side in self._corners[1:])
        skirts: NDArray[np.bool_] = (back * forth >= 0) | (np.minimum(abs(back), abs(forth)) < slack)
        return skirts

    def _are_free(self, spots: Spots) -> NDArray[np.bool_]:
        return np.logical_and(self._are_in_the_room(spots), self._keep_off(shapely.points(spots)))

    def _are_in_the_room(self, spots: Spots) -> NDArray[np.bool_]:
        return np.asarray(((spots >= self._room[:2]) & (spots <= self._room[2:])).all(axis=1))

    def _are_clear(self, starts: Spots, ends: Spots) -> NDArray[np.bool_]:
        return self._keep_off(shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=1)))

    def _keeps_off(self, shape: Any) -> bool:
        return not any(shapely.dwithin(cores, shape, radius) for cores, radius in self._barriers)

    def _keep_off(self, shapes: Any) -> NDArray[np.bool_]:
        clear = np.ones(len(shapes), dtype=bool)
        for cores, radius in self._barriers:
            clear[clear] = ~shapely.dwithin(cores, shapes[clear], radius)
        return clear


ways_round = lru_cache(maxsize=16)(Ways)
"""The models of a warband, and each of their moves, mostly have the same things in their way."""


def _swept(ground: Footprint, base: Footprint) -> BaseGeometry:
    """Where a base's centre is when it overlaps some ground, before the radius of either is added."""
    if base.is_round:
        return ground.core

    def along(spots: Iterable[XY]) -> BaseGeometry:
        return hull([(x - across, y - up) for x, y in spots for across, up in base.corners])

    # Edge by edge, since the ground may be concave.
    return shapely.union_all([ground.core, *map(along, ground.edges)])


def _outline(ground: Footprint, base: Footprint) -> BaseGeometry:
    """A polygon of few sides that lies just outside where a base cannot be."""
    radius = ground.radius + base.radius + _CLEARANCE
    if ground.is_round and base.is_round:
        to_a_quarter = 2 if radius < _SMALL else 6
        return ground.core.buffer(radius / math.cos(math.pi / 4 / to_a_quarter), quad_segs=to_a_quarter)
    # A square corner is turned in steps of 30°, and an oblique one in steps of up to 45°.
    return _swept(ground, base).buffer(radius / math.cos(math.pi / 8), quad_segs=3)


def _unit(vectors: Spots) -> Spots:
    lengths = np.hypot(vectors[..., 0], vectors[..., 1])
    return np.divide(vectors, np.maximum(lengths, 1e-9)[..., np.newaxis])


def length_of(way: Sequence[XY]) -> float:
    return sum(math.dist(before, after) for before, after in pairwise(way))


def first_part(way: Sequence[XY], length: float) -> list[XY]:
    """A way as far as some length along it."""
    part = [way[0]]
    for (x, y), end in pairwise(way):
        if (step := math.dist((x, y), end)) > length:
            share = max(length, 0) / step if step else 0
            return [*part, (x + (end[0] - x) * share, y + (end[1] - y) * share)]
        part.append(end)
        length -= step
    return part
