"""Chronopia's record in the registry."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from skyref_rules.board.state import Board, Terrain
from skyref_rules.chronopia import offers, readings, rulebook, words
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import owed, reach
from skyref_rules.chronopia.flight import crashes, moves
from skyref_rules.chronopia.flight.airspace import check_not_buried
from skyref_rules.chronopia.flight.altitude import note_height
from skyref_rules.chronopia.flight.pace import rate
from skyref_rules.chronopia.lessons import LESSONS
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.shooting import sight
from skyref_rules.chronopia.turn import activation, policies
from skyref_rules.chronopia.turn.interrupts import Answer, as_if_declined
from skyref_rules.chronopia.valuation import ChronopiaValuation
from skyref_rules.chronopia.verbs import ChronopiaGrammar
from skyref_rules.core.dice import Dice
from skyref_rules.core.ruling import Referee
from skyref_rules.dice.expression import Request
from skyref_rules.league import clauses as league_clauses
from skyref_rules.league import rulebook as league_rulebook
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.moves import Drag, Move, Place
from skyref_rules.play.owed import Owed
from skyref_rules.play.system import Sight, System

if TYPE_CHECKING:
    from skyref_rules.play.dragging import Dragging

_USUAL_TURNS = 6


class ChronopiaSystem(System[Chronopia]):
    name = "chronopia"
    battle = Chronopia
    grammar = ChronopiaGrammar()
    offering = offers.ChronopiaOffering
    valuation = ChronopiaValuation
    free_turn = policies.FreeTurn()
    refereed_turn = policies.AlternatingWarbands()
    rulebooks = (rulebook, league_rulebook)
    has_league = True
    blurb = "A fantasy skirmish, in which flyers swoop on the warbands below."
    lessons = LESSONS
    sample_army = """
        Captain 30pts CC12 DAM9 LD13 AR18 MV4 SZ2 band=Guard leader
        3x Spearman 18pts CC11 DAM8 LD11 AR18 MV4 SZ2 brace band=Guard
        3x Archer 22pts CC8 RC12 DAM7 LD11 AR17 MV3 SZ2 range9/20/27 RDAM10
        Griffin 100pts W3 SZ4 CC14 DAM13 LD13 AR20 MV3/6:12 alt4
    """
    practice_armies = (
        """
        Warden 30pts CC12 DAM10 LD13 AR19 MV4 SZ2 band=Pikes leader
        3x Pikeman 18pts CC11 DAM9 LD11 AR18 MV4 SZ2 brace band=Pikes
        3x Bowman 22pts CC8 RC12 DAM7 LD11 AR17 MV3 SZ2 range9/15/20 RDAM10
        Griffin 100pts W3 SZ4 CC14 DAM13 LD13 AR20 MV3/6:12 alt4
        """,
        """
        Headman 30pts CC13 DAM10 LD12 AR18 MV4 SZ2 band=Reavers leader
        3x Reaver 18pts CC12 DAM10 LD10 AR17 MV4 SZ2 band=Reavers
        2x Slinger 18pts CC8 RC11 DAM7 LD10 AR16 MV4 SZ2 range8/12/16 RDAM9
        Troll 70pts W3 SZ4 CC12 DAM14 LD10 AR20 MV4
        Harpy 60pts W2 SZ2 CC12 DAM10 LD11 AR17 MV3/6:12 alt3
        """,
    )

    def usual_turns(self, ref: Referee) -> int:
        ref.say(words.usual_turns(turns=_USUAL_TURNS), league_clauses.GAME_END)
        return _USUAL_TURNS

    def vp(self, battle: Chronopia, seat: int, turn: int | None = None) -> Fraction:
        return battle.vp(seat, turn)

    def harm(
        self, ref: Referee, state: State[Chronopia], units: Sequence[Model], count: int | None
    ) -> Ruled[Chronopia]:
        return owed.record_wounds(ref, state, units, count)

    def wounds_owed(self, ref: Referee, battle: Chronopia, unit: Model) -> int:
        return owed.armour_tests_by_the_book(ref, battle, unit)

    def check_no_question_is_open(self, ref: Referee, state: State[Chronopia]) -> None:
        activation.check_no_question_is_open(ref, state.battle, state.seat)

    def move(self, ref: Referee, state: State[Chronopia], action: Move, dice: Dice | None) -> Ruled[Chronopia]:
        if action.forced:
            return crashes.rule_on_push(ref, state, action, dice)
        return moves.rule_on_move(ref, state, action)

    def place(self, ref: Referee, state: State[Chronopia], action: Place) -> Ruled[Chronopia]:
        ruled = super().place(ref, state, action)
        for unit in action.units:
            check_not_buried(ref, ruled.state.battle, ruled.state.battle.unit(unit))
        models = [state.battle.unit(unit) for unit in action.units]
        placed_again = [model for model in models if state.battle.piece(model)]
        after = reach.leave_contacts(ref, state.battle, ruled.state.battle, placed_again)
        after = policies.set_down(ref, after) if state.match.refereed else after
        return Ruled(state.with_battle(after), ruled.answer)

    def command_distance(self, ref: Referee) -> Fraction:
        return ref.number(readings.COMMAND_DISTANCE)

    def deployment_depth(self, ref: Referee, board: Board) -> Fraction:
        depth = ref.number(readings.DEPLOYMENT_DEPTH)
        ref.say(words.deployment_depth(depth=depth), readings.DEPLOYMENT_DEPTH)
        return depth

    def note_height(self, ref: Referee, terrain: Terrain, *, measured: bool) -> None:
        note_height(ref, terrain, measured=measured)

    def check_roll(self, ref: Referee, state: State[Chronopia], request: Request, *, bare: bool) -> None:
        activation.check_free(ref, state.battle, state.seat)

    def look(self, ref: Referee, battle: Chronopia, shooter: Model, target: Model) -> Sight:
        view, ruling = sight.look(ref, battle, shooter, target)
        blockers = tuple(thing.name if isinstance(thing, Terrain) else thing.unit for thing in view.blockers)
        return Sight(ruling, view.corridor.outline, blockers)

    def has_an_interrupter(self, battle: Chronopia, seat: int) -> bool:
        return any("interrupt" in model.traits and not model.destroyed for model in battle.side(seat))

    def engaged_with(self, battle: Chronopia, unit: Model) -> list[Model]:
        return battle.foes(unit)

    def gaits(self, ref: Referee, battle: Chronopia, unit: Model) -> list[Gait]:
        actions, ceiling = activation.actions_left(ref, battle, unit), Fraction(unit.mv.ceiling if unit.mv else 0)
        return [
            Gait(name, rate(ref, unit, flying=unit.airborne, run=run), actions, run=run, ceiling=ceiling)
            for name, run in (("Move", False), ("Run", True))
        ]

    def dragging(self, state: State[Chronopia], drag: Drag) -> "Dragging[Chronopia]":
        from skyref_rules.chronopia.dragging import ChronopiaDragging

        return ChronopiaDragging(state, drag)

    def dice_depend_on(self, battle: Chronopia, unit: Model) -> bool:
        return battle.is_owed_a_roll(unit)

    def declining(self, state: State[Chronopia]) -> Action | None:
        declared = state.battle.declaration
        asked = declared and not declared.interrupted and declared.seat != state.seat
        return Answer(interrupt=False) if asked else None

    # The turn.

    def missing_stats(self, ref: Referee, battle: Chronopia, seat: int) -> dict[int, list[str]]:
        return policies.missing_stats(ref, battle, seat)

    def owed_step(self, ref: Referee, state: State[Chronopia]) -> Owed | None:
        attacks = state.battle.attacks
        return owed.next_owed(ref, state.battle, attacks[-1]) if attacks else None

    def next_steps(self, ref: Referee, before: State[Chronopia], after: State[Chronopia]) -> tuple[Offer, ...]:
        return offers.next_steps(ref, before, after)

    def as_if_declined(self, state: State[Chronopia]) -> State[Chronopia]:
        return as_if_declined(state)
