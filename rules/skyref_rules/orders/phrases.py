"""The word lists of phrases.toml."""

import re

from skyref_rules.core.data import read_data

_LISTS = read_data("skyref_rules.orders", "phrases.toml")


def _split(phrases: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in phrases.split(","))


def synonyms(verb: str) -> tuple[str, ...]:
    return _split(_LISTS["verbs"][verb])


def any_of(asides: str) -> re.Pattern[str]:
    """Matches the longest phrase of a list."""
    phrases = sorted(_split(_LISTS["asides"][asides]), key=len, reverse=True)
    return re.compile(rf"(?:{'|'.join(map(re.escape, phrases))})(?![\w'])", re.I)
