"""Troop types and terrain."""

import re
from dataclasses import dataclass

from skyref_rules.board.state import Kind
from skyref_rules.core.names import pick, singular


@dataclass(frozen=True)
class Troop:
    name: str
    points: int
    rate: int
    close: bool


_OPEN = (
    "Archers 4/3, Bow Levy 2/2, Light Foot 3/5, Light Spear 3/4, Rabble 2/3, Raiders 4/4, Skirmishers 3/5, "
    "Warband 3/4, Bad Horse 3/6, Battle Taxi 3/6, Chariots 4/6, Elite Cavalry 4/6, Horse Bow 4/8, "
    "Javelin Cavalry 4/8, Knights 4/5"
)
_CLOSE = (
    "Artillery 3/2, Elite Foot 4/3, Heavy Foot 3/3, Horde 2/2, Pavisiers 4/3, Pikes 3/3, Spear 4/3, "
    "War Wagons 3/2, Warriors 3/3, Cataphracts 4/4, Elephants 4/4"
)
TROOPS = {
    name: Troop(name, int(figures[0]), int(figures[2]), close)
    for close, table in ((False, _OPEN), (True, _CLOSE))
    for name, figures in (row.rsplit(" ", 1) for row in table.split(", "))
}
"""The figures are points / move in MU."""
TROOPS |= {"Shooters": TROOPS["Archers"], "Behemoths": TROOPS["Elephants"]}
_SINGULAR = {singular(name): troop for name, troop in TROOPS.items()}

MISSILE = ("Archers", "Bow Levy", "Pavisiers", "Skirmishers", "Artillery", "War Wagons")

TERRAIN = ("open", *(kind.value for kind in Kind))
SLOWING = ("woods", "village", "wooded hill")
HIDING = (*SLOWING, "building")
_OTHER_NAMES = {
    "wood": "woods", "hills": "hill", "rough ground": "rough",
    "clear": "open", "none": "open", "forest": "woods", "trees": "woods", "town": "village", "bog": "swamp",
    "marsh": "swamp", "steep hill": "hill", "gentle hill": "hill", "river": "river", "stream": "stream",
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
