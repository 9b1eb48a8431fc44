"""Makes a public reply fit a phone's screen, by putting all of its working behind a button."""

import math
from collections.abc import Sequence
from dataclasses import replace

from skyref_bot.calls.wording import unfolding
from skyref_bot.commands.panel.view import PLAY
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import Place
from skyref_bot.service.service import Service
from skyref_bot.store.opening import StoreError
from skyref_rules.core.marks import plain

_LINE = 45
"""Characters across a phone."""
_SCREEN = 14
_PICTURE = 6
_SHORT_WORKING = 4


async def folded(service: Service, place: Place, reply: Reply) -> Reply:
    if not _is_too_long(reply):
        return reply
    wording = reply.wording
    others = reply.buttons
    # An order has a button of its own for what its entries say.
    label = "Other working" if any(button.command.name == "working" for button in others) else "Working"
    try:
        button = await _stored(service, place, label, wording.steps)
    except StoreError:
        return reply
    short = reply.reworded(replace(wording, steps=()))
    going_on = sum(each.acts or each.command == PLAY.command for each in others)
    return replace(short, buttons=(*others[:going_on], button, *others[going_on:]))


def _is_too_long(reply: Reply) -> bool:
    wording = reply.wording
    steps = _height(*wording.steps)
    if steps <= _SHORT_WORKING or reply.private or reply.status != "ok":
        return False
    # Nobody should be asked to agree to something whose terms are out of sight.
    if any(each.command.name in ("agree", "game join") for each in reply.buttons):
        return False
    room = _SCREEN - (_PICTURE if reply.illustrated else 0)
    return steps + _height(wording.answer, *wording.notes) > room


def _height(*texts: str) -> int:
    return sum(math.ceil(len(plain(line)) / _LINE) for text in texts for line in text.split("\n"))


async def _stored(service: Service, place: Place, label: str, steps: Sequence[str]) -> Button:
    store = service.store

    async def add() -> Button:
        game = await store.games.latest(place)
        # The steps hold the players' names. With their ids beside them, forgetting a player finds the button.
        players = {f"player{n}": seat.user for n, seat in enumerate(game.seats)} if game else {}
        button = Button(label, unfolding(steps).plus(**players), acts=False)
        return store.buttons.add(button, place, game.id if game and game.live else None, service.clock())

    return await store.transact(add)
