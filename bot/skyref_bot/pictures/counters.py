"""Units as they are drawn on the map: a base in its side's style, with its code and facing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from skyref_bot.pictures import lettering, style
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.codes import Code, codes
from skyref_bot.pictures.crowd import Crowd
from skyref_bot.pictures.scene import Scene, Token
from skyref_bot.pictures.view import View
from skyref_rules.board.plane import XY, Frame, xy
from skyref_rules.board.shapes import footprint, reach

_SMALLEST_RADIUS = 5
_READABLE_RADIUS = 18
_CODE_SIZES = (34, 29, 26, 23, 21, 19, 17, 15)


@dataclass(frozen=True)
class Counter:
    token: Token
    code: Code
    centre: XY
    radius: float
    """For a stand, the radius of the biggest circle that fits on it."""
    corners: tuple[XY, ...]
    """A stand's, clockwise from its front left. A round base has none."""
    facing: float
    enlarged: bool = False

    @property
    def box(self) -> Box:
        return Box.around(self.corners) if self.corners else Box.at(self.centre, *[2 * self.radius] * 2)

    @property
    def nose(self) -> list[XY]:
        """The arrowhead that shows the facing."""
        # Pixels run down the page, which mirrors the compass.
        frame = Frame.facing(self.centre, 180 - self.facing)
        front = frame.seen(self.corners[0])[0] if self.corners else self.radius
        half = min(0.7 * self.radius, 14)
        back, length = (front - 1, 12) if self.corners else (0.7 * front, 18)
        return [frame.on_table(back, -half), frame.on_table(front + length), frame.on_table(back, half)]

    @property
    def extent(self) -> Box:
        """The box, with the nose."""
        left, top, right, bottom = self.box
        return Box.around([(left, top), (right, bottom), *(self.nose if self.token.shows_facing else ())])


@dataclass(frozen=True)
class Inscription:
    text: str
    size: int
    box: Box


def counters(scene: Scene, view: View) -> list[Counter]:
    """The units in view, lowest first. In a look, bases keep their true size, since that is what blocks."""
    coded, scale, frame = codes(scene.tokens), view.scale, view.box
    found = []
    for token, piece in scene.placed():
        centre = view.pixel(xy(piece.at))
        if frame.meets(Box.at(centre, 0, 0).grown(reach(piece) * scale)):
            base = piece.base
            radius = max(_SMALLEST_RADIUS, float(min(base.width, base.depth or base.width)) * scale / 2)
            corners = tuple(view.outline(footprint(piece))) if base.depth else ()
            found.append(Counter(token, coded[token.unit], centre, radius, corners, float(piece.facing)))
    found.sort(key=lambda counter: counter.token.altitude or 0)
    return found if scene.look else _enlarged(found)


def inscriptions(shown: Sequence[Counter]) -> dict[int, Inscription]:
    """What is written on each unit's base, unless nothing fits or a higher base covers it."""
    above: Crowd[Counter] = Crowd()
    written: Crowd[None] = Crowd()
    found = {}
    for counter in reversed(shown):
        if (words := _inscription(counter)) and written.is_clear(words.box):
            over = above.within(words.box)
            if all(math.dist(words.box.nearest(top.centre), top.centre) > top.radius - 2 for top in over):
                found[counter.token.unit] = words
                written.add(words.box, None)
        above.add(counter.box, counter)
    return found


def draw_counter(canvas: Canvas, counter: Counter, words: Inscription | None) -> None:
    token, side = counter.token, style.side(counter.token.seat)
    if token.altitude is not None and counter.corners:
        canvas.polygon(counter.corners, None, style.AIR, 10)
    elif token.altitude is not None:
        canvas.disc(counter.centre, counter.radius + (5 if side.rim == "plain" else 9), style.AIR, "#9a7b00", 1)
    if token.shows_facing:
        canvas.polygon(counter.nose, side.edge)
    if counter.corners:
        _draw_stand(canvas, counter.corners, side)
    else:
        draw_base(canvas, counter.centre, counter.radius, side)
    if words:
        canvas.text(counter.centre, words.text, words.size, side.text, "m")


def draw_base(canvas: Canvas, centre: XY, radius: float, side: style.Side) -> None:
    if side.rim == "ring":
        canvas.disc(centre, radius + 5, style.PAPER, side.edge, 2.5)
    elif side.rim == "studs":
        for degrees in range(0, 360, 45):
            canvas.disc(Frame.facing(centre, degrees + 22.5).on_table(radius + 1), 4, side.edge)
    canvas.disc(centre, radius, side.fill, side.edge, min(2.5, radius / 4))


def _draw_stand(canvas: Canvas, corners: Sequence[XY], side: style.Side) -> None:
    if side.rim == "ring":
        canvas.polygon(corners, None, side.edge, 11)
        canvas.polygon(corners, None, style.PAPER, 7)
    elif side.rim == "studs":
        for corner in corners:
            canvas.disc(corner, 5, side.edge)
    # A dark stand gets a pale edge, or a line of them would merge into one bar.
    canvas.polygon(corners, side.fill, style.PAPER if side.text == style.PAPER else side.edge, 2)


def _inscription(counter: Counter) -> Inscription | None:
    """The code as large as it fits, or failing that, just its number."""
    square_on = counter.corners and min(counter.facing % 180, -counter.facing % 180) < 20
    room = math.dist(*counter.corners[:2]) - 6 if square_on else 1.7 * counter.radius
    for text in filter(None, (str(counter.code), counter.code.number)):
        slimness = lettering.width(text, 1)
        for size in _CODE_SIZES:
            if size * slimness <= room and size <= counter.radius * (2 if counter.corners else 1.5):
                return Inscription(text, size, Box.at(counter.centre, size * slimness, size * 0.7))
    return None


def _enlarged(found: list[Counter]) -> list[Counter]:
    """Grow small round bases until a code is readable on them, but never so that they seem to touch."""
    crowd: Crowd[Counter] = Crowd()
    for counter in found:
        crowd.add(counter.box, counter)

    def grown(counter: Counter) -> Counter:
        growth = _READABLE_RADIUS - counter.radius
        if counter.corners or growth < 1:
            return counter
        for other in crowd.within(counter.box.grown(2 * growth + 2)):
            if other is not counter:
                edge = other.box.nearest(counter.centre) if other.corners else other.centre
                gap = math.dist(counter.centre, edge) - counter.radius - (0 if other.corners else other.radius)
                growth = min(growth, gap / 2 - 1.5)
        return replace(counter, radius=counter.radius + growth, enlarged=True) if growth > 0 else counter

    return [grown(counter) for counter in found]
