"""Whether Confirm hands over once its order is done: it does if nothing useful is left."""

from collections.abc import Collection
from typing import Any, NamedTuple

from skyref_rules.core.words import counted
from skyref_rules.orders.preview import Preview
from skyref_rules.orders.stepping import holding
from skyref_rules.play.action import Offer, State
from skyref_rules.play.menu import Menu
from skyref_rules.play.turn import Done, EndTurn


class Forecast(NamedTuple):
    hands_over: bool
    heading: str


def is_finished(state: State[Any], held: Collection[int] | None) -> bool:
    """`held` are the units that an order has told to do no more, or None if it could not hand over by itself."""
    return held is not None and _may_hand_over(state) and not Menu(state).worth_doing(held)


def forecast(preview: Preview) -> Forecast:
    """For a preview. The dice may yet free a model to attack, or leave it nobody."""
    state, heading = preview.state, f"Preview: {counted(preview.actions, 'action')}"
    if not preview.hands_over:
        if (held := holding(state, preview.order)) is None or not _may_hand_over(state):
            return Forecast(False, f"{heading}.")
        if left := Menu(state).worth_doing((*held, *preview.held)):
            who = state.battle.called([state.battle.unit(unit) for unit in left.units], 3)
            unless = ", unless the dice leave nothing to do" if preview.attacks else ""
            return Forecast(False, f"{heading}. You keep the move, since {who or 'you'} can still act{unless}.")
    says_done = any(isinstance(task.action, Done | EndTurn) for task in preview.order.tasks)
    unless = " unless a kill frees a model to attack again" if preview.attacks and not says_done else ""
    return Forecast(True, f"{heading}, and then it hands over{unless}.")


def _may_hand_over(state: State[Any]) -> bool:
    return state.match.refereed and any(Menu(state).allowed([Offer(Done(), "Done")]))
