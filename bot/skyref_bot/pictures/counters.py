"""A unit as it is drawn: a base at its true size, with its symbol, its code, its wounds and its shadow."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from skyref_bot.pictures.lettering import width, written
from skyref_bot.pictures.scene import Placed, Token
from skyref_bot.pictures.shapes import Box, Disc, Plate, Polygon, Shape, Symbol, flipped
from skyref_rules.army.badge import Badge
from skyref_rules.board.plane import XY, Frame

CODES_SHOW_FROM = 22
"""Pixels to one of the table's units."""
_CODE_SIZE = 0.4
_MOST_NOTCHES = 8
_TOUCHING = 0.001


class Counter(NamedTuple):
    """Its shapes are drawn about its centre."""

    token: Token
    at: XY
    base: "Outline"
    shapes: tuple[Shape, ...]
    shadow: tuple[Shape, ...] = ()
    """It goes under every counter."""
    plate: tuple[Shape, ...] = ()
    """Its code, which is left out when it would be too small to read."""

    @property
    def height(self) -> tuple[float, bool]:
        """For putting counters in order, from the ground up."""
        return float(self.token.badge.altitude), self.token.badge.aloft

    def footprint(self) -> list[XY]:
        """Four corners around it, with room for its code, its crown and its nose."""
        x, y = self.at
        return [(x + across, y + down) for across, down in self.base.corners(self.base.trim * 0.4)]

    def hides(self, other: "Counter") -> bool:
        """Whether it flies over the middle of another."""
        if self.height <= other.height:
            return False
        if not self.base.depth:
            return math.dist(self.at, other.at) < self.base.radius
        return math.dist(self.rim_towards(other.at), other.at) < _TOUCHING

    def rim_towards(self, spot: XY) -> XY:
        """The point of its base that is nearest to a spot outside it."""
        if not self.base.depth:
            return Frame.towards(self.at, spot).on_table(self.base.radius)
        frame = Frame(self.at, self.base.spot(1))
        ahead, left = frame.seen(spot)
        depth, across = self.base.depth / 2, self.base.width / 2
        return frame.on_table(min(max(ahead, -depth), depth), min(max(left, -across), across))


class Outline(NamedTuple):
    """A base about its centre: a circle, or with a depth, a stand."""

    width: float
    depth: float
    facing: float

    @property
    def radius(self) -> float:
        """Of the biggest circle that fits on it."""
        return min(self.width, self.depth or self.width) / 2

    @property
    def trim(self) -> float:
        """The scale of what decorates it, which does not grow with a large base."""
        return min(self.radius, 0.5 + self.radius / 10)

    def spot(self, ahead: float, left: float = 0) -> XY:
        return flipped(Frame.facing((0, 0), self.facing).on_table(ahead, left))

    def corners(self, margin: float = 0) -> tuple[XY, ...]:
        """Clockwise from the front left."""
        if not self.depth:
            return Box.at((0, 0), self.width + 2 * margin, self.width + 2 * margin).corners
        ahead, left = self.depth / 2 + margin, self.width / 2 + margin
        return self.spot(ahead, left), self.spot(ahead, -left), self.spot(-ahead, -left), self.spot(-ahead, left)

    def shape(self, fill: str, edge: str = "", weight: float = 1, margin: float = 0, shift: XY = (0, 0)) -> Shape:
        if not self.depth:
            return Disc(shift, self.radius + margin, fill, edge, weight)
        return Polygon(tuple((x + shift[0], y + shift[1]) for x, y in self.corners(margin)), fill, edge, weight)


def counter_of(placed: Placed) -> Counter:
    token, base = placed.token, _outline(placed)
    at, face = flipped(placed.piece.centre), _face(base, token.symbol, token.badge, token.seat)
    shadow, code = _shadow(base, token.badge), _code(base, token.code)
    if _has_two_halves(base):
        return Counter(token, at, base, face + code, shadow)
    return Counter(token, at, base, face, shadow, code)


def trace_of(placed: Placed) -> Counter:
    """The empty base of a unit that has left the table, with a cross if it fell and an arrow if it went Up."""
    base = _outline(placed)
    sign, colour = ("up", "air-ink") if placed.token.badge.up else ("cross", "harm")
    shapes = base.shape("trace", "line"), Symbol((0, 0), sign, base.radius * 1.3, colour)
    return Counter(placed.token, flipped(placed.piece.centre), base, shapes)


def _outline(placed: Placed) -> Outline:
    token, piece = placed
    facing = piece.facing if token.badge.shows_facing or piece.base.depth else 0
    return Outline(float(piece.base.width), float(piece.base.depth or 0), float(facing))


