"""A phone that is touched by a finger which is always a little off."""

import math
import random

from support.touch import Phone

_MOST_PIXELS_OFF = 3
_IS_SHADED = """([inside, outside]) => {
    const areas = [...document.querySelectorAll('.overlay .reach')];
    const shaded = ([x, y]) => areas.some(area => area.isPointInFill(new DOMPoint(x, -y)));
    return shaded(inside) && !(outside && shaded(outside));
}"""


class ClumsyPhone(Phone):
    def __init__(self):
        self._random = random.Random(0)

    async def pixel(self, spot):
        x, y = await super().pixel(spot)
        angle, miss = self._random.uniform(0, math.tau), self._random.uniform(1, _MOST_PIXELS_OFF)
        return x + miss * math.sin(angle), y + miss * math.cos(angle)

    async def shades(self, spot, but_not=None):
        """Wait until the picked units' reach holds a spot."""
        await self.page.wait_for_function(_IS_SHADED, arg=[spot, but_not])
