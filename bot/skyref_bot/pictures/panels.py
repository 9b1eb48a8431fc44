"""What goes under the map: tags that found no room, the fallen, the stands that are Up, and the legend."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from skyref_bot.pictures import icons, lettering, style, tags
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.counters import Counter, draw_base
from skyref_bot.pictures.ground import draw_patch
from skyref_bot.pictures.scene import Scene
from skyref_bot.pictures.tags import Part, Tag
from skyref_bot.pictures.words import by_warband, names_in, namesakes, side_letter
from skyref_rules.board.state import Kind

_ROW = 50
_GAP = 22
_ICON = 48
_PADDING = 12
FULL_WIDTH = style.PAGE_WIDTH - 2 * style.MARGIN

Paint = Callable[[Canvas, Box], None]


@dataclass(frozen=True)
class Item:
    width: float
    paint: Paint


@dataclass(frozen=True)
class Panel:
    rows: list[list[Item]]
    fill: str | None = None

    @property
    def height(self) -> int:
        return len(self.rows) * _ROW + _PADDING * (2 if self.fill else 1) if self.rows else 0

    def draw(self, canvas: Canvas, top: float) -> None:
        if self.fill and self.rows:
            bottom = top + self.height - _PADDING
            canvas.plate(Box(style.MARGIN / 2, top, style.PAGE_WIDTH - style.MARGIN / 2, bottom), self.fill, corner=12)
            top += _PADDING / 2
        for number, row in enumerate(self.rows):
            left, middle = float(style.MARGIN), top + (number + 0.5) * _ROW
            for item in row:
                item.paint(canvas, Box.at((left + item.width / 2, middle), item.width, tags.HEIGHT))
                left += item.width + _GAP


def fallen(scene: Scene) -> Panel:
    lost = [Tag.of(run, names_in(run), ()) for run in namesakes(scene.fallen)]
    return _headed(_words("Fell:", icon=tags.FALLEN.draw), lost, style.LOSS)


def tray(scene: Scene) -> Panel:
    up = [Tag.of(band, band[0].warband, tags.shared_states(band)) for band in by_warband(scene.up)]
    return _headed(_words("Up:", icon=tags.ALOFT.draw), up, style.SKY)


def _headed(heading: Item, listed: Sequence[Tag], fill: str) -> Panel:
    items = [heading, *(Item(tag.width, tag.draw) for tag in listed)] if listed else []
    return Panel(_flowed(items, FULL_WIDTH, 4), fill)


def overflow(left_over: Sequence[Tag]) -> Panel:
    return Panel(_flowed([Item(tag.width, tag.draw) for tag in left_over], FULL_WIDTH, 5))


def legend(scene: Scene, shown: Sequence[Counter], kinds: Collection[Kind], room: float) -> Panel:
    letters = {token.seat: side_letter(token) for token, _ in scene.standing}
    players = [_player(scene, seat, letters[seat]) for seat in sorted(letters)]
    return Panel(_flowed(players, room, 3) + _flowed(list(_signs(scene, shown, kinds)), room, 4))


def _flowed(items: Sequence[Item], room: float, most: int) -> list[list[Item]]:
    """Items in rows, with a count in place of those that do not fit."""
    rows: list[list[Item]] = []
    for placed, item in enumerate(items):
        spare = room - sum(other.width + _GAP for other in rows[-1]) if rows else 0
        if len(rows) == most and placed < len(items) - 1:
            spare -= _words(f"and {len(items)} more").width + _GAP
        if item.width <= spare:
            rows[-1].append(item)
        elif len(rows) < most:
            rows.append([item])
        else:
            rows[-1].append(_words(f"and {len(items) - placed} more", style.FAINT_INK))
            break
    return rows


def _words(text: str, colour: str = style.INK, icon: Paint | None = None) -> Item:
    indent = _ICON if icon else 0

    def paint(canvas: Canvas, box: Box) -> None:
        if icon:
            icon(canvas, box._replace(right=box.left + indent - 8))
        canvas.text((box.left + indent, box.centre[1]), text, style.TEXT_SIZE, colour)

    return Item(indent + lettering.width(text, style.TEXT_SIZE), paint)


def _player(scene: Scene, seat: int, letter: str) -> Item:
    side = style.side(seat)

    def swatch(canvas: Canvas, box: Box) -> None:
        draw_base(canvas, box.centre, 19, side)
        canvas.text(box.centre, letter, 27, side.text, "m")

    return _words(tags.short(lettering.drawable(scene.player(seat), f"Player {seat + 1}")), icon=swatch)


def _signs(scene: Scene, shown: Sequence[Counter], kinds: Collection[Kind]) -> Iterator[Item]:
    """Only those that the map uses."""
    badges = [counter.token.badge for counter in shown]
    signs = (
        ("leader", Part("", icons.star, style.INK, style.PAPER), any(badge.leads for badge in badges)),
        ("altitude", tags.ALOFT, any(badge.altitude for badge in badges)),
        ("flies", tags.FLIES, scene.up or any(badge.flies and not badge.altitude for badge in badges)),
        ("has acted", tags.ACTED, any(badge.acted for badge in badges)),
        ("wounds left", Part("", icons.heart, ink=style.HARM), any(badge.wounds_taken for badge in badges)),
        ("in the way", Part(fill=style.HARM), scene.look and scene.look.blockers),
    )
    for meaning, sign, used in signs:
        if used:
            yield _words(meaning, style.FAINT_INK, sign.draw)
    yield from (_terrain_sign(kind) for kind in Kind if kind in kinds)
    if any(counter.enlarged for counter in shown):
        yield _words("Small bases are enlarged.", style.FAINT_INK)


def _terrain_sign(kind: Kind) -> Item:
    def swatch(canvas: Canvas, box: Box) -> None:
        left, top, right, bottom = box
        draw_patch(canvas, [(left, top), (right, top), (right, bottom), (left, bottom)], kind)

    return _words(kind, style.FAINT_INK, swatch)
