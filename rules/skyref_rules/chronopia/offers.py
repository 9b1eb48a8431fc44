"""What Chronopia puts on the menu."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from skyref_rules.board import geometry
from skyref_rules.board.plane import thousandths
from skyref_rules.board.state import Kind, Piece
from skyref_rules.chronopia import readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.melee import Charge, Strike, Swoop
from skyref_rules.chronopia.combat.owed import next_owed
from skyref_rules.chronopia.combat.reach import ARMS_LENGTH, is_poised
from skyref_rules.chronopia.flight import pace
from skyref_rules.chronopia.flight.altitude import climb_rate
from skyref_rules.chronopia.flight.fly import Fly
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.shooting.hail import MOST_HAIL_BONUS, Hail
from skyref_rules.chronopia.shooting.ranges import height_between
from skyref_rules.chronopia.shooting.shots import Shoot
from skyref_rules.chronopia.spells import Use
from skyref_rules.chronopia.turn import activation
from skyref_rules.chronopia.turn.activation import may_interrupt_unasked, still_to_act
from skyref_rules.chronopia.turn.initiative import Initiative
from skyref_rules.chronopia.turn.interrupts import DeclareFirst, answers, going_ahead
from skyref_rules.chronopia.turn.stances import Aim, Wait
from skyref_rules.chronopia.turn.stat_tests import untested_warbands
from skyref_rules.core.numbers import inches, show
from skyref_rules.core.ruling import Referee
from skyref_rules.match.turns import waiting_on
from skyref_rules.movement.route import Climb, Route, Toward
from skyref_rules.play.action import Action, Offer, State
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import Offering, compass_routes, ids
from skyref_rules.play.turn import Done

_MOST_TARGETS = 3
_MOST_BUTTONS = 10
_SLACK = 0.002


class ChronopiaOffering(Offering[Chronopia]):
    def due(self) -> Iterator[Offer]:
        yield from _owed_offers(self.ref, self.state)
        yield from answers(self.battle, by_model=True)
        if self.battle.initiative_due:
            yield Offer(Initiative(), "Roll initiative", is_a_roll=True)

    def at_any_time(self) -> Iterator[Offer]:
        return untested_warbands(self.state)

    def actors(self) -> Iterator[Sequence[Model]]:
        """Each warband's models that may act now, the one that is acting first."""
        state, battle, seat = self.state, self.battle, self.seat
        if not state.match.refereed:
            yield from super().actors()
            return
        own_move = waiting_on(state.match, battle) == seat == state.match.to_move and not battle.initiative_due
        may_start = own_move and all("interrupt" in battle.unit(unit).traits for unit in battle.active)
        for band in sorted(battle.warbands(seat), key=lambda band: not any(map(battle.is_acting, band.standing))):
            able = [
                model
                for model in band.standing
                if (may_start or battle.is_acting(model) or may_interrupt_unasked(state, model))
                and state.turns.can_act(self.ref, battle, model)
            ]
            if able:
                yield able

    def for_units(self, units: Sequence[Model]) -> Iterator[Offer]:
        ref, state = self.ref, self.state
        able = [model for model in units if state.turns.can_act(ref, self.battle, model)]
        yield from (offer for offer in untested_warbands(state) if set(offer.units) <= set(ids(units)))
        yield from _attack_offers(ref, state, able)
        if free := [model for model in able if not self.battle.foes(model)]:
            yield from _together(ref, state, free)
        for offer in _standing_still(state):
            if set(offer.units) == set(ids(able)):
                yield replace(offer, verb="Stand still", what="")

    def attacks(self, units: Sequence[Model]) -> Iterator[Offer]:
        able = [model for model in units if self.state.turns.can_act(self.ref, self.battle, model)]
        return (offer for offer in _attack_offers(self.ref, self.state, able) if offer.target is not None)

    def besides(self, unit: Model) -> Iterator[Offer]:
        """Its attacks came with its warband's. Here it may also break away from a fight."""
        return _together(self.ref, self.state, [unit])

    def on_the_way(self, offer: Offer) -> dict[str, Offer]:
        move = offer.action
        if not isinstance(move, Move) or any(isinstance(leg, Climb) for leg in move.route.legs):
            return {}
        ways = {}
        for name, altitude in _altitudes(self.ref, [self.battle.unit(unit) for unit in offer.units]).items():
            what = f"{name} to {show(altitude)}" if altitude else "landing"
            ways[name] = replace(offer, action=move.but(altitude=altitude), what=what)
        return ways

    def is_spare(self, offer: Offer, holding: Collection[int]) -> bool:
        """A model's attack is worth keeping the move for, and so is its first action."""
        models = [model for model in map(self.battle.unit, offer.units) if model.id not in holding]
        is_an_attack = isinstance(offer.action, Hail) or not (offer.target is None or isinstance(offer.action, Move))
        return not any(self.battle.is_acting(model) and (is_an_attack or not model.spent) for model in models)

    def declaring(self, offer: Offer) -> Offer | None:
        if not (self._is_watched and offer.units) or isinstance(offer.action, Aim | Wait | Hail | Done):
            return None
        declare = DeclareFirst(action=offer.action.to_json())
        return replace(offer, action=declare, what=f"{offer.what} (declare)".strip())

    @cached_property
    def _is_watched(self) -> bool:
        battle = self.battle
        return bool(battle.board and not battle.declaration and activation.ready(battle, self.seat))

    def next_move(self) -> State[Chronopia]:
        state = super().next_move()
        battle = state.battle if still_to_act(state.battle, self.seat) else state.battle.next_turn()
        nothing_open = battle.but(attacks=(), declaration=None, interrupting=(), had_chance=())
        return state.with_battle(nothing_open.but(active=(), initiative_due=False))


