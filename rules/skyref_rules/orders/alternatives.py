"""Other ways to do a task that is refused: those that a preview takes by itself, and those that it only offers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from skyref_rules.army.battle import board_of
from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame, rounded_point
from skyref_rules.board.state import Point
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Objection, Referee, Ruling
from skyref_rules.movement.marching import group_of
from skyref_rules.movement.route import Climb, Forward, Heading, Route, Through, Toward
from skyref_rules.orders.attacking import at_the_nearest, is_an_attack
from skyref_rules.orders.common import DONE, HandOver, Hold
from skyref_rules.orders.intents import ATTACK, AllOut, as_an_attack, attack, move_toward
from skyref_rules.orders.leaving_out import without_advice
from skyref_rules.orders.order import Task
from skyref_rules.orders.sighting import steps_to_see
from skyref_rules.orders.writing import task_of, written
from skyref_rules.play.action import State
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import ids
from skyref_rules.play.turn import EndTurn

_THERE = 1
_STOPS_SHORT = ".stops_short_of_terrain"
_A_LONG_WAY = Fraction(12)


class Adaptation(NamedTuple):
    tasks: Sequence[Task]
    """In place of the one that is refused."""
    later: Sequence[Task]
    note: str


def evident_ways(
    state: State[Any], done: Sequence[Task], task: Task, later: Sequence[Task], objections: Sequence[Objection]
) -> Iterator[Adaptation]:
    """Where an order leaves the means open. A bare `Knight charge Ogre`, or a typed point, is taken at its word."""
    verb = state.system.grammar.by_name[task.verb]
    is_one_of_several = bool(done) or any(each.units not in ((), task.units) for each in later)
    is_open = task.loose or task.collective or len(task.units) > 1 or len(task.targets) > 1 or is_one_of_several
    depends_on_a_kill = bool(done) and _follows_an_attack(state, done, task)
    # After `charge the Spears and hit him`, a charge could only be at another of them.
    is_the_same_fight = depends_on_a_kill and verb.comes_to_blows == "in contact" and task.targets == done[-1].targets
    if state.battle.board and is_open and not is_the_same_fight and _might_charge(state, task):
        yield from _other_attacks(state, task, later)
    if state.battle.board:
        yield from _off_its_roof(state, task, later, objections)
        yield from _to_a_free_spot(state, task, later, objections)
        yield from _other_moves(state, task, later)
    if isinstance(verb, AllOut) and _is_fighting_another(state, task):
        move = move_toward(state, task.units, task.targets).but(start=task.start, end=task.end)
        yield Adaptation(_for_every_action(state, move, later), later, "It leaves its fight, but cannot get there yet.")
    if _is_the_next_warbands(state, objections):
        note = "The warband that is acting ends its activation first."
        yield Adaptation([DONE.but(start=task.start, end=task.start), task], later, note)
    if depends_on_a_kill and _spare_actions(state, task, ()) > 0:
        # No kill will undo a run, so the player should know what that rules out.
        why = f" {objections[0].said}" if objections and getattr(done[-1].action, "run", False) else ""
        note = f"Only if it can be done by then: {written(state, task)}.{why}"
        yield Adaptation([task.but(optional=True, if_able=False)], later, note)
    can_go_no_further = any(each.code.endswith(".no_further") for each in objections)
    is_there = can_go_no_further and any(each.units for each in (*done, *later))
    does_nothing = isinstance(verb, Hold) and bool(done or any(isinstance(each.action, EndTurn) for each in later))
    if depends_on_a_kill or (task.if_able and is_one_of_several) or is_there or does_nothing:
        why = f" {without_advice(objections[0].said)}" if objections and not does_nothing else ""
        is_done_already = depends_on_a_kill and set(task.targets) <= set(done[-1].targets)
        yield Adaptation([], later, "" if is_done_already else f"Left out: {written(state, task)}.{why}")


def _is_fighting_another(state: State[Any], task: Task) -> bool:
    """`attack` by itself never takes a model out of a fight, but one that is sent at a named enemy is meant to go."""
    if len(task.units) != 1 or not (state.battle.board and task.targets) or task.nearest:
        return False
    foes = ids(state.system.engaged_with(state.battle, state.battle.unit(task.units[0])))
    return bool(foes) and not set(foes) & set(task.targets)


def _is_the_next_warbands(state: State[Any], objections: Sequence[Objection]) -> bool:
    is_only_too_soon = any(each.code.endswith(".another_warband_is_acting") for each in objections)
    return is_only_too_soon and state.system.grammar.keeps_the_move(state)


def _might_charge(state: State[Any], task: Task) -> bool:
    """A `fight` that names nobody is only for a warband that is fighting already."""
    battle, verb = state.battle, state.system.grammar.by_name[task.verb]
    if verb.comes_to_blows != "in contact":
        return bool(verb.comes_to_blows)
    is_fighting = any(state.system.engaged_with(battle, battle.unit(unit)) for unit in task.units)
    return verb.instead(at_the_nearest(state, task) if is_fighting else task) is not None


def _other_attacks(state: State[Any], task: Task, later: Sequence[Task]) -> list[Adaptation]:
    """Only the front of a warband would get there at a run, so for several models `attack` comes first."""
    ways, verb = [], state.system.grammar.by_name[task.verb]
    closes = verb.comes_to_blows == "by closing"
    why = f"They cannot {task.verb} from where they are" if closes else "They are not in contact"
    if other := verb.instead(task):
        note = f"It is too far to {task.verb} in one move, so they run." if closes else f"{why}, so they {other.verb}."
        ways.append(Adaptation([other], later, note))
    others = _without_their_attacks(state, task.units, later)
    any_way = f"{why}, so they get there as best they can."
    if task.otherwise and task.otherwise.after_a_kill and (intent := _the_intent_of(state, task)):
        return [Adaptation([intent.but(otherwise=task.otherwise)], others, any_way)]
    for choice in filter(None, (task, task.otherwise)):
        if intent := _the_intent_of(state, choice if choice.targets else at_the_nearest(state, choice)):
            ways.append(Adaptation([intent], others, any_way))
    return ways[::-1] if len(task.units) > 1 and task.verb == "charge" and not task.otherwise else ways


def _without_their_attacks(state: State[Any], units: Sequence[int], tasks: Sequence[Task]) -> list[Task]:
    kept = []
    for task in tasks:
        if not is_an_attack(state, task):
            kept.append(task)
        elif others := tuple(unit for unit in task.units if unit not in units):
            kept.append(task.but(units=others))
    return kept


def _other_moves(state: State[Any], task: Task, later: Sequence[Task]) -> Iterator[Adaptation]:
    match task.action:
        case Move() if task.to_see:
            note = "Each who needs to takes the shortest step that gives a shot, or goes nearer if none does."
            yield Adaptation(steps_to_see(state, task), later, note)
        case Move(route=Route(legs=[Through(points=[*way, point])])) if task.loose and len(way) < 2:
            toward = _going(task, Toward(away=False, point=point, by=way[0] if way else None))
            moves = _for_every_action(state, toward, later)
            yield Adaptation(moves, later, "It goes as far as it can toward that place.")
        case Move(route=Route(legs=[Toward(distance=None) as leg])) if task.loose:
            if intent := _the_intent_of(state, task):
                yield Adaptation([intent], later, "They would get there with an action to spare, so they attack.")
            else:
                yield Adaptation(_for_every_action(state, task.but(loose=False), later), later, "")
            if leg.by:
                yield Adaptation([_going(task, leg.but(by=None))], later, "They cannot pass on that side.")
        case Move(route=Route(legs=[(Heading() | Forward()) as leg])) if len(task.units) > 1:
            if end := _end_of(state, task, leg.but(distance=leg.distance or _A_LONG_WAY)):
                going_round = _going(task, Toward(away=False, point=end, distance=leg.distance))
                yield Adaptation([going_round], later, "Some of them cannot go straight, so they go round.")
        case Move() if task.loose or task.if_able:
            is_their_last = not any(set(each.units) & set(task.units) for each in later)
            if is_their_last and (faster := state.system.grammar.by_name[task.verb].instead(task)):
                yield Adaptation([faster], later, "It is too far at their usual pace, so they run.")


def _off_its_roof(
    state: State[Any], task: Task, later: Sequence[Task], objections: Sequence[Objection]
) -> Iterator[Adaptation]:
    """For flyers that are told to go lower than the roof that they stand on."""
    move, would_step_off = task.action, any(each.code.endswith(".would_step_off") for each in objections)
    if not (would_step_off and isinstance(move, Move) and move.altitude is not None):
        return
    match move.route.legs:
        case [Through(points=[point])]:
            task = _going(task, Toward(away=False, point=point))
    assert isinstance(task.action, Move)
    above = max(state.battle.unit(unit).level for unit in task.units) + 1
    ways = [task.but(action=task.action.but(altitude=above)), task]
    yield Adaptation(ways, later, "It has to be above its roof until it is clear of it.")


def _to_a_free_spot(
    state: State[Any], task: Task, later: Sequence[Task], objections: Sequence[Objection]
) -> Iterator[Adaptation]:
    """For one model that would end on another's base."""
    spots = [each.said.values["free"] for each in objections if each.code.endswith(".bases_overlap")]
    if len(task.units) == len(objections) == len(spots) == 1 and spots[0] and task.action and not task.targets:
        fields = dict(task.action)  # A landing on the spot gives its altitude as `to`.
        altitude, run = fields.get("altitude", fields.get("to")), fields.get("run", False)
        move = Move(units=task.units, route=Route.through(spots[0]), altitude=altitude, run=run)
        if nearby := task_of(state, move):
            note = "It would end on another's base, so it takes the nearest free spot."
            yield Adaptation([nearby.but(start=task.start, end=task.end)], later, note)


