"""Feeds an order's words to its grammar, with those that come from the game and the position."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from skyref_rules.army.mentions import Names
from skyref_rules.army.spellings import NO_WAY, SMALL_WORDS
from skyref_rules.board.state import COMPASS
from skyref_rules.core.words import quoted
from skyref_rules.movement.parsing import Match, Parsing, did_you_mean
from skyref_rules.movement.route_parts import of_type
from skyref_rules.orders.asides import Asides
from skyref_rules.orders.clauses import Clause, OrderParts
from skyref_rules.orders.phrases import clause_end
from skyref_rules.orders.verb import OrderGrammar, Verb

_MOST_WORDS = 5
_NUMBERS = re.compile(
    r"#?[0-9]++(?:(?: ?[-–] ?|,? and |, ?| & )#?[0-9]++)*+(?![\w\"”/]|[.,][0-9]| shots| volleys)", re.I
)
_MORE_NUMBERS = re.compile(r",| and ")
_COUNT = re.compile(r"(?:two|three|four|five|(?<!and )([2-9])(?= (?:at|on) [^.;]{0,60}\b(?:rest|others)\b))\b", re.I)
_COUNTS_DOERS = re.compile(r"(?:the )?(?:two|three|both|[2-4]) \w+(?<!s)\b(?! \w+s\b)", re.I)
_EASIEST = re.compile(r"\b(?:easiest|best) [\w ]*$", re.I)
_ALL_OF_THEM = re.compile(r"(?:all (?:two|three|four|five|six|[2-9])|both) ([a-z]+)[.!]*$", re.I)
_ONE_ON = re.compile(r"one (?:on|at) (?!each)", re.I)
_AND = re.compile(r"(?:, and|,|and) (?:the )?", re.I)
_A_NOUN = re.compile(r" \w+s\b")
_THE_OTHER_ONE = re.compile(
    r"(?:the (?:(?:other|next) one|one next to (?:it|him)|(?:nearest|closest)(?: enemy| one)?)|another(?: one)?)"
    r"(?= ?(?:[,.;!]|if\b|$))",
    re.I,
)
_AIMED = re.compile(r" (?:on|at)\b", re.I)
_NOW = re.compile(r"\b(?:now|next|no,) $", re.I)
_ON_WAIT = re.compile(r"on (?:wait|overwatch)\b", re.I)
_ARTICLE = re.compile(
    r" ?(?:(?:the|an?|any|your|that) )?"
    r"(?:(?:nearest|closest|next|other|last|wounded|lone|same|remaining|two|three) ){0,2}",
    re.I,
)
_WHOEVER = re.compile(r" (?:wh(?:o|at|ich)ever|the (?:nearest|closest))\b", re.I)
_A_CONDITION = re.compile(
    r"(?:if|who|that|with(?:out)?|(?:any(?:one|body)?|those|whoever)(?: who| that| with(?:out)?)?)(?: [\w']+){0,3}? "
    r"(?:can(?:not|'?t)?|able|range|reach|sight|los|shots?|actions?|view|line|none|there)\b",
    re.I,
)
_NEGATIVE = re.compile(r"\b(?:not|no|none|cannot|cant|dont|without|out of)\b|n't", re.I)
_CAN = re.compile(r"\b(?:can(?:not|'?t)?|still|to|a|an|no|clear)$", re.I)
_GAP = re.compile(" ")
_SEES = re.compile(r"(?:see|reach|shoot|hit|charge|to|at)$", re.I)
_NO_WAY = re.compile(NO_WAY, re.I)
_VERB_WORD = re.compile(r"[ -]?([a-z']+)\b", re.I)
_MORE_OF_AN_OPENING = re.compile(r"[,:]| (?:and\b|&|[0-9]|(?:all|who|that|with|in|just|now|first|next)\b)", re.I)
_PARTICLE = re.compile(r" (?:off|down|out|apart|through)\b", re.I)
_VERB_AND_OBJECT = re.compile(r"\b([a-z]+) (him|her|it|them|(?:the |your |that )?(.+))", re.I)
_A_PACE = re.compile(r"at (?:full speed|top speed|the double)", re.I)
_A_PLACE = re.compile(
    r" (?:the )?(?:[0-9]|(?:to|into|towards?|north|south|east|west|left|right|middle|centre|gap|table|between)\b)", re.I
)
_LONGEST_OBJECT = 50
_BEFORE_A_VERB = re.compile(r" ?(?:(?:to|will|is|keeps?(?: on)?(?= \w+ing\b)) )?", re.I)


class OrderParsing(Parsing):
    """Adds the words that come from the game: its verbs, and what each of them takes."""

    start = "order"
    sources = (*Parsing.sources, "orders/order.lark")

    def __init__(self, text: str, names: Names, book: OrderGrammar[Any]) -> None:
        super().__init__(text, names)
        self.book = book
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

    @property
    def verb(self) -> Verb[Any]:
        """The last that was read."""
        words = next((token for token in reversed(self.tokens) if token.type == "VERB"), "")
        return self.book.by_synonym.get(self.book.synonym_in(words), self.book.verbs[0])

    def clauses(self) -> list[Clause]:
        return list(self.read(OrderParts(self.names, self.book)))

    def matches(self, at: int, expected: Collection[str]) -> Iterator[Match]:
        for match in super().matches(at, expected):
            yield from self._in_context(at, match, expected)
        if "VERB" in expected:
            yield from (Match(end, 2, "VERB") for end in self._verb_ends(at))
        yield from self._numbers_for_names(at, expected)
        yield from self._left_unsaid(at, expected)
        yield from self._conditions(at, expected)
        yield from self._asides.at(at, self.tokens, self.verb)
        if "_JOIN" in expected and self._is_a_purpose(at):
            yield Match(at + len("to"), 3, "_JOIN")
        if self.text.startswith("to hit", at) and self._follows_easiest(at):
            yield Match(at + len("to hit"), -2, "FILLER")
        if "_AND_ANOTHER" in expected and (another := _AND.match(self.text, at)):
            name = self.names.name_at(self.text, another.end())
            is_listed = self.names.is_own(name) and not self.has_a_verb(another.end() + len(name))
            yield Match(another.end() if is_listed else at, 3, "_AND_ANOTHER")
        if "CODE" in expected and self.names.code_end(self.tokens[-1], 0):
            yield Match(self.names.code_end(self.text, at), 1, "CODE")
        if "LABEL" in expected:
            yield Match(self.verb.label_end(self.names, self.text, at), 9, "LABEL")
        if "DETAIL" in expected:
            for detail in (*self.verb.details, *self.book.verbs[0].details):
                if detail.pattern and (found := detail.pattern.match(self.text, at)) and detail.fits(self.names, found):
                    yield Match(found.end(), 6, "DETAIL")

    def _numbers_for_names(self, at: int, expected: Collection[str]) -> Iterator[Match]:
        """`5 and 6 shoot` says which, and `two shoot` how many. Either could also be a distance."""
        if "NUMBERS" in expected and (numbers := _NUMBERS.match(self.text, at)):
            end = numbers.end()
            are_several = not numbers[0].isdigit() and _NO_WAY.match(self.text, end)
            is_aimed = (aimed := _AIMED.match(self.text, end)) and self._enemy_end(aimed.end()) > aimed.end()
            yield Match(end, 2, "NUMBERS", is_a_last_resort=not (are_several or is_aimed or self.has_a_verb(end)))
        if "COUNT" in expected and self._is_a_share_of_one(at):
            yield Match(at + len("one"), 3, "COUNT")
        if "COUNT" in expected and (count := _COUNT.match(self.text, at)):
            end = count.end()
            is_a_share = count[1] or (_AIMED.match(self.text, end) and self.verb.takes_a_target)
            is_a_doer = self.has_a_verb(end) and not _A_NOUN.match(self.text, end)
            if is_a_doer or (is_a_share and not self.text.startswith(" on each", end)):
                yield Match(end, 3, "COUNT")

    def _left_unsaid(self, at: int, expected: Collection[str]) -> Iterator[Match]:
        """The `and` of `stay put on overwatch`, or the `at` of `then the Troll`."""
        if "_INCLUDING" in expected and (who := _ALL_OF_THEM.match(self.text, at)) and self.names.is_own(who[1]):
            yield Match(at, 0, "_INCLUDING", is_unsaid=True)  # `kill the Troll, all four swordsmen`
        follows_a_verb = "VERB" not in expected
        if "_JOIN" in expected and (self.text[at] == ":" or self.text.startswith(("- ", "– ", "— "), at)):
            yield Match(
                at + 1 + self.text.startswith(" ", at + 1),
                0,
                "_JOIN",
                is_a_last_resort=follows_a_verb or self.text[at] != ":",
            )
        if "_JOIN" in expected and follows_a_verb and _ON_WAIT.match(self.text, at):
            yield Match(at, 0, "_JOIN", is_unsaid=True)
        if "_AGAIN_AT" in expected and (self.verb.takes_a_target or _NOW.search(self.text, max(at - 6, 0), at)):
            end = other.end() if (other := _THE_OTHER_ONE.match(self.text, at)) else self._enemy_end(at)
            yield Match(at, 0, "_AGAIN_AT", is_unsaid=True, is_a_last_resort=end == at or self.has_a_verb(end))

    def _in_context(self, at: int, match: Match, expected: Collection[str]) -> Iterator[Match]:
        """What the grammar has found, where the names around it allow."""
        if match.terminal == "NAME":
            yield self._name(at, match, expected)
        elif match.terminal == "_AGAIN_AT":
            yield from [match] if self._is_another_target(match.end) and not self._is_a_share_of_one(at) else ()
        elif match.terminal == "_OVER_TO":
            whom = self.text.rindex(" ", at, match.end) + 1
            yield match._replace(priority=9, is_a_last_resort=self.names.rough_end(self.text, whom, whom + 3) > whom)
        elif match.terminal == "_BY_THE":
            landmark_end = self.names.exact_end(self.text, self._after_an_article(match.end))
            yield match._replace(priority=9) if self.has_a_verb(landmark_end) else match
        elif match.terminal == "_WHO_CAN" and self.has_a_verb(match.end):
            yield match._replace(priority=9)  # `the two archers left back off`
        elif match.terminal == "MAKES" and _COUNTS_DOERS.match(self.text, at):
            yield match._replace(is_a_last_resort=True)
        elif match.terminal == "WHICH" and self.tokens and self.tokens[-1].type == "VERB":
            yield match._replace(is_a_last_resort=True)  # `advance on them`
        elif match.terminal == "_BOTH":
            is_known = of_type("VERB", self.tokens) or match.end > at + len("both")
            yield from [match] if self.has_a_verb(match.end) and is_known else ()
        elif match.terminal == "SPREAD":
            yield from [match] if self.verb.takes_a_target or self.text[:at].endswith(", ") else ()
        elif match.terminal == "TIMES" and self._is_said_as_a_noun(match, expected):
            yield match._replace(is_a_last_resort=True)
        elif match.terminal != "_UP_TO" or not (self._is_a_purpose(to := at + 3) or self._asides.is_a_reason(to)):
            yield match
        if match.terminal in ("_WHO_CAN", "IF_ABLE", "OTHERWISE", "REST") and _SEES.search(self.text, at, match.end):
            yield match._replace(end=max(self._enemy_end(match.end), match.end))

    def _is_a_share_of_one(self, at: int) -> bool:
        """The `one` of `two on the Ogre and one on the Troll`."""
        return bool(_ONE_ON.match(self.text, at) and of_type("COUNT", self.tokens[-8:]))

    def _follows_easiest(self, at: int) -> bool:
        """In `the easiest goblin to hit`, nobody is told to hit."""
        return bool(_EASIEST.search(self.text, max(at - _LONGEST_OBJECT, 0), at))

    def _is_said_as_a_noun(self, match: Match, expected: Collection[str]) -> bool:
        """Whether `two volleys` is the clause's verb."""
        noun = self.text[: match.end].rpartition(" ")[2]
        return "VERB" in expected and noun not in ("attacks", "moves") and bool(self.book.synonym_in(noun))

    def _is_after_an_attack(self) -> bool:
        return self.verb.takes_a_target and self.tokens[-1].type in ("_JOIN", "OTHERWISE", "IF_DEAD", "_OR")

    def _is_another_target(self, end: int) -> bool:
        """As in `shoot the Ogre, then at the Troll`, or `everyone on the Ogre`."""
        if self.tokens and self.tokens[-1].type == "FULL_SPEED":
            return False
        if self.tokens and self.tokens[-1].type == "SPREAD":
            return True
        is_an_enemy = (name_end := self._enemy_end(end)) > end and not self.has_a_verb(name_end)
        return is_an_enemy or self._is_after_an_attack() or bool(_WHOEVER.match(self.text, end))

    def _conditions(self, at: int, expected: Collection[str]) -> Iterator[Match]:
        """However `who can` or `if they cannot` is put, the rules say who can. It runs to a verb or to its end."""
        if not (found := _A_CONDITION.match(self.text, at)):
            return
        stop = clause_end(self.text, found.end())
        gaps = (gap.start() for gap in _GAP.finditer(self.text, found.end(), stop))
        verbs = [gap for gap in gaps if self.has_a_verb(gap)]
        is_about_them = not found[0].lower().startswith("if")
        fallback = verbs[0] if verbs and is_about_them else stop
        end = next((gap for gap in verbs if not _CAN.search(self.text, at, gap)), fallback)
        terminal = "_WHO_CAN" if is_about_them else "IF_ABLE"
        terminal = "OTHERWISE" if _NEGATIVE.search(self.text, at, end) else terminal
        leaves_their_verb = end < stop or (not verbs and self.text.startswith(",", stop))
        if terminal in expected and (leaves_their_verb or not is_about_them):
            yield Match(end, 0, terminal, is_a_last_resort=True)

    def _enemy_end(self, at: int) -> int:
        """Where an enemy's name ends that starts here. With none, it ends where it starts."""
        start = self._after_an_article(at)
        end = self.names.exact_end(self.text, start)
        if end == start and not self.has_a_verb(start):
            end = self.names.rough_end(self.text, start, start + 3)
        name = self.text[start:end]
        return end if name and not (self.names.is_own(name) or self.names.is_terrain(name)) else at

    def _is_a_purpose(self, at: int) -> bool:
        """The `to` of `moves up to shoot the Ogre`, which is as good as `and`."""
        if not (self.text[at : at + 3].lower() == "to " and of_type("VERB", self.tokens[-6:])):
            return False
        if self._follows_easiest(at):
            return False
        verb = self.book.by_synonym.get(self.book.synonym_in(self.text[at + 3 : self._verb_end(at + 3)]))
        return (
            verb is not None
            and (verb.takes_a_target or verb.name == "land")
            and self.names.exact_end(self.text, at + 3) == at + 3
        )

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
        if self.has_a_verb(match.end) and (more := _MORE_NUMBERS.search(self.text, at, match.end)):
            return match._replace(end=more.start())  # `shoot Goblin 1, 5 and 6 hold`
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

    def _verb_ends(self, at: int) -> list[int]:
        """Of each verb that starts here, the shortest first."""
        ends: list[int] = []
        end = at
        for _ in range(_MOST_WORDS):
            if not (word := _VERB_WORD.match(self.text, end)):
                break
            if ends[-1:] == [end] and self._is_aimed_at(self.text[at:end], word.start(1)):
                break
            if _A_PACE.match(self.text, word.start(1)):
                break
            end = word.end()
            synonym = self.book.synonym_in(self.text[at:end])
            if synonym and not (ends and self._lacks_its_enemy(synonym, end)):
                ends.append(end)
        return ends

    def _lacks_its_enemy(self, synonym: str, end: int) -> bool:
        """`Run down the Ogre` is an attack, but `run down the west side` is not."""
        first, verb = self.book.by_synonym.get(synonym.split()[0]), self.book.by_synonym[synonym]
        is_an_attack = first is not None and first.takes_a_way and not first.takes_a_target and verb.takes_a_target
        has_no_enemy = _A_PLACE.match(self.text, end) or self._is_terrain_at(end)
        return is_an_attack and bool(has_no_enemy or (synonym == "run down" and clause_end(self.text, end) == end))

    def _after_an_article(self, at: int) -> int:
        return article.end() if (article := _ARTICLE.match(self.text, at)) else at

    def _is_terrain_at(self, at: int) -> bool:
        start = self._after_an_article(at)
        return (end := self.names.exact_end(self.text, start)) > start and self.names.is_terrain(self.text[start:end])

    def _verb_end(self, at: int) -> int:
        return max(self._verb_ends(at), default=at)

    def has_a_verb(self, at: int) -> bool:
        start = gap.end() if (gap := _BEFORE_A_VERB.match(self.text, at)) else at
        return self._verb_end(start) > start

    def explain(self, word: str, expected: Collection[str]) -> str:
        if "VERB" not in expected:
            return super().explain(word, expected)
        if not word:
            return "I find no action there."
        if self.book.synonym_in(word) or word.lower() in SMALL_WORDS or self.names.exact_end(word, 0):
            return super().explain(word, ())
        what = "unit or action" if "$END" in expected else "action"
        return f"I know no {what} {quoted(word)}.{did_you_mean(word, [*self.book.by_name, *COMPASS])}"
