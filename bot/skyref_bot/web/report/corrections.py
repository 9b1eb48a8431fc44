"""Which entries no longer stand as they were written, and which entry says so."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from skyref_bot.model.game import Entry, Game

Kind = Literal["Undone", "Amended", "Reversed", "Not applied", "Disputed"]

# A game's notes say what was taken back. Only the log says by which entry.
_TAKES_BACK = re.compile(r"Entry (\d+)(?: for (.*))? is (undone|reversed)")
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
    found = [*_amendments(game), *_undone_and_reversed(game, entries), *_unapplied(game, entries)]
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


def _undone_and_reversed(game: Game, entries: Sequence[Entry]) -> Iterator[Correction]:
    undone = set(game.notes.undone) - {correction.entry for correction in _amendments(game)}
    reversed_whole = set(game.match.reversed)
    reversed_in_part = {entry for entry, _ in game.match.reversed_units}
    for entry in entries:
        body = entry.body
        said = _TAKES_BACK.search(body["text"].partition("\n")[0]) if _may_take_back(entry) else None
        if said is None:
            continue
        earlier, units, how = int(said[1]), said[2], said[3]
        if how == "undone" and earlier in undone:
            yield from (Correction(n, "Undone", body["n"]) for n in _with_rest_of_order(game, earlier))
        elif how == "reversed" and earlier in (reversed_in_part if units else reversed_whole):
            yield Correction(earlier, "Reversed", body["n"], units or "")


def _with_rest_of_order(game: Game, entry: int) -> list[int]:
    """An order is undone whole."""
    return [n for span in game.notes.spans_of(entry) for n in span.entries if n >= entry] or [entry]


def _may_take_back(entry: Entry) -> bool:
    """This keeps a roll's label, or a unit's name, from passing for a correction."""
    command: str = entry.body["command"]
    return command.startswith(("/undo", "/agree", "/dispute", "/game settle"))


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
