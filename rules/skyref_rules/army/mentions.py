"""Which units the words of a sentence mean."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from skyref_rules.army.battle import Battle
from skyref_rules.army.spellings import AND, GROUND, Spellings
from skyref_rules.army.warband import stem_and_number
from skyref_rules.board import geometry
from skyref_rules.board.state import Kind, Terrain
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import folded, matches, pick
from skyref_rules.core.words import counted, listed

_ABOUT_AS_NEAR = 3

Trait = Literal["wounded", "engaged", "free", "leader", "flyer", "furthest", "astray", "north", "east", "south", "west"]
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
    """A part of them, as in `some of the archers`, so the player has to be asked which."""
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
    band: bool = False
    """`The Thane's group` is his whole warband."""
    near: "Mention | None" = None
    """Which of them, as in `the harpy on the wall`."""


class Names(Spellings):
    """A battle's names, as one seat uses them."""

    def __init__(self, battle: Battle[Any], seat: int) -> None:
        super().__init__(battle)
        self.seat = seat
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

    def is_own(self, name: str) -> bool:
        """Whether a name could mean units of this seat."""
        try:
            return bool(name) and any(
                unit.seat == self.seat for unit in self.units(Mention((name,), every=True), own=True)
            )
        except Unreadable:
            return False

    def units(self, mention: Mention, *, own: bool) -> list[Any]:
        """A name that both sides have means this seat's if `own`, and otherwise the enemy's."""
        if mention.names:
            found = self._named(mention, own=own)
        elif mention.trait:
            found = [unit for unit in self.battle.units if (unit.seat == self.seat) == own and not unit.destroyed]
        elif mention.friends:
            army = [unit for unit in self.battle.side(self.seat) if not (unit.destroyed or unit in self.doers)]
            found = (
                self.ordered_already() or [unit for unit in self.battle.mates_of(self.doers) if unit in army] or army
            )
        elif mention.alike or self._is_another_of_them(mention):
            found = self.battle.mates_of(self.in_mind())
        else:
            found = [] if mention.roof else self._meant_by_a_pronoun(mention)
        if mention.band and len(found) == 1 and found[0].leads:
            found = self.battle.mates_of(found)
        if not found:
            raise Unreadable("say whom: a unit, a warband or nearest.")
        if mention.another and len(self.last_named) == 1:
            found = [unit for unit in found if unit.id not in self.last_named] or found
        return self.by_its_landmark(mention, self.fitting(mention, found))

    def _is_another_of_them(self, mention: Mention) -> bool:
        """`The other one`, after one of a warband has been named."""
        named = [*map(self.battle.unit, self.last_named)]
        return mention.another and len(named) == 1 and len(self.battle.mates_of(named)) > 1

    def _meant_by_a_pronoun(self, mention: Mention) -> list[Any]:
        """Unless this order has named an enemy, it is the last one's, so long as they are fighting nobody else."""
        before = [] if self.last_named or mention.unsaid else self.aimed_at_before()
        if foes := self._foes():
            before = [enemy for enemy in before if enemy in foes]
        at_hand = self._mates_foes()
        return [enemy for enemy in before if enemy in at_hand] or before or self.in_mind() or self.ordered_already()

    def _mates_foes(self) -> list[Any]:
        return self._foes_of_any(self.battle.mates_of(self.doers))

    def by_its_landmark(self, mention: Mention, units: list[Any]) -> list[Any]:
        """The nearest to it, and for a plural, those about as near."""
        if len(units) < 2 or not (mention.near and mention.near.names and self.battle.board):
            return units
        name = mention.near.names[0]
        landmarks: list[Any] = [each for each in self.battle.board.terrain if each.kind in GROUND.get(name.lower(), ())]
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
        foes = self._foes() or self._mates_foes()
        foes = foes or [unit for unit in self.battle.units if unit.seat != self.seat and not unit.destroyed]
        return foes if len({self.battle.warband_of(foe).name for foe in foes}) == 1 else []

    def is_anyone(self, mention: Mention) -> bool:
        """Whether it means whichever enemy is nearest."""
        if mention.names or mention.trait or mention.friends or (mention.alike and self.last_named):
            return False
        if self._is_another_of_them(mention):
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
            if mention.count is None and any(map(self.is_a_plural, mention.names)):  # `the Orcs on the left end`
                return self._outermost(trait, units, math.ceil(len(units) / 2), exactly=False)
            return self._outermost(trait, units, mention.count or 1)
        if trait in ("furthest", "astray"):
            return self._furthest(units, mention.count or 1, from_their_mates=trait == "astray")
        if mention.foe:
            foes = self.units(Mention((mention.foe,), every=True), own=units[0].seat != self.seat)
            found = [unit for unit in units if any(foe in foes for foe in self.foes_of(unit))]
        elif trait == "wounded":
            found = [unit for unit in units if unit.harmed]
        elif trait == "leader":
            found = [unit for unit in self.battle.mates_of(units) if unit.leads]
        elif trait == "flyer":
            found = [unit for unit in units if getattr(unit, "flies", False)]
        else:
            found = [unit for unit in units if bool(self.foes_of(unit)) == (trait == "engaged")]
            found = [unit for unit in found if unit in self._foes()] or found
        if not found and trait == "free":
            raise Unreadable("every one of them is in close combat.")
        if not found:
            what = {"leader": "a leader", "flyer": "a flyer", "engaged": "in contact"}
            raise Unreadable(
                f"none of them is {what.get(trait, trait)}{f' with {mention.foe}' if mention.foe else ''}."
            )
        return found

    def _outermost(self, edge: Trait, units: Sequence[Any], count: int, *, exactly: bool = True) -> list[Any]:
        east, north = EDGES[edge]
        placed = [(unit, piece.at) for unit, piece in self.battle.placed() if unit in units]
        far = {unit.id: x * east + y * north for unit, (x, y) in placed}
        last = min(sorted(far.values())[-count:], default=None)
        found = [unit for unit, _ in placed if last is not None and far[unit.id] >= last]
        if not found or (exactly and len(found) > count):
            raise Unreadable(f"that could be {listed((unit.name for unit in found or units), 'or')}. Which?")
        return found

    def _furthest(self, units: Sequence[Any], count: int, *, from_their_mates: bool) -> list[Any]:
        """From the other side, or else from the rest of their warbands."""
        battle = self.battle
        gaps = {}
        for unit in units:
            mates = [mate for mate in battle.warband_of(unit).standing if mate is not unit]
            marks = mates if from_their_mates else [other for other in battle.units if other.seat != unit.seat]
            if known := [gap for mark in marks if (gap := battle.gap(unit, mark)) is not None]:
                gaps[unit.id] = sum(known) / len(known) if from_their_mates else min(known)
        if not (found := sorted((unit for unit in units if unit.id in gaps), key=lambda unit: -gaps[unit.id])):
            raise Unreadable("with no board I cannot tell who is furthest, so name them.")
        return found[:count]

    def _nearest(self, count: int, enemies: list[Any]) -> list[Any]:
        """`The two goblins`, of six, are the two nearest to the doers."""
        gaps = {enemy.id: [self.battle.gap(unit, enemy) for unit in self.doers] for enemy in enemies}
        if not all(each and None not in each for each in gaps.values()):
            return enemies
        return sorted(enemies, key=lambda enemy: min(gap or 0 for gap in gaps[enemy.id]))[:count]

    def as_many_as(self, count: int | None, units: list[Any]) -> list[Any]:
        """`The two archers`, of six, are the two that can still act."""
        narrowed = ([unit for unit in units if unit in some] for some in (units, self.able, self.yet_to_act))
        return next((each for each in narrowed if len(each) == count), units)

    def _foes(self) -> list[Any]:
        return self._foes_of_any(self.doers)

    def _foes_of_any(self, units: Sequence[Any]) -> list[Any]:
        return list({foe.id: foe for unit in units for foe in self.foes_of(unit)}.values())

    def ground(self, mention: Mention) -> Terrain | None:
        """The terrain that it names, if it names no unit. Of a kind, such as `the wall`, it is the doers' nearest."""
        name = (self.last_terrain or "") if mention == Mention() else ", ".join(mention.names)
        if mention.roof and not name:
            if Kind.BUILDING not in self.kinds_of_ground:
                raise Unreadable("say which roof, like onto the Tower.")
            name = self.last_terrain or Kind.BUILDING
        terrain = {each.name: each for each in self.battle.board.terrain} if self.battle.board else {}
        if exact := [each for each in terrain.values() if folded(each.name) == folded(name)]:
            return exact[0]
        pieces = [piece for unit in self.doers if (piece := self.battle.piece(unit))]
        if name.lower() in self.kinds_of_ground:
            terrain = {known: each for known, each in terrain.items() if each.kind in GROUND[name.lower()]}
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
            first, *numbers = [name] if name in self._written else re.split(rf"(?i)(?<=[0-9]){AND}(?=#?[0-9])", name)
            every = mention.every or mention.nearest or mention.another or bool(mention.trait or mention.near)
            found += self._called(self._in_full(first), own=own, every=every, is_definite=mention.is_definite)
            for number in numbers:
                found += self._called(f"{self._before_its_number(first, found[-1])}{number}", own=own, every=False)
        if mention.some and len(found) > 1:
            raise Unreadable(f"which of {listed((unit.name for unit in found), 'or')}? Give their numbers.")
        if mention.is_definite and mention.count:
            found = self.as_many_as(mention.count, found) if own else self._nearest(mention.count, found)
        if mention.count not in (None, len(found)) and not (mention.nearest or mention.trait or mention.near):
            there = f"{counted(len(found), 'unit')}, not {mention.count}"
            raise Unreadable(f"that names {there}. Which of {listed((unit.name for unit in found), 'or')}?")
        return list({unit.id: unit for unit in found}.values())

    def _before_its_number(self, name: str, unit: Any) -> str:
        """The 21 of `J20 and 21` is J21."""
        is_a_code = self.code_end(name, 0) and re.match(r"#?[a-z]+", name, re.I)
        return is_a_code[0] if is_a_code else f"{stem_and_number(unit.name)[0]} "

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

    def is_a_body(self, mention: Mention) -> bool:
        """Whether it names a warband or a kind, and not each unit by itself."""
        if mention.trait or mention.nearest or not mention.names:
            return True
        name = self._in_full(mention.names[0])
        return mention.every or folded(name) in self._plurals or len(self.battle.group(name, self.seat)) > 1
