"""Finds the comment that a word is in, when the grammar cannot read that word."""

import re
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

from lark import Token

from skyref_rules.army.mentions import Names
from skyref_rules.army.spellings import SMALL_WORDS
from skyref_rules.board.state import COMPASS
from skyref_rules.movement.route_parts import of_type
from skyref_rules.orders.parsing import OrderParsing
from skyref_rules.orders.phrases import any_of, clause_end, comment_end, phrase_end
from skyref_rules.orders.verb import OrderGrammar

_SHORTEST_COMMENT = 3
"""In words. Anything shorter is more likely an order that Skyref does not know."""
_LONGEST_TAIL = 40
_WORD = re.compile(r"[^\W\d]+(?:'[^\W\d]+)?")
_PUNCTUATION = re.compile(r"[,;:\n()]|[.!?…]+(?=\s|$)| [-–—] ")
_PURPOSE = re.compile(r"\bto (?=[a-z])(?!(?:the|an?|my|your|his|its|their)\b)")
_EXCUSE = re.compile(
    r"\b(?:can'?t|cannot|(?:has|have|is|are) (\w+))[^0-9.,;!\n]{0,60}(?:[.,;!] (?:so )?| so )(?=(?:he|she|it|they)\b)",
    re.I,
)
_IN_BRACKETS = re.compile(r"\([^()]{1,60}\)")
_TAKEN_BACK = re.compile(r"no, (?:not|scra\w+|forget|wait)\b[^.!;\n]*[.!;](?= \w)", re.I)
_AN_OPENING = re.compile(r"([^0-9.!?;\n]{1,120})[.!?]+ (?:the |my )?", re.I)
_IS_ABOUT_WHO_OR_WHETHER = re.compile(r"\b(?:if|unless|every\w*|all|rest|others)\b", re.I)
_DONT = re.compile(r"(?:don'?t|do not|doesn'?t|won'?t|not) [^,.;!\n0-9]{1,40},(?= \w)", re.I)
"""What is not to be done orders nothing, when what is to be done comes next."""
_A_PLACE = re.compile(r"(?:between|behind|towards?|in front|next to|(?:north|south|east|west) of)\b", re.I)
_AT_HAND = re.compile(r"(?:in front of|next to) (?:him|her|it|them)\b|(?:s?he|it|they) can (?:see|reach)\b", re.I)
_WHO_DID = re.compile(r"(?:who|that) (?:just )?(?:\w+ed|were|was|shot|hit|ran) ", re.I)
_THE = re.compile(r"(?:the|his|its|their) ", re.I)
_ING = re.compile(r"\b[a-z]{2,}ing\b", re.I)
_FLOURISH = re.compile(r"([a-z]+(?: \w+){0,7}?)(?:,? (?:and|then)|,) ([a-z]+)", re.I)
_A_DISTANCE_OR_A_CONDITION = re.compile(
    r"^\w+ [0-9]|\b(?:inch|inches|not|never|if|unless|towards?|behind|a?round)\b", re.I
)
_CHANGES_THE_ORDER = re.compile(
    r"[0-9]|\b(?:not|never|if(?! poss| \w+ can\b)|unless|except|only|instead|twice|everything)\b"
    r"|n'?t (?:in (?:melee|combat)|engaged|fighting)",
    re.I,
)
_MATTERS = re.compile(rf"[0-9]|n['’]t\b|\b{any_of('matters').pattern}", re.I)


