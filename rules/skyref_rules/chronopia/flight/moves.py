"""A move that the models' own player chooses, on foot or in the air."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame, rounded_point, xy
from skyref_rules.board.state import Point, Terrain
from skyref_rules.chronopia import clauses, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.reach import leave_contacts, note_command, settle_contacts
from skyref_rules.chronopia.combat.reactions import check_no_charge_is_dodged
from skyref_rules.chronopia.flight import airspace, pace, swatting, words
from skyref_rules.chronopia.flight.altitude import MODEL_HEIGHT, Level, note_take_off_or_landing
from skyref_rules.chronopia.flight.pace import Manner, Way, actions_for
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.stats import read_movement
from skyref_rules.chronopia.turn.activation import spend
from skyref_rules.chronopia.turn.interrupts import Approach, check_declared
from skyref_rules.core.errors import about
from skyref_rules.core.events import Moved
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.going import Going, Plan, Trip
from skyref_rules.movement.marching import check_ends, plan
from skyref_rules.movement.route import Climb, Forward, Heading, Route, Toward
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.play.action import Ruled, State
from skyref_rules.play.moves import Move
from skyref_rules.play.turn_policy import Deed

_LOOK_AHEAD = 0.25
_MOST_TRIALS = 5


class March(Move, kind="chronopia.March"):
    """A move that takes as many actions as its distance needs. With no board, only its length is checked."""

    game = Chronopia


@dataclass(frozen=True)
class _Arrival:
    battle: Chronopia
    what: Message
    """The move, with no full stop, since it may have to be declared first."""
    actions: Mapping[int, int]
    """What it takes of each mover, by id."""
    paths: Mapping[int, Sequence[Point]]


def rule_on_move(ref: Referee, state: State[Chronopia], action: Move) -> Ruled[Chronopia]:
    state, movers = check_can_move(ref, state, action.units, action.mv, run=action.run)
    battle = state.battle
    budget = partial(actions_to_spend, ref, state) if isinstance(action, March) else None
    manner = Manner(action.altitude, action.run, slowed=ref.refereed, budget=budget)
    if battle.board is None and (ref.refereed or budget):
        arrival = _with_no_board(ref, battle, movers, action.route, manner)
    else:
        arrival = _on_the_board(ref, battle, movers, action.route, manner)
    if ref.refereed:
        check_no_charge_is_dodged(ref, battle, arrival.battle, movers)
    approaches = (Approach(model, arrival.paths.get(model.id, ()), action.altitude) for model in movers)
    check_declared(ref, state, action, arrival.what, *approaches)
    ref.stop_if_objected()
    after = paying(ref, state.with_battle(arrival.battle), arrival.actions, run=action.run)
    return swatting.after_moving(ref, battle, after, arrival.paths, words.move_made(move=arrival.what))


def check_can_move(
    ref: Referee, state: State[Chronopia], units: Sequence[int], typed_mv: str | None, *, run: bool
) -> tuple[State[Chronopia], list[Model]]:
    """Activate some models. Gives the state with a missing MV filled in, and them as they count for this move."""
    deed: Deed = "run" if run else "move"
    state = spend(ref, state, [state.battle.unit(unit) for unit in units], deed, 0)
    ref.stop_if_objected()
    movers = [state.battle.unit(unit) for unit in units]
    if typed_mv is not None:
        with about("mv"):
            mv = read_movement(typed_mv)
        state = state.with_battle(state.battle.with_units(*(model.but(mv=mv) for model in movers if not model.mv)))
        movers = [airspace.mv_in_use(ref, model, mv) for model in movers]
    if not all(state.turns.can_act(ref, state.battle, model) for model in movers):
        # Having no action left is a plainer reason than any that the way could give.
        with ref.only_checking():
            spend(ref, state, movers, deed)
    ref.stop_if_objected()
    return state, movers


def actions_to_spend(ref: Referee, state: State[Chronopia], model: Model) -> int | None:
    """None where actions are not counted. One that has none left is moving by agreement, and gets one."""
    left = state.turns.actions_left(ref, state.battle, model)
    return None if left is None else max(left, 1)


def paying(ref: Referee, state: State[Chronopia], actions: Mapping[int, int], *, run: bool) -> State[Chronopia]:
    """Spend each model's own number of actions."""
    by_count = defaultdict(list)
    for unit, count in actions.items():
        by_count[count].append(state.battle.unit(unit))
    for count, alike in by_count.items():
        state = spend(ref, state, alike, "run" if run else "move", count)
    ref.note(actions=max(by_count))
    return state


