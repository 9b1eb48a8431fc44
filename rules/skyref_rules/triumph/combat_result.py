"""The result of a combat: the usual one, who may pick another, and what each does to a stand."""

from typing import Literal, Self

from skyref_rules.board import geometry
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.events import Placed
from skyref_rules.core.messages import Message, together
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Options, Question
from skyref_rules.play.fields import may, need
from skyref_rules.triumph import clauses, fall_back, readings, words
from skyref_rules.triumph.battle import Choice, Clash, Outcome, Taken, Triumph
from skyref_rules.triumph.casualties import check_on_map, destroyed, sent_up
from skyref_rules.triumph.fall_back import Blocker, Plight, blocking
from skyref_rules.triumph.naming import StandOrFlyer, stand_meant
from skyref_rules.triumph.on_board import distance_between, enemies_of, touching_enemies
from skyref_rules.triumph.shooting import range_of, shooting_factor
from skyref_rules.triumph.stand import Stand

_LABELS: dict[Choice, str] = {
    "fall-back": "Fall back",
    "destroyed": "Destroyed",
    "evade": "Evade",
    "panic": "Panic",
    "none": "No effect",
}
_ANSWERS = {
    "up": words.result_up,
    "destroyed": words.result_destroyed,
    "falls-back": words.result_falls_back,
    "evades": words.result_evades,
    "panics": words.result_panics,
    "ignored": words.result_ignored,
}
_RETREATS: dict[Choice, Outcome] = {"fall-back": "falls-back", "evade": "evades", "panic": "panics"}
_NAME_THE_STAND = "Name the stand: whose lost combat has no effect."


