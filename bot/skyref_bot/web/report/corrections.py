"""Which entries no longer stand as they were written, and which entry says so."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from skyref_bot.model.game import Entry, Game

Kind = Literal["Undone", "Amended", "Reversed", "Not applied", "Disputed"]

# A game's notes say what was taken back. Only the log says by which entry.
_UNDOES = re.compile(r"Entr(?:y|ies) (\d+)(?:–(\d+))? (?:is|are) undone")
_REVERSES = re.compile(r"Entry (\d+)(?: for (.*))? is reversed")
_CLOSE_DISPUTES = ("/agree", "/dispute", "/game settle")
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
    # The mark must not hang on the log's wording.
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
    unmarked = set(game.notes.undone) - {correction.entry for correction in _amendments(game)}
    for body in (entry.body for entry in entries if entry.body["command"].startswith("/undo")):
        if said := _UNDOES.search(body["text"]):
            undone = unmarked.intersection(range(int(said[1]), int(said[2] or said[1]) + 1))
            unmarked -= undone
            yield from (Correction(n, "Undone", body["n"]) for n in sorted(undone))


def _reversed(game: Game, entries: Sequence[Entry]) -> Iterator[Correction]:
    whole, in_part = set(game.match.reversed), {entry for entry, _ in game.match.reversed_units}
    for body in (entry.body for entry in entries if entry.body["command"].startswith(_CLOSE_DISPUTES)):
        said = _REVERSES.search(body["text"].partition("\n")[0])
        if said and int(said[1]) in (in_part if said[2] else whole):
            yield Correction(int(said[1]), "Reversed", body["n"], said[2] or "")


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
