"""All that a game tells the computer opponent. These are rough guesses, and no ruling depends on them."""

from collections.abc import Hashable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple

from skyref_rules.board.state import Terrain
from skyref_rules.core.events import Attacked
from skyref_rules.core.ruling import Referee
from skyref_rules.play.action import B, State


class Threat(NamedTuple):
    """One way in which a unit could spend its whole move on another."""

    wounds: float
    move: float = 0
    """How far it may go as well."""
    range: float = 0
    is_a_shot: bool = False
    """Cover makes it less."""
    risk: float = 0
    """The wounds that it can expect in return."""
    drives_back: float = 0
    """The chance that the target has to give ground, which is the end of one that is trapped."""


class Valuation(Generic[B]):
    """A game has to fill in only `pace` and `threats`. Values are in the points that its units cost."""

    contact_pins: ClassVar[bool] = False
    """Whether a unit that touches an enemy has to stay and fight it."""
    has_guards: ClassVar[bool] = False
    """Whether a unit with an action to spare can go on its guard."""

    def __init__(self, state: State[B]) -> None:
        self.state, self.ref = state, Referee(state.match.settings)

    def worth(self, unit: Any) -> float:
        """What is gained by each of its wounds."""
        return float(unit.cost or 1) / int(getattr(unit, "wounds", 1))

    def pace(self, unit: Any) -> float:
        """How far it can go in a turn in which it does nothing else."""
        return 0

    def threats(self, attacker: Any, target: Any) -> Iterator[Threat]:
        yield from ()

    def likeness(self, unit: Any) -> Hashable:
        """Units that share this have the same worth, pace and threats, which are then worked out only once."""
        return unit.stat_line(), unit.wounds_left

    def turns_slowly(self, unit: Any) -> bool:
        """Whether it has to go on much as it is facing, and so cannot attack what is well behind it."""
        return False

    def come_down(self, unit: Any) -> Any | None:
        """A flyer that is above the fighting, as it would be once it had joined in."""
        return None

    def is_trapped(self, battle: B, unit: Any) -> bool:
        return False

    def is_on_guard(self, unit: Any) -> bool:
        """Whether it will strike first at the next enemy to come into contact."""
        return False

    def first_blow(self, guard: Any, attacker: Any) -> float:
        """The wounds to expect from that."""
        return 0

    def wounds_from(self, battle: B, attack: Attacked) -> tuple[float, float]:
        """Those that its target can expect, and those that the attacker can."""
        return float(attack.expected_wounds or 0), 0

    def standing(self, battle: B) -> float:
        """Whatever else counts for the seat, besides the losses on each side."""
        return 0

    def goals(self) -> list[Terrain]:
        """The places that are worth going to for their own sake."""
        return []


def chance_on(sides: int, faces: float) -> float:
    """Of a die on which so many faces succeed. Nothing is taken to be certain, or hopeless."""
    return min(max(faces, 1), sides - 1) / sides
