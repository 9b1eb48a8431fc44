"""What a picture shows, in the table's own units: who stands where, what has happened, and the crop that holds it."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from skyref_bot.pictures.changes import changes_in, recorded_moves
from skyref_bot.pictures.shapes import Box
from skyref_bot.pictures.symbols import symbol_for
from skyref_rules.army.badge import Badge
from skyref_rules.army.battle import Battle, board_of
from skyref_rules.board.plane import XY, xy
from skyref_rules.board.state import Board, Move, Piece, Point, Terrain
from skyref_rules.core.numbers import show
from skyref_rules.position import Position

_CLOSE_UP = 18
"""How wide a window is around a small action: the widest at which a phone can make out a 1" base."""
_NARROWEST_LOOK = 10
_MARGIN = 2.5
_FLATTEST = 0.7
_HARDLY_A_CROP = 0.8


@dataclass(frozen=True)
class Token:
    unit: int
    code: str
    name: str
    seat: int
    warband: str
    symbol: str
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

    @property
    def box(self) -> Box:
        """As it is drawn."""
        return Box(self.left, -self.bottom - self.up, self.left + self.across, -self.bottom)

    def shows(self, piece: Piece | Terrain) -> bool:
        """Whether any of it may be inside."""
        left, bottom, right, top = piece.box
        return (
            self.left < right
            and left < self.left + self.across
            and self.bottom < top
            and bottom < self.bottom + self.up
        )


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
        return self.window != whole_table(self.board)

    @property
    def fallen(self) -> list[Token]:
        return [token for token, _ in self.departed if not token.badge.up]

    def in_window(self) -> list[Placed]:
        return [placed for placed in self.standing if self.window.shows(placed.piece)]

    def player(self, seat: int) -> str:
        return self.players[seat] if seat < len(self.players) else f"Player {seat + 1}"

    def length(self, value: Fraction) -> str:
        return f"{show(value)}{' ' if self.measure.isalpha() else ''}{self.measure}"


def scene_of(
    position: Position,
    names: Sequence[str],
    around: Point | None = None,
    look: Look | None = None,
    *,
    since: Iterable[Position] = (),
    planned: bool = False,
    attacks: Sequence[tuple[int, int]] = (),
    whole: bool = False,
    sides: Collection[int] = (),
) -> Scene:
    """A position, cropped to what has happened.

    `since` holds earlier positions, oldest first. One is enough, but with each step between them a move is shown
    along its real path. `attacks` are pairs of attacker and target, by id. For a preview, pass the position that
    the order would leave, the present one in `since`, and `planned`. `around`, `look` and `whole` override the crop.
    The crop also holds every unit of the seats in `sides`.
    """
    battle: Battle[Any] = position.battle
    board = board_of(battle)
    changes = changes_in([*(earlier.battle for earlier in since), battle])
    tokens = {
        unit.id: Token(
            unit=unit.id,
            code=unit.code,
            name=unit.name,
            seat=unit.seat,
            warband=battle.warband_of(unit).name,
            symbol=symbol_for(unit),
            badge=battle.badge(unit),
            new_wounds=changes.new_wounds.get(unit.id, 0),
        )
        for unit in battle.units
    }
    scene = Scene(
        board=board,
        window=whole_table(board),
        title=f"{'Preview' if planned else battle.title}, {position.match.turn_of}",
        players=names,
        measure=battle.measure,
        standing=tuple(Placed(tokens[unit.id], piece) for unit, piece in battle.placed()),
        up=tuple(token for token in tokens.values() if token.badge.up),
        departed=tuple(Placed(tokens[unit], piece) for unit, piece in changes.last_stood.items()),
        moves=changes.moves,
        attacks=tuple(attacks),
        involved=changes.involved.union(*attacks),
        planned=planned,
        look=look,
    )
    if look and look.outline:
        corners = [xy(point) for point in look.outline]
        ends = frozenset(_nearest(scene, corner) for corner in corners)
        return replace(scene, window=framed(board, corners, _NARROWEST_LOOK), involved=ends)
    if around:
        x, y = xy(around)
        reach = _CLOSE_UP / 3
        scene = replace(scene, window=framed(board, [(x - reach, y - reach), (x + reach, y + reach)]))
    elif not whole and not changes.deploying:
        scene = replace(scene, window=framed(board, list(_action(scene, sides))))
    if scene.involved or look or planned:
        return scene
    on_table = {token.unit for token, _ in scene.standing}
    return replace(scene, moves=tuple(move for move in recorded_moves(board) if move.unit in on_table))


def _nearest(scene: Scene, spot: XY) -> int:
    return min(scene.standing, key=lambda placed: math.dist(xy(placed.piece.at), spot)).token.unit


def _action(scene: Scene, sides: Collection[int]) -> Iterator[XY]:
    """The spots that the picture must hold."""
    for move in scene.moves:
        yield from map(xy, move.path)
    for token, piece in (*scene.standing, *scene.departed):
        if token.unit in scene.involved or (scene.involved and token.seat in sides):
            (x, y), reach = xy(piece.at), float(piece.base.width) / 2
            yield from ((x - reach, y - reach), (x + reach, y + reach))


def whole_table(board: Board) -> Window:
    return Window(0, 0, float(board.width), float(board.depth))


def framed(board: Board, spots: Sequence[XY], least: float = _CLOSE_UP) -> Window:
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
