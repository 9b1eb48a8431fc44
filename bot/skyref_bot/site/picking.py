"""What the page shows for the units that a player has picked, and for the enemy that they have tapped."""

import math
from collections.abc import Sequence
from typing import Any

from skyref_bot.calls.wording import invalid, worded
from skyref_bot.model.game import Game
from skyref_bot.model.ticket import Key
from skyref_bot.site import taps
from skyref_bot.site.dragging import gaits_json
from skyref_bot.site.offering import offers_json
from skyref_bot.site.planning import drafted
from skyref_bot.site.steps import Pick, known_units
from skyref_bot.site.words import reply_json, shown
from skyref_bot.web.drawing import Json, spot
from skyref_rules import referee
from skyref_rules.board import geometry
from skyref_rules.core.errors import Unreadable
from skyref_rules.play.action import State
from skyref_rules.play.menu import Menu


def pick_json(game: Game, seat: int | None, pick: Pick, key: Key) -> Json:
    """As things would stand after the draft. A watcher gets the facts, and nothing to do."""
    position = game.position if seat is None else drafted(game, seat, pick.steps, planning=pick.planning).position
    state = referee.state_of(position, seat or 0, taps.circumstances(game, seat or 0))
    units = [state.battle.unit(unit) for unit in known_units(state, pick.units)]
    is_own = all(unit.seat == seat for unit in units)
    answer: Json = {
        "about": shown(_about(game, state, units), game.names),
        "offers": offers_json(game, state, pick, key) if is_own else [],
    }
    if pick.target is not None:
        target = state.battle.unit(known_units(state, (pick.target,))[0])
        can_attack = any(offer.get("attacks") for offer in answer["offers"])
        if can_attack and all(state.battle.gap(unit, target) == 0 for unit in units):
            # Range and sight are for a shot, and would read as a refusal of the blow.
            return answer | {"about": shown(_about(game, state, [target]), game.names)}
        return answer | _look(game, state, units, target.id)
    answer["is_spent"] = not any(state.turns.can_act(game.referee(), state.battle, unit) for unit in units)
    return answer | gaits_json(state, known_units(state, pick.units)) | {"group": _largest_group(state, pick.units)}


def _largest_group(state: State[Any], picked: Sequence[int]) -> list[int]:
    """The most units that could act along with these, such as a line of stands from several warbands."""
    groups = (list(group) for group in Menu(state).actors() if set(picked) <= set(group))
    return max(groups, key=len, default=[])


def _about(game: Game, state: State[Any], units: Sequence[Any]) -> str:
    if len(units) > 1:
        return ""
    return " · ".join(filter(None, [units[0].stat_line(), units[0].condition()]))


def _look(game: Game, state: State[Any], units: Sequence[Any], target_id: int) -> Json:
    """From whichever of the units is nearest."""
    battle, target = state.battle, state.battle.unit(target_id)
    end = battle.piece(target)
    placed = [(unit, piece) for unit in units if unit.id != target_id and (piece := battle.piece(unit))]
    if end is None or not placed:
        return {}
    shooter, _ = min(placed, key=lambda each: (geometry.gap(each[1], end), math.dist(each[1].at, end.at)))
    try:
        sight = state.system.look(game.referee(), battle, shooter, target)
    except Unreadable as error:
        return {"look": reply_json(invalid(error), game.names)}
    return {
        "about": shown(_about(game, state, [target]), game.names),
        "look": reply_json(worded(sight.ruling), game.names),
        "shooter": shooter.id,
        "corridor": [spot(point) for point in sight.outline],
        "blockers": list(sight.blockers),
    }
