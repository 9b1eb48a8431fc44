"""Choosing the part of the table to show."""

from collections.abc import Sequence

from skyref_bot.pictures.scene import Window
from skyref_rules.board.plane import XY
from skyref_rules.board.state import Board

CLOSE_UP = 18
"""How wide a window is around a small action: the widest at which a phone can read the code on a 1" base."""
_MARGIN = 2.5
_FLATTEST = 0.7
_HARDLY_A_CROP = 0.8


def whole_table(board: Board) -> Window:
    return Window(0, 0, float(board.width), float(board.depth))


def framed(board: Board, spots: Sequence[XY], least: float = CLOSE_UP) -> Window:
    """The window that holds some spots, with room around them for labels."""
    table = whole_table(board)
    if not spots:
        return table
    xs, ys = zip(*spots, strict=True)
    wide, high = max(xs) - min(xs), max(ys) - min(ys)
    margin = _MARGIN + max(wide, high) / 20
    across = max(wide + 2 * margin, high + 2 * margin, least)
    up = max(high + 2 * margin, across * _FLATTEST)
    across, up = min(across, table.across), min(up, table.up)
    if across * up > _HARDLY_A_CROP * table.across * table.up:
        return table
    left = _start((min(xs) + max(xs)) / 2, across, table.across)
    return Window(left, _start((min(ys) + max(ys)) / 2, up, table.up), across, up)


def _start(middle: float, length: float, side: float) -> float:
    """Where a span begins, once it is slid onto the table."""
    return min(max(middle - length / 2, 0), side - length)
