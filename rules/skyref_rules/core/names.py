"""Finding the thing that a player means by a name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.words import listed, quoted

T = TypeVar("T")

DETAIL = " · "
"""Parts a name from the detail in an autocomplete label, which Discord may send in place of the value."""

_NEAR = 78
_CLEAR_LEAD = 5
_LONGEST_RUN = 4
_PLURALS = (
    (r"(?i)\b(human|shaman|roman|german|norman|sherman|ottoman|caiman|talisman)$", r"\1s"),
    (r"([Mm])an$", r"\1en"),
    (r"(?i)(ss|us|x|ch|sh)$", r"\1es"),
    (r"(?i)(s|men|cavalry|infantry|artillery|folk|foot|horse|dead)$", r"\1"),
    (r"(?i)(l|ar|ie)f$", r"\1ves"),
    (r"(?i)([^aeiou])y$", r"\1ies"),
    (r"$", "s"),
)


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without its case, accents, spacing or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum()) or name.strip()


def singular(name: str) -> str:
    """What one of a kind is filed under, so that "Archers #2" finds the Archer."""
    return folded(name.rstrip("0123456789 #")).removesuffix("s")


@lru_cache(maxsize=2048)
def plural(name: str) -> str:
    """What several of a kind are called: Eagles, Spearmen, Wolves, Knights of Ash."""
    head, joiner, tail = name.partition(" of ")
    for ending, replacement in _PLURALS:
        head, changed = re.subn(ending, replacement, head)
        if changed:
            break
    return head + joiner + tail


def nicknames(kinds: Iterable[str]) -> dict[str, str]:
    """What players shorten some kinds of model to, such as gobbos, skellies and xbows. None could be two kinds."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for kind in kinds:
        word = kind.lower().rpartition(" ")[2]
        if word.startswith("crossbow"):
            short = [("xbow", "xbows"), ("xbowman", "xbowmen")]
        elif word == "sergeant":
            short = [("sarge", "sarges")]
        elif root := re.match(r"[^aeiou]+[aeiou]([bglmnz])(?=[a-z]{3})", word):
            doubled = root[0] + root[1]
            short = [(f"{doubled}o", f"{doubled}os"), (f"{doubled}y", f"{doubled}ies"), (f"{doubled}ie", f"{root[0]}s")]
        else:
            continue
        for one, several in short:
            found[one].add(kind)
            found[several].add(plural(kind))
    return {nickname: names.pop() for nickname, names in found.items() if len(names) == 1}


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: exact ones, else those it is part of, else near misses."""
    typed = typed.partition(DETAIL)[0]
    wanted, keys = folded(typed), {name: folded(name) for name in names}
    if not wanted:
        return []
    if exact := [name for name, key in keys.items() if key == wanted]:
        return [name for name in exact if name == typed.strip()] or exact
    # "Drone 4" is neither part of "Drone 40" nor a slip for "Drone 3".
    numbers = set(re.findall(r"\d+", typed))
    if numbers:
        keys = {name: key for name, key in keys.items() if numbers <= _numbers_in(name)}
    if partial := [name for name, key in keys.items() if wanted in key]:
        return partial
    letters = folded(_without_numbers(typed))
    scores = {name: _likeness(letters, _without_numbers(name)) for name in keys}
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score >= max(_NEAR, best - _CLEAR_LEAD)]


@lru_cache(maxsize=4096)
def _numbers_in(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\d+", name))


@lru_cache(maxsize=4096)
def _without_numbers(name: str) -> str:
    return re.sub(r"\d", "", name)


@lru_cache(maxsize=4096)
def _likeness(letters: str, name: str) -> float:
    """How like some letters are to the closest run of a name's words."""
    best = process.extractOne(letters, _runs(name), scorer=fuzz.ratio, score_cutoff=_NEAR)
    return best[1] if best else 0


@lru_cache(maxsize=2048)
def _runs(name: str) -> tuple[str, ...]:
    """Each few words in a row, and the whole name. Every longer run as well would grow as the square."""
    words = ["".join(filter(str.isalnum, folded(word))) for word in name.split()]
    starts = range(len(words))
    runs = ("".join(words[start : start + length]) for start in starts for length in range(1, _LONGEST_RUN + 1))
    return tuple({*runs, folded(name)})


def pick(typed: str, things: Mapping[str, T], kind: str) -> T:
    """The one thing that a name means. A thing may be listed under several names."""
    found = matches(typed, things)
    if found and all(things[name] == things[found[0]] for name in found):
        return things[found[0]]
    if found:
        raise Unreadable(f"{quoted(typed)} could be {listed(found, 'or')}. Which {kind}?")
    known = f" Try {listed(things, 'or')}." if things else ""
    raise Unreadable(f"I know no {kind} called {quoted(typed)}.{known}")


def suggestions(typed: str, names: Iterable[str]) -> list[str]:
    """The names to offer while a player is still typing."""
    names, wanted = list(names), folded(typed)
    partial = [name for name in names if wanted in folded(name)]
    return sorted(partial, key=lambda name: not folded(name).startswith(wanted)) or matches(typed, names)
