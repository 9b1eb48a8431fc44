"""How a battle's names may be written, and so where one ends in the middle of a sentence."""

import re
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.army.warband import stem_and_number
from skyref_rules.board.state import Kind
from skyref_rules.core.names import folded, matches, nicknames, plural

SMALL_WORDS = frozenset(
    """a about after all an and any around as at back be before behind but by can do down for from he her here him his
    i if in into is it its me my near no not now of off on one or our out over she so some than that the their them then
    there they this to until up us was we were what when where while who with you your""".split()  # noqa: SIM905
)
"""They are never taken for a part of a name, as `in` might be for Goblin."""

_WORD = re.compile(r" ?([^\W\d_]+(?:['-][^\W\d_]+)*)")
_MOST_WORDS = 4
_NO_MEASURE = r"""(?! ?(?:["”“″°]|''|(?:inch|inches|mu|deg|degrees?|times)\b))"""
NO_WAY = (
    r"(?! ?(?:in )?(?:north|south|east|west|[ns][ew]?\b|[ew]\b|due|heading|directly"
    r"|forward|fwd|ahead|straight|back|left|right|to|away|shots|volleys))"
)
"""No direction follows, so the number before is no distance."""
_WHOLE = rf"[0-9]++(?![./][0-9]| [0-9]+/| ?[¼-¾⅓-⅞]|,[0-9]++(?!{_NO_MEASURE}{NO_WAY})){_NO_MEASURE}"
# The -2 of `Spear 2 -2` is a modifier.
_RANGE = rf"#?[0-9]++(?:[-–—] ?| [-–—] | to (?![0-9]+, ?[0-9]))(?:[^\W\d]+ ?)?{_WHOLE}"
_NEVER_A_DISTANCE = rf"(?:{_RANGE}|#{_WHOLE}|{_WHOLE}{NO_WAY})"
AND = r"(?:,? and |, ?| & )"
_ITS_NUMBER = re.compile(rf" ?(?:{_RANGE}|#?{_WHOLE})", re.I)
_NO_DISTANCE = re.compile(rf" ?{_NEVER_A_DISTANCE}", re.I)
_ANOTHER_NUMBER = re.compile(rf"{AND}{_NEVER_A_DISTANCE}", re.I)
_SEAT = re.compile(r" ?\(P[1-6]\)| P[1-6]\b", re.I)
_CODE = re.compile(r"#?[a-z]{1,2} ?[0-9]+", re.I)
_WOODS = (Kind.WOODS, Kind.WOODED_HILL)
GROUND: dict[str, tuple[Kind, ...]] = {
    **{str(kind): (kind,) for kind in Kind},
    **dict.fromkeys(("wood", "woods", "trees", "forest"), _WOODS),
    **dict.fromkeys(("buildings", "house", "ruin", "ruins"), (Kind.BUILDING,)),
    **dict.fromkeys(("hill", "high ground"), (Kind.HILL, Kind.WOODED_HILL)),
    **dict.fromkeys(("rubble", "rough ground"), (Kind.ROUGH,)),
    "marsh": (Kind.SWAMP,),
    "cover": (Kind.WALL, Kind.BUILDING, Kind.VILLAGE, *_WOODS),
}
"""What players call each kind of terrain."""


