"""What happened on the table, read from a run of battles, oldest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from skyref_rules.army.badge import Badge
from skyref_rules.army.battle import Battle
from skyref_rules.board.state import Board, Move, Piece, Point


@dataclass(frozen=True)
class Changes:
    moves: tuple[Move, ...]
    last_stood: dict[int, Piece]
    """For each unit that has fallen or gone Up."""
    new_wounds: dict[int, int]
    involved: frozenset[int]
    deploying: bool
    """Whether a side has put down its first units."""


def changes_in(battles: Sequence[Battle[Any]]) -> Changes:
    first, last = battles[0], battles[-1]
    if len(battles) == 1:
        return Changes((), {}, {}, frozenset(), deploying=False)
    tables = [{unit.id: piece for unit, piece in battle.placed()} for battle in battles]
    badges_before = {unit.id: first.badge(unit) for unit in first.units}
    ever_stood = {unit: piece for table in tables for unit, piece in table.items()}
    moves = _moves(battles, tables)
    last_stood, new_wounds, involved = {}, {}, {move.unit for move in moves}
    for unit in last.units:
        now = last.badge(unit)
        before = badges_before.get(unit.id, now)
        if now.wounds_taken > before.wounds_taken:
            new_wounds[unit.id] = now.wounds_taken - before.wounds_taken
        if unit.id in ever_stood and not last.in_play(unit):
            # A model can be moved and killed in one entry, and some games leave its base where it fell.
            fell_at = last.board.piece(unit.id) if last.board else None
            last_stood[unit.id] = fell_at or ever_stood[unit.id]
        if tables[0].get(unit.id) != tables[-1].get(unit.id) or _is_news(before, now):
            involved.add(unit.id)
    return Changes(
        moves=tuple(move for move in moves if move.unit in tables[-1] or move.unit in last_stood),
        last_stood=last_stood,
        new_wounds=new_wounds,
        involved=frozenset(involved | set(last_stood)),
        deploying=any(_is_deployed(last, seat) and not _is_deployed(first, seat) for seat in range(last.most_players)),
    )


def recorded_moves(board: Board | None) -> tuple[Move, ...]:
    """The paths that a board remembers, of units that still stand at the ends of them."""
    if board is None:
        return ()
    moves = board.last_moves or ((board.last_move,) if board.last_move else ())
    return tuple(move for move in moves if (piece := board.piece(move.unit)) and move.path[-1:] == (piece.at,))


def _is_deployed(battle: Battle[Any], seat: int) -> bool:
    return any(battle.piece(unit) for unit in battle.side(seat))


def _is_news(before: Badge, now: Badge) -> bool:
    """What a new turn clears, such as having acted, is not."""
    newly_marked = not set(now.marks) <= set(before.marks)
    newly_acted = now.acted and not before.acted
    return newly_marked or newly_acted or now.wounds_taken != before.wounds_taken or now.altitude != before.altitude


def _moves(battles: Sequence[Battle[Any]], tables: Sequence[dict[int, Piece]]) -> list[Move]:
    """One path for each unit: the way it went where that is recorded, and otherwise straight."""
    paths: dict[int, list[Point]] = {}
    for (earlier, start), (later, end) in pairwise(zip(battles, tables, strict=True)):
        old = set(recorded_moves(earlier.board))
        recorded = {move.unit: move.path for move in recorded_moves(later.board) if move not in old}
        for unit, piece in end.items():
            if unit not in start:
                paths.pop(unit, None)
                continue
            origin, way = start[unit].at, recorded.get(unit, ())
            if way and way[0] == origin:
                paths.setdefault(unit, [origin]).extend(way[1:])
            elif piece.at != origin:
                _jump(paths.setdefault(unit, [origin]), piece.at)
    return [Move(unit=unit, path=tuple(path)) for unit, path in paths.items() if len(set(path)) > 1]


def _jump(path: list[Point], to: Point) -> None:
    """A jump back to a spot on its own path is an undo, which leaves no trace."""
    if to in path:
        del path[path.index(to) + 1 :]
    else:
        path.append(to)
