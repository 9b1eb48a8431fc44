"""Paints shapes with Pillow. It does not smooth them, so they are painted large and then reduced."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops, ImageColor, ImageDraw
from svg.path import Move, parse_path

from skyref_bot.pictures.lettering import font
from skyref_bot.pictures.shapes import Box, Disc, Line, Plate, Polygon, Shape, Symbol, Text
from skyref_bot.pictures.symbols import SYMBOLS
from skyref_rules.board.plane import XY, Frame

_FINE = 2
_BAND = 200
_SIDES = 6
_CAPITAL_HEIGHT = 0.66
_HALO = 1.2
# As symbols.toml is drawn.
_SYMBOL_SQUARE, _SYMBOL_LINE = 24, 2.2
_SYMBOL_MASTER = 240

Colour = tuple[int, ...]


class _Mark(NamedTuple):
    """A shape, with its spots in pixels of the large picture."""

    shape: Shape
    spots: list[XY]
    scale: float
    seat: int | None
    top: float
    bottom: float


class Canvas:
    """It keeps a list of marks, and makes them a band at a time. The large picture would take 40 MB all at once."""

    def __init__(self, width: float, height: float, zoom: float = 1) -> None:
        """The picture has `zoom` pixels to each one of the canvas."""
        self._size = round(width * zoom), round(height * zoom)
        self._pixel = zoom * _FINE
        self._marks: list[_Mark] = []

    def add(self, shapes: Iterable[Shape], at: XY = (0, 0), scale: float = 1, seat: int | None = None) -> None:
        """Scaled, and then moved to a spot. `seat` says whose colours to use."""
        left, top, scale = at[0] * self._pixel, at[1] * self._pixel, scale * self._pixel
        for shape in shapes:
            points, reach = _extent(shape)
            # Rounded now, so that a shape which starts above a band is the same shape as in the band before.
            spots: list[XY] = [(round(left + x * scale), round(top + y * scale)) for x, y in points]
            box, margin = Box.around(spots), reach * scale + 4 * self._pixel
            if box.right > -margin and box.left < self._size[0] * _FINE + margin:
                self._marks.append(_Mark(shape, spots, scale, seat, box.top - margin, box.bottom + margin))

    def png(self) -> bytes:
        """With a palette, which keeps the file small."""
        (width, height), file = self._size, BytesIO()
        image = Image.new("RGB", self._size)
        for row in range(0, height, _BAND):
            top, bottom = row * _FINE, min(row + _BAND, height) * _FINE
            band = _Band(width * _FINE, top, bottom, self._pixel)
            for mark in self._marks:
                if mark.top <= bottom and top <= mark.bottom:
                    band.paint(mark)
            image.paste(band.image.reduce(_FINE), (0, row))
        # Choosing the colours takes twice the memory of the picture that they are chosen from.
        sample = image.resize((width // 2, height // 2), Image.Resampling.NEAREST)
        palette = sample.quantize(256, Image.Quantize.FASTOCTREE)
        image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG")
        return file.getvalue()


def _extent(shape: Shape) -> tuple[Sequence[XY], float]:
    """The spots that place a shape, and how far from them it may reach."""
    match shape:
        case Polygon() | Line():
            return shape.points, 0
        case Plate(box):
            return ((box.left, box.top), (box.right, box.bottom)), 0
        case Disc():
            return (shape.at,), shape.radius
        case Symbol():
            return (shape.at,), shape.size
        case Text((x, y)):
            return ((x - shape.width / 2, y), (x + shape.width / 2, y)), shape.size


class _Band:
    """Some rows of the large picture."""

    def __init__(self, width: int, top: int, bottom: int, pixel: float) -> None:
        self.image = Image.new("RGB", (width, bottom - top), "white")
        self._top, self._pixel = top, pixel
        self._pen, self._blending_pen = ImageDraw.Draw(self.image), ImageDraw.Draw(self.image, "RGBA")

    def paint(self, mark: _Mark) -> None:
        spots, scale, seat = [(x, y - self._top) for x, y in mark.spots], mark.scale, mark.seat
        match mark.shape:
            case Line(_, colour, weight, dash):
                for stroke in _dashes(spots, dash * self._pixel) if dash else [spots]:
                    self._line(stroke, colour_named(colour, seat), weight)
            case Polygon(_, fill, edge, weight):
                if inside := colour_named(fill, seat):
                    self._pen_for(inside).polygon(spots, inside)
                if edge:
                    # A polygon's own wide outline costs Pillow a mask as big as the whole band.
                    self._line([*spots, *spots[:2]], colour_named(edge, seat), weight)
            case Disc(_, radius, fill, edge, weight):
                box, line = Box.at(spots[0], 2 * radius * scale, 2 * radius * scale), round(weight * self._pixel)
                self._blending_pen.ellipse(box, colour_named(fill, seat), colour_named(edge, seat), line)
            case Plate(_, corner, fill, edge, weight):
                inside, line = colour_named(fill, seat), round(weight * self._pixel)
                self._pen_for(inside).rounded_rectangle(
                    spots, round(corner * scale), inside, colour_named(edge, seat), line
                )
            case Text(_, text, size, _, colour, halo):
                baseline = spots[0][1] + size * scale * _CAPITAL_HEIGHT / 2
                for ink, rim in (halo, round(_HALO * self._pixel)), (colour, 0):
                    if ink:
                        mask, (left, top) = _lettered(text, max(round(size * scale), 1), rim)
                        self._pen.bitmap(
                            (int(spots[0][0]) + left, round(baseline) + top), mask, colour_named(ink, seat)
                        )
            case Symbol(_, name, size, colour, degrees):
                mask = _stencil(name, max(round(size * scale), 1), round(degrees))
                origin = int(spots[0][0]) - mask.width // 2, int(spots[0][1]) - mask.height // 2
                self._pen.bitmap(origin, mask, colour_named(colour, seat))

    def _line(self, spots: Sequence[XY], colour: Colour | None, weight: float) -> None:
        width = round(weight * self._pixel)
        self._pen_for(colour).line(spots, colour, width, "curve" if width > 6 else None)

    def _pen_for(self, colour: Colour | None) -> ImageDraw.ImageDraw:
        """Blending is slow, so it is kept for colours that need it."""
        return self._blending_pen if colour and len(colour) == 4 else self._pen


def _dashes(spots: Sequence[XY], dash: float) -> Iterator[list[XY]]:
    for start, end in pairwise(spots):
        leg, length = Frame.towards(start, end), math.dist(start, end)
        for along in range(0, int(length), round(dash * 1.6)):
            yield [leg.on_table(along), leg.on_table(min(along + dash, length))]


@cache
def colour_named(name: str, seat: int | None = None) -> Colour | None:
    """As the touch table has it in daylight."""
    if not name:
        return None
    return ImageColor.getrgb((_variables(".board") | _variables(f".side{(seat or 0) % _SIDES}"))[name])


@cache
def _variables(selector: str) -> dict[str, str]:
    """The colours in a selector's first rule."""
    sheet = files("skyref_bot").joinpath("web", "board", "board.css").read_text("utf-8")
    rule = sheet.partition(f"\n{selector} {{")[2].partition("}")[0]
    return dict(re.findall(r"--([\w-]+): (#\w+);", rule))


