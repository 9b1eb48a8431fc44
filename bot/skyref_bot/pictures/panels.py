"""What goes under the map: the tray of stands that are Up, and the key."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from skyref_bot.pictures import lettering, style, tags
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.codes import Code
from skyref_bot.pictures.counters import Counter, draw_base
from skyref_bot.pictures.ground import draw_patch
from skyref_bot.pictures.labels import Labels
from skyref_bot.pictures.overlays import draw_move
from skyref_bot.pictures.scene import Scene
from skyref_bot.pictures.tags import Tag
from skyref_rules.board.state import Kind
from skyref_rules.core.words import listed

ROW = 48
_GAP = 22
_ICON = 52
_PADDING = 14
_ROOM = style.PAGE_WIDTH - 2 * (style.MARGIN + _PADDING)
_MOST_KEY_ROWS = 8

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
        return len(self.rows) * ROW + _PADDING * (2 if self.fill else 1)

    def draw(self, canvas: Canvas, top: float) -> None:
        if self.fill:
            bottom = top + self.height - _PADDING
            canvas.plate(Box(style.MARGIN, top, style.PAGE_WIDTH - style.MARGIN, bottom), self.fill, corner=12)
            top += _PADDING / 2
        for number, row in enumerate(self.rows):
            left, middle = float(style.MARGIN + _PADDING), top + (number + 0.5) * ROW
            for item in row:
                item.paint(canvas, Box.at((left + item.width / 2, middle), item.width, tags.HEIGHT))
                left += item.width + _GAP


def panels(scene: Scene, shown: Sequence[Counter], labels: Labels) -> list[Panel]:
    found = [Panel(_flowed(list(_tray(scene)), 5), style.SKY)] if scene.up else []
    seats = sorted({*range(len(scene.players)), *(counter.token.seat for counter in shown)})
    entries = [list(_entries(seat, labels)) for seat in seats]
    if any(entries):
        most = max(1, _MOST_KEY_ROWS // len(seats))
        sides = (_flowed([_player(scene, seat), *items], most) for seat, items in zip(seats, entries, strict=True))
        found.append(Panel([row for side in sides for row in side]))
    else:
        found.append(Panel(_flowed([_player(scene, seat) for seat in seats], 6)))
    found.append(Panel(_flowed(list(_signs(scene, shown)), 4)))
    return [panel for panel in found if panel.rows]


def _flowed(items: Sequence[Item], most: int) -> list[list[Item]]:
    """Items in rows, with a count in place of those that do not fit."""
    rows: list[list[Item]] = []
    for placed, item in enumerate(items):
        spare = _ROOM - sum(other.width + _GAP for other in rows[-1]) if rows else 0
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


def _words(text: str, colour: str = style.INK, icon: Paint | None = None, indent: float = _ICON) -> Item:
    indent = indent if icon else 0

    def paint(canvas: Canvas, box: Box) -> None:
        if icon:
            icon(canvas, box._replace(right=box.left + indent - 8))
        canvas.text((box.left + indent, box.centre[1]), text, style.TEXT_SIZE, colour)

    return Item(indent + lettering.width(text, style.TEXT_SIZE), paint)


def _tagged(tag: Tag, text: str) -> Item:
    return _words(text, icon=tag.draw, indent=tag.width + 8)


def _tray(scene: Scene) -> Iterator[Item]:
    yield _words("Up:")
    for token in sorted(scene.up, key=lambda token: token.seat):
        tag = Tag(token.seat, tags.short(lettering.drawable(token.name, "Stand"), 330), *tags.status(token))
        yield Item(tag.width, tag.draw)


def _player(scene: Scene, seat: int) -> Item:
    name = tags.short(lettering.drawable(scene.player(seat), f"Player {seat + 1}"), 280)
    name = f"{seat + 1} · {name}" if len(scene.players) > 2 else name
    return _words(name, icon=lambda canvas, box: draw_base(canvas, box.centre, 16, style.side(seat)))


def _entries(seat: int, labels: Labels) -> Iterator[Item]:
    """What the map had no room to say about one side: first names, then altitudes and notes."""
    unnamed = [*(label.group for label in labels.units if not label.names_it), *labels.unlabelled]
    families = {group[0].code.letters: group[0].code.family for group in unnamed if group[0].token.seat == seat}
    for letters, family in sorted(families.items()):
        yield _tagged(Tag(seat, letters), tags.short(family, 330))
    alike: defaultdict[tuple[str, str], list[Code]] = defaultdict(list)
    for counter in (counter for group in labels.unlabelled for counter in group):
        if counter.token.seat == seat and any(status := tags.status(counter.token)):
            alike[status].append(counter.code)
    for status, codes in alike.items():
        codes.sort(key=lambda code: (code.letters, int(code.number or 0)))
        tag = Tag(seat, listed(map(str, codes), most=6), *status)
        yield Item(tag.width, tag.draw)


def _signs(scene: Scene, shown: Sequence[Counter]) -> Iterator[Item]:
    kinds = {terrain.kind for terrain in scene.board.terrain}
    yield from (_terrain_sign(kind) for kind in Kind if kind in kinds)
    if any(counter.token.altitude is not None for counter in shown):
        yield _words("altitude", style.FAINT_INK, _altitude_sign)
    if scene.look and scene.look.blockers:
        yield _words("in the way", style.FAINT_INK, lambda canvas, box: canvas.plate(box, style.BLOCKED))
    if scene.board.last_move and not scene.look:
        yield _words("last move", style.FAINT_INK, _move_sign, indent=70)
    if any(counter.enlarged for counter in shown):
        yield _words("Small bases are enlarged.", style.FAINT_INK)


def _terrain_sign(kind: Kind) -> Item:
    def swatch(canvas: Canvas, box: Box) -> None:
        left, top, right, bottom = box
        draw_patch(canvas, [(left, top), (right, top), (right, bottom), (left, bottom)], kind)

    return _words(kind, style.FAINT_INK, swatch)


def _altitude_sign(canvas: Canvas, box: Box) -> None:
    canvas.plate(box, style.AIR)
    tags.draw_arrow(canvas, box.centre)


def _move_sign(canvas: Canvas, box: Box) -> None:
    draw_move(canvas, [(box.left + 9, box.centre[1]), (box.right, box.centre[1])])
