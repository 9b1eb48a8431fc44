"""Changing an army list."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from skyref_rules.army.listing import Listing
from skyref_rules.army.muster import enlist, notes_kept, only_fills_in, restated, roll_call
from skyref_rules.army.unit import Enlisted
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, about
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import counted
from skyref_rules.lists.files import read_army
from skyref_rules.lists.line import read_stats
from skyref_rules.match.state import Match
from skyref_rules.play import words
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.fields import OwnUnits, Sentence, need

_ECHOED = 12
_ASKED = 5


class AddUnits(Action, kind="play.AddUnits"):
    lists: tuple[str, ...]
    """Each is an army list as a player writes it."""

    set_up = True

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        vocabulary, terms = state.battle.vocabulary, state.match.terms
        if not self.lists:
            raise Missing("list", f"Give your units as list: or file:, one a line, like {code(vocabulary.example)}.")
        readings = [read_army(text, vocabulary) for text in self.lists]
        listings = [listing for reading in readings for listing in reading.listings]
        battle = enlist(ref, state.battle, state.seat, listings, costed=terms.league)
        ref.stop_if_objected()
        added = battle.units[len(state.battle.units) :]
        _ask(ref, [question for reading in readings for question in reading.questions])
        _echo(ref, added, whole=state.match.begun)
        for remark in (remark for reading in readings for remark in reading.remarks):
            ref.say(remark)
        _note_any_excess(ref, state.match, battle.side(state.seat))
        if state.match.begun:
            state.need_agreement(ref, words.units_proposed(added=added))
        warbands, points = len({battle.warband_of(unit).members[0].id for unit in added}), points_of(added)
        ref.note(added=len(added), warbands=warbands, points=points)
        noun = "stand" if vocabulary.typed_units else "model"
        answer = words.units_added(seat=state.seat, warbands=warbands, models=counted(len(added), noun), points=points)
        return Ruled(state.with_battle(battle), answer)


class EditUnits(Action, kind="play.EditUnits"):
    """Change a unit's stats"""

    set_up = True

    units: OwnUnits = need("A unit, or several with commas between", option="unit")
    stats: Sentence = need("As on an army list, like CC14 AR20 brace. -brace removes a trait")

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        before = [state.battle.unit(unit) for unit in self.units]
        with about("stats"):
            listing = read_stats(self.stats, state.battle.vocabulary, Listing(""))
            after = [restated(unit, listing) for unit in before]
        for unit in after:
            unit.check(ref)
        ref.stop_if_objected()
        needs_consent = any(_needs_consent(state, old, new) for old, new in zip(before, after, strict=True))
        _echo(ref, after, whole=needs_consent)
        for remark in notes_kept([listing]):
            ref.say(remark)
        edited = state.with_battle(state.battle.with_units(*after))
        for seat in {new.seat for old, new in zip(before, after, strict=True) if new.cost != old.cost}:
            _note_any_excess(ref, state.match, edited.battle.side(seat))
        if needs_consent:
            state.need_agreement(ref, words.edit_proposed(units=before, stats=self.stats))
        return Ruled(edited, words.units_changed(units=after, stats=self.stats))


class RemoveUnits(Action, kind="play.RemoveUnits"):
    """Take units off an army list. For a casualty use /wound or /lose"""

    set_up = True

    units: OwnUnits = need("A unit, or several with commas between", option="unit")

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        units = [state.battle.unit(unit) for unit in self.units]
        if _concerns_others(state, units):
            state.need_agreement(ref, words.removal_proposed(units=units))
        ref.note(removed=len(units))
        return Ruled(state.with_battle(state.battle.without(*units)), words.units_removed(units=units))


def points_of(units: Sequence[Enlisted]) -> Fraction:
    return sum((unit.cost for unit in units if unit.cost), Fraction(0))


def points_over_the_limit(match: Match, army: Sequence[Enlisted]) -> Fraction | None:
    """The army's points, if they are more than the game's."""
    total, limit = points_of(army), match.terms.points
    return total if limit and total > limit else None


def _note_any_excess(ref: Referee, match: Match, army: Sequence[Enlisted]) -> None:
    if points := points_over_the_limit(match, army):
        ref.say(words.now_over_the_points(points=points, limit=match.terms.points))


def size_of(units: Sequence[Enlisted]) -> str:
    """Such as "3 units, 54 points"."""
    total = points_of(units)
    return counted(len(units), "unit") + (f", {show(total)} points" if total else "")


def _ask(ref: Referee, questions: Sequence[str]) -> None:
    for question in questions[:_ASKED]:
        ref.say(question)
    if questions:
        ref.say(words.mend_the_list(more=len(questions[_ASKED:])))


def _echo(ref: Referee, units: Sequence[Enlisted], *, whole: bool) -> None:
    """Whoever is asked to agree has to see the whole list."""
    lines = roll_call(units)
    shown = lines if whole else lines[:_ECHOED]
    for line in shown:
        ref.say(line)
    if len(shown) < len(lines):
        ref.say(words.more_units())


def _needs_consent(state: State[Any], old: Enlisted, new: Enlisted) -> bool:
    """In play, a player may only fill in their own missing stats, and not when that could settle anything."""
    battle = state.battle
    if old.seat != state.seat or state.match.refereed:
        return True
    if not _concerns_others(state, [old]):
        return False
    # A base and a warband have defaults that play has relied on, so giving one is a change.
    if not only_fills_in(old, new) or (old.base, old.band) != (new.base, new.band):
        return True
    counts_as_lost = old.harmed or not battle.in_play(old)
    return (counts_as_lost and old.cost != new.cost) or state.system.dice_depend_on(battle, old)


def _concerns_others(state: State[Any], units: Sequence[Enlisted]) -> bool:
    """Even before play begins, nobody may change the enemy's units or erase a score."""
    return state.match.begun or any(unit.seat != state.seat or unit.harmed for unit in units)