class Spellings:
    def __init__(self, battle: Battle[Any]) -> None:
        self.battle = battle
        self.terrain = {piece.name: piece.name for piece in battle.board.terrain} if battle.board else {}
        stems = {stem_and_number(unit.name)[0] for unit in battle.units}
        bands = {band.name for band in battle.warbands()}
        whole = {folded(name) for name in (*bands, *(unit.name for unit in battle.units))}
        self._codes = {folded(unit.code) for unit in battle.units}
        self._numbered = {folded(stem) for stem, n in (stem_and_number(unit.name) for unit in battle.units) if n}
        self._kinds = set(map(folded, stems)) - whole
        self._plurals = {folded(plural(stem)) for stem in stems} - whole
        self._kind_in_plural = {folded(plural(stem)): folded(stem) for stem in stems}
        self._written = sorted(
            {*stems, *bands, *map(plural, stems), *self.terrain}, key=lambda name: (-len(name), name)
        )
        kinds = {piece.kind for piece in battle.board.terrain} if battle.board else set()
        taken = {*whole, *self._kinds, *self._plurals}
        self.kinds_of_ground = [
            word for word, meant in GROUND.items() if kinds & {*meant} and folded(word) not in taken
        ]
        self._nicknames = {nick: name for nick, name in nicknames(stems).items() if nick not in taken}
        known = sorted((*self._written, *self.kinds_of_ground, *self._nicknames), key=len, reverse=True)
        spelt = "|".join(re.escape(name.replace("’", "'")) for name in known) or "(?!)"
        self._exact = re.compile(rf"(?:{spelt})(?![^\W\d])(?!(?<=[0-9])[0-9.]?[0-9])", re.I)

    def exact_end(self, text: str, at: int) -> int:
        """Where a name or a code ends that starts here. With none, it ends where it starts."""
        if found := self._exact.match(text, at):
            return self._with_numbers(text, at, found.end())
        return self.code_end(text, at)

    def name_at(self, text: str, at: int) -> str:
        """Whole, or else in part."""
        end = self.exact_end(text, at)
        return text[at : end if end > at else self.rough_end(text, at, at + 3)]

    def code_end(self, text: str, at: int) -> int:
        code = _CODE.match(text, at)
        if code and folded(code[0]) in self._codes:
            return self._with_numbers(text, at, at + len(code[0].rstrip("0123456789")), is_numbered=True)
        return at

    def title_end(self, text: str, at: int) -> int:
        """The same, for the second word of `orc chief` or `guard leader`."""
        leaders = (re.escape(unit.name) for unit in self.battle.units if unit.leads)
        found = re.compile(rf"(?:{'|'.join(('leader', 'boss', *leaders))})\b", re.I).match(text, at)
        return found.end() if found else at

    def rough_end(self, text: str, at: int, beyond: int) -> int:
        """The same, for a part of a name or a slip. Its letters must go on `beyond` what can be read otherwise."""
        like, end, found = self._written, at, at
        for _ in range(_MOST_WORDS):
            if not (like and (word := _WORD.match(text, end))):
                break
            like, end = [name for name in matches(word[1], like) if _could_be_in(name, word[1])], word.end()
            typed = text[at:end]
            fits = any(folded(typed) in folded(name) or _is_a_slip(typed.split(), name) for name in like)
            if fits and word[1].lower() not in SMALL_WORDS:
                found = end
        return self._with_numbers(text, at, found, is_rough=True) if found > beyond else at

    def _with_numbers(self, text: str, at: int, end: int, *, is_numbered: bool = False, is_rough: bool = False) -> int:
        """The 2 of `Archer 2 north` is the archer's, but that of `Archers 2 north` is a distance."""
        key, number = folded(self._nicknames.get(text[at:end].lower(), text[at:end])), None
        if is_numbered or key in self._numbered:
            number = _ITS_NUMBER.match(text, end)
        elif is_rough or self._kind_in_plural.get(key) in self._numbered:
            number = _NO_DISTANCE.match(text, end)
        while number and not (number.re is _ANOTHER_NUMBER and self._exact.match(text, number.end() + 1)):
            end = number.end()
            number = _ANOTHER_NUMBER.match(text, end)
        return seat.end() if (seat := _SEAT.match(text, end)) else end

    def is_terrain(self, name: str) -> bool:
        return name.lower() in self.kinds_of_ground or bool(
            matches(name, self.terrain) and not self.battle.candidates(name)
        )

    def is_a_plural(self, name: str) -> bool:
        return self._kind_in_plural.get(folded(name), folded(name)) != folded(name)

    def _in_full(self, name: str) -> str:
        """`gobbo 3` is Goblin 3, and `crossbows` are the Crossbowmen."""
        word, space, numbers = name.partition(" ")
        if word.lower() in self._nicknames and not numbers[:1].isalpha():
            return f"{self._nicknames[word.lower()]}{space}{numbers}"
        if numbers[:1].isdigit() and self.is_a_plural(word):  # `wolves 2`
            return f"{self._kind_in_plural[folded(word)]} {numbers}"
        if name in self._written or re.search("[0-9]", name) or self.battle.group(name, None):
            return name
        units = self.battle.candidates(name)
        if len(units) < 2 or len(kinds := {stem_and_number(unit.name)[0] for unit in units}) > 1:
            return name
        kind = kinds.pop()
        return plural(kind) if name.lower().endswith(("s", "men")) and folded(name) != folded(kind) else kind


def _could_be_in(name: str, word: str) -> bool:
    """A few letters must start one of its words, since they are inside so many."""
    return len(word) > 3 or any(folded(part)[:1] == folded(word)[:1] for part in name.split())


def _is_a_slip(words: list[str], name: str) -> bool:
    """The words must come in the name's order, or `Dragonbane fly` would be a slip for Flying Dragonbane."""
    parts = name.split()
    runs = (parts[start : start + len(words)] for start in range(len(parts) - len(words) + 1))
    return len(words) == 1 or any(
        all(matches(word, [part]) for word, part in zip(words, run, strict=True)) for run in runs
    )
