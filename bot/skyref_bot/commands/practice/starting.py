"""/practice"""

from functools import partial
from typing import Annotated

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Answer, As, Command, hidden
from skyref_bot.commands.game.starting import seat_for
from skyref_bot.commands.panel.view import PLAY
from skyref_bot.commands.practice.setting_up import ArmyList, set_up
from skyref_bot.commands.telling import terms_of, warned_if_closed
from skyref_bot.model.game import COMPUTERS_SEAT, Game, Notes
from skyref_bot.model.reply import Button, NewThread, Reply, Wording
from skyref_bot.model.request import COMPUTER, CommandInput, Person, typed
from skyref_bot.model.seal import Seal
from skyref_bot.pictures.picture import picture
from skyref_rules.core.marks import code, player
from skyref_rules.core.words import listed
from skyref_rules.lists.writing import as_list
from skyref_rules.opponent.choosing import Level
from skyref_rules.play.fields import may
from skyref_rules.position import System
from skyref_rules.registry import GAMES

_HINT = Button("Hint", typed("hint"), acts=False)


class Practice(Command):
    """Start a game against Skyref, with the armies and the table ready"""

    system: System = may("Which game", next(iter(GAMES)))
    level: Level = may("How well Skyref plays", "normal")
    list: Annotated[str, As("lines")] | None = may("An army for both sides, in place of the samples")
    coach: bool | None = may("Say what to try next. It does in your first practice game of each system")
    friend: Person | None = hidden()
    """From the start page: a second player at the same screen, who takes Skyref's place."""
    friends_list: Annotated[str, As("lines")] | None = hidden()


async def practice(command: Practice, call: Call) -> Answer:
    system = GAMES[command.system]
    # The lists are read first, so that no thread is left empty.
    if command.friend:
        lists = ArmyList(command.list, call.person.name), ArmyList(command.friends_list, command.friend.name)
    else:
        lists = ArmyList(command.list), ArmyList(command.list, is_for_the_computer=True)
    position = set_up(command.system, lists)
    if call.request.may_open_threads:
        title = f"{call.person.name} v {COMPUTER.name} · {system.battle.title}"
        return Reply("", private=True, thread=NewThread(title, call.command))
    if call.live:
        raise Refused(f"This channel has a game already. Use another channel or a thread, or {code('/game end')} it.")
    if command.friend:
        rival, notes, level = await seat_for(call, command.friend), Notes(), ""
    else:
        tried = () if await _wants_coaching(command, call) else None
        rival, notes = COMPUTERS_SEAT, Notes(practice=command.level, lessons_tried=tried)
        level = f", at the {command.level} level"
    seats = await seat_for(call, call.person), rival
    game = await call.store.games.create(Game(0, call.place, seats, position, Seal.after(None), notes))
    armies = (f"{player(seat)}: {listed(band.name for band in game.battle.warbands(seat))}." for seat in (0, 1))
    wording = Wording(
        f"{player(0)} plays {game.battle.title} against {player(1)}{level}: game {game.id}.",
        (terms_of(game), *armies),
        (f"You have the bottom edge. Tap Play to move, or {code('/hint')} to see what Skyref would do.",),
    )
    drawing = partial(picture, position, game.names)
    reply = Reply(wording, facts={"game": game.id}, buttons=(PLAY, _HINT), picture=drawing)
    return Outcome(warned_if_closed(reply, call, call.place.channel, "my moves"), game, "final")


def same_again(game: Game) -> CommandInput:
    """Only a list that the player gave is on both sides."""
    own, other = (as_list(game.battle.side(seat)) for seat in (0, 1))
    return typed(
        "practice", system=game.battle.system, level=str(game.notes.practice), list=own if own == other else ""
    )


async def _wants_coaching(command: Practice, call: Call) -> bool:
    if command.coach is not None:
        return command.coach
    return command.system not in await call.store.people.systems_practised(call.person.id)
