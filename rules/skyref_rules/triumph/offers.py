"""What Fantasy Triumph puts on the menu."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from skyref_rules.board import geometry
from skyref_rules.board.state import Piece
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.route import Forward, IntoContact, Leg, Route, Wheel
from skyref_rules.play.action import Offer, State
from skyref_rules.play.moves import Move
from skyref_rules.play.offering import COMPASS_ROUTES, Offering, ids
from skyref_rules.triumph import readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.combat import Fight
from skyref_rules.triumph.combat_result import TakeResult, other_results, review_offer
from skyref_rules.triumph.edges import still_to_fight, unfought
from skyref_rules.triumph.landings import landings
from skyref_rules.triumph.movement import MoveByHand
from skyref_rules.triumph.on_board import (
    enemies_of,
    enemies_within,
    facing_first,
    groups_among,
    opponents,
    touching_enemies,
    within,
)
from skyref_rules.triumph.shooting import range_of, shooting_factor
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.turn import command_roll, owed, spendable
from skyref_rules.triumph.up import CLEAR_OF_ENEMY, ComeDown, GoUp

_WHEELS = (90, 45, 30, 15, 10, 5)
_MOST_CONTACTS = 4
_MOST_UNFOUGHT = 8


class TriumphOffering(Offering[Triumph]):
    def due(self) -> Iterator[Offer]:
        step = owed(self.state)
        if step and step.seat == self.seat:
            yield from step.offers
        if _may_act(self.state) and self.battle.points_rolled is None:
            yield command_roll(self.seat)

    def undone(self) -> Iterator[Offer]:
        for stand, enemy in unfought(self.battle, self.seat)[:_MOST_UNFOUGHT]:
            yield Offer(Fight(stand=stand.id, enemy=enemy.id), "Fight", enemy.name, (stand.id,), enemy.id, self.seat)

    def after_an_order(self, entries: Collection[int]) -> list[Offer]:
        """With several losers, a button for a result would not say whose it is."""
        losses = [clash for clash in (*self.battle.last_combats, *self.battle.combats) if clash.loser is not None]
        if sum(clash.entry in entries for clash in losses) < 2 or self.battle.owed_results:
            return []
        return [review_offer(self.battle, clash) for clash in self.battle.open_results if clash.entry in entries]

    def actors(self) -> Iterator[list[Stand]]:
        """The whole fighting line, then each stand that has an enemy to fight, then the groups, then the rest."""
        battle = self.battle
        fighters = [stand for stand in _to_fight(self.state) if any(_combats(self.ref, battle, stand))]
        if len(line := [stand for stand in fighters if still_to_fight(battle, stand)]) > 1:
            yield line
        yield from ([stand] for stand in fighters)
        listed = set(ids(fighters))
        unmoved = _to_move(self.ref, self.state)
        free = [stand for stand in unmoved if stand.id not in listed or not touching_enemies(battle, [stand])]
        for group in _groups(battle, free):
            if len(group) > 1 or group[0].id not in listed:
                listed.update(ids(group))
                yield group

    def for_units(self, units: Sequence[Stand]) -> Iterator[Offer]:
        chosen = ids(units)
        yield from self.attacks(units)
        if group := [stand for stand in _to_move(self.ref, self.state) if stand.id in chosen]:
            yield from self._ways(group)
        if len(units) == 1:
            yield from self._other_results(units[0])

    def attacks(self, units: Sequence[Stand]) -> Iterator[Offer]:
        chosen = ids(units)
        for stand in _to_fight(self.state):
            if stand.id in chosen:
                yield from _combats(self.ref, self.battle, stand)

    def _other_results(self, stand: Stand) -> Iterator[Offer]:
        """For the combats that it has started in this player-turn."""
        for clash in self.battle.open_results:
            if clash.stand == stand.id and clash in self.battle.combats:
                loser = self.battle.loser_of(clash).name
                for offer in other_results(self.battle, clash):
                    yield replace(offer, verb="Result:", what=f"{offer.verb} for {loser}", target=None)

    def _ways(self, group: list[Stand]) -> Iterator[Offer]:
        if group[0].up:
            yield from _coming_down(self.battle, group)
        else:
            yield from _moves(self.battle, group)
            is_ruled = self.state.match.refereed and self.ref.choice(readings.DISENGAGE_TEST) == "ruled"
            yield from _going_up(self.battle, group, on_their_word=not is_ruled)

    def besides(self, unit: Stand) -> Iterator[Offer]:
        """It may move alone, or lead a group that takes some of its stands out of a fight."""
        for group in self._every_group:
            if group[0].id == unit.id:
                yield from self._ways(group)

    @cached_property
    def _every_group(self) -> list[list[Stand]]:
        return _groups(self.battle, _to_move(self.ref, self.state))

    def is_spare(self, offer: Offer, holding: Collection[int]) -> bool:
        """A result can be changed after the hand-over, and no enemy needs fighting twice."""
        action = offer.action
        if isinstance(action, Fight) and self.battle.board and not action.distant:
            stand, enemy = self.battle.stand_or_type(action.stand), self.battle.stand_or_type(action.enemy)
            return enemy not in still_to_fight(self.battle, stand)
        return isinstance(action, TakeResult) or super().is_spare(offer, holding)

    def next_move(self) -> State[Triumph]:
        """With the best command roll."""
        state = super().next_move()
        battle = state.battle.rested()
        return state.with_battle(battle.but(points_rolled=spendable(self.ref, battle)))


def _may_act(state: State[Triumph]) -> bool:
    return state.seat == state.match.to_move and not (state.match.refereed and owed(state))


def _standing(state: State[Triumph]) -> list[Stand]:
    side = state.battle.side(state.seat) if _may_act(state) else []
    return [stand for stand in side if not stand.lost and not stand.camp]


def _to_fight(state: State[Triumph]) -> list[Stand]:
    return [stand for stand in _standing(state) if not stand.up and not state.battle.has_fought(stand)]


def _to_move(ref: Referee, state: State[Triumph]) -> list[Stand]:
    if spendable(ref, state.battle) < ref.number(readings.MOVE_COST):
        return []
    unmoved = [stand for stand in _standing(state) if stand.id not in state.battle.moved]
    return [stand for stand in unmoved if not (stand.up and stand.went)]


def _groups(battle: Triumph, stands: list[Stand]) -> list[list[Stand]]:
    """Those on the map, and then those that are Up."""
    on_the_map, up = [stand for stand in stands if not stand.up], [stand for stand in stands if stand.up]
    return _lines_and_parts(battle, on_the_map) + _lines_and_parts(battle, up)


def _lines_and_parts(battle: Triumph, stands: list[Stand]) -> list[list[Stand]]:
    """Whole lines, then the warbands in them, then single stands."""
    lines: dict[tuple[bool, Fraction | None], list[Stand]] = {}
    bands: dict[tuple[bool, str], list[Stand]] = {}
    for stand in stands:
        piece = battle.piece(stand)
        lines.setdefault((stand.flies, piece.facing if piece else None), []).append(stand)
        bands.setdefault((stand.flies, battle.warband_of(stand).name), []).append(stand)
    groups = [group for alike in (*lines.values(), *bands.values()) for group in groups_among(battle, alike)]
    groups = [group for group in groups if len(group) > 1] + [[stand] for stand in stands]
    return list({ids(group): group for group in groups}.values())


def _combats(ref: Referee, battle: Triumph, stand: Stand) -> Iterator[Offer]:
    piece, shoots = battle.piece(stand), shooting_factor(ref, stand) is not None
    if battle.board is None:
        touching = in_range = [enemy for enemy in battle.side(1 - stand.seat) if battle.in_play(enemy)]
    elif piece:
        touching = opponents(battle, stand)
        nearby = enemies_within(battle, stand, ref.number(range_of(stand))) if shoots and not touching else []
        in_range = facing_first(battle, stand, [battle.unit(enemy.unit) for enemy in nearby])
    else:
        return
    for enemy in touching:
        yield Offer(Fight(stand=stand.id, enemy=enemy.id), "Fight", enemy.name, (stand.id,), enemy.id)
    for enemy in in_range if shoots else ():
        yield Offer(Fight(stand=stand.id, enemy=enemy.id, distant=True), "Shoot", enemy.name, (stand.id,), enemy.id)


def _moves(battle: Triumph, group: list[Stand]) -> Iterator[Offer]:
    rates = [stand.rate for stand in group if stand.rate]
    pieces = [piece for stand in group if (piece := battle.piece(stand))]
    if len(rates) < len(group):
        return
    reach, who = min(rates) * (2 if group[0].flies else 1), ids(group)
    if battle.board is None:
        yield Offer(MoveByHand(stands=who, distance=reach), "Move", f"up to {show(reach)} MU", who)
    if len(pieces) < len(group):
        return

    def move(leg: Leg, verb: str, what: str, target: int | None = None) -> Offer:
        return Offer(Move(units=who, route=Route(legs=(leg,))), verb, what, who, target)

    touching = ids(touching_enemies(battle, group))
    for enemy in _within_reach(battle, group[0], pieces, reach):
        if enemy.id not in touching:
            yield move(IntoContact(touching=(enemy.id,)), "Contact", enemy.name, enemy.id)
    yield move(Forward(bearing=Fraction(0)), "Move", "forward")
    if reach > 1:
        half = Fraction(math.ceil(reach / 2))
        yield move(Forward(bearing=Fraction(0), distance=half), "Move", f"forward {half}")
    for name, route in COMPASS_ROUTES.items():
        yield Offer(Move(units=who, route=route), "Move", name, who)
    for degrees in _wheels(pieces, reach):
        yield move(Wheel(degrees=Fraction(-degrees)), "Wheel", f"left {degrees}")
        yield move(Wheel(degrees=Fraction(degrees)), "Wheel", f"right {degrees}")


def _within_reach(battle: Triumph, stand: Stand, pieces: list[Piece], reach: Fraction) -> list[Stand]:
    enemies = [piece for _, piece in enemies_of(battle, stand)]
    gaps = sorted(
        (geometry.gap(piece, enemy), enemy.unit) for piece in pieces for enemy in within(piece, enemies, reach)
    )
    nearest = list(dict.fromkeys(unit for _, unit in gaps))
    return [battle.unit(unit) for unit in nearest[:_MOST_CONTACTS]]


def _wheels(pieces: list[Piece], reach: Fraction) -> list[int]:
    """The two widest turns that the outer stand could make."""
    frontage = max(math.dist(one.centre, other.centre) for one in pieces for other in pieces) + float(
        pieces[0].base.width
    )
    return [degrees for degrees in _WHEELS if frontage * math.radians(degrees) <= reach][:2]


def _going_up(battle: Triumph, group: list[Stand], *, on_their_word: bool) -> Iterator[Offer]:
    if not group[0].flies:
        return
    who = ids(group)
    if on_their_word and any(enemy.flies or enemy.has_missiles for enemy in touching_enemies(battle, group)):
        yield Offer(GoUp(stands=who, disengages=True), "Up", "(it can disengage)", who)
    else:
        yield Offer(GoUp(stands=who), "Up", units=who)


def _coming_down(battle: Triumph, group: list[Stand]) -> Iterator[Offer]:
    who = ids(group)
    if battle.board is None:
        clear = CLEAR_OF_ENEMY + 1
        yield Offer(ComeDown(stands=who, nearest=Fraction(clear)), "Down", f"{clear} MU or more from the enemy", who)
        return
    for landing in landings(battle, group):
        yield Offer(ComeDown(stands=who, at=landing.at, facing=landing.facing), "Down", landing.where, who)
