"""Orders that are not typed: a task made from an action, and any task in words for showing."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.core.numbers import show
from skyref_rules.core.words import clipped
from skyref_rules.movement.route import Route
from skyref_rules.orders.attacking import NEAREST
from skyref_rules.orders.going import way_in_words
from skyref_rules.orders.naming import called
from skyref_rules.orders.order import Order, Task, unassigned, within_limits
from skyref_rules.orders.verb import Detail, Verb
from skyref_rules.play.action import Action, State


def task_of(state: State[Any], action: Action) -> Task | None:
    """An action as part of an order. It is None if no typed order could give it."""
    grammar = state.system.grammar
    offered, action = action, grammar.as_ordered(action)
    units = offered.acting_units or action.acting_units
    if (verb := grammar.verb_for(action)) is None or (verb.needs_who and not units):
        return None
    targets = () if action.target_unit is None else (action.target_unit,)
    task = Task(verb=verb.name, action=unassigned(type(action), **dict(action)), targets=targets)
    return given_to(state.battle, task, units)


def given_to(battle: Battle[Any], task: Task, units: Sequence[int]) -> Task:
    """Whole warbands act as a body, as they do when an order names them."""
    bands = [battle.warband_of(battle.unit(unit)).standing for unit in units]
    are_whole = all(len(band) > 1 and all(mate.id in units for mate in band) for band in bands)
    return task.but(units=tuple(units), collective=bool(units) and are_whole)


def order_of(state: State[Any], tasks: Iterable[Task]) -> Order:
    """An order that was never typed. Its text is only for showing, and for pointing at a task that is refused."""
    text, placed = "", []
    for task in tasks:
        text += "; " if text else ""
        start, text = len(text), text + written(state, task)
        placed.append(task.but(start=start, end=len(text)))
    return Order(text=text, tasks=tuple(within_limits(state, text, placed)))


def written(state: State[Any], task: Task) -> str:
    """Who, the verb, at whom, and each detail that the verb does not imply. Typed in, it gives the same task."""
    who = called(state.battle, task.units, seat=state.seat) if task.units else ""
    return f"{who} {_what(state, task)}".strip()


def _what(state: State[Any], task: Task) -> str:
    battle, verb = state.battle, state.system.grammar.by_name[task.verb]
    words = [verb.name]
    if task.targets:
        whom = NEAREST if task.nearest else called(battle, task.targets, seat=state.seat, enemy=True)
        words += [verb.preposition, whom]
    for detail in verb.details:
        if task.action and detail.field not in verb.implies:
            words.insert(1 if detail.before_the_target else len(words), _in_words(state, task.action, detail))
    what = " ".join(filter(None, words))
    if task.otherwise is None:
        return what
    return f"{what}, {'if it falls' if task.otherwise.after_a_kill else 'otherwise'} {_what(state, task.otherwise)}"


def _in_words(state: State[Any], action: Action, detail: Detail) -> str:
    field = type(action).model_fields.get(detail.field)
    if field is None or (value := getattr(action, detail.field)) == field.default:
        return ""
    if detail.show:
        value = detail.show(value)
    elif isinstance(value, Route):
        value = way_in_words(state.battle, value, state.seat)
    elif isinstance(value, Fraction):
        value = show(value)
    return detail.words.format(value)


def example_of(state: State[Any], verb: Verb[Any], units: Sequence[int] = ()) -> str:
    """With the player's own names in it."""
    battle = state.battle
    who = next((band.name for band in battle.warbands(state.seat) if band.standing), "Spears")
    who = clipped(called(battle, units, seat=state.seat), 60) if units else who
    enemy = next((unit.name for unit in battle.units if unit.seat != state.seat and not unit.destroyed), "Ogre")
    doers = map(battle.unit, units) if units else battle.side(state.seat)
    attack = next((attack.name for unit in doers for attack in unit.attacks), "Bolt")
    return f"{who} {verb.name} {verb.example.format(enemy=enemy, attack=attack)}".strip()