class TakeResult(Action, Question, kind="triumph.TakeResult"):
    """What a combat result does to a stand

    It settles the combat that the stand has lost, if there is one, or takes the place of that combat's result.
    """

    game = Triumph

    result: Choice = need("The result")
    stand: StandOrFlyer | None = may("The stand that suffers it, of either side. Left out, the last combat's loser")
    order: Literal["open", "close"] | None = may("Its order")
    flies: bool | None = may("Whether it flies")
    shot: bool | None = may("The result came from distant shooting")
    blocked_by: Blocker | None = may("What is in the way of its fall back")
    blocker: StandOrFlyer | None = may("The stand in the way")
    of_entry: int | None = None
    """Makes it the result of that combat alone, so that an old button cannot be used on another."""

    @classmethod
    def from_options(cls, context: Context[Triumph], options: Options) -> Self:
        """A result that describes a stand is a question, and one that does not is for the player's own combat."""
        typed = super().from_options(context, options)
        if context.battle is None or typed.stand is not None or typed.order or typed.flies is not None:
            return typed
        battle = context.battle
        taken = [clash for clash in battle.open_results if clash in battle.combats and context.ref.refereed]
        results = battle.owed_results or taken
        losers = [clash.loser for clash in results if clash.seat == context.seat]
        return typed.but(stand=losers[-1]) if losers else typed

    def is_question(self, context: Context[Triumph]) -> bool:
        return not (isinstance(self.stand, int) or isinstance(self.blocker, int))

    def answer(self, context: Context[Triumph], dice: Dice | None) -> Ruling:
        ref = context.ref
        if self.result == "none":
            raise Missing("stand", _NAME_THE_STAND)
        if context.is_player:
            ref.say(words.result_only_asked())
        stand = None if self.stand is None else stand_meant(context, self.stand, flies=True)
        blocker = None if self.blocker is None else stand_meant(context, self.blocker, flies=True)
        plight = self._plight(ref, stand, blocker, shot=bool(self.shot))
        return ref.ruling(_announce(ref, self._outcome(ref, plight), None, plight))

    def rule(self, ref: Referee, state: State[Triumph], dice: Dice | None) -> Ruled[Triumph]:
        battle = state.battle
        stand = None if self.stand is None else battle.stand_or_type(self.stand, flies=True)
        clash = self._combat(state)
        if self.of_entry is not None and (clash is None or clash.entry != self.of_entry):
            ref.refuse(words.result_already_settled())
        if clash is None:
            return self._with_no_combat(ref, state, stand)
        if clash.taken and self.but(of_entry=None) == TakeResult(result=clash.taken.choice, stand=clash.loser):
            return _as_it_stands(ref, state, clash, clash.taken)
        before = _taken_back(ref, battle, clash, clash.taken) if clash.taken else battle
        after, answer = self.settle(ref, before, clash)
        ref.stop_if_objected()
        if self.result == "fall-back" and not before.piece(before.loser_of(clash)):
            _claim_enemies_removed(ref, state.with_battle(before), after)
        _check_picker(ref, state, clash, self.result)
        return Ruled(state.with_battle(after), answer)

    def _combat(self, state: State[Triumph]) -> Clash | None:
        """The one whose result this is. A free game's players may be reporting another, unless a button says which."""
        battle = state.battle
        may_change = battle.open_results if state.match.refereed or self.of_entry is not None else []
        return next((clash for clash in (*battle.owed_results, *may_change) if clash.loser == self.stand), None)

    def settle(self, ref: Referee, battle: Triumph, clash: Clash) -> tuple[Triumph, Message]:
        """Give this result to a combat's loser, and keep what it changed."""
        stand = battle.loser_of(clash)
        outcome: Outcome | None
        if self.result == "none":
            ref.note(outcome="ignored", blocker="stays")
            after, outcome, answer = battle, "ignored", words.result_none(stand=stand)
        else:
            after, outcome, answer = self._suffer(ref, battle, stand, shot=self._shot(ref, clash), lost_a_combat=True)
        pairs = [(battle.whereabouts(unit), after.whereabouts(after.unit(unit.id))) for unit in battle.units]
        was, now = zip(*((old, new) for old, new in pairs if old != new or old.unit == stand.id), strict=True)
        taken = Taken(choice=self.result, outcome=outcome, before=was, after=now)
        if clash not in battle.combats:
            # It went Up in the player-turn before, and so may come down in this one.
            after = after.with_units(*(after.unit(each.unit).but(went=None) for each in now))
        after = after.settled(stand).with_clash(clash.but(settled=True), clash.but(settled=True, taken=taken))
        return after, answer

    def _with_no_combat(self, ref: Referee, state: State[Triumph], stand: Stand | None) -> Ruled[Triumph]:
        if self.result == "none":
            if stand is None:
                raise Missing("stand", _NAME_THE_STAND)
            ref.refuse(words.no_result_owed(stand=stand))
        if state.match.refereed and stand:
            _check_not_decided(ref, state.battle, stand)
        after, _, answer = self._suffer(ref, state.battle, stand, shot=bool(self.shot), lost_a_combat=False)
        _claim_enemies_removed(ref, state, after)
        _agree_if_one_sided(ref, state, after, stand, shot=bool(self.shot))
        return Ruled(state.with_battle(after), answer)

    def _shot(self, ref: Referee, clash: Clash) -> bool:
        # A shooter can lose only to a stand that shoots back.
        if self.shot is None:
            return clash.distant
        if self.shot != clash.distant:
            ref.contradict(words.other_kind_of_combat(shot=clash.distant))
        return self.shot

    def _suffer(
        self, ref: Referee, battle: Triumph, named: Stand | None, *, shot: bool, lost_a_combat: bool
    ) -> tuple[Triumph, Outcome | None, Message]:
        """Rule on the result, and move the stands that it touches, if they are in an army and not just troop types."""
        blocker = None if self.blocker is None else battle.stand_or_type(self.blocker, flies=True)
        stand = named if named and named.in_army else None
        if stand and stand == blocker:
            raise Unreadable(f"blocker: {stand.name} cannot be in its own way.")
        check_on_map(ref, stand, blocker)
        ref.stop_if_objected()
        plight = self._plight(ref, named, blocker, shot=shot)
        battle, stand = battle.learning(stand, close=plight.close)
        # On a board, a ground stand's Evade or Panic starts as a fall back, and is blocked like one.
        on_board = stand is not None and battle.piece(stand) is not None
        flees = self.result in ("evade", "panic") and on_board and lost_a_combat and not plight.flies
        if stand and on_board and (flees or (self.result == "fall-back" and not plight.ignores_fall_back)):
            plight = fall_back.as_the_board_has_it(ref, battle, stand, plight)

        outcome = fall_back.outcome_of_fall_back(ref, plight) if flees else self._outcome(ref, plight)
        for other in plight.blockers if outcome == "falls-back" else ():
            battle = sent_up(ref, battle, other)
        if stand and outcome == "up":
            battle = sent_up(ref, battle, stand)
        elif stand and outcome == "destroyed":
            battle = destroyed(ref, battle, stand)
        elif stand and outcome == "falls-back" and on_board:
            outcome = _RETREATS[self.result]
            battle = fall_back.gone_back(ref, battle, stand, outcome)
        return battle, outcome, _announce(ref, outcome, stand, plight)

    def _plight(self, ref: Referee, stand: Stand | None, blocker: Stand | None, *, shot: bool) -> Plight:
        """What the player has typed, with its gaps filled from the army lists."""
        blocked_by = self.blocked_by or (blocking(blocker) if blocker else None)
        if blocker and not blocker.flies_in_unknown_order and blocked_by != blocking(blocker):
            ref.contradict(words.blocker_not_as_listed(blocker=blocker, listed=blocking(blocker), typed=blocked_by))
        flies, close = (stand.flies, stand.close) if stand else (True, None)
        if self.flies is not None:
            if stand and self.flies != flies:
                ref.contradict(words.flight_not_as_listed(stand=stand))
            flies = self.flies
        if self.order:
            close = self.order == "close"
            if stand and stand.close is None:
                ref.claim(words.order_claimed(stand=stand, order=self.order))
            elif stand and stand.close != close:
                ref.contradict(words.order_not_as_listed(stand=stand, order=self.order))
        elif stand and not stand.in_army and blocked_by:
            ref.say(words.order_of_type(stand=stand), clauses.FLIGHT, readings.TROOP_TABLE)
        return Plight(flies, close, shot, blocked_by, (blocker,) if blocker and blocker.in_army else ())

    def _outcome(self, ref: Referee, plight: Plight) -> Outcome | None:
        """None if only the base game can say."""
        if self.result == "destroyed":
            return "destroyed"
        if self.result == "fall-back":
            return fall_back.outcome_of_fall_back(ref, plight)
        if plight.flies:
            ref.say(words.flyer_flees_up(), clauses.PANIC)
            return "up"
        ref.say(words.only_flyers_flee_up(), clauses.PANIC, readings.RESULTS)
        return None


