"""A first practice game tells its player what to try, one line at a time."""

from collections.abc import Sequence
from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.commands.orders.previewing import order_command
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import COMPUTER
from skyref_rules.coaching.tips import Tip, shown_by, tip_for
from skyref_rules.core.basis import Clause
from skyref_rules.core.events import Event
from skyref_rules.core.marks import code
from skyref_rules.referee import Circumstances, state_of


def tip_in(game: Game, seat: int) -> Tip | None:
    tried = game.notes.lessons_tried
    if tried is None or seat == game.computer or game.match.result or game.on_the_clock != seat:
        return None
    return tip_for(state_of(game.position, seat, Circumstances(game.entries + 1)), tried)


def lessons_tried(game: Game, seat: int, events: Sequence[Event]) -> tuple[str, ...]:
    """With those that a seat's latest action adds."""
    added = () if seat == game.computer else shown_by(state_of(game.position, seat), events)
    return tuple(dict.fromkeys((*(game.notes.lessons_tried or ()), *added)))


def coached(reply: Reply, call: Call, game: Game) -> Reply:
    """A message that changes the position and leaves the player to act ends with the tip. A page draws its own."""
    has_changed = call.latest is None or call.latest.position is not game.position
    is_from_a_page = call.request.page and call.person != COMPUTER
    if game.notes.lessons_tried is None or reply.private or not has_changed or is_from_a_page:
        return reply
    seat = game.on_the_clock
    if seat is None or (tip := tip_in(game, seat)) is None:
        return reply
    line = f"Try this: {tip.advice}"
    if tip.clause:
        line += f" ({citation(tip.clause)})"
        reply = replace(reply, cites=tuple(dict.fromkeys((*reply.cites, tip.clause.id))))
    if tip.order:
        line += f" {code(f'/order text:{tip.order}')}"
        show_me = Button("Show me", order_command(tip.order), acts=False, only=game.seats[seat].user)
        reply = reply.with_buttons(show_me)
    return reply.with_notes(line)


def citation(clause: Clause) -> str:
    return f"{clause.document.title}, “{clause.section}”"
