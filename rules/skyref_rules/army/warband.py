"""Units that move and act together."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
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


def warbands_among(units: Sequence[U]) -> list[Warband[U]]:
    """Every warband, in the order of their first members. Numbered units with no band go by their plural."""
    alike = Counter((unit.seat, _stem(unit)) for unit in units if not unit.band)
    names: dict[tuple[int, str | int], str] = {}
    members: dict[tuple[int, str | int], list[U]] = {}
    for unit in units:
        band, stem = unit.band, _stem(unit)
        if not band and stem and alike[unit.seat, stem] > 1:
            band = plural(stem)
        key = unit.seat, folded(band) if band else unit.id
        names.setdefault(key, band or unit.name)
        members.setdefault(key, []).append(unit)
    return [Warband(names[key], key[0], tuple(band)) for key, band in members.items()]


def _stem(unit: Enlisted) -> str | None:
    stem, number = stem_and_number(unit.name)
    return None if number is None else stem
