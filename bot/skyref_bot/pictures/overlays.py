"""What is marked on top of the table: the last move, or a look's corridor and what blocks it."""

import math
from collections.abc import Iterator

import shapely

from skyref_bot.pictures import style
from skyref_bot.pictures.canvas import Canvas
from skyref_bot.pictures.scene import Look
from skyref_bot.pictures.view import View
from skyref_rules.board.plane import XY, Frame, xy
from skyref_rules.board.shapes import footprint
from skyref_rules.board.state import Board

_ARROWHEAD = 22


def draw_move(canvas: Canvas, spots: list[XY], stop_short: float = 0) -> None:
    """An arrow along some pixels, from a ring where the unit stood to the edge of its counter."""
    if len(spots) < 2:
        return
    back = Frame.towards(spots[-1], spots[-2])
    tip = max(0, min(stop_short, math.dist(*spots[-2:]) - _ARROWHEAD))
    shaft = [*spots[:-1], back.on_table(min(tip + _ARROWHEAD / 2, math.dist(*spots[-2:])))]
    canvas.line(shaft, style.PAPER, 9)
    canvas.line(shaft, style.MOVE, 5)
    barbs = (back.on_table(tip + _ARROWHEAD, side * _ARROWHEAD / 2) for side in (-1, 1))
    canvas.polygon([back.on_table(tip), *barbs], style.MOVE)
    canvas.disc(spots[0], 9, style.PAPER, style.MOVE, 4)


def draw_corridor(canvas: Canvas, view: View, board: Board, look: Look) -> None:
    corners = [view.pixel(xy(point)) for point in look.outline]
    if len(corners) < 3:
        return
    canvas.polygon(corners, "#fff6a8b0", style.INK, 2.5)
    corridor = shapely.convex_hull(shapely.multipoints(corners))
    for outline in _blockers(view, board, look):
        within = shapely.make_valid(shapely.Polygon(outline)).intersection(corridor)
        for part in shapely.get_parts(within):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                canvas.polygon([(x, y) for x, y in part.exterior.coords], style.BLOCKED, style.INK, 2)


def ring_blockers(canvas: Canvas, view: View, board: Board, look: Look) -> None:
    """Drawn after the counters, so that a model in the way is marked too."""
    for outline in _blockers(view, board, look):
        canvas.polygon(outline, None, style.BLOCKED, 5)


def _blockers(view: View, board: Board, look: Look) -> Iterator[list[XY]]:
    yield from (view.outline(footprint(piece)) for piece in board.terrain if piece.name in look.blockers)
    yield from (view.outline(footprint(piece)) for piece in board.pieces if piece.unit in look.blockers)
