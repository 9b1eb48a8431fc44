"""Which entries no longer stand as they were written, and which entry says so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from skyref_bot.model.game import Entry, Game
from skyref_bot.web.report.old_entries import was_not_applied

Kind = Literal["Undone", "Amended", "Reversed", "Not applied", "Disputed"]


@dataclass(frozen=True)
class Correction:
    entry: int
    kind: Kind
    by: int | None = None
    units: frozenset[int] = frozenset()
    """If any, the rest of the entry stands."""


class Corrections:
    def __init__(self, game: Game, entries: Sequence[Entry]) -> None:
        self._of: dict[int, list[Correction]] = defaultdict(list)
        self.corrected_by: dict[int, int] = {}
        """For each entry that takes others back, the first of them."""
        self._taken_back: dict[int, frozenset[int]] = defaultdict(frozenset)
        self._every_unit = frozenset(range(game.battle.enlisted + 1))
        # Newest first, because a correction counts only as far as it stands itself.
        for correction in sorted(_corrections_in(game, entries), key=lambda each: (each.by or 0, each.entry))[::-1]:
            self._add(correction)

    def _add(self, correction: Correction) -> None:
        entry, by = correction.entry, correction.by
        self._of[entry].insert(0, correction)
        if correction.kind == "Disputed":
            return
        if by is not None:
            self.corrected_by[by] = entry
        units = correction.units or self._every_unit
        # To reverse an amendment is to reverse its roll, which brings back no earlier ruling.
        if by is not None and correction.kind != "Amended":
            units -= self._taken_back[by]
        self._taken_back[entry] |= units

    def of(self, entry: int) -> list[Correction]:
        return self._of.get(entry, [])

    def is_struck(self, entry: int) -> bool:
        return self._taken_back.get(entry) == self._every_unit

    def stands(self, entry: int, unit: int) -> bool:
        """Whether what an entry did to a unit still counts."""
        return not self.is_struck(entry) and unit not in self._taken_back.get(entry, ())

    def overturned(self, correction: Correction) -> bool:
        """Whether the correction was itself taken back."""
        undoes = correction.kind in ("Undone", "Reversed")
        return undoes and correction.by is not None and self.is_struck(correction.by)

    def in_force(self, entries: Iterable[int]) -> list[Correction]:
        return [correction for n in entries for correction in self.of(n) if not self.overturned(correction)]

    def origin(self, entry: int) -> int:
        """The entry that a correction, or a correction of one, is about. Any other is its own origin."""
        while entry in self.corrected_by:
            entry = self.corrected_by[entry]
        return entry


def _corrections_in(game: Game, entries: Sequence[Entry]) -> Iterator[Correction]:
    # A roll can be amended again and again. Each ruling replaces the one before.
    latest: dict[int, int] = {}
    for amendment, roll in sorted(game.notes.amended.items()):
        yield Correction(latest.get(roll, roll), "Amended", amendment)
        latest[roll] = amendment
    for entry in entries:
        body, n = entry.body, entry.body["n"]
        if n not in game.notes.amended:
            yield from (Correction(undone, "Undone", n) for undone in body.get("undoes", ()))
        units = frozenset(body.get("for_units", ()))
        yield from (Correction(reversed_, "Reversed", n, units) for reversed_ in body.get("reverses", ()))
        if n in game.notes.unapplied or was_not_applied(entry):
            yield Correction(n, "Not applied")
    yield from (Correction(n, "Disputed", dispute.id) for dispute in game.match.disputes for n in dispute.entries)
