"""An order that has to wait: what for, how it is shown, and when it may go on."""

from typing import Any

from skyref_bot.model.game import Game
from skyref_bot.model.order import Pause, PausedOrder
from skyref_bot.model.reply import Button
from skyref_bot.model.request import typed
from skyref_rules.core.marks import code, player
from skyref_rules.core.words import quoted
from skyref_rules.orders import running
from skyref_rules.orders.running import RunningOrder
from skyref_rules.play.action import State
from skyref_rules.referee import Circumstances, state_of


def state_for(game: Game, seat: int) -> State[Any]:
    return state_of(game.position, seat, Circumstances(game.entries + 1, standing_orders=game.notes.orders))


def storing(game: Game, seat: int, paused: PausedOrder | None) -> Game:
    others = {other: order for other, order in game.notes.under_way.items() if other != seat}
    return game.with_notes(game.notes.but(under_way=others | ({seat: paused} if paused else {})))


def waits_for(game: Game, seat: int, paused: PausedOrder) -> Pause | None:
    return running.waits_for(state_for(game, seat), paused.running)


def obstacle(game: Game, seat: int) -> str:
    return running.key_of(running.owed_now(state_for(game, seat)))


def may_go_on(game: Game, seat: int, paused: PausedOrder) -> bool:
    """Whether what it paused for has been settled."""
    if paused.paused_for == "restart" or waits_for(game, seat, paused):
        return False
    return paused.paused_for != "faces" or obstacle(game, seat) != paused.obstacle


def has_unseen_entries(game: Game, seat: int) -> bool:
    """Release 1.1 stored an order an entry at a time, and could be stopped before it had shown them."""
    paused = game.notes.under_way.get(seat)
    if paused is None or paused.running.first is None:
        return False
    return any(span.last > paused.shown_to for span in game.notes.spans_of(paused.running.first))


def buttons(game: Game, seat: int) -> tuple[Button, ...]:
    """What the author of an unfinished order can do about it."""
    paused, only = game.notes.under_way.get(seat), game.seats[seat].user
    if paused is None:
        return ()
    command = typed("order", paused=str(paused.shown_to))
    stop = Button("Stop the order", command.plus(stop=True), only=only)
    if paused.paused_for == "faces":
        return Button("Give faces…", command, only=only, asks="rolled"), stop
    if not waits_for(game, seat, paused):
        return Button("Go on", command.plus(confirm=True), only=only), stop
    return (stop,) if paused.running.order.tasks else ()


def described(seat: int, paused: PausedOrder) -> str:
    """A line for `/status`."""
    waits = {
        "faces": f"waits for real dice: {code('/order rolled:')}",
        "answer": "goes on by itself once the other player has answered",
        "choice": "goes on by itself once the choice is made",
    }
    what = waits.get(paused.paused_for, f"has not finished: {code('/order confirm:true')} goes on with it")
    return f"{in_public(seat, paused.running)} {what}."


def in_public(seat: int, order: RunningOrder) -> str:
    """What it is called. A plan's words stay secret, since they tell of what has not run."""
    what = "plan" if order.planned else f"order {quoted(' '.join(order.order.text.split()))}"
    return f"{player(seat)}'s {what}"
