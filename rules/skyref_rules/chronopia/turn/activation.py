"""Whose activation it is, who may act in it, and what an action costs."""

from collections.abc import Sequence

from skyref_rules.army.unit import check_own, check_standing
from skyref_rules.army.warband import Warband
from skyref_rules.chronopia import readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.turn import words
from skyref_rules.chronopia.unfinished import Rolled
from skyref_rules.core.events import Spent
from skyref_rules.core.messages import Message
from skyref_rules.core.remembering import remembered
from skyref_rules.core.ruling import Referee
from skyref_rules.league import clauses as league
from skyref_rules.league import readings as league_readings
from skyref_rules.match.endings import is_wiped_out
from skyref_rules.match.turns import waiting_on
from skyref_rules.play.action import Offer, State
from skyref_rules.play.ending import EndGame
from skyref_rules.play.turn_policy import Deed

WITHIN = 12
"""The inches within which a model that can interrupt must be asked."""

_AFTER_A_RUN: tuple[Deed, ...] = ("move", "run", "charge")
_SHOTS: tuple[Deed, ...] = ("shoot", "hail")


# Actions.


def actions_left(ref: Referee, battle: Chronopia, model: Model) -> int:
    """In a refereed turn. A model whose activation is over has none."""
    if model.id in battle.failed_hails or model.id in battle.hailed:
        return 0
    if model.destroyed or (model.activated and not battle.is_acting(model)):
        return 0
    return max((model.ac or int(ref.number(readings.ACTIONS))) - model.spent, 0)


def could_shoot(ref: Referee, battle: Chronopia, model: Model) -> bool:
    """Whether its turn still allows a shot."""
    return not (may_only_move(ref, model) or battle.foes(model)) and actions_left(ref, battle, model) > 0


def spend(
    ref: Referee, state: State[Chronopia], models: Sequence[Model], deed: Deed, count: int = 1
) -> State[Chronopia]:
    """Pay for `count` actions by each model, or object. With no models, only held dice are objected to.

    The models change, so read them again from the state that this gives. A shot uses up their Aim.
    """
    check_may_command(ref, state, models)
    check_free(ref, state.battle, state.seat)
    if failed := [model for model in models if model.id in state.battle.failed_hails]:
        ref.forbid(words.actions_lost_to_a_hail(models=failed), league.HAIL)
    if hailed := [model for model in models if model.id in state.battle.hailed]:
        ref.forbid(words.actions_spent_on_a_hail(models=hailed), league.HAIL, readings.HAIL_ACTIONS)
    if ref.objects or not models:
        return state
    battle = state.turns.spend(ref, state, models, deed, count).battle
    if count:
        ref.record(Spent(units=tuple(model.id for model in models), actions=count))
    if deed in _SHOTS:
        battle = battle.with_units(*(battle.unit(model.id).but(aiming=False) for model in models if model.aiming))
    return state.with_battle(battle)


def check_may_command(ref: Referee, state: State[Chronopia], models: Sequence[Model]) -> None:
    check_standing(ref, *models)
    check_own(ref, state.seat, *models)


def paying(ref: Referee, battle: Chronopia, models: Sequence[Model], deed: Deed, count: int) -> Chronopia:
    """Count the actions of models that are activated, in a refereed turn."""
    if short := [model for model in models if actions_left(ref, battle, model) < count]:
        advice = _what_else(ref, battle, models[0].seat)
        if left := min(actions_left(ref, battle, model) for model in short):
            ref.forbid(words.too_few_actions(models=short, count=count, left=left, advice=advice), readings.ACTIONS)
        else:
            ref.forbid(words.no_actions_left(models=short, advice=advice), readings.ACTIONS)
    if deed not in _AFTER_A_RUN and (ran := [model for model in models if may_only_move(ref, model)]):
        ref.forbid(words.only_moves_after_a_run(models=ran), readings.AFTER_A_RUN)
    if busy := [model for model in models if battle.is_owed_a_roll(model)]:
        ref.forbid(words.in_an_unfinished_attack(models=busy))
    if deed == "wait" and not ref.objects and (again := [model for model in models if model.waiting]):
        ref.forbid(words.on_wait_already(models=again))
    if not count:
        return battle
    return battle.with_units(
        *(model.but(spent=model.spent + count, has_run=model.has_run or deed == "run") for model in models)
    )


def may_only_move(ref: Referee, model: Model) -> bool:
    return model.has_run and ref.choice(readings.AFTER_A_RUN) == "moves-only"


