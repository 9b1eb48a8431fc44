"""What a game puts on the menu."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar, Generic

from skyref_rules.board.state import COMPASS
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.route import Heading, Route
from skyref_rules.play.action import B, Offer, State
from skyref_rules.play.moves import Move

COMPASS_ROUTES = {name: Route(legs=(Heading(compass=Fraction(45 * eighth)),)) for eighth, name in enumerate(COMPASS)}
"""As far as a unit can go, each way."""


class Offering(Generic[B]):
    """Cheap guesses at what one seat might do. The menu checks each before it shows it, so be generous.

    A game has to fill in only `for_units`.
    """

    first_verbs: ClassVar[tuple[str, ...]] = ()
    """Those that head a menu. The rest come in the order of their offers."""

    def __init__(self, state: State[B]) -> None:
        self.state, self.battle, self.seat = state, state.battle, state.seat
        self.ref = Referee(state.match.settings)

    def due(self) -> Iterator[Offer]:
        """The steps that come before any choice of units: an owed roll, an answer, a turn's first die."""
        yield from ()

    def at_any_time(self) -> Iterator[Offer]:
        """For a list of everything: what may be done on anybody's move, and holds nothing up."""
        yield from ()

    def undone(self) -> Iterator[Offer]:
        """The ways to do what the turn policy would ask about before a hand-over."""
        yield from ()

    def after_an_order(self, entries: Collection[int]) -> list[Offer]:
        """If any, these take the place of the next steps that an order's actions each gave."""
        return []

    def actors(self) -> Iterator[Sequence[Any]]:
        """The warbands or groups that might act now."""
        return (band.standing for band in self.battle.warbands(self.seat) if band.standing)

    def for_units(self, units: Sequence[Any]) -> Iterator[Offer]:
        """Each one's attacks, and what they might do together."""
        yield from ()

    def attacks(self, units: Sequence[Any]) -> Iterator[Offer]:
        """Those of `for_units` that may be attacks. A game can give them sooner, without working out its moves."""
        return (
            offer for offer in self.for_units(units) if offer.target is not None and not isinstance(offer.action, Move)
        )

    def besides(self, unit: Any) -> Iterator[Offer]:
        """For a list of everything: what a unit might do apart from its group among the `actors`."""
        return self.for_units([unit])

    def on_the_way(self, offer: Offer) -> dict[str, Offer]:
        """The same move with something done as it goes, by a name such as "climbing". Its `what` says only that."""
        return {}

    def is_spare(self, offer: Offer, holding: Collection[int]) -> bool:
        """Whether it would only use up an action that is left over, and so is no reason to keep the move."""
        return all(unit in holding for unit in offer.units)

    def standing_for(self, units: Sequence[Any], target: int) -> int:
        """The target that their offers name for an enemy. Of a warband that is attacked whole, one stands for all."""
        return target

    def declaring(self, offer: Offer) -> Offer | None:
        """The offer to declare another first, if that might be needed."""
        return None

    def next_move(self) -> State[B]:
        """The state in which the seat's next move would start, if no unit moved or fell before it."""
        match = self.state.match
        if self.seat not in match.ended_turn:
            return self.state.with_match(match.but(to_move=self.seat))
        return replace(self.state, match=match.but(to_move=self.seat, ended_turn=()), battle=self.battle.next_turn())


def compass_routes(seat: int) -> list[tuple[str, Route]]:
    """The likeliest first: those that lead away from a seat's own edge."""
    ahead, routes = 4 * (seat % 2), list(COMPASS_ROUTES.items())
    return [routes[(ahead + turn) % 8] for turn in (0, -1, 1, -2, 2, 4, -3, 3)]


def ids(units: Sequence[Any]) -> tuple[int, ...]:
    return tuple(unit.id for unit in units)
