"""Finds where each of some models can step to have a shot, for `move to where they can see the Ogre`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.route import Heading, Route
from skyref_rules.orders.order import Order, Task, unassigned
from skyref_rules.orders.stepping import next_step
from skyref_rules.play.action import State
from skyref_rules.play.moves import Move

_SHARES_OF_A_MOVE = (Fraction(1, 3), Fraction(2, 3), Fraction(1))
_MOST_MODELS = 12


def steps_to_see(state: State[Any], move: Task) -> list[Task]:
    """The shortest step of one action for each who needs one, in turn, so that none steps into a friend's line.

    Any for whom no step will do make the move as it was ordered.
    """
    verb = state.system.grammar.by_name.get("shoot")
    if verb is None or verb.does is None:
        return [move.but(to_see=False)]
    shot = Task(verb=verb.name, action=unassigned(verb.does), targets=move.bound_for)
    state = state.system.as_if_declined(state)
    steps: list[Task] = []
    with_a_shot = [unit for unit in move.units if _after(state, shot.but(units=(unit,)))]
    for unit in [unit for unit in move.units if unit not in with_a_shot][:_MOST_MODELS]:
        for step in _steps(state, move.but(units=(unit,), collective=False, to_see=False, loose=False)):
            after = _after(state, step)
            if after and all(_after(after, shot.but(units=(each,))) for each in (unit, *with_a_shot)):
                state, steps, with_a_shot = after, [*steps, step], [*with_a_shot, unit]
                break
    blind = tuple(unit for unit in move.units if unit not in with_a_shot)
    return [*steps, move.but(units=blind, to_see=False, optional=bool(with_a_shot))] if blind else steps


def _steps(state: State[Any], move: Task) -> Iterator[Task]:
    assert isinstance(move.action, Move)
    gaits = state.system.gaits(Referee(state.match.settings), state.battle, state.battle.unit(move.units[0]))
    reach = next((gait.reach for gait in gaits if gait.reach), None)
    for share in _SHARES_OF_A_MOVE if reach else ():
        distance = Fraction(int(share * (reach or 0) * 2), 2)
        for compass in _compass_points(move.to_see_by) if distance else ():
            route = Route(legs=(Heading(compass=Fraction(compass), distance=distance),))
            yield move.but(action=move.action.but(route=route))


def _compass_points(way: Fraction | None) -> list[int]:
    if way is None:
        return list(range(0, 360, 45))
    return [(round(way / 45) * 45 + turn) % 360 for turn in (0, 45, -45)]


def _after(state: State[Any], task: Task) -> State[Any] | None:
    """The state after one model's task, if that is legal."""
    try:
        step = next_step(state, Order(text="", tasks=(task,)))
    except Unreadable:
        return None
    return step.judged.ruled.state if step.action and step.judged else None
