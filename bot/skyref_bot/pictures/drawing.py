"""The whole picture: a heading, the map with its axes, and the panels below."""

from collections.abc import Mapping, Sequence
from io import BytesIO

from PIL import Image

from skyref_bot.pictures import ground, lettering, overlays, style
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.counters import Counter, Inscription, counters, draw_counter, inscriptions
from skyref_bot.pictures.labels import Labels, lay_out
from skyref_bot.pictures.panels import panels
from skyref_bot.pictures.scene import Scene
from skyref_bot.pictures.view import WIDEST, View
from skyref_rules.board.plane import xy
from skyref_rules.core.numbers import show

_TITLE_HEIGHT = 88
_CAPTION_SIZE, _CAPTION_LINE = 36, 46
_AXIS_SIZE, _AXIS_HEIGHT = 29, 58
_TEXT_WIDTH = style.PAGE_WIDTH - 2 * style.MARGIN


def draw(scene: Scene) -> bytes:
    """The scene as a PNG. The same scene gives the same bytes, from any thread."""
    view = View.of(scene)
    shown = counters(scene, view)
    written = inscriptions(shown)
    labels = lay_out(scene, view, shown, written)
    below = panels(scene, shown, labels)
    caption = lettering.drawable(scene.look.caption) if scene.look else ""
    lines = lettering.wrapped(caption, _CAPTION_SIZE, _TEXT_WIDTH, 3)

    width, height = view.size
    left = style.PAGE_WIDTH - style.MARGIN - (WIDEST + width) // 2
    top = _TITLE_HEIGHT + len(lines) * _CAPTION_LINE + (12 if lines else 0)
    bottom = top + height + _AXIS_HEIGHT
    page = Canvas(style.PAGE_WIDTH, bottom + sum(panel.height for panel in below) + 6, style.PAPER)
    _draw_heading(page, scene, lines)
    page.paste(_map(scene, view, shown, written, labels), left, top)
    _draw_axes(page, view, Box(left, top, left + width, top + height))
    for panel in below:
        panel.draw(page, bottom)
        bottom += panel.height
    return _png(page.finished())


def _map(
    scene: Scene, view: View, shown: Sequence[Counter], written: Mapping[int, Inscription], labels: Labels
) -> Canvas:
    canvas = Canvas(*view.size, style.TABLE)
    ground.draw_terrain(canvas, view, scene.board.terrain)
    ground.draw_grid(canvas, view)
    if scene.look:
        overlays.draw_corridor(canvas, view, scene.board, scene.look)
    elif move := scene.board.last_move:
        radius = next((counter.radius for counter in shown if counter.token.unit == move.unit), 0)
        overlays.draw_move(canvas, [view.pixel(xy(point)) for point in move.path], radius + 4)
    for label in labels.units:
        label.draw_pointer(canvas)
    for counter in shown:
        draw_counter(canvas, counter, written.get(counter.token.unit))
    if scene.look:
        overlays.ring_blockers(canvas, view, scene.board, scene.look)
    for name in labels.terrain:
        name.draw(canvas)
    for label in labels.units:
        label.tag.draw(canvas, label.box)
    return canvas


def _draw_heading(page: Canvas, scene: Scene, caption: Sequence[str]) -> None:
    size = f"{show(scene.board.width)} × {scene.length(scene.board.depth)}"
    room = _TEXT_WIDTH - lettering.width(size, style.TEXT_SIZE) - style.MARGIN
    title = lettering.fitted(lettering.drawable(scene.title), style.TITLE_SIZE, room)
    page.text((style.MARGIN, 44), title, style.TITLE_SIZE, style.INK)
    page.text((style.PAGE_WIDTH - style.MARGIN, 48), size, style.TEXT_SIZE, style.FAINT_INK, "r")
    for number, line in enumerate(caption):
        page.text((style.MARGIN, _TITLE_HEIGHT + 12 + number * _CAPTION_LINE), line, _CAPTION_SIZE, style.INK)


def _draw_axes(page: Canvas, view: View, frame: Box) -> None:
    page.plate(frame.grown(2), None, style.FAINT_INK, 2, corner=0)
    for number, x in view.columns(view.ruling):
        x += frame.left
        page.line([(x, frame.bottom), (x, frame.bottom + 9)], style.FAINT_INK, 2)
        page.text((x, frame.bottom + 27), str(number), _AXIS_SIZE, style.FAINT_INK, "m")
    for number, y in view.rows(view.ruling):
        y += frame.top
        page.line([(frame.left - 9, y), (frame.left, y)], style.FAINT_INK, 2)
        page.text((frame.left - 15, y), str(number), _AXIS_SIZE, style.FAINT_INK, "r")


def _png(image: Image.Image) -> bytes:
    """With a palette, which keeps the file small."""
    file = BytesIO()
    image.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
