"""What Monster Island puts on the menu."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from skyref_rules.core.numbers import inches
from skyref_rules.island import impacts
from skyref_rules.island.attack import Attack
from skyref_rules.island.battle import Island
from skyref_rules.island.entity import Entity
from skyref_rules.island.flying import RUN_UP
from skyref_rules.island.moves import Maneuver, Walk
from skyref_rules.movement.route import Forward, Route, Toward
from skyref_rules.play.action import Offer, State
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import Offering, compass_routes, ids

_TURNS = {"left 45": -45, "right 45": 45, "left 90": -90, "right 90": 90}
_MOST_TARGETS = 8
_STRAIGHT = Fraction(0)


class IslandOffering(Offering[Island]):
    first_verbs = ("Attack",)

    def due(self) -> Iterator[Offer]:
        if (question := impacts.owed(self.state)) and question.seat == self.seat:
            yield from question.choices

    def actors(self) -> Iterator[list[Entity]]:
        """Those on a board act together. A flyer has its own heading and minimum, so each is offered alone as well."""
        match = self.state.match
        if match.refereed and match.to_move != self.seat:
            return
        alone: list[Entity] = []
        for entities in super().actors():
            able = [entity for entity in entities if self.state.turns.can_act(self.ref, self.battle, entity)]
            together = bool(able) and all(map(self.battle.piece, able))
            if together:
                yield able
            if not together or (len(able) > 1 and any(entity.flight for entity in able)):
                alone += able
        yield from ([entity] for entity in alone)

    def for_units(self, units: Sequence[Entity]) -> Iterator[Offer]:
        battle, turns, enemies = self.battle, self.state.turns, _enemies(self.state)
        to_move = [entity for entity in units if turns.can_move(battle, entity)]
        if len(to_move) == 1:
            yield from _moves(battle, to_move[0], enemies)
        elif to_move:
            yield from _routes(battle, to_move, enemies)
            yield from _straight_on(to_move)
        for entity in units:
            for enemy in _nearest(battle, entity, enemies) if turns.can_attack(battle, entity) else ():
                yield from _attacks(entity, enemy)


def _attacks(entity: Entity, enemy: Entity) -> Iterator[Offer]:
    attack, who = Attack(entity=entity.id, target=enemy.id), (entity.id,)
    yield Offer(attack, "Attack", enemy.name, who, enemy.id)
    for listed in entity.attacks:
        yield Offer(attack.but(using=listed.name), listed.name, enemy.name, who, enemy.id)


def _enemies(state: State[Island]) -> list[Entity]:
    others = state.match.others(state.seat)
    return [unit for unit in state.battle.units if unit.seat in others and not unit.destroyed]


def _nearest(battle: Island, entity: Entity, enemies: Sequence[Entity]) -> list[Entity]:
    if battle.piece(entity) is None:
        return list(enemies)
    gaps = {enemy.id: gap for enemy in enemies if (gap := battle.gap(entity, enemy)) is not None}
    return sorted((enemy for enemy in enemies if enemy.id in gaps), key=lambda enemy: gaps[enemy.id])


def _moves(battle: Island, entity: Entity, enemies: Sequence[Entity]) -> Iterator[Offer]:
    who = (entity.id,)
    if battle.piece(entity):
        yield from _routes(battle, [entity], enemies)
    elif entity.move:
        yield Offer(Walk(entities=who, distance=entity.move), "Move", inches(entity.move), who)
    if entity.flight:
        yield from _flights(entity, entity.flight)
    if entity.must_fly and entity.move:
        yield Offer(Walk(entities=who), "Stay on the ground", units=who)
    if entity.must_fly:
        yield Offer(Maneuver(entity=entity.id, stalled=True), "Fall", "out of the sky", who)


def _routes(battle: Island, entities: Sequence[Entity], enemies: Sequence[Entity]) -> Iterator[Offer]:
    who = ids(entities)
    ways = {"Fly": all(entity.flight for entity in entities), "Move": all(entity.move for entity in entities)}
    for verb in (verb for verb, possible in ways.items() if possible):
        on_foot = verb == "Move"
        for enemy in _nearest(battle, entities[0], enemies)[:_MOST_TARGETS]:
            route = Route(legs=(Toward(away=False, units=(enemy.id,)),))
            yield Offer(Move(units=who, route=route, on_foot=on_foot), verb, f"toward {enemy.name}", who, enemy.id)
        for point, route in compass_routes(entities[0].seat):
            yield Offer(Move(units=who, route=route, on_foot=on_foot), verb, point, who)


def _straight_on(entities: Sequence[Entity]) -> Iterator[Offer]:
    """The shortest flight that is enough for all of them, each along its own heading."""
    flights = [entity.flight for entity in entities if entity.flight]
    if len(flights) == len(entities):
        who, distance = ids(entities), Fraction(math.ceil(max(flights) / 3))
        route = Route(legs=(Forward(bearing=_STRAIGHT, distance=distance),))
        yield Offer(Move(units=who, route=route), "Fly", f"{inches(distance)} straight", who)


def _flights(entity: Entity, flight: Fraction) -> Iterator[Offer]:
    """The shortest legal flight, straight on or with one turn, and the longest straight on."""
    who, shortest = (entity.id,), max(flight / 3, Fraction(RUN_UP))
    for distance in dict.fromkeys((min(shortest, flight), flight)):
        yield Offer(
            Maneuver(entity=entity.id, path=((_STRAIGHT, distance),)), "Fly", f"{inches(distance)} straight", who
        )
    for name, degrees in _TURNS.items():
        path = ((_STRAIGHT, Fraction(RUN_UP)), (Fraction(degrees), shortest - RUN_UP))
        yield Offer(Maneuver(entity=entity.id, path=path), "Fly", f"{inches(shortest)}, turning {name}", who)
