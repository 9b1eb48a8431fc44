"""The space that is left on the map for labels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from skyref_bot.pictures.canvas import Box
from skyref_bot.pictures.crowd import Crowd
from skyref_bot.pictures.tags import HEIGHT
from skyref_rules.board.plane import XY

_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_LINE_STEP = 30


class Room:
    def __init__(self, frame: Box) -> None:
        self._frame = frame
        self._taken: Crowd[None] = Crowd()
        self._spared: Crowd[None] = Crowd()
        self._solid: Crowd[BaseGeometry] = Crowd()

    def take(self, box: Box) -> None:
        self._taken.add(box, None)

    def take_shape(self, shape: BaseGeometry) -> None:
        """Keep labels off a wall, but not off the empty corners of the box around a slanting one."""
        self._solid.add(Box(*shape.bounds), shape)

    def spare(self, box: Box) -> None:
        """Mark something that a label covers only if it must."""
        self._spared.add(box, None)

    def spare_line(self, line: Sequence[XY]) -> None:
        for start, end in pairwise(line):
            steps = math.ceil(math.dist(start, end) / _LINE_STEP)
            for step in range(steps):
                x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
                if self._frame.meets(dot := Box.at((x, y), 10, 10)):
                    self.spare(dot)

    def claim(self, places: Iterable[Box], on_solid: bool = False) -> Box | None:
        """Take the first of some places that is free."""
        for box in places:
            free = self._frame.holds(box.grown(3)) and self._taken.is_clear(box.grown(2))
            if free and (on_solid or not self._covers_solid(box)):
                self.take(box)
                return box
        return None

    def claim_beside(self, anchors: Sequence[Box], width: float, gaps: Iterable[float]) -> Box | None:
        """Take a place close to one of the anchors, and clear of what is spared if there is one."""
        places = [place for gap in gaps for anchor in anchors for place in self._around(anchor, width, gap)]
        return self.claim(filter(self._spared.is_clear, places)) or self.claim(places)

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
