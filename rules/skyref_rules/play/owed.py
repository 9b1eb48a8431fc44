"""A step that an action has left to be done, for a caller that means to see the action through."""

from dataclasses import dataclass

from skyref_rules.play.action import Offer


@dataclass(frozen=True)
class Owed:
    seat: int
    """Whose choice it is. A die may be drawn by any player."""
    roll: Offer | None = None
    """Set when the step is only a die."""
    choices: tuple[Offer, ...] = ()
    """Otherwise, the ways to settle it."""

    @property
    def offers(self) -> tuple[Offer, ...]:
        return (self.roll,) if self.roll else self.choices
