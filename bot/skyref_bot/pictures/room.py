"""The space that is left on the map for labels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

import shapely
from shapely.geometry.base import BaseGeometry

from skyref_bot.pictures.canvas import Box
from skyref_bot.pictures.crowd import Crowd
from skyref_bot.pictures.tags import HEIGHT
from skyref_rules.board.plane import XY, Frame

_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Room:
    def __init__(self, frame: Box) -> None:
        self._frame = frame
        self._taken: Crowd[None] = Crowd()
        self._things: Crowd[Box] = Crowd()
        self._spared: Crowd[None] = Crowd()
        self._solid: Crowd[BaseGeometry] = Crowd()

    def take(self, box: Box) -> None:
        self._taken.add(box, None)

    def take_thing(self, box: Box) -> None:
        """A base or a label, which no pointer may cross either."""
        self.take(box.grown(3))
        self._things.add(box, box)

    def take_line(self, line: tuple[XY, XY]) -> None:
        for dot in _dots(*line, 20):
            self.take(dot)

    def take_shape(self, shape: BaseGeometry) -> None:
        """Keep labels off a wall, but not off the empty corners of the box around a slanting one."""
        self._solid.add(Box(*shape.bounds), shape)

    def spare(self, box: Box) -> None:
        """Mark something that a label covers only if it must."""
        self._spared.add(box, None)

    def spare_line(self, line: Sequence[XY]) -> None:
        for start, end in pairwise(line):
            for dot in filter(self._frame.meets, _dots(start, end, 30)):
                self.spare(dot.grown(5))

    def claim(self, places: Iterable[Box], on_solid: bool = False) -> Box | None:
        """Take the first of some places that is free."""
        box = next((box for box in places if self._is_free(box, on_solid)), None)
        if box:
            self.take_thing(box)
        return box

    def claim_beside(self, anchors: Sequence[Box], width: float, gaps: Iterable[float]) -> Box | None:
        """Take a place with nothing between it and one of the anchors, and clear of what is spared if it can be."""
        second_best = []
        for gap, anchor in product(gaps, anchors):
            for place in self._around(anchor, width, gap):
                if self._is_free(place) and not self._is_cut_off(place, anchor):
                    if self._spared.is_clear(place):
                        return self.claim([place])
                    second_best.append(place)
        return self.claim(second_best)

    def _is_free(self, box: Box, on_solid: bool = False) -> bool:
        empty = self._frame.holds(box.grown(3)) and self._taken.is_clear(box.grown(2))
        return empty and (on_solid or not self._covers_solid(box))

    def _is_cut_off(self, place: Box, anchor: Box) -> bool:
        """Whether a pointer would cross another base or a label, and so mislead."""
        end = place.nearest(anchor.centre)
        pointer = _dots(anchor.nearest(end), end, 10)
        return any(not anchor.holds(thing) for dot in pointer for thing in self._things.within(dot))

    def _covers_solid(self, box: Box) -> bool:
        return any(shape.intersects(shapely.box(*box)) for shape in self._solid.within(box))

    def _around(self, box: Box, width: float, gap: float) -> Iterator[Box]:
        for across, down in _SIDES:
            apart = gap * 0.7 if across and down else gap
            x = box.centre[0] + across * ((box.width + width) / 2 + apart)
            y = box.centre[1] + down * ((box.height + HEIGHT) / 2 + apart)
            if across:
                yield Box.at((x, y), width, HEIGHT)
                continue
            # Above or below, a label can slide along, and in from the map's edge, and still be beside its thing.
            for slide in (0, -0.4 * width, 0.4 * width):
                yield Box.at((min(max(x + slide, width / 2 + 4), self._frame.right - width / 2 - 4), y), width, HEIGHT)


def _dots(start: XY, end: XY, apart: int) -> Iterator[Box]:
    leg = Frame.towards(start, end)
    for along in range(0, math.ceil(math.dist(start, end)), apart):
        yield Box.at(leg.on_table(along), 1, 1)
