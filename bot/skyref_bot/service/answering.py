"""Answers one command: finds its game, runs its handler, and writes what it did. Usually this runs in a worker."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.running import as_outcome, run
from skyref_bot.calls.wording import in_a_game, invalid
from skyref_bot.commands.practice import moves
from skyref_bot.commands.practice.coaching import coached
from skyref_bot.commands.table import TABLE
from skyref_bot.model.declaration import Declaration
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import CommandInput, Place, Press, Request, typed
from skyref_bot.service import buttons, planned, progress, relaying
from skyref_bot.service.sealing import Undeclared
from skyref_bot.service.uploads import read_upload
from skyref_bot.store.store import Store
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean, with_names
from skyref_rules.core.words import clipped

_LONGEST_DECLARATION = 1500


@dataclass(frozen=True)
class Answered:
    reply: Reply
    acted: bool = False
    """It must not be carried out again, if Discord delivers it twice."""
    computer_is_due: bool = False


async def answer(request: Request, now: datetime, web_url: str | None, store: Store) -> Answered | Declaration:
    """If it gives a declaration, none of its writes may be stored."""
    game, command, button = await store.games.latest(request.place), request.action, None
    if relaying.is_stale(request, game):
        return Answered(relaying.STALE)
    try:
        if isinstance(command, Press):
            button = await buttons.pressed(command.id, request, store, game)
            if button.asks and command.answer is None:
                return Answered(buttons.asking(button, TABLE))
            command = buttons.answered(button, command)
        if request.upload:
            command = command.plus(file=read_upload(request.upload))
        game = await _game_named(command, request.place, store) or game
    except Refused as refusal:
        return Answered(refusal.reply)
    except Unreadable as error:
        return Answered(invalid(error))

    call = Call(request, command, game, now, store, TABLE, web_url=web_url)
    try:
        return await _carried_out(call, button)
    except Undeclared as roll:
        return _declaration(call, roll)


async def _carried_out(call: Call, button: Button | None) -> Answered:
    """The reply has names in place of seats, and ids on its buttons."""
    given = await run(call)
    outcome = as_outcome(given)
    succeeded = outcome.reply.status == "ok"
    if succeeded and button and buttons.works_once(button):
        call.store.buttons.spend(button.id)
    stored = await progress.seen_through(call, outcome)
    reply = _with_names(coached(stored.reply, call, stored.game), stored.game) if stored.game else stored.reply
    if call.live or (stored.game and stored.game.live):
        reply = in_a_game(reply)
    reply = relaying.relayed(buttons.stored(reply, call, stored.game), call, stored.game)
    if acted := succeeded and outcome is given:
        relaying.hold(reply, call, stored.game)
    game = await planned.run_plans(call, stored.game) if stored.game and stored.sets_off_plans else stored.game
    return Answered(reply, acted, bool(game and moves.is_due(game)))


async def answer_and_draw(request: Request, now: datetime, web_url: str | None, store: Store) -> Answered | Declaration:
    answered = await answer(request, now, web_url, store)
    if isinstance(answered, Declaration):
        return answered
    return replace(answered, reply=answered.reply.with_picture_drawn())


def _declaration(call: Call, roll: Undeclared) -> Declaration:
    """It names what was given, and what is rolled for if that differs, as it does for an agreement."""
    given = call.command
    # The panel's and the page's own options mean nothing to a reader, and the order that they come to says it all.
    commands = [roll.command] if given.name in ("play", "order") else [given, roll.command]
    lines = [command.line() for command in commands]
    if roll.command.name == "plan":
        # A plan is secret until it has run, and is not the word of whoever sets it off.
        words = {"text": str(given.options["text"])} if "text" in given.options else {}
        own = typed(given.name, **words) if given.name in ("play", "order") else given
        lines = [own.line(), "whatever that sets off"]
    what = clipped(clean(" → ".join(dict.fromkeys(lines))), _LONGEST_DECLARATION)
    return Declaration(request=call.request, place=roll.game.place, what=what, roll=roll.game.seal.rolls + 1)


async def _game_named(command: CommandInput, place: Place, store: Store) -> Game | None:
    spec = TABLE.get(command.name)
    if not (spec and spec.names_game and command.options.get("game")):
        return None
    number = spec.read(command)["game"]
    game = await store.games.numbered(number)
    if game is None or game.place.server != place.server:
        raise Unreadable(f"game: this server has no game {number}. /status gives a game's number.")
    return game


def _with_names(reply: Reply, game: Game) -> Reply:
    facts = {
        name: with_names(fact, game.names) if isinstance(fact, str) else fact for name, fact in reply.facts.items()
    }
    return replace(reply, content=reply.wording.changed(partial(with_names, names=game.marked_names)), facts=facts)
