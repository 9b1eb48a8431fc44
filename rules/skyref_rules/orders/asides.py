"""The parts of an email that order nothing: greetings, remarks, reasons and manner."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from lark import Token

from skyref_rules.army.mentions import Names
from skyref_rules.board.state import COMPASS
from skyref_rules.movement.parsing import Match
from skyref_rules.orders.phrases import any_of
from skyref_rules.orders.verb import OrderGrammar

_SHORTEST_COMMENT = 3
"""In words. Anything shorter is more likely an order that Skyref does not know."""
_MANNER, _INTERJECTION, _REMARK, _REASON = map(any_of, ("manner", "interjections", "remarks", "reasons"))
_HELPING = re.compile(
    r"to (?:help|support|protect|cover|rescue|guard|back up|block|join|meet|intercept|get at)\b", re.I
)
_GOING_ROUND = re.compile(r"(?:(?:going|skirting) )?(?:a?round|avoiding|skirting) (?:the )?", re.I)
_WEAPON = re.compile(r"(?:with|using) (?:his|her|its|their) ((?:(?:big|great|huge|mighty) )?[a-z]+)\b", re.I)
_CLAUSE_ENDS = re.compile(r"[,;\n)]|[.!?…]+(?: |$)| (?:and|then|otherwise|or|but|if|unless|[-–—])(?!\w)|$", re.I)
_SENTENCE_ENDS = re.compile(r"[;\n]|[.!?…]+(?:\s|$)|$")
_WORD_START = re.compile(r"\b(?:(?:the|my|our) )?(?=\w)", re.I)
_A_BREAK = re.compile(r"(?:[,:–—-]|\b(?:and|then|so|but|now)) (?:(?:he|she|it|they|i|we)(?:'ll| will)? )?$", re.I)
_A_STATE = re.compile(
    r"(?:he|she|it|they|i|we|you|that|there|things)(?:'s|'re|'m| is| are| am| was| were| looks?) ", re.I
)
_NO_COMMENT = re.compile(r"not\b|going to|gonna|still (?:alive|standing|up|there)|to |also |now |all |just ", re.I)
_WAITING_FOR = re.compile(r"(?:for|to|against|until)\b", re.I)
_STAYING_AT = re.compile(r"(?:behind|in|on|by|near|with|out of|where)\b", re.I)
_WORD = re.compile(r"[^\W\d]+(?:'[^\W\d]+)?")
_PUNCTUATION = re.compile(r"[,;:\n()]|[.!?…]+(?=\s|$)| [-–—] ")
_PURPOSE = re.compile(r"\bto (?=[a-z])(?!(?:the|an?|my|your|his|its|their)\b)")
_EXCUSE = re.compile(
    r"\b(?:can't|cannot|(?:has|have|is|are) (\w+))[^0-9.,;!\n]{0,60}(?:[.,;!] (?:so )?| so )(?=(?:he|she|it|they)\b)",
    re.I,
)
_MATTERS = re.compile(rf"[0-9]|n['’]t\b|\b{any_of('matters').pattern}", re.I)
_SIGNATURE = re.compile(r",?\n\s*[^\W\d]+\s*$")


@dataclass(frozen=True)
class Asides:
    text: str
    names: Names
    verb_end: Callable[[int], int]

    def at(self, at: int, before: Sequence[Token], verb: str, *, may_aim: bool) -> Iterator[Match]:
        """A FILLER is passed over in silence, and an ASIDE is shown in the preview."""
        text, last = self.text, before[-1].type if before else "STOP"
        if found := _MANNER.match(text, at):
            yield Match(found.end(), -2, "FILLER")
        if last == "STOP" and (found := _INTERJECTION.match(text, at)):
            yield Match(found.end() + text.startswith((",", "!"), found.end()), -2, "FILLER")
        is_apart = last in ("STOP", "_JOIN") or text[max(at - 2, 0) : at].strip()[-1:] in tuple("(-–—")
        if is_apart and (found := _REMARK.match(text, at) or self._state(at)) and not self._is_a_name(at):
            yield Match(self._remark_end(found.end()), -2, "ASIDE")
        if last == "STOP":
            return
        found = _REASON.match(text, at) or (None if may_aim else _HELPING.match(text, at))
        if last == "VERB" and verb in ("wait", "hold"):
            stays = before[-1].lower().startswith(("stay", "remain"))
            found = found or _WAITING_FOR.match(text, at) or (_STAYING_AT.match(text, at) if stays else None)
        if found and found[0].lower().startswith("so ") and self.verb_end(found.end()) > found.end():
            yield Match(at + len("so"), -2, "FILLER")  # `so they fall back` is an order.
        elif found and not self._is_a_name(text.index(" ", at) + 1 if " " in found[0] else at):
            yield Match(_end(_CLAUSE_ENDS, text, found.end()), -2, "ASIDE")
        if (found := _WEAPON.match(text, at)) and not self._is_listed(found):
            yield Match(found.end(), -2, "FILLER")
        if (found := _GOING_ROUND.match(text, at)) and any(token.type == "TOWARD" for token in before[-5:]):
            end = self.names.exact_end(text, found.end())
            yield Match(end if end > found.end() else at, -2, "ASIDE")

    def is_a_reason(self, at: int) -> bool:
        return bool(_REASON.match(self.text, at))

    def _state(self, at: int) -> re.Match[str] | None:
        """The start of `he's too close for comfort`, but not of `he's charging`."""
        found = _A_STATE.match(self.text, at)
        if found is None or _NO_COMMENT.match(self.text, found.end()):
            return None
        return None if any(self.verb_end(start) > start for start in found.span()) else found

    def _remark_end(self, start: int) -> int:
        """It stops short of anything that could be an order: a unit of ours, or a verb after a comma."""
        text, end = self.text, _end(_SENTENCE_ENDS, self.text, start)
        for word in _WORD_START.finditer(text, start, end):
            name = text[word.end() : self.names.exact_end(text, word.end())]
            follows_a_break = _A_BREAK.search(text, max(word.start() - 16, 0), word.start())
            if (name and self.names.is_own(name)) or (follows_a_break and self.verb_end(word.start()) > word.start()):
                return word.start()
        signature = _SIGNATURE.match(text, end)
        return signature.end() if signature and self.verb_end(end + 1) == end + 1 else end

    def _is_a_name(self, at: int) -> bool:
        return self.names.exact_end(self.text, at) > at

    def _is_listed(self, weapon: re.Match[str]) -> bool:
        """An attack from the army list is no aside, and nor are actions or a unit."""
        word = weapon[1].lower().removesuffix("s")
        attacks = (attack.name.lower() for unit in self.names.battle.side(self.names.seat) for attack in unit.attacks)
        is_a_unit = self._is_a_name(weapon.start(1)) and weapon[1][0].isupper()
        return word == "action" or is_a_unit or any(word in name for name in attacks)


def comment_at(text: str, at: int, names: Names, book: OrderGrammar[Any]) -> tuple[int, int] | None:
    """Where a comment starts and ends, if a word that cannot be read is in one.

    That is a purpose, such as `to save the archers`; an excuse, as in `Bows can't see, so they advance`; or a whole
    clause that has nothing of an order in it.
    """
    start = max((found.end() for found in _PUNCTUATION.finditer(text, 0, at + 1)), default=0)
    end = found.start() if (found := _PUNCTUATION.search(text, at)) else len(text)
    if purpose := _PURPOSE.match(text, at) or _PURPOSE.match(text, max(at - len("to "), 0)):
        span = purpose.start(), _end(_CLAUSE_ENDS, text, purpose.end())
        is_a_place = names.rough_end(text, purpose.end(), purpose.end()) > purpose.end()
        return None if is_a_place or _could_order(text[slice(*span)], book) else span
    excuse = _EXCUSE.search(text, start, end + len(". so they"))
    if excuse and excuse.start() <= at and not book.synonym_in(excuse[1] or ""):
        return excuse.span()
    words = list(_WORD.finditer(text, start, end))
    named = (text[word.start() : names.rough_end(text, word.start(), word.start() + 3)] for word in words)
    found_names = [name for name in named if name]
    if len(words) < _SHORTEST_COMMENT or words[0][0].lower() in ("and", "then"):
        return None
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


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.search(text, at)
    assert found is not None, "each matches the end of the text"
    return found.start()