def in_place_of_both(state: State[Any], move: Task, task: Task) -> Task | None:
    """For a task that the move before it has spoilt, as in `take off and swoop on Ogre` or `fly to 10,14 and land`."""
    if move.units != task.units:
        # `Leave the Goblins for now` would use up their activation.
        return task if isinstance(state.system.grammar.by_name[move.verb], Hold) and task.units else None
    match move.action:
        case Move() as flight if task.verb == "land" and not isinstance(task.action, Move):
            return move.but(action=flight.but(altitude=Fraction(0)))
        case Move(route=Route(legs=[Toward(away=False, distance=None)])):
            is_vague = bool(state.enemies_among(move.bound_for))
        case Move(route=Route(legs=[Forward(bearing=0, distance=None)])):
            is_vague = True
        case Move(route=Route(legs=[Climb(onto=None)])):
            is_vague = move.loose
        case _:
            is_vague = move.loose and move.verb == "fly" and not isinstance(move.action, Move)
    is_a_blow = state.system.grammar.by_name[task.verb].comes_to_blows
    return task.but(loose=True, if_able=False) if is_vague and is_a_blow else None


def is_held_up(task: Task, rulings: Sequence[Ruling]) -> bool:
    """Whether a whole warband has stopped short because one of it would clip some terrain."""
    said = (step.said for ruling in rulings for step in ruling.working if step.warns)
    return len(task.units) > 1 and any(isinstance(each, Message) and each.code.endswith(_STOPS_SHORT) for each in said)


