"""Smooth drawing in page pixels. Pillow does not smooth shapes, so they are drawn large and then reduced."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from skyref_bot.pictures.lettering import font
from skyref_rules.board.plane import XY

FINE = 2
_CAPITAL_HEIGHT = 0.66


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def at(centre: XY, width: float, height: float) -> "Box":
        x, y = centre
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @staticmethod
    def around(spots: Iterable[XY]) -> "Box":
        xs, ys = zip(*spots, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> XY:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def nearest(self, spot: XY) -> XY:
        return min(max(spot[0], self.left), self.right), min(max(spot[1], self.top), self.bottom)


class Canvas:
    """Colours may be translucent, as in `#00000040`."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        self.image = Image.new("RGB", (width * FINE, height * FINE), colour)
        self._pen = ImageDraw.Draw(self.image, "RGBA")

    def line(self, spots: Sequence[XY], colour: str, weight: float) -> None:
        self._pen.line(_fine(spots), colour, round(weight * FINE), joint="curve" if weight > 3 else None)

    def polygon(self, corners: Sequence[XY], fill: str | None, edge: str = "", weight: float = 0) -> None:
        if fill:
            self._pen.polygon(_fine(corners), fill)
        if edge:
            # A polygon's own wide outline costs Pillow a mask as big as the whole picture.
            self.line([*corners, *corners[:2]], edge, weight)

    def disc(self, centre: XY, radius: float, fill: str | None, edge: str = "", weight: float = 0) -> None:
        box = Box.at(centre, 2 * radius, 2 * radius)
        self._pen.ellipse([side * FINE for side in box], fill, edge or None, round(weight * FINE))

    def plate(self, box: Box, fill: str | None, edge: str = "", weight: float = 0, corner: int = 7) -> None:
        sides = [round(side * FINE) for side in box]
        self._pen.rounded_rectangle(sides, corner * FINE, fill, edge or None, round(weight * FINE))

    def text(self, spot: XY, text: str, size: int, colour: str, align: str = "l", halo: str = "") -> None:
        """Write with the capitals centred on the spot's height, aligned by `l`, `m` or `r`."""
        baseline = spot[0] * FINE, (spot[1] + size * _CAPITAL_HEIGHT / 2) * FINE
        stroke = 3 * FINE if halo else 0
        face = font(size * FINE)
        self._pen.text(baseline, text, colour, face, f"{align}s", stroke_width=stroke, stroke_fill=halo or None)

    def texture(self, corners: Sequence[XY], tile: Image.Image) -> None:
        """Fill a polygon with a repeating tile."""
        fine = _fine(corners)
        box = Box.around(fine)
        left, top = max(0, int(box.left)), max(0, int(box.top))
        right, bottom = min(self.image.width, int(box.right) + 1), min(self.image.height, int(box.bottom) + 1)
        if left >= right or top >= bottom:
            return
        mask = Image.new("1", (right - left, bottom - top))
        ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in fine], 1)
        cloth = Image.new("RGB", mask.size)
        for x in range(0, cloth.width, tile.width):
            for y in range(0, cloth.height, tile.height):
                cloth.paste(tile, (x, y))
        self.image.paste(cloth, (left, top), mask)

    def paste(self, other: "Canvas", left: int, top: int) -> None:
        self.image.paste(other.image, (left * FINE, top * FINE))

    def finished(self) -> Image.Image:
        return self.image.reduce(FINE)


def _fine(spots: Iterable[XY]) -> list[XY]:
    return [(x * FINE, y * FINE) for x, y in spots]
