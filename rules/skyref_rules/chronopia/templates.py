"""A template, and the models on Wait that dive from under it."""

from typing import Annotated

from pydantic import BeforeValidator

from skyref_rules.army.locating import board_of
from skyref_rules.board import geometry
from skyref_rules.board.reading import read_shape
from skyref_rules.board.state import Shape
from skyref_rules.chronopia import interrupts, waiting
from skyref_rules.chronopia import turn_readings as base
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.marks import player
from skyref_rules.core.ruling import Referee
from skyref_rules.match.turns import waiting_on
from skyref_rules.play.action import Action, Ruled, State


def _from_text(shape: object) -> object:
    return read_shape(shape) if isinstance(shape, str) else shape


class Template(Action):
    """Lay a harmful template over some named models, or as a shape on the board."""

    game = Chronopia

    units: tuple[int, ...] = ()
    shape: Annotated[Shape | None, BeforeValidator(_from_text)] = None

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        battle = state.battle
        if state.match.refereed:
            interrupts.check_free(ref, battle, state.seat)
            waited = waiting_on(state.match, battle)
            if waited is not None and waited != state.seat:
                ref.forbid(f"It is {player(waited)}'s move, so the template is theirs to lay.", base.ACTIVATION)
        if self.units:
            under = [battle.unit(unit) for unit in self.units]
        elif self.shape:
            board_of(battle)
            pieces = geometry.inside(self.shape, (piece for _, piece in battle.placed()))
            under = [battle.unit(piece.unit) for piece in pieces]
        elif battle.board:
            raise Missing("shape", "Give the template's shape, like circle 10,14 3, or name the units under it.")
        else:
            raise Missing("units", "Name the units under the template, or on a board give its shape.")
        battle, ruling = waiting.template(ref, battle, under, self.shape)
        return Ruled(state.with_battle(battle), ruling.answer)
