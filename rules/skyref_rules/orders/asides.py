"""The set phrases of an email that order nothing. They are listed in phrases.toml."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lark import Token

from skyref_rules.army.mentions import Names
from skyref_rules.movement.parsing import Match
from skyref_rules.orders.phrases import any_of, clause_end, comment_end, phrase_end
from skyref_rules.orders.verb import Verb

_SENTENCE_END = re.compile(r"[;\n]|[.!?…]+(?:\s|$)")
_SIGNATURE = re.compile(r",?\n\s*[^\W\d]+\s*$")
_WORD_START = re.compile(r"\b(?:(?:the|my|our) )?(?=\w)", re.I)
_A_BREAK = re.compile(r"(?:[,:–—-]|\b(?:and|then|so|but|now)) (?:(?:he|she|it|they|i|we)(?:'ll| will)? )?$", re.I)
_A_STATE = re.compile(
    r"(?:he|she|it|they|i|we|you|that|there|things)(?:'s|'re|'m| is| are| am| was| were| looks?) ", re.I
)
_WEAPON = re.compile(r"(with |using )?(his |her |its |their )?(?:(?:big|great|huge|mighty) )?([a-z]+)\b", re.I)
_GOES_WITHOUT_SAYING = re.compile(
    r"(?:climb|hop|jump|cross|go(?:ing)? (?:a?round|over))[^,.;!\n0-9]{0,40}"
    r" if (?:need(?:ed| be)|necessary|\w+ (?:ha(?:ve|s) to|must|needs? to))"
    r"|(?:who|what|which)ever (?:\w+ ){0,2}can (?:see|hit|reach)(?= ?(?:[,.;!]|$))"
    r"|focus(?:sing|ing)? (?:on )?one[^,.;!\n]{0,20}",
    re.I,
)
"""After a comma, these say only what Skyref does anyway."""
_TO_SEE = re.compile(r"(?:so|until|to)[\w ]{0,16} (?:see|shoot|shot|line|los|angle|view)\b", re.I)


@dataclass(frozen=True)
class Asides:
    """Each method gives where its kind of phrase ends. With none there, that is where it starts."""

    text: str
    names: Names
    verb_end: Callable[[int], int]

    def at(self, at: int, before: Sequence[Token], verb: Verb[Any]) -> Iterator[Match]:
        """A FILLER is passed over in silence, and an ASIDE is shown in the preview."""
        last = before[-1].type if before else "STOP"
        fillers, asides = [phrase_end("manner", self.text, at)], [self._remark(at, last)]
        if last == "STOP":
            fillers.append(self._interjection(at))
        else:
            fillers.append(self._weapon(at, last))
            asides += [self._reason(at, "reasons"), self._stance(at, before[-1], verb.name)]
            if last == "_JOIN":
                asides.append(self._place_in_the_line(at))
                if before[-1] == "," and (found := _GOES_WITHOUT_SAYING.match(self.text, at)):
                    asides.append(found.end())
                yield Match(self._flying_on(at) if verb.takes_a_target and verb.takes_a_way else at, 3, "ASIDE")
            if before[-1] == "," and "COMPASS" in (token.type for token in before[-3:]):
                asides.append(self._reason(at, "bearings"))
            # These could also say where a move goes.
            yield Match(self._reason(at, "helping"), -2, "ASIDE", is_a_last_resort=verb.takes_a_way)
        yield Match(max(fillers), -2, "FILLER")
        yield Match(max(asides), -2, "ASIDE", is_a_last_resort=verb.takes_a_way and bool(_TO_SEE.match(self.text, at)))

    def is_a_reason(self, at: int) -> bool:
        return any(phrase_end(openings, self.text, at) > at for openings in ("reasons", "helping"))

    def _interjection(self, at: int) -> int:
        end = max(phrase_end("interjections", self.text, at), 0 if at else phrase_end("second_thoughts", self.text, at))
        return end + 1 if end > at and self.text.startswith((",", "!"), end) else end

    def _remark(self, at: int, last: str) -> int:
        """`Nice shooting`, or `he's too close for comfort`."""
        is_apart = last in ("STOP", "_JOIN") or self.text[max(at - 2, 0) : at].strip().endswith(tuple("(-–—"))
        if not is_apart or self._name_at(at):
            return at
        opening = max(phrase_end("remarks", self.text, at), self._state(at))
        return self._rest_of_a_remark(opening) if opening > at else at

    def _state(self, at: int) -> int:
        """The start of `he's too close`, but not of `he's charging`."""
        found = _A_STATE.match(self.text, at)
        if found is None or any_of("no_state").match(self.text, found.end()):
            return at
        return at if self._is_a_verb(at) or self._is_a_verb(found.end()) else found.end()

    def _rest_of_a_remark(self, start: int) -> int:
        """It stops short of anything that could be an order: a unit of ours, or a verb after a comma."""
        text = self.text
        end = found.start() if (found := _SENTENCE_END.search(text, start)) else len(text)
        for word in _WORD_START.finditer(text, start, end):
            follows_a_break = _A_BREAK.search(text, max(word.start() - 16, 0), word.start())
            if self.names.is_own(self._name_at(word.end())) or (follows_a_break and self._is_a_verb(word.start())):
                return word.start()
        signature = _SIGNATURE.match(text, end)
        return signature.end() if signature and not self._is_a_verb(end + 1) else end

    def _reason(self, at: int, openings: str) -> int:
        """`to keep them busy`, or `to help the Bows`."""
        end = phrase_end(openings, self.text, at)
        first, space, _ = self.text[at:end].lower().partition(" ")
        if end == at or self._name_at(at + len(first) + 1 if space else at):
            return at
        is_an_order = first == "so" and self._is_a_verb(end + 1)  # `so they fall back`
        if is_an_order:
            return at
        stop = (comment_end if self.text[:at].endswith(", ") else clause_end)(self.text, end)
        if " between " in self.text[end:stop] and self.text.startswith(" and ", stop):
            return clause_end(self.text, stop + len(" and "))
        return stop

    def _stance(self, at: int, last: Token, verb: str) -> int:
        """What they wait for, or where they stay."""
        if last.type != "VERB" or verb not in ("wait", "hold"):
            return at
        end = phrase_end("waiting_for", self.text, at)
        is_behind = self.text.startswith("behind ", at) and not last.lower().startswith("hang")
        if is_behind or last.lower().startswith(("stay", "remain", "sit")) or last.lower().endswith(" eye"):
            end = max(end, phrase_end("staying_at", self.text, at))
        return clause_end(self.text, end) if end > at else at

    def _place_in_the_line(self, at: int) -> int:
        """`Captain in front`."""
        name = self._name_at(start := at + len("the ") * self.text.startswith("the ", at))
        after = start + len(name) + 1
        end = phrase_end("in_the_line", self.text, after)
        return end if end > after and end == clause_end(self.text, end) and self.names.is_own(name) else at

    def _flying_on(self, at: int) -> int:
        """A swoop does that anyway, unless it is told where to."""
        end = phrase_end("flying_on", self.text, at)
        return end if end == clause_end(self.text, end) else at

    def _weapon(self, at: int, last: str) -> int:
        """`with his club`, or `swings his club`. A listed attack is no aside, and nor are actions or a unit."""
        if not (found := _WEAPON.match(self.text, at)):
            return at
        word, name = found[3].lower().removesuffix("s"), self._name_at(found.start(3))
        is_a_weapon = any_of("weapons").fullmatch(word) and not name
        if not ((found[1] and found[2]) or (is_a_weapon and (found[1] or last == "VERB"))):
            return at
        attacks = (attack.name.lower() for unit in self.names.battle.side(self.names.seat) for attack in unit.attacks)
        is_a_unit = name and found[3][0].isupper()
        return at if word in ("action", "attack") or is_a_unit or any(word in each for each in attacks) else found.end()

    def _name_at(self, at: int) -> str:
        return self.text[at : self.names.exact_end(self.text, at)]

    def _is_a_verb(self, at: int) -> bool:
        return self.verb_end(at) > at
