"""Finding the base-game default that a question asks for. A default is found by its own words, and needs no cue."""

from collections.abc import Set
from dataclasses import dataclass

from skyref_rules.core.basis import BaseGame
from skyref_rules.core.cues import Gap
from skyref_rules.lookup.index import Index
from skyref_rules.lookup.vocabulary import Question, Term, meaning_of
from skyref_rules.rulebook import CLAUSES, SYSTEMS, notes_of

# No default's text repeats what kind of question it answers, or which game it is for.
_KINDS_OF_QUESTION = frozenset(map(meaning_of, ("amount", "effect", "meaning", "list", "normal")))
_GAMES = frozenset(map(meaning_of, SYSTEMS))
# What is left of a share when the default has the question's words, but is about something else.
_IN_PASSING = 0.6
# The share that a default needs. The more that else points to it, the less.
_ENOUGH_FOR_ANOTHER_GAME = 0.8
_ENOUGH = 0.6
_ENOUGH_ON_ITS_SUBJECT = 0.3
_MOST_DEFAULTS = 2


@dataclass(frozen=True)
class _Default:
    note: BaseGame
    system: str
    words: frozenset[str]
    names: tuple[tuple[Term, ...], ...]
    """What it is about: the word that it opens with, its setting's name, and any word that no clause has."""

    def is_named_in(self, words: frozenset[str]) -> bool:
        return any(all(term & words for term in name) for name in self.names if name)


class Defaults:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._in_clauses = index.words_of(" ".join(clause.text for clause in CLAUSES.values()))
        defaults = [
            self._read(note, system)
            for system in SYSTEMS
            for note in notes_of(system)
            if isinstance(note, BaseGame) and note.source
        ]
        # Of two that fit as well, the shorter is more to the point.
        self._defaults = sorted(defaults, key=lambda default: len(default.words))

    def answering(self, question: Question, games: Set[str], *, better_than: float) -> BaseGame | None:
        """A default that accounts for most of a question, and for more of it than any clause."""
        shares = self._shares(question, games)
        best = max(shares, key=shares.__getitem__, default=None)
        return best.note if best and shares[best] >= max(_ENOUGH, better_than) else None

    def filling(self, gap: Gap, question: Question, games: Set[str]) -> tuple[BaseGame, ...]:
        """The defaults that best fit a question about something that the documents are known to leave out."""
        if gap.system is None:
            return ()
        subject = self._index.words_of(gap.subject)

        def needed(default: _Default) -> float:
            if default.system != gap.system:
                return _ENOUGH_FOR_ANOTHER_GAME
            on_its_subject = default.note == gap.note or default.is_named_in(subject)
            return _ENOUGH_ON_ITS_SUBJECT if on_its_subject else _ENOUGH

        fitting = {
            default: share for default, share in self._shares(question, games).items() if share >= needed(default)
        }
        ranked = sorted(fitting, key=lambda default: (default.system != gap.system, -fitting[default]))
        rivals = [each for each in ranked if each.system == ranked[0].system and fitting[each] == fitting[ranked[0]]]
        return tuple(default.note for default in rivals[:_MOST_DEFAULTS])

    def _shares(self, question: Question, games: Set[str]) -> dict[_Default, float]:
        """How much of the question's weight each default's words account for, from 0 to 1."""
        terms = [term for term in dict.fromkeys(question.terms) if _is_subject(term)]
        whole = sum(map(self._index.weight, terms))
        asked, shares = frozenset[str]().union(*terms), {}
        for default in self._defaults:
            earned = sum(self._index.weight_in(term, default.words) for term in terms)
            if earned and default.system in games:
                shares[default] = min(1, earned / whole) * (1 if default.is_named_in(asked) else _IN_PASSING)
        return shares

    def _read(self, note: BaseGame, system: str) -> _Default:
        text = self._index.vocabulary.read(note.text).terms
        setting = self._index.vocabulary.read(note.setting.name if note.setting else "").terms
        own_words = [(term,) for term in text if term.isdisjoint(self._in_clauses)]
        words = frozenset[str]().union(*text, *setting) - _GAMES
        return _Default(note, system, words, (text[:1], setting, *own_words))


def _is_subject(term: Term) -> bool:
    return term.isdisjoint(_KINDS_OF_QUESTION) and term.isdisjoint(_GAMES)
