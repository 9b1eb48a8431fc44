"""Who is to act."""

import math
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.army.warband import stem_and_number
from skyref_rules.core.errors import Unreadable


@dataclass(frozen=True)
class Rest:
    """Of the warband just named, unless it says of which."""

    of: Mention | None = None
    count: int | None = None
    or_the_army: bool = False
    """`Everyone else` is the whole army's, once that warband has its orders."""


@dataclass(frozen=True)
class Everyone:
    is_the_rest: bool = False
    or_those_named: bool = False
    """In `Spears run and all wait` it is only the Spears."""
    or_the_warband: bool = False
    """So it is in `Spears run and everyone waits`."""


@dataclass(frozen=True)
class Numbered:
    """`5 and 6`, of the warband just named."""

    numbers: str


@dataclass(frozen=True)
class Those:
    """`The same three`."""

    count: int


@dataclass(frozen=True)
class Half:
    """The half that is nearer to its enemy, or the half that has no order yet."""

    of: Mention


Member = Mention | Rest | Everyone | Numbered | Those | Half


@dataclass(frozen=True)
class Who:
    members: Sequence[Member]
    excepted: Sequence[Member]
    start: int
    end: int


@dataclass(frozen=True)
class Subject:
    units: tuple[int, ...] = ()
    """In list order."""
    collective: bool = False


