"""/army save, /army load and /army delete: a player's own lists, kept between games."""

from typing import Annotated

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import As, Command, FromStore
from skyref_bot.commands.completion import among
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply, Suggestion
from skyref_bot.model.request import Autocomplete, typed
from skyref_bot.store.saved_lists import SavedList
from skyref_bot.store.store import Store
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.names import pick
from skyref_rules.core.words import listed, quoted
from skyref_rules.lists.writing import as_list
from skyref_rules.play.armies import AddUnits, size_of
from skyref_rules.play.fields import Name, may, need
from skyref_rules.registry import GAMES

MOST_LISTS = 25
LONGEST_NAME = 40
_BUTTONS = 5


async def _own_lists(typing: Autocomplete, game: Game | None, store: Store) -> list[Suggestion]:
    system = game.battle.system if game and typing.command != "army delete" else None
    names = await store.saved_lists.names(typing.person.id, system)
    return among(typing, names)


ListName = Annotated[Name, As(completes=FromStore(_own_lists))]


class Save(Command):
    """Keep your army in this game as a list for other games"""

    name: ListName = need("What to call it. A list of yours with that name is replaced")


async def save(command: Save, call: Call) -> Outcome:
    user, lists, game = call.person.id, call.store.saved_lists, call.game
    if len(command.name) > LONGEST_NAME:
        raise Unreadable(f"name: a list's name holds at most {LONGEST_NAME} characters.")
    if (seat := game.seat_of(user)) is None:
        raise Refused("Only this game's players have an army here to save.")
    if not (units := game.battle.side(seat)):
        raise Refused(f"You have no units yet. List them with {code('/army add')}.")
    old = await lists.get(user, command.name)
    if old is None and len(await lists.names(user)) >= MOST_LISTS:
        raise Refused(f"You have {MOST_LISTS} lists, which is the limit. Replace one, or use {code('/army delete')}.")
    if old and old.system != game.battle.system:
        raise Refused(f"You have a list for another game called {quoted(old.name)}. Choose another name.")
    lists.save(user, SavedList(command.name, game.battle.system, as_list(units)))
    text = f"{'Replaced' if old else 'Saved'} {quoted(command.name)}: {size_of(units)}."
    advice = f"In another game, use {code(f'/army load name:{command.name}')}."
    return Outcome(Reply(f"{text}\n{advice}", private=True, facts={"units": len(units)}))


class Load(Command):
    """Add the units of a list that you saved"""

    name: ListName | None = may("Which list. Leave it out to see them")


async def load(command: Load, call: Call) -> Outcome | Reply:
    if command.name is None:
        return await _choice_of_lists(call)
    call.player()
    saved = await _named(command.name, call)
    if saved.system != call.game.battle.system:
        title = next(system.battle.title for key, system in GAMES.items() if key == saved.system)
        raise Refused(f"{quoted(saved.name)} is a list for {title}, and this is {call.game.battle.title}.")
    return perform(call, AddUnits(lists=(saved.text,)))


async def _choice_of_lists(call: Call) -> Reply:
    system = call.game.battle.system if call.seat is not None else None
    names = await call.store.saved_lists.names(call.person.id, system)
    if not names:
        return Reply(
            f"You have no list{' for this game' if system else ''}. Keep one with {code('/army save')}.", private=True
        )
    buttons = (Button(name, typed("army load", name=name), only=call.person.id) for name in names[:_BUTTONS] if system)
    text = f"Your lists: {listed(map(quoted, names), most=MOST_LISTS)}."
    return Reply(text, private=True, buttons=tuple(buttons), facts={"lists": names})


async def _named(name: str, call: Call) -> SavedList:
    user, lists = call.person.id, call.store.saved_lists
    saved = await lists.get(user, name)
    if saved is None:
        names = await lists.names(user)
        saved = await lists.get(user, pick(name, {each: each for each in names}, "list of yours"))
    assert saved is not None
    return saved


class Delete(Command):
    """Delete a list that you saved"""

    name: ListName = need("Which list")


async def delete(command: Delete, call: Call) -> Outcome:
    saved = await _named(command.name, call)
    if saved.name.casefold() != command.name.casefold():
        raise Unreadable(f"name: you have no list called {quoted(command.name)}. Did you mean {quoted(saved.name)}?")
    call.store.saved_lists.delete(call.person.id, saved.name)
    return Outcome(Reply(f"Deleted {quoted(saved.name)}.", private=True))
