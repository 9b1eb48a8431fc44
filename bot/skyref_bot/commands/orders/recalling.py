"""Keeps each seat's last few orders in plain words, so that the next can say `same again` or `no, charge him`."""

from typing import Any

from skyref_bot.model.game import Game
from skyref_rules.orders.order import Order
from skyref_rules.orders.writing import written
from skyref_rules.play.action import State

_REMEMBERED = 8


def earlier_orders(game: Game, seat: int) -> tuple[str, ...]:
    """The newest first."""
    notes, refusal = game.notes, game.notes.refused.get(seat)
    refused = str(refusal.command.options.get("text", "")) if refusal and refusal.command.name == "order" else ""
    return tuple(filter(None, (notes.tried_orders.get(seat), refused, *notes.last_orders.get(seat, ()))))


def tried(game: Game, state: State[Any], order: Order) -> Game:
    notes = game.notes
    return game.with_notes(notes.but(tried_orders=notes.tried_orders | {state.seat: _in_words(state, order)}))


def carried_out(game: Game, state: State[Any], order: Order) -> Game:
    notes, seat = game.notes, state.seat
    orders = (_in_words(state, order), *notes.last_orders.get(seat, ()))[:_REMEMBERED]
    return game.with_notes(notes.without_tried_order(seat).but(last_orders=notes.last_orders | {seat: orders}))


def _in_words(state: State[Any], order: Order) -> str:
    return "; ".join(written(state, task) for task in order.tasks)