def _with_no_board(ref: Referee, battle: Chronopia, movers: Sequence[Model], route: Route, manner: Manner) -> _Arrival:
    """The players keep the positions, and the legs that give a distance are added up."""
    given = (leg.distance for leg in route.legs if isinstance(leg, Heading | Forward | Toward))
    way = Way(sum((distance for distance in given if distance), Fraction(0)))
    actions, flown = {}, []
    for model in movers:
        if manner.flies(model):
            airspace.flying_mv(ref, model)
            end = model.position if manner.altitude is None else Level.aloft(manner.altitude)
            note_take_off_or_landing(ref, model.position, end)
            flown.append(battle.unit(model.id).taken_to(ref, end))
            actions[model.id] = actions_for(ref, model, way, manner, end.height)
        else:
            actions[model.id] = actions_for(ref, model, way, manner)
    after = leave_contacts(ref, battle, battle.with_units(*flown), movers)
    note_command(ref, after, movers)
    ref.record(*(Moved(unit=model.id, distance=way.length) for model in movers))
    ref.say(words.end_left_to_you())
    moving = words.moving(battle=battle, movers=movers, run=manner.run)
    what = words.move_with_no_board(moving=moving, length=way.length, altitude=manner.altitude)
    return _Arrival(after, what, actions, {})


def _on_the_board(ref: Referee, battle: Chronopia, movers: Sequence[Model], route: Route, manner: Manner) -> _Arrival:
    """The movers' MVs are taken from the models given, which may differ from the army's for this one move."""
    flyers = [model for model in movers if manner.flies(model)]
    for model in flyers:
        airspace.flying_mv(ref, model)
    if flyers and any(isinstance(leg, Climb) for leg in route.legs):
        ref.refuse(words.climbs_while_flying(model=flyers[0]))
    ref.stop_if_objected()
    planned = _planned(ref, battle, movers, route, manner)
    actions: dict[int, int] = {}
    flown = []
    for model, trip in zip(movers, planned.trips, strict=True):
        if ref.objects and actions:  # The rest of the warband would only repeat the objection.
            break
        if manner.flies(model):
            end = _flown(ref, planned, model, trip, manner)
            flown.append(battle.unit(model.id).taken_to(ref, end))
            actions[model.id] = actions_for(ref, model, Way(trip.length), manner, end.height)
        else:
            actions[model.id] = actions_for(ref, model, _walked(ref, battle, model, trip), manner)
    after = planned.after.with_units(*flown)
    if flyers and not ref.objects:
        check_ends(ref, Surroundings(after, movers), [trip.end for trip in planned.trips])
    after = settle_contacts(ref, battle, after, movers)
    note_command(ref, after, movers)
    guide, end_at = after.unit(planned.guide.unit), planned.guide.end.at
    ref.record(*planned.events)
    ref.note(distance=planned.distance, altitude=guide.altitude, airborne=guide.airborne)
    moving = words.moving(battle=after, movers=movers, run=manner.run)
    what = words.move_on_the_board(moving=moving, length=planned.distance, end=end_at, level=guide.position)
    return _Arrival(after, what, actions, {trip.unit: trip.path for trip in planned.trips})


