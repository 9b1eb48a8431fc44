"""The picture for a message: a heading, the map with its axes, and below them what the map cannot say."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from skyref_bot.pictures.canvas import Canvas
from skyref_bot.pictures.counters import CODES_SHOW_FROM, crown
from skyref_bot.pictures.display_list import MOTIFS, DisplayList, colour_of, display_list, ground_of
from skyref_bot.pictures.labels import TEXT_SIZE, Tag, shared_states, shortened, warband_names
from skyref_bot.pictures.lettering import drawable, fitted, told_apart, width, wrapped, written
from skyref_bot.pictures.scene import Scene, Token
from skyref_bot.pictures.shapes import Box, Disc, Plate, Polygon, Shape, Symbol, flipped
from skyref_bot.pictures.words import by_warband, codes_of, side_letter
from skyref_rules.board.plane import XY
from skyref_rules.board.state import Kind
from skyref_rules.core.numbers import show

# The page is laid out in the pixels of a large phone, and the file has more.
_ZOOM = 2.5
_WIDTH, _MARGIN = 480, 10
_ROOM = _WIDTH - 2 * _MARGIN
_WIDEST_MAP, _TALLEST_MAP = 446, 480
_INSET = 130, 90
_TITLE_SIZE, _TITLE_HEIGHT = 18, 32
_CAPTION_SIZE, _CAPTION_LINE = 14.5, 18
_AXIS_SIZE, _AXIS_HEIGHT, _CLOSEST_NUMBERS = 11, 22, 40
_ROW, _GAP, _SIGN = 21, 9, 20


class _Item(NamedTuple):
    """Something in a row under the map. Its shapes are drawn from the middle of its left edge."""

    width: float
    shapes: Sequence[Shape]
    seat: int | None = None


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. The same scene gives the same bytes."""
    window, scale = scene.window, scale_of(scene)
    listed = display_list(scene, [scale], any_script=False)
    caption = wrapped(_caption(scene), _CAPTION_SIZE, _ROOM, 3)
    across, down = window.across * scale, window.up * scale
    left, top = _WIDTH - _MARGIN - (_WIDEST_MAP + across) / 2, _TITLE_HEIGHT + len(caption) * _CAPTION_LINE
    frame = Box(left, top, left + across, top + down)
    origin = frame.left - window.left * scale, frame.bottom + window.bottom * scale

    inset_scale = min(_INSET[0] / scene.board.width, _INSET[1] / scene.board.depth) if scene.cropped else 0
    inset_width, inset_height = float(scene.board.width * inset_scale), float(scene.board.depth * inset_scale)
    lists = [row for items in _lists(scene, listed) for row in _in_rows(items, _ROOM, 4)]
    legend = [row for items in _legend(scene, listed) for row in _in_rows(items, _ROOM - inset_width - _GAP, 3)]
    rows_top = frame.bottom + _AXIS_HEIGHT
    legend_top = rows_top + len(lists) * _ROW
    height = legend_top + max(len(legend) * _ROW, inset_height + 2) + _MARGIN / 2

    page = Canvas(_WIDTH, height, _ZOOM)
    _paint_map(page, listed, origin, scale)
    page.add(_mount(frame, height))
    page.add([*_heading(scene, caption), *_axes(frame, origin, scale)])
    for number, row in enumerate([*lists, *legend]):
        x = float(_MARGIN)
        for item in row:
            page.add(item.shapes, (x, rows_top + (number + 0.5) * _ROW), seat=item.seat)
            x += item.width + _GAP
    if scene.cropped:
        _paint_inset(page, scene, (_WIDTH - _MARGIN - inset_width, legend_top + inset_height), float(inset_scale))
    return page.png()


def scale_of(scene: Scene) -> float:
    return min(_WIDEST_MAP / scene.window.across, _TALLEST_MAP / scene.window.up)


