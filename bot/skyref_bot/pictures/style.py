"""Sizes and colours. A phone shows the page at about a third of its width, so text is large."""

from dataclasses import dataclass
from typing import Literal

PAGE_WIDTH = 1200
MARGIN = 24
TITLE_SIZE = 46
TEXT_SIZE = 32

PAPER = "#ffffff"
TABLE = "#f5f1e4"
INK = "#20242b"
FAINT_INK = "#59606b"
AIR = "#ffd84d"
AIR_EDGE = "#9a7b00"
LOSS = "#fdeaea"
SKY = "#e4f0fa"
ACTED = "#2b7a4b"
HARM = "#d7191c"


@dataclass(frozen=True)
class Side:
    """Dark or light, with one of three rims: no two sides look alike even in grey."""

    fill: str
    edge: str
    text: str
    line: str
    """For its arrows, and its dots on the inset."""
    rim: Literal["plain", "ring", "studs"]


_SIDES = (
    Side("#17488f", "#0b2550", PAPER, "#3f74c4", "plain"),
    Side("#ffc890", "#a83c00", "#3d1500", "#e07b1a", "plain"),
    Side("#14603c", "#08331f", PAPER, "#23915d", "ring"),
    Side("#fde0f1", "#a01a6c", "#520a36", "#c9479a", "ring"),
    Side("#33302e", "#000000", PAPER, "#55504c", "studs"),
    Side("#d3f5f7", "#05707a", "#03363b", "#1499a6", "studs"),
)


def side(seat: int) -> Side:
    return _SIDES[seat % len(_SIDES)]