def _what_else(ref: Referee, battle: Chronopia, seat: int) -> Message:
    able = [model for model in battle.side(seat) if battle.is_acting(model) and actions_left(ref, battle, model)]
    return words.still_able_to_act(models=able) if able else words.say_done()


def noting(ref: Referee, state: State[Chronopia], kind: str, *details: object) -> State[Chronopia]:
    """Where no action is counted for a roll, remember it for this turn, and point out a second go at it."""
    battle, what = state.battle, " ".join(map(str, (state.seat, kind, *details)))
    if earlier := next((rolled for rolled in battle.rolled if rolled.what == what), None):
        ref.say(words.repeated_roll(kind=kind, entry=earlier.entry))
        ref.note(repeats=earlier.entry)
    others = (rolled for rolled in battle.rolled if rolled.what != what)
    return state.with_battle(battle.but(rolled=(*others, Rolled(what=what, entry=state.entry))))


def was_rolled(battle: Chronopia, kind: str, *details: object) -> bool:
    """Whether either player has made that roll in this turn."""
    wanted = " ".join(map(str, (kind, *details)))
    return any(rolled.what.partition(" ")[2] == wanted for rolled in battle.rolled)


# Activations.


def still_to_act(battle: Chronopia, seat: int) -> list[Warband[Model]]:
    return [band for band in battle.warbands(seat) if any(not model.activated for model in band.standing)]


def skip_a_side_with_none_left(ref: Referee, state: State[Chronopia]) -> State[Chronopia]:
    """A player whose last warband falls before it can act is not waited for."""
    battle, match = state.battle, state.match
    between_activations = match.refereed and not (battle.initiative_due or battle.active or battle.interrupting)
    if not between_activations or still_to_act(battle, match.to_move) or not still_to_act(battle, 1 - match.to_move):
        return state
    ref.say(words.no_warband_left(seat=match.to_move), readings.ACTIVATION)
    return state.with_battle(battle.but(may_give_way=False)).with_match(match.but(to_move=1 - match.to_move))


def early_end(ref: Referee, state: State[Chronopia]) -> tuple[Offer, ...]:
    """The league does not let a wipe-out end a game, so the players are told of it and offered an end by agreement."""
    beaten = [seat for seat in state.match.players if is_wiped_out(state.battle, seat)]
    if not beaten or state.match.result:
        return ()
    ref.warn(words.wiped_out(seat=beaten[0]), league.GAME_END, league.VP)
    return (Offer(EndGame(), "End the game now"),)


def activating(
    ref: Referee, state: State[Chronopia], models: Sequence[Model], *, as_interrupt: bool = False
) -> Chronopia:
    """The battle of a refereed game once these models are the ones acting. Objects if they cannot be."""
    battle, match, seat = state.battle, state.match, state.seat
    models = [battle.unit(model.id) for model in models]
    if battle.interrupter and battle.interrupter.seat == seat:
        if all(model.id == battle.interrupter.id for model in models):
            return battle
        if battle.declaration or seat != match.to_move:
            ref.forbid(words.only_the_interrupter_acts(model=battle.interrupter))
        battle = battle.but(interrupting=battle.interrupting[:-1])
    new = [model for model in models if not battle.is_acting(model)]
    is_own_move = waiting_on(match, battle) == seat == match.to_move
    if is_own_move and not (as_interrupt or battle.initiative_due or battle.declaration):
        return _activating_in_order(ref, battle, new) if new else battle
    if len(models) == 1 and may_interrupt_unasked(state, models[0]):
        ref.say(words.interrupts_unasked(model=models[0]), league.INTERRUPT, readings.INTERRUPT_PLACE)
        return activated(ref, battle, models).but(interrupting=(*battle.interrupting, models[0].id))
    ref.forbid(_why_not_now(state, models), league.INTERRUPT if models[0].can_interrupt else readings.ACTIVATION)
    return activated(ref, battle, new).but(active=(*battle.active, *(model.id for model in new)))


def _why_not_now(state: State[Chronopia], models: Sequence[Model]) -> Message:
    battle, waited = state.battle, waiting_on(state.match, state.battle)
    if battle.asking() is not None:
        return words.waiting_for_an_answer(owed=battle.owed()[0])
    if battle.initiative_due:
        return words.initiative_is_due()
    if waited is None or waited == state.seat:
        return words.cannot_interrupt(models=models)
    if models[0].can_interrupt:
        return words.interrupts_only_when_asked(seat=waited, model=models[0])
    return words.not_your_activation(seat=waited)


