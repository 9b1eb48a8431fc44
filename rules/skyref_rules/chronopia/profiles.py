"""MV stats, and the fourteen flyers whose stats the revision gives."""

import re
from dataclasses import dataclass

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.names import pick, singular
from skyref_rules.core.words import quoted

_MV = re.compile(r"(?:mv)?[-–:\s]*([0-9]{1,3})(?:\s*/\s*([0-9]{1,3})\s*[:.]\s*([0-9]{1,3}))?[\"”]?", re.IGNORECASE)


class Movement(Frozen):
    ground: int
    air: int = 0
    ceiling: int = 0

    def __str__(self) -> str:
        return f"{self.ground}/{self.air}:{self.ceiling:02}" if self.air else str(self.ground)


def read_movement(text: str) -> Movement:
    """Read `3/6:12`, or a walker's plain `3`."""
    match = _MV.fullmatch(text.strip())
    if match is None or text.strip().startswith("-") or (match[2] and not int(match[2])):
        raise Unreadable(f"{quoted(text)} is not an MV. Write ground/air:ceiling, like 3/6:12.")
    return Movement(ground=int(match[1]), air=int(match[2] or 0), ceiling=int(match[3] or 0))


@dataclass(frozen=True)
class Profile:
    name: str
    movement: Movement
    page: int | None = None
    """In the core book. None for an MV that a player typed."""


PROFILES = {
    name: Profile(name, read_movement(mv), page)
    for name, mv, page in (
        ("Demon Wings", "1/6:12", 164),
        ("Soul Flayer", "3/5:14", 170),
        ("Darkwings", "0/6:06", 172),
        ("Demon of Twilight", "2/5:08", 176),
        ("Greater Demon of Twilight", "2/6:12", 177),
        ("Giant Skeleton", "1/3:03", 180),
        ("Vulture Totem", "3/6:14", 199),
        ("Flying Dragonbane", "2/7:18", 234),
        ("Daughter of the Phoenix", "3/12:08", 252),
        ("Fire Elemental", "2/4:04", 253),
        ("Warhawks", "1/5:15", 296),
        ("Ophidian", "2/5:14", 324),
        ("Drones", "1/6:08", 344),
        ("Gourd Spirit", "3/4:03", 351),
    )
}
PHOENIX = PROFILES["Daughter of the Phoenix"]
_KNOWN = {singular(name): profile for name, profile in PROFILES.items()}
_KNOWN["dragonbane"] = PROFILES["Flying Dragonbane"]


def find_flyer(typed: str) -> Profile:
    """One of the fourteen, or any MV."""
    if re.match(r"(?:mv)?[-–:\s]*[0-9]", typed.strip(), re.IGNORECASE):
        movement = read_movement(typed)
        if not movement.air:
            raise Unreadable(f"{quoted(typed)} has no flying part. Write ground/air:ceiling, like 3/6:12.")
        return Profile(f"MV {movement}", movement)
    return pick(typed, PROFILES, "flyer")


def profile_named(name: str) -> Profile | None:
    """The flyer that a name on an army list plainly is. A guess would give a walker wings."""
    return _KNOWN.get(singular(name))
