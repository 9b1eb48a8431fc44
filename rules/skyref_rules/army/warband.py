"""Units that move and act together."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Generic, TypeVar

from skyref_rules.army.unit import Enlisted
from skyref_rules.core.names import folded, plural

U = TypeVar("U", bound=Enlisted)

_NUMBERED = re.compile(r"(.+) ([0-9]+)")


@dataclass(frozen=True)
class Warband(Generic[U]):
    """A lone unit is a warband of its own, under its own name."""

    name: str
    seat: int
    members: tuple[U, ...]
    """In list order, the destroyed included."""

    @property
    def standing(self) -> list[U]:
        return [unit for unit in self.members if not unit.destroyed]

    @property
    def leader(self) -> U | None:
        return next((unit for unit in self.standing if unit.leads), None)


@lru_cache(maxsize=4096)
def stem_and_number(name: str) -> tuple[str, int | None]:
    """`Archer 3` as `Archer` and 3."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def numbered_runs(units: Sequence[U]) -> list[list[U]]:
    """The units in order, with those such as Archer 2, Archer 3 and Archer 4 together."""
    runs: list[list[U]] = []
    for unit in units:
        stem, number = stem_and_number(unit.name)
        if runs and number and stem_and_number(runs[-1][-1].name) == (stem, number - 1):
            runs[-1].append(unit)
        else:
            runs.append([unit])
    return runs


def warbands_among(units: Sequence[U]) -> list[Warband[U]]:
    """Every warband, in the order of their first members. Numbered units with no band go by their plural."""
    groups = _grouped(tuple(map(attrgetter("seat", "name", "band"), units)))
    return [Warband(name, seat, tuple([units[place] for place in places])) for name, seat, places in groups]


@lru_cache(maxsize=16)
def _grouped(lines: tuple[tuple[int, str, str | None], ...]) -> list[tuple[str, int, list[int]]]:
    """Each warband's name, seat and places in the list. These outlast the units, which every action changes."""
    alike = Counter((seat, _stem(name)) for seat, name, band in lines if not band)
    groups: dict[tuple[int, str | int], tuple[str, int, list[int]]] = {}
    for place, (seat, name, band) in enumerate(lines):
        stem = _stem(name)
        if not band and stem and alike[seat, stem] > 1:
            band = plural(stem)
        _, _, places = groups.setdefault((seat, folded(band) if band else place), (band or name, seat, []))
        places.append(place)
    return list(groups.values())


def _stem(name: str) -> str | None:
    stem, number = stem_and_number(name)
    return None if number is None else stem
