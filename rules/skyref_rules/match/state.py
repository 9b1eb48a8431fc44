"""The state of a match, whatever the game."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field, JsonValue

from skyref_rules.core.frozen import Frozen

Stage = Literal["inviting", "playing", "over"]
Ending = Literal["turns", "time", "objective", "broken", "concession", "forfeit", "agreed"]


class Terms(Frozen):
    """What the invitation offers, and accepting it agrees to."""

    turns: int | None = None
    time_limit: timedelta | None = None
    objective: str = ""
    league: bool = False
    points: int | None = None
    """The size of each army."""


class Proposal(Frozen):
    """Something that happens only if every other player agrees. Its id is its entry in the log."""

    id: int
    seat: int
    summary: str
    action: JsonValue
    """What to carry out, in whatever form the caller keeps commands."""
    overrides: bool = False
    lapses: bool = True
    """False for one that has nothing to do with the position, such as leave."""
    agreed: tuple[int, ...] = ()


class Dispute(Frozen):
    """A proposal to reverse the harm done in an entry. Unlike others it never lapses."""

    id: int
    seat: int
    entry: int
    reason: str
    agreed: tuple[int, ...] = ()


class Result(Frozen):
    ending: Ending
    winner: int | None = None
    named: bool = False
    """The winner does not follow from the score."""
    counts: bool = True
    """False for a game that was never played out, which no league records."""


class Match(Frozen):
    terms: Terms
    stage: Stage = "inviting"
    seats: int = 2
    invited: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    """Seats that declined, conceded or forfeited."""
    settings: dict[str, str] = Field(default_factory=dict)
    ends_at: datetime | None = None
    begun: bool = False
    new_board: bool = False
    """The board was made after play began, and no die or hand-over has come since."""
    turn: int = 1
    to_move: int = 0
    ended_turn: tuple[int, ...] = ()
    proposal: Proposal | None = None
    disputes: tuple[Dispute, ...] = ()
    reversed: tuple[int, ...] = ()
    """Entries whose harm a dispute has taken back."""
    result: Result | None = None
    """Set while the stage is still `playing` when a dispute holds it."""
    ready: tuple[int, ...] = ()
    """Seats that have asked for Skyref to run the turn."""
    refereed: bool = False
    fresh_turn: bool = False
    """Nothing has happened on the table in this turn, set-up aside."""

    @property
    def board_in_play(self) -> bool:
        """Whether a die or a hand-over may have relied on what the board shows."""
        return self.begun and not self.new_board

    @property
    def players(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.invited and seat not in self.out]

    def others(self, seat: int) -> list[int]:
        return [other for other in self.players if other != seat]

    def after(self, seat: int) -> int:
        """Whose move follows this seat's."""
        return min(self.players, key=lambda other: (other <= seat, other))

    @property
    def turn_of(self) -> str:
        return f"turn {self.turn} of {self.terms.turns}" if self.terms.turns else f"turn {self.turn}"
