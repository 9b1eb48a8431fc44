"""Feeds words to an LALR grammar. Names differ from game to game, so the parser says what may come next."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, Tree, UnexpectedToken
from lark.exceptions import VisitError
from lark.parsers.lalr_interactive_parser import InteractiveParser

from skyref_rules.army.mentions import Names
from skyref_rules.army.spellings import SMALL_WORDS
from skyref_rules.board.state import COMPASS
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import pick
from skyref_rules.core.words import quoted
from skyref_rules.movement.route_parts import FOUGHT_BY

_WORD = re.compile(r"[^\s,;]*[^\s,;.!:]|.", re.DOTALL)
_WHOLE_WORDS = r"(?:(?<![^\W\d])|(?![^\W\d]))"
_ANOTHER = re.compile(r"(?:, and|,|and|&|or) (?=((?:the |your )?))", re.I)
_DESCRIBED_FIRST = re.compile(r"(?:their )?(?:wounded|injured|hurt|leader)(?: ones?)? first", re.I)
_MOST_TRIES = 40
_LOOKS_BACK = 6


class Stuck(Unreadable):
    """What is wrong with some words, and where they are."""

    def __init__(self, cause: str, start: int, end: int) -> None:
        super().__init__(cause)
        self.start, self.end = start, end


class Match(NamedTuple):
    end: int
    priority: int
    terminal: str
    is_a_last_resort: bool = False
    is_unsaid: bool = False
    """It stands for a word that has been left out, and so ends where it starts."""

    def rank(self) -> tuple[bool, bool, int, int, str]:
        """The greatest is read first."""
        return not self.is_a_last_resort, self.is_unsaid, self.end, self.priority, self.terminal


class _Choice(NamedTuple):
    """The readings of the words at one place. The last is the one that is being tried."""

    at: int
    matches: list[Match]


def did_you_mean(word: str, known: Collection[str]) -> str:
    near = [] if word.lower() in known else get_close_matches(word.lower(), known, cutoff=0.8)
    return f" Did you mean {near[0]}?" if near else ""


class Parsing:
    """One pass over one text. At each place it reads the longest thing that the grammar allows.

    At a dead end it tries other readings of the last few words, and only so many times, which keeps it linear.
    """

    start = "route"
    sources: tuple[str, ...] = ("movement/route.lark",)

    def __init__(self, text: str, names: Names) -> None:
        letters = list(re.finditer(r"[^\S\n]+|(.)", text, re.DOTALL))
        self.text = "".join(letter[1] or " " for letter in letters).replace("’", "'")
        self._places = [*(letter.start() for letter in letters), len(text)]
        """Where each character was before the spaces were closed up."""
        self.names = names
        self.tokens: list[Token] = []
        self.asides: list[str] = []
        """The remarks and reasons that were passed over."""
        self.whole_at: list[int] = []
        """The places at which a clause could have ended."""

    @classmethod
    @cache
    def grammar(cls) -> tuple[Lark, dict[str, tuple[re.Pattern[str], int]]]:
        """The parser, and each terminal's pattern and priority. They are built when first needed."""
        text = "\n".join(files("skyref_rules").joinpath(source).read_text("utf-8") for source in cls.sources)
        lark = Lark(text, start=cls.start, parser="lalr", lexer="basic", propagate_positions=True)
        return lark, {
            each.name: (re.compile(f"(?:{each.pattern.to_regexp()}){_WHOLE_WORDS}", re.I), each.priority)
            for each in lark.terminals
        }

    def read(self, transformer: Transformer[Token, Any]) -> Any:
        """Raises `Stuck`."""
        try:
            return transformer.transform(self.tree())
        except VisitError as error:
            if isinstance(error.orig_exc, Unreadable):
                assert isinstance(error.obj, Tree)
                raise Stuck(str(error.orig_exc), error.obj.meta.start_pos, error.obj.meta.end_pos) from None
            raise

    def tree(self) -> Tree[Token]:
        choices: list[_Choice] = []
        dead_ends: list[tuple[Stuck, list[_Choice]]] = []
        for _ in range(_MOST_TRIES):
            try:
                return self._read_on(choices)
            except Stuck as stuck:
                dead_ends.append((stuck, list(choices)))
            furthest = max(len(made) for _, made in dead_ends)
            while choices and len(choices[-1].matches) == 1:
                choices.pop()
            if not choices or len(choices) < furthest - _LOOKS_BACK:
                break
            choices[-1] = choices[-1]._replace(matches=choices[-1].matches[:-1])
        cause, choices = max(dead_ends, key=lambda dead_end: dead_end[0].start)
        with suppress(Stuck):  # This leaves the tokens as they were at that point.
            self._read_on(choices)
        raise cause

    def _read_on(self, choices: list[_Choice]) -> Tree[Token]:
        """Takes the choices that have been made, and adds the rest."""
        lark, self._patterns = self.grammar()
        parser, self.tokens, self.asides, self.whole_at = lark.parse_interactive(), [], [], []
        for choice in choices:
            self._note_if_whole(parser, choice.at)
            self._take(parser, choice)
        at = choices[-1].matches[-1].end if choices else 0
        while (at := at + self.text.startswith(" ", at)) < len(self.text):
            self._note_if_whole(parser, at)
            choices.append(_Choice(at, self._readings(parser, at)))
            at = self._take(parser, choices[-1])
        if "$END" not in (allowed := parser.accepts()):
            raise self._stuck(len(self.text), allowed)
        tree: Tree[Token] = parser.feed_eof()
        return tree

    def _note_if_whole(self, parser: InteractiveParser, at: int) -> None:
        if "$END" in parser.choices() and self.tokens and self.tokens[-1].type not in ("_JOIN", "STOP"):
            self.whole_at.append(self._places[at])

    def _take(self, parser: InteractiveParser, choice: _Choice) -> int:
        at, match = choice.at, choice.matches[-1]
        words = self.text[at : match.end].rstrip(" ")
        if match.terminal == "ASIDE":
            self.asides.append(words.strip(" ,"))
        elif match.terminal != "FILLER":
            token = Token(match.terminal, words, self._places[at], end_pos=self._places[at + len(words)])
            try:
                parser.feed_token(token)
            except UnexpectedToken as error:
                raise self._stuck(at, error.expected) from None
            self.tokens.append(token)
        return match.end

    def _readings(self, parser: InteractiveParser, at: int) -> list[Match]:
        expected = {*parser.choices(), "FILLER"}
        found = [match for match in self.matches(at, expected) if match.end > at or match.is_unsaid]
        longest = max((match.end for match in found if not match.is_a_last_resort), default=at)
        if "NAME" in expected and (end := self.names.rough_end(self.text, at, longest)) > at:
            found.append(Match(end, 0, "NAME"))
        if len(found) > 1:  # The quick list of choices may hold a few that cannot really follow.
            allowed = {*parser.accepts(), "FILLER", "ASIDE"}
            found = [match for match in found if match.terminal in allowed]
        if not found:
            raise self._stuck(at, parser.accepts())
        return sorted(found, key=Match.rank)

    def matches(self, at: int, expected: Collection[str]) -> Iterator[Match]:
        for terminal in self._patterns.keys() & expected:
            pattern, priority = self._patterns[terminal]
            if found := pattern.match(self.text, at):
                yield Match(found.end(), priority, terminal)
        if "NAME" in expected:
            yield Match(self.names.exact_end(self.text, at), 9 if self.is_a_target(at) else 1, "NAME")
        if "TITLE" in expected:
            yield Match(self.names.title_end(self.text, at), 10, "TITLE")
        if "FOUGHT_BY" in expected and (found := FOUGHT_BY.match(self.text, at)):
            is_ours = self.names.name_at(self.text, found.start(1)) == found[1] and self.names.is_own(found[1])
            yield Match(found.end() if is_ours else at, 1, "FOUGHT_BY")
        if "ITS_CODE" in expected and not self.names.code_end(self.tokens[-1], 0):
            end = self.names.code_end(self.text, at)
            yield Match(at if self.names.is_own(self.text[at:end]) else end, 10, "ITS_CODE")
        if "_ALSO" in expected and (another := _ANOTHER.match(self.text, at)):
            name = self.text[another.end(1) : self.names.exact_end(self.text, another.end(1))]
            is_an_enemy = name and not self.names.is_own(name) and not self.has_a_verb(another.end(1) + len(name))
            if is_an_enemy or _DESCRIBED_FIRST.match(self.text, another.end(1)):
                yield Match(another.end(), 1, "_ALSO")

    def is_a_target(self, at: int) -> bool:
        """Whether a name here goes before a keyword that is spelt the same: `contact Back`, but not `to the left`."""
        before = self.leading_word()
        if before is None:
            return False
        if before.type in ("TOWARD", "_TO", "_UP_TO"):
            return self.text[at].isupper() and self.tokens[-1] is before
        return before.type in ("_CONTACT", "AWAY", "PREPOSITION", "_ALSO", "_ENEMY", "_NEAREST")

    def leading_word(self) -> Token | None:
        """The last that was read, but for such words as `the`."""
        return next((token for token in reversed(self.tokens) if token.type not in ("_THE", "ALL")), None)

    def has_a_verb(self, at: int) -> bool:
        """Whether one follows the word that ends here."""
        return False

    def explain(self, word: str, expected: Collection[str]) -> str:
        """Why it cannot go on at this word, which is empty if the text or the line has ended."""
        guess = did_you_mean(word, [*COMPASS, "forward", "back"]) if "COMPASS" in expected else ""
        return f"I cannot read {quoted(word)} there.{guess}" if word else "The wording stops short there."

    def _stuck(self, at: int, expected: Collection[str]) -> Stuck:
        word = found[0] if (found := _WORD.match(self.text, at)) else ""
        if not word.strip(".,;!\n"):
            last = self.tokens[-1] if self.tokens else Token("", "", 0, end_pos=self._places[-1])
            return Stuck(self.explain("", expected), last.start_pos or 0, last.end_pos or 0)
        start, end = self._places[at], self._places[at + len(word)]
        if "NAME" in expected and self._is_meant_as_a_name(word, at):
            try:  # The search has the best words for what it cannot find.
                if any(token.type == "_CLIMB" for token in self.tokens[-2:]):
                    pick(word, self.names.terrain, "terrain")
                if not self.names.battle.candidates(word):
                    self.names.battle.find(word)
            except Unreadable as error:
                return Stuck(str(error), start, end)
        return Stuck(self.explain(word, expected), start, end)

    def _is_meant_as_a_name(self, word: str, at: int) -> bool:
        """A capital shows that, unless it only starts a sentence."""
        starts_a_sentence = not self.tokens or self.tokens[-1].type == "STOP"
        is_capitalised = word[0].isupper() and word.lower() not in SMALL_WORDS and not word.endswith(("ly", "n't"))
        return is_capitalised and (not starts_a_sentence or self.has_a_verb(at + len(word)))
