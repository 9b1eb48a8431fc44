"""A preview's lines: what each task comes to, with its odds or its distance."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from skyref_rules.army.battle import board_of
from skyref_rules.board import geometry
from skyref_rules.board.state import COMPASS
from skyref_rules.core.events import Attacked, Moved, Reacted, Tested
from skyref_rules.core.numbers import percent
from skyref_rules.core.words import listed
from skyref_rules.movement.marching import group_of
from skyref_rules.movement.route import Climb, Forward, Route
from skyref_rules.orders.order import Task
from skyref_rules.orders.stepping import OrderStep
from skyref_rules.orders.writing import written
from skyref_rules.play.action import State
from skyref_rules.play.moves import Move


@dataclass(frozen=True)
class Chance:
    unit: int
    target: int | None
    chance: Fraction
    reaction: str = ""


def lines_for(before: State[Any], task: Task, taken: list[OrderStep]) -> Iterator[str]:
    if any(step.task.verb != task.verb or (task.otherwise and step.task.action != task.action) for step in taken):
        yield written(before, task)
        for line, alike in groupby(_what_it_came_to(before, taken)):
            yield f"→ {line}" if (times := len(list(alike))) == 1 else f"→ {line} · {times} times"
    else:
        yield " · ".join(filter(None, (written(before, task), _details(before, taken))))
    if task.kept == () and taken and not any(map(chance_of, taken)):
        yield "→ no attack can be made yet"


def _what_it_came_to(state: State[Any], taken: list[OrderStep]) -> Iterator[str]:
    """A line for each kind of action, with all who take it. A model's lines come in the order of its actions."""
    lines: dict[tuple[int, Task], list[OrderStep]] = {}
    so_far: Counter[int] = Counter()
    for step in taken:
        nth = max((so_far[unit] for unit in step.task.units), default=0)
        so_far.update(step.task.units)
        lines.setdefault((nth, step.task.but(units=(), targets=(), collective=False)), []).append(step)
    for (_, task), steps in sorted(lines.items(), key=lambda line: line[0][0]):
        units = tuple(unit for step in steps for unit in step.task.units)
        yield " · ".join(filter(None, (written(state, task.but(units=units, nearest=False)), _details(state, steps))))


def _details(state: State[Any], steps: list[OrderStep]) -> str:
    """The odds of attacks, or the length of a move if the order does not give it."""
    if chances := [chance for step in steps if (chance := chance_of(step))]:
        return _odds(state, chances)
    moves = [step for step in steps if isinstance(step.task.action, Move) and step.ruling]
    routes = [step.task.action.route for step in moves if isinstance(step.task.action, Move)]
    distances = [moved.distance for step in moves if step.ruling for moved in step.ruling.events_of(Moved)]
    is_open_ended = distances and any(route.open_ended for route in routes)
    length = state.battle.length(max(distances)) if is_open_ended else ""
    way = f"{length} {_compass_point(state, moves[0].task) if len(moves) == 1 else ''}".strip()
    return " · ".join(filter(None, (way, _onto(moves[-1]) if moves else "")))


def _onto(step: OrderStep) -> str:
    """A point does not show that it is on a roof or a wall."""
    assert step.judged is not None and isinstance(step.task.action, Move)
    if any(isinstance(leg, Climb) for leg in step.task.action.route.legs):
        return ""
    tops: dict[str, None] = {}
    for unit, piece in (after := step.judged.ruled.state.battle).placed():
        if unit.id in step.task.units and not getattr(unit, "airborne", False):
            tops |= {each.name: None for each in geometry.under(board_of(after), piece) if each.is_built}
    return f"on {listed(tops)}" if tops else ""


def _compass_point(state: State[Any], task: Task) -> str:
    """Back, left and right go by a facing that the player may not have noticed."""
    units = [state.battle.unit(unit) for unit in task.units]
    match task.action:
        case Move(route=Route(legs=[Forward(bearing=bearing)])) if bearing and all(map(state.battle.piece, units)):
            return COMPASS[round((group_of(state.battle, units).guide.facing + bearing) / 45) % 8]
    return ""


def chance_of(step: OrderStep) -> Chance | None:
    assert step.judged is not None
    ruling, units = step.judged.ruling, step.task.units
    roll = next((event for event in ruling.events if isinstance(event, Attacked | Tested)), None)
    if roll is None or roll.chance is None:
        return None
    if isinstance(roll, Tested):
        return Chance(units[0], None, roll.chance)
    reactions = ruling.events_of(Reacted)
    return Chance(units[0], roll.target, roll.chance, reactions[-1].reaction if reactions else "")


def _odds(state: State[Any], chances: list[Chance]) -> str:
    """Such as `Ogre 55% ×2, 45%; Goblin 60% (brace)`."""
    by_target: dict[int | None, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for each in chances:
        by_target[each.target][percent(each.chance) + (f" ({each.reaction})" if each.reaction else "")] += 1
    parts = []
    for target, tallies in by_target.items():
        odds = ", ".join(words if count == 1 else f"{words} ×{count}" for words, count in tallies.items())
        parts.append(odds if target is None else f"{state.battle.unit(target).name} {odds}")
    return "; ".join(parts)
