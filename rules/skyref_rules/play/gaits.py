"""How far a unit could go, for a front end that draws its reach. Only the ruling on a move is binding."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Gait:
    """One way of moving, over open ground."""

    name: str
    reach: Fraction | None = None
    """One action's distance, if it is known."""
    actions: int = 1
    """How many the unit could spend on it."""
    run: bool = False
    on_foot: bool = False
    ceiling: Fraction = Fraction(0)
    """The highest altitude that the move may end at."""
    rigid: bool = False
    """Several units move as one block."""
