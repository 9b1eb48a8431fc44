"""What the three games have in common: named units on two or more sides, and perhaps a board."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Generic, Self, TypeVar, overload

from skyref_rules.army.listing import Listing, Vocabulary
from skyref_rules.board.state import Base, Board, Piece
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.marks import player
from skyref_rules.core.names import DETAIL, folded, matches
from skyref_rules.core.numbers import Exact, read_measure
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed, quoted


@dataclass(frozen=True)
class Act:
    """Who is acting, in which turn, and the number that the log will give it."""

    seat: int
    turn: int
    entry: int


class Enlisted(Frozen):
    """A line on an army list. Each game adds its own stats and its own idea of flight."""

    id: int
    seat: int
    name: str
    cost: Exact | None = None
    base: Base | None = None

    @property
    @abstractmethod
    def destroyed(self) -> bool: ...

    @property
    def harmed(self) -> bool:
        return self.destroyed

    @abstractmethod
    def with_stats(self, listing: Listing) -> Self:
        """This unit with whatever the line says, and whatever is known of its name or type."""

    @abstractmethod
    def stat_line(self) -> str: ...

    @abstractmethod
    def condition(self) -> str:
        """A few words on where it is and how it fares, or nothing if there is nothing to say."""

    @abstractmethod
    def unharmed(self, before: Self, after: Self) -> Self:
        """This unit without the harm that it took between two earlier moments."""

    def check(self, ref: Referee) -> None:
        """Object to anything about a new or edited unit that its game forbids."""

    def with_cost_and_base(self, listing: Listing) -> Self:
        changes = listing.values(points=_read_points, base=_read_base)
        return self.but(cost=changes.get("points", self.cost), base=changes.get("base", self.base))


def _read_points(text: str) -> Fraction:
    if thousands := re.fullmatch(r"([1-9][0-9]?)\.([0-9]{3})", text):
        raise Unreadable(f"{quoted(text)} could be {thousands[1]}{thousands[2]}. Write that, or {text}0 for a decimal.")
    return read_measure(text)


def _read_base(text: str) -> Base:
    sizes = [read_measure(size) for size in re.split("[xX×]", text, maxsplit=1)]
    if not all(Fraction(1, 10) <= size <= 24 for size in sizes):
        raise Unreadable(f"{quoted(text)} must be from 0.1 to 24, in inches or MU.")
    return Base(width=sizes[0], depth=sizes[1] if sizes[1:] else None)


U = TypeVar("U", bound=Enlisted)


class Battle(Frozen, Generic[U]):
    title: ClassVar[str]
    unit_type: ClassVar[type[Enlisted]]
    vocabulary: ClassVar[Vocabulary]
    usual_base: ClassVar[Base] = Base(width=Fraction(1))
    measure: ClassVar[str] = '"'
    most_players: ClassVar[int] = 2
    player_turns: ClassVar[bool] = False
    """Whether each hand-over ends a player's turn."""

    units: tuple[U, ...] = ()
    enlisted: int = 0
    """How many units there have ever been, so that an id is never used twice."""
    board: Board | None = None

    # What a game says about itself.

    @abstractmethod
    def own_dice(self, ref: Referee) -> str:
        """What `/roll` rolls when no dice are named."""

    def scores(self, ref: Referee) -> dict[str, list[Fraction]]:
        """Each running total that the game keeps, by seat."""
        return {}

    def summary(self, ref: Referee, seat: int) -> list[str]:
        """One side's lines in `/status`."""
        return []

    def owed(self) -> list[str]:
        """Anything begun and not finished."""
        return []

    def facts(self, ref: Referee, unit: U) -> dict[str, object]:
        return {"cost": unit.cost, "destroyed": unit.destroyed}

    def handed_over(self, ref: Referee, seat: int, *, ending_turn: bool) -> Self:
        """The battle once a player has finished their move."""
        return self

    def next_turn(self) -> Self:
        return self

    def asking(self) -> int | None:
        """The seat whose answer holds up play, if there is one."""
        return None

    def leader(self, ref: Referee) -> int | None:
        """Who wins if the game stops now, or None for a draw."""
        ref.say("The flight rules keep no score that names a winner, so this stands as a draw.")
        return None

    def loser(self, ref: Referee) -> int | None:
        """Who has lost outright as a move ends."""
        return None

    def unharmed(self, before: Self, after: Self) -> Self:
        """This battle without the wounds and losses that came between two earlier ones."""
        was, then = ({unit.id: unit for unit in battle.units} for battle in (before, after))
        known = (unit for unit in self.units if unit.id in was and unit.id in then)
        return self.with_units(*(unit.unharmed(was[unit.id], then[unit.id]) for unit in known))

    # Units.

    def unit(self, unit_id: int) -> U:
        return next(unit for unit in self.units if unit.id == unit_id)

    def side(self, seat: int) -> list[U]:
        return [unit for unit in self.units if unit.seat == seat]

    def with_units(self, *changed: U) -> Self:
        by_id = {unit.id: unit for unit in changed}
        return self.but(units=tuple(by_id.get(unit.id, unit) for unit in self.units))

    @overload
    def learning(self, unit: U, **stats: object) -> tuple[Self, U]: ...
    @overload
    def learning(self, unit: U | None, **stats: object) -> tuple[Self, U | None]: ...
    def learning(self, unit: U | None, **stats: object) -> tuple[Self, U | None]:
        """Remember typed stats that a unit was missing. One that it has is overridden only for the moment."""
        if unit is None:
            return self, None
        new = {stat: value for stat, value in stats.items() if value is not None and getattr(unit, stat) is None}
        unit = unit.but(**new)
        return (self.with_units(unit) if new else self), unit

    def without(self, *gone: U) -> Self:
        ids = {unit.id for unit in gone}
        units = tuple(unit for unit in self.units if unit.id not in ids)
        return self.but(units=units, board=self.board and self.board.without(ids))

    def in_play(self, unit: U) -> bool:
        """Whether it is on the table, as far as the rules know."""
        return not unit.destroyed

    def piece(self, unit: U | None) -> Piece | None:
        """Where it stands, if there is a board and it is on it."""
        return self.board.piece(unit.id) if self.board and unit and self.in_play(unit) else None

    def placed(self) -> list[tuple[U, Piece]]:
        pieces = {piece.unit: piece for piece in self.board.pieces} if self.board else {}
        return [(unit, pieces[unit.id]) for unit in self.units if unit.id in pieces and self.in_play(unit)]

    def in_the_way(self, unit: U) -> list[Piece]:
        """The bases that it cannot share a spot with."""
        return [piece for other, piece in self.placed() if other.id != unit.id]

    def grounded(self, *units: U) -> Self:
        """The battle once these units stand on whatever terrain is under them."""
        return self

    # Names.

    def labels(self) -> dict[str, U]:
        """Every unit by a name that is its alone: one that two sides share gains the seat, as `Ogre (P2)`."""
        seats: dict[str, set[int]] = {}
        for unit in self.units:
            seats.setdefault(unit.name.casefold(), set()).add(unit.seat)
        return {
            unit.name if len(seats[unit.name.casefold()]) == 1 else f"{unit.name} (P{unit.seat + 1})": unit
            for unit in self.units
        }

    def candidates(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> list[U]:
        """The units that a name could mean, preferring one side's where both fit."""
        name, units = typed.partition(DETAIL)[0], self.units
        seat = re.search(r"\s*\(?\bP([1-6])\)?\s*$", name, re.IGNORECASE)
        if seat and folded(name) not in {folded(unit.name) for unit in units}:
            name, units = name[: seat.start()], tuple(self.side(int(seat[1]) - 1))
        names = set(matches(name, (unit.name for unit in units)))
        found = [unit for unit in units if unit.name in names]
        if own is not None:
            found = [unit for unit in found if unit.seat == own] or found
        if enemy_of is not None:
            found = [unit for unit in found if unit.seat != enemy_of] or found
        return found

    def find(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> U:
        found = self.candidates(typed, own=own, enemy_of=enemy_of)
        if len(found) == 1:
            return found[0]
        if not self.units:
            raise Unreadable(f"There is no {quoted(typed)}: no army is listed yet. Use /army add.")
        ids = {unit.id for unit in found}
        if found:
            labels = {label: unit for label, unit in self.labels().items() if unit.id in ids}
            shared = sorted({unit.seat for label, unit in labels.items() if label != unit.name})
            key = "".join(f" P{seat + 1} is {player(seat)}." for seat in shared)
            raise Unreadable(f"{quoted(typed)} could be {listed(labels, 'or')}. Which?{key}")
        raise Unreadable(f"No unit is called {quoted(typed)}. The armies hold {listed(self.labels(), most=8)}.")

    def find_all(self, typed: str, *, own: int | None = None, enemy_of: int | None = None) -> list[U]:
        """The units in a list with commas. `all Archer`, or the name of a group, stands for several."""
        found: dict[int, U] = {}
        for name in filter(None, map(str.strip, typed.partition(DETAIL)[0].split(","))):
            every = re.fullmatch(r"(?:all|every) (.+)", name, re.IGNORECASE)
            units = self.candidates(every[1], own=own, enemy_of=enemy_of) if every else self.group(name, own)
            standing = [unit for unit in units if not unit.destroyed]
            found |= {unit.id: unit for unit in standing or [self.find(name, own=own, enemy_of=enemy_of)]}
        if not found:
            raise Unreadable("Name at least one unit.")
        return list(found.values())

    def group(self, name: str, own: int | None) -> list[U]:
        """The members of a named group, in a game that has them."""
        return []


def names(units: Iterable[Enlisted], most: int = 8) -> str:
    return listed((unit.name for unit in units), most=most)


def check_standing(ref: Referee, *units: Enlisted | None) -> None:
    if gone := [unit for unit in units if unit and unit.destroyed]:
        ref.forbid(f"{names(gone)} {'is' if len(gone) == 1 else 'are'} destroyed.")


def check_own(ref: Referee, seat: int, *units: Enlisted) -> None:
    if theirs := [unit for unit in units if unit.seat != seat]:
        ref.forbid(f"{names(theirs)} {'is' if len(theirs) == 1 else 'are'} not yours to move.")
