"""Each activation with the positions on either side of it. They are read one at a time, to need little memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from skyref_bot.web.report.log import Activation, Log
from skyref_rules.position import Position

_UNITS_READ = 16_000
"""Over all positions, each of which is also drawn. With 17 models a side, that is nearly 300."""
_UNITS_A_POSITION_WEIGHS = 20


@dataclass(frozen=True)
class Step:
    activation: Activation
    entries: range
    """The activation's, and those of any before it that were skipped."""
    before: Position
    after: Position


@dataclass(frozen=True)
class Reading:
    """Which stored positions to read, by their entries."""

    stored: set[int]
    entries: set[int]
    skipped: set[Activation]
    """Those that there is no room for."""
    is_light: bool
    """Whether there is time to put labels on every step's board, which is most of the work of drawing one."""


def worth_reading(log: Log, stored: Sequence[int]) -> Reading:
    """In a huge game, the ends of turns come first, then both sides of each correction, then the rest."""
    battle, has_position = log.game.battle, set(stored)
    pieces_of_terrain = len(battle.board.terrain) if battle.board else 0
    room = _UNITS_READ // (battle.enlisted + pieces_of_terrain + _UNITS_A_POSITION_WEIGHS)
    ends = {activation: n for activation in log.activations for n in activation.entries if n in has_position}
    turn_ends = {activation.turn: n for activation, n in ends.items()}.values()
    around_corrections = [n for pair in pairwise(stored) if pair[1] in log.corrections.corrected_by for n in pair]
    without_events = [n for n in stored if n <= log.last_old]
    chosen = {stored[0], stored[-1]}
    for wanted in (turn_ends, around_corrections, ends.values(), without_events):
        chosen |= _spread(sorted(set(wanted) - chosen), room - len(chosen))
    skipped = {activation for activation, n in ends.items() if n not in chosen}
    # In free play, an attack that misses stores no position, but is drawn all the same.
    misses = [each for each in log.activations if each not in ends and any(log[n].attacks for n in each.entries)]
    is_light = len(ends) + len(misses) <= room // 2
    return Reading(has_position, chosen, skipped.union(misses[max(room - len(chosen), 0) :]), is_light)


def _spread(numbers: Sequence[int], most: int) -> set[int]:
    count = min(most, len(numbers))
    return {numbers[place * len(numbers) // count] for place in range(count)}


def steps_of(log: Log, reading: Reading, positions: Iterable[tuple[int, Position]]) -> Iterator[Step]:
    each_entry = _after_each_entry(log, reading, iter(positions))
    before, first = None, 1
    for activation in log.activations:
        *_, after = islice(each_entry, len(activation.entries))
        # Once a position has been skipped, the table is not known until another is read.
        is_stale = after is before and not reading.stored.isdisjoint(range(first, activation.entries.start))
        if activation not in reading.skipped and not is_stale:
            yield Step(activation, range(first, activation.entries.stop), before or after, after)
            before, first = after, activation.entries.stop


def _after_each_entry(log: Log, reading: Reading, positions: Iterator[tuple[int, Position]]) -> Iterator[Position]:
    """The latest position that was read. On the way, it gives events to the entries that were stored with none."""
    _, position = next(positions)
    yield position
    amended, before_roll = log.game.notes.amended, {}
    for n in range(2, len(log.entries) + 1):
        before = position
        if n in reading.entries:
            _, position = next(positions)
        if n <= log.last_old:
            if n in amended.values():
                before_roll[n] = before
            if n in amended:
                log.infer_events(n, before_roll[amended[n]], position)
            elif n not in log.corrections.corrected_by:
                log.infer_events(n, before, position)
        yield position
