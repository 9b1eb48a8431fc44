"""The word lists of phrases.toml."""

import re
from functools import cache

from skyref_rules.core.data import read_data

_LISTS = read_data("skyref_rules.orders", "phrases.toml")
_CLAUSE_END = re.compile(r"[,;\n)]|[.!?…]+(?: |$)| (?:and|then|otherwise|or|but|if|unless|[-–—])(?!\w)", re.I)
_IF_POSSIBLE = re.compile(r" if (?:poss(?:ible)?|\w+ can)(?= ?(?:[,.;!\n]|$))", re.I)


def _split(phrases: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in phrases.split(","))


def synonyms(verb: str) -> tuple[str, ...]:
    return _split(_LISTS["verbs"][verb])


@cache
def any_of(asides: str) -> re.Pattern[str]:
    """Matches the longest phrase of a list."""
    phrases = sorted(_split(_LISTS["asides"][asides]), key=len, reverse=True)
    return re.compile(rf"(?:{'|'.join(map(re.escape, phrases))})(?![\w'])", re.I)


def phrase_end(asides: str, text: str, at: int) -> int:
    """Where a phrase of a list ends that starts here. With none, it ends where it starts."""
    return found.end() if (found := any_of(asides).match(text, at)) else at


def clause_end(text: str, at: int) -> int:
    return found.start() if (found := _CLAUSE_END.search(text, at)) else len(text)


def comment_end(text: str, at: int) -> int:
    """A comment has its own `if possible`."""
    end = clause_end(text, at)
    return found.end() if (found := _IF_POSSIBLE.match(text, end)) else end
