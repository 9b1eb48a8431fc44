"""The part of a view that is one player's own: what is asked of them, what they may do, and why not the rest."""

from collections.abc import Iterator
from typing import Any

from skyref_bot.calls.wording import invalid, worded
from skyref_bot.commands.panel.setting_up import is_setting_up
from skyref_bot.commands.plans.keeping import standing_answers
from skyref_bot.model.game import Game
from skyref_bot.site import forms, taps
from skyref_bot.site.dragging import zones_json
from skyref_bot.site.plans import plans_json
from skyref_bot.site.words import reply_json, shown, without_advice
from skyref_bot.web.drawing import Json
from skyref_rules import referee
from skyref_rules.army.warband import Warband
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.words import counted
from skyref_rules.play.ending import EndGame
from skyref_rules.play.menu import Choice, Menu
from skyref_rules.play.turn import Done, EndTurn, Ready


def seat_json(game: Game, seat: int) -> Json:
    match, menu = game.match, referee.menu(game.position, seat, taps.circumstances(game, seat))
    may_act = game.live and seat not in match.out and not match.result
    may_plan = match.refereed and may_act
    questions = list(taps.questions(game, menu))
    is_held_up = any(question.comes_first for question in questions)
    return {
        "may_act": may_act,
        "setting_up": may_act and not (match.refereed or match.board_in_play),
        "may_plan": may_plan,
        # Skyref answers at once, so nobody plans while it thinks.
        "must_plan": may_plan and game.waiting_on not in (seat, game.computer),
        "is_practice": game.notes.practice is not None,
        "own_dice": game.dice == "own",
        "questions": [question.as_json(game) for question in questions],
        "offers": list(_for_the_side(game, menu)) if may_act and not is_held_up else [],
        "warbands": [_warband(game, band) for band in game.battle.warbands(seat) if band.standing],
        "to_spend": _to_spend(game) if seat == match.to_move else "",
        "summary": shown(" · ".join(game.battle.summary(game.referee(), seat)), game.names),
        "plans": list(plans_json(game, seat)),
        "standing_answers": standing_answers(game, seat),
        "forms": forms.forms_json(game),
        "zones": zones_json(game, seat),
    }


def _for_the_side(game: Game, menu: Menu) -> Iterator[Json]:
    """Setting up, handing over and claiming the game. One that a player would look for in vain has the reason."""
    seat, allowed = menu.state.seat, {choice.offer.label: choice for choice in menu.for_the_side()}
    is_setting, has_the_move = is_setting_up(game), game.waiting_on == seat
    if not any(proposal.topic == EndGame.topic for proposal in game.match.proposals):
        yield from (taps.Tap.of(choice.offer, menu.state).as_json(game) for choice in menu.endings())
    for offer in menu.side_offers():
        action = offer.action
        if isinstance(action, Done | EndTurn) and game.match.refereed and not has_the_move:
            continue
        if isinstance(action, EndTurn) and _is_only_done(allowed):
            continue
        if offer.label in allowed:
            yield taps.Tap.of(offer, menu.state).as_json(game)
        elif (isinstance(action, Ready) and is_setting) or (isinstance(action, Done) and has_the_move):
            try:
                why = worded(referee.check(game.position, seat, action, taps.circumstances(game, seat)))
            except Unreadable as error:
                why = invalid(error)
            hands_over, reason = isinstance(action, Done), reply_json(why, game.names)
            if hands_over:
                reason |= {"answer": without_advice(reason["answer"]), "advised": []}
            yield {"label": offer.verb, "detail": "", "why": reason, "hands_over": hands_over}


def _is_only_done(allowed: dict[str, Choice]) -> bool:
    """Whether ending the turn comes to the same as handing over."""
    afters = [choice.after for choice in allowed.values() if isinstance(choice.offer.action, Done | EndTurn)]
    return len(afters) == 2 and afters[0] == afters[1]


def _to_spend(game: Game) -> str:
    budget = game.battle.budget()
    return "" if budget is None or budget.left is None else f"{counted(budget.left, budget.name)} left."


def _warband(game: Game, band: Warband[Any]) -> Json:
    to_act = any(game.turns.can_act(game.referee(), game.battle, unit) for unit in band.standing)
    return {"name": band.name, "units": [unit.id for unit in band.standing], "to_act": to_act}
