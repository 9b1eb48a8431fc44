"""The few shapes that every picture is made of. `canvas.py` and board/paint.js each know how to paint them.

As on any screen, y runs downwards. A colour is the name of a variable in board.css, or empty for none. A line's
`weight` is in pixels of a phone's screen, however far the picture is zoomed.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skyref_rules.board.plane import XY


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
    def centre(self) -> XY:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[XY, ...]:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def nearest(self, spot: XY) -> XY:
        return min(max(spot[0], self.left), self.right), min(max(spot[1], self.top), self.bottom)

    def slid_into(self, frame: "Box") -> "Box":
        across = max(frame.left - self.left, 0) - max(self.right - frame.right, 0)
        down = max(frame.top - self.top, 0) - max(self.bottom - frame.bottom, 0)
        return self.placed((across, down), 1)

    def seen_from(self, origin: XY, scale: float) -> "Box":
        """Measured from a spot, and then scaled."""
        return self.placed((-origin[0] * scale, -origin[1] * scale), scale)

    def placed(self, origin: XY, scale: float) -> "Box":
        """Scaled, and then moved."""
        x, y = origin
        return Box(x + self.left * scale, y + self.top * scale, x + self.right * scale, y + self.bottom * scale)


class Disc(NamedTuple):
    at: XY
    radius: float
    fill: str
    edge: str = ""
    weight: float = 1


class Polygon(NamedTuple):
    points: tuple[XY, ...]
    fill: str
    edge: str = ""
    weight: float = 1


class Plate(NamedTuple):
    """A box with round corners."""

    box: Box
    corner: float
    fill: str
    edge: str = ""
    weight: float = 1


class Line(NamedTuple):
    points: tuple[XY, ...]
    colour: str
    weight: float
    dash: float = 0


class Text(NamedTuple):
    """Centred on its spot. A browser's font differs from ours, so it squeezes the text into `width` if it must."""

    at: XY
    text: str
    size: float
    width: float
    colour: str
    halo: str = ""


class Symbol(NamedTuple):
    """One of symbols.toml, centred on its spot."""

    at: XY
    name: str
    size: float
    colour: str
    degrees: float = 0


Shape = Disc | Polygon | Plate | Line | Text | Symbol


class Group(NamedTuple):
    """Shapes that take their colours from one side."""

    kind: str
    seat: int | None
    shapes: Sequence[Shape]


def flipped(spot: XY) -> XY:
    """A spot on the table, where y runs upwards, as it is drawn."""
    return spot[0], -spot[1]
