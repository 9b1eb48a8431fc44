"""The plans in a game's notes, and the form in which a button holds one."""

from collections.abc import Sequence

from skyref_bot.commands.orders.pausing import state_for
from skyref_bot.commands.orders.previewing import order_command
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button
from skyref_bot.model.request import CommandInput, typed
from skyref_rules.match.standing_orders import Orders
from skyref_rules.orders import plans
from skyref_rules.orders.order import Order
from skyref_rules.orders.plans import Conditions, Plan

PLAN_AHEAD = Button("Plan ahead", typed("plan"), acts=False)
"""Shows whoever taps it their own plans. It is offered whether or not they have any."""
LEAVE = "Leave as a plan"


def plans_of(game: Game, seat: int) -> tuple[Plan, ...]:
    return game.notes.plans.get(seat, ())


def storing(game: Game, seat: int, left: Sequence[Plan]) -> Game:
    others = {other: kept for other, kept in game.notes.plans.items() if other != seat}
    return game.with_notes(game.notes.but(plans=others | ({seat: tuple(left)} if left else {})))


def without_the_lapsed(game: Game) -> Game:
    """They are set aside for as long as an undo could bring their activation back."""
    set_aside = dict(game.notes.lapsed_plans)
    for seat, left in game.notes.plans.items():
        state = state_for(game, seat)
        if lapsed := [plan for plan in left if not game.live or plans.has_lapsed(state, plan)]:
            set_aside[seat] = (*set_aside.get(seat, ()), *lapsed)
            game = storing(game, seat, [plan for plan in left if plan not in lapsed])
    if not (game.live and game.notes.undoable_entries):
        set_aside = {}
    return game if set_aside == game.notes.lapsed_plans else game.with_notes(game.notes.but(lapsed_plans=set_aside))


def after_an_undo(game: Game) -> Game:
    """With the lapsed plans whose activation is to come again, unless their units have a newer one."""
    for seat, lapsed in game.notes.lapsed_plans.items():
        state, left = state_for(game, seat), plans_of(game, seat)
        planned_for = {unit for plan in left for unit in plan.units}
        back = [plan for plan in lapsed if plan.units.isdisjoint(planned_for) and not plans.has_lapsed(state, plan)]
        still_lapsed = game.notes.lapsed_plans | {seat: tuple(plan for plan in lapsed if plan not in back)}
        game = game.with_notes(game.notes.but(lapsed_plans=still_lapsed))
        game = storing(game, seat, plans.in_turn_order([*back, *left]))
    return game


def erased(game: Game, seat: int) -> Game:
    """So that no undo brings one back."""
    return storing(game.with_notes(game.notes.but(lapsed_plans=game.notes.lapsed_plans | {seat: ()})), seat, ())


def taken_over(game: Game, seat: int) -> Game:
    """For when a player drops the order that they have under way, which may be a plan."""
    paused = game.notes.under_way.get(seat)
    if not (paused and paused.running.planned):
        return game
    return storing(game, seat, plans.taken_over(state_for(game, seat), plans_of(game, seat)))


def when(game: Game, plan: Plan) -> str:
    return "this turn" if plan.turn == game.match.turn else "next turn"


def standing_answers(game: Game, seat: int) -> str:
    """They are shown with the plans, since they too save the opponent a wait."""
    words = game.notes.orders.get(seat, Orders()).worded(game.match.turn)
    return words and f"Your standing answers: {words}."


def plan_command(order: str | Order, conditions: Conditions | None = None) -> CommandInput:
    command = order_command(order).but(name="plan")
    return command.plus(text=conditions.added_to(str(command.options["text"]))) if conditions else command


def command_about(plan: Plan, number: int, option: str) -> CommandInput:
    """It names the plan too, since the list may have changed by the time that it is given."""
    return typed("plan", meant=plan.text).plus(**{option: str(number)})


def due_now(game: Game) -> list[Plan]:
    """Those of the player with the move, if nothing has to come before them."""
    seat = game.match.to_move
    if not (plans_of(game, seat) and _is_free_to_act(game, seat)):
        return []
    return plans.due(state_for(game, seat), plans_of(game, seat))


def are_set_off(before: Game | None, game: Game | None, *, handed_over: bool) -> bool:
    """Whether a command has brought the move to a player with a plan for it. One left on one's own move waits."""
    if not (before and game and game.notes.plans) or game.position_at == before.position_at:
        return False
    if game.notes.undone != before.notes.undone or game.match.reversed != before.match.reversed:
        return False
    return bool(due_now(game)) and (handed_over or not _is_free_to_act(before, game.match.to_move))


def _is_free_to_act(game: Game, seat: int) -> bool:
    return seat not in game.notes.under_way and plans.is_free_to_act(state_for(game, seat))
