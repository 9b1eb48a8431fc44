"""Which part of the table is shown, and where on the map each point of it falls."""

import math
from dataclasses import dataclass

from skyref_bot.pictures.canvas import Box
from skyref_bot.pictures.scene import Scene
from skyref_rules.board.plane import XY, Frame, xy
from skyref_rules.board.shapes import Footprint

WIDEST = 1100
_TALLEST = 1300
_CLOSE_UP = 18
_CLOSEST_RULING = 75


@dataclass(frozen=True)
class View:
    left: float
    bottom: float
    across: float
    up: float

    @staticmethod
    def of(scene: Scene) -> "View":
        width, depth = float(scene.board.width), float(scene.board.depth)
        if scene.look and scene.look.outline:
            corridor = Box.around(map(xy, scene.look.outline))
            corridor = corridor.grown(2 + max(corridor.width, corridor.height) / 20)
            across = max(corridor.width, corridor.height, 10)
            centre, up = corridor.centre, max(corridor.height, across * 0.6)
        elif scene.around:
            centre, across, up = xy(scene.around), _CLOSE_UP, _CLOSE_UP
        else:
            return View(0, 0, width, depth)
        across, up = min(across, width), min(up, depth)
        left = min(max(centre[0] - across / 2, 0), width - across)
        return View(left, min(max(centre[1] - up / 2, 0), depth - up), across, up)

    @property
    def scale(self) -> float:
        """Pixels to the inch."""
        return min(WIDEST / self.across, _TALLEST / self.up)

    @property
    def size(self) -> tuple[int, int]:
        return max(1, round(self.across * self.scale)), max(1, round(self.up * self.scale))

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def ruling(self) -> int:
        """The distance between numbered grid lines."""
        return next((step for step in (1, 2, 5, 10, 20) if step * self.scale >= _CLOSEST_RULING), 50)

    def pixel(self, spot: XY) -> XY:
        scale = self.scale
        return (spot[0] - self.left) * scale, (self.bottom + self.up - spot[1]) * scale

    def outline(self, ground: Footprint) -> list[XY]:
        if len(ground.corners) > 1:
            return [self.pixel(corner) for corner in ground.corners]
        sides = 12 + round(4 * math.sqrt(ground.radius * self.scale))
        spokes = (Frame.facing(ground.corners[0], 360 * i / sides) for i in range(sides))
        return [self.pixel(spoke.on_table(ground.radius)) for spoke in spokes]

    def columns(self, step: int) -> list[tuple[int, float]]:
        """Each multiple of the step that is in view across the table, with its pixel."""
        return [(x, self.pixel((x, 0))[0]) for x in _multiples(step, self.left, self.across)]

    def rows(self, step: int) -> list[tuple[int, float]]:
        return [(y, self.pixel((0, y))[1]) for y in _multiples(step, self.bottom, self.up)]


def _multiples(step: int, start: float, length: float) -> range:
    return range(math.ceil(start / step) * step, math.floor(start + length) + 1, step)
