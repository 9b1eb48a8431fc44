"""A game in a channel."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import Field, JsonValue

from skyref_bot.model.order import PausedOrder, Span
from skyref_bot.model.panel import Panel
from skyref_bot.model.reply import Button, Post, PostKind
from skyref_bot.model.request import COMPUTER, CommandInput, Place
from skyref_bot.model.seal import Seal
from skyref_rules.core.events import Event, attacks_in
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.marks import named
from skyref_rules.core.ruling import Referee
from skyref_rules.journal.chain import GENESIS
from skyref_rules.league import readings
from skyref_rules.league.absence import AbsenceClock, Waits
from skyref_rules.match.clock import on_the_clock
from skyref_rules.match.nudges import Reminders
from skyref_rules.match.standing_orders import Orders
from skyref_rules.match.state import Match, UnseenClaims
from skyref_rules.match.turns import waiting_on
from skyref_rules.opponent.choosing import Level
from skyref_rules.orders.plans import Plan
from skyref_rules.play.system import System
from skyref_rules.play.turn_policy import TurnPolicy
from skyref_rules.position import AnyBattle, Position
from skyref_rules.referee import state_of
from skyref_rules.registry import GAMES

FORGOTTEN = "Forgotten player"
AUTOMATIC_ROLL = "rolled by Skyref"
"""What the log shows as the command, for a roll that nobody asked for."""


@dataclass(frozen=True)
class Seat:
    user: str
    name: str
    handle: str = ""
    forgotten: bool = False
    reminders: Reminders = Reminders()  # noqa: RUF009 (immutable)


ANYONE = Seat("", "anyone")
"""The seat that an open challenge keeps."""
COMPUTERS_SEAT = Seat(COMPUTER.id, COMPUTER.name, COMPUTER.handle)


class LastRoll(Frozen):
    """What `/amend` needs to rule again."""

    entry: int
    ruled_in: int
    """The entry that last ruled on it."""
    seat: int
    command: CommandInput
    faces: tuple[int, ...]
    overridden: bool = False
    action: JsonValue = None
    """The action that rolled, if it was one. An order or a tap can be ruled on again only from this."""
    followed_by: tuple[JsonValue, ...] = ()
    """The actions with which its order went on, none of which rolled."""


class Refusal(Frozen):
    """What `/override` would carry out."""

    command: CommandInput
    why: str
    objections: tuple[str, ...] = ()
    """All of them, whole, as an override shows them."""
    keys: tuple[str, ...] = ()
    """Theirs. An override waives these and no others."""


class LastMessage(Frozen):
    """The latest command that made entries. One message tells them all."""

    request: str
    first_entry: int


class Notes(Frozen):
    """What lives outside the position, so that no undo restores it and no export shows it."""

    clock: AbsenceClock | None = None
    clock_set_aside: AbsenceClock | None = None
    """The clock of a player who has not handed over, while the game waits for another's answer."""
    leave: dict[int, datetime] = Field(default_factory=dict)
    time_added_to: datetime | None = None
    """The end of the leave for which the time limit has been moved on."""
    waits: Waits | None = None
    unseen_claims: UnseenClaims | None = None
    time_warned: bool = False
    orders: dict[int, Orders] = Field(default_factory=dict)
    plans: dict[int, tuple[Plan, ...]] = Field(default_factory=dict)
    """Each seat's, in the order that they will run. Nobody else may learn of them."""
    lapsed_plans: dict[int, tuple[Plan, ...]] = Field(default_factory=dict)
    """Those that an undo could still bring back."""
    last_orders: dict[int, tuple[str, ...]] = Field(default_factory=dict)
    """Each seat's last few in plain words, the newest first, for `same again`. Plans are secret, and are not here."""
    tried_orders: dict[int, str] = Field(default_factory=dict)
    """What each has had previewed since its last, which the next may correct: `no, charge him`."""
    refused: dict[int, Refusal] = Field(default_factory=dict)
    panels: dict[int, Panel] = Field(default_factory=dict)
    """The order that each player is tapping together."""
    last_roll: LastRoll | None = None
    last_acted: dict[int, int] = Field(default_factory=dict)
    last_message: LastMessage | None = None
    undoable_entries: tuple[int, ...] = ()
    """The entries that `undoable_by` could still undo, oldest first."""
    undoable_by: int | None = None
    amended: dict[int, int] = Field(default_factory=dict)
    """For each entry that ruled a roll again, the entry of that roll."""
    undone: tuple[int, ...] = ()
    """Entries that an undo or an amendment has replaced, and that so cannot be disputed."""
    unapplied: tuple[int, ...] = ()
    """Amendments that changed nothing on the table."""
    clock_before: dict[int, AbsenceClock] = Field(default_factory=dict)
    """The clock as it was before each hand-over that can be undone, so that an undo buys no time."""
    ended_at: datetime | None = None
    league_result: int | None = None
    """The number of its result in the league's records."""
    under_way: dict[int, PausedOrder] = Field(default_factory=dict)
    """Each seat's unfinished order."""
    order_spans: tuple[Span, ...] = ()
    practice: Level | None = None
    """Set in a game against the computer opponent."""
    lessons_tried: tuple[str, ...] | None = None
    """Set in a practice game that coaches its player."""

    def spans_of(self, entry: int) -> tuple[Span, ...]:
        """All the entries of the order that made this one, if an order did."""
        order = next((span.order for span in reversed(self.order_spans) if entry in span.entries), None)
        return tuple(span for span in self.order_spans if span.order == order)

    def without_tried_order(self, seat: int) -> "Notes":
        return self.but(tried_orders={each: words for each, words in self.tried_orders.items() if each != seat})