def next_steps(ref: Referee, before: State[Chronopia], after: State[Chronopia]) -> tuple[Offer, ...]:
    """The buttons under a hand-over, or under the refusal of one."""
    if ref.objects:
        return (tuple(_standing_still(before)) or tuple(_owed_offers(ref, before)))[:_MOST_BUTTONS]
    declared = before.battle.declaration
    if declared and declared.interrupted and not after.battle.declaration:
        return going_ahead(declared, after.battle)
    return activation.early_end(ref, after)


def _standing_still(state: State[Chronopia]) -> Iterator[Offer]:
    battle = state.battle
    if state.match.refereed and not battle.active and waiting_on(state.match, battle) == state.seat:
        for band in () if battle.initiative_due or battle.asking() is not None else still_to_act(battle, state.seat):
            units = tuple(model.id for model in band.standing if not model.activated)
            yield Offer(Done(standing_still=units), "Stand still:", band.name, units, seat=state.seat)


def _together(ref: Referee, state: State[Chronopia], group: list[Model]) -> Iterator[Offer]:
    battle = state.battle
    yield from _moves(battle, group, refereed=state.match.refereed)
    yield from _flights(ref, group)
    group = [model for model in group if not activation.may_only_move(ref, model)]
    if archers := ids([model for model in group if model.bands and not model.aiming]):
        yield Offer(Aim(units=archers), "Aim", units=archers)
    if idle := ids([model for model in group if not (model.waiting and battle.is_acting(model))]):
        yield Offer(Wait(units=idle), "Wait", units=idle)


def _moves(battle: Chronopia, group: list[Model], *, refereed: bool) -> Iterator[Offer]:
    units = ids(group)
    ways: list[tuple[str, Route, int | None]]
    if battle.board is None:
        ways = [("", Route(legs=()), None)] if refereed else []
    elif all(battle.piece(model) and model.mv for model in group):
        ways = [*_toward_enemies(battle, group[0])]
        ways += _climbs(battle, group[0]) if len(group) == 1 else []
        ways += [(name, route, None) for name, route in compass_routes(group[0].seat)]
    else:
        return
    for verb in ("Move", "Run"):
        for what, route, target in ways:
            yield Offer(Move(units=units, route=route, run=verb == "Run"), verb, what, units, target)


def _toward_enemies(battle: Chronopia, model: Model) -> Iterator[tuple[str, Route, int]]:
    """The nearest enemy warbands, each by its nearest member."""
    start, nearest = battle.piece(model), []
    for band in battle.warbands(1 - model.seat):
        measured = ((_gap(start, battle.piece(enemy)), enemy.id) for enemy in band.standing)
        if gaps := [(thousandths(gap), enemy) for gap, enemy in measured if gap is not None]:
            nearest.append((min(gaps), band.name))
    for (_, enemy), name in sorted(nearest)[:_MOST_TARGETS]:
        yield f"toward {name}", Route(legs=(Toward(away=False, units=(enemy,)),)), enemy


def _climbs(battle: Chronopia, model: Model) -> Iterator[tuple[str, Route, None]]:
    piece = battle.piece(model)
    if model.airborne or not (piece and battle.board and model.mv):
        return
    if model.elevation:
        yield "climb down", Route(legs=(Climb(onto=None),)), None
    stops = pace.walking(battle)
    for terrain in geometry.within(battle.board.terrain, geometry.bounds_around([piece], model.mv.ground)):
        if terrain.kind != Kind.HILL and stops(model, terrain):
            yield f"climb {terrain.name}", Route(legs=(Climb(onto=terrain.name),)), None


def _altitudes(ref: Referee, group: Sequence[Model]) -> dict[str, Fraction]:
    """After one action's climb or descent, for flyers that are level with each other."""
    first = group[0]
    if not (first.mv and first.mv.air) or any((m.mv, m.level) != (first.mv, first.level) for m in group):
        return {}
    rate, altitudes = climb_rate(Referee(ref.settings), first.mv), {}
    if (higher := min(first.level + rate, Fraction(first.mv.ceiling))) > first.level:
        altitudes["climbing"] = higher
    if first.airborne:
        altitudes["descending"] = max(first.altitude - rate, Fraction(0))
    return altitudes


