"""Finds the first lesson that a player could try now. Each is checked as an order, so the advice is always legal."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from skyref_rules.coaching import words
from skyref_rules.coaching.lesson import Lesson
from skyref_rules.core.basis import Clause
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import Event
from skyref_rules.core.messages import Message
from skyref_rules.orders.naming import called
from skyref_rules.orders.preview import checked
from skyref_rules.orders.reading import read_order
from skyref_rules.play.action import State
from skyref_rules.play.menu import Menu

_TURNS_COACHED = 4
_MOST_GROUPS = 5
_MOST_ENEMIES = 2
_LARGEST_GROUP = 12
"""These three keep a tip quick for a pasted army of any size."""


@dataclass(frozen=True)
class Tip:
    advice: Message
    order: str = ""
    """One that does as it says."""
    clause: Clause | None = None


def tip_for(state: State[Any], tried: Collection[str]) -> Tip | None:
    """For a seat whose move it is. A step that is owed speaks for itself, so then there is none."""
    menu = Menu(state)
    if state.match.turn > _TURNS_COACHED or any(menu.due()):
        return None
    small_groups = (ids for ids in menu.actors() if len(ids) <= _LARGEST_GROUP)
    groups = [[state.battle.unit(unit) for unit in ids] for ids in islice(small_groups, _MOST_GROUPS)]
    lessons = (lesson for lesson in state.system.lessons if lesson.name not in tried)
    if tip := next((tip for lesson in lessons for units in groups for tip in _tips(state, lesson, units)), None):
        return tip
    if state.match.turn > 1:
        return None
    return Tip(words.carry_on() if menu.worth_doing() else words.hand_over())


def shown_by(state: State[Any], events: Sequence[Event]) -> list[str]:
    """The names of the lessons that a seat has just tried. The state is the one that its action left."""
    side = state.battle.side(state.seat)
    return [lesson.name for lesson in state.system.lessons if lesson.sign(events, side)]


def _tips(state: State[Any], lesson: Lesson, units: Sequence[Any]) -> Iterator[Tip]:
    who, seen = called(state.battle, [unit.id for unit in units], seat=state.seat), set()
    for target in _nearest_enemies(state, units[0]):
        enemy = called(state.battle, [target.id], seat=state.seat, enemy=True)
        for order in (f"{who} {way}" for way in lesson.ways(state, units, enemy)):
            if order not in seen and _teaches(state, lesson, units, target.id, order):
                yield Tip(lesson.advice(who=state.battle.called(units), enemy=target.name), order, lesson.clause)
            seen.add(order)


def _teaches(state: State[Any], lesson: Lesson, units: Sequence[Any], enemy: int, order: str) -> bool:
    """The advice names one enemy, so an order that attacks any other is not what it says."""
    try:
        seen = checked(state, read_order(order, state))
    except Unreadable:
        return False
    if any(target != enemy for _, target in seen.attacks):
        return False
    events = [event for ruling in seen.rulings for event in ruling.events]
    after = [seen.state.battle.unit(unit.id) for unit in units]
    return not (seen.refusal or seen.claims) and lesson.sign(events, after)


def _nearest_enemies(state: State[Any], unit: Any) -> list[Any]:
    """One from each of the nearest warbands. For a unit that is off the table, any will do."""
    battle, start = state.battle, state.battle.piece(unit)
    enemies = [(enemy, piece) for enemy, piece in battle.placed() if enemy.seat != state.seat]
    if start:
        enemies.sort(key=lambda pair: math.dist(start.centre, pair[1].centre))
    by_warband: dict[str, Any] = {}
    for enemy, _ in enemies:
        by_warband.setdefault(battle.warband_of(enemy).name, enemy)
    return list(by_warband.values())[:_MOST_ENEMIES]
