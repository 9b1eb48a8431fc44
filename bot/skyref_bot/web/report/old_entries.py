"""Entries that releases 1.0 and 1.1 wrote. They are hashed and cannot be rewritten, so what they lack is worked out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import dist

from skyref_bot.model.game import Entry
from skyref_bot.pictures.changes import recorded_moves
from skyref_rules.board.plane import xy
from skyref_rules.board.state import Point
from skyref_rules.core.events import Attacked, Destroyed, Event, Moved, Placed, Wounded
from skyref_rules.position import AnyBattle, Position

# The words of 1.0, which has no keys for these. They end their line, so no player's reason can pass for them.
_UNDOES = re.compile(r"Entry (\d+) is undone: ")
_REVERSES = re.compile(r".* Entry (\d+) is reversed\.$", re.MULTILINE)
_NOT_APPLIED = "The table has changed since, so I have left it alone"


def last_old_entry(entries: Sequence[Entry]) -> int:
    """A game may have begun under an old release, and gone on under this one."""
    return next((entry.body["n"] - 1 for entry in entries if "events" in entry.body), len(entries))


def with_corrections(entry: Entry) -> Entry:
    """With the `undoes` or `reverses` that it would have today."""
    command, text = entry.body["command"], entry.body["text"]
    if command == "/undo" and (undone := _UNDOES.match(text)):
        return replace(entry, body={"undoes": [int(undone[1])]} | entry.body)
    if command.startswith(("/agree", "/game settle")) and (reversed_ := _REVERSES.match(text)):
        return replace(entry, body={"reverses": [int(reversed_[1])]} | entry.body)
    return entry


def was_not_applied(entry: Entry) -> bool:
    return bool(entry.body["command"].startswith("/agree") and _NOT_APPLIED in entry.body["text"])


def with_events(entry: Entry, before: Position, after: Position) -> Entry:
    """With such events as the positions on either side of it show."""
    attacks = (Attacked(attacker=attacker, target=target, name="Attack") for attacker, target in entry.attacks)
    events = [*_moves(before, after), *attacks, *_harm(before.battle, after.battle)]
    return replace(entry, body=entry.body | {"events": [event.to_json() for event in events]})


def _moves(before: Position, after: Position) -> Iterator[Event]:
    """A board remembers the last path or so. Any other unit went straight, or during set-up was put down again."""
    starts = {unit.id: piece.at for unit, piece in before.battle.placed()}
    paths = {move.unit: move.path for move in recorded_moves(after.battle.board)}
    for unit, piece in after.battle.placed():
        start, path = starts.get(unit.id), paths.get(unit.id, ())
        if piece.at == start:
            continue
        if start and path[:1] == (start,):
            yield _moved(unit.id, path)
        elif start and after.match.begun:
            yield _moved(unit.id, (start, piece.at))
        else:
            yield Placed(unit=unit.id, at=piece.at)


def _moved(unit: int, path: tuple[Point, ...]) -> Moved:
    length = sum(dist(xy(here), xy(there)) for here, there in pairwise(path))
    return Moved(unit=unit, distance=round(Fraction(length), 3), path=path)


def _harm(before: AnyBattle, after: AnyBattle) -> Iterator[Event]:
    earlier = {unit.id: unit for unit in before.units}
    for unit in after.units:
        was = earlier.get(unit.id)
        if was is None or was == unit:
            continue
        then, now = before.badge(was), after.badge(unit)
        if now.wounds_taken > then.wounds_taken:
            yield Wounded(unit=unit.id, wounds=now.wounds_taken - then.wounds_taken)
        if unit.destroyed and not was.destroyed:
            yield Destroyed(unit=unit.id)
        elif now.up and not then.up:
            yield Placed(unit=unit.id)