def _announce(ref: Referee, outcome: Outcome | None, stand: Stand | None, plight: Plight) -> Message:
    if outcome is None:
        ref.unanswered = True
        return words.result_as_in_your_book(stand=stand)
    said, makes_way = _ANSWERS[outcome](stand=stand), outcome in _RETREATS.values() and plight.blocked_by
    ref.note(outcome=outcome, blocker="up" if makes_way else "stays")
    if makes_way:
        return together(said, words.result_blocker_up(blockers=plight.blockers))
    return said


# The usual result, and another in its place.


def take_usual_result(ref: Referee, battle: Triumph, clash: Clash) -> tuple[Triumph, Message]:
    loser, choice = battle.loser_of(clash), _usual(clash)
    after, said = TakeResult(result=choice, stand=loser.id).settle(ref, battle, clash)
    if choice == "fall-back" and not after.in_play(after.unit(loser.id)):
        said = together(words.fall_back_blocked(), said)
    return after, said


def _as_it_stands(ref: Referee, state: State[Triumph], clash: Clash, taken: Taken) -> Ruled[Triumph]:
    """To pick the result that a stand has had changes nothing, and shows the others."""
    battle, loser = state.battle, state.battle.loser_of(clash)
    if taken.outcome:
        ref.note(outcome=taken.outcome, blocker="up" if len(taken.after) > 1 else "stays")
    ref.note(casualties=battle.casualties(ref, loser.seat))
    said = words.result_stands(loser=loser, margin=clash.margin, result=_LABELS[taken.choice])
    return Ruled(state, said, next=other_results(battle, clash))


def _taken_back(ref: Referee, battle: Triumph, clash: Clash, taken: Taken) -> Triumph:
    """The battle with a result's stands as they were before it. The dice of any later combat stand."""
    ref.say(words.result_replaced(result=_LABELS[taken.choice], loser=battle.loser_of(clash)))
    for was, now in zip(taken.before, taken.after, strict=True):
        stand = battle.unit(was.unit)
        stand = stand.but(lost=was.lost, up=was.up, went=None if now.up else stand.went)
        battle = battle.with_units(stand)
        if was.piece and battle.board and was != now:
            battle = battle.but(board=battle.board.with_piece(was.piece).but(last_move=None, last_moves=()))
            ref.record(Placed(unit=stand.id, at=was.piece.at))
    standing = [piece for _, piece in battle.placed()]
    for was in taken.before:
        if was.piece and (there := geometry.overlapping(was.piece, standing)):
            ref.refuse(words.ground_taken_since(stand=battle.unit(was.unit), by=battle.unit(there[0].unit)))
    if any(now.lost or now.up for now in taken.after):
        ref.note(casualties=battle.casualties(ref, battle.loser_of(clash).seat))
    return battle


# Picking a result.


def result_offers(battle: Triumph, clash: Clash, *, but: Choice | None = None) -> tuple[Offer, ...]:
    """Each result that may follow a combat, the usual one first."""
    if clash.loser is None:
        return ()
    choices: list[Choice] = ["destroyed", "none"] if battle.unit(clash.loser).camp else list(_LABELS)
    choices.sort(key=lambda choice: choice != _usual(clash))
    return tuple(
        Offer(
            TakeResult(result=choice, stand=clash.loser, of_entry=clash.entry),
            _LABELS[choice],
            units=(clash.stand,),
            target=clash.loser,
            seat=None if clash.taken else clash.seat,
        )
        for choice in choices
        if choice != but
    )


