"""What the picked units could do, as steps for the draft, and why they cannot make an attack that they have."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from skyref_bot.calls.wording import invalid, worded
from skyref_bot.model.game import Game
from skyref_bot.model.ticket import Key
from skyref_bot.site import taps
from skyref_bot.site.steps import DoneStep, OfferedStep, Pick, known_units
from skyref_bot.site.words import reply_json, shown
from skyref_bot.web.drawing import Json
from skyref_rules.board.plane import Frame, rounded_point
from skyref_rules.core.errors import Unreadable
from skyref_rules.movement.route import Forward, Heading, Toward, Wheel
from skyref_rules.orders import intents
from skyref_rules.orders.attacking import nearest_first
from skyref_rules.orders.order import Task
from skyref_rules.orders.preview import checked
from skyref_rules.orders.writing import given_to, order_of, task_of
from skyref_rules.play.action import Offer, State
from skyref_rules.play.menu import Menu, UnitMenu
from skyref_rules.play.moves import Move
from skyref_rules.play.turn import Done

_POINT_BLANK = 1.5
"""Near enough for any shot or charge, and too far for a blow."""


def offers_json(game: Game, state: State[Any], pick: Pick, key: Key) -> list[Json]:
    """Each is tried as the order that it would be, so none is refused once it is chosen."""
    if any(isinstance(step, DoneStep) for step in pick.steps):
        return []
    offering = _Offering(game, state, pick, key, Menu(state).of(known_units(state, pick.units)))
    return list(offering.at(None)) if pick.target is None else offering.against(known_units(state, (pick.target,))[0])


@dataclass(frozen=True)
class _Offering:
    game: Game
    state: State[Any]
    pick: Pick
    key: Key
    menu: UnitMenu

    def against(self, enemy: int) -> list[Json]:
        """With no attack to make, they are told why, and offered the way to one."""
        target = self.menu.standing_for(enemy)
        found = [*self.at(target), *self._each_its_nearest(target)]
        if not any(each.get("attacks") for each in found):
            found += self._out_of_reach(target)
            found += self._closing_in(target)
        allowed = [each for each in found if "step" in each]
        barred = {each["verb"]: each for each in reversed(found) if "step" not in each}
        return [*allowed, *(each for verb, each in barred.items() if all(verb != one.get("verb") for one in allowed))]

    def at(self, target: int | None) -> Iterator[Json]:
        """An offer that several of the picked units each have is one step, for all of them."""
        for alike in _by_label(offer for offer in self._offers() if offer.target == target):
            allowed = [choice.offer for choice in self.menu.allowed(alike)]
            if not allowed and target is None:
                continue
            offer, task = (allowed or alike)[0], self._task(allowed or alike[:1])
            if task:
                tried = self._tried(offer.verb, offer.label, self._naming_the_warband(task))
                yield from [tried] if "step" in tried or target is not None else []
            elif not (self.pick.steps or self.pick.planning):
                yield from (taps.Tap.of(each, self.state).as_json(self.game, self.pick.units) for each in allowed)

    def _naming_the_warband(self, task: Task) -> Task:
        """Where it is attacked whole, the model that stands for it may not be the one that falls."""
        battle = self.state.battle
        mates = tuple(mate.id for target in task.targets for mate in battle.warband_of(battle.unit(target)).standing)
        is_attacked_whole = len({self.menu.standing_for(mate) for mate in mates}) == 1
        return task.but(targets=mates) if is_attacked_whole and not isinstance(task.action, Move) else task

    def _each_its_nearest(self, target: int) -> Iterator[Json]:
        """All on one model is a waste once it has fallen, and some may be able to hit only its neighbours."""
        battle = self.state.battle
        enemies = battle.warband_of(battle.unit(target))
        names = {enemy.id: enemy.name for enemy in enemies.standing}
        single = [offer for offer in self._offers() if offer.target in names and len(offer.units) == 1]
        renamed = (replace(each, what=each.what.replace(names[each.target or 0], enemies.name, 1)) for each in single)
        for alike in _by_label(renamed) if len(names) > 1 else ():
            if (task := self._task(alike)) and len(task.units) > 1 and not isinstance(task.action, Move):
                tried = self._tried(alike[0].verb, alike[0].label, task.aimed_at(list(names)), "each its nearest")
                yield from [tried] if tried.get("attacks") else []

    def _out_of_reach(self, target: int) -> Iterator[Json]:
        """The menu leaves out attacks that are plainly too far, so it is asked which they would have from close by."""
        battle, enemy = self.state.battle, self.state.battle.unit(target)
        unit = nearest_first(battle, enemy, [battle.unit(each) for each in self.menu.units])[0]
        offers: list[Offer] = []
        if battle.board and (start := battle.piece(unit)) and (end := battle.piece(enemy)):
            near = Frame.towards(start.centre, end.centre).on_table(start.reach + end.reach + _POINT_BLANK)
            brought = battle.but(board=battle.board.with_pieces([end.but(at=rounded_point(near))]))
            attacks = Menu(self.state.with_battle(brought)).offering.attacks([unit])
            offers = [offer for offer in attacks if offer.target == target]
        tasks = {offer.verb: task for offer in offers if (task := self._task([offer]))}
        if not tasks and (plain := self._intent([unit.id], [target])):
            tasks["Attack"] = plain.but(part="stay")
        return (tried for verb, task in tasks.items() if "step" not in (tried := self._tried(verb, verb, task)))

    def _closing_in(self, target: int) -> Iterator[Json]:
        enemies = self.state.battle.warband_of(self.state.battle.unit(target))
        if self.state.battle.board and (task := self._intent(self.menu.units, [each.id for each in enemies.standing])):
            tried = self._tried("Close in", f"Close in on {enemies.name}", task, "and attack if they can")
            yield from [tried | {"attacks": False}] if "step" in tried else []

    def _intent(self, units: Sequence[int], targets: Sequence[int]) -> Task | None:
        has_the_verb = intents.ATTACK in self.state.system.grammar.by_name
        return intents.attack(self.state, units, targets) if has_the_verb and targets else None

    def _offers(self) -> Iterator[Offer]:
        offers = (offer for offers in self.menu.by_verb.values() for offer in offers)
        return (offer for offer in offers if not _is_better_dragged(self.state, offer))

    def _task(self, alike: Sequence[Offer]) -> Task | None:
        """None for what no order can say."""
        action = alike[0].action
        if self.pick.modifier and self.pick.target is not None and hasattr(action, "modifier"):
            action = action.model_copy(update={"modifier": self.pick.modifier})
        if not alike[0].units or isinstance(action, Done) or (task := task_of(self.state, action)) is None:
            return None
        who = known_units(self.state, tuple(unit for offer in alike for unit in offer.units))
        task = given_to(self.state.battle, task, who)
        # One may take the last place beside the target, and the rest are then left out.
        return task.but(collective=True) if len(who) > len(alike[0].units) else task

    def _tried(self, verb: str, label: str, task: Task, how: str = "") -> Json:
        names = self.game.names
        barred = {"verb": verb, "label": shown(verb, names), "detail": ""}
        try:
            seen = checked(self.state, order_of(self.state, [task]))
        except Unreadable as error:
            return barred | {"why": reply_json(invalid(error), names)}
        if seen.refusal:
            return barred | {"why": reply_json(worded(seen.refusal.ruling), names)}
        acting, picked = len({unit for each in seen.order.tasks for unit in each.units}), len(self.menu.units)
        details = [how, f"{acting} of {picked}" * (acting < picked), _chances(each.chance for each in seen.chances)]
        return {
            "verb": verb,
            "label": shown(label, names),
            "detail": " · ".join(filter(None, details)),
            "why": reply_json(worded(seen.rulings[0]), names) if seen.rulings and not how else None,
            "step": OfferedStep.of(task, self.key).model_dump(),
            "attacks": bool(task.targets),
        }


def _by_label(offers: Iterable[Offer]) -> list[list[Offer]]:
    alike: dict[str, list[Offer]] = {}
    for offer in offers:
        alike.setdefault(offer.label, []).append(offer)
    return list(alike.values())


def _is_better_dragged(state: State[Any], offer: Offer) -> bool:
    """Whether it is a plain move or a wheel, a flight along a path, or a landing at a spot."""
    action = offer.action
    if state.battle.board is None:
        return False
    if not isinstance(action, Move) or action.forced:
        return bool(getattr(action, "path", None) or getattr(action, "at", None))
    return all(isinstance(leg, Heading | Forward | Toward | Wheel) for leg in action.route.legs)


def _whole_percent(chance: Fraction) -> int:
    """Never rounded to impossible or certain."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def _chances(chances: Iterable[Fraction]) -> str:
    percents = sorted(set(map(_whole_percent, chances)))
    if not percents:
        return ""
    return f"{percents[0]}%" if len(percents) == 1 else f"{percents[0]}–{percents[-1]}%"