def comment_at(parsing: OrderParsing, text: str, at: int) -> tuple[int, int] | None:
    """Where a comment starts and ends, if a word that cannot be read is in one.

    That is a purpose, such as `to save the archers`; an excuse, as in `Bows can't see, so they advance`; a description
    of an action that is whole without it; or a clause that has nothing of an order in it.
    """
    names, book = parsing.names, parsing.book
    start = max((found.end() for found in _PUNCTUATION.finditer(text, 0, at + 1)), default=0)
    end = found.start() if (found := _PUNCTUATION.search(text, at)) else len(text)
    if in_brackets := _IN_BRACKETS.match(text, at) or _IN_BRACKETS.match(text, max(start - 1, 0)):
        return in_brackets.span()
    if (taken_back := _TAKEN_BACK.match(text)) and at < taken_back.end():
        return taken_back.span()
    if (opening := _AN_OPENING.match(text)) and at < opening.end(1) and _only_sets_the_scene(opening, names):
        return opening.span(1)
    if (word := _WORD.match(text, at)) and _is_an_epithet(parsing, text, word):
        return word.span()
    if (refrain := _DONT.match(text, at)) and not _verbs_so_far(parsing):
        return refrain.span()
    if past := _WHO_DID.match(text, at):  # `the two who killed the Troll run north`
        gaps = (gap for gap in range(past.end(), end) if text[gap] == " " and parsing.has_a_verb(gap))
        if (verb := next(gaps, None)) and parsing.text == text:
            return at, verb
    if purpose := _PURPOSE.match(text, at) or _PURPOSE.match(text, max(at - len("to "), 0)):
        span = purpose.start(), clause_end(text, purpose.end())
        is_a_place = names.rough_end(text, purpose.end(), purpose.end()) > purpose.end()
        return None if is_a_place or _could_order(text[slice(*span)], book) else span
    excuse = _EXCUSE.search(text, start, end + len(". so they"))
    if excuse and excuse.start() <= at and not book.synonym_in(excuse[1] or ""):
        return excuse.span()
    manner = _description_at(text, at, start, book) or _flourish_at(parsing, text, at) or _tail_at(parsing, text, at)
    if manner:
        return manner
    if word and _qualifies_a_place(parsing, text, word):
        return word.span()
    words = list(_WORD.finditer(text, start, end))
    is_a_cry = text.startswith("!", end) or (not start and text.startswith(",", end))
    if len(words) < (1 if is_a_cry else _SHORTEST_COMMENT) or words[0][0].lower() in ("and", "then"):
        return None
    named = (text[word.start() : names.rough_end(text, word.start(), word.start() + 3)] for word in words)
    found_names = [name for name in named if name]
    is_for_a_friend = (
        is_a_cry and not book.synonym_in(words[0][0]) and not text[start:].lstrip().startswith(tuple(found_names))
    )
    if (
        found_names
        and not is_for_a_friend
        and not _is_about_the_enemy([word[0].lower() for word in words], found_names, names)
    ):
        return None
    starts_an_action = book.synonym_in(words[0][0]) and not words[0][0].endswith("ing")
    return None if starts_an_action or _could_order(text[start:end], book) else (start, end)


def _only_sets_the_scene(opening: re.Match[str], names: Names) -> bool:
    """A first sentence that names none of the player's units, before one that starts with a name."""
    text = opening.string
    starts = [word.start() for word in _WORD.finditer(text, 0, opening.end(1))]
    named = (names.name_at(text, at) for at in (*starts, opening.end()))
    *in_it, after_it = map(names.is_own, named)
    return after_it and not any(in_it) and not _IS_ABOUT_WHO_OR_WHETHER.search(opening[1])


def _description_at(text: str, at: int, start: int, book: OrderGrammar[Any]) -> tuple[int, int] | None:
    """What follows an action and only says how it is done, such as `keeping out of sight` or `, in a loose line`."""
    start += text.startswith(" ", start)
    if not (text[: start - 1].endswith((",", "(", "-", "–")) and phrase_end("descriptions", text, start) > start):
        opening = next((word for word in _ING.finditer(text, start) if word.start() <= at <= word.end() + 12), None)
        if opening is None or not opening.start():
            return None
        verb, start = book.by_synonym.get(book.synonym_in(opening[0])), opening.start()
        if verb and verb.takes_a_target:
            return None
    end = comment_end(text, at)
    if " between " in text[start:end] and text.startswith(" and ", end):
        end = comment_end(text, end + len(" and "))
    words = text[start:end]
    has_an_action = any(book.synonym_in(word) in book.by_name for word in _WORD.findall(words)[1:2])
    return None if has_an_action or _CHANGES_THE_ORDER.search(words) else (start, end)


