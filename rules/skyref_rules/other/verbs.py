"""What an order can say in any other wargame."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from skyref_rules.core.ruling import Referee
from skyref_rules.orders.attacking import MODIFIER, SHOOTING, STRIKING, Attacks, nearest_first
from skyref_rules.orders.common import COMMON, HOLDING, Hold
from skyref_rules.orders.going import GOING, Go
from skyref_rules.orders.intents import ATTACK, ATTACKING, AllOut
from skyref_rules.orders.listed import USING, WITH, Uses
from skyref_rules.orders.order import Task
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Detail, OrderGrammar, Said
from skyref_rules.other.aiming import enemies_within, reach_of
from skyref_rules.other.battle import Other, Unit
from skyref_rules.other.turn import StandStill, alternates
from skyref_rules.other.volley import Volley
from skyref_rules.play.action import Action, Offer, State
from skyref_rules.play.menu import Menu
from skyref_rules.play.moves import Move


@dataclass(frozen=True, eq=False, kw_only=True)
class _Volleying(Attacks[Other]):
    """Each warband attacks as one, and its target is a warband."""

    details: tuple[Detail, ...] = (WITH, MODIFIER)

    def at_once(self, state: State[Other], units: tuple[int, ...]) -> tuple[int, ...]:
        mates = {mate.id for mate in state.battle.warband_of(state.battle.unit(units[0])).members}
        return tuple(unit for unit in units if unit in mates)

    def attempts(self, state: State[Other], task: Task) -> Iterator[Action]:
        assert task.action is not None
        battle = state.battle
        models = [battle.unit(unit) for unit in task.units]
        named = [battle.unit(target) for target in task.targets]
        if not named and self.in_contact:
            named = [enemy for model in models for enemy in self.in_contact(battle, model)]
        targets = [target for target in named if battle.in_play(target)] or named[:1]
        tried: set[int] = set()
        for target in nearest_first(battle, models[0], targets):
            if target.id not in tried:
                tried.update(mate.id for mate in battle.warband_of(target).members)
                yield task.action.given_to(*task.units).aimed_at(target.id)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Using(_Volleying, Uses[Other]):
    details: tuple[Detail, ...] = (USING, MODIFIER)
    example: str = Uses.example
    preposition: str = Uses.preposition


@dataclass(frozen=True, eq=False, kw_only=True)
class _AllOut(_Volleying, AllOut[Other]):
    nobody_can: str = AllOut.nobody_can

    def offered(self, menu: Menu, task: Task, units: Sequence[Unit]) -> Iterator[Offer]:
        """The menu names a warband by its nearest model, and an order may name it by any."""
        battle = menu.state.battle
        named = {
            battle.warband_of(target).name: target for target in map(battle.unit, task.targets) if not target.destroyed
        }
        for offer in super().offered(menu, task, units):
            if self.implies.get("close") and not _is_close_combat(battle, offer.action):
                continue
            if offer.target is None or offer.target in task.targets:
                yield offer
            elif target := named.get(battle.warband_of(battle.unit(offer.target)).name):
                yield replace(offer, action=offer.action.aimed_at(target.id), target=target.id)


def _is_close_combat(battle: Other, action: Action) -> bool:
    if not isinstance(action, Volley):
        return False
    return not any(attack.range for unit in action.units for attack in action.attacks_of(battle.unit(unit)))


class _Running(Go[Other]):
    def read(self, said: Said[Other]) -> Task:
        """For units with no move listed, a run is a move like any other."""
        task = super().read(said)
        if any(unit.move is not None for unit in said.units) or not isinstance(task.action, Move):
            return task
        return task.but(verb="move", action=task.action.but(run=False))


class _StandingStill(Hold[Other]):
    def attempts(self, state: State[Other], task: Task) -> Iterator[Action]:
        takes_a_go = state.match.refereed and alternates(Referee(state.match.settings))
        if takes_a_go and not set(task.units) <= set(state.battle.active):
            yield from super().attempts(state, task)


def _has_moved(state: State[Other], unit: Any) -> str:
    return "A model moves once a turn." if unit.moved else ""


def _has_attacked(state: State[Other], unit: Any) -> str:
    return "A model attacks once a turn." if unit.attacked else ""


class OtherGrammar(OrderGrammar[Other]):
    verbs = (
        Go("move", Move, (*GOING, "fly"), unable=_has_moved),
        _Running("run", Move, synonyms("run"), implies={"run": True}, unable=_has_moved, example="north"),
        _Using("use", Volley, ("cast",), unable=_has_attacked),
        _Volleying("shoot", Volley, SHOOTING, implies={"close": False}, unable=_has_attacked),
        _Volleying(
            "fight", Volley, STRIKING,
            implies={"close": True}, in_contact=enemies_within, unable=_has_attacked, example="",
            nobody_can='None of them is within 1" of an enemy.',
        ),
        _AllOut(ATTACK, Volley, ATTACKING, in_contact=enemies_within, unable=_has_attacked),
        _AllOut(
            "charge", Volley, synonyms("charge"),
            implies={"close": True}, in_contact=enemies_within, unable=_has_attacked
        ),
        _StandingStill("hold", StandStill, HOLDING),
        *COMMON,
    )  # fmt: skip

    def one_warband_at_a_time(self, state: State[Other]) -> bool:
        return alternates(Referee(state.match.settings))

    def is_over(self, ref: Referee, state: State[Other], holding: Collection[int]) -> bool:
        battle = state.battle
        acting = [unit for unit in battle.acting(state.seat) if not unit.destroyed]
        return bool(acting) and all(unit.id in holding or _is_spent(battle, unit) for unit in acting)


def _is_spent(battle: Other, unit: Unit) -> bool:
    return unit.moved and not any(enemies_within(battle, unit, reach_of(attack)) for attack in unit.ready_attacks)
