"""Makes a public reply fit a phone's screen, by putting long working behind a button."""

import math
from dataclasses import replace

from skyref_bot.calls.running import UNFOLD
from skyref_bot.model.reply import Button, Reply, Wording
from skyref_bot.model.request import Place, typed
from skyref_bot.service.service import Service
from skyref_bot.store.opening import StoreError
from skyref_rules.core.marks import plain

_LINE = 45
"""Characters across a phone."""
_SCREEN = 14
_PICTURE = 6
_SHORT_WORKING = 4
_LABEL = "Working"
_CHECK_YOUR_BOOK = "check your book"


async def folded(service: Service, place: Place, reply: Reply) -> Reply:
    if not _is_too_long(reply):
        return reply
    wording = reply.wording
    warned = any(_CHECK_YOUR_BOOK in step for step in wording.steps)
    warning = (f"The working uses base-game numbers: {_CHECK_YOUR_BOOK}.",) if warned else ()
    short = reply.reworded(replace(wording, steps=(), sources=(*warning, *wording.sources)))
    if any(button.label == _LABEL for button in reply.buttons):
        return short
    try:
        button = await _stored(service, place, Wording(wording.answer, wording.steps, sources=wording.sources))
    except StoreError:
        return reply
    acting = sum(each.acts or each.label == "Play" for each in reply.buttons)
    return replace(short, buttons=(*reply.buttons[:acting], button, *reply.buttons[acting:]))


def _is_too_long(reply: Reply) -> bool:
    wording = reply.wording
    # Nobody should be asked to agree to something whose terms are out of sight.
    if reply.private or reply.status != "ok" or "proposal" in reply.facts:
        return False
    room = _SCREEN - (_PICTURE if reply.picture else 0)
    working = _height(*wording.steps)
    return working > _SHORT_WORKING and working + _height(wording.answer, *wording.notes) > room


def _height(*texts: str) -> int:
    return sum(math.ceil(len(plain(line)) / _LINE) for text in texts for line in text.split("\n"))


async def _stored(service: Service, place: Place, working: Wording) -> Button:
    store = service.store

    async def add() -> Button:
        game = await store.games.latest(place)
        # The text holds the players' names. With their ids beside it, forgetting a player finds it.
        players = {f"player{n}": seat.user for n, seat in enumerate(game.seats)} if game else {}
        button = Button(_LABEL, typed(UNFOLD, text=working.text, **players), acts=False)
        return store.buttons.add(button, place, game.id if game and game.live else None, service.clock())

    return await store.transact(add)
