"""Which season, and which of a player's pairings, a command means."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import As, Command, FromStore, hidden
from skyref_bot.commands.completion import among
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Suggestion
from skyref_bot.model.request import Autocomplete, CommandInput, Person, typed
from skyref_bot.store.store import Store
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.names import pick
from skyref_rules.core.words import clipped
from skyref_rules.play.fields import Count, Name, may
from skyref_rules.season.records import Entrant, Pairing, Season

NUMBERED = re.compile(r"#([0-9]{1,9})")
"""How a button names a season."""


async def _season_names(typing: Autocomplete, game: Game | None, store: Store) -> list[Suggestion]:
    names = await store.seasons.names(typing.place.server)
    return among(typing, names)


class InASeason(Command):
    name: Annotated[Name, As(completes=FromStore(_season_names))] | None = may("Which season, if there are several")


class OfAPairing(InASeason):
    opponent: Person | None = may("Your opponent, if you have several games to play")
    round: Count | None = hidden()


@dataclass(frozen=True)
class OwnPairing:
    """An open pairing, from one player's side."""

    season: Season
    pairing: Pairing
    player: Entrant

    @property
    def opponent(self) -> Entrant:
        return self.season.entrant(self.pairing.opponent_of(self.player.id))

    @property
    def turned(self) -> "OwnPairing":
        return OwnPairing(self.season, self.pairing, self.opponent)

    def narrowed(self, command: CommandInput) -> CommandInput:
        """For this pairing alone. The opponent's id in it is how `/privacy forget` finds the button."""
        command = command.plus(name=number_of(self.season), round=str(self.pairing.round))
        return command.but(options={**command.options, "opponent": person(self.opponent)})


class Ambiguous(Refused):
    """It asks, with a button for each thing that the command could mean."""

    def __init__(self, call: Call, question: str, choices: dict[str, CommandInput]) -> None:
        buttons = [Button(label, command, only=call.person.id) for label, command in choices.items()]
        super().__init__(f"{question} Tap one.", buttons=buttons)
        self.reply = replace(self.reply, status="invalid")


def person(entrant: Entrant) -> Person:
    return Person(id=entrant.user, name=entrant.name, handle=entrant.handle)


def number_of(season: Season) -> str:
    return f"#{season.id}"


def button(label: str, command: str, season: Season, *, acts: bool = True, **options: str | bool) -> Button:
    return Button(label, typed(f"season {command}", name=number_of(season), **options), acts=acts)


async def meant(command: InASeason, call: Call) -> list[Season]:
    """The season that is named, or else those that are live, or else the last."""
    server, seasons = call.place.server, call.store.seasons
    if not server:
        raise Refused("A season belongs to a server, so ask there.")
    if not command.name and (live := await seasons.live(server)):
        return live
    names = await seasons.names(server)
    if not names:
        raise Refused(f"There is no season here. A moderator opens one with {code('/season new')}.")
    if not command.name:
        number = max(names.values())
    elif numbered := NUMBERED.fullmatch(command.name):
        number = int(numbered[1])
    else:
        number = pick(command.name, names, "season")
    if (season := await seasons.numbered(server, number)) is None:
        raise Unreadable("name: this server has no season with that number.")
    return [season]


async def one_season(command: InASeason, call: Call, suits: Callable[[Season], object] = lambda _: True) -> Season:
    """If none suits, the caller gets one all the same, and says what is wrong with it."""
    seasons = await meant(command, call)
    suitable = [season for season in seasons if suits(season)] or seasons[-1:]
    if len(suitable) == 1:
        return suitable[0]
    choices = {season.name: call.command.plus(name=number_of(season)) for season in suitable}
    raise Ambiguous(call, "Which season?", choices)


async def own_pairings(command: OfAPairing, call: Call) -> list[OwnPairing]:
    """The caller's open pairings that fit the command. There is at least one."""
    seasons = await meant(command, call)
    entered = [(season, entrant) for season in seasons if (entrant := season.entrant_for(call.person.id))]
    if not entered:
        raise Refused(f"You are not in {seasons[0].name if len(seasons) == 1 else 'a season here'}.")
    found = [
        OwnPairing(season, pairing, entrant)
        for season, entrant in entered
        for pairing in sorted(season.open_pairings, key=lambda pairing: pairing.round)
        if entrant.id in pairing.players
    ]
    if command.opponent:
        found = [own for own in found if own.opponent.user == command.opponent.id]
        # A button for one game must not reach a later one between the same two.
        found = [own for own in found if command.round in (None, own.pairing.round)]
    if not found:
        against = f" against {command.opponent.name}" if command.opponent else ""
        raise Refused(f"You have no season game to finish{against}. Only a moderator can change a result.")
    return found


def one_pairing(found: list[OwnPairing], call: Call) -> OwnPairing:
    if len(found) == 1:
        return found[0]
    choices = {}
    for own in found:
        opponent = own.season.names()[own.opponent.id]
        label = f"{opponent} · {clipped(own.season.name, 24)}, round {own.pairing.round}"
        choices[label] = own.narrowed(call.command)
    raise Ambiguous(call, "Against whom?", choices)
