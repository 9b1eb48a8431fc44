"""/league setup, and /league set for the settings that the league's new games start with."""

from typing import Annotated

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import As, Command
from skyref_bot.calls.wording import worded
from skyref_bot.commands.completion import among
from skyref_bot.commands.league.common import announced, league_of, moderated, save_league
from skyref_bot.commands.telling import warned_if_closed
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Reply, Suggestion
from skyref_bot.model.request import Autocomplete, Place
from skyref_rules.core.basis import Setting
from skyref_rules.core.marks import channel, code
from skyref_rules.core.names import pick
from skyref_rules.core.settings import read_value
from skyref_rules.core.words import listed
from skyref_rules.league import clauses
from skyref_rules.league.records import League
from skyref_rules.play.fields import Name, may, need
from skyref_rules.registry import GAMES
from skyref_rules.rulebook import settings_of


class Setup(Command):
    """Moderators: start this server's league, or move it"""

    channel: Annotated[str, As("channel")] = need("Where announcements, reports and results go")
    role: Annotated[str, As("role")] | None = may("A role whose members are moderators too")


async def setup(command: Setup, call: Call) -> Outcome:
    await call.moderate()
    server = call.place.server
    old = await call.store.leagues.of(server)
    league = (old or League(channel="")).but(channel=command.channel, role=command.role or (old.role if old else None))
    if old:
        call.store.outbox.readdress(Place(server, old.channel), Place(server, league.channel), call.now)
    await save_league(call, league)
    call.ref.say(
        f"Start a game with {code('/game new league:true')}, or bring in old results with {code('/league import')}.",
        clauses.SANCTION,
    )
    call.ref.say(f"Four players or fewer can run out of legal rematches: see {code('/league waive')}.", clauses.REMATCH)
    reply = worded(call.ref.ruling(f"The league posts in {channel(league.channel)}."))
    return Outcome(warned_if_closed(reply, call, league.channel, "the league's posts"))


def _settings() -> dict[str, Setting]:
    systems = (key for key, system in GAMES.items() if system.has_league)
    return {name: note.setting for system in systems for name, note in settings_of(system).items() if note.setting}


def _names(typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    return among(typing, _settings())


def _values(typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    setting = _settings().get(typing.others.get("setting", ""))
    return among(typing, setting.choices or [setting.default]) if setting else []


class SetForLeague(Command):
    """List the settings of new league games. Moderators: change one"""

    setting: Annotated[Name, As(completes=_names)] | None = may("Which setting. Leave it out to list them")
    value: Annotated[Name, As(completes=_values)] | None = may("Its value in new league games")


async def change(command: SetForLeague, call: Call) -> Outcome | Reply:
    if command.setting is None:
        return _listing(await league_of(call))
    league = await moderated(call)
    setting = pick(command.setting, _settings(), "setting")
    value = read_value(setting, command.value)
    settings = league.settings | {setting.name: value}
    if value == setting.default:
        del settings[setting.name]
    call.ref.say("Games that have been created already keep their settings.")
    act = f"sets {setting.name} to {value} for new league games"
    return await announced(call, league.but(settings=settings), act, None, (), **{setting.name: value})


def _listing(league: League) -> Reply:
    values = {name: league.settings.get(name, setting.default) for name, setting in _settings().items()}
    lines = [f"New league games start with these. A moderator changes one with {code('/league set setting: value:')}."]
    for name, value in values.items():
        lines.append(f"• {code(name)} = {value}{'. Set by this league.' if name in league.settings else ''}")
    return Reply("\n".join(lines), facts=dict(values))


async def league_defaults(call: Call) -> dict[str, str]:
    """The settings for a new league game, which its invitation then names."""
    settings = (await league_of(call)).settings
    if settings:
        call.ref.say(f"This league's settings: {listed(f'{name} = {value}' for name, value in settings.items())}.")
    return settings
