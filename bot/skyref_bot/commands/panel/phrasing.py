"""Puts a tapped choice into the words that a player would type."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from skyref_bot.commands.panel.choices import MOST_TRIES, Choices
from skyref_bot.model.panel import ALL_ATTACK, Pick
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.orders.writing import order_for
from skyref_rules.play.action import Offer, State
from skyref_rules.play.judging import judge


def phrasings(choices: Choices, pick: Pick) -> Iterator[str]:
    """The shortest way to say it, and then one that names each model's own target."""
    state, (offers, after) = choices.state, _one_after_another(choices, pick)
    target = "nearest" if pick.nearest else None
    idle = [unit for unit in choices.units if unit not in _units_of(offers)]
    closing = Choices(after, idle).closing_in() if idle and pick == ALL_ATTACK else None
    the_rest = [order_for(after, closing.offer)] if closing else []
    runs = [list(run) for _, run in groupby(offers, lambda offer: order_for(state, offer, offers[0].units, target))]
    together = [order_for(state, run[0], _units_of(run), target) for run in runs]
    one_by_one = [order_for(state, offer) for offer in offers]
    for lines in ([*together, *the_rest], [*one_by_one, *the_rest], one_by_one):
        if lines and all(lines):
            yield "; ".join(filter(None, lines))


def _units_of(offers: Sequence[Offer]) -> tuple[int, ...]:
    return tuple(unit for offer in offers for unit in offer.units)


def _one_after_another(choices: Choices, pick: Pick) -> tuple[list[Offer], State[Any]]:
    """For each model that can do it once those before it have, its offer. One may take the last room for a charge."""
    state, taken = choices.state, []
    for _, own in groupby(choices.matching(pick), lambda offer: offer.units):
        for offer in islice(own, MOST_TRIES):
            if after := _after(state, offer):
                state = after
                taken.append(offer)
                break
    return taken, state


def _after(state: State[Any], offer: Offer) -> State[Any] | None:
    try:
        judged = judge(Referee(state.match.settings), state, offer.action, None)
    except Unreadable:
        return None
    return judged.ruled.state if judged.ruling.allowed else None
