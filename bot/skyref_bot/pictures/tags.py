"""A unit's name tag: its name in its side's style, then an altitude badge and a note."""

from dataclasses import dataclass

from skyref_bot.pictures import lettering, style
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.scene import Token
from skyref_rules.board.plane import XY
from skyref_rules.core.numbers import show

HEIGHT = 37
_PADDING = 8
_ARROW = 20


@dataclass(frozen=True)
class Tag:
    """Any of the three parts may be empty."""

    seat: int
    name: str
    altitude: str = ""
    note: str = ""

    @property
    def widths(self) -> tuple[float, float, float]:
        return _padded(self.name), _padded(self.altitude, _ARROW), _padded(self.note)

    @property
    def width(self) -> float:
        return sum(self.widths)

    def draw(self, canvas: Canvas, box: Box) -> None:
        side, middle = style.side(self.seat), box.centre[1]
        name, badge, _ = self.widths
        canvas.plate(box, style.PAPER)
        if self.altitude:
            left = box.left + name + _PADDING
            canvas.plate(box._replace(right=box.left + name + badge), style.AIR)
            draw_arrow(canvas, (left + 8, middle))
            canvas.text((left + _ARROW, middle), self.altitude, style.TEXT_SIZE, style.INK)
        if self.name:
            canvas.plate(box._replace(right=box.left + name), side.fill)
            canvas.text((box.left + _PADDING, middle), self.name, style.TEXT_SIZE, side.text)
        if self.note:
            canvas.text((box.left + name + badge + _PADDING, middle), self.note, style.TEXT_SIZE, style.INK)
        canvas.plate(box, None, side.edge, 1.5)


def short(name: str, room: float = 290) -> str:
    return lettering.fitted(name, style.TEXT_SIZE, room)


def _padded(text: str, extra: float = 0) -> float:
    return lettering.width(text, style.TEXT_SIZE) + extra + 2 * _PADDING if text else 0


def status(token: Token) -> tuple[str, str]:
    """A token's altitude and note, as a tag shows them."""
    altitude = "" if token.altitude is None else show(token.altitude)
    return altitude, short(lettering.drawable(token.note))


def draw_arrow(canvas: Canvas, centre: XY) -> None:
    x, y = centre
    canvas.polygon([(x - 8, y + 8), (x, y - 9), (x + 8, y + 8)], style.INK)
