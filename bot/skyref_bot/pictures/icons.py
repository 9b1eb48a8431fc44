"""Small signs that the font lacks. Each is drawn around a centre, within about `size` of it."""

from collections.abc import Callable, Iterable

from skyref_bot.pictures.canvas import Canvas
from skyref_rules.board.plane import XY, Frame

Icon = Callable[[Canvas, XY, float, str], None]

_HEART = ((0, 1), (-1, -0.1), (-1, -0.6), (-0.5, -0.95), (0, -0.5), (0.5, -0.95), (1, -0.6), (1, -0.1))
_WINGS = ((-1.2, -0.7), (-0.4, -0.55), (0, 0), (0.4, -0.55), (1.2, -0.7), (0.55, 0), (0, 0.8), (-0.55, 0))


def arrow(canvas: Canvas, centre: XY, size: float, colour: str) -> None:
    canvas.polygon(_scaled(((-0.9, 0.85), (0, -0.95), (0.9, 0.85)), centre, size), colour)


def wings(canvas: Canvas, centre: XY, size: float, colour: str) -> None:
    canvas.polygon(_scaled(_WINGS, centre, size), colour)


def heart(canvas: Canvas, centre: XY, size: float, colour: str) -> None:
    canvas.polygon(_scaled(_HEART, centre, size), colour)


def tick(canvas: Canvas, centre: XY, size: float, colour: str) -> None:
    canvas.line(_scaled(((-0.9, 0), (-0.3, 0.7), (0.9, -0.8)), centre, size), colour, size / 2)


def cross(canvas: Canvas, centre: XY, size: float, colour: str) -> None:
    for stroke in (((-0.8, -0.8), (0.8, 0.8)), ((-0.8, 0.8), (0.8, -0.8))):
        canvas.line(_scaled(stroke, centre, size), colour, min(size / 2, 8))


def star(canvas: Canvas, centre: XY, size: float, colour: str) -> None:
    spokes = (Frame.facing(centre, 180 + 36 * corner) for corner in range(10))
    canvas.polygon([spoke.on_table(size * (0.5 if n % 2 else 1.2)) for n, spoke in enumerate(spokes)], colour)


def _scaled(shape: Iterable[XY], centre: XY, size: float) -> list[XY]:
    return [(centre[0] + x * size, centre[1] + y * size) for x, y in shape]
