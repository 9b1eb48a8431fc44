"""Draws a position as a sketch, with what the game's valuation says of each unit."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame
from skyref_rules.board.state import Kind, Piece
from skyref_rules.core.ruling import Referee
from skyref_rules.opponent.sketch import Figure, Sketch, Sort
from skyref_rules.play.action import State

COVER = (Kind.WOODS, Kind.WOODED_HILL, Kind.VILLAGE)
_MOST_A_SIDE = 20
"""Only so many of the nearest units are drawn, so that a large battle is no slower."""
_DISARMING = 1.5
"""In choosing a target, for how many turns its own threat is counted as gone."""


class Sketcher:
    """Draws the same units from one position, and from any that follows from it."""

    def __init__(self, state: State[Any], around: Sequence[int]) -> None:
        self.state, self.valuation = state, state.system.valuation(state)
        battle, enemy_seats = state.battle, state.match.others(state.seat)
        standing = [unit for unit in battle.units if not unit.destroyed]
        own = _nearest(battle, around, [unit for unit in standing if unit.seat == state.seat])
        enemies = _nearest(battle, around, [unit for unit in standing if unit.seat in enemy_seats])
        self.units = sorted({*around[:_MOST_A_SIDE], *own, *enemies})
        self._sorts: dict[Hashable, Sort] = {}
        self._drawn: dict[int, tuple[Any, Piece | None, Figure]] = {}

    def sketch(self, state: State[Any]) -> Sketch:
        battle, ref = state.battle, Referee(state.match.settings)
        activations, figures = state.turns.activations(ref, battle), []
        for unit in map(battle.unit, self.units):
            piece = battle.piece(unit)
            if not battle.in_play(unit) or (battle.board and not piece):
                continue
            figure = self._figure(battle, unit, piece).copy()
            figure.is_trapped = self.valuation.is_trapped(battle, unit)
            figure.is_fighting = self.valuation.has_guards and bool(state.system.engaged_with(battle, unit))
            if activations:
                figure.may_move = figure.may_attack = unit.id in activations.to_come
            elif figure.is_ours:
                figure.may_move = state.turns.can_move(battle, unit)
                figure.may_attack = state.turns.can_attack(battle, unit)
            else:
                figure.may_move = figure.may_attack = unit.seat not in state.match.ended_turn
            figures.append(figure)
        return Sketch(self.valuation, figures, alternates=activations is not None)

    def _figure(self, battle: Battle[Any], unit: Any, piece: Piece | None) -> Figure:
        if (drawn := self._drawn.get(unit.id)) and drawn[0] is unit and drawn[1] is piece:
            return drawn[2]
        figure = Figure(
            unit.id,
            self._sort(unit),
            is_ours=unit.seat == self.state.seat,
            band=battle.warband_of(unit).name,
            at=complex(*piece.centre) if piece else 0j,
            heading=_heading(piece) if piece and self.valuation.turns_slowly(unit) else 0j,
            radius=float(min(piece.base.width, piece.base.depth or piece.base.width)) / 2 if piece else 0,
            wounds=unit.wounds_left,
            steady=(unit.wounds_left + 1) / 2,
            on_guard=self.valuation.is_on_guard(unit),
            in_cover=is_in_cover(battle, piece),
            is_trapped=False,
            is_fighting=False,
            may_move=True,
            may_attack=True,
        )
        self._drawn.setdefault(unit.id, (unit, piece, figure))
        return figure

    def _sort(self, unit: Any) -> Sort:
        valuation, is_ours = self.valuation, unit.seat == self.state.seat
        key = is_ours, valuation.likeness(unit)
        if key not in self._sorts:
            sort = self._sorts[key] = Sort(unit, valuation.worth(unit), valuation.pace(unit), {})
            for other in self._sorts.values():
                if (other.example.seat == self.state.seat) != is_ours:
                    self._weigh(sort, other)
                    self._weigh(other, sort)
            if lower := valuation.come_down(unit):
                sort.in_a_fight = self._sort(lower)
        return self._sorts[key]

    def _weigh(self, attacker: Sort, target: Sort) -> None:
        threats = sorted(self.valuation.threats(attacker.example, target.example), key=lambda threat: -threat.wounds)
        attacker.threats[target] = threats
        attacker.reach = max([attacker.reach, *(threat.move + threat.range for threat in threats)])
        attacker.shoots |= any(threat.is_a_shot for threat in threats)
        harms = [each[0].wounds * sort.worth for sort, each in attacker.threats.items() if each]
        danger = sum(harms) / len(attacker.threats)
        attacker.priority = attacker.worth + _DISARMING * danger / attacker.example.wounds_left


def _heading(piece: Piece) -> complex:
    return complex(*Frame.facing((0, 0), float(piece.facing)).on_table(1))


def is_in_cover(battle: Battle[Any], piece: Piece | None) -> bool:
    return bool(battle.board and piece and any(each.kind in COVER for each in geometry.under(battle.board, piece)))


def _nearest(battle: Battle[Any], to: Sequence[int], units: Sequence[Any]) -> list[int]:
    start = battle.piece(battle.unit(to[0])) if to else None

    def distance(unit: Any) -> float:
        return math.dist(start.centre, piece.centre) if start and (piece := battle.piece(unit)) else math.inf

    return [unit.id for unit in sorted(units, key=distance)[:_MOST_A_SIDE]]
