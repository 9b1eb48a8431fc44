"""A unit on an army list, and the checks that every game makes of one."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, Self

from skyref_rules.army import words
from skyref_rules.army.attacks import AttackForm, ListedAttack
from skyref_rules.army.badge import Figure
from skyref_rules.army.listing import Listing
from skyref_rules.board.state import Base
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.names import folded
from skyref_rules.core.numbers import Exact, read_measure, show
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed, quoted

# Few names start with these. With A and B, "A3" would look like Archer 3 and mean somebody else.
_SIDE_LETTERS = "JYUXVQ"


class Enlisted(Frozen):
    """A line on an army list. Each game adds its own stats and its own idea of flight."""

    attack_form: ClassVar[AttackForm | None] = None

    id: int
    seat: int
    name: str
    cost: Exact | None = None
    base: Base | None = None
    band: str | None = None
    marks: tuple[str, ...] = ()
    """The players' own words for its state, such as prone."""
    notes: tuple[str, ...] = ()
    """Stats and traits on its line that its game does not use."""
    attacks: tuple[ListedAttack, ...] = ()

    def written_attacks(self) -> list[str]:
        return list(map(self.attack_form.written, self.attacks)) if self.attack_form else []

    def attack_named(self, name: str) -> ListedAttack | None:
        return next((attack for attack in self.attacks if folded(attack.name) == folded(name)), None)

    def attack_for(self, name: str | None) -> ListedAttack:
        """The one that an action names, or else its first."""
        if attack := (self.attack_named(name) if name else next(iter(self.attacks), None)):
            return attack
        raise Unreadable(f"the list gives {self.name} no attack{f' called {quoted(name)}' if name else '(...)'}.")

    @property
    def code(self) -> str:
        """What is drawn on its base: a letter for its side, and a number that no other unit has ever had."""
        return f"{_SIDE_LETTERS[self.seat % len(_SIDE_LETTERS)]}{self.id}"

    @property
    def leads(self) -> bool:
        """Whether its warband forms up around it."""
        return False

    @property
    def figure(self) -> Figure:
        """What its stats and traits say that it is. This changes no ruling."""
        return "shield"

    @property
    def needs_a_view(self) -> bool:
        """Whether a friend who stood in front of it would spoil its shot."""
        return False

    @property
    @abstractmethod
    def destroyed(self) -> bool: ...

    @property
    def wounds_left(self) -> int:
        return 0 if self.destroyed else 1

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

    def written_base(self) -> str:
        if self.base is None:
            return ""
        return "base" + "x".join(show(size) for size in (self.base.width, self.base.depth) if size)

    def with_cost_and_base(self, listing: Listing) -> Self:
        changes = listing.values(points=_read_points, base=_read_base)
        return self.but(cost=changes.get("points", self.cost), base=changes.get("base", self.base))


class Tallied(Enlisted):
    """A unit whose harm is a plain count."""

    wounds: int = 1
    wounded: int = 0

    @property
    def wounds_left(self) -> int:
        return max(self.wounds - self.wounded, 0)

    @property
    def destroyed(self) -> bool:
        return not self.wounds_left

    @property
    def harmed(self) -> bool:
        return bool(self.wounded)

    def unharmed(self, before: Self, after: Self) -> Self:
        taken = max(after.wounded - before.wounded, 0)
        return self.but(wounded=max(self.wounded - taken, 0))


def _read_points(text: str) -> Fraction:
    if thousands := re.fullmatch(r"([1-9][0-9]?)\.([0-9]{3})", text):
        raise Unreadable(f"{quoted(text)} could be {thousands[1]}{thousands[2]}. Write that, or {text}0 for a decimal.")
    return read_measure(text)


def _read_base(text: str) -> Base:
    sizes = [read_measure(size) for size in re.split("[xX×]", text, maxsplit=1)]
    if not all(Fraction(1, 10) <= size <= 24 for size in sizes):
        raise Unreadable(f"{quoted(text)} must be from 0.1 to 24, in inches or MU.")
    return Base(width=sizes[0], depth=sizes[1] if len(sizes) > 1 else None)


def names(units: Iterable[Enlisted], most: int = 8) -> str:
    return listed((unit.name for unit in units), most=most)


def check_standing(ref: Referee, *units: Enlisted | None) -> None:
    if gone := [unit for unit in units if unit and unit.destroyed]:
        ref.forbid(words.destroyed(units=gone))


def check_own(ref: Referee, seat: int, *units: Enlisted) -> None:
    if theirs := [unit for unit in units if unit.seat != seat]:
        ref.forbid(words.not_yours(units=theirs))
