"""What a game may tell the rules search about itself. Without any, its clauses are found by their own words.

A cue is a combination of words that points to a clause or a gap, and commas part the cues. A cue fits a
question that has all its words, in any order. `a/b` is either word, and `-a` is a word that must be absent.
A head of a glossary stands for everything listed under it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from skyref_rules.core.basis import BaseGame


@dataclass(frozen=True)
class Gap:
    """Something that players ask and the documents do not answer.

    `subject` ends the sentence "The documents do not cover ...". `cues` are written like a clause's.
    """

    subject: str
    cues: str
    system: str | None
    note: BaseGame | None = None


@dataclass(frozen=True)
class GapsIn:
    """Makes the gaps of one game."""

    system: str
    book: str

    def noted(self, note: BaseGame, subject: str, cues: str) -> Gap:
        """A gap that a clause runs into, so that the rule book already has a note on it."""
        return Gap(subject, cues, self.system, note)

    def base_game(self, subject: str, cues: str) -> Gap:
        """A part of the base game that no clause touches."""
        return self.noted(BaseGame(f"Any rules for {subject}.", self.book, ()), subject, cues)


@dataclass(frozen=True)
class Cues:
    """The search terms for one document."""

    clauses: Mapping[str, str] = field(default_factory=dict)
    """Each clause's cues, by its id."""
    commands: Mapping[str, str] = field(default_factory=dict)
    """Each command, with the ids of the clauses that it applies."""
    gaps: tuple[Gap, ...] = ()
    glossary: Mapping[str, str] = field(default_factory=dict)
    """What players say, under the word that the cues use for it. A head may add to a shared one."""
    giveaways: str = ""
    """Words and phrases which show that a question is about this game."""
    implied: tuple[str, ...] = ()
    """Words that go without saying once the game is known. They fill a place in a cue, but earn nothing."""
    notation: tuple[tuple[str, str], ...] = ()
    """Patterns in a question, each with the word to read in its place."""
    book: str = ""
    """Where to look for what the document leaves out."""
