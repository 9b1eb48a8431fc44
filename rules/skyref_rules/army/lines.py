"""Reads a typed army list: `3x Drone (Drones) 22pts SZ2 alt8`."""

import re
from collections import Counter

from rapidfuzz.distance import Levenshtein

from skyref_rules.army.listing import MOST_UNITS, Faults, Listing, Vocabulary
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import folded, matches
from skyref_rules.core.numbers import read_whole
from skyref_rules.core.words import clipped, quoted

LONGEST_LINE = 400

_VALUE = r"""[-−+]?[0-9.½¼¾][^\s()\[\]]*?(?:\s[0-9]/[0-9](?![0-9:]))?(?=,?(?:\s|$)|,[^\W\d]|[(\[])"""
_IS_POINTS = r"[0-9.,]+\s*(?:pts?|points?)\b(?!\s*[:=]?\s*[0-9]+(?:\s|$))"
_QUOTED = r"""["“][^"“”]+["”]"""
_COUNT = re.compile(r"([0-9]+)\s*[x×*](?:\s+|(?=[A-Z]))|([0-9]+)\s+(?!(?i:pts?|points?)\b)(?=[^\W\d])")
_TIMES = re.compile(r"[x×]\s?([0-9]+)(?![^\s,])", re.IGNORECASE)
_POINTS = re.compile(r"[(\[]?([-−]?[0-9][0-9.,/½¼¾]*)\s*(?:pts?|points?)\b\.?[)\]]?", re.IGNORECASE)
_WOUNDS_AFTER = re.compile(rf"([0-9]+)\s*(?:w|wounds?)\b(?!\s*[:=]?\s*(?!{_IS_POINTS})[0-9])", re.IGNORECASE)
_TYPE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# The flying rules print MV-3/6:12, where the dash is no minus.
_STAT = re.compile(rf"([a-z]+)\s*(?:[:=]|-(?=\s*[0-9]+/[0-9]+:))?\s*(?!{_IS_POINTS})({_VALUE})", re.IGNORECASE)
_NAMED = re.compile(rf"([a-z]+)\s*[:=]\s*({_QUOTED}|[^\s,]+)", re.IGNORECASE)
_WORD = re.compile(rf"{_QUOTED}|[^\s,(\[]+|\S")
_BETWEEN = re.compile(r"(?:[\s,|:]|[-–—•*](?=\s))*")
_TITLES = ("leader", "general", "camp")


def read_list(text: str, vocabulary: Vocabulary) -> list[Listing]:
    listings, faults = [], Faults()
    lines = [line.strip() for line in re.split(r"[\n;]", text) if re.search(r"\w", line)]
    lines = [line for line in lines if not line.startswith(("#", "//", "```"))]
    if len(lines) > MOST_UNITS:
        raise Unreadable(f"That list has {len(lines):,} lines, and the limit is {MOST_UNITS} units a side.")
    for number, line in enumerate(lines, 1):
        where = f"Line {number}, {quoted(line)}"
        try:
            listings.append(_Line(Listing(where), vocabulary, named=True).read(line))
        except Unreadable as error:
            faults.add(where, error)
    stems = Counter(listing.name.rstrip("0123456789") for listing in listings)
    for listing in listings:
        # "Ogre 70" has lost its "pts", unless it is one of a numbered series.
        bare = re.fullmatch(r"(.* )([0-9]{2,})", listing.name)
        if bare and stems[bare[1]] == 1 and "points" not in listing.stats and not listing.quoted:
            faults.add(
                listing.where,
                Unreadable(f"write {bare[2]}pts, or if the number is part of the name, put the name in quotes."),
            )
    faults.check()
    return listings


def read_stats(text: str, vocabulary: Vocabulary, listing: Listing) -> Listing:
    """Add stats and traits that come without a name."""
    return _Line(listing, vocabulary, named=False).read(text.replace(";", " "))