@dataclass
class Subjects:
    """Reads each subject of one order in turn, since `rest` depends on those before it."""

    names: Names
    yet_to_act: list[Any]
    able: list[Any]
    """Those who could act now."""
    ordered_before: Callable[[], list[tuple[int, ...]]]
    """Who had each action of their last order."""
    named: set[int] = field(default_factory=set)
    latest: Subject = Subject()
    _in_turn: list[int] = field(default_factory=list)
    _beside: Collection[int] = ()
    """In `the Thane and the other two`, the Thane."""
    _by_name: Collection[int] = ()
    """Whom `him` means in `the two next to him`."""
    _bound_for: Sequence[Any] = ()
    _at_hand: Sequence[Any] = ()
    """Whom `the wounded one` or `the nearest two` are chosen from."""

    def read(self, who: Who, bound_for: Sequence[Any], *, is_one_warbands: bool) -> None:
        """`bound_for` are the enemies that the clause names. `is_one_warbands` is whether it goes on with the last."""
        members = [member for member in who.members if member != Everyone(or_those_named=True)]
        if not members and self.latest.units and not who.excepted:
            return
        members = members or [Everyone(or_the_warband=True)]
        named = [each for each in members if isinstance(each, Mention) and each.names and not each.nearest]
        self._by_name = self._ids([each for each in named if not each.near])
        self._bound_for, self._at_hand = bound_for, self._warbands(self._ids(named) or self.latest.units) or self.able
        if any(isinstance(each, Numbered) or (isinstance(each, Mention) and not each.names) for each in members):
            # In `Spears, those in contact` the name only says which warband.
            members = [each for each in members if not (each in named and self.names.is_a_body(each))]
        if is_one_warbands and members == [Everyone(or_the_warband=True)] and self._are_one_warband(self._at_hand):
            members = [Mention(every=True)]
        self._beside = self._ids([each for each in members if isinstance(each, Mention | Numbered)])
        ids = self._ids(members) - self._ids(who.excepted)
        if not ids:
            raise Unreadable("that leaves nobody.")
        in_order = tuple(unit.id for unit in self.names.battle.units if unit.id in ids)
        bodies = [each for each in members if self._is_a_body(each)]
        if ids < set(self.latest.units):  # After `Bows aim, Archer 1 shoots`, the rest are the other Bows.
            self.named -= set(self.latest.units)
        self.note(Subject(in_order, collective=len(bodies) == len(members) or ids <= self._ids(bodies)))

    def imply(self, able: Sequence[Any], *, singular: bool, all_at_once: bool) -> None:
        """With nobody named, it is whoever alone could be meant: the one warband, or for `he` the one model.

        Where a side acts `all_at_once`, a bare `fight` is for all who are in contact.
        """
        if (self._are_one_warband(able) or all_at_once) and not (singular and len(able) > 1):
            self.note(Subject(tuple(unit.id for unit in able), collective=len(able) > 1))

    def _is_a_body(self, member: Member) -> bool:
        return self.names.is_a_body(member) if isinstance(member, Mention) else not isinstance(member, Numbered)

    def leaves_nobody(self, who: Who) -> bool:
        """Whether it is the rest of a warband that has all been named."""
        return self.is_the_rest(who) and all(unit.id in self.named for unit in self._warbands(self.latest.units))

    def is_the_rest(self, who: Who) -> bool:
        return list(who.members) == [Rest()]

    def _are_one_warband(self, units: Sequence[Any]) -> bool:
        return len({self.names.battle.warband_of(unit).name for unit in units}) == 1

    def _warbands(self, ids: Collection[int]) -> list[Any]:
        battle = self.names.battle
        return battle.mates_of(map(battle.unit, ids))

    def note(self, subject: Subject) -> None:
        self.named.update(subject.units)
        self._in_turn += [unit for unit in subject.units if unit not in self._in_turn]
        self.latest = subject

    def _ids(self, members: Sequence[Member]) -> set[int]:
        return {unit.id for member in dict.fromkeys(members) for unit in self._units(member)}

    def _units(self, member: Member) -> list[Any]:
        match member:
            case Mention(nearest=True):
                return self._foremost(member)
            case Mention(near=Mention(names=(), roof=False) as landmark) if landmark == Mention():
                return self._near_those_named(member)
            case Mention(names=()):
                return self.names.by_its_landmark(member, self.names.fitting(member, self._at_hand))
            case Mention():
                return self.names.units(member, own=True)
            case Rest():
                return self._rest(member)
            case Numbered():
                return self._numbered(member.numbers)
            case Half(of=of):
                whole = self.names.units(of, own=True) if of.names else self._at_hand
                return self._foremost(replace(of, count=math.ceil(len(whole) / 2)))
            case Those():
                return self._those(member.count)
        army = [unit for unit in self.names.battle.side(self.names.seat) if not unit.destroyed]
        return [unit for unit in army if not (member.is_the_rest and unit.id in self.named)]

    def _near_those_named(self, mention: Mention) -> list[Any]:
        """`The Thane and the two next to him`. With no number, it is all whom it could mean."""
        battle, units = self.names.battle, self._units(replace(mention, near=None, count=None, every=True))
        marks = [battle.unit(unit) for unit in self._by_name]
        if not (mention.count and marks):
            return units
        others = [unit for unit in units if unit not in marks]
        return sorted(others, key=lambda unit: min(battle.gap(unit, mark) or 0 for mark in marks))[: mention.count]

    def _numbered(self, numbers: str) -> list[Any]:
        if len(fitting := self._with_numbers(numbers, self._at_hand)) != 1 and not self.named:
            fitting = self._with_numbers(numbers, self._warbands(self._last_ordered()))
        if len(fitting) != 1:
            raise Unreadable("give a name before those numbers.")
        return fitting[0]

    def _last_ordered(self) -> list[int]:
        return list(dict.fromkeys(unit for units in self.ordered_before() for unit in units))

    def _with_numbers(self, numbers: str, among: Sequence[Any]) -> list[list[Any]]:
        fitting = []
        for kind in {kind for kind, number in (stem_and_number(unit.name) for unit in among) if number}:
            with suppress(Unreadable):
                units = self.names.units(Mention((f"{kind} {numbers}",)), own=True)
                fitting += [] if any(unit.destroyed for unit in units) else [units]
        return fitting

    def _those(self, count: int) -> list[Any]:
        at_hand = [unit.id for unit in self._at_hand]
        before = [] if self.named else [*self.ordered_before(), self._last_ordered()]
        for ids in (self.latest.units, self._in_turn[-count:], at_hand, *before):
            if len(ids) == count:
                return [*map(self.names.battle.unit, ids)]
        raise Unreadable(f"which {count}? Name them.")

    def _foremost(self, mention: Mention) -> list[Any]:
        """Those nearest to the enemy that they go for, of any who have no order yet."""
        battle = self.names.battle
        units = self.names.units(replace(mention, count=None), own=True) if mention.names else self._at_hand
        units = [unit for unit in units if unit.id not in self.named] or units
        goals = [piece for unit, piece in battle.placed() if unit in self._bound_for]
        goals = goals or [piece for unit, piece in battle.placed() if unit.seat != self.names.seat]
        if not goals:
            raise Unreadable("with no board I cannot tell who is nearest, so name them.")

        def gap(unit: Any) -> float:
            piece = battle.piece(unit)
            return min(math.dist(piece.centre, goal.centre) for goal in goals) if piece else math.inf

        return sorted(units, key=gap)[: mention.count]

    def _left_over(self) -> list[Any]:
        """Those who have had no order. If a kill cut their order short, it is also those whom that has freed."""
        were_ordered = self.yet_to_act and not set(self._last_ordered()).isdisjoint(unit.id for unit in self.yet_to_act)
        freed = [unit for unit in self.able if were_ordered and not self.names.foes_of(unit)]
        return [unit for unit in self.able if unit in self.yet_to_act or unit in freed] or self.yet_to_act

    def _rest(self, rest: Rest) -> list[Any]:
        if rest.of:
            body = self._units(rest.of)
            left_over = [] if self.named else self._left_over()
            body = [unit for unit in body if unit in left_over] or body
        elif self._at_hand is not self.able:
            body = list(self._at_hand)
        elif self.yet_to_act:
            body = self._left_over()
        elif rest.or_the_army or self._are_one_warband(self.able):
            body = self.able
        else:
            raise Unreadable("the rest of which warband? Name some of it first, or write rest of and its name.")
        if left := [unit for unit in body if unit.id not in self.named]:
            left = [unit for unit in left if unit in self.able] or left
            if rest.count:
                left = self.names.as_many_as(rest.count, [unit for unit in left if unit.id not in self._beside])
            if rest.count not in (None, len(left)):
                raise Unreadable(f"that leaves {len(left)}, not {rest.count}.")
            return left
        if rest.or_the_army:
            return self._units(Everyone(is_the_rest=True))
        raise Unreadable("all of that warband have their orders already.")