def _paint_map(page: Canvas, listed: DisplayList, origin: XY, scale: float) -> None:
    def on_page(spot: XY) -> XY:
        return origin[0] + spot[0] * scale, origin[1] + spot[1] * scale

    page.add(listed.ground, origin, scale)
    for group in listed.trails:
        page.add(group.shapes, origin, scale, group.seat)
    for label in listed.labels:
        page.add([label.stem] if label.stem else [], origin, scale, label.seat)
    for counter in listed.counters:
        page.add(counter.shadow, on_page(counter.at), scale)
    # The file has more pixels than the page, for a reader who zooms in.
    has_codes = scale * _ZOOM >= CODES_SHOW_FROM
    for counter in (*listed.departed, *listed.counters):
        page.add(counter.shapes + (counter.plate if has_codes else ()), on_page(counter.at), scale, counter.token.seat)
    for group in listed.pointers:
        page.add(group.shapes, origin, scale, group.seat)
    for label in listed.labels:
        page.add(label.shapes, on_page(label.pin), seat=label.seat)


def _paint_inset(page: Canvas, scene: Scene, origin: XY, scale: float) -> None:
    """The whole table, with a frame around the part that the map shows."""
    page.add(ground_of(scene.board, plain=True), origin, scale)
    for token, piece in scene.standing:
        dot = Disc(flipped(piece.centre), max(1.7 / scale, float(piece.base.width) / 2), "line")
        page.add([dot], origin, scale, token.seat)
    page.add([Polygon(scene.window.box.corners, "", "on-plate", 1.4)], origin, scale)


def _mount(frame: Box, height: float) -> Iterator[Shape]:
    """Paper over whatever the map has spilt beyond its frame."""
    above, below = Box(0, 0, _WIDTH, frame.top), Box(0, frame.bottom, _WIDTH, height)
    beside = frame._replace(left=0, right=frame.left), frame._replace(left=frame.right, right=_WIDTH)
    yield from (Polygon(margin.corners, "white") for margin in (above, below, *beside))
    yield Polygon(frame.corners, "", "table-edge")


def _heading(scene: Scene, caption: Sequence[str]) -> Iterator[Shape]:
    size = f"{show(scene.board.width)} × {scene.length(scene.board.depth)}"
    title = fitted(scene.title, _TITLE_SIZE, _ROOM - width(size, TEXT_SIZE) - _GAP)
    yield written((_MARGIN, 16), title, _TITLE_SIZE, "on-plate", "left")
    yield written((_WIDTH - _MARGIN, 18), size, TEXT_SIZE, "faint-ink", "right")
    for number, line in enumerate(caption):
        yield written((_MARGIN, _TITLE_HEIGHT + 5 + number * _CAPTION_LINE), line, _CAPTION_SIZE, "on-plate", "left")


def _caption(scene: Scene) -> str:
    """A look's answer, with codes for the names that the font lacks."""
    if scene.look is None:
        return ""
    caption = scene.look.caption
    for token, _ in sorted(scene.standing, key=lambda placed: -len(placed.token.name)):
        if token.name in caption and drawable(token.name) != token.name:
            caption = caption.replace(token.name, token.code)
    return drawable(caption)


def _axes(frame: Box, origin: XY, scale: float) -> Iterator[Shape]:
    step = next((step for step in (1, 5, 10, 20) if step * scale >= _CLOSEST_NUMBERS), 50)

    def numbers(first: float, last: float) -> range:
        return range(math.ceil(round(first / scale, 6) / step) * step, math.floor(round(last / scale, 6)) + 1, step)

    for x in numbers(frame.left - origin[0], frame.right - origin[0]):
        yield written((origin[0] + x * scale, frame.bottom + 9), str(x), _AXIS_SIZE, "faint-ink")
    for y in numbers(origin[1] - frame.bottom, origin[1] - frame.top):
        yield written((frame.left - 4, origin[1] - y * scale), str(y), _AXIS_SIZE, "faint-ink", "right")


# Under the map