class _Line:
    def __init__(self, listing: Listing, vocabulary: Vocabulary, *, named: bool) -> None:
        self.listing, self.vocabulary = listing, vocabulary
        self.wants_name = named
        self.words: list[str] = []

    def read(self, line: str) -> Listing:
        if len(line) > LONGEST_LINE:
            raise Unreadable(f"a line holds at most {LONGEST_LINE} characters.")
        at = _skip(line, 0)
        if self.wants_name and (count := _COUNT.match(line, at)):
            self.listing.count, at = read_whole(count[1] or count[2], 1), count.end()
        while (at := _skip(line, at)) < len(line):
            at = self._take(line, at)
        self._end_words()
        if self.wants_name:
            raise Unreadable(f"it has no name. Write it like {self.vocabulary.example}")
        return self.listing

    def _take(self, line: str, at: int) -> int:
        """Read whatever starts here, and say where it ends."""
        if match := _POINTS.match(line, at):
            self.listing.give("points", match[1])
        elif "wounds" in self.vocabulary.stats and (match := _WOUNDS_AFTER.match(line, at)):
            self.listing.give("wounds", match[1])
        elif match := _TYPE.match(line, at):
            self._bracket(match[1].strip())
        elif (self.words or self.listing.name) and (match := _TIMES.match(line, at)):
            self.listing.count *= read_whole(match[1], 1)
        elif match := self._stat(line, at):
            self.listing.give(self.vocabulary.stat_for[folded(match[1])], match[2].strip('"“”'))
        else:
            match = _WORD.match(line, at)
            assert match is not None
            self.words.append(match[0])
            return match.end()
        self._end_words()
        return match.end()

    def _stat(self, line: str, at: int) -> re.Match[str] | None:
        match = _STAT.match(line, at) or _NAMED.match(line, at)
        if match is None or folded(match[1]) not in self.vocabulary.stat_for:
            return None
        # "Flight 2 flight20" starts with a name, not a stat.
        starts_name = self.wants_name and not self.words and not self.listing.stats
        return None if starts_name and re.match(r"\w+\s", match[0]) else match

    def _bracket(self, words: str) -> None:
        if trait := self.vocabulary.trait_for.get(folded(words)):
            self.listing.traits[trait] = True
        elif words[:1].isdigit() and not re.search(r"[^\W\d]", words):
            raise Unreadable(f"{quoted(words)} could be a count or points. Write {words}x first, or {words}pts.")
        elif self.listing.type:
            raise Unreadable(f"it has two types, {quoted(self.listing.type)} and {quoted(words)}.")
        else:
            self.listing.type = words

    def _end_words(self) -> None:
        """A run of plain words is the name, if there is none yet, and then traits."""
        words, self.words = self.words, []
        while len(words) > int(self.wants_name) and (length := self._take_trait(words)):
            if self.wants_name and words[-1].istitle() and folded(words[-1]) in _TITLES:
                break  # An "Orc General" is the general, and keeps the word in its name.
            del words[-length:]
        if words and not self.wants_name:
            raise self._unknown(words[-1])
        if words:
            for word in words[1:]:
                if self._looks_like_stat(word):
                    raise self._unknown(word, " If it is part of the name, put the name in quotes.")
            self.listing.name = " ".join(_unquoted(word) for word in words).rstrip(":")
            self.listing.quoted, self.wants_name = _unquoted(words[-1]) != words[-1], False

    def _take_trait(self, words: list[str]) -> int:
        """Take a trait off the end of the words, and say how many it used. `-brace` removes one."""
        for length in range(min(3, len(words) - int(self.wants_name)), 0, -1):
            typed = "".join(words[-length:])
            if typed[0] not in '"“' and (trait := self.vocabulary.trait_for.get(folded(typed))):
                self.listing.traits[trait] = typed[0] not in "-−"
                return length
        return 0

    def _looks_like_stat(self, word: str) -> bool:
        if re.fullmatch(r"\S+pts|\w+=\S*|[0-9]+p", word, re.IGNORECASE):
            return True
        if len(word) < 4 and word.isupper() and word.lower() in self.vocabulary.stat_for:
            return True
        slip = re.fullmatch(r"([a-z]{2,})[-:]?[0-9]\S*", word.lower())
        stats = self.vocabulary.stat_for
        return bool(slip and slip[1] != "mk" and any(Levenshtein.distance(slip[1], s) <= 1 for s in stats))

    def _unknown(self, word: str, advice: str = "") -> Unreadable:
        known = [*self.vocabulary.traits, *self.vocabulary.stats]
        near = matches(re.sub(r"[\d\W]+$", "", word), known)
        hint = f"Did you mean {near[0]}?" if len(near) == 1 else f"A line reads like: {self.vocabulary.example}."
        return Unreadable(f"{quoted(clipped(word, 30))} is no stat or trait that I know. {hint}{advice}")


def _skip(line: str, at: int) -> int:
    match = _BETWEEN.match(line, at)
    assert match is not None
    return match.end()


def _unquoted(word: str) -> str:
    return word[1:-1] if re.fullmatch(_QUOTED, word) else word
