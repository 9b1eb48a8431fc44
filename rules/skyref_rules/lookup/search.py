"""Answering a rules question with a clause, or saying that the documents do not."""

from dataclasses import dataclass
from functools import cache

from skyref_rules.core.basis import BaseGame, Clause
from skyref_rules.core.names import DETAIL, folded
from skyref_rules.lookup.gaps import BOOKS, Gap
from skyref_rules.lookup.index import Index, Match
from skyref_rules.rulebook import CLAUSES, system_of

_MOST_CLAUSES = 3
_MOST_SUGGESTIONS = 25
_MOST_LETTERS = 600

# How much of a question the best clause must account for. Without a cue, it has only loose words in common.
_ENOUGH_WITH_CUE = 0.15
_ENOUGH_WITHOUT_CUE = 0.24
# A runner-up with less than this share of the best score is only clutter.
_WORTH_OFFERING = 0.25


@dataclass(frozen=True)
class Answer:
    """The clauses that answer a question, best first. If none does: the nearest, and `why`."""

    clauses: tuple[Clause, ...]
    answered: bool
    gap: BaseGame | None = None
    why: str = ""


def ask(question: str, system: str | None = None) -> Answer:
    """Look up a question, a clause's id or its title. `system` is the channel's game, which is preferred."""
    question = question[:_MOST_LETTERS]
    if named := _by_name().get(folded(question.partition(DETAIL)[0])):
        return Answer((named,), answered=True)
    read = _index().vocabulary.read(question)
    matches = _index().matches(read, system)
    clauses = _clauses([m for m in matches if m.score >= _WORTH_OFFERING * matches[0].score])
    # A gap is claimed only on a cue: loose words in common do not show that the documents are silent.
    best = next((match for match in matches if match.cued or isinstance(match.about, Clause)), None)
    if best and isinstance(best.about, Gap):
        return _known_gap(best.about, clauses or _clauses(matches)[:1])
    if best and best.share >= (_ENOUGH_WITH_CUE if best.cued else _ENOUGH_WITHOUT_CUE):
        return Answer(clauses[:_MOST_CLAUSES], answered=True)
    game = next(iter(read.systems)) if len(read.systems) == 1 else system
    book = BOOKS.get(game or "", "game's own rule book")
    why = f"I found nothing in the documents that answers this. Try the {book}."
    return Answer(clauses[:_MOST_CLAUSES], answered=False, why=why)


def suggest(typed: str, system: str | None = None) -> list[Clause]:
    """Clauses to offer while a player types: titles with that text in them, then what a search finds."""
    typed = typed[:_MOST_LETTERS]
    wanted = folded(typed)
    titled = [clause for clause in CLAUSES.values() if wanted in folded(clause.title) + folded(clause.id)]
    titled.sort(key=lambda c: (system_of(c) != system, not folded(c.title).startswith(wanted)))
    found = _clauses(_index().matches(_index().vocabulary.read(typed), system))
    return list(dict.fromkeys((*titled, *found)))[:_MOST_SUGGESTIONS]


@cache
def _index() -> Index:
    return Index()


@cache
def _by_name() -> dict[str, Clause]:
    return {folded(name): clause for clause in CLAUSES.values() for name in (clause.id, clause.title)}


def _clauses(matches: list[Match]) -> tuple[Clause, ...]:
    return tuple(match.about for match in matches if isinstance(match.about, Clause))


def _known_gap(gap: Gap, found: tuple[Clause, ...]) -> Answer:
    why = f"The documents do not cover {gap.subject}."
    if note := gap.note:
        why += f" Look in the {note.book}{f', page {note.page}' if note.page else ''}."
        found = tuple(clause for clause in found if system_of(clause) == gap.system) or found[:1]
        # The clauses that run into the gap are the nearest, whatever words they share.
        found = tuple(dict.fromkeys((*(c for c in found if c in note.clauses), *note.clauses, *found)))
    return Answer(found[:_MOST_CLAUSES], answered=False, gap=note, why=why)
