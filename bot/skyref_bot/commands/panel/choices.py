"""The menu's choices, as the panel labels them, as its buttons remember them, and as the tasks of an order."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from skyref_bot.model.panel import ALL_ATTACK, HAND_OVER, Pick
from skyref_rules.core.names import DETAIL
from skyref_rules.core.numbers import percent
from skyref_rules.orders.attacking import at_the_nearest
from skyref_rules.orders.common import DONE
from skyref_rules.orders.intents import ATTACK, attack
from skyref_rules.orders.order import Task
from skyref_rules.orders.writing import given_to, task_of
from skyref_rules.play.action import Offer, State
from skyref_rules.play.menu import MOST_TRIES, Choice, Menu, UnitMenu

NEAREST = "Nearest to each"
_REACTIONS = {"dive": "Dive for Cover"}


def labelled(choice: Choice, words: str = "") -> str:
    """Some words for it, and then what matters about its target: the range, the chance, any reaction."""
    offer, battle = choice.offer, choice.before.battle
    parts = [words or offer.what or offer.verb]
    if offer.target is None:
        return parts[0]
    if battle.board and choice.range:
        parts.append(battle.length(round(choice.range, 1)))
    if choice.chance is not None:
        parts.append(percent(choice.chance))
    if choice.reaction:
        parts.append(f"will {_REACTIONS.get(choice.reaction, choice.reaction.capitalize())}")
    return DETAIL.join(parts)


def long_move_label(pick: Pick, offers: Sequence[Offer]) -> str:
    """Such as `Move north for 2 actions, climbing to 8`."""
    label = f"{pick.verb} {pick.what}".strip() + (f" for {pick.actions} actions" if pick.actions > 1 else "")
    on_the_way = [offer.what for offer in offers if offer.what != pick.what]
    return ", ".join([label, *on_the_way[-1:]])


def pick_of(choice: Choice) -> Pick:
    return Pick(verb=choice.offer.verb, what=choice.offer.what, target=choice.offer.target)


def matching(menu: UnitMenu, pick: Pick) -> list[Offer]:
    """Unchecked. Those of one unit come together, with the best first."""
    return menu.by_verb.get(pick.verb, []) if pick.nearest else menu.way(pick.verb, pick.what, pick.target)


def may_each_take_the_nearest(menu: UnitMenu, verb: str) -> bool:
    """Whether that could differ from all of them taking one target."""
    if not (menu.state.battle.board and menu.takes_a_target(verb)):
        return False
    offers = menu.by_verb[verb]
    return len({offer.units for offer in offers}) > 1 and len({offer.target for offer in offers}) > 1


def can_all_attack(menu: UnitMenu) -> bool:
    several_on_a_board = len(menu.units) > 1 and menu.state.battle.board is not None
    has_the_verb = ATTACK in menu.state.system.grammar.by_name
    return several_on_a_board and has_the_verb and any(map(menu.first, menu.attack_verbs()))


def ways_to_order(menu: UnitMenu, pick: Pick) -> Iterator[tuple[Task, ...]]:
    """The fewest tasks that do it, and then one for each model with its own target."""
    state = menu.state
    if pick == ALL_ATTACK:
        yield (attack(state, menu.units),)
    elif pick == HAND_OVER:
        yield (DONE,)
    elif pick.actions > 1 or pick.on_the_way:
        yield from filter(None, [_tasks(state, long_move(menu, pick))])
    else:
        yield from _together_or_apart(menu, pick)


def long_move(menu: UnitMenu, pick: Pick) -> list[Offer]:
    """An offer for each of its actions, or none if it cannot be made. A climb that has ended goes on level."""
    offers: list[Offer] = []
    for _ in range(pick.actions):
        plain = matching(menu, pick)
        varied = [ways[pick.on_the_way] for ways in map(menu.on_the_way, plain) if pick.on_the_way in ways]
        if (choice := menu.best(varied or (plain if offers or not pick.on_the_way else []))) is None:
            return []
        offers.append(choice.offer)
        menu = Menu(choice.after).of(menu.units)
    return offers


def _together_or_apart(menu: UnitMenu, pick: Pick) -> Iterator[tuple[Task, ...]]:
    state = menu.state
    one_by_one = _tasks(state, _one_after_another(menu, pick))
    together = _merged(state, [at_the_nearest(state, task) for task in one_by_one] if pick.nearest else one_by_one)
    yield from filter(None, (tuple(together), one_by_one))


def _tasks(state: State[Any], offers: Sequence[Offer]) -> tuple[Task, ...]:
    return tuple(task for offer in offers if (task := task_of(state, offer.action)))


def _merged(state: State[Any], tasks: Sequence[Task]) -> Iterator[Task]:
    """Each run of tasks that differ only in who does them becomes one."""
    for task, alike in groupby(tasks, lambda task: task.but(units=(), collective=False)):
        yield given_to(state.battle, task, [unit for each in alike for unit in each.units])


def _one_after_another(menu: UnitMenu, pick: Pick) -> list[Offer]:
    """For each model that can do it once those before it have, its offer. One may take the last room for a charge."""
    state, taken = menu.state, []
    for _, own in groupby(matching(menu, pick), lambda offer: offer.units):
        if choice := next(Menu(state).allowed(islice(own, MOST_TRIES)), None):
            state = choice.after
            taken.append(choice.offer)
    return taken
