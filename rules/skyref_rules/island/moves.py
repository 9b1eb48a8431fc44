"""Flying and walking, as actions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Self

from skyref_rules.army.battle import piece_of
from skyref_rules.army.unit import names
from skyref_rules.board.plane import xy
from skyref_rules.board.state import Piece, Terrain
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.events import Moved
from skyref_rules.core.marks import code
from skyref_rules.core.messages import Message, together
from skyref_rules.core.numbers import Exact
from skyref_rules.core.ruling import Objected, Referee, Ruling
from skyref_rules.core.words import listed, quoted
from skyref_rules.island import clauses, flying, impacts, on_board, readings, words
from skyref_rules.island.battle import Impact, Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.flying import Leg, read_path
from skyref_rules.island.powers import CRAFT, POWER_NAMES, Craft, Power, crafts_like, power_of
from skyref_rules.island.steering import Path, Steering
from skyref_rules.island.turn import check_may_act
from skyref_rules.movement.deploying import check_room
from skyref_rules.movement.going import Going, Plan, Trip, on_foot
from skyref_rules.movement.legs import SHORT_OF_A_BASE, Group, aim_of
from skyref_rules.movement.marching import group_of, plan
from skyref_rules.movement.route import Forward, Heading, Route, Through, Toward
from skyref_rules.movement.route import Leg as RouteLeg
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Options, Question
from skyref_rules.play.fields import Actors, Finds, Measure, Reads, Role, Suggests, may
from skyref_rules.play.moves import Move

ENTITY = "One of yours, or a kind such as Fighter Jet"
OWN_OR_KIND = Suggests("own", kinds=CRAFT)
_MOST_PATHS = 150


def entity_named(context: Context[Island], name: str) -> Entity | None:
    """A name is an Entity in the game if it can be, and otherwise a kind of craft."""
    battle = context.battle
    if battle and (battle.candidates(name) or (battle.units and not crafts_like(name))):
        return battle.find(name, own=context.seat)
    return None


def craft_named(ref: Referee, name: str) -> Craft | None:
    crafts = crafts_like(name)
    if len(crafts) > 1:
        raise Unreadable(f"entity: {quoted(name)} could be {listed((craft.name for craft in crafts), 'or')}. Which?")
    if not crafts:
        ref.say(words.no_free_hover(name=name), readings.FREE_HOVER)
    return crafts[0] if crafts else None


def _id_or_kind(context: Context[Island], name: str) -> int | str:
    entity = entity_named(context, name)
    return entity.id if entity else name


class Maneuver(Action, Question, kind="island.Maneuver"):
    """Monster Island: fly a path

    Each leg is a turn in degrees to the right, and then a length. It is flown on the board if the Entity is on one.
    """

    game = Island

    path: Annotated[tuple[tuple[Exact, Exact], ...], Reads(read_path)] = may("Inches and turns, like 4 R90 6", ())
    entity: Annotated[int | str, Role.ACTS, Finds(_id_or_kind), OWN_OR_KIND] | None = may(ENTITY)
    flight: Measure | None = may("Its Flight score")
    power: Power | None = may("Its flying power")
    blocked: bool = may("Something in the way keeps it from its minimum", False)
    stalled: bool = may("It cannot make its minimum, with nothing in the way", False)
    over: bool = may("On a board: false if it flies low, and stops at buildings and bases", True)

    @classmethod
    def from_options(cls, context: Context[Island], options: Options) -> Self:
        maneuver = super().from_options(context, options)
        if not (maneuver.path or maneuver.stalled or options.get("path")):
            raise Missing("path", "path: is needed. Inches and turns, like 4 R90 6.")
        if maneuver.blocked and maneuver.stalled:
            raise Unreadable("Give blocked (something is in the way) or stalled (nothing is), not both.")
        return maneuver

    def is_question(self, context: Context[Island]) -> bool:
        return not self.names_units

    def answer(self, context: Context[Island], dice: Dice | None) -> Ruling:
        ref, legs = context.ref, [Leg(*leg) for leg in self.path]
        craft = craft_named(ref, self.entity) if isinstance(self.entity, str) else None
        power, flight = power_of(ref, craft, self.power or "none"), ref.stat("flight", self.flight)
        blocked_by = "what is in its way" if self.blocked else None
        _, ruling = flying.maneuver(ref, legs, flight, power, blocked_by=blocked_by, stalled=self.stalled)
        return ruling

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        if not isinstance(self.entity, int):
            raise Missing("entity", "Name the Entity that flies.")
        as_listed = state.battle.unit(self.entity)
        check_may_act(ref, state, [as_listed], "move")
        ref.stop_if_objected()
        power, flight = power_used(ref, as_listed, self.power), _flight_used(ref, as_listed, self.flight)
        ref.stop_if_objected()
        battle, entity = state.battle.learning(as_listed, flight=self.flight)
        legs = [Leg(*leg) for leg in self.path]
        blocked_by = "what is in its way" if self.blocked else None
        struck = None
        if piece := battle.piece(entity):
            battle, legs, struck = on_board.fly(ref, battle, piece, legs, over=self.over and not self.blocked)
            if self.blocked and not struck:
                ref.contradict(words.nothing_in_the_way(), readings.IN_THE_WAY)
            blocked_by = struck.name if struck else blocked_by
        elif self.blocked:
            ref.claim(words.block_claimed(entity=entity))
        flown, ruling = flying.maneuver(
            ref, legs, flight, power, entity.flown, blocked_by=blocked_by, stalled=self.stalled, name=entity.name
        )
        if flown.stopped and not blocked_by:
            ref.claim(words.stall_claimed(entity=entity, distance=flown.distance))
        if not piece:
            ref.record(Moved(unit=entity.id, distance=flown.distance - entity.flown.distance))
        battle = battle.with_units(entity.but(flown=flown))
        if not flown.stopped:
            return Ruled(state.with_battle(battle), ruling.said)
        hurt = (entity, struck) if isinstance(struck, Entity) else (entity,)
        asked = (Impact(entity=each.id, cause="ram" if blocked_by else "fall", seat=state.seat) for each in hurt)
        return impacts.asking(Ruled(state.with_battle(battle.but(impacts=(*battle.impacts, *asked))), ruling.said))


class Walk(Action, kind="island.Walk"):
    """Go on foot in a game with no board, or with no distance, stay on the ground."""

    entities: Actors
    distance: Exact = Fraction(0)

    game = Island

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        entities = [state.battle.unit(entity) for entity in self.entities]
        if self.distance and any(map(state.battle.piece, entities)):
            raise Unreadable("On a board a move needs a direction, like 6 north.")
        check_may_act(ref, state, entities, "move")
        for entity in entities:
            _check_walk(ref, state, entity, self.distance)
        ref.note(distance=self.distance)
        if self.distance:
            ref.record(*(Moved(unit=entity.id, distance=self.distance) for entity in entities))
        answer = words.walks(units=entities, distance=self.distance)
        return Ruled(state.with_battle(_walked(state.battle, entities)), answer)


def power_used(ref: Referee, entity: Entity, typed: Power | None) -> Power:
    power = power_of(ref, CRAFT.get(entity.craft or ""), typed or entity.power)
    if power != entity.power:
        ref.contradict(
            words.power_not_listed(entity=entity, listed=POWER_NAMES[entity.power], typed=POWER_NAMES[power])
        )
    return power


def _flight_used(ref: Referee, entity: Entity, typed: Fraction | None) -> Fraction:
    if typed and entity.flight is None and not entity.flies:
        ref.contradict(words.not_a_flyer(entity=entity))
    return ref.stat("flight", typed, entity.flight, entity.name)


def move(ref: Referee, state: State[Island], action: Move) -> Ruled[Island]:
    """A move along a route, on the board."""
    entities = [state.battle.unit(unit) for unit in action.units]
    if action.forced:
        planned = plan(ref, state.battle, entities, action.route)
        ref.say(words.only_measured(), clauses.TURNING)
        ref.note(distance=planned.distance)
        ref.record(*planned.events)
        return Ruled(state.with_battle(planned.after), _arrival(entities, planned.guide))
    if state.match.refereed and state.battle.board is None:
        return _unmeasured(ref, state, entities, action)
    check_may_act(ref, state, entities, "move")
    ref.stop_if_objected()
    if action.on_foot or not (action.flight or all(entity.flies for entity in entities)):
        return _walk(ref, state, entities, action.route)
    if action.over is False:
        return _fly_low(ref, state, entities, action)
    return _steered(ref, state, entities, action) or _fly(ref, state, entities, action)


def _unmeasured(ref: Referee, state: State[Island], entities: Sequence[Entity], action: Move) -> Ruled[Island]:
    """With no board the players keep the positions, and only the distance is checked."""
    if not action.on_foot and (flyers := [entity for entity in entities if entity.flies]):
        raise Unreadable(f"With no board I cannot see the turns of {names(flyers)}. Fly with {code('/maneuver')}.")
    given = (leg.distance for leg in action.route.legs if isinstance(leg, Heading | Forward | Toward))
    distance = sum((each for each in given if each), Fraction(0))
    if not distance:
        raise Unreadable("With no board, give the distance, like 6 north.")
    return Walk(entities=action.units, distance=distance).rule(ref, state, None)


def walking(ref: Referee, battle: Island) -> Going[Entity]:
    height = ref.number(readings.ON_FOOT)
    stops_a_walker = on_foot(battle, lambda _: height)

    def blocks(entity: Entity, thing: Entity | Terrain) -> bool:
        is_overhead = isinstance(thing, Entity) and thing.in_the_air
        return not is_overhead and stops_a_walker(entity, thing)

    return Going(allowance=lambda entity: entity.move, blocks=blocks, bases=(readings.ON_FOOT,))


def _walk(ref: Referee, state: State[Island], entities: Sequence[Entity], route: Route) -> Ruled[Island]:
    planned = plan(ref, state.battle, entities, route, walking(ref, state.battle))
    for entity, trip in zip(entities, planned.trips, strict=True):
        _check_walk(ref, state, entity, trip.length)
    if any(entity.flies for entity in entities):
        ref.say(words.turns_freely_on_foot(), clauses.TURNING)
    ref.note(distance=planned.distance)
    ref.record(*planned.events)
    return Ruled(state.with_battle(_walked(planned.after, entities)), _arrival(entities, planned.guide))


def _check_walk(ref: Referee, state: State[Island], entity: Entity, distance: Fraction) -> None:
    if state.match.refereed and entity.flies and not entity.move:
        ref.forbid(words.cannot_walk(entity=entity), readings.USING_FLIGHT)
    elif entity.move is not None and distance > entity.move:
        ref.forbid(
            words.beyond_move(distance=distance, entity=entity, move=entity.move, excess=distance - entity.move),
            readings.TOP_SPEED,
        )
    elif entity.move is None and distance and not entity.flies:
        ref.claim(words.move_claimed(distance=distance, entity=entity))
    elif entity.flies:
        ref.say(words.not_flying(entity=entity), readings.USING_FLIGHT)


def _walked(battle: Island, entities: Sequence[Entity]) -> Island:
    return battle.with_units(*(entity.but(walked=True) for entity in entities))


def _arrival(entities: Sequence[Entity], trip: Trip) -> Message:
    return words.arrives(units=entities, distance=trip.length, to=trip.end.at)


def _fly(ref: Referee, state: State[Island], entities: Sequence[Entity], action: Move) -> Ruled[Island]:
    battle, flights = state.battle, {}
    for entity in entities:
        flights[entity.id] = _flight_used(ref, entity, action.flight)
        battle, _ = battle.learning(entity, flight=action.flight)
    entities = [battle.unit(entity.id) for entity in entities]
    going: Going[Entity] = Going(allowance=lambda entity: flights[entity.id] - entity.flown.distance)
    planned = plan(ref, battle, entities, _with_run_up(ref, battle, entities, action.route, going), going)
    if not action.route.sets_facing:
        planned = _facing_the_way_flown(ref, battle, planned)
    answers = []
    for entity, trip in zip(entities, planned.trips, strict=True):
        legs = _legs_of(trip) + _last_turn(trip, action.route)
        flown, ruling = flying.maneuver(
            ref, legs, flights[entity.id], power_used(ref, entity, None), entity.flown, name=entity.name
        )
        battle = battle.with_units(entity.but(flown=flown))
        answers.append(ruling.said)
    ref.record(*planned.events)
    end = planned.guide.end
    ref.say(words.path_ends(at=end.at, facing=end.facing))
    ref.note(x=end.at[0], y=end.at[1], facing=end.facing)
    answer = answers[0] if len(entities) == 1 else words.fly_together(entities=entities, distance=planned.distance)
    return Ruled(state.with_battle(replace(planned, before=battle).after), answer)


def _steered(ref: Referee, state: State[Island], entities: Sequence[Entity], action: Move) -> Ruled[Island] | None:
    """Where a route leaves the way open and the plain way is illegal, each flies a legal path of its own."""
    route = action.route
    if not (route.may_go_round and len(route.legs) == 1 and not route.sets_facing and action.flight is None):
        return None
    if any(entity.hover or not entity.flight for entity in entities) or _is_legal(ref, state, entities, action):
        return None
    group, flights, after = group_of(state.battle, entities), [], state
    for entity in entities:
        legal = (_if_legal(ref, after, entity, path) for path in _paths(group, entity, route.legs[0])[:_MOST_PATHS])
        if (found := next(filter(None, legal), None)) is None:
            return None
        flights.append(found[0])
        after = found[1]
    ruled, answers = Ruled(state), []
    for flight in flights:
        ruled = flight.rule(ref, ruled.state, None)
        answers.append(ruled.answer)
    return replace(ruled, answer=together(*answers))


def _paths(group: Group, entity: Entity, leg: RouteLeg) -> list[Path]:
    piece, flight = piece_of(group.around.battle, entity), entity.flight or Fraction(0)
    match leg:
        case Through(points=[point]):
            (x, y), (guide_x, guide_y) = xy(point), group.guide.centre
            place = x + piece.centre[0] - guide_x, y + piece.centre[1] - guide_y
            return Steering(entity, piece, flight, place).onto()
        case Toward(by=(_, _)):
            raise Unreadable("A flight can be steered to only one place. Write it like toward Gorgo, or 4 R90 6.")
        case Toward():
            aim = aim_of(replace(group, pieces=[piece], guide=piece), leg)
            bases = (piece.reach + thing.reach + SHORT_OF_A_BASE for thing in aim.goal if isinstance(thing, Piece))
            return Steering(entity, piece, flight, aim.spot).toward(max(bases, default=0), leg.distance)
    return []


def _is_legal(ref: Referee, state: State[Island], entities: Sequence[Entity], action: Move) -> bool:
    trying = Referee(ref.settings)
    with suppress(Objected, Unreadable):
        _fly(trying, state, entities, action)
        return not trying.objects
    return False


def _if_legal(ref: Referee, state: State[Island], entity: Entity, path: Path) -> tuple[Maneuver, State[Island]] | None:
    """The flight, and the state after it. It may leave the table, or end on a base."""
    trying, flight = Referee(ref.settings), Maneuver(entity=entity.id, path=path.legs)
    with suppress(Objected, Unreadable):
        after = flight.rule(trying, state, None).state
        return None if trying.objects else (flight, after)
    return None


def _legs_of(trip: Trip) -> list[Leg]:
    """The last leg takes up any rounding, so that the legs add up to the length that was asked for."""
    legs = on_board.legs_through(trip.start, trip.path)
    if legs:
        others = sum(leg.distance for leg in legs[:-1])
        legs[-1] = Leg(legs[-1].turn, trip.length - others)
    return legs


def _last_turn(trip: Trip, route: Route) -> list[Leg]:
    """Facing any way but the one that it was going is a turn like any other."""
    if not route.sets_facing:
        return []
    turn = on_board.turn_between(on_board.heading(trip), trip.end.facing)
    return [Leg(turn, Fraction(0))] if turn else []


def _facing_the_way_flown(ref: Referee, battle: Island, planned: Plan[Island]) -> Plan[Island]:
    """A route can slide a base sideways, as `left 3` does, but only Hover lets a flyer keep its facing."""
    trips = []
    for trip in planned.trips:
        entity, heading = battle.unit(trip.unit), on_board.heading(trip)
        if entity.hover or not on_board.turn_between(trip.end.facing, heading):
            trips.append(trip)
        else:
            trips.append(replace(trip, poses=(*trip.poses[:-1], trip.end.but(facing=heading))))
    turned = Plan(battle, tuple(trips), trips[planned.trips.index(planned.guide)])
    if turned.trips != planned.trips:
        after = turned.after
        for trip in trips:
            check_room(ref, after, after.unit(trip.unit), trip.end)
    return turned


def _with_run_up(ref: Referee, battle: Island, entities: Sequence[Entity], route: Route, going: Going[Entity]) -> Route:
    """`toward Gorgo`, or a bare direction, leaves the way open. If it needs a turn, the straight run comes first."""
    leg = route.legs[0] if len(route.legs) == 1 else None
    if not isinstance(leg, Heading | Toward) or leg.distance is not None:
        return route
    direct = plan(Referee(), battle, entities, route, going)
    for entity, trip in zip(entities, direct.trips, strict=True):
        turns = any(part.turn for part in _legs_of(trip))
        if turns and not entity.hover and entity.flown.straight < flying.RUN_UP:
            ref.say(words.run_up_first(run_up=flying.RUN_UP), clauses.TURNING)
            return route.but(legs=(Forward(bearing=Fraction(0), distance=Fraction(flying.RUN_UP)), leg))
    return route


def _fly_low(ref: Referee, state: State[Island], entities: Sequence[Entity], action: Move) -> Ruled[Island]:
    """Each stops at the first thing in its own way, so each is flown by itself."""
    trips = plan(Referee(), state.battle, entities, action.route, Going(allowance=lambda entity: entity.flight)).trips
    ruled, answers = Ruled(state), []
    for entity, trip in zip(entities, trips, strict=True):
        path = (*on_board.legs_through(trip.start, trip.path), *_last_turn(trip, action.route))
        ruled = Maneuver(entity=entity.id, path=path, flight=action.flight, over=False).rule(ref, ruled.state, None)
        answers.append(ruled.answer)
    return replace(ruled, answer=together(*answers))
