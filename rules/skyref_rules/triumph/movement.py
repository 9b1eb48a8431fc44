"""Moving on the map, with a board or without one: how far a stand or a group goes, and what slows it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated, Self

from skyref_rules.army.battle import board_of
from skyref_rules.army.unit import check_own, check_standing, names
from skyref_rules.board.state import Piece, Terrain
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.movement.going import Going
from skyref_rules.movement.marching import plan
from skyref_rules.movement.route import Forward, Heading, Route, Toward
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Extra, Options, Question
from skyref_rules.play.fields import Actors, Measure, may
from skyref_rules.play.moves import Move
from skyref_rules.triumph import clauses, readings, words
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.naming import (
    DISTANT,
    GROUP,
    OWN_OR_TYPE,
    TerrainKinds,
    stand_meant,
    stand_named,
    troop_or_stand,
)
from skyref_rules.triumph.passing import check_leaving, note_passing, stops, warn_of_leaving
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import SLOWING
from skyref_rules.triumph.turn import beyond_reach, check_may_move, cost_of_move, pay
from skyref_rules.triumph.zones import check_zones

SHORT_OF_THE_WOODS = Fraction(1, 100)
_PUSHED: Going[Stand] = Going(allowance=lambda stand: stand.rate, rigid=True, keeps_facing=True)


def allowance(
    ref: Referee, rate: Fraction, through: Sequence[str], distance: Fraction | None, *, flies: bool
) -> Fraction:
    crossed = [kind for kind in through if kind != "open"]
    slowing = [kind for kind in crossed if kind in SLOWING]
    limit = rate * 2 if flies and not slowing else rate
    if not flies:
        if crossed:
            ref.say(words.terrain_on_foot(terrain=crossed), readings.TERRAIN_PENALTIES)
    elif slowing:
        ref.say(words.slowed(terrain=slowing, rate=rate), clauses.MOVE, clauses.TERRAIN, readings.SLOW_TERRAIN)
    else:
        ref.say(words.rate_doubled(rate=rate, limit=limit), clauses.MOVE)
        if crossed:
            ref.say(words.not_slowed(terrain=crossed), clauses.TERRAIN)
    if distance is not None and distance > limit:
        way_round = rate * 2 if flies and distance <= rate * 2 else None
        basis = clauses.MOVE if flies else readings.TROOP_TABLE
        ref.forbid(words.too_far(distance=distance, limit=limit, way_round=way_round), basis)
    ref.note(allowance=limit)
    return limit


def _check_group(ref: Referee, stands: Sequence[Stand]) -> None:
    walkers = [stand for stand in stands if not stand.flies]
    if 0 < len(walkers) < len(stands):
        ref.forbid(words.mixed_group(walkers=walkers), clauses.GROUP)
    if up := [stand for stand in stands if stand.up]:
        ref.forbid(words.not_on_the_map(stands=up), clauses.UP)
    ref.stop_if_objected()


def _rate_of(ref: Referee, stands: Sequence[Stand], typed: Fraction | None = None) -> Fraction:
    """The normal rate of the slowest. A typed rate fills in those that have none, or else overrides them all."""
    known = [stand.rate for stand in stands if stand.rate is not None]
    if unknown := [stand for stand in stands if stand.rate is None]:
        return min([ref.stat("rate", typed, of=unknown[0].name), *known])
    rate = ref.stat("rate", typed, min(known, default=None), names(stands))
    if typed is None and (slowest := next(stand for stand in stands if stand.rate == rate)).has_usual_rate:
        ref.say(words.normal_rate(troop=slowest.troop, rate=rate), readings.TROOP_TABLE)
    return rate


class MoveByHand(Action, Question, kind="triumph.March"):
    """How far a flying stand or group moves

    It makes a move that no board shows. With no distance it moves nothing, and only lists a rate that was missing.
    """

    game = Triumph
    extras = (Extra("troop", Annotated[str, OWN_OR_TYPE], "Its troop type", before="rate"),)

    stands: Actors = may(GROUP, ())
    rate: Measure | None = may("Its normal move in MU")
    through: TerrainKinds = may("Terrain anywhere on the move", ())
    distance: Measure | None = may("How far it goes. With stands, this makes the move")
    out_of_command: bool = may(DISTANT, False)
    asked_of: tuple[int | str, ...] = ()
    """For a question, in place of `stands`: their ids, or the troop types of flyers."""

    @classmethod
    def from_options(cls, context: Context[Triumph], options: Options) -> Self:
        typed, stands = super().from_options(context, {**options, "stands": ()}), _movers(context, options)
        if typed.rate is None and "stands" in options and "troop" in options:
            troop = troop_or_stand(context, "troop", options["troop"], own=True)
            typed = typed.but(rate=_rate_of(context.ref, [troop]))
        ids = tuple(stand.id for stand in stands)
        if context.battle and "stands" in options and typed.distance is not None:
            return typed.but(stands=ids)
        if typed.rate is not None and any(stand.rate is None and stand.seat == context.seat for stand in stands):
            return typed.but(stands=ids, distance=None)
        return typed.but(asked_of=tuple(stand.id_or_type for stand in stands))

    def is_question(self, context: Context[Triumph]) -> bool:
        return not self.stands

    @property
    def names_units(self) -> bool:
        return any(isinstance(stand, int) for stand in (*self.stands, *self.asked_of))

    def answer(self, context: Context[Triumph], dice: Dice | None) -> Ruling:
        stands = [stand_meant(context, each, flies=True) for each in self.asked_of]
        limit, _ = self.limit_and_cost(context.ref, context.battle, stands)
        return context.ref.ruling(words.may_move(stands=stands, limit=limit))

    def rule(self, ref: Referee, state: State[Triumph], dice: Dice | None) -> Ruled[Triumph]:
        if not self.stands:
            raise Missing("stands", "Name the stands: that move.")
        battle = state.battle
        stands = [battle.unit(stand) for stand in self.stands]
        if self.distance is None:
            check_own(ref, state.seat, *stands)
        else:
            check_may_move(ref, state, stands)
            if any(map(battle.piece, stands)):
                ref.contradict(words.path_needed() if ref.refereed else words.board_left_alone())
        ref.stop_if_objected()
        limit, cost = self.limit_and_cost(ref, battle, stands)
        for stand in stands:
            battle, _ = battle.learning(stand, rate=self.rate)
        if self.distance is None:
            return Ruled(state.with_battle(battle), words.may_move(stands=stands, limit=limit))
        warn_of_leaving(ref, battle, battle, stands)
        answer = words.marched(stands=stands, distance=self.distance, limit=limit, cost=cost)
        return Ruled(state.with_battle(pay(ref, battle, stands, cost)), answer)

    def limit_and_cost(self, ref: Referee, battle: Triumph | None, stands: list[Stand]) -> tuple[Fraction, int]:
        """How far the stands may move, and for how many command points. With none, it is a flyer of the typed rate."""
        check_standing(ref, *stands)
        _check_group(ref, stands)
        flies = all(stand.flies for stand in stands)
        limit = allowance(ref, _rate_of(ref, stands, self.rate), self.through, self.distance, flies=flies)
        ref.stop_if_objected()
        if not (battle and stands and stands[0].in_army):
            return limit, cost_of_move(ref, general_up=False, distant=self.out_of_command)
        distant = beyond_reach(ref, battle, stands, typed=self.out_of_command)
        return limit, cost_of_move(ref, general_up=battle.general_is_up(stands[0].seat), distant=distant)


def _movers(context: Context[Triumph], options: Options) -> list[Stand]:
    """The stands that are named, one of the troop type, or nothing if there is only a rate."""
    if "stands" in options and context.battle:
        return context.battle.find_all(options["stands"], own=context.seat)
    if "stands" in options:
        return [stand_named(context, name) for name in options["stands"].split(",")]
    if "troop" in options:
        return [troop_or_stand(context, "troop", options["troop"], own=True)]
    if "rate" not in options:
        raise Missing("rate", "I need its normal move. Give rate: in MU, its troop: type, or in a game, stands:.")
    return []


# Along a route.


def follow_route(ref: Referee, state: State[Triumph], action: Move) -> Ruled[Triumph]:
    stands = [state.battle.unit(unit) for unit in action.units]
    if action.forced:
        return _forced(ref, state, stands, action.route)
    if state.battle.board:
        return _on_the_board(ref, state, stands, action.route)
    # With no board, `forward 3` still says how far, and `forward` is a full move.
    move = MoveByHand(stands=action.units)
    straight = [leg for leg in action.route.legs if isinstance(leg, Forward | Heading | Toward)]
    if len(straight) < len(action.route.legs):
        board_of(state.battle)
    if action.route.open_ended:
        distance, _ = move.limit_and_cost(ref, state.battle, stands)
    else:
        distance = sum((leg.distance or Fraction(0) for leg in straight), Fraction(0))
    return move.but(distance=distance).rule(ref, state, None)


def _on_the_board(ref: Referee, state: State[Triumph], stands: list[Stand], route: Route) -> Ruled[Triumph]:
    check_may_move(ref, state, stands)
    ref.stop_if_objected()
    _check_group(ref, stands)
    if unknown := next((stand for stand in stands if stand.rate is None), None):
        edit = code(f"/army edit unit:{unknown.name} stats:rate4")
        raise Unreadable(f"I need {unknown.name}'s normal rate in MU. Give it like {edit}.")
    battle, flies, rate = state.battle, all(stand.flies for stand in stands), _rate_of(ref, stands)
    reach = _flyers_reach(ref, battle, stands, route, rate) if flies else rate
    planned = plan(ref, battle, stands, route, going_of(battle, reach, flies=flies))
    ref.note(distance=planned.distance)

    around = Surroundings(battle, stands)
    met = [contact.what for trip in planned.trips for contact in around.met(trip.poses)]
    through = dict.fromkeys(thing.kind.value for thing in met if isinstance(thing, Terrain))
    crossed = [battle.unit(unit) for unit in dict.fromkeys(thing.unit for thing in met if isinstance(thing, Piece))]
    if ref.objects and flies and (shooters := [other for other in crossed if stops(battle, stands[0], other)]):
        ref.say(words.missile_troops_in_the_way(stands=shooters), clauses.PASS_OVER)
    allowance(ref, rate, list(through), planned.distance, flies=flies)
    ref.stop_if_objected()

    check_leaving(ref, battle, planned.after, stands)
    check_zones(ref, battle, planned.trips)
    ref.stop_if_objected()

    ref.record(*planned.events)
    note_passing(ref, planned.after, stands, crossed)
    cost = cost_of_move(ref, general_up=battle.general_is_up(stands[0].seat), distant=beyond_reach(ref, battle, stands))
    answer = words.moved(battle=battle, stands=stands, distance=planned.distance, to=planned.guide.end.at, cost=cost)
    return Ruled(state.with_battle(pay(ref, planned.after, stands, cost)), answer)


def going_of(battle: Triumph, reach: Fraction, *, flies: bool) -> Going[Stand]:
    bases = (clauses.PASS_OVER, clauses.MISSILE_TROOPS) if flies else (readings.IN_THE_WAY,)
    return Going(allowance=lambda _: reach, blocks=partial(stops, battle), rigid=True, bases=bases)


def _flyers_reach(ref: Referee, battle: Triumph, stands: list[Stand], route: Route, rate: Fraction) -> Fraction:
    """A move with no distance stops short of woods, if that is further than into them."""
    if not route.open_ended:
        return 2 * rate
    trial = plan(Referee(ref.settings), battle, stands, route, going_of(battle, 2 * rate, flies=True))
    around = Surroundings(battle, stands)
    to_the_woods = [
        contact.distance - SHORT_OF_THE_WOODS
        for trip in trial.trips
        for contact in around.met(trip.poses)
        if isinstance(contact.what, Terrain) and contact.what.kind.value in SLOWING
    ]
    return max(rate, min([2 * rate, *to_the_woods]))


def _forced(ref: Referee, state: State[Triumph], stands: list[Stand], route: Route) -> Ruled[Triumph]:
    """The stands go on facing their enemy."""
    battle = state.battle
    planned = plan(ref, battle, stands, route, _PUSHED)
    ref.say(words.forced_move_is_free())
    ref.note(distance=planned.distance, cost=0)
    ref.record(*planned.events)
    answer = words.pushed(battle=battle, stands=stands, distance=planned.distance, to=planned.guide.end.at)
    return Ruled(state.with_battle(planned.after), answer)
