"""Putting units on the board and moving them. Who may do so is the same in every game, and the rest is each game's."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Self

from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.board.plane import XY
from skyref_rules.board.state import Point
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import about
from skyref_rules.core.events import Crashed, Moved
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee
from skyref_rules.movement import deploying
from skyref_rules.movement.route import Route
from skyref_rules.movement.route_reading import read_route
from skyref_rules.movement.snapping import in_their_shape
from skyref_rules.play import words
from skyref_rules.play.action import Action, B, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Extra, Options
from skyref_rules.play.fields import (
    SEVERAL_UNITS,
    Actors,
    Facing,
    Finds,
    Measure,
    Modifier,
    Name,
    Size,
    Spot,
    Suggests,
    may,
    need,
    some_units,
)


def route_in(option: str) -> Finds:
    def find(context: Context[Any], text: str) -> Route:
        battle = context.armies()
        if context.seat is None:
            context.ref.refuse(words.not_a_player())
        with about(option):
            return read_route(text, battle, context.seat)

    return Finds(find)


class Move(Action, kind="play.Move"):
    """Move a unit or a warband, for one action

    A game ignores the fields that it has no use for. A forced move may be of the enemy's units.
    """

    extras = (Extra("facing", Facing, "The way it ends up facing", before="mv"),)

    units: Actors = need("A unit, a warband or a group", option="unit")
    route: Annotated[Route, route_in("path"), Suggests(routes=True)] = need(
        "Like 3 north, toward Ogre, contact Ogre, wheel left 45, or points: 12,14 15,20", option="path"
    )
    altitude: Measure | None = may("Chronopia: the altitude it ends at")
    run: bool = may("Chronopia or another wargame: it runs or accelerates", False)
    forced: bool = may("A spell, the weather or a combat result moves it", False)
    mv: Name | None = may("Chronopia: its MV, if the army list lacks it")
    size: Size | None = may("Chronopia: its SZ for a crash, if the army list lacks it")
    flight: Measure | None = may("Monster Island: its Flight score, if the army list lacks it")
    over: bool | None = may("Monster Island or another wargame: whether it passes above buildings and bases")
    on_foot: bool = may("Monster Island: it is not flying on this move", False)
    modifier: Modifier = 0

    @classmethod
    def from_options(cls, context: Context[Any], options: Options) -> Self:
        if options.get("forced"):
            options = {**options, "units": some_units("any").find(context, options["units"])}
        move = super().from_options(context, options)
        return move.but(route=move.route.but(facing=options["facing"])) if "facing" in options else move

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        units = [state.battle.unit(unit) for unit in self.units]
        check_standing(ref, *units)
        if not self.forced:
            check_own(ref, state.seat, *units)
        elif state.match.refereed:
            state.system.check_no_question_is_open(ref, state)
        ref.stop_if_objected()
        if self.forced and _needs_consent(state, units):
            what = self._foreseen(ref, state, units)
            ref.claim(what)
            if not state.match.refereed:
                state.need_agreement(ref, what)
        return state.system.move(ref, state, self, dice)

    def _foreseen(self, ref: Referee, state: State[Any], units: list[Any]) -> Message:
        """Try it with no dice, to say what it comes to, and so that nobody is asked about a move that is refused."""
        with ref.only_checking():
            after = state.system.move(ref, state, self, None).state.battle
            length = max((event.distance for event in ref.events if isinstance(event, Moved)), default=0)
            crashes = [(after.unit(event.unit), event.damage) for event in ref.events if isinstance(event, Crashed)]
        ref.stop_if_objected()
        end = board_of(after).piece(units[0].id)
        return words.forced_move(battle=state.battle, units=units, to=end and end.at, length=length, crashes=crashes)


class Place(Action, kind="play.Place"):
    """Put a unit, or a whole warband, on the board

    No distance is checked.
    """

    set_up = True

    units: Actors = need(SEVERAL_UNITS, option="unit")
    at: Spot = need("Where its centre goes, like 10,14")
    facing: Facing | None = may("Like N or 90, clockwise from the top")
    keeps_shape: bool = False
    """If they are on the board already, they stand as they did, and are not formed up afresh."""

    def set_down(self, ref: Referee, battle: B, command: Fraction | None = None) -> B:
        units = [battle.unit(unit) for unit in self.units]
        if self.keeps_shape and all(map(battle.piece, units)):
            pieces = in_their_shape([piece_of(battle, unit) for unit in units], self.at, self.facing)
            return deploying.set_down(ref, battle, pieces)
        return deploying.place(ref, battle, units, self.at, self.facing, command)

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        battle = state.battle
        units = [battle.unit(unit) for unit in self.units]
        check_standing(ref, *units)
        ruled = state.system.place(ref, state, self)
        again = [unit for unit in units if battle.piece(unit)]
        if again and state.match.begun:
            ref.say(words.placed_again())
        if again and _needs_consent(state, again):
            state.need_agreement(ref, words.placing_proposed(battle=battle, units=units, at=self.at))
        return ruled


@dataclass(frozen=True)
class Drag:
    """What a finger does to some units, which is only near what the player means."""

    units: tuple[int, ...]
    to: XY | None = None
    """Where the finger is. With none, they only turn or climb."""
    held: int | None = None
    """The unit under the finger. By default it is the one that guides the others."""
    leeway: float = 0
    """How far the finger may be from what it means."""
    via: tuple[Point, ...] = ()
    """The points that the guide passes through first."""
    run: bool = False
    on_foot: bool = False
    altitude: Fraction | None = None
    facing: Fraction | None = None


def _needs_consent(state: State[Any], units: list[Any]) -> bool:
    """For moving units by hand: the enemy's once the board is in play, and anybody's in a refereed game."""
    enemies = any(unit.seat != state.seat for unit in units)
    return state.match.refereed or (enemies and state.match.board_in_play)