def _lists(scene: Scene, listed: DisplayList) -> Iterator[list[_Item]]:
    """The tags that found no room, the fallen, and the stands that are Up, each with its codes."""
    names = warband_names([*(token for token, _ in scene.standing), *scene.fallen, *scene.up])

    def name_of(band: Sequence[Token]) -> str:
        return (len(band) == 1 and shortened(band[0].name)) or names[band[0].seat, band[0].warband]

    fallen = [Tag(band, name_of(band)) for band in by_warband(scene.fallen)]
    up = [Tag(band, name_of(band), shared_states(band)) for band in by_warband(scene.up)]
    yield [_with_codes(tag) for tag in listed.left_over]
    if fallen:
        yield [_sign("Fell", "cross", "harm", "on-plate"), *map(_with_codes, fallen)]
    if up:
        yield [_sign("Up", "up", "air-ink", "on-plate"), *map(_with_codes, up)]


def _with_codes(tag: Tag) -> _Item:
    codes = codes_of(tag.tokens, 3)
    if codes_of(tag.tokens, 1).rstrip("…") not in tag.name:
        tag = replace(tag, name=f"{tag.name} {codes}")
    return _Item(tag.width, list(tag.shapes(0, 0)), tag.tokens[0].seat)


def _legend(scene: Scene, listed: DisplayList) -> tuple[list[_Item], list[_Item]]:
    """The players, and then those signs that the map uses."""
    letters = {token.seat: side_letter(token) for token, _ in scene.standing}
    short = {seat: fitted(drawable(scene.player(seat)), TEXT_SIZE, 110) for seat in sorted(letters)}
    players = []
    for seat, name in told_apart(short, lambda seat: f"{short[seat] or 'Player'} (P{seat + 1})").items():
        swatch = Disc((8, 0), 8, "fill", "edge"), written((8, 0), letters[seat], 11, "on-fill")
        players.append(_words(name, "on-plate", swatch)._replace(seat=seat))

    badges = [counter.token.badge for counter in listed.counters]
    used = (
        (_words("leader", swatch=crown((8, 0), 16)), any(badge.leads for badge in badges)),
        (_sign("altitude", "up", "air-ink"), any(badge.altitude for badge in badges)),
        (_sign("has acted", "tick", "acted"), any(badge.acted for badge in badges)),
        (_sign("wounds left", "heart", "harm"), any(badge.wounds_taken for badge in badges)),
        (_words("in the way", swatch=[Plate(Box(1, -7, 15, 7), 3, "harm")]), scene.look and scene.look.blockers),
    )
    unnamed = {
        piece.kind
        for piece in filter(scene.window.shows, scene.board.terrain)
        if piece.kind not in piece.name.casefold()
    }
    return players, [sign for sign, is_used in used if is_used] + [_terrain(kind) for kind in Kind if kind in unnamed]


def _terrain(kind: Kind) -> _Item:
    colour = colour_of(kind)
    swatch: list[Shape] = [Plate(Box(0, -8, 16, 8), 3, colour, f"{colour}-edge", 0.8)]
    if MOTIFS[kind]:
        swatch.append(Symbol((8, 0), MOTIFS[kind], 12, f"{colour}-edge"))
    return _words(kind, swatch=swatch)


def _sign(meaning: str, symbol: str, colour: str, ink: str = "faint-ink") -> _Item:
    return _words(meaning, ink, [Symbol((8, 0), symbol, 14, colour)])


def _words(text: str, ink: str = "faint-ink", swatch: Sequence[Shape] = ()) -> _Item:
    indent = _SIGN if swatch else 0
    return _Item(indent + width(text, TEXT_SIZE), [*swatch, written((indent, 0), text, TEXT_SIZE, ink, "left")])


def _in_rows(items: Sequence[_Item], room: float, most: int) -> list[list[_Item]]:
    """With a count in place of those that do not fit."""
    rows: list[list[_Item]] = []
    for placed, item in enumerate(items):
        spare = room - sum(other.width + _GAP for other in rows[-1]) if rows else 0
        if len(rows) == most and placed < len(items) - 1:
            spare -= _words(f"and {len(items)} more").width + _GAP
        if item.width <= spare:
            rows[-1].append(item)
        elif len(rows) < most:
            rows.append([item])
        else:
            rows[-1].append(_words(f"and {len(items) - placed} more"))
            break
    return rows
