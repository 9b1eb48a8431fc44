"""Where on a map each point of the table falls."""

import math
from dataclasses import dataclass

from skyref_bot.pictures.canvas import Box
from skyref_bot.pictures.scene import Window
from skyref_rules.board.plane import XY, Frame
from skyref_rules.board.shapes import Footprint

WIDEST = 1110
_TALLEST = 1200
_CLOSEST_RULING = 110


@dataclass(frozen=True)
class View:
    window: Window
    scale: float
    """Pixels to the inch."""

    @staticmethod
    def of(window: Window, widest: float = WIDEST, tallest: float = _TALLEST) -> "View":
        return View(window, min(widest / window.across, tallest / window.up))

    @property
    def size(self) -> tuple[int, int]:
        return max(1, round(self.window.across * self.scale)), max(1, round(self.window.up * self.scale))

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def ruling(self) -> int:
        """The distance between numbered grid lines."""
        return next((step for step in (1, 2, 5, 10, 20) if step * self.scale >= _CLOSEST_RULING), 50)

    def pixel(self, spot: XY) -> XY:
        window = self.window
        return (spot[0] - window.left) * self.scale, (window.bottom + window.up - spot[1]) * self.scale

    def outline(self, ground: Footprint) -> list[XY]:
        if len(ground.corners) > 1:
            return [self.pixel(corner) for corner in ground.corners]
        sides = 12 + round(4 * math.sqrt(ground.radius * self.scale))
        spokes = (Frame.facing(ground.corners[0], 360 * i / sides) for i in range(sides))
        return [self.pixel(spoke.on_table(ground.radius)) for spoke in spokes]

    def columns(self, step: int) -> list[tuple[int, float]]:
        """Each multiple of the step that is in view across the table, with its pixel."""
        return [(x, self.pixel((x, 0))[0]) for x in _multiples(step, self.window.left, self.window.across)]

    def rows(self, step: int) -> list[tuple[int, float]]:
        return [(y, self.pixel((0, y))[1]) for y in _multiples(step, self.window.bottom, self.window.up)]


def _multiples(step: int, start: float, length: float) -> range:
    return range(math.ceil(start / step) * step, math.floor(start + length) + 1, step)