def _activating_in_order(ref: Referee, battle: Chronopia, new: Sequence[Model]) -> Chronopia:
    """On a player's own move. Models that can interrupt may act alongside the one warband."""
    seat = new[0].seat
    if again := [model for model in new if model.activated]:
        rest = [] if battle.active else still_to_act(battle, seat)
        advice = words.still_to_act(bands=rest) if rest else _what_else(ref, battle, seat)
        ref.forbid(words.acted_already(models=again, advice=advice), readings.ACTIVATION)
    holders = [model for model in map(battle.unit, battle.active) if "interrupt" not in model.traits]
    leads = [model for model in new if not model.can_interrupt] or ([] if battle.active else new[:1])
    bands = list({band.name: band for band in map(battle.warband_of, leads)}.values())
    if bands and holders and not again:
        ref.forbid(words.another_warband_is_acting(band=battle.warband_of(holders[0])), readings.ACTIVATION)
    elif len(bands) > 1:
        ref.forbid(words.one_warband_at_a_time(bands=bands), readings.ACTIVATION)
    members = {model.id: model for band in bands for model in band.standing if not model.activated}
    if members:
        ref.say(words.warband_activated(bands=bands), readings.ACTIVATION)
        if not battle.board:
            remind_to_declare(ref, battle, seat)
    interrupters = [model for model in new if model.id not in members and model.can_interrupt]
    if bands and not holders:
        interrupters += map(battle.unit, battle.active)
    if interrupters:
        ref.say(words.counts_as_an_interrupt(models=interrupters), league.INTERRUPT, readings.INTERRUPT_PLACE)
    members |= {model.id: model for model in new}
    return activated(ref, battle, list(members.values())).but(active=(*battle.active, *members), may_give_way=False)


def activated(ref: Referee, battle: Chronopia, models: Sequence[Model]) -> Chronopia:
    battle = ending_wait(ref, battle, models)
    known, ids = _once_activated(battle), tuple(model.id for model in models)
    if ids not in known:
        known[ids] = battle.with_units(*(battle.unit(each).but(activated=True) for each in ids))
    return known[ids]


@remembered
def _once_activated(battle: Chronopia) -> dict[tuple[int, ...], Chronopia]:
    """The battles that follow from one, by who is activated. Every offer to a warband starts with the same step."""
    return {}


def ending_wait(ref: Referee, battle: Chronopia, models: Sequence[Model]) -> Chronopia:
    waiting = [battle.unit(model.id) for model in models if model.waiting]
    if not waiting:
        return battle
    ref.say(words.wait_ends(models=waiting), readings.WAIT_ENDS)
    return battle.with_units(*(model.but(waiting=False) for model in waiting))


# What holds an activation up.


@remembered
def _interrupters(units: tuple[Model, ...]) -> list[Model]:
    return [model for model in units if model.can_interrupt]


def ready(battle: Chronopia, seat: int) -> list[Model]:
    """The enemy models that could still interrupt this activation."""
    return [model for model in _interrupters(battle.units) if model.seat != seat and model.id not in battle.had_chance]


def remind_to_declare(ref: Referee, battle: Chronopia, seat: int) -> None:
    if watching := ready(battle, seat):
        ref.say(words.remember_to_declare(within=WITHIN, models=watching), league.INTERRUPT)


def may_interrupt_unasked(state: State[Chronopia], model: Model) -> bool:
    """Before, during or after its own side's activations, or first in a turn."""
    battle = state.battle
    if not model.can_interrupt or model.id in battle.had_chance or battle.asking() is not None:
        return False
    return state.match.to_move == model.seat or not battle.active


def check_free(ref: Referee, battle: Chronopia, seat: int) -> None:
    """Object if this player's dice are held."""
    if battle.declaration and battle.declaration.seat == seat:
        ref.forbid(words.dice_are_held(owed=battle.owed()[0]), league.INTERRUPT, league_readings.INTERRUPT_HOLDS)


def check_no_question_is_open(ref: Referee, battle: Chronopia, seat: int) -> None:
    """Whoever is asked answers for the table as it was when they were asked, so neither player may change it."""
    check_free(ref, battle, seat)
    asked, declared = battle.asking(), battle.declaration
    is_interrupting = declared.interrupted if declared else battle.interrupter is not None
    if asked is not None and not is_interrupting and not ref.objects:
        ref.forbid(words.question_is_open(seat=asked), league_readings.INTERRUPT_HOLDS)
