"""Other ways to do a task that fails: the evident ones, which are taken, and the likely ones, which are offered."""

from collections.abc import Iterator, Sequence
from typing import Any

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame, rounded_point
from skyref_rules.board.state import Kind
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.marching import group_of
from skyref_rules.movement.route import Forward, Heading, Route, Through, Toward
from skyref_rules.orders.common import HandOver
from skyref_rules.orders.intents import ATTACK, AllOut, attack
from skyref_rules.orders.order import Task
from skyref_rules.play.action import State
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import ids


def evident_ways(
    state: State[Any], task: Task, later: list[Task], *, is_refused: bool
) -> Iterator[tuple[list[Task], list[Task]]]:
    """Each is what to do in its place, and what is then left to do. If it is not refused, it leaves some out."""
    verbs = state.system.grammar.by_name
    verb, is_followed = verbs[task.verb], any(set(each.units) & set(task.units) for each in later)
    for other in verb.evidently(task):
        if isinstance(verbs[other.verb], AllOut):
            if is_refused:  # It makes the later blows as well, so it keeps no action for them.
                yield [other], [each for each in later if not (each.units == task.units and _hits(each, task))]
        elif verb.takes_a_target or not is_followed:  # A run would spoil whatever they are to do after a move.
            yield [other], later
    if is_refused and (moves := _as_far_as_it_can(state, task, later)):
        yield moves, later


def _hits(later: Task, task: Task) -> bool:
    return later.verb in (ATTACK, "fight", task.verb) and later.targets in ((), task.targets)


def likely_ways(state: State[Any], task: Task, later: Sequence[Task], *, may_be_dropped: bool) -> Iterator[list[Task]]:
    """What the player may have meant, the likeliest first."""
    verb = state.system.grammar.by_name[task.verb]
    if other := verb.instead(task):
        yield [other]
    if state.battle.board and (intent := _the_intent_of(state, task)):
        yield _for_every_action(state, intent, later) if is_to_a_point(task) else [intent]
        if is_to_a_point(intent) and (toward := _the_intent_of(state, intent)):
            yield [toward]
    if may_be_dropped and not isinstance(verb, HandOver):
        yield []
    if state.battle.board and task.targets and not task.nearest:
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


def is_to_a_point(task: Task) -> bool:
    return isinstance(task.action, Move) and [type(leg) for leg in task.action.route.legs] == [Through]


def _as_far_as_it_can(state: State[Any], task: Task, later: Sequence[Task]) -> list[Task]:
    """For a move to a point that is too far. There is nothing if the point is no place to stand."""
    match task.action:
        case Move(route=Route(legs=[Through(points=[point])])) if toward := _the_intent_of(state, task):
            board, guide = board_of(state.battle), piece_of(state.battle, state.battle.unit(task.units[0]))
            if not any(each.kind in (Kind.BUILDING, Kind.WALL) for each in geometry.under(board, guide.but(at=point))):
                return _for_every_action(state, toward, later)
    return []


def _for_every_action(state: State[Any], task: Task, later: Sequence[Task]) -> list[Task]:
    """A move again and again, but for an action that each later task needs."""
    ref, battle, verbs = Referee(state.match.settings), state.battle, state.system.grammar.by_name
    left = min(state.turns.actions_left(ref, battle, battle.unit(unit)) or 1 for unit in task.units)
    spoken_for = sum(verbs[each.verb].is_an_action and not set(each.units).isdisjoint(task.units) for each in later)
    return [task, *[task.but(optional=True)] * (left - spoken_for - 1)]