@lru_cache(maxsize=512)
def _lettered(text: str, size: int, stroke: int) -> tuple[Image.Image, tuple[int, int]]:
    """A mask, and where its corner is from the start of the baseline. A game's pictures repeat their words."""
    left, top, right, bottom = map(int, font(size).getbbox(text, stroke_width=stroke, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font(size), "ls", stroke_width=stroke)
    return mask, (left, top)


@lru_cache(maxsize=256)
def _stencil(name: str, size: int, degrees: int) -> Image.Image:
    return _master(name).rotate(-degrees).resize((size, size), Image.Resampling.BILINEAR)


@cache
def _master(name: str) -> Image.Image:
    """A symbol, large and white on black."""
    square, line = (_SYMBOL_MASTER, _SYMBOL_MASTER), _SYMBOL_LINE * _SYMBOL_MASTER / _SYMBOL_SQUARE
    image = Image.new("1", square)
    for outline in _strokes(SYMBOLS[name].get("fill", "")):
        part = Image.new("1", square)
        ImageDraw.Draw(part).polygon(outline, 1)
        image = ImageChops.logical_xor(image, part)
    pen = ImageDraw.Draw(image)
    for stroke in _strokes(SYMBOLS[name].get("line", "")):
        pen.line(stroke, 1, round(line))
        for spot in stroke:
            pen.ellipse(Box.at(spot, line - 1, line - 1), 1)
    return image.convert("L")


def _strokes(path: str) -> list[list[XY]]:
    """Each part of an SVG path, as points on a master."""
    strokes: list[list[XY]] = []
    for segment in parse_path(path):
        if isinstance(segment, Move):
            strokes.append([])
        points = (segment.point(step / 12) * _SYMBOL_MASTER / _SYMBOL_SQUARE for step in range(13))
        strokes[-1] += [(point.real, point.imag) for point in points]
    return strokes
