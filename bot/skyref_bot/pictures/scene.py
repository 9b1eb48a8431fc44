"""What a picture shows, in the table's own units."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from skyref_rules.army.badge import Badge
from skyref_rules.board.state import Board, Move, Piece, Point
from skyref_rules.core.numbers import show


@dataclass(frozen=True)
class Token:
    unit: int
    code: str
    name: str
    seat: int
    warband: str
    badge: Badge
    new_wounds: int = 0
    """Taken in the time that the scene covers."""


class Placed(NamedTuple):
    token: Token
    piece: Piece


@dataclass(frozen=True)
class Look:
    """A corridor between two bases. Its blockers are terrain by name and units by id."""

    outline: tuple[Point, ...]
    blockers: tuple[str | int, ...] = ()
    caption: str = ""


@dataclass(frozen=True)
class Window:
    """A part of the table."""

    left: float
    bottom: float
    across: float
    up: float

    def shows(self, piece: Piece) -> bool:
        """Whether any of a base may be inside."""
        reach = float(max(piece.base.width, piece.base.depth or 0)) / 2
        x, y = float(piece.at[0]) - self.left, float(piece.at[1]) - self.bottom
        return -reach < x < self.across + reach and -reach < y < self.up + reach


@dataclass(frozen=True)
class Scene:
    board: Board
    window: Window
    title: str
    players: Sequence[str]
    measure: str = '"'
    standing: tuple[Placed, ...] = ()
    up: tuple[Token, ...] = ()
    departed: tuple[Placed, ...] = ()
    """Those that fell or went Up in the time that the scene covers, each where it last stood."""
    moves: tuple[Move, ...] = ()
    attacks: tuple[tuple[int, int], ...] = ()
    """Each attacker and its target, by id."""
    involved: frozenset[int] = frozenset()
    """The units that the scene is about."""
    planned: bool = False
    """Whether the moves are yet to be made."""
    look: Look | None = None

    @property
    def cropped(self) -> bool:
        return self.window != Window(0, 0, float(self.board.width), float(self.board.depth))

    @property
    def fallen(self) -> list[Token]:
        return [token for token, _ in self.departed if not token.badge.up]

    def in_window(self) -> list[Placed]:
        return [placed for placed in self.standing if self.window.shows(placed.piece)]

    def player(self, seat: int) -> str:
        return self.players[seat] if seat < len(self.players) else f"Player {seat + 1}"

    def length(self, value: Fraction) -> str:
        return f"{show(value)}{' ' if self.measure.isalpha() else ''}{self.measure}"
