"""What a picture shows, and the same in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.board.state import Board, Piece, Point, show_point
from skyref_rules.core.numbers import show
from skyref_rules.core.words import clipped, counted, listed

LONGEST_ALT_TEXT = 1000


@dataclass(frozen=True)
class Token:
    """How to show a unit. It has an altitude only while it is airborne."""

    unit: int
    name: str
    seat: int
    altitude: Fraction | None = None
    note: str = ""
    shows_facing: bool = False


@dataclass(frozen=True)
class Look:
    """A corridor between two bases. Its blockers are terrain by name and units by id."""

    outline: tuple[Point, ...]
    blockers: tuple[str | int, ...] = ()
    caption: str = ""


@dataclass(frozen=True)
class Scene:
    board: Board
    tokens: tuple[Token, ...]
    players: Sequence[str]
    title: str
    measure: str = '"'
    up: tuple[Token, ...] = ()
    around: Point | None = None
    look: Look | None = None

    def placed(self) -> list[tuple[Token, Piece]]:
        """The tokens that are on the table, each with its base."""
        pieces = {piece.unit: piece for piece in self.board.pieces}
        return [(token, pieces[token.unit]) for token in self.tokens if token.unit in pieces]

    def player(self, seat: int) -> str:
        return self.players[seat] if seat < len(self.players) else f"Player {seat + 1}"

    def length(self, value: Fraction) -> str:
        return f"{show(value)}{' ' if self.measure.isalpha() else ''}{self.measure}"


def alt_text(scene: Scene) -> str:
    """The picture in words. Long lists are cut evenly, so that no side goes unmentioned."""
    for most in (40, 24, 16, 12, 8, 6, 4, 3, 2, 1):
        text = " ".join(_sentences(scene, most))
        if len(text) <= LONGEST_ALT_TEXT:
            break
    return clipped(text, LONGEST_ALT_TEXT)


def _sentences(scene: Scene, most: int) -> Iterator[str]:
    board, placed = scene.board, scene.placed()
    if scene.title:
        yield f"{clipped(scene.title, 100).rstrip('.')}."
    close = f", seen close around {show_point(scene.around)}" if scene.around else ""
    yield f"A map of the table, {scene.length(board.width)} by {scene.length(board.depth)}{close}."
    if scene.look and scene.look.caption:
        yield f"{clipped(scene.look.caption, 200).rstrip('.')}."
    for seat in sorted({token.seat for token, _ in placed}):
        side = [(token, piece) for token, piece in placed if token.seat == seat]
        units = [_unit(scene, token, piece) for token, piece in side[:most]]
        more = [f"{len(side) - most} more"] if len(side) > most else []
        yield f"{clipped(scene.player(seat), 32)}: {'; '.join(units + more)}."
    if scene.up:
        yield f"Up: {listed((clipped(token.name, 32) for token in scene.up), most=most)}."
    for token, _ in placed:
        if (move := board.last_move) and move.unit == token.unit and move.path:
            yield f"Last move: {clipped(token.name, 32)}, from {show_point(move.path[0])}."
    if board.terrain:
        terrain = (f"{clipped(t.name, 32)} ({t.kind}, {scene.length(t.height)} high)" for t in board.terrain)
        yield f"{counted(len(board.terrain), 'piece')} of terrain: {listed(terrain, most=most)}."


def _unit(scene: Scene, token: Token, piece: Piece) -> str:
    altitude = f", altitude {scene.length(token.altitude)}" if token.altitude is not None else ""
    note = f" ({token.note})" if token.note else ""
    return f"{clipped(token.name, 32)} at {show_point(piece.at)}{altitude}{note}"
