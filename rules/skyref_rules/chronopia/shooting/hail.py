"""The leader's test for a Hail of Arrows, and the template that follows it or any other harmful effect."""

from typing import Annotated

from pydantic import Field

from skyref_rules.army.battle import board_of
from skyref_rules.board import geometry
from skyref_rules.chronopia import d20, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import reactions
from skyref_rules.chronopia.flight.crashes import Damage
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.shooting import words
from skyref_rules.chronopia.shooting.sight import sight_between
from skyref_rules.chronopia.turn.activation import could_shoot, noting, spend
from skyref_rules.chronopia.turn.interrupts import Approach, check_declared
from skyref_rules.chronopia.typed_stats import Dam, TypedDam, agree_on_stats
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.league import clauses as league
from skyref_rules.league import readings as league_readings
from skyref_rules.match.turns import waiting_on
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.context import Context
from skyref_rules.play.declaration import Question, real_dice
from skyref_rules.play.fields import MODIFIER, Actor, AnyUnits, Modifier, Outline, Rating, may, some_units, whole

MOST_HAIL_BONUS = 4
_MOST_WARBANDS = 8
_MOST_HITS = 15


class Hail(Action, Question, kind="chronopia.Hail"):
    """The leader's LD test for a Hail of Arrows"""

    game = Chronopia
    extras = (real_dice(before="modifier"),)

    sees: Annotated[int, Field(ge=0), whole(0, 999)] | None = may(
        "How many enemy models the leader can see, if there is no board"
    )
    ld: Rating | None = may("The leader's LD")
    leader: Actor | None = may("The leader")
    modifier: Modifier = may(MODIFIER, 0)

    def is_question(self, context: Context[Chronopia]) -> bool:
        return not (self.names_units or context.is_playing)

    def answer(self, context: Context[Chronopia], dice: Dice | None) -> Ruling:
        ref = context.ref
        needs = self._needs(ref, None, None)
        if dice is None or ref.objects:
            return ref.ruling(_preview(ref, needs))
        return ref.ruling(_roll(ref, dice, None, needs)[1])

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        leader = state.battle.model(self.leader)
        if leader:
            _check_leader(ref, state.battle, leader)
        elif ref.refereed:
            raise Missing("leader", "Name the leader, so that I can count its action.")
        ref.stop_if_objected()
        archers = _archers(ref, state.battle, leader) if leader else []
        state = spend(ref, state, [leader] if leader else [], "hail")
        if leader and not archers and not ref.objects:
            band = state.battle.warband_of(leader)
            ref.forbid(words.hail_has_no_archers(band=band), league.HAIL, readings.HAIL_ACTIONS)
        ref.stop_if_objected()
        battle, leader = state.battle.learning(state.battle.model(self.leader), ld=self.ld)
        needs = self._needs(ref, battle, leader)
        ref.stop_if_objected()
        agree_on_stats(ref, state, state.battle.model(self.leader), ld=self.ld)
        state = noting(ref, state.with_battle(battle), "Hail of Arrows", self.leader)
        if dice is None:
            d20.record_test(ref, self.leader, "hail", needs)
            return Ruled(state, _preview(ref, needs))

        passed, answer = _roll(ref, dice, leader, needs)
        d20.record_test(ref, self.leader, "hail", needs, passed)
        if leader and passed:
            state = state.with_battle(_having_shot(ref, state.battle, leader, archers))
        elif leader:
            state = state.with_battle(state.battle.but(failed_hails=(*state.battle.failed_hails, leader.id)))
        if not passed:
            return Ruled(state, answer)
        ref.say(words.lay_the_template())
        return Ruled(state, answer, next=_templates(ref, state, leader))

    def modifier_helps(self, state: State[Chronopia]) -> bool:
        return True

    def _needs(self, ref: Referee, battle: Chronopia | None, leader: Model | None) -> int:
        ld = ref.stat("ld", self.ld, leader.ld, leader.name) if leader else ref.stat("ld", self.ld)
        if not (seen := self._seen(ref, battle, leader)):
            ref.forbid(words.hail_sees_nobody(), league.HAIL, league_readings.HAIL_BONUS)
        bonus = min(max(seen - 1, 0), MOST_HAIL_BONUS)
        needs = ld + bonus + self.modifier
        summed = words.hail_sum(ld=ld, bonus=bonus, is_capped=seen - 1 > bonus, modifier=self.modifier, needs=needs)
        ref.say(summed, league.HAIL, league_readings.HAIL_BONUS)
        d20.note_needs(ref, needs)
        return needs

    def _seen(self, ref: Referee, battle: Chronopia | None, leader: Model | None) -> int:
        shown = _enemies_seen(ref, battle, leader) if battle and leader and battle.piece(leader) else None
        if self.sees is None:
            if shown is None:
                raise Missing("sees", "How many enemy models can the leader see? Give it as sees: and a number.")
            ref.say(words.hail_sees(count=shown), league.LOS)
            return shown
        claim = words.hail_sight_claimed(count=self.sees)
        if shown is None:
            ref.claim(claim)
        elif shown != self.sees:
            ref.contradict(words.hail_sight_contradicted(shown=shown, typed=self.sees), claim=claim)
        return self.sees