def _is_an_epithet(parsing: OrderParsing, text: str, word: re.Match[str]) -> bool:
    """As in `the runaway goblin` and `the nearest dwarf`, which say whom well enough without it."""
    before, after = parsing.tokens[-1].type if parsing.tokens else "", word.end() + 1
    is_before_a_name = before in ("_THE", "_ANY") and parsing.names.exact_end(text, after) > after
    is_alone = before in ("_NEAREST", "_ANOTHER") and word[0].islower() and clause_end(text, word.start()) == word.end()
    is_alone = is_alone or (before in ("_THE", "_ANY") and bool(_AT_HAND.match(text, after)))
    return (is_before_a_name or is_alone) and not _could_order(word[0], parsing.book)


def _qualifies_a_place(parsing: OrderParsing, text: str, word: re.Match[str]) -> bool:
    """As in `regroup halfway between them`. A word before a verb is never passed over, since it may be `cease`."""
    is_unknown = word[0].islower() and word[0] not in SMALL_WORDS and not _could_order(word[0], parsing.book)
    return bool(is_unknown and _verbs_so_far(parsing) and _A_PLACE.match(text, word.end() + 1))


def _verbs_so_far(parsing: OrderParsing) -> list[Token]:
    """In the sentence that it has got to."""
    return of_type("VERB", list(takewhile(lambda token: token.type != "STOP", reversed(parsing.tokens))))


def _tail_at(parsing: OrderParsing, text: str, at: int) -> tuple[int, int] | None:
    """A phrase on the end of an action that is whole without it, such as `where the archers cannot see him`."""
    if not (parsing.verb.needs_who and _verbs_so_far(parsing)):
        return None
    end = clause_end(text, at)
    for start in reversed([whole for whole in parsing.whole_at if at - _LONGEST_TAIL <= whole <= at]):
        if _PUNCTUATION.search(text, start, at):
            break
        is_a_tail = phrase_end("tails", text, start) > start or (
            parsing.verb.name == "hold" and _THE.match(text, start)
        )
        if is_a_tail and not (_CHANGES_THE_ORDER.search(text, start, end) or _holds_the_target(parsing, start)):
            return start, end
    return None


def _holds_the_target(parsing: OrderParsing, start: int) -> bool:
    """Whether an attack or a move has said nothing before a place, so that what follows may be its goal."""
    since_its_verb = takewhile(lambda token: token.type != "VERB", reversed(parsing.tokens))
    before = (token for token in since_its_verb if (token.start_pos or 0) < start)
    needs_more = parsing.verb.takes_a_target or parsing.verb.takes_a_way
    return needs_more and all(token.type in ("TIMES", "EVERY_ACTION", "PARTICLE") for token in before)


def _flourish_at(parsing: OrderParsing, text: str, at: int) -> tuple[int, int] | None:
    """The start of `beats his chest and charges`, or of `comes to the rescue and charges`."""
    book = parsing.book
    clause = takewhile(lambda token: token.type not in ("_JOIN", "STOP"), reversed(parsing.tokens))
    verb = next((token for token in clause if token.type == "VERB"), None)
    if verb and parsing.verb is not book.verbs[0]:
        return None
    found = _FLOURISH.match(text, (verb.start_pos or 0) if verb else at)
    if found is None or found.end(1) <= at or not book.synonym_in(found[2]):
        return None
    is_an_order = _A_DISTANCE_OR_A_CONDITION.search(found[1]) or _has_an_action(found[1], book)
    return None if is_an_order else (found.start(), found.start(2))


def _is_about_the_enemy(words: list[str], named: list[str], names: Names) -> bool:
    """`That Ogre has to die`, but not `and guts the Ogre`."""
    return len(words) > 3 and ("your" in words or not any(map(names.is_own, named)))


def _could_order(words: str, book: OrderGrammar[Any]) -> bool:
    """Whether some words hold a plain verb, a slip for one, a direction, a number or a condition."""
    return bool(_MATTERS.search(words)) or _has_an_action(words, book)


def _has_an_action(words: str, book: OrderGrammar[Any]) -> bool:
    plain = [*book.by_name, *COMPASS]
    return any(
        book.synonym_in(word) in book.by_name or get_close_matches(word.lower(), plain, cutoff=0.8)
        for word in _WORD.findall(words)
    )
