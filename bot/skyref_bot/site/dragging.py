"""What a drag comes to, as a step for the draft and a picture for under the finger; and how far picked units can go."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from skyref_bot.model.game import Game
from skyref_bot.model.ticket import Key
from skyref_bot.site import taps
from skyref_bot.site.planning import drafted
from skyref_bot.site.steps import Draft, DraggedStep, DragQuestion, OfferedStep, PlaceStep
from skyref_bot.site.words import shown, without_advice
from skyref_bot.web.drawing import Json, number, spot
from skyref_rules import referee
from skyref_rules.board.plane import XY
from skyref_rules.board.state import show_point
from skyref_rules.core.events import Moved
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.movement.marching import MOST_MOVERS
from skyref_rules.orders.dragged import dragging, nearest_legal
from skyref_rules.orders.preview import Preview
from skyref_rules.play.action import State
from skyref_rules.play.deployment import zone_of
from skyref_rules.play.judging import judge
from skyref_rules.play.moves import Drag
from skyref_rules.play.placing import nearest_place

if TYPE_CHECKING:
    from skyref_rules.play.dragging import Dragging

_NEAR_ENOUGH = 0.3


def drag_json(game: Game, seat: int, asked: DragQuestion, key: Key) -> Json:
    """With no step, nothing near the finger is legal, or else it has come back to where they stand."""
    state = _state_after(game, seat, asked)
    drag = asked.finger.drag(state)
    if asked.placing or state.system.is_placed_by_hand(state.battle, drag.units):
        # A change to the table is never left as a plan.
        return _placed(game, _state_after(game, seat, asked.model_copy(update={"planning": False})), drag)
    found = nearest_legal(state, drag)
    why = _why(game, found.refusal)
    # A charge at one enemy may come to a charge at another that is in the way.
    if found.refused and found.refused.bound_for and not any(task.bound_for for task in found.tasks):
        why = f"No {found.refused.verb if found.refused.targets else 'contact'}. {why}"
    if found.preview is None:
        return {"why": why}
    seen, moves, movers = found.preview, found.moves, dragging(state, drag)
    ways = {move.unit: [spot(point) for point in move.path] for move in moves}
    step = DraggedStep(
        kind="dragged", finger=asked.finger, comes_to=tuple(OfferedStep.of(task, key) for task in found.tasks)
    )
    # A bend goes on from the end of the guide's way. Stands that come down have none.
    way = ways.get(movers.pieces[0].unit, [])[1:] if moves else []
    return {
        "step": step.model_dump(exclude_none=True) | {"way": way},
        "ends": _ends(seen.state, drag.units),
        "ways": list(ways.values()),
        "targets": list({target for _, target in seen.attacks}),
        "figure": _figure(state, seen, moves, movers.gait.actions),
        "what": shown("; ".join(seen.lines), game.names),
        "why": why or ("That is the nearest that the rules allow." if _falls_short(seen.state, drag) else ""),
    }


def reach_json(game: Game, seat: int, asked: DragQuestion) -> Json:
    """The ground that a drag could take some units over."""
    state = _state_after(game, seat, asked)
    if (movers := _movers(state, asked.finger.drag(state))) is None:
        return {"areas": [], "headings": []}
    return {"areas": list(map(_lines, movers.reach())), "headings": _lines(movers.headings())}


def gaits_json(state: State[Any], units: tuple[int, ...]) -> Json:
    """Those that they all have, at the pace of the slowest, and which of the units follows a path."""
    movers = _movers(state, Drag(units))
    if not (movers and movers.is_on_the_board and movers.gaits):
        return {}
    gaits = [
        {
            "name": gait.name,
            "run": gait.run,
            "on_foot": gait.on_foot,
            "reach": number(gait.reach) if gait.reach else 0,
            "actions": gait.actions,
            "ceiling": number(gait.ceiling),
        }
        for gait in movers.gaits
    ]
    return {"guide": movers.pieces[0].unit, "origin": spot(movers.pieces[0].at), "gaits": gaits}


def zones_json(game: Game, own: int) -> list[Json]:
    """Where each side deploys, for as long as nobody has moved."""
    if game.battle.board is None or game.match.refereed or not game.match.is_at_its_start:
        return []
    state = referee.state_of(game.position, 0)
    zones = {seat: zone_of(state, seat) for seat in game.match.players}
    return [{"seat": seat, "own": seat == own, "points": list(map(spot, zone.points))} for seat, zone in zones.items()]


def _state_after(game: Game, seat: int, draft: Draft) -> State[Any]:
    position = drafted(game, seat, draft.steps, planning=draft.planning).position
    return referee.state_of(position, seat, taps.circumstances(game, seat))


def _movers(state: State[Any], drag: Drag) -> "Dragging[Any] | None":
    return dragging(state, drag) if state.battle.board and len(drag.units) <= MOST_MOVERS else None


def _placed(game: Game, state: State[Any], drag: Drag) -> Json:
    place = nearest_place(state, drag)
    judged = judge(Referee(state.match.settings), replace(state, agreed=True), place, None)
    if not judged.ruling.allowed:
        return {"why": _why(game, judged.ruling)}
    facing = None if place.facing is None else int(place.facing)
    step = PlaceStep(kind="place", units=place.units, at=(float(place.at[0]), float(place.at[1])), facing=facing)
    return {
        "step": step.model_dump(exclude_none=True),
        "ends": _ends(judged.ruled.state, place.units),
        "figure": show_point((round(place.at[0], 1), round(place.at[1], 1))),
    }


def _ends(after: State[Any], units: Sequence[int]) -> list[Json]:
    pieces = filter(None, (after.battle.piece(after.battle.unit(unit)) for unit in units))
    return [{"id": piece.unit, "at": spot(piece.at), "facing": number(piece.facing)} for piece in pieces]


def _figure(state: State[Any], seen: Preview, moves: Sequence[Moved], actions: int) -> str:
    """Such as `5.2" · 2 of 2 actions`."""
    if not moves:
        return ""
    far, ref = state.battle.length(round(max(move.distance for move in moves), 1)), Referee(state.match.settings)

    def left(at: State[Any], unit: int) -> int:
        return at.turns.actions_left(ref, at.battle, at.battle.unit(unit)) or 0

    spent = max(left(state, move.unit) - left(seen.state, move.unit) for move in moves)
    return f"{far} · {spent} of {actions} actions" if spent and actions > 1 else far


def _falls_short(after: State[Any], drag: Drag) -> bool:
    held = None if drag.held is None else after.battle.piece(after.battle.unit(drag.held))
    return bool(held and drag.to and math.dist(held.centre, drag.to) > held.reach + drag.leeway + _NEAR_ENOUGH)


def _why(game: Game, refusal: Ruling | None) -> str:
    if refusal is None:
        return ""
    reason = refusal.objections[0].text if refusal.objections else refusal.answer
    return without_advice(shown(reason, game.names))


def _lines(lines: Iterable[Sequence[XY]]) -> list[list[XY]]:
    return [[(round(x, 2), round(y, 2)) for x, y in line] for line in lines]
