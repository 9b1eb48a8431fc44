"""Declaring an action near a model that can interrupt."""

from skyref_rules.board.state import Point
from skyref_rules.chronopia import interrupts
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.interrupts import Approach
from skyref_rules.core.dice import Dice
from skyref_rules.core.numbers import Exact
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import clipped
from skyref_rules.play.action import Action, Offer, Ruled, State

_LONGEST_INTENT = 200


class Declare(Action):
    """Announce a move or a target."""

    game = Chronopia

    intent: str
    unit: int | None = None
    path: tuple[Point, ...] = ()
    altitude: Exact | None = None
    target: int | None = None
    range: Exact | None = None

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        battle, enemy = state.battle, 1 - state.seat
        mover, target = (None if unit is None else battle.unit(unit) for unit in (self.unit, self.target))
        ranges = interrupts.measured(ref, battle, state.seat, Approach(mover, self.path, self.altitude, target))
        battle, ruling = interrupts.declare(ref, battle, state.act, self.intent, ranges, state.orders_of(enemy))
        return Ruled(state.with_battle(battle), ruling.answer, final=True)


def must_declare(
    ref: Referee, state: State[Chronopia], action: Action, intent: str, *approaches: Approach
) -> tuple[Offer, ...]:
    """Object if an action, legal otherwise, has to be declared first, and give the offer to declare it.

    Call it after every other check, with the models where they start. Return what it gives as `Ruled.next`.
    """
    for approach in approaches:
        if ref.objects:
            break
        interrupts.check_declared(ref, state.battle, state.act, state.orders_of(1 - state.seat), approach)
        if ref.objects:
            mover, target = approach.mover, approach.target
            declare = Declare(
                intent=clipped(intent, _LONGEST_INTENT),
                unit=mover.id if mover else None,
                path=tuple(approach.path),
                altitude=approach.altitude,
                target=target.id if target else None,
            )
            return (Offer(declare, "Declare", seat=state.seat),)
    return ()