def misses_its_mark(after: State[Any], task: Task, later: Sequence[Task]) -> bool:
    """Whether a loose move has spent an action that a later task needs, or spares one that its goal needs."""
    if not (task.loose and isinstance(task.action, Move)):
        return task.to_see
    spare, battle = _spare_actions(after, task, later), after.battle
    match task.action.route.legs:
        case [Toward(terrain=str() as name, distance=None)] if spare > 0:
            goal = next(terrain for terrain in board_of(battle).terrain if terrain.name == name)
            return all(geometry.gap(piece, goal) > _THERE for unit, piece in battle.placed() if unit.id in task.units)
        case [Toward(away=False, distance=None)] if spare > 0 and not any(each.units == task.units for each in later):
            pairs = product(map(battle.unit, task.units), map(battle.unit, task.bound_for))
            gaps = [gap for unit, goal in pairs if (gap := battle.gap(unit, goal)) is not None]
            has_arrived = min(gaps, default=0) <= _THERE
            return bool(gaps) and (has_arrived if after.enemies_among(task.bound_for) else not has_arrived)
    return spare < 0


def further_moves(after: State[Any], tasks: Sequence[Task], *, has_attacked: bool) -> list[Task]:
    """An order's last move again, for each action that is left, if it gave no distance."""
    match tasks[-1:]:
        case [Task(optional=False, otherwise=Task(action=Move()) as move) as last] if not has_attacked:
            return further_moves(after, [move.but(units=last.units)], has_attacked=False)
        case [Task(action=Move(route=route), optional=False, otherwise=None) as last] if route.open_ended:
            return [last.but(optional=True)] * _spare_actions(after, last, ())
    return []


