"""A game's entries: how they group into activations, what happened in each, and how much of that stands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from skyref_bot.model.game import Entry, Game
from skyref_bot.web.report import old_entries
from skyref_bot.web.report.corrections import Corrections
from skyref_rules.core.events import Destroyed, Event, Moved, Placed, Wounded
from skyref_rules.position import Position

Change = Moved | Placed | Wounded | Destroyed


@dataclass(frozen=True)
class Activation:
    """The entries of one order in one turn, or a single entry that was no part of an order."""

    turn: int
    entries: range
    order: str | None
    """Its words. They are empty for a plan, whose words are never public."""
    began_at: int
    """An order that paused goes on after other entries."""


class Log:
    """Entries are counted from 1."""

    def __init__(self, game: Game, entries: Sequence[Entry]) -> None:
        self.game = game
        self.last_old = old_entries.last_old_entry(entries)
        """Up to here, an entry has events only once `infer_events` has given it some."""
        self.entries = [*map(old_entries.with_corrections, entries[: self.last_old]), *entries[self.last_old :]]
        self.corrections = Corrections(game, self.entries)
        self.activations = list(self._activations())

    def __getitem__(self, n: int) -> Entry:
        return self.entries[n - 1]

    def _activations(self) -> Iterator[Activation]:
        ordered = {n: span.order for span in self.game.notes.order_spans for n in span.entries}
        bodies = (entry.body for entry in self.entries)
        for (turn, order), run in groupby(bodies, lambda body: (body["turn"], ordered.get(body["n"]))):
            numbers = [body["n"] for body in run]
            if order is None:
                yield from (Activation(turn, range(n, n + 1), None, n) for n in numbers)
            else:
                words = self[order].body["command"].partition("/order text:")[2]
                yield Activation(turn, range(numbers[0], numbers[-1] + 1), words, order)

    def infer_events(self, n: int, before: Position, after: Position) -> None:
        self.entries[n - 1] = old_entries.with_events(self[n], before, after)

    def events(self, n: int) -> list[Event]:
        return [Event.from_json(event) for event in self[n].body.get("events", ())]

    def changes(self, entries: Iterable[int]) -> list[Change]:
        """The moves and the harm, as they were written."""
        return [event for n in entries for event in self.events(n) if isinstance(event, Change)]

    def standing_changes(self, entries: Iterable[int]) -> list[Change]:
        """Those that no correction has taken back."""
        return [
            change
            for n in entries
            for change in self.changes([n])
            if self.corrections.stands(n, change.unit) or self._outlasts_its_reversal(n, change)
        ]

    def _outlasts_its_reversal(self, n: int, change: Change) -> bool:
        """To reverse an attack takes back its harm, and leaves the attacker where its charge took it."""
        is_reversed = all(each.kind in ("Reversed", "Disputed") for each in self.corrections.of(n))
        did_harm = any(isinstance(each, Wounded | Destroyed) for each in self.changes([n]))
        seat = self[n].body["seat"]
        is_own = any(unit.id == change.unit and unit.seat == seat for unit in self.game.battle.units)
        return isinstance(change, Moved) and is_reversed and did_harm and is_own
