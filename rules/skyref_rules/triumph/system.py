"""Fantasy Triumph's record in the registry."""

from dataclasses import replace

from skyref_rules.army.deploying import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee
from skyref_rules.dice.expression import Request
from skyref_rules.play.action import Ruled, State
from skyref_rules.play.losses import Lose, Wound
from skyref_rules.play.system import Sight, System
from skyref_rules.triumph import casualties, clauses, combat, command, cues, readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.on_board import terrain_under
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import HIDING

_COMMAND_LABELS = ("command", "command points", "command point", "pips", "pip", "cp", "cps")


class TriumphSystem(System[Triumph]):
    name = "triumph"
    battle = Triumph
    clauses = (clauses,)
    readings = (readings,)
    cues = (cues.CUES,)

    def wound(self, ref: Referee, state: State[Triumph], action: Wound) -> Ruled[Triumph]:
        ref.refuse(f"Stands have no Wounds. For one that is destroyed, use {code('/lose')}.")

    def lose(self, ref: Referee, state: State[Triumph], action: Lose) -> Ruled[Triumph]:
        if action.units:
            battle, ruling = casualties.lose(ref, state.battle, action.named(state), action.points)
        elif action.points is not None:
            side = state.seat if action.side is None else action.side
            battle, ruling = casualties.lose_points(ref, state.battle, side, action.points)
        else:
            raise Missing("stands", "Name the stands that are lost, or give their points.")
        return Ruled(state.with_battle(battle), ruling.answer)

    def check_roll(self, ref: Referee, state: State[Triumph], request: Request, *, bare: bool) -> None:
        battle = state.battle
        if _is_command_roll(state, request, bare=bare) and battle.points_rolled is not None:
            ref.refuse(f"You have rolled command points this turn, and have {battle.points_left} left.")

    def after_roll(
        self, ref: Referee, state: State[Triumph], request: Request, total: int, *, bare: bool
    ) -> State[Triumph]:
        if not _is_command_roll(state, request, bare=bare):
            return state
        return state.with_battle(command.rolled(ref, state.battle, total))

    def look(self, ref: Referee, battle: Triumph, shooter: Stand, target: Stand) -> Sight:
        start, end = piece_of(battle, shooter), piece_of(battle, target)
        distance = geometry.gap(start, end)
        ref.note(distance=distance, range=distance)
        terrain = terrain_under(ref, battle, shooter), terrain_under(ref, battle, target)
        ruling = combat.shoot(ref, *terrain, target_flies=target.flies, shooter_flies=shooter.flies)
        under = (piece for base in (start, end) for piece in geometry.under(board_of(battle), base))
        blockers = () if ruling.allowed else tuple(piece.name for piece in under if piece.kind.value in HIDING)
        ruling = replace(ruling, answer=f"{ruling.answer} They are {show(distance)} MU apart.")
        return Sight(ruling, geometry.corridor(start, end, (), ()).outline, blockers)


def _is_command_roll(state: State[Triumph], request: Request, *, bare: bool) -> bool:
    """The mover's roll for command points is one so labelled, or a bare roll before any move."""
    if state.seat != state.match.to_move or request.repeats > 1 or request.target:
        return False
    untouched = not state.battle.points_spent and state.battle.points_rolled is None
    return request.label.casefold() in _COMMAND_LABELS or (bare and untouched)