def _preview(ref: Referee, needs: int) -> Message:
    d20.offer(ref, needs)
    return words.hail_needs(needs=needs)


def _roll(ref: Referee, dice: Dice, leader: Model | None, needs: int) -> tuple[bool, Message]:
    face, passed = d20.roll(ref, dice, needs, "LD")
    ref.note(passed=passed)
    if passed:
        ref.say(words.hail_fires(), league.HAIL, league_readings.HAIL_EFFECT)
    else:
        ref.say(words.hail_wasted(), league.HAIL)
    return passed, words.hail_rolled(leader=leader, passed=passed, face=face, needs=needs)


def _check_leader(ref: Referee, battle: Chronopia, leader: Model) -> None:
    band = battle.warband_of(leader)
    if any(model.id in battle.failed_hails for model in band.members):
        ref.forbid(words.hail_failed_already(band=band), league.HAIL)
    elif any(model.id in battle.hailed for model in band.members):
        ref.forbid(words.hail_shot_already(band=band), league.HAIL, readings.HAIL_ACTIONS)
    elif band.leader and not leader.leads:
        ref.forbid(words.hail_is_for_the_leader(band=band), league.HAIL)


def _archers(ref: Referee, battle: Chronopia, leader: Model) -> list[Model]:
    """Who would shoot in the Hail. If the army lists no bows for the warband, any of it may have one."""
    band = battle.warband_of(leader).standing
    armed = [model for model in band if model.bands] or band
    able = [model for model in armed if not ref.refereed or could_shoot(ref, battle, model)]
    is_left_alone = len(armed) > 1 and able == [leader]
    return [] if is_left_alone else able


def _having_shot(ref: Referee, battle: Chronopia, leader: Model, archers: list[Model]) -> Chronopia:
    spent = {model.id: battle.unit(model.id).but(aiming=False) for model in (leader, *archers)}
    ref.say(words.hail_takes_actions(models=list(spent.values())), readings.HAIL_ACTIONS)
    return battle.with_units(*spent.values()).but(hailed=(*battle.hailed, *spent))


def _enemies_seen(ref: Referee, battle: Chronopia, leader: Model) -> int:
    enemies = (model for model, _ in battle.placed() if model.seat != leader.seat)
    return sum(_may_see(ref, battle, leader, enemy) for enemy in enemies)


def _templates(ref: Referee, state: State[Chronopia], leader: Model | None) -> tuple[Offer, ...]:
    """It is laid over a warband that the leader sees, or on a board it can ask for its shape."""
    battle, offers = state.battle, []
    template = Template(dam=_arrows(battle, leader) if leader else None)
    for band in battle.warbands(1 - state.seat):
        if any(_may_see(ref, battle, leader, model) for model in band.standing):
            over_them = template.but(units=tuple(model.id for model in band.standing))
            offers.append(Offer(over_them, "Template on", band.name, seat=state.seat))
    by_shape = [Offer(template, "Template…", seat=state.seat)] if battle.board else []
    return (*offers[:_MOST_WARBANDS], *by_shape)


def _may_see(ref: Referee, battle: Chronopia, leader: Model | None, enemy: Model) -> bool:
    if leader and battle.piece(leader) and battle.piece(enemy):
        return sight_between(Referee(ref.settings), battle, leader, enemy).los
    return True


def _arrows(battle: Chronopia, leader: Model) -> Dam | None:
    """The DAM of the warband's bows, if it is listed."""
    for model in (*battle.band_of(leader), leader):
        rating, times = model.missile_damage
        if model.bands and rating is not None:
            return Dam(rating, times)
    return None


class Template(Action, kind="chronopia.Template"):
    """Models on Wait under a template Dive for Cover"""

    game = Chronopia
    outside_the_turn = True

    units: Annotated[AnyUnits, some_units("enemy")] = may("The models under it, with commas between", ())
    shape: Outline | None = may("Or the template on the board, like circle 10,14 3")
    dam: TypedDam | None = None
    """If it is known, a hit on each model that stays under the template is offered."""

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        battle = state.battle
        if ref.refereed and (waited := waiting_on(state.match, battle)) not in (None, state.seat):
            ref.forbid(words.template_out_of_turn(seat=waited), readings.ACTIVATION)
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
        what = words.template_claimed(battle=battle, under=under)
        ref.claim(what)
        if ref.refereed:
            targets = (Approach(None, target=model) for model in under if model.seat != state.seat)
            check_declared(ref, state, self, what, *targets)
            ref.stop_if_objected()
        battle, answer = reactions.template(ref, battle, under, self.shape)
        return Ruled(state.with_battle(battle), answer, self._hits(ref, state, under, battle))

    def _hits(self, ref: Referee, state: State[Chronopia], under: list[Model], after: Chronopia) -> tuple[Offer, ...]:
        exposed = [
            model for model in under if not model.destroyed and not reactions.got_clear(model, after, self.shape)
        ]
        if self.dam is None or not exposed or ref.objects:
            return ()
        ref.say(words.template_hits(dam=self.dam), league_readings.HAIL_EFFECT)
        return tuple(
            Offer(Damage(target=model.id, dam=self.dam), "Hit", model.name, target=model.id, seat=state.seat)
            for model in exposed[:_MOST_HITS]
        )