def _planned(ref: Referee, battle: Chronopia, movers: Sequence[Model], route: Route, manner: Manner) -> Plan[Chronopia]:
    rates = {model.id: pace.rate(ref, model, flying=manner.flies(model), run=manner.run) for model in movers}
    slowest = min((rate for rate in rates.values() if rate is not None), default=None)
    going = replace(
        going_of(battle, movers, route, manner),
        allowance=lambda _: slowest,
        actions=manner.budget or (lambda _: 1),
        command=ref.number(readings.COMMAND_DISTANCE),
    )
    planned = None
    if slowest and route.open_ended and manner.slowed and not any(map(manner.flies, movers)):
        # How far they get depends on the rough ground, which is known only once the way has been tried.
        # A shorter way round something may have more of that, so it is tried again.
        for _ in range(_MOST_TRIALS if len(route.legs) == 1 else 1):
            trying = Referee(ref.settings)
            trial = plan(trying, battle, movers, route, going)
            ways = [(pace.way_on_foot(ref, battle, trip), rate) for trip in trial.trips if (rate := rates[trip.unit])]
            if not trying.objects and all(way.actions(rate) == 1 for way, rate in ways):
                planned = trial
                break
            slowest = min(slowest, *(way.furthest(rate) for way, rate in ways))
    planned = planned or plan(ref, battle, movers, route, going)
    if route.open_ended and not ref.objects and planned.distance < (slowest or 0):
        _note_stop(ref, Surroundings(battle, movers, going), planned)
    return planned


def _note_stop(ref: Referee, around: Surroundings[Model], planned: Plan[Chronopia]) -> None:
    """Say what cut a move short, since the whole warband stops when one of it has to."""
    for trip in (trip for trip in planned.trips if trip.path):
        before, end = xy(trip.poses[-2].at), xy(trip.end.at)
        if before == end:
            continue
        ahead = rounded_point(Frame.towards(before, end).on_table(math.dist(before, end) + _LOOK_AHEAD))
        if obstacle := around.obstacle([trip.end, trip.end.but(at=ahead)]):
            model, thing, bases = around.name(trip.end), obstacle.what, around.going.bases
            if isinstance(thing, Terrain):  # Nobody means to, so it is not left behind a button.
                ref.warn(words.stops_short_of_terrain(model=model, terrain=thing), *bases)
            else:
                ref.say(words.stops_short_of_a_model(model=model, other=around.name(thing)), *bases)
            return


def going_of(battle: Chronopia, movers: Sequence[Model], route: Route, manner: Manner) -> Going[Model]:
    if not any(map(manner.flies, movers)):
        return pace.going_on_foot(battle)
    moving, stops_a_walker = {model.id for model in movers}, pace.walking(battle)

    def end_level(model: Model) -> Fraction:
        return manner.altitude if model.id in moving and manner.altitude is not None else model.level

    def blocks(model: Model, thing: Model | Terrain) -> bool:
        if not manner.flies(model):
            return stops_a_walker(model, thing)
        # It may change altitude at any point of the move.
        heights = (model.level, end_level(model))
        if isinstance(thing, Terrain):
            # A move that can neither stop short nor go round is refused later, with the height that it needs.
            return (route.open_ended or route.may_go_round) and thing.height >= max(heights)
        return thing.seat != model.seat and all(battle.at_one_level(model.at(Level.aloft(h)), thing) for h in heights)

    def collides(model: Model, other: Model) -> bool:
        return abs(end_level(model) - end_level(other)) < MODEL_HEIGHT

    return Going(blocks=blocks, collides=collides, bases=(clauses.OVER_TERRAIN, readings.CROSSING_TERRAIN))


def _flown(ref: Referee, planned: Plan[Chronopia], model: Model, trip: Trip, manner: Manner) -> Level:
    wanted = Level.aloft(model.level if manner.altitude is None else manner.altitude)
    end = airspace.level_over_board(ref, planned.after, model, wanted)
    journey = geometry.slide(trip.poses, pace.terrain_near(planned.before, trip))
    airspace.check_crossing(ref, journey, max(model.level, end.height))
    note_take_off_or_landing(ref, model.position, end)
    return end


def _walked(ref: Referee, battle: Chronopia, model: Model, trip: Trip) -> Way:
    way = pace.way_on_foot(ref, battle, trip)
    if trip.climbed:
        ref.say(words.climb_on_foot(height=trip.climbed), readings.IN_THE_WAY)
    elif not (way.rough or ref.objects) and (met := geometry.contacts(trip.poses, pace.terrain_near(battle, trip))):
        bases = dict.fromkeys((pace.distance_basis(model.mv, flying=False), readings.GROUND_MOVEMENT))
        ref.say(words.on_foot_through(terrain=[contact.what for contact in met]), *bases)
    return way
