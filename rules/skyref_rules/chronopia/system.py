"""Chronopia's record in the registry."""

from fractions import Fraction

from skyref_rules.army.unit import check_standing
from skyref_rules.board.state import Terrain
from skyref_rules.chronopia import clauses, cues, heights, interrupts, looking, moving, readings, turn_readings, wounds
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.model import Model
from skyref_rules.core.ruling import Referee
from skyref_rules.dice.expression import Request
from skyref_rules.league import clauses as league_clauses
from skyref_rules.league import cues as league_cues
from skyref_rules.league import readings as league_readings
from skyref_rules.play.action import Ruled, State
from skyref_rules.play.losses import Lose, Wound
from skyref_rules.play.moves import Place
from skyref_rules.play.system import Sight, System

_USUAL_TURNS = 6
_MOST_NAMED = 6


class ChronopiaSystem(System[Chronopia]):
    name = "chronopia"
    battle = Chronopia
    clauses = (clauses, league_clauses)
    readings = (readings, turn_readings, league_readings)
    cues = (cues.CUES, league_cues.CUES)
    has_league = True

    def usual_turns(self, ref: Referee) -> int:
        ref.say(f"With no other end agreed, it lasts {_USUAL_TURNS} turns.", league_clauses.GAME_END)
        return _USUAL_TURNS

    def vp(self, battle: Chronopia, seat: int, turn: int | None = None) -> Fraction:
        return battle.vp(seat, turn)

    def wound(self, ref: Referee, state: State[Chronopia], action: Wound) -> Ruled[Chronopia]:
        return _harm(ref, state, [state.battle.unit(unit) for unit in action.units], action.wounds)

    def lose(self, ref: Referee, state: State[Chronopia], action: Lose) -> Ruled[Chronopia]:
        return _harm(ref, state, action.named(state), None)

    def place(self, ref: Referee, state: State[Chronopia], action: Place) -> Ruled[Chronopia]:
        ruled = super().place(ref, state, action)
        for unit in action.units:
            moving.check_not_buried(ref, ruled.state.battle, ruled.state.battle.unit(unit))
        return ruled

    def command_distance(self, ref: Referee) -> Fraction:
        return ref.number(readings.COMMAND_DISTANCE)

    def note_height(self, ref: Referee, terrain: Terrain, *, measured: bool) -> None:
        heights.note_height(ref, terrain, measured=measured)

    def check_roll(self, ref: Referee, state: State[Chronopia], request: Request, *, bare: bool) -> None:
        interrupts.check_free(ref, state.battle, state.seat)

    def look(self, ref: Referee, battle: Chronopia, shooter: Model, target: Model) -> Sight:
        view, ruling = looking.look(ref, battle, shooter, target)
        blockers = tuple(thing.name if isinstance(thing, Terrain) else thing.unit for thing in view.blockers)
        return Sight(ruling, view.outline, blockers)


def _harm(ref: Referee, state: State[Chronopia], models: list[Model], count: int | None) -> Ruled[Chronopia]:
    """With no count, the models lose every Wound."""
    check_standing(ref, *models)
    ref.stop_if_objected()
    battle, fates = state.battle, []
    for model in models:
        battle, fate = wounds.wound(ref, battle, model, count or model.wounds_left, state.match.turn)
        fates.append(fate)
    more = f" And {len(fates) - _MOST_NAMED} more." if len(fates) > _MOST_NAMED else ""
    return Ruled(state.with_battle(battle), " ".join(fates[:_MOST_NAMED]) + more)
