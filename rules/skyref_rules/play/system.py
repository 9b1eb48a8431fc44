"""The record of one game: all that the rest of Skyref knows of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from skyref_rules.army.battle import piece_of
from skyref_rules.board import geometry
from skyref_rules.board.corridor import corridor_between
from skyref_rules.board.state import Board, Point, Terrain
from skyref_rules.core.basis import OwnRule
from skyref_rules.core.dice import Dice
from skyref_rules.core.rulebook import Rulebook
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.dice.expression import Request
from skyref_rules.match.state import Match
from skyref_rules.movement.going import Going
from skyref_rules.movement.marching import plan
from skyref_rules.play import words
from skyref_rules.play.action import Action, B, Offer, Ruled, State
from skyref_rules.play.gaits import Gait
from skyref_rules.play.losses import Lose, tally
from skyref_rules.play.offering import Offering
from skyref_rules.play.owed import Owed
from skyref_rules.play.turn_policy import TurnPolicy
from skyref_rules.play.valuation import Valuation

if TYPE_CHECKING:
    from skyref_rules.coaching.lesson import Lesson
    from skyref_rules.orders.verb import OrderGrammar
    from skyref_rules.play.dragging import Dragging
    from skyref_rules.play.moves import Drag, Move, Place


@dataclass(frozen=True)
class Sight:
    """A ruling on what one unit can see of another, with what a picture needs to show it."""

    ruling: Ruling
    outline: Sequence[Point] = ()
    blockers: tuple[str | int, ...] = ()
    """Terrain by name, and units by id."""


class System(Generic[B]):
    """Each game subclasses this once. The methods here are what a game gets if its rules say nothing."""

    name: ClassVar[str]
    battle: type[B]
    grammar: OrderGrammar[B]
    """What an order can say."""
    offering: type[Offering[B]] = Offering
    """What it puts on the menu."""
    valuation: type[Valuation[B]] = Valuation
    """How the computer opponent values a position."""
    rulebooks: ClassVar[tuple[Rulebook, ...]] = ()
    """One for each document that it cites."""
    own_rules: ClassVar[tuple[OwnRule, ...]] = ()
    free_turn: TurnPolicy[B] = TurnPolicy()
    refereed_turn: TurnPolicy[B] = TurnPolicy()
    has_league: ClassVar[bool] = False
    """Whether it keeps Victory Points, which decide the winner and the league's standings."""
    blurb: ClassVar[str] = ""
    """What its practice game is like, for someone who is choosing one."""
    lessons: ClassVar[tuple[Lesson, ...]] = ()
    """What a first practice game coaches."""
    sample_army: ClassVar[str] = ""
    """A made-up list with every stat that refereed play needs, for trying Skyref."""
    practice_armies: ClassVar[tuple[str, str]] = ("", "")
    """Two more, which are a fair match and make a short game: the player's, and the computer opponent's."""

    def usual_turns(self, ref: Referee) -> int | None:
        """The turn limit of a game for which no end was agreed."""
        return None

    def vp(self, battle: B, seat: int, turn: int | None = None) -> Fraction:
        """A side's Victory Points, in one turn or in all."""
        return Fraction(0)

    # The actions that every game has, and that each rules on in its own way.

    def harm(self, ref: Referee, state: State[B], units: Sequence[Any], count: int | None) -> Ruled[B]:
        """Wounds that the players record themselves. With no count, the units lose every one."""
        return tally(ref, state, units, count)

    def lose(self, ref: Referee, state: State[B], action: Lose) -> Ruled[B]:
        return self.harm(ref, state, action.named(state), None)

    def move(self, ref: Referee, state: State[B], action: Move, dice: Dice | None) -> Ruled[B]:
        """Any distance, measured. `Move` has checked that the units stand, and that the seat may move them."""
        battle = state.battle
        units = [battle.unit(unit) for unit in action.units]
        planned = plan(ref, battle, units, action.route, self.going(battle, action))
        ref.note(distance=planned.distance)
        ref.record(*planned.events)
        answer = words.moved(battle=battle, units=units, distance=planned.distance, to=planned.guide.end.at)
        return Ruled(state.with_battle(planned.after), answer)

    def going(self, battle: B, action: Move) -> Going[Any]:
        """What stops the usual move."""
        return Going()

    def wounds_owed(self, ref: Referee, battle: B, unit: Any) -> int:
        """How many of a unit's wounds an attack has left for the players to settle by their book."""
        return 0

    def check_no_question_is_open(self, ref: Referee, state: State[B]) -> None:
        """Object if play is held for an answer, such as whether a model interrupts."""

    def place(self, ref: Referee, state: State[B], action: Place) -> Ruled[B]:
        battle = state.battle
        units = [battle.unit(unit) for unit in action.units]
        after = action.set_down(ref, battle, self.command_distance(ref))
        return Ruled(state.with_battle(after), words.placed(battle=battle, units=units, at=action.at))

    def check_roll(self, ref: Referee, state: State[B], request: Request, *, bare: bool) -> None:
        """Object to a plain `/roll`. A bare one names no dice and has no label."""

    def after_roll(self, ref: Referee, state: State[B], request: Request, total: int, *, bare: bool) -> State[B]:
        return state

    def dice_depend_on(self, battle: B, unit: Any) -> bool:
        """Whether its stats bear on a roll that has been made and not yet followed through."""
        return False

    def declining(self, state: State[B]) -> Action | None:
        """What `/decline` means when no proposal is open."""
        return None

    # The table.

    def deployment_depth(self, ref: Referee, board: Board) -> Fraction:
        """How far from its own edge `Deploy` may put an army."""
        ref.say(words.no_usual_depth())
        return board.depth / 4

    def deploys_behind(self, unit: Any) -> bool:
        """Whether `Deploy` puts it against the table's edge, like a camp."""
        return False

    def command_distance(self, ref: Referee) -> Fraction | None:
        """How close to its leader a warband is set down, if the game cares."""
        return None

    def note_height(self, ref: Referee, terrain: Terrain, *, measured: bool) -> None:
        """Say where a new piece of terrain's height came from."""
        if terrain.height and not measured:
            ref.say(words.usual_height())

    # Questions.

    def look(self, ref: Referee, battle: B, shooter: Any, target: Any) -> Sight:
        start, end = piece_of(battle, shooter), piece_of(battle, target)
        distance = geometry.gap(start, end)
        ruling = ref.ruling(words.apart(distance=distance), distance=distance, range=distance)
        return Sight(ruling, corridor_between(start, end).outline)

    def engaged_with(self, battle: B, unit: Any) -> list[Any]:
        """The enemies that a unit is at close quarters with."""
        if (piece := battle.piece(unit)) is None:
            return []
        near = battle.bases_within(geometry.bounds_around([piece]))
        touching = (battle.unit(other.unit) for other in near if not geometry.gap(piece, other))
        return [other for other in touching if other.seat != unit.seat]

    def gaits(self, ref: Referee, battle: B, unit: Any) -> list[Gait]:
        """The ways in which a unit moves, the usual one first."""
        return [Gait("Move")]

    def dragging(self, state: State[B], drag: Drag) -> Dragging[B]:
        """What it makes of a drag on the touch table. That needs libraries which are slow to load, so it waits."""
        from skyref_rules.play.dragging import Dragging

        return Dragging(state, drag)

    def is_placed_by_hand(self, battle: B, units: Sequence[int]) -> bool:
        """Whether some units come onto the table by `Place`, and not by a move of the game's own."""
        return not all(battle.piece(battle.unit(unit)) for unit in units)

    def crash(self, ref: Referee) -> Ruling | None:
        """Its answer to `/crash`, if that is not the usual one."""
        return None

    # The turn.

    def turns(self, match: Match) -> TurnPolicy[B]:
        return self.refereed_turn if match.refereed else self.free_turn

    def missing_stats(self, ref: Referee, battle: B, seat: int) -> dict[int, list[str]]:
        """The stats that refereed play will need and a side's list lacks, by unit id."""
        return {}

    def wanted_stats(self, ref: Referee, battle: B, seat: int) -> dict[int, list[str]]:
        """Those, and any that are worth asking for although Ready does not insist on them."""
        return self.missing_stats(ref, battle, seat)

    def ended_by(self, ref: Referee, state: State[B]) -> State[B]:
        """The state after an action, with the result if that has decided the game there and then."""
        return state

    def next_steps(self, ref: Referee, before: State[B], after: State[B]) -> tuple[Offer, ...]:
        """The buttons under a hand-over, or if the referee objects, under its refusal."""
        return ()

    def owed_step(self, ref: Referee, state: State[B]) -> Owed | None:
        """The next step of the latest action that is unfinished, such as a hit's armour test."""
        return None

    def has_an_interrupter(self, battle: B, seat: int) -> bool:
        """Whether a side could be asked to answer during the other's move."""
        return False

    def as_if_declined(self, state: State[B]) -> State[B]:
        """The state in which an action that must first be declared can be checked."""
        return state
