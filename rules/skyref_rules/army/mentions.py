"""Names in the middle of a sentence: where one ends, and which units it means."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from skyref_rules.army.battle import Battle
from skyref_rules.army.warband import stem_and_number
from skyref_rules.board import geometry
from skyref_rules.board.state import Kind, Terrain
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import folded, matches, nicknames, pick, plural
from skyref_rules.core.words import counted, listed

SMALL_WORDS = frozenset(
    """a about after all an and any around as at back be before behind but by can do down for from he her here him his
    i if in into is it its me my near no not now of off on one or our out over she so some than that the their them then
    there they this to until up us was we were what when where while who with you your""".split()  # noqa: SIM905
)
"""They are never taken for a part of a name, as `in` might be for Goblin."""

_WORD = re.compile(r" ?([^\W\d_]+(?:['-][^\W\d_]+)*)")
_MOST_WORDS = 4
_ABOUT_AS_NEAR = 3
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
_AND = r"(?:,? and |, ?| & )"
_ITS_NUMBER = re.compile(rf" ?(?:{_RANGE}|#?{_WHOLE})", re.I)
_NO_DISTANCE = re.compile(rf" ?{_NEVER_A_DISTANCE}", re.I)
_ANOTHER_NUMBER = re.compile(rf"{_AND}{_NEVER_A_DISTANCE}", re.I)
_SEAT = re.compile(r" ?\(P[1-6]\)| P[1-6]\b", re.I)
_CODE = re.compile(r"#?[a-z]{1,2} ?[0-9]+", re.I)
_WOODS = (Kind.WOODS, Kind.WOODED_HILL)
_GROUND: dict[str, tuple[Kind, ...]] = {
    **{str(kind): (kind,) for kind in Kind},
    **dict.fromkeys(("wood", "woods", "trees", "forest"), _WOODS),
    **dict.fromkeys(("buildings", "house", "ruin", "ruins"), (Kind.BUILDING,)),
    **dict.fromkeys(("hill", "high ground"), (Kind.HILL, Kind.WOODED_HILL)),
    **dict.fromkeys(("rubble", "rough ground"), (Kind.ROUGH,)),
    "marsh": (Kind.SWAMP,),
    "cover": (Kind.WALL, Kind.BUILDING, Kind.VILLAGE, *_WOODS),
}
"""What players call each kind of terrain."""

Trait = Literal["wounded", "engaged", "free", "leader", "flyer", "furthest", "north", "east", "south", "west"]
EDGES: dict[Trait, tuple[int, int]] = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
"""For `the northmost`."""


@dataclass(frozen=True)
class Mention:
    """Some units as they were written. With no names, it is the nearest enemy or else a pronoun."""

    names: tuple[str, ...] = ()
    every: bool = False
    count: int | None = None
    nearest: bool = False
    trait: Trait | None = None
    """Only those of them that it fits."""
    foe: str = ""
    """Only those of them that are fighting this enemy."""
    some: bool = False
    """A part of them, as in `half the archers`, so the player has to be asked which."""
    another: bool = False
    """Not the one that was last named."""
    unsaid: bool = False
    """No word stands for it, so it is whom a pronoun would mean, or else the nearest enemy."""
    roof: bool = False
    """The top of the terrain that it names."""
    first: "Mention | None" = None
    """Whom to go for before the others, as in `the Spears, Captain first`."""
    is_definite: bool = False
    """`The goblin` is whichever of them is at hand."""
    alike: bool = False
    """`The nearest one` is of the warband that was last named, if any was."""
    friends: bool = False
    """`The others`: the rest of the doers' warband, or else of their army."""
    near: "Mention | None" = None
    """Which of them, as in `the harpy on the wall`."""