def likely_ways(state: State[Any], task: Task, later: Sequence[Task], *, may_be_dropped: bool) -> Iterator[list[Task]]:
    """What the player may have meant, the likeliest first."""
    verb = state.system.grammar.by_name[task.verb]
    if other := verb.instead(task):
        yield [other]
    if len(task.units) > 1 and not task.collective and not verb.is_joint(task):
        yield [task.but(collective=True)]  # Those of them who can.
    if task.verb == "shoot" and state.battle.board and not task.nearest:
        yield [at_the_nearest(state, task)]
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
        case Move(route=Route(legs=[Through(points=[point])])):
            return _going(task, Toward(away=False, point=point))
        case Move(route=Route(legs=[(Heading() | Forward()) as leg])) if end := _end_of(state, task, leg):
            return _going(task, Through(points=(end,)))
        case Move(route=Route(legs=[Toward(away=True)])):
            return None
    if ATTACK in state.system.grammar.by_name and (enemies := ids(state.enemies_among(task.bound_for))):
        return as_an_attack(state, task, enemies)
    return None


def _going(task: Task, leg: Toward | Through) -> Task:
    assert isinstance(task.action, Move)
    return task.but(action=task.action.but(route=task.action.route.but(legs=(leg,))), loose=False)


def _end_of(state: State[Any], task: Task, leg: Heading | Forward) -> Point | None:
    """Where a straight line would take their guide."""
    units = [state.battle.unit(unit) for unit in task.units]
    if not (leg.distance and all(map(state.battle.piece, units))):
        return None
    group = group_of(state.battle, units)
    compass = leg.compass if isinstance(leg, Heading) else group.guide.facing + leg.bearing
    x, y = rounded_point(Frame.facing(group.guide.centre, float(compass)).on_table(float(leg.distance)))
    return round(x, 1), round(y, 1)


def _is_to_a_point(task: Task) -> bool:
    return isinstance(task.action, Move) and [type(leg) for leg in task.action.route.legs] == [Through]


def _follows_an_attack(state: State[Any], done: Sequence[Task], task: Task) -> bool:
    """By the same models, so that it may depend on a kill, or have had its action taken by a run."""
    last = done[-1]
    is_theirs = set(last.units) <= set(task.units) and task.start != last.start
    return is_theirs and is_an_attack(state, last) and is_an_attack(state, task)


def _for_every_action(state: State[Any], task: Task, later: Sequence[Task]) -> list[Task]:
    """A move again and again, but for an action that each later task needs."""
    return [task, *[task.but(optional=True)] * (_spare_actions(state, task, later) - 1)]


def _spare_actions(state: State[Any], task: Task, later: Sequence[Task]) -> int:
    """It is none where actions are not counted."""
    ref, battle, verbs = Referee(state.match.settings), state.battle, state.system.grammar.by_name
    counts = (state.turns.actions_left(ref, battle, battle.unit(unit)) for unit in task.units)
    if not (left := [count for count in counts if count is not None]):
        return 0
    return max(left) - sum(verbs[each.verb].is_an_action and bool({*each.units} & {*task.units}) for each in later)
