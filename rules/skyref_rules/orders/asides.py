"""The parts of an email that order nothing: greetings, remarks, reasons and manner."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from lark import Token

from skyref_rules.army.mentions import Names
from skyref_rules.movement.parsing import Match
from skyref_rules.orders.phrases import any_of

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


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.search(text, at)
    assert found is not None, "each matches the end of the text"
    return found.start()
