"""Fantasy Triumph's record in the registry."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.corridor import corridor_between
from skyref_rules.board.state import Board, Terrain
from skyref_rules.core.dice import Dice
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Referee
from skyref_rules.dice.expression import Request
from skyref_rules.play.action import Ruled, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.losses import Lose
from skyref_rules.play.moves import Drag, Move, Place
from skyref_rules.play.owed import Owed
from skyref_rules.play.system import Sight, System
from skyref_rules.triumph import casualties, movement, offers, readings, rulebook, turn, up, words
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.lessons import LESSONS
from skyref_rules.triumph.shooting import shot_in_question
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import HIDING
from skyref_rules.triumph.valuation import TriumphValuation
from skyref_rules.triumph.verbs import TriumphGrammar

if TYPE_CHECKING:
    from skyref_rules.play.dragging import Dragging


class TriumphSystem(System[Triumph]):
    name = "triumph"
    battle = Triumph
    grammar = TriumphGrammar()
    offering = offers.TriumphOffering
    valuation = TriumphValuation
    refereed_turn = turn.PlayerTurns()
    rulebooks = (rulebook,)
    blurb = "Battle lines of stands, whose flyers leave the table and land behind the enemy."
    lessons = LESSONS
    sample_army = "King (Knights) general; 4x Spear; 2x Archers; 2x Eagle (Bad Horse) fly; Camp"
    practice_armies = (
        """
        Queen (Knights) general; 3x Spear; 2x Archers
        2x Eagle (Javelin Cavalry) fly; Camp
        """,
        """
        Warlord (Elite Foot) general; 4x Warriors; 2x Raiders
        2x Drake (Knights) fly; Camp
        """,
    )

    def harm(self, ref: Referee, state: State[Triumph], units: Sequence[Stand], count: int | None) -> Ruled[Triumph]:
        ref.refuse(words.no_wounds())

    def lose(self, ref: Referee, state: State[Triumph], action: Lose) -> Ruled[Triumph]:
        return casualties.lose(ref, state, action)

    def move(self, ref: Referee, state: State[Triumph], action: Move, dice: Dice | None) -> Ruled[Triumph]:
        return movement.follow_route(ref, state, action)

    def place(self, ref: Referee, state: State[Triumph], action: Place) -> Ruled[Triumph]:
        return up.set_down(ref, state, action)

    def check_roll(self, ref: Referee, state: State[Triumph], request: Request, *, bare: bool) -> None:
        if turn.is_command_roll(state, request, bare=bare):
            turn.check_command_roll(ref, state.battle, request)

    def after_roll(
        self, ref: Referee, state: State[Triumph], request: Request, total: int, *, bare: bool
    ) -> State[Triumph]:
        return turn.with_command_points(ref, state, total) if turn.is_command_roll(state, request, bare=bare) else state

    def dice_depend_on(self, battle: Triumph, unit: Stand) -> bool:
        """While a result is owed, any stand may turn out to be in the way of a fall back."""
        return bool(battle.owed_results)

    def deployment_depth(self, ref: Referee, board: Board) -> Fraction:
        depth = ref.number(readings.DEPLOYMENT)
        ref.say(words.deployment_depth(depth=depth), readings.DEPLOYMENT)
        return depth

    def deploys_behind(self, unit: Stand) -> bool:
        return unit.camp

    def note_height(self, ref: Referee, terrain: Terrain, *, measured: bool) -> None:
        if terrain.height and not measured:
            ref.say(words.usual_height())

    def look(self, ref: Referee, battle: Triumph, shooter: Stand, target: Stand) -> Sight:
        start, end = piece_of(battle, shooter), piece_of(battle, target)
        distance = geometry.gap(start, end)
        ref.note(distance=distance, range=distance)
        ruling = shot_in_question(ref, battle, shooter, target, only_looking=True)
        under = (piece for base in (start, end) for piece in geometry.under(board_of(battle), base))
        blockers = () if ruling.allowed else tuple(piece.name for piece in under if piece.kind.value in HIDING)
        ruling = replace(ruling, said=together(ruling.said, words.distance_apart(distance=distance)))
        return Sight(ruling, corridor_between(start, end).outline, blockers)

    def gaits(self, ref: Referee, battle: Triumph, unit: Stand) -> list[Gait]:
        reach = unit.rate and movement.allowance(ref, unit.rate, (), None, flies=unit.flies)
        return [Gait("Move", reach, int(unit.id not in battle.moved), rigid=True)]

    def dragging(self, state: State[Triumph], drag: Drag) -> "Dragging[Triumph]":
        from skyref_rules.triumph.dragging import TriumphDragging

        return TriumphDragging(state, drag)

    def is_placed_by_hand(self, battle: Triumph, units: Sequence[int]) -> bool:
        return super().is_placed_by_hand(battle, units) and not all(battle.unit(unit).up for unit in units)

    def missing_stats(self, ref: Referee, battle: Triumph, seat: int) -> dict[int, list[str]]:
        return {stand.id: stand.missing() for stand in battle.side(seat) if not stand.lost and stand.missing()}

    def owed_step(self, ref: Referee, state: State[Triumph]) -> Owed | None:
        step = turn.owed(state)
        return step if step and step.choices else None