class Names:
    """A battle's names, as one seat uses them."""

    def __init__(self, battle: Battle[Any], seat: int) -> None:
        self.battle, self.seat = battle, seat
        self.last_named: tuple[int, ...] = ()
        """The enemies that were last aimed at or moved toward, which is whom `it` or `them` means."""
        self.last_terrain: str | None = None
        """If that was named since, it is what a move toward `it` means."""
        self.aimed_at_before: Callable[[], list[Any]] = list
        """Whom the doers' last order was about."""
        self.ordered_already: Callable[[], list[Any]] = list
        """The friends that `move up to support him` could mean."""
        self.doers: Sequence[Any] = ()
        """Who is being given an order."""
        self.able: Sequence[Any] = ()
        """Who could act now."""
        self.yet_to_act: Sequence[Any] = ()
        """Those of a warband that is acting who have done nothing yet."""
        self.foes_of: Callable[[Any], Sequence[Any]] = lambda unit: ()
        """The enemies that a unit is fighting."""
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
            word for word, meant in _GROUND.items() if kinds & {*meant} and folded(word) not in taken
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

    def is_own(self, name: str) -> bool:
        """Whether a name could mean units of this seat."""
        try:
            return bool(name) and any(
                unit.seat == self.seat for unit in self.units(Mention((name,), every=True), own=True)
            )
        except Unreadable:
            return False

    def is_terrain(self, name: str) -> bool:
        return name.lower() in self.kinds_of_ground or bool(
            matches(name, self.terrain) and not self.battle.candidates(name)
        )

    def units(self, mention: Mention, *, own: bool) -> list[Any]:
        """A name that both sides have means this seat's if `own`, and otherwise the enemy's."""
        if mention.names:
            found = self._named(mention, own=own)
        elif mention.trait:
            found = [unit for unit in self.battle.units if (unit.seat == self.seat) == own and not unit.destroyed]
        elif mention.friends:
            army = [unit for unit in self.battle.side(self.seat) if not (unit.destroyed or unit in self.doers)]
            found = self.ordered_already() or [unit for unit in self._mates(self.doers) if unit in army] or army
        elif mention.alike:
            found = self._mates(self.in_mind())
        else:
            found = [] if mention.roof else self._meant_by_a_pronoun(mention)
        if not found:
            raise Unreadable("say whom: a unit, a warband or nearest.")
        if mention.another and len(self.last_named) == 1:
            found = [unit for unit in found if unit.id not in self.last_named] or found
        return self.by_its_landmark(mention, self.fitting(mention, found))

    def _meant_by_a_pronoun(self, mention: Mention) -> list[Any]:
        """Unless this order has named an enemy, it is the last one's, so long as they are fighting nobody else."""
        before = [] if self.last_named or mention.unsaid else self.aimed_at_before()
        foes = self._foes()
        return [enemy for enemy in before if enemy in foes or not foes] or self.in_mind() or self.ordered_already()

    def _mates(self, units: Sequence[Any]) -> list[Any]:
        return list({mate.id: mate for unit in units for mate in self.battle.warband_of(unit).standing}.values())

    def by_its_landmark(self, mention: Mention, units: list[Any]) -> list[Any]:
        """The nearest to it, and for a plural, those about as near."""
        if len(units) < 2 or not (mention.near and mention.near.names and self.battle.board):
            return units
        name = mention.near.names[0]
        landmarks: list[Any] = [
            each for each in self.battle.board.terrain if each.kind in _GROUND.get(name.lower(), ())
        ]
        if not landmarks and (ground := self.ground(mention.near)):
            landmarks = [ground]
        landmarks = landmarks or [
            *filter(None, map(self.battle.piece, self.units(replace(mention.near, every=True), own=True)))
        ]
        placed = [(unit, piece) for unit, piece in self.battle.placed() if unit in units]
        gaps = [(min(geometry.gap(piece, each) for each in landmarks), unit) for unit, piece in placed if landmarks]
        if not gaps:
            return units
        in_order = sorted(gap for gap, _ in gaps)
        furthest = in_order[: mention.count][-1] if mention.count else in_order[0]
        furthest += _ABOUT_AS_NEAR if self.is_a_body(mention) and not mention.count else 0
        return [unit for gap, unit in gaps if gap <= furthest]

    def in_mind(self) -> list[Any]:
        """Whom `it` or `them` means: the enemy last named, or else the one warband that the doers are fighting."""
        if self.last_named:
            return list(map(self.battle.unit, self.last_named))
        foes = self._foes() or list(
            {foe.id: foe for mate in self._mates(self.doers) for foe in self.foes_of(mate)}.values()
        )
        foes = foes or [unit for unit in self.battle.units if unit.seat != self.seat and not unit.destroyed]
        return foes if len({self.battle.warband_of(foe).name for foe in foes}) == 1 else []

    def is_anyone(self, mention: Mention) -> bool:
        """Whether it means whichever enemy is nearest."""
        if mention.names or mention.trait or mention.friends or (mention.alike and self.last_named):
            return False
        was_anyone = len({self.battle.warband_of(self.battle.unit(unit)).name for unit in self.last_named}) > 1
        if was_anyone and {unit.id for unit, _ in self.battle.placed() if unit.seat != self.seat} == {*self.last_named}:
            return True
        return mention.nearest or (mention.unsaid and not self.in_mind())

    def fitting(self, mention: Mention, units: Sequence[Any]) -> list[Any]:
        """Those that have its trait. An enemy is `engaged` if it is fighting the doers, when any is."""
        trait = mention.trait
        if trait is None:
            return list(units)
        if trait in EDGES:
            return self._outermost(trait, units, mention.count or 1)
        if trait == "furthest":
            return self._furthest(units, mention.count or 1)
        if mention.foe:
            foes = self.units(Mention((mention.foe,), every=True), own=units[0].seat != self.seat)
            found = [unit for unit in units if any(foe in foes for foe in self.foes_of(unit))]
        elif trait == "wounded":
            found = [unit for unit in units if unit.harmed]
        elif trait == "leader":
            found = [unit for unit in self._mates(units) if unit.leads]
        elif trait == "flyer":
            found = [unit for unit in units if getattr(unit, "flies", False)]
        else:
            found = [unit for unit in units if bool(self.foes_of(unit)) == (trait == "engaged")]
            found = [unit for unit in found if unit in self._foes()] or found
        if not found:
            what = {"leader": "a leader", "flyer": "a flyer", "engaged": "in contact", "free": "out of contact"}
            raise Unreadable(
                f"none of them is {what.get(trait, trait)}{f' with {mention.foe}' if mention.foe else ''}."
            )
        return found

    def _outermost(self, edge: Trait, units: Sequence[Any], count: int) -> list[Any]:
        east, north = EDGES[edge]
        placed = [(unit, piece.at) for unit, piece in self.battle.placed() if unit in units]
        far = {unit.id: x * east + y * north for unit, (x, y) in placed}
        last = min(sorted(far.values())[-count:], default=None)
        found = [unit for unit, _ in placed if last is not None and far[unit.id] >= last]
        if not 0 < len(found) <= count:
            raise Unreadable(f"that could be {listed((unit.name for unit in found or units), 'or')}. Which?")
        return found

    def _furthest(self, units: Sequence[Any], count: int) -> list[Any]:
        """From the other side."""
        placed = list(self.battle.placed())
        theirs = [piece for unit, piece in placed if unit.seat != units[0].seat]
        gaps = {unit.id: min(geometry.gap(piece, other) for other in theirs) for unit, piece in placed if theirs}
        if not (found := sorted((unit for unit in units if unit.id in gaps), key=lambda unit: -gaps[unit.id])):
            raise Unreadable("with no board I cannot tell who is furthest, so name them.")
        return found[:count]

    def as_many_as(self, count: int | None, units: list[Any]) -> list[Any]:
        """`The two archers`, of six, are the two that can still act."""
        narrowed = ([unit for unit in units if unit in some] for some in (units, self.able, self.yet_to_act))
        return next((each for each in narrowed if len(each) == count), units)

    def _foes(self) -> list[Any]:
        return list({foe.id: foe for unit in self.doers for foe in self.foes_of(unit)}.values())

    def ground(self, mention: Mention) -> Terrain | None:
        """The terrain that it names, if it names no unit. Of a kind, such as `the wall`, it is the doers' nearest."""
        if mention.roof and not mention.names:
            raise Unreadable("say which roof, like onto the Tower.")
        name = (self.last_terrain or "") if mention == Mention() else ", ".join(mention.names)
        terrain = {each.name: each for each in self.battle.board.terrain} if self.battle.board else {}
        if exact := [each for each in terrain.values() if folded(each.name) == folded(name)]:
            return exact[0]
        pieces = [piece for unit in self.doers if (piece := self.battle.piece(unit))]
        if name.lower() in self.kinds_of_ground:
            terrain = {known: each for known, each in terrain.items() if each.kind in _GROUND[name.lower()]}
            if pieces or len(terrain) == 1:
                return min(terrain.values(), key=lambda each: sum(geometry.gap(piece, each) for piece in pieces))
            raise Unreadable(f"That could be {listed(terrain, 'or')}. Which?")
        if not matches(name, terrain):
            return None
        try:
            self.units(mention, own=False)
        except Unreadable:
            return pick(name, terrain, "terrain")
        return None

    def _named(self, mention: Mention, *, own: bool) -> list[Any]:
        found: list[Any] = []
        for name in mention.names:
            first, *numbers = [name] if name in self._written else re.split(rf"(?i)(?<=[0-9]){_AND}(?=#?[0-9])", name)
            every = mention.every or mention.nearest or mention.another or bool(mention.trait or mention.near)
            found += self._called(self._in_full(first), own=own, every=every, is_definite=mention.is_definite)
            for number in numbers:
                found += self._called(f"{stem_and_number(found[-1].name)[0]} {number}", own=own, every=False)
        if mention.some and len(found) > 1:
            raise Unreadable(f"which of {listed((unit.name for unit in found), 'or')}? Give their numbers.")
        found = self.as_many_as(mention.count, found) if own and mention.is_definite else found
        if mention.count not in (None, len(found)) and not (mention.nearest or mention.trait or mention.near):
            there = f"{counted(len(found), 'unit')}, not {mention.count}"
            raise Unreadable(f"that names {there}. Which of {listed((unit.name for unit in found), 'or')}?")
        return list({unit.id: unit for unit in found}.values())

    def _in_full(self, name: str) -> str:
        """`gobbo 3` is Goblin 3, and `crossbows` are the Crossbowmen."""
        word, space, numbers = name.partition(" ")
        if word.lower() in self._nicknames and not numbers[:1].isalpha():
            return f"{self._nicknames[word.lower()]}{space}{numbers}"
        if name in self._written or re.search("[0-9]", name) or self.battle.group(name, None):
            return name
        units = self.battle.candidates(name)
        if len(units) < 2 or len(kinds := {stem_and_number(unit.name)[0] for unit in units}) > 1:
            return name
        kind = kinds.pop()
        return plural(kind) if name.lower().endswith(("s", "men")) and folded(name) != folded(kind) else kind

    def _called(self, name: str, *, own: bool, every: bool, is_definite: bool = False) -> list[Any]:
        key = folded(name)
        left = self._left_of_a_kind(key, own=own) if key in self._kinds else []
        if len(left) == 1:
            return left  # `The eagle` is clear enough once only one is left.
        if key in self._kinds and not every:
            for at_hand in (self.yet_to_act if is_definite else (), self.able) if own else (self._foes(),):
                if len(meant := [unit for unit in left if unit in at_hand]) == 1:
                    return meant
            if is_definite and left and not own and self.battle.board:
                return meant or left
        if key in self._plurals or (key in self._kinds and not left) or (every and not name[-1].isdigit()):
            name = f"all {name}"
        return self.battle.find_all(name, own=self.seat) if own else self.battle.find_all(name, enemy_of=self.seat)

    def _left_of_a_kind(self, key: str, *, own: bool) -> list[Any]:
        side = (unit for unit in self.battle.units if (unit.seat == self.seat) == own and not unit.destroyed)
        return [unit for unit in side if folded(stem_and_number(unit.name)[0]) == key]

    def is_a_plural(self, name: str) -> bool:
        return self._kind_in_plural.get(folded(name), folded(name)) != folded(name)

    def is_a_body(self, mention: Mention) -> bool:
        """Whether it names a warband or a kind, and not each unit by itself."""
        if mention.trait or mention.nearest or not mention.names:
            return True
        name = self._in_full(mention.names[0])
        return mention.every or folded(name) in self._plurals or len(self.battle.group(name, self.seat)) > 1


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
