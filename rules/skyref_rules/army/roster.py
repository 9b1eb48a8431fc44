"""Every side's units, and finding the ones that a player names."""

import re
from typing import Any, Generic, Self, TypeVar, overload

from skyref_rules.army.unit import Enlisted
from skyref_rules.army.warband import Warband, warbands_among
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.marks import player
from skyref_rules.core.names import DETAIL, folded, matches
from skyref_rules.core.remembering import remembered
from skyref_rules.core.words import listed, quoted

U = TypeVar("U", bound=Enlisted)


@remembered
def _by_id(units: tuple[Any, ...]) -> dict[int, Any]:
    return {unit.id: unit for unit in units}


@remembered
def _warbands(units: tuple[Any, ...]) -> list[Warband[Any]]:
    return warbands_among(units)


@remembered
def _warband_by_member(units: tuple[Any, ...]) -> dict[int, Warband[Any]]:
    return {unit.id: band for band in _warbands(units) for unit in band.members}


class Roster(Frozen, Generic[U]):
    units: tuple[U, ...] = ()

    def unit(self, unit_id: int) -> U:
        unit: U = _by_id(self.units)[unit_id]
        return unit

    def warbands(self, seat: int | None = None) -> list[Warband[U]]:
        """One side's warbands, or everybody's, in list order."""
        return [band for band in _warbands(self.units) if seat is None or band.seat == seat]

    def warband_of(self, unit: U) -> Warband[U]:
        return _warband_by_member(self.units)[unit.id]

    def side(self, seat: int) -> list[U]:
        return [unit for unit in self.units if unit.seat == seat]

    def with_units(self, *changed: U) -> Self:
        by_id = {unit.id: unit for unit in changed}
        return self.but(units=tuple(by_id.get(unit.id, unit) for unit in self.units))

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
        """The units that a name could mean, preferring one side's where both fit."""
        name, units = typed.partition(DETAIL)[0], self.units
        seat = re.search(r"\s*\(?\bP([1-6])\)?\s*$", name, re.IGNORECASE)
        if seat and folded(name) not in {folded(unit.name) for unit in units}:
            name, units = name[: seat.start()], tuple(self.side(int(seat[1]) - 1))
        names = set(matches(name, (unit.name for unit in units)))
        found = [unit for unit in units if unit.name in names]
        if own is not None:
            found = [unit for unit in found if unit.seat == own] or found
        if enemy_of is not None:
            found = [unit for unit in found if unit.seat != enemy_of] or found
        return found

    def find(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> U:
        found = self.candidates(typed, own=own, enemy_of=enemy_of)
        if len(found) == 1:
            return found[0]
        if not self.units:
            raise Unreadable(f"There is no {quoted(typed)}: no army is listed yet. Use /army add.")
        ids = {unit.id for unit in found}
        if found:
            labels = {label: unit for label, unit in self.labels().items() if unit.id in ids}
            shared = sorted({unit.seat for label, unit in labels.items() if label != unit.name})
            key = "".join(f" P{seat + 1} is {player(seat)}." for seat in shared)
            raise Unreadable(f"{quoted(typed)} could be {listed(labels, 'or')}. Which?{key}")
        raise Unreadable(f"No unit is called {quoted(typed)}. The armies hold {listed(self.labels(), most=8)}.")

    def find_all(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> list[U]:
        """The units in a list with commas. `all Archer`, or the name of a group, stands for several."""
        found: dict[int, U] = {}
        for name in filter(None, map(str.strip, typed.partition(DETAIL)[0].split(","))):
            every = re.fullmatch(r"(?:all|every) (.+)", name, re.IGNORECASE)
            units = self.candidates(every[1], own=own, enemy_of=enemy_of) if every else self.group(name, own)
            standing = [unit for unit in units if not unit.destroyed]
            found |= {unit.id: unit for unit in standing or [self.find(name, own=own, enemy_of=enemy_of)]}
        if not found:
            raise Unreadable("Name at least one unit.")
        return list(found.values())

    def group(self, name: str, own: int | None) -> list[U]:
        """The members of a named group, in a game that has them."""
        return []
