"""Autocomplete for an order: the next words, with no ruling made."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from skyref_bot.commands.orders.pausing import state_for
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Suggestion
from skyref_bot.model.request import Autocomplete
from skyref_rules.army.mentions import Names
from skyref_rules.board.state import COMPASS
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.parsing import Stuck
from skyref_rules.movement.route_parts import of_type
from skyref_rules.orders.attacking import NEAREST, Attacks, nearest_first
from skyref_rules.orders.parsing import OrderParsing
from skyref_rules.orders.plans import ahead
from skyref_rules.play.action import State

_LONGEST = 100
"""Discord's limit on a suggestion."""


def next_words_of_a_plan(typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    return next_words(typing, game, planning=True)


def next_words(typing: Autocomplete, game: Game | None, *, planning: bool = False) -> list[Suggestion]:
    seat = game.seat_of(typing.person.id) if game else None
    text = typing.text
    if game is None or seat is None or len(text) > _LONGEST:
        return []
    state = ahead(state_for(game, seat)) if planning else state_for(game, seat)
    # On a phone, sending picks the first suggestion, so what is typed has to be that.
    found = dict.fromkeys(filter(None, (text, *_completions(state, text))))
    return [Suggestion(words, words) for words in found]


def _completions(state: State[Any], text: str) -> Iterator[str]:
    names = Names(state.battle, state.seat)
    start = max(text.rfind(";"), text.rfind(",")) + 1
    parsing = OrderParsing(text[start:], names, state.system.grammar)
    with suppress(Stuck):  # What is half typed still has its first words.
        parsing.tree()
    verbs = list(state.system.grammar.by_name)
    latest = list(takewhile(lambda token: token.type not in ("_JOIN", "STOP"), reversed(parsing.tokens)))
    if said := of_type("VERB", latest):
        done = start + (said[0].end_pos or 0)
        distance = re.match(r" [0-9.]+\b", text[done:])
        verb = state.system.grammar.by_synonym[state.system.grammar.synonym_in(said[0])]
        yield from _going_on(text, done + (distance.end() if distance else 0), _objects(state, verb, text))
        return
    subjects = [start + (name.end_pos or 0) for name in of_type("NAME", latest) if names.exact_end(name, 0)]
    if subjects or text[:start].endswith(","):
        yield from _going_on(text, subjects[0] if subjects else start, verbs)
    if not subjects:
        yield from _going_on(text, start, [*_warbands(state), *(["rest", "done"] if start else [])])


def _going_on(text: str, done: int, choices: list[str]) -> Iterator[str]:
    begun = text[done:].strip().casefold()
    return (f"{text[:done]} {choice}".strip() for choice in choices if choice.casefold().startswith(begun))


def _warbands(state: State[Any]) -> list[str]:
    """In a refereed game, only those with something left to do."""
    ref, battle = Referee(state.match.settings), state.battle

    def can_act(unit: Any) -> bool:
        return state.turns.can_act(ref, battle, unit)

    return [band.name for band in battle.warbands(state.seat) if any(map(can_act, band.standing))]


def _objects(state: State[Any], verb: Any, text: str) -> list[str]:
    battle, line = state.battle, text.rpartition(";")[2].strip().casefold()
    enemies = [unit for unit in battle.units if unit.seat != state.seat and battle.in_play(unit)]
    for band in battle.warbands(state.seat):
        if band.standing and line.startswith((band.name.casefold(), *(unit.name.casefold() for unit in band.standing))):
            enemies = nearest_first(battle, band.standing[0], enemies)
            break
    bands = list(dict.fromkeys(battle.warband_of(enemy).name for enemy in enemies))
    if isinstance(verb, Attacks):
        return [*([NEAREST] if battle.board else []), *dict.fromkeys((*bands, *(enemy.name for enemy in enemies)))]
    return [*(f"toward {name}" for name in bands[:8]), *COMPASS, "forward"] if verb.takes_a_way else []