@lru_cache(maxsize=1024)
def _face(base: Outline, symbol: str, badge: Badge, seat: int) -> tuple[Shape, ...]:
    radius, trim = base.radius, base.trim
    shapes = [_nose(base)] if badge.shows_facing else []
    shapes += [base.shape("fill", "edge", 0.9), *_rim(base, seat)]
    middle = base.spot(0, base.width / 4.4) if _has_two_halves(base) else (0, -trim * 0.12)
    size = radius * (1.12 if badge.wounds_taken else 1.6 if base.depth else 1.42)
    if badge.wounds_taken:
        shapes += _wound_ring(radius, badge)
    shapes.append(Symbol(middle, symbol, size, "on-fill", base.facing if symbol == "jet" else 0))
    if badge.leads:
        x, y = (middle[0], middle[1] - radius * 1.05) if base.depth else (0, -radius - trim * 0.08)
        shapes += crown((x, y), trim * 1.2)
    if badge.acted:
        corner = base.corners(-trim * 0.2)[2] if base.depth else (radius * 0.78, -radius * 0.72)
        shapes += [Disc(corner, trim * 0.34, "acted", "white", 0.5), Symbol(corner, "tick", trim * 0.48, "white")]
    return tuple(shapes)


def crown(at: XY, size: float) -> list[Shape]:
    return [Symbol(at, "crown", size, "crown-edge"), Symbol(at, "crown", size * 0.75, "crown")]


def _has_two_halves(base: Outline) -> bool:
    """Whether there is room for its symbol and its code side by side."""
    return 0 < 1.8 * base.depth <= base.width


def _shadow(base: Outline, badge: Badge) -> tuple[Shape, ...]:
    """The higher it flies, the further its shadow falls from it."""
    height = float(badge.altitude) or (2 if badge.aloft else 0)
    fall = min(0.36 * math.sqrt(height), 1.4)
    return (base.shape("shadow", shift=(fall * 0.75, fall)),) if height else ()


def _nose(base: Outline) -> Shape:
    front, half = (base.depth or base.width) / 2, base.trim * 0.55
    back = front if base.depth else math.sqrt(front**2 - half**2)
    return Polygon((base.spot(back, -half), base.spot(front + base.trim * 0.55), base.spot(back, half)), "edge")


def _rim(base: Outline, seat: int) -> Iterator[Shape]:
    """Sides are dark or light, with one of three rims, so that no two look alike even in grey."""
    rim = seat // 2 % 3
    if rim == 1:
        yield base.shape("", "on-fill", 0.7, margin=-base.trim / 6)
    elif rim == 2:
        for degrees in range(45, 360, 90):
            yield Disc(Frame.facing((0, 0), degrees).on_table(base.radius), base.trim / 4, "on-fill", "edge", 0.5)


def _wound_ring(radius: float, badge: Badge) -> Iterator[Shape]:
    """Clockwise from the top: red for what is lost, and green for what is left. A few wounds each have a notch."""
    if badge.wounds <= _MOST_NOTCHES:
        parts = [(n, n + 1, n < badge.wounds_taken) for n in range(badge.wounds)]
    else:
        parts = [(0, badge.wounds_taken, True), (badge.wounds_taken, badge.wounds, False)]
    thickness = 0.1 * radius + 0.18 * min(radius, 1)
    yield from (Disc((0, 0), radius, "ring"), Disc((0, 0), radius - thickness, "fill"))
    for first, last, lost in parts:
        start, end = 360 * first / badge.wounds, 360 * last / badge.wounds
        notch = min(4, (end - start) / 4)
        start, end, steps = start + notch, end - notch, math.ceil((end - start) / 15)
        spokes = [Frame.facing((0, 0), start + (end - start) * step / steps) for step in range(steps + 1)]
        outer = [flipped(spoke.on_table(radius - thickness * 0.15)) for spoke in spokes]
        inner = [flipped(spoke.on_table(radius - thickness * 0.85)) for spoke in reversed(spokes)]
        yield Polygon((*outer, *inner), "lost" if lost else "left")


@lru_cache(maxsize=2048)
def _code(base: Outline, code: str) -> tuple[Shape, ...]:
    """Beside the symbol on a stand, and on a plate at the foot of any other base."""
    if _has_two_halves(base):
        size = min(base.radius * 1.1, base.radius * 1.75 / width(code, 1))
        return (written(base.spot(0, -base.width / 4.4), code, size, "on-fill"),)
    size, foot = _CODE_SIZE * base.trim / 0.5, (0, base.radius)
    plate = Box.at(foot, width(code, size) + size * 0.4, size * 0.92)
    return Plate(plate, size * 0.3, "fill", "edge", 0.5), written(foot, code, size, "on-fill")
