"""What the three games have in common: units on two or more sides, turns, and perhaps a board."""

from abc import abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, Self

from skyref_rules.army import words
from skyref_rules.army.badge import Badge
from skyref_rules.army.listing import Vocabulary
from skyref_rules.army.roster import Roster, U
from skyref_rules.army.unit import Enlisted
from skyref_rules.board import geometry
from skyref_rules.board.plane import Bounds
from skyref_rules.board.state import Base, Board, Piece, readable
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import tenths
from skyref_rules.core.ruling import Referee


@dataclass(frozen=True)
class Act:
    """Who is acting, in which turn, and the number that the log will give it."""

    seat: int
    turn: int
    entry: int


class Budget(NamedTuple):
    """What the side to move pays for its moves with."""

    name: str
    """In the singular."""
    spent: int
    left: int | None
    """None until it has been rolled for."""


class Battle(Roster[U]):
    title: ClassVar[str]
    unit_type: ClassVar[type[Enlisted]]
    vocabulary: ClassVar[Vocabulary]
    usual_base: ClassVar[Base] = Base(width=Fraction(1))
    measure: ClassVar[str] = '"'
    most_players: ClassVar[int] = 2
    player_turns: ClassVar[bool] = False
    """Whether each hand-over ends a player's turn."""

    system: str
    """Its name in the registry."""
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

    def budget(self) -> Budget | None:
        """None where each model has actions of its own."""
        return None

    def usual_table(self, ref: Referee) -> tuple[Fraction, Fraction] | None:
        """The width and depth of its table, if the game has a usual one."""
        return None

    def owed(self) -> list[str]:
        """Anything begun and not finished."""
        return []

    def facts(self, ref: Referee, unit: U) -> dict[str, object]:
        facts: dict[str, object] = {"cost": unit.cost, "destroyed": unit.destroyed}
        facts |= {"code": unit.code, "marks": list(unit.marks)}
        if piece := self.piece(unit):
            across, up = readable(piece.at)
            return facts | {"x": across, "y": up, "facing": piece.facing}
        return facts | {"x": None, "y": None}

    def situation(self, ref: Referee, unit: U) -> list[str]:
        """Words for how it stands to other units, such as engaged."""
        return []

    def badge(self, unit: U) -> Badge:
        """What a picture of the board says about a unit."""
        return Badge(marks=unit.marks, leads=unit.leads)

    def handed_over(self, ref: Referee, seat: int, *, ending_turn: bool) -> Self:
        """The battle once a player has finished their move."""
        return self

    def turn_ended(self, ref: Referee) -> Self:
        """The battle once whatever is scored at the end of a turn has been."""
        return self

    def next_turn(self) -> Self:
        return self

    def asking(self) -> int | None:
        """The seat whose answer holds up play, if there is one."""
        return None

    def leader(self, ref: Referee) -> int | None:
        """Who wins if the game stops now, or None for a draw."""
        ref.say(words.no_score())
        return None

    def break_point(self, ref: Referee) -> Fraction | None:
        """The casualties at which an army breaks, in a game where it does."""
        return None

    def loser(self, ref: Referee) -> int | None:
        """Who has lost outright as a move ends."""
        return None

    @property
    def is_fought_to_the_last(self) -> bool:
        """Whether the last side with a unit left wins."""
        return False

    def unharmed(self, before: Self, after: Self) -> Self:
        """This battle without the wounds and losses that came between two earlier ones."""
        was, then = ({unit.id: unit for unit in battle.units} for battle in (before, after))
        known = (unit for unit in self.units if unit.id in was and unit.id in then)
        return self.with_units(*(unit.unharmed(was[unit.id], then[unit.id]) for unit in known))

    # Units on the table.

    def length(self, distance: Fraction) -> str:
        """A distance in this game's measure: `3"` or `3 MU`."""
        space = " " if self.measure.isalpha() else ""
        return f"{tenths(distance)}{space}{self.measure}"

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

    def gap(self, one: U | None, other: U | None) -> Fraction | None:
        """The flat distance between two bases, if both are on the board."""
        first, second = self.piece(one), self.piece(other)
        return geometry.gap(first, second) if first and second else None

    def placed(self) -> list[tuple[U, Piece]]:
        pieces = self.board.by_unit if self.board else {}
        return [(unit, pieces[unit.id]) for unit in self.units if unit.id in pieces and self.in_play(unit)]

    def bases_within(self, bounds: Bounds) -> list[Piece]:
        """The bases in play that may be in a box, in list order."""
        nearby = geometry.within(self.board.pieces, bounds) if self.board else ()
        return sorted((piece for piece in nearby if self.in_play(self.unit(piece.unit))), key=attrgetter("unit"))

    def in_the_way(self, unit: U) -> list[Piece]:
        """The bases that it cannot share a spot with."""
        return [piece for other, piece in self.placed() if other.id != unit.id and self.at_one_level(unit, other)]

    def at_one_level(self, unit: U, other: U) -> bool:
        """Whether their bases would collide, and not lie one above the other."""
        return True

    def grounded(self, *units: U) -> Self:
        """The battle once these units stand on whatever terrain is under them."""
        return self


def board_of(battle: Battle[Any]) -> Board:
    if battle.board is None:
        raise Unreadable(f"This game has no board yet. Make one with {code('/board setup')}.")
    return battle.board


def piece_of(battle: Battle[Any], unit: Enlisted) -> Piece:
    if (piece := battle.piece(unit)) is None:
        board_of(battle)
        why = f"Put it there with {code('/board place')}." if battle.in_play(unit) else f"It is {unit.condition()}."
        raise Unreadable(f"{unit.name} is not on the board. {why}")
    return piece
