"""Which entries no longer stand as they were written, and which entry says so."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from skyref_bot.model.game import Entry, Game

Kind = Literal["Undone", "Amended", "Reversed", "Not applied", "Disputed"]

_NOT_APPLIED_IN_FIRST_RELEASE = "The table has changed since, so I have left it alone"


@dataclass(frozen=True)
class Correction:
    entry: int
    kind: Kind
    by: int | None = None
    only_for: str = ""
    """The units concerned, if the rest of the entry stands."""

    @property
    def takes_back(self) -> bool:
        return self.kind in ("Undone", "Amended", "Reversed")

    @property
    def strikes_out(self) -> bool:
        return self.kind != "Disputed" and not self.only_for


def corrections_in(game: Game, entries: Sequence[Entry]) -> list[Correction]:
    found = [*_amendments(game), *_undone(game, entries), *_reversed(game, entries), *_unapplied(game, entries)]
    # The first release's log does not say which entry took another back.
    marked = {correction.entry for correction in found}
    found += [Correction(n, "Undone") for n in game.notes.undone if n not in marked]
    found += [Correction(n, "Reversed") for n in game.match.reversed if n not in marked]
    return found + [Correction(dispute.entry, "Disputed", dispute.id) for dispute in game.match.disputes]


def _amendments(game: Game) -> Iterator[Correction]:
    """A roll can be amended again and again. Each ruling replaces the one before."""
    latest: dict[int, int] = {}
    for amendment, roll in sorted(game.notes.amended.items()):
        yield Correction(latest.get(roll, roll), "Amended", amendment)
        latest[roll] = amendment


def _undone(game: Game, entries: Sequence[Entry]) -> Iterator[Correction]:
    """An order is undone whole, so one entry may undo several."""
    amended = {correction.entry for correction in _amendments(game)}
    for body in (entry.body for entry in entries):
        yield from (Correction(n, "Undone", body["n"]) for n in body.get("undoes", ()) if n not in amended)


def _reversed(game: Game, entries: Sequence[Entry]) -> Iterator[Correction]:
    for body in (entry.body for entry in entries if "reverses" in entry.body):
        units = [unit for unit in game.battle.units if unit.id in body.get("for_units", ())]
        only_for = game.battle.called(units) if units else ""
        yield from (Correction(n, "Reversed", body["n"], only_for) for n in body["reverses"])


def _unapplied(game: Game, entries: Sequence[Entry]) -> Iterator[Correction]:
    unapplied = set(game.notes.unapplied)
    for entry in entries:
        agreed = entry.body["command"].startswith("/agree")
        if entry.body["n"] in unapplied or (agreed and _NOT_APPLIED_IN_FIRST_RELEASE in entry.body["text"]):
            yield Correction(entry.body["n"], "Not applied")


def by_entry(corrections: Sequence[Correction]) -> dict[int, list[Correction]]:
    grouped = defaultdict(list)
    for correction in corrections:
        grouped[correction.entry].append(correction)
    return dict(grouped)