def other_results(battle: Triumph, clash: Clash) -> tuple[Offer, ...]:
    """Those that a combat's loser has not had."""
    return result_offers(battle, clash, but=clash.taken.choice if clash.taken else None)


def review_offer(battle: Triumph, clash: Clash) -> Offer:
    """One button that leads to a combat's other results, for a message that tells of several."""
    assert clash.taken is not None
    action = TakeResult(result=clash.taken.choice, stand=clash.loser, of_entry=clash.entry)
    return Offer(action, "Change", battle.loser_of(clash).name)


def _usual(clash: Clash) -> Choice:
    return "destroyed" if clash.margin == "doubled" else "fall-back"


def _check_picker(ref: Referee, state: State[Triumph], clash: Clash, choice: Choice) -> None:
    """The acting player picks, until the next has acted on the result. Anybody may propose another."""
    battle, loser = state.battle, state.battle.loser_of(clash)
    is_relied_on = clash not in battle.combats and (battle.moved or battle.combats)
    picked = words.result_claimed(result=_LABELS[choice], loser=loser, margin=clash.margin)
    if clash.taken and (state.seat != clash.seat or is_relied_on):
        state.need_agreement(ref, picked)
    elif state.match.refereed and state.seat != clash.seat:
        ref.forbid(words.not_your_pick(seat=clash.seat))
    elif choice != _usual(clash):
        ref.say(words.unusual_result(margin=clash.margin, seat=state.seat), readings.RESULTS)
        if _helps(clash, choice, own=loser.seat == state.seat):
            ref.claim(picked)


def _helps(clash: Clash, choice: Choice, *, own: bool) -> bool:
    """Whether an unusual result may be better for its picker than the usual one."""
    if own:
        return choice != "destroyed"
    return clash.margin == "beaten" and choice != "none"


# Results that rest on a player's word.


def _check_not_decided(ref: Referee, battle: Triumph, stand: Stand) -> None:
    """For a stand that is owed no result: the dice of this player-turn may say that it takes none."""
    fought = [clash for clash in battle.combats if stand.id in (clash.stand, clash.enemy)]
    if not (stand.in_army and fought):
        return
    last = fought[-1]
    if last.loser == stand.id:
        ref.forbid(words.result_already_taken(stand=stand))
    else:
        other = battle.unit(last.enemy if last.stand == stand.id else last.stand)
        ref.forbid(words.did_not_lose(stand=stand, other=other), readings.RESULTS)


def _claim_enemies_removed(ref: Referee, state: State[Triumph], after: Triumph) -> None:
    """For a result that rests on what Skyref has not seen: a combat, or with no board, what is behind a stand."""
    for enemy in state.battle.side(1 - state.seat):
        now = after.unit(enemy.id)
        if state.battle.in_play(enemy) and not after.in_play(now):
            ref.claim(words.enemy_removed(enemy=now))


def _agree_if_one_sided(
    ref: Referee, state: State[Triumph], after: Triumph, stand: Stand | None, *, shot: bool
) -> None:
    """With no combat behind it, a result that moves stands or sends them Up rests on one player's word."""
    battle, match = state.battle, state.match
    shifted = [unit for unit in battle.units if _was_shifted(battle, after, unit)]
    if not match.refereed:
        # Free players roll their own combats. Only a board can show that there was none.
        if not (battle.board and match.board_in_play) or (stand and _is_under_attack(ref, battle, stand, shot=shot)):
            return
        shifted = [unit for unit in shifted if unit.seat != state.seat]
    if shifted:
        up = all(after.unit(unit.id).up for unit in shifted)
        state.need_agreement(ref, words.result_of_unseen_combat(stands=shifted, up=up))


def _was_shifted(before: Triumph, after: Triumph, stand: Stand) -> bool:
    now = after.unit(stand.id)
    return not now.lost and (now.up != stand.up or after.piece(now) != before.piece(stand))


def _is_under_attack(ref: Referee, battle: Triumph, stand: Stand, *, shot: bool) -> bool:
    if not shot:
        return bool(touching_enemies(battle, [stand]))
    for enemy, _ in enemies_of(battle, stand):
        distance = distance_between(battle, enemy, stand)
        if shooting_factor(ref, enemy) and distance is not None and distance <= ref.number(range_of(enemy)):
            return True
    return False
