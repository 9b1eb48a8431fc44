"""From what was typed to plain words: notation spelt out, endings dropped, typos mended."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from Stemmer import Stemmer  # type: ignore[import-not-found]

from skyref_rules.lookup.cues import GAME_TERMS

_NOTATION = [
    (re.compile(pattern), words)
    for pattern, words in (
        *((each["pattern"], f" {each['word']} ") for _, terms in GAME_TERMS for each in terms.notation),
        (r"\b1[/⁄]2\b|\b50 ?%", " half "),
        (r"\b1[/⁄]3(rd)?\b", " third "),
        (r"(?<!\w)[-−–](?=\d)", " minus "),
        (r"\+(?=\d)", " plus "),
        (r"(?<=\d)(\"|”|′′|''|in\b)", " inch "),
        (r"(?i)(?<=\d)(?=mu\b|pt|inch|deg|vp)|(?<=\bsz)(?=\d)|(?<=\balt)(?=\d)", " "),
        (r"(?<=\d )up\b", " inches up "),
        (r"°", " degree "),
        (r"['’]", ""),
    )
]
_WORD = re.compile(r"[^\W_]+")
# Skipping these lets the one phrase "send up" stand for "send it up" and "send them up".
_SKIPPED = {"a", "an", "the", "my", "his", "her", "its", "our", "your", "their", "it", "him", "them", "em"}
# Each would lose its own meaning with its ending.
_WHOLE = {
    "standings",
    "standing",
    "turning",
    "plane",
    "shooters",
    "stands",
    "flying",
    "rounded",
    "landed",
    "pines",
    "elemental",
    "initial",
}


def words_in(text: str) -> list[str]:
    text = unicodedata.normalize("NFKD", text)
    for pattern, words in _NOTATION:
        text = pattern.sub(words, text)
    plain = "".join(letter for letter in text.casefold() if not unicodedata.combining(letter))
    return plain_words(plain)


def plain_words(text: str) -> list[str]:
    """The words of a text that is already in lower case and has no notation, such as the glossary."""
    return [word for word in _WORD.findall(text) if word not in _SKIPPED]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The part that a word's forms share. It need not be a word: "charge" and "charging" give "charg"."""
    # A stemmer holds the word that it is working on, so each call has its own.
    return word if word in _WHOLE else str(Stemmer("english").stemWord(word))


def mended(word: str, known: Sequence[str]) -> str:
    """The known word that this is a slip for, or the word itself.

    Most unknown words are good English, so the slip must be small and leave the first letter alone.
    """
    if len(word) < 4 or not word.isalpha():
        return word
    most = 2 if len(word) >= 8 else 1
    for other, _, _ in process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=None):
        # One changed letter in a short word usually makes another word: "paint" is not "point".
        changed = len(word) == len(other) <= 5 and sorted(word) != sorted(other)
        if other[0] == word[0] and len(other) >= 4 and not changed:
            return other
    return word