def _flights(ref: Referee, group: list[Model]) -> Iterator[Offer]:
    units = ids(group)
    for name, altitude in _altitudes(ref, group).items():
        if altitude:
            way = "up" if name == "climbing" else "down"
            yield Offer(Fly(units=units, to=altitude), "Fly", f"{way} to {show(altitude)}", units)
        if name == "descending":
            yield Offer(Fly(units=units, to=Fraction(0)), "Fly", "and land", units)


def _owed_offers(ref: Referee, state: State[Chronopia]) -> Iterator[Offer]:
    for attack in state.battle.attacks:
        offers = next_owed(ref, state.battle, attack).offers
        yield from (offer for offer in offers if offer.seat in (None, state.seat))


def _attack_offers(ref: Referee, state: State[Chronopia], models: Sequence[Model]) -> Iterator[Offer]:
    """Each model's attacks on each enemy that is near enough, the nearest first."""
    battle = state.battle
    enemies = [
        (model, battle.piece(model)) for model in battle.units if model.seat != state.seat and not model.destroyed
    ]
    run_rate = float(ref.number(readings.RUN_RATE))
    for model in models:
        attacker, start = _Attacker(battle, model, run_rate), battle.piece(model)
        gaps = [(_gap(start, piece), enemy) for enemy, piece in enemies]
        for gap, enemy in sorted(gaps, key=lambda pair: math.inf if pair[0] is None else pair[0]):
            for action, verb, how in attacker.attacks(enemy, gap):
                yield Offer(action, verb, f"{enemy.name}{how}", units=(model.id,), target=enemy.id)
            if gap is None and not battle.board and not attacker.foes:
                yield from _unmeasured_shots(ref, model, enemy)
        if model.leads and any(mate.bands for mate in battle.band_of(model)):
            yield from _hails(battle, model, len(enemies))


def _unmeasured_shots(ref: Referee, model: Model, enemy: Model) -> Iterator[Offer]:
    """With no board the player picks the range band, and the shot is taken at the top of it."""
    height = height_between(ref, model.position, enemy.position)
    for across in (top - height for top in model.bands if top > height):
        shot = Shoot(shooter=model.id, target=enemy.id, distance=across)
        yield Offer(shot, "Shoot", f"{enemy.name} within {inches(across)}", units=(model.id,), target=enemy.id)
    for attack in model.attacks:
        if attack.range and (across := attack.range - height) > 0:
            spell = Use(attacker=model.id, target=enemy.id, using=attack.name, distance=across)
            yield Offer(spell, attack.name, f"{enemy.name} within {inches(across)}", (model.id,), enemy.id)


def _hails(battle: Chronopia, leader: Model, enemies: int) -> Iterator[Offer]:
    if battle.piece(leader):
        yield Offer(Hail(leader=leader.id), "Hail of Arrows", units=(leader.id,))
    elif not battle.board:
        for seen in range(1, min(enemies, MOST_HAIL_BONUS + 1) + 1):
            more = " or more" if seen > MOST_HAIL_BONUS else ""
            yield Offer(Hail(leader=leader.id, sees=seen), "Hail of Arrows", f"seeing {seen}{more}", units=(leader.id,))


class _Attacker:
    """How far a model can strike, shoot and charge, worked out once for all of its enemies."""

    def __init__(self, battle: Chronopia, model: Model, run_rate: float) -> None:
        self.battle, self.model = battle, model
        self.foes = {foe.id for foe in battle.foes(model)}
        self.pace = float((model.mv.air if model.airborne else model.mv.ground) if model.mv else math.inf)
        self.run = self.pace * run_rate
        self.arms_length = float(ARMS_LENGTH + model.reach)
        self.range = float(model.bands[-1]) if model.bands and not self.foes else -math.inf

    def attacks(self, enemy: Model, gap: float | None) -> Iterator[tuple[Action, str, str]]:
        model, engaged = self.model, enemy.id in self.foes
        # From a roof, a model strikes a flyer that is near the roof's edge.
        arms_length = self.arms_length + (self.pace if model.elevation and enemy.airborne else 0)
        if engaged or (gap is not None and gap <= arms_length):
            yield Strike(attacker=model.id, target=enemy.id), "Strike", ""
        if gap is not None and gap <= self.range:
            yield Shoot(shooter=model.id, target=enemy.id), "Shoot", ""
        for attack in model.attacks:
            if attack.range:
                is_near = gap is not None and gap <= attack.range and not self.foes
            else:
                is_near = engaged or (gap is not None and gap <= arms_length + float(attack.reach or 0))
            if is_near:
                yield Use(attacker=model.id, target=enemy.id, using=attack.name), attack.name, ""
        if engaged or (gap is not None and gap > self.run) or is_poised(self.battle, model, enemy):
            return
        run = gap is not None and gap > self.pace
        how = " at a run" if run else ""
        if model.airborne:
            yield Swoop(attacker=model.id, target=enemy.id, run=run, fly_on=True), "Swoop", how
        yield Charge(attacker=model.id, target=enemy.id, run=run), "Charge", how


def _gap(first: Piece | None, second: Piece | None) -> float | None:
    """A shade under the gap between two bases, if both are on the board."""
    if not (first and second):
        return None
    return math.dist(first.centre, second.centre) - first.reach - second.reach - _SLACK