@dataclass(frozen=True)
class Game:
    id: int
    place: Place
    seats: tuple[Seat, ...]
    position: Position
    seal: Seal
    notes: Notes = Notes()  # noqa: RUF009 (immutable)
    entries: int = 0
    last_hash: str = GENESIS
    position_at: int = 0
    """The entry that holds the position."""
    wake_at: datetime | None = None

    @property
    def match(self) -> Match:
        return self.position.match

    @property
    def battle(self) -> AnyBattle:
        return self.position.battle

    @property
    def system(self) -> System[Any]:
        return GAMES[self.battle.system]

    @property
    def live(self) -> bool:
        return self.match.stage != "over"

    @property
    def settled(self) -> bool:
        """It is over, and nothing holds its result."""
        return not self.live and not self.match.held_by

    @property
    def turns(self) -> TurnPolicy[Any]:
        return self.system.turns(self.match)

    @property
    def dice(self) -> str:
        """Its setting for whose they are: `bot`, `declared` or `own`."""
        return self.referee().choice(readings.WHOSE_DICE)

    @property
    def on_the_clock(self) -> int | None:
        choosing = None
        if self.match.refereed and not self.match.result:
            owed = self.system.owed_step(self.referee(), state_of(self.position, self.match.to_move))
            choosing = owed.seat if owed and owed.choices else None
        return on_the_clock(self.match, self.battle, choosing)

    @property
    def unseen_claims(self) -> UnseenClaims | None:
        """Those that still stand, if the opponent has come to any harm."""
        claims, gone = self.notes.unseen_claims, {*self.notes.undone, *self.match.reversed}
        if claims is None or not any(unit.harmed for unit in self.battle.units if unit.seat != claims.seat):
            return None
        standing = tuple(entry for entry in claims.entries if entry not in gone)
        return claims.but(entries=standing) if standing else None

    @property
    def waiting_on(self) -> int | None:
        return waiting_on(self.match, self.battle)

    @property
    def computer(self) -> int | None:
        """The computer opponent's seat, in a practice game."""
        return self.seat_of(COMPUTER.id) if self.notes.practice else None

    @property
    def is_an_open_challenge(self) -> bool:
        return self.match.stage == "inviting" and 1 in self.match.invited and self.seats[1] == ANYONE

    @property
    def names(self) -> list[str]:
        """By seat, and all different."""
        return _told_apart([seat.name for seat in self.seats])

    @property
    def marked_names(self) -> list[str]:
        """For text that may be stored, from which `/privacy forget` has to erase them."""
        return _told_apart([named(seat.name) for seat in self.seats])

    def seat_of(self, user: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.user == user), None)

    def users(self, *seats: int | None) -> tuple[str, ...]:
        """Those who can be pinged."""
        people = (self.seats[seat] for seat in seats if seat is not None and seat != self.computer)
        return tuple(seat.user for seat in people if seat.user)

    def with_match(self, match: Match) -> "Game":
        return replace(self, position=self.position.but(match=match))

    def with_notes(self, notes: Notes) -> "Game":
        return replace(self, notes=notes)

    def post(self, kind: PostKind, text: str, *seats: int | None, buttons: tuple[Button, ...] = ()) -> Post:
        """A post in this game's channel that pings some seats."""
        return Post(kind, self.place, text, self.users(*seats), buttons, self.id)

    def referee(self) -> Referee:
        return Referee(self.match.settings)


def _told_apart(names: list[str]) -> list[str]:
    return [f"{name} (P{seat})" if names.count(name) > 1 else name for seat, name in enumerate(names, 1)]


@dataclass(frozen=True)
class Entry:
    """One line of the journal. The hash covers `body`, which holds no name and no user's id."""

    body: dict[str, Any]
    hash: str

    @property
    def is_automatic(self) -> bool:
        """Its seat is then whoever's command led to it, which need not be whom it rolls for."""
        return bool(self.body["command"] == f"[{AUTOMATIC_ROLL}]")

    @property
    def attacks(self) -> list[tuple[int, int]]:
        """Who attacked whom. An entry from before there were events has only `attack`, and cannot be rewritten."""
        if "attack" in self.body:
            attacker, target = self.body["attack"]
            return [(attacker, target)]
        return attacks_in(map(Event.from_json, self.body.get("events", ())))
