"""An order's words as clauses, each with who and a deed. The grammar is in order.lark."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lark import Token, v_args
from lark.tree import Meta

from skyref_rules.army.mentions import NO_WAY, Mention, Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import suggestions
from skyref_rules.core.words import listed, quoted
from skyref_rules.movement.parsing import Match, Parsing
from skyref_rules.movement.route_reading import RouteParts, count_in, of_type
from skyref_rules.orders.asides import Asides
from skyref_rules.orders.subjects import Everyone, Member, Rest, Who
from skyref_rules.orders.verb import Deed, Object, OrderGrammar

_MOST_WORDS = 5
_MADE = {"two": 2, "three": 3, "2": 2, "3": 3, "4": 4}
"""The last word of `makes two`, as in `makes two attacks`."""
_NO_WAY = re.compile(NO_WAY, re.I)
_VERB_WORD = re.compile(r"[ -]?([a-z']+)\b", re.I)
_MORE_OF_AN_OPENING = re.compile(r",| (?:and\b|&|[0-9])", re.I)
_PARTICLE = re.compile(r" (?:off|down|out|apart|through)\b", re.I)
_VERB_AND_OBJECT = re.compile(r"\b([a-z]+) (him|her|it|them|(?:the |your |that )?(.+))", re.I)
_A_PACE = re.compile(r"at (?:full speed|top speed|the double)", re.I)
_LONGEST_OBJECT = 50
_BEFORE_A_VERB = re.compile(r" ?(?:(?:to|will|is) )?", re.I)


@dataclass(frozen=True)
class Clause:
    who: Who | None
    deed: Deed
    start: int
    end: int
    if_able: bool
    follows: frozenset[str] = frozenset()
    """The kinds of break before it, such as STOP."""


class OrderParsing(Parsing):
    """Adds the words that come from the game: its verbs, and what each of them takes."""

    start = "order"
    sources = (*Parsing.sources, "orders/order.lark")

    def __init__(self, text: str, names: Names, book: OrderGrammar[Any]) -> None:
        super().__init__(text, names)
        self.book, self.verb = book, book.verbs[0]
        self._asides = Asides(self.text, names, self._verb_end)
        for particle in _PARTICLE.finditer(self.text):
            self._bring_to_its_verb(particle)

    def _bring_to_its_verb(self, particle: re.Match[str]) -> None:
        """`finishes him off` is read as `finishes off him`, which is just as long."""
        text, end = self.text, particle.start()
        for start in range(max(end - _LONGEST_OBJECT, 0), end):
            found = _VERB_AND_OBJECT.fullmatch(text, start, end)
            if found and (not found[3] or self.names.exact_end(text, found.start(3)) == end):
                verb = self.book.by_synonym.get(self.book.synonym_in(found[1] + particle[0]))
                if verb and verb.takes_a_target:
                    self.text = f"{text[: found.end(1)]}{particle[0]} {found[2]}{text[particle.end() :]}"
                    return

    def clauses(self) -> list[Clause]:
        return list(self.read(_OrderParts(self.names, self.book)))

    def matches(self, at: int, expected: Collection[str]) -> Iterator[Match]:
        if self.tokens and self.tokens[-1].type == "VERB":
            self.verb = self.book.by_synonym[self.book.synonym_in(self.tokens[-1])]
        if "_AGAIN_AT" in expected and not self._is_another_target(at):
            expected = set(expected) - {"_AGAIN_AT"}
        for match in super().matches(at, expected):
            if match.terminal == "_UP_TO" and (self._is_a_purpose(to := at + 3) or self._asides.is_a_reason(to)):
                continue
            yield self._name(at, match, expected) if match.terminal == "NAME" else match
        if "VERB" in expected:
            yield Match(self._verb_end(at), 2, "VERB")
        yield from self._asides.at(
            at, self.tokens, self.verb.name, may_aim=self.verb.takes_a_way and "TOWARD" in expected
        )
        if "_JOIN" in expected and self._is_a_purpose(at):
            yield Match(at + len("to"), 3, "_JOIN")
        if "CODE" in expected and self.names.code_end(self.tokens[-1], 0):
            yield Match(self.names.code_end(self.text, at), 1, "CODE")
        if "LABEL" in expected:
            yield Match(self.verb.label_end(self.names, self.text, at), 9, "LABEL")
        if "DETAIL" in expected:
            for detail in (*self.verb.details, *self.book.verbs[0].details):
                if detail.pattern and (found := detail.pattern.match(self.text, at)) and detail.fits(self.names, found):
                    yield Match(found.end(), 6, "DETAIL")

    def _is_another_target(self, at: int) -> bool:
        """As in `shoot the Ogre, then at the Troll`, or `then the Troll`."""
        if not (self.verb.takes_a_target and self.tokens[-1].type in ("_JOIN", "OTHERWISE", "_OR")):
            return False
        if self.text[at : at + 4].lower() != "the ":
            return True
        end = self.names.exact_end(self.text, at + 4)
        return end > at + 4 and not (self.names.is_own(self.text[at + 4 : end]) or self.has_a_verb(end))

    def _is_a_purpose(self, at: int) -> bool:
        """The `to` of `moves up to shoot the Ogre`, which is as good as `and`."""
        if not (self.text[at : at + 3].lower() == "to " and of_type("VERB", self.tokens[-6:])):
            return False
        verb = self.book.by_synonym.get(self.book.synonym_in(self.text[at + 3 : self._verb_end(at + 3)]))
        return verb is not None and verb.takes_a_target and self.names.exact_end(self.text, at + 3) == at + 3

    def is_a_target(self, at: int) -> bool:
        before = self.leading_word()
        if before and before.type == "VERB" and self.verb.aims(self.book.synonym_in(before)):
            return self.text[at].isupper() or not self.verb.takes_a_way
        return super().is_a_target(at)

    def _name(self, at: int, match: Match, expected: Collection[str]) -> Match:
        if "VERB" in expected:
            # A unit may be called Fire or North, which a verb or a way after it makes plain.
            is_a_doer = self.has_a_verb(match.end) or not _NO_WAY.match(self.text, match.end)
            if not self.tokens and _MORE_OF_AN_OPENING.match(self.text, match.end):
                is_a_doer = is_a_doer or (match.end > at and self.names.is_own(self.text[at : match.end]))
            return match._replace(priority=9) if is_a_doer else match
        kind, _, number = self.text[at : match.end].rpartition(" ")
        if number.isdigit() and self.names.is_a_plural(kind):
            before = self.leading_word()
            if before and before.type == "VERB" and not self.verb.aims(self.book.synonym_in(before)):
                return match._replace(end=at + len(kind))  # The 2 of `advance the Spears 2` is a distance.
        return match

    def _is_aimed_at(self, verb: str, at: int) -> bool:
        """`strike Back` names an enemy, though `strike back` is one verb."""
        synonym = self.book.synonym_in(verb)
        is_a_name = self.text[at].isupper() and self.names.exact_end(self.text, at) > at
        return is_a_name and self.book.by_synonym[synonym].aims(synonym)

    def _verb_end(self, at: int) -> int:
        longest = end = at
        for _ in range(_MOST_WORDS):
            if not (word := _VERB_WORD.match(self.text, end)):
                break
            if longest == end > at and self._is_aimed_at(self.text[at:end], word.start(1)):
                break
            if _A_PACE.match(self.text, word.start(1)):
                break
            end = word.end()
            longest = end if self.book.synonym_in(self.text[at:end]) else longest
        return longest

    def has_a_verb(self, at: int) -> bool:
        start = gap.end() if (gap := _BEFORE_A_VERB.match(self.text, at)) else at
        return self._verb_end(start) > start

    def explain(self, word: str, expected: Collection[str]) -> str:
        if "VERB" not in expected:
            return super().explain(word, expected)
        verbs = f"Write who, then {listed(self.book.by_name, 'or', most=24)}."
        if not word:
            return f"I find no action there. {verbs}"
        plain = (synonym for synonym in self.book.by_synonym if synonym[:2] == word[:2].lower() and " " not in synonym)
        near = suggestions(word, [*plain, "north", "south", "east", "west"]) if len(word) > 3 else []
        guess = f" Did you mean {near[0]}?" if near else ""
        what = "unit or action" if "$END" in expected else "action"
        return f"I know no {what} {quoted(word)}.{guess} {verbs}"


def _times(words: str) -> int:
    if digit := re.search("[2-4]", words):
        return int(digit[0])
    if words == "again" or words.startswith(("once", "a second", "one more")):
        return 1
    return 3 if words.startswith("thr") else 2


def _include(more: Who, clauses: list[Clause]) -> None:
    """`Chief included` adds him to those who were last named."""
    for index, clause in reversed(list(enumerate(clauses))):
        if clause.who:
            clauses[index] = replace(clause, who=replace(clause.who, members=(*clause.who.members, *more.members)))
            return
    raise Unreadable("say first who does that.")


@v_args(inline=True)
class _OrderParts(RouteParts):
    """Each method makes the value of the rule in order.lark that has its name."""

    def __init__(self, names: Names, book: OrderGrammar[Any]) -> None:
        super().__init__(names)
        self.book = book

    def order(self, *parts: Clause | Who | Token) -> list[Clause]:
        clauses: list[Clause] = []
        breaks: set[str] = set()
        for part in parts:
            if isinstance(part, Token):
                breaks.add(part.type)
            elif isinstance(part, Who):
                _include(part, clauses)
            else:
                clauses.append(replace(part, follows=part.follows | breaks))
                breaks = set()
        return clauses

    def second_choice(self, clause: Clause, condition: Token | None) -> Clause:
        """`or at the Troll if they can't see it`."""
        if condition is None:
            raise Unreadable("I cannot choose. Give a second choice like charge Ogre, otherwise move toward it.")
        return replace(clause, follows=frozenset({condition.type}))

    @v_args(inline=True, meta=True)
    def included(self, meta: Meta, member: Member) -> Who:
        return Who((member,), (), meta.start_pos, meta.end_pos)

    @v_args(inline=True, meta=True)
    def clause(self, meta: Meta, who: Who | None, deed: Deed, if_able: Token | None) -> Clause:
        return Clause(who, deed, meta.start_pos, meta.end_pos, bool(if_able))

    def deed(self, *parts: Any) -> Deed:
        verbs, labels = of_type("VERB", parts), of_type("LABEL", parts)
        doubled = [2 for verb in verbs if self.book.synonym_in(verb) == "double move"]
        made = [_MADE.get(words.lower().split()[-1], 1) for words in of_type("MAKES", parts)]
        synonym = self.book.synonym_in(verbs[0]) if verbs else ""
        objects = tuple(part for part in parts if isinstance(part, Object))
        if synonym == "finished" and objects:  # `finish him` does not hand over.
            synonym = "finish off"
        return Deed(
            synonym=synonym,
            label=str(labels[0]) if labels else "",
            objects=objects,
            way=tuple(part for part in parts if not isinstance(part, Token | Object)),
            details=tuple(map(str, of_type("DETAIL", parts))),
            times=(
                *(_times(words.lower()) for words in of_type("TIMES", parts)),
                *doubled,
                *(n for n in made if n > 1),
            ),
            every_action=bool(of_type("EVERY_ACTION", parts) or of_type("FULL_SPEED", parts)),
            full_speed=bool(of_type("FULL_SPEED", parts)),
        )

    def again_at(self, target: Mention, *details: Token) -> Deed:
        return self.deed(Object("at", target), *details)

    def governed(self, *parts: Any) -> Object:
        *preposition, mention = parts
        return Object(preposition[0].lower().split()[-1] if preposition else "", mention)

    @v_args(inline=True, meta=True)
    def who(self, meta: Meta, *parts: Any) -> Who:
        *members, excepted = parts
        return Who(tuple(members), excepted or (), meta.start_pos, meta.end_pos)

    def excepted(self, *parts: Any) -> Sequence[Member]:
        return (*parts[0], parts[1]) if len(parts) > 1 else parts

    def rest(self, *parts: Any) -> Rest:
        (word,) = of_type("REST", parts)
        if isinstance(among := parts[-1], Mention):
            return Rest(of=replace(among, count=None), count=among.count)
        return Rest(count=count_in(parts), or_the_army=word.lower().endswith("else"))

    def rest_of_the_army(self, *words: Token) -> Everyone:
        return Everyone(is_the_rest=True)

    def army(self, *words: Token) -> Everyone:
        return Everyone()

    def everyone(self, *words: Token) -> Everyone:
        return Everyone(or_the_warband=True)

    def codes(self, *codes: Token) -> Mention:
        return Mention(tuple(map(str, codes)))

    def foremost(self, *words: Token) -> Mention:
        return Mention(tuple(map(str, of_type("NAME", words))), count=count_in(words) or 1, nearest=True)

    def able(self, *words: Token) -> Mention:
        return Mention(tuple(map(str, of_type("NAME", words))), every=True)

    def all(self, word: Token) -> Everyone:
        return Everyone(or_those_named=True)
