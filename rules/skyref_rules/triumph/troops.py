"""Troop types and terrain."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from skyref_rules.army.badge import Figure
from skyref_rules.board.state import Kind
from skyref_rules.core.names import pick, singular


class Factors(NamedTuple):
    against_foot: int
    against_mounted: int
    when_shot_at: int


@dataclass(frozen=True)
class Troop:
    name: str
    points: int
    rate: int
    """Its move, in MU."""
    close: bool
    mounted: bool = False
    factors: Factors | None = None
    shoots: int | None = None
    """Its factor in distant shooting, if it can shoot."""


_ROWS = (
    Troop("Archers", points=4, rate=3, close=False, mounted=False, factors=Factors(2, 4, 3), shoots=3),
    Troop("Bow Levy", points=2, rate=2, close=False, mounted=False, factors=Factors(2, 3, 3)),
    Troop("Light Foot", points=3, rate=5, close=False, mounted=False, factors=Factors(3, 2, 3)),
    Troop("Light Spear", points=3, rate=4, close=False, mounted=False, factors=Factors(3, 3, 3)),
    Troop("Rabble", points=2, rate=3, close=False, mounted=False, factors=Factors(2, 1, 2)),
    Troop("Raiders", points=4, rate=4, close=False, mounted=False, factors=Factors(4, 2, 3)),
    Troop("Skirmishers", points=3, rate=5, close=False, mounted=False, factors=Factors(2, 1, 3)),
    Troop("Warband", points=3, rate=4, close=False, mounted=False, factors=Factors(3, 2, 3)),
    Troop("Bad Horse", points=3, rate=6, close=False, mounted=True, factors=Factors(2, 2, 2)),
    Troop("Battle Taxi", points=3, rate=6, close=False, mounted=True, factors=Factors(2, 2, 2)),
    Troop("Chariots", points=4, rate=6, close=False, mounted=True, factors=Factors(2, 3, 3)),
    Troop("Elite Cavalry", points=4, rate=6, close=False, mounted=True, factors=Factors(3, 3, 3)),
    Troop("Horse Bow", points=4, rate=8, close=False, mounted=True, factors=Factors(2, 3, 2)),
    Troop("Javelin Cavalry", points=4, rate=8, close=False, mounted=True, factors=Factors(3, 2, 2)),
    Troop("Knights", points=4, rate=5, close=False, mounted=True, factors=Factors(3, 4, 2)),
    Troop("Artillery", points=3, rate=2, close=True, mounted=False, factors=Factors(2, 2, 3), shoots=4),
    Troop("Elite Foot", points=4, rate=3, close=True, mounted=False, factors=Factors(5, 3, 3)),
    Troop("Heavy Foot", points=3, rate=3, close=True, mounted=False, factors=Factors(4, 3, 3)),
    Troop("Horde", points=2, rate=2, close=True, mounted=False, factors=Factors(3, 2, 2)),
    Troop("Pavisiers", points=4, rate=3, close=True, mounted=False, factors=Factors(3, 4, 3), shoots=3),
    Troop("Pikes", points=3, rate=3, close=True, mounted=False, factors=Factors(3, 4, 3)),
    Troop("Spear", points=4, rate=3, close=True, mounted=False, factors=Factors(4, 4, 3)),
    Troop("War Wagons", points=3, rate=2, close=True, mounted=False, factors=Factors(3, 4, 4), shoots=3),
    Troop("Warriors", points=3, rate=3, close=True, mounted=False, factors=Factors(3, 2, 3)),
    Troop("Cataphracts", points=4, rate=4, close=True, mounted=True, factors=Factors(4, 4, 3)),
    Troop("Elephants", points=4, rate=4, close=True, mounted=True, factors=Factors(5, 4, 3)),
)
TROOPS = {troop.name: troop for troop in _ROWS}
TROOPS |= {"Shooters": TROOPS["Archers"], "Behemoths": TROOPS["Elephants"]}
_SINGULAR = {singular(name): troop for name, troop in TROOPS.items()}

_FIGURES: dict[Figure, tuple[str, ...]] = {
    "bow": ("Archers", "Bow Levy", "Pavisiers", "Skirmishers"),
    "spear": ("Light Spear", "Pikes", "Spear"),
    "wheel": ("Battle Taxi", "Chariots", "War Wagons"),
    "cannon": ("Artillery",),
    "monster": ("Elephants",),
}
FIGURES = {troop: figure for figure, troops in _FIGURES.items() for troop in troops}
"""The rest are drawn as a horse or a sword."""

MISSILE = ("Archers", "Bow Levy", "Pavisiers", "Skirmishers", "Artillery", "War Wagons")

TERRAIN = ("open", *(kind.value for kind in Kind))
SLOWING = ("woods", "village", "wooded hill")
HIDING = (*SLOWING, "building")
DIFFICULT = (*SLOWING, "rough", "swamp")
WATER = ("river", "stream")
_OTHER_NAMES = {
    "wood": "woods", "hills": "hill", "rough ground": "rough",
    "clear": "open", "none": "open", "forest": "woods", "trees": "woods", "town": "village", "bog": "swamp",
    "marsh": "swamp", "steep hill": "hill", "gentle hill": "hill", "brook": "stream",
    "dunes": "dunes", "oasis": "oasis", "road": "road",
}  # fmt: skip


def troop_named(name: str) -> Troop | None:
    return _SINGULAR.get(singular(name))


def find_troop(typed: str) -> Troop:
    return troop_named(typed) or pick(typed, TROOPS, "troop type")


def read_terrain(typed: str) -> tuple[str, ...]:
    """One kind of terrain, or several with commas."""
    known = {name: name for name in TERRAIN} | _OTHER_NAMES
    parts = filter(str.strip, re.split(r"[,;]|\band\b", typed))
    return tuple(dict.fromkeys(pick(part, known, "terrain") for part in parts))
