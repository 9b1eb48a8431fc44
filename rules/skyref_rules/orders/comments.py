"""Finds the comment that a word is in, when the grammar cannot read that word."""

import re
from difflib import get_close_matches
from typing import Any

from skyref_rules.army.mentions import Names
from skyref_rules.board.state import COMPASS
from skyref_rules.orders.phrases import any_of, clause_end
from skyref_rules.orders.verb import OrderGrammar

_SHORTEST_COMMENT = 3
"""In words. Anything shorter is more likely an order that Skyref does not know."""
_WORD = re.compile(r"[^\W\d]+(?:'[^\W\d]+)?")
_PUNCTUATION = re.compile(r"[,;:\n()]|[.!?…]+(?=\s|$)| [-–—] ")
_PURPOSE = re.compile(r"\bto (?=[a-z])(?!(?:the|an?|my|your|his|its|their)\b)")
_EXCUSE = re.compile(
    r"\b(?:can'?t|cannot|(?:has|have|is|are) (\w+))[^0-9.,;!\n]{0,60}(?:[.,;!] (?:so )?| so )(?=(?:he|she|it|they)\b)",
    re.I,
)
_MATTERS = re.compile(rf"[0-9]|n['’]t\b|\b{any_of('matters').pattern}", re.I)


def comment_at(text: str, at: int, names: Names, book: OrderGrammar[Any]) -> tuple[int, int] | None:
    """Where a comment starts and ends, if a word that cannot be read is in one.

    That is a purpose, such as `to save the archers`; an excuse, as in `Bows can't see, so they advance`; or a whole
    clause that has nothing of an order in it.
    """
    start = max((found.end() for found in _PUNCTUATION.finditer(text, 0, at + 1)), default=0)
    end = found.start() if (found := _PUNCTUATION.search(text, at)) else len(text)
    if purpose := _PURPOSE.match(text, at) or _PURPOSE.match(text, max(at - len("to "), 0)):
        span = purpose.start(), clause_end(text, purpose.end())
        is_a_place = names.rough_end(text, purpose.end(), purpose.end()) > purpose.end()
        return None if is_a_place or _could_order(text[slice(*span)], book) else span
    excuse = _EXCUSE.search(text, start, end + len(". so they"))
    if excuse and excuse.start() <= at and not book.synonym_in(excuse[1] or ""):
        return excuse.span()
    words = list(_WORD.finditer(text, start, end))
    if len(words) < _SHORTEST_COMMENT or words[0][0].lower() in ("and", "then"):
        return None
    named = (text[word.start() : names.rough_end(text, word.start(), word.start() + 3)] for word in words)
    found_names = [name for name in named if name]
    if found_names and not _is_about_the_enemy([word[0].lower() for word in words], found_names, names):
        return None
    starts_an_action = book.synonym_in(words[0][0]) and not words[0][0].endswith("ing")
    return None if starts_an_action or _could_order(text[start:end], book) else (start, end)


def _is_about_the_enemy(words: list[str], named: list[str], names: Names) -> bool:
    """`That Ogre has to die`, but not `and guts the Ogre`."""
    return len(words) > 3 and ("your" in words or not any(map(names.is_own, named)))


def _could_order(words: str, book: OrderGrammar[Any]) -> bool:
    """Whether some words hold a plain verb, a slip for one, a direction, a number or a condition."""
    plain = [*book.by_name, *COMPASS]
    return bool(_MATTERS.search(words)) or any(
        book.synonym_in(word) in book.by_name or get_close_matches(word.lower(), plain, cutoff=0.8)
        for word in _WORD.findall(words)
    )
