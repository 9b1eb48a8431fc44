"""Replies that go by post: to a request from a page or another channel, or when the answer is lost."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import COMPUTER, Request
from skyref_rules.core.marks import named

STALE = Reply(
    "The table has changed since you looked, so nothing was done. Check your order, and confirm again.",
    "refused",
    private=True,
    facts={"stale": True},
    stale=True,
)


def is_stale(request: Request, game: Game | None) -> bool:
    page = request.page
    if page is None:
        return False
    return game is None or game.id != page.game or page.position_at not in (None, game.position_at)


def relayed(reply: Reply, call: Call, game: Game | None) -> Reply:
    """Post a public reply through the outbox, in the command's own transaction. The courier draws its picture."""
    page, is_elsewhere = call.request.page, call.request.from_elsewhere
    shown_at = page.position_at if page else None
    if not (shown_at or is_elsewhere) or game is None or reply.private or reply.status != "ok":
        return reply
    if call.person == COMPUTER:
        reply = replace(reply, buttons=tuple(button for button in reply.buttons if button.only != COMPUTER.id))
    if call.request.why:
        reply = reply.with_notes(f"{named(call.person.name)}: {call.request.why}")
    pings = tuple(user for user in reply.pings if user != call.person.id)
    if is_elsewhere:
        # A mention is what brings someone into a thread.
        pings = (call.person.id, *pings)
    # Whoever is handed the move is shown all that has happened since they last acted.
    last_acted = [entry for seat, entry in game.notes.last_acted.items() if game.seats[seat].user in pings]
    since = min([shown_at, *last_acted]) if shown_at else None
    post = reply.as_post("notice", call.place, game.id, game.entries)
    call.store.outbox.add(replace(post, pings=pings, board_since=since))
    return replace(reply, picture=None)


def hold(reply: Reply, call: Call, game: Game | None) -> None:
    """Keep a public reply in its command's own transaction, so that not even a crash leaves it unseen."""
    request = call.request
    if not request.may_be_lost or request.page or request.from_elsewhere or reply.private:
        return
    choices = [choice for menu in reply.menus for choice in menu.choices]
    held = reply.leading_with(f"{named(call.person.name)}:").with_buttons(*choices)
    post = held.as_post("notice", call.place, game.id if game else None, game.entries if game else None)
    call.store.outbox.hold(replace(post, pings=tuple(dict.fromkeys((call.person.id, *reply.pings)))), request.id)
