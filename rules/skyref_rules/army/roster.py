"""Every side's units, and finding the ones that a player names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, Self, TypeVar, overload

from skyref_rules.army.naming import Directory, looks_like_a_code, no_such_code, read_range
from skyref_rules.army.unit import Enlisted
from skyref_rules.army.warband import Warband, stem_and_number, warbands_among
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.marks import code, player
from skyref_rules.core.names import DETAIL, folded
from skyref_rules.core.remembering import remembered
from skyref_rules.core.words import listed, quoted, with_owners

U = TypeVar("U", bound=Enlisted)
S = TypeVar("S", bound=Enlisted | Warband[Any])

MOST_NAMES = 60
"""In one list. Each that is not exact is compared with every unit."""


@remembered
def _by_id(units: tuple[Any, ...]) -> dict[int, Any]:
    return {unit.id: unit for unit in units}


@remembered
def _warbands(units: tuple[Any, ...]) -> list[Warband[Any]]:
    return warbands_among(units)


@remembered
def _warband_by_member(units: tuple[Any, ...]) -> dict[int, Warband[Any]]:
    return {unit.id: band for band in _warbands(units) for unit in band.members}


@remembered
def _directory(units: tuple[Any, ...]) -> Directory[Any]:
    return Directory(units, _warbands(units))


@remembered
def _namesakes(units: tuple[Any, ...]) -> frozenset[str]:
    owned = {(each.name, each.seat) for each in (*units, *_warbands(units))}
    return frozenset(name for name, sides in Counter(name for name, _ in owned).items() if sides > 1)


class Roster(Frozen, Generic[U]):
    units: tuple[U, ...] = ()

    def unit(self, unit_id: int) -> U:
        unit: U | None = _by_id(self.units).get(unit_id)
        if unit is None:
            raise Unreadable("That unit is no longer on an army list.")
        return unit

    def warbands(self, seat: int | None = None) -> list[Warband[U]]:
        """One side's warbands, or everybody's, in list order."""
        return [band for band in _warbands(self.units) if seat is None or band.seat == seat]

    def warband_of(self, unit: U) -> Warband[U]:
        return _warband_by_member(self.units)[unit.id]

    def side(self, seat: int) -> list[U]:
        return [unit for unit in self.units if unit.seat == seat]

    def called(self, units: Sequence[U], most: int = 8) -> str:
        """Some units by name, with a warband's name in place of its members when all that stand are there."""
        return listed((each.name for each in self._in_warbands(units)), most=most)

    def told(self, units: Sequence[U], most: int = 8) -> str:
        """The same for every player to read, so a name that two sides share has its owner."""
        return listed(with_owners(self._in_warbands(units), self.namesakes), most=most)

    @property
    def namesakes(self) -> frozenset[str]:
        """The names of units and warbands that more than one side has."""
        return _namesakes(self.units)

    def mates_of(self, units: Iterable[U]) -> list[U]:
        """All who still stand in the warbands of some units, those included."""
        return list({mate.id: mate for unit in units for mate in self.warband_of(unit).standing}.values())

    def _in_warbands(self, units: Sequence[U]) -> Iterator[U | Warband[U]]:
        ids = {unit.id for unit in units}
        for band in {band.members[0].id: band for band in map(self.warband_of, units)}.values():
            present = [unit for unit in band.members if unit.id in ids]
            whole = len(present) > 1 and all(unit.id in ids for unit in band.standing)
            yield from [band] if whole else present

    def with_units(self, *changed: U) -> Self:
        """The same roster if none has changed, which keeps its indexes in use."""
        known = _by_id(self.units)
        by_id = {unit.id: unit for unit in changed if unit.id in known}
        if all(unit is known[unit_id] for unit_id, unit in by_id.items()):
            return self
        return self.but(units=tuple((known | by_id).values()))

    @overload
    def learning(self, unit: U, **stats: object) -> tuple[Self, U]: ...
    @overload
    def learning(self, unit: U | None, **stats: object) -> tuple[Self, U | None]: ...
    def learning(self, unit: U | None, **stats: object) -> tuple[Self, U | None]:
        """Remember typed stats that a unit was missing. One that it has is overridden only for the moment."""
        if unit is None:
            return self, None
        new = {stat: value for stat, value in stats.items() if value is not None and getattr(unit, stat) is None}
        unit = unit.but(**new)
        return (self.with_units(unit) if new else self), unit

    def labels(self) -> dict[str, U]:
        """Every unit by a name that is its alone: one that two sides share gains the seat, as `Ogre (P2)`."""
        seats: dict[str, set[int]] = {}
        for unit in self.units:
            seats.setdefault(unit.name.casefold(), set()).add(unit.seat)
        return {
            unit.name if len(seats[unit.name.casefold()]) == 1 else f"{unit.name} (P{unit.seat + 1})": unit
            for unit in self.units
        }

    def candidates(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> list[U]:
        """The units that a name or code could mean, preferring one side's where both fit."""
        return self._meaning(typed, own, enemy_of)[0]

    def find(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> U:
        found, bands = self._meaning(typed, own, enemy_of)
        if len(found) == 1:
            return found[0]
        if not self.units:
            raise Unreadable(f"There is no {quoted(typed)}: no army is listed yet. Use {code('/army add')}.")
        ids = {unit.id for unit in found}
        labels = {label: unit for label, unit in self.labels().items() if unit.id in ids}
        if len(bands) == 1:
            members = listed(labels, "or")
            raise Unreadable(f"{quoted(typed)} is a whole warband, and this takes one unit. Which of {members}?")
        if found:
            shared = sorted({unit.seat for label, unit in labels.items() if label != unit.name})
            key = "".join(f" P{seat + 1} is {player(seat)}." for seat in shared)
            raise Unreadable(f"{quoted(typed)} could be {listed(labels, 'or')}. Which?{key}")
        if looks_like_a_code(typed):
            raise no_such_code(typed, self.units)
        raise Unreadable(f"No unit is called {quoted(typed)}. The armies hold {listed(self.labels(), most=8)}.")

    def find_all(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> list[U]:
        """The units in a list with commas. A warband, `all Archer` and `Archer 1-3` each stand for several."""
        names = list(dict.fromkeys(filter(None, map(str.strip, typed.partition(DETAIL)[0].split(",")))))
        if not names:
            raise Unreadable("Name at least one unit.")
        if len(names) > MOST_NAMES:
            raise Unreadable(
                f"That is {len(names)} names, and the limit is {MOST_NAMES}. Use a warband, or a range like Archer 1-9."
            )
        return list({unit.id: unit for name in names for unit in self._several(name, own, enemy_of)}.values())

    def group(self, name: str, own: int | None) -> list[U]:
        """The members of the warbands of that name."""
        return [unit for band in self._meaning(name, own, None)[1] for unit in band.members]

    def _several(self, typed: str, own: int | None, enemy_of: int | None) -> list[U]:
        name, seat = self._without_seat(typed)
        directory = _directory(self.units)
        is_a_name = directory.exactly(name, seat) or directory.warbands(name, seat)
        if not is_a_name and (numbered := read_range(name)):
            return self._range(*numbered, seat, own, enemy_of)
        if not is_a_name and (every := re.fullmatch(r"(?:all|every) (.+)", name, re.IGNORECASE)):
            exact = directory.warbands(every[1], seat) or directory.exactly(every[1], seat)
            kind = [] if exact else _preferring(directory.kind(every[1], seat), own, enemy_of)
            units = kind or self.candidates(typed.split(maxsplit=1)[1], own=own, enemy_of=enemy_of)
        else:
            units = self._warband(typed, own, enemy_of)
        if not units:
            return [self.find(typed, own=own, enemy_of=enemy_of)]
        if len(units) > 1 and all(unit.destroyed for unit in units):
            raise Unreadable(f"Every one of {quoted(typed.removeprefix('all '))} is destroyed.")
        return [unit for unit in units if not unit.destroyed] or units

    def _warband(self, typed: str, own: int | None, enemy_of: int | None) -> list[U]:
        bands = self._meaning(typed, own, enemy_of)[1]
        if len(bands) > 1:
            labels = listed((f"{band.name} (P{band.seat + 1})" for band in bands), "or")
            raise Unreadable(f"{quoted(typed)} could be {labels}. Which?")
        return list(bands[0].members) if bands else []

    def _range(self, stem: str, numbers: range, seat: int | None, own: int | None, enemy_of: int | None) -> list[U]:
        """The rest of a range are of the same kind and side as its first, and its dead are left out."""
        directory, side = _directory(self.units), "" if seat is None else f" P{seat + 1}"
        if looks_like_a_code(f"{stem}{numbers[0]}") and not directory.kind(stem, seat):
            units = [self.find(f"{stem}{number}") for number in numbers]
        else:
            first = self.find(f"{stem} {numbers[0]}{side}", own=own, enemy_of=enemy_of)
            stem = stem_and_number(first.name)[0]
            units = [self.find(f"{stem} {number} P{first.seat + 1}") for number in numbers]
        return [unit for unit in units if not unit.destroyed] or units

    def _without_seat(self, typed: str) -> tuple[str, int | None]:
        """`Ogre (P2)` as `Ogre` and its seat."""
        name = typed.partition(DETAIL)[0].strip()
        seat = re.search(r"\(?\bP([1-6])\)?$", name, re.IGNORECASE)
        if seat and folded(name) not in _directory(self.units).by_name:
            return name[: seat.start()].strip(), int(seat[1]) - 1
        return name, None

    def _meaning(self, typed: str, own: int | None, enemy_of: int | None) -> tuple[list[U], list[Warband[U]]]:
        """The units that a name fits, and if it names warbands, those."""
        name, seat = self._without_seat(typed)
        directory = _directory(self.units)
        found: Sequence[U | Warband[U]] = [*directory.exactly(name, seat), *directory.warbands(name, seat)]
        found = found or directory.warbands_roughly(name, seat) or directory.roughly(name, seat)
        found = _preferring(found, own, enemy_of)
        bands = [each for each in found if isinstance(each, Warband)]
        if units := [each for each in found if not isinstance(each, Warband)]:
            return units, []
        return [unit for band in bands for unit in band.members], bands


def _preferring(found: Sequence[S], own: int | None, enemy_of: int | None) -> list[S]:
    if own is not None:
        found = [each for each in found if each.seat == own] or found
    if enemy_of is not None:
        found = [each for each in found if each.seat != enemy_of] or found
    return list(found)
