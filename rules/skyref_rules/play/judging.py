"""The one way that any action is ruled on, whoever asks and whether or not there are dice."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from skyref_rules.core.dice import Dice
from skyref_rules.core.messages import together
from skyref_rules.core.ruling import Objected, Referee, Ruling
from skyref_rules.match.state import Match
from skyref_rules.play import claims, words
from skyref_rules.play.action import Action, NeedsAgreement, Ruled, State
from skyref_rules.play.deployment import only_deploys
from skyref_rules.play.turn import start_any_turn


@dataclass(frozen=True)
class Judged:
    ruling: Ruling
    ruled: Ruled[Any]
    """Its state is the old one unless the ruling allows the action."""
    undoable: bool = False


def check_seat(ref: Referee, match: Match, seat: int, *, set_up: bool = False, when_held: bool = False) -> None:
    """Refuse a seat that cannot do anything just now."""
    if match.stage == "over":
        ref.refuse(words.game_over())
    if seat in match.out or not 0 <= seat < match.seats:
        ref.refuse(words.not_a_player())
    if seat in match.invited:
        ref.refuse(words.invitation_not_accepted())
    if match.stage == "inviting" and not set_up:
        ref.refuse(words.game_not_started())
    if match.result and not when_held:
        ref.refuse(words.result_held(held_by=match.held_by))


def judge(ref: Referee, state: State[Any], action: Action, dice: Dice | None) -> Judged:
    ref.refereed, ref.moderated = state.match.refereed, state.match.terms.is_moderated
    check_claims = partial(_check_claims, ref, state)
    guarded = None if dice is None else _GuardedDice(ref, dice, check_claims)
    try:
        check_seat(ref, state.match, state.seat, set_up=action.set_up, when_held=action.when_held)
        if action.game and not isinstance(state.battle, action.game):
            ref.refuse(words.wrong_game(wanted=action.game.title, played=state.battle.title))
        if action.outside_the_turn and state.match.refereed:
            state.system.check_no_question_is_open(ref, state)
        if modifier := action.favourable_modifier(state):
            ref.claim(words.modifier_claimed(modifier=modifier))
        ruled = action.rule(ref, state, guarded)
        if not (ref.objects or (guarded and guarded.drawn)):
            check_claims()
    except Objected:
        ruled = Ruled(state)
    except NeedsAgreement as need:
        # One agreement covers the whole action, so it has to name the claims too.
        also = [claim for claim in ref.claims if claim not in need.covers]
        summary = words.proposed_with(proposed=need.summary, claims=also)
        return Judged(
            replace(ref.ruling(words.needs_agreement(summary=summary)), allowed=False, proposed=summary, events=()),
            Ruled(state),
        )
    rolled = bool(guarded and guarded.drawn)
    if ref.objects:
        assert not rolled, "a refusal must never follow a drawn die"
        remedies = (remedy for objection in ref.objections for remedy in objection.remedies)
        return Judged(ref.ruling(), Ruled(state, next=(*remedies, *ruled.next)))
    after = start_any_turn(ref, state, _noted(state, ruled.state, action, rolled=rolled))
    # In a free game a wound given by hand can still be undone, so it ends nothing until the turn does.
    if (rolled or after.match.refereed) and not after.match.result:
        after = after.system.ended_by(ref, after)
    turn_ended = after.match.turn != state.match.turn or after.match.result is not None
    undoable = not (ruled.final or rolled or turn_ended)
    said = together(ruled.answer, words.claimed(seat=state.seat, claims=ref.claims)) if ref.claims else ruled.answer
    return Judged(ref.ruling(said), replace(ruled, state=after), undoable)


def _check_claims(ref: Referee, state: State[Any]) -> None:
    if ref.claims and claims.must_be_agreed(state.match) and not (state.agreed or state.trusted):
        # The working so far tells of things that have not happened.
        ref.steps, ref.facts = [], {}
        raise NeedsAgreement(claims.proposed(state, ref.events, ref.claims), covers=ref.claims)


def _noted(before: State[Any], after: State[Any], action: Action, *, rolled: bool) -> State[Any]:
    """Record in the match what any action implies: that play has begun, or that Ready must be said again."""
    match = after.match
    if rolled and not match.begun:
        match = match.but(begun=True)
    if match.new_board and (rolled or _handed_over(before.match, match)):
        match = match.but(new_board=False)
    if (match.fresh_turn or match.ready) and after.battle is not before.battle and after.battle != before.battle:
        if not action.set_up and match.fresh_turn:
            match = match.but(fresh_turn=False)
        # Later in a game, a Ready is for the next turn, and lasts through the rest of this one.
        if match.ready and not match.refereed and (action.set_up or before.match.is_at_its_start):
            # Whoever said Ready with the other army still to deploy was expecting that much.
            is_expected = action.set_up and only_deploys(before, after)
            match = match.but(ready=tuple(seat for seat in match.ready if is_expected and seat != before.seat))
    return after if match is after.match else after.with_match(match)


def _handed_over(before: Match, after: Match) -> bool:
    return (before.to_move, before.ended_turn, before.turn) != (after.to_move, after.ended_turn, after.turn)


class _GuardedDice:
    """Gives no die to an action that the referee objects to or that waits for agreement, so neither has seen one."""

    def __init__(self, ref: Referee, dice: Dice, check_claims: Callable[[], None]) -> None:
        self._ref, self._dice, self._check_claims = ref, dice, check_claims
        self.drawn = 0

    @property
    def exhausted(self) -> bool:
        return self._dice.exhausted

    def roll(self, sides: int) -> int:
        self._ref.stop_if_objected()
        if not self.drawn:
            self._check_claims()
        face = self._dice.roll(sides)
        self.drawn += 1
        return face
