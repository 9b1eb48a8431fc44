"""A name tag: a row of coloured parts that say who some units are and how they fare."""

from collections.abc import Sequence
from dataclasses import dataclass

from skyref_bot.pictures import icons, lettering, style
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.scene import Token
from skyref_bot.pictures.words import codes_of
from skyref_rules.core.names import singular
from skyref_rules.core.numbers import show

HEIGHT = 40
_PADDING = 7
_ICON = 26
_MOST_MARKS = 2


@dataclass(frozen=True)
class Part:
    text: str = ""
    icon: icons.Icon | None = None
    fill: str = style.PAPER
    ink: str = style.INK

    @property
    def width(self) -> float:
        return lettering.width(self.text, style.TEXT_SIZE) + (_ICON if self.icon else 0) + 2 * _PADDING

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.plate(box, self.fill, corner=5)
        left, middle = box.left + _PADDING, box.centre[1]
        if self.icon:
            self.icon(canvas, (left + _ICON / 2 - (2 if self.text else 0), middle), 11, self.ink)
            left += _ICON
        if self.text:
            canvas.text((left, middle), self.text, style.TEXT_SIZE, self.ink)


ACTED = Part(icon=icons.tick, fill=style.ACTED, ink=style.PAPER)
FLIES = Part(icon=icons.wings, fill=style.AIR)
FALLEN = Part(icon=icons.cross, fill=style.HARM, ink=style.PAPER)
ALOFT = Part(icon=icons.arrow, fill=style.AIR)


@dataclass(frozen=True)
class Tag:
    seat: int
    parts: tuple[Part, ...]

    @staticmethod
    def of(tokens: Sequence[Token], name: str, states: Sequence[Part]) -> "Tag":
        """A name that the font lacks is left out, and the codes stand for it."""
        side = style.side(tokens[0].seat)
        heading = f"{short(lettering.drawable(name))} {codes_of(tokens, 3)}".strip()
        return Tag(tokens[0].seat, (Part(heading, None, side.fill, side.text), *states))

    @property
    def width(self) -> float:
        return sum(part.width for part in self.parts)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.plate(box, style.PAPER, corner=5)
        left = box.left
        for part in self.parts:
            part.draw(canvas, box._replace(left=left, right=left + part.width))
            left += part.width
        canvas.plate(box, None, style.side(self.seat).edge, 1.5, corner=5)


def short(name: str, room: float = 270) -> str:
    return lettering.fitted(name, style.TEXT_SIZE, room)


def states(token: Token) -> list[Part]:
    """All that a tag can say about one unit, but for its name."""
    badge, parts = token.badge, []
    if badge.troop and singular(badge.troop) != singular(token.warband):
        parts.append(Part(badge.troop))
    if badge.altitude:
        parts.append(Part(show(badge.altitude), icons.arrow, style.AIR))
    elif badge.flies:
        parts.append(FLIES)
    if badge.wounds_taken:
        parts.append(Part(f"{badge.wounds - badge.wounds_taken}/{badge.wounds}", icons.heart, ink=style.HARM))
    if token.new_wounds:
        parts.append(Part(f"−{token.new_wounds}", None, style.HARM, style.PAPER))
    parts += [Part(short(lettering.drawable(mark, "marked"), 140)) for mark in badge.marks[:_MOST_MARKS]]
    if len(badge.marks) > _MOST_MARKS:
        parts.append(Part(f"+{len(badge.marks) - _MOST_MARKS}"))
    if badge.acted:
        parts.append(ACTED)
    return parts


def shared_states(tokens: Sequence[Token]) -> list[Part]:
    shared = states(tokens[0])
    for token in tokens[1:]:
        own = states(token)
        shared = [part for part in shared if part in own]
    return shared
