"""How a unit is shown, in terms that every game shares, so that whatever draws a board need know no game."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Figure = Literal[
    "shield", "sword", "spear", "bow", "gun", "cannon", "wand", "horse", "wheel",
    "wings", "monster", "tank", "jet", "helicopter", "saucer", "tent",
]  # fmt: skip
"""The symbol for a kind of unit. A shield is for one of which nothing is known."""


@dataclass(frozen=True)
class Badge:
    altitude: Fraction = Fraction(0)
    """Above the table. It is 0 unless the unit is airborne."""
    elevation: Fraction = Fraction(0)
    """Of the hill or roof that it stands on."""
    wounds_taken: int = 0
    wounds: int = 1
    """What it started with."""
    marks: tuple[str, ...] = ()
    """The game's own states, such as Wait, and then the players' words."""
    acted: bool = False
    """In this turn."""
    leads: bool = False
    """A warband's leader, or an army's General."""
    troop: str = ""
    """Its type, where the rules depend on that more than on its name."""
    flies: bool = False
    aloft: bool = False
    """In the air, in a game that has no altitudes."""
    shows_facing: bool = False
    up: bool = False
    """Off the table, but able to come back."""
