"""Sizes and colours. A phone shows the page at about a third of its width, so text is large."""

from dataclasses import dataclass
from typing import Literal

PAGE_WIDTH = 1200
MARGIN = 28
TITLE_SIZE = 46
TEXT_SIZE = 31

PAPER = "#ffffff"
TABLE = "#f5f1e4"
INK = "#20242b"
FAINT_INK = "#59606b"
AIR = "#ffd84d"
SKY = "#e4f0fa"
MOVE = "#7a1fa2"
BLOCKED = "#d7191c"


@dataclass(frozen=True)
class Side:
    """Dark or light, with one of three rims: no two sides look alike even in grey."""

    fill: str
    edge: str
    text: str
    rim: Literal["plain", "ring", "studs"]


_SIDES = (
    Side("#17488f", "#0b2550", PAPER, "plain"),
    Side("#ffe0c2", "#a83c00", "#4d1b00", "plain"),
    Side("#14603c", "#08331f", PAPER, "ring"),
    Side("#fde0f1", "#a01a6c", "#520a36", "ring"),
    Side("#33302e", "#000000", PAPER, "studs"),
    Side("#d3f5f7", "#05707a", "#03363b", "studs"),
)


def side(seat: int) -> Side:
    return _SIDES[seat % len(_SIDES)]
