"""Gives buttons their ids, and finds what a pressed one means."""

from dataclasses import replace
from datetime import datetime

from skyref_bot.calls.call import Refused
from skyref_bot.calls.lines import Table
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Form
from skyref_bot.model.request import Place, Press, Request, Typed
from skyref_bot.store.buttons import SHOWS
from skyref_bot.store.store import Store

LONGEST_ID = 100
MOST_BUTTONS = 20


def only_shows(action: Typed | Press) -> bool:
    """Whether this is a tap on a button that changes nothing, and whose answer is therefore private."""
    return isinstance(action, Press) and action.id.startswith(("/", SHOWS))


def carried(button: Button) -> Button:
    """One that only shows something can be its own id, and then needs no storing."""
    if button.id or button.acts or len(line := button.command.line()) > LONGEST_ID:
        return button
    return replace(button, id=line)


def with_ids(
    buttons: tuple[Button, ...], store: Store, place: Place, game: Game | None, now: datetime
) -> tuple[Button, ...]:
    game_id = game.id if game and game.live else None
    return tuple(b if b.id else store.buttons.add(b, place, game_id, now) for b in map(carried, buttons[:MOST_BUTTONS]))


async def pressed(button_id: str, request: Request, store: Store, game: Game | None) -> Button:
    found = await store.buttons.find(button_id, request.place)
    if found is None:
        raise Refused("That button has been used already, or is too old.")
    button, offered_in = found
    if button.acts and offered_in != (game.id if game and game.live else None):
        raise Refused(
            "That button is from before this channel's game began."
            if offered_in is None
            else "That button's game is over."
        )
    if button.only not in (None, request.person.id):
        raise Refused("That button is for whoever gave the command.")
    return button


def form_for(button: Button, table: Table) -> Form:
    assert button.asks is not None
    option = table[button.command.name].fields[button.asks]
    return Form(button.id, f"/{button.command.name}", option.description, long=option.kind == "lines")
