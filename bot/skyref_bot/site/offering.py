"""What the picked units could do, as steps for the draft."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from skyref_bot.calls.wording import worded
from skyref_bot.model.game import Game
from skyref_bot.model.ticket import Key
from skyref_bot.site import taps
from skyref_bot.site.steps import OfferedStep, Pick, known_units
from skyref_bot.site.words import reply_json, shown
from skyref_bot.web.drawing import Json
from skyref_rules.movement.route import Forward, Heading, Toward
from skyref_rules.orders.writing import given_to, task_of
from skyref_rules.play.action import Offer, State
from skyref_rules.play.menu import Choice, Menu
from skyref_rules.play.moves import Move
from skyref_rules.play.turn import Done


def offers_json(game: Game, state: State[Any], pick: Pick, key: Key) -> Iterator[Json]:
    """An offer that several of the picked units each have is one step, for all of them."""
    menu = Menu(state).of(known_units(state, pick.units))
    target = None if pick.target is None else menu.standing_for(pick.target)
    said: list[list[Choice]] = []
    for verb, offers in menu.by_verb.items():
        wanted = (offer for offer in offers if offer.target == target and not _is_better_dragged(state, offer))
        for what in dict.fromkeys(offer.what for offer in wanted):
            # In one way of the menu some may have to run, and an order says that of them all or of none.
            way = menu.way(verb, what, target)
            if not (found := list(menu.allowed(offer for offer in way if offer.what == what))):
                continue
            offer = found[0].offer
            if offer.units and not isinstance(offer.action, Done) and task_of(state, offer.action):
                said.append(found)
            elif not (pick.steps or pick.planning):
                yield from (taps.Tap.of(choice.offer, state).as_json(game, pick.units) for choice in found)
    for found in said:
        yield from _together(game, state, found, len(menu.units), key)


def _together(game: Game, state: State[Any], found: Sequence[Choice], picked: int, key: Key) -> Iterator[Json]:
    offer, ruling = found[0].offer, found[0].ruling
    who = known_units(state, tuple(unit for choice in found for unit in choice.offer.units))
    task = task_of(state, offer.action)
    assert task is not None
    task = given_to(state.battle, task, who)
    how_many = [f"{len(who)} of {picked}"] if len(who) < picked else []
    yield {
        "label": shown(offer.label, game.names),
        "detail": " · ".join([*how_many, *_chances(found)]),
        "why": reply_json(worded(ruling), game.names),
        "step": OfferedStep.of(task, key).model_dump(),
    }
    if offer.target is None or len(who) == len(offer.units) or not found[0].attack:
        return
    # All on one model is a waste once it has fallen.
    enemies = state.battle.warband_of(state.battle.unit(offer.target))
    if len(enemies.standing) > 1:
        step = OfferedStep.of(task.aimed_at([enemy.id for enemy in enemies.standing]), key).model_dump()
        yield {"label": f"{offer.verb} {enemies.name}", "detail": "each its nearest", "step": step}


def _is_better_dragged(state: State[Any], offer: Offer) -> bool:
    """Whether it is a plain move in some direction."""
    action = offer.action
    if not isinstance(action, Move) or action.forced or state.battle.board is None:
        return False
    return all(isinstance(leg, Heading | Forward | Toward) for leg in action.route.legs)


def _whole_percent(chance: Fraction) -> int:
    """Never rounded to impossible or certain."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def _chances(choices: Sequence[Choice]) -> list[str]:
    percents = sorted({_whole_percent(choice.chance) for choice in choices if choice.chance is not None})
    if not percents:
        return []
    return [f"{percents[0]}%" if len(percents) == 1 else f"{percents[0]}–{percents[-1]}%"]
