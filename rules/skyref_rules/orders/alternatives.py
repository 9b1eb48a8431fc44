"""Other ways to do a task that is refused."""

from collections.abc import Iterator, Sequence
from typing import Any

from skyref_rules.board.plane import Frame, rounded_point
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.marching import group_of
from skyref_rules.movement.route import Forward, Heading, Route, Through, Toward
from skyref_rules.orders.common import HandOver
from skyref_rules.orders.intents import ATTACK, AllOut, attack
from skyref_rules.orders.order import Task
from skyref_rules.play.action import State
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import ids


def likely_ways(state: State[Any], task: Task, later: Sequence[Task], *, may_be_dropped: bool) -> Iterator[list[Task]]:
    """What the player may have meant, the likeliest first."""
    verb = state.system.grammar.by_name[task.verb]
    if other := verb.instead(task):
        yield [other]
    if state.battle.board and (intent := _the_intent_of(state, task)):
        yield _for_every_action(state, intent, later) if _is_to_a_point(task) else [intent]
        if _is_to_a_point(intent) and (toward := _the_intent_of(state, intent)):
            yield [toward]
    if may_be_dropped and not isinstance(verb, HandOver):
        yield []
    if ATTACK in state.system.grammar.by_name and state.battle.board and task.targets and not task.nearest:
        yield [attack(state, task.units).but(collective=task.collective)]


def _the_intent_of(state: State[Any], task: Task) -> Task | None:
    """What comes nearest to an attack or a move that cannot be made as it was ordered."""
    verb, battle = state.system.grammar.by_name[task.verb], state.battle
    if isinstance(verb, AllOut) or not all(battle.piece(battle.unit(unit)) for unit in task.units):
        return None
    match task.action:
        case Move(route=Route(legs=[Through(points=[point])])) as move:
            return task.but(action=move.but(route=Route(legs=(Toward(away=False, point=point),))))
        case Move(route=Route(legs=[(Heading() | Forward()) as leg])) as move if leg.distance:
            guide = group_of(battle, [battle.unit(unit) for unit in task.units]).guide
            compass = leg.compass if isinstance(leg, Heading) else guide.facing + leg.bearing
            x, y = rounded_point(Frame.facing(guide.centre, float(compass)).on_table(float(leg.distance)))
            return task.but(action=move.but(route=Route.through((round(x, 1), round(y, 1)))))
        case Move(route=Route(legs=[Toward(away=True)])):
            return None
    if ATTACK in state.system.grammar.by_name and (enemies := ids(state.enemies_among(task.bound_for))):
        return attack(state, task.units, enemies).but(nearest=task.nearest, collective=task.collective)
    return None


def _is_to_a_point(task: Task) -> bool:
    return isinstance(task.action, Move) and [type(leg) for leg in task.action.route.legs] == [Through]


def _for_every_action(state: State[Any], task: Task, later: Sequence[Task]) -> list[Task]:
    """A move again and again, but for an action that each later task needs."""
    ref, battle, verbs = Referee(state.match.settings), state.battle, state.system.grammar.by_name
    left = min(state.turns.actions_left(ref, battle, battle.unit(unit)) or 1 for unit in task.units)
    spoken_for = sum(verbs[each.verb].is_an_action and not set(each.units).isdisjoint(task.units) for each in later)
    return [task, *[task.but(optional=True)] * (left - spoken_for - 1)]
