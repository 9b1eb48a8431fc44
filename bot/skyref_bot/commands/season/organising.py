"""Opening a season, joining and leaving it, starting it and ending it."""

from dataclasses import replace
from typing import Annotated, Literal

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Answer, Command, hidden
from skyref_bot.commands.season import keeping, telling
from skyref_bot.commands.season.finding import NUMBERED, InASeason, button, one_season
from skyref_bot.commands.telling import warned_if_closed
from skyref_bot.model.reply import Post, Reply
from skyref_bot.model.request import Person
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import channel, code, named
from skyref_rules.core.names import folded
from skyref_rules.core.words import counted, quoted
from skyref_rules.play.fields import Name, may, need, whole
from skyref_rules.position import System
from skyref_rules.registry import GAMES
from skyref_rules.season import running
from skyref_rules.season.records import Format, Ranking, Season

MOST_AT_ONCE = 10


class New(Command):
    """Moderators: open sign-up for a season"""

    name: Name = need("What to call it, like Spring 2027")
    system: System = need("Which game")
    format: Format | None = may(f"If you leave it out, round-robin for up to {running.USUAL_ROUND_ROBIN} players")
    rounds: Annotated[int, whole(1, running.MOST_ROUNDS)] | None = may(
        "Swiss: how many. By default, enough for a winner"
    )
    days: Annotated[int, whole(1, 90)] = may("How long each round lasts. By default 14", 14)
    ranking: Ranking = may("By wins, which is the default, or by total score", "wins")
    playoff: Literal["2", "4", "8"] | None = may("How many of the best then play a knock-out")


async def new(command: New, call: Call) -> Outcome:
    await call.moderate()
    server, seasons = call.place.server, call.store.seasons
    if command.rounds and command.format == "round-robin":
        raise Unreadable("rounds: is for Swiss. A round robin has as many as it takes for everyone to meet.")
    if NUMBERED.fullmatch(command.name):
        raise Unreadable(f"name: it needs a word, like {quoted(f'Season {command.name}')}.")
    if await _is_taken(command.name, call):
        raise Refused(f"There is a season called {quoted(command.name)} already. Past ones are kept, so add a year.")
    if len(await seasons.live(server)) >= MOST_AT_ONCE:
        raise Refused(f"A server can run {MOST_AT_ONCE} seasons at once. {code('/season end')} one first.")
    season = Season(
        id=await seasons.next_id(),
        name=command.name,
        system=command.system,
        days=command.days,
        channel=call.place.channel,
        moderators=(call.person.id,),
        format="swiss" if command.rounds else command.format,
        rounds=command.rounds or 0,
        ranking=command.ranking,
        playoff=int(command.playoff or 0),
    )
    seasons.save(server, season)
    place, text = await keeping.place_of(call, season), _invitation(season)
    buttons = (
        button("Join", "join", season),
        button("Leave", "leave", season, ask=True),
        button("Players", "standings", season, acts=False),
    )
    reply = Reply(text, buttons=buttons, facts={"state": season.state}).with_notes(
        f"A moderator's {code('/season start')} pairs the first round, in {channel(place.channel)}."
    )
    posts = () if place == call.place else (Post("announcement", place, text, buttons=buttons),)
    return Outcome(warned_if_closed(reply, call, place.channel, "pairings and reminders"), posts=posts)


async def _is_taken(name: str, call: Call) -> bool:
    """A season that was ended before it began gives up its name, so that a wrong option is easily mended."""
    server, seasons = call.place.server, call.store.seasons
    for known, number in (await seasons.names(server)).items():
        if folded(known) == folded(name) and (season := await seasons.numbered(server, number)):
            return known != name or season.round > 0 or not season.ended
    return False


def _invitation(season: Season) -> str:
    formats = {
        "swiss": f"Swiss, {counted(season.rounds, 'round')}" if season.rounds else "Swiss",
        "round-robin": "Round robin",
        None: f"Round robin, or Swiss if more than {running.USUAL_ROUND_ROBIN} join",
    }
    playoff = f" The best {season.playoff} then play a knock-out." if season.playoff else ""
    return "\n".join(
        [
            f"Sign-up is open for {season.name} ({GAMES[season.system].battle.title}). Tap Join.",
            f"{formats[season.format]}. Each round lasts {counted(season.days, 'day')}.{playoff}",
            f"{telling.ranking(season)} Results are public.",
        ]
    )


class Join(InASeason):
    """Enter a season"""


async def join(command: Join, call: Call) -> Outcome:
    me = call.person

    def is_in(season: Season) -> bool:
        entrant = season.entrant_for(me.id)
        return entrant is not None and not entrant.left

    before = await one_season(command, call, lambda season: running.takes_entries(season) and not is_in(season))
    if not running.takes_entries(before):
        raise Refused(f"{before.name} has no round left that you could play in.")
    if is_in(before):
        raise Refused(f"You are in {before.name} already.")
    if len(before.entrants) >= (most := running.most_players(before)) and not before.entrant_for(me.id):
        raise Refused(f"{before.name} is full: a {before.format or 'Swiss'} season takes at most {most} players.")
    season, posts = await keeping.saved(call, before, running.joined(before, me.id, me.name, me.handle, call.now))
    reply = Reply(f"{named(me.name)} joins {season.name}, which has {telling.players(season)}.")
    if season.format == "swiss" and season.round:
        reply = reply.with_notes(f"You will be paired from round {season.round + 1}.")
    elif season.open_pairings != before.open_pairings:
        reply = reply.with_notes("Your games are open now.").with_buttons(
            *telling.pairing_buttons(season, season.round)
        )
    return Outcome(replace(reply, facts={"players": len(season.active)}), posts=tuple(posts))


class Leave(InASeason):
    """Drop out of a season. Your unfinished games go to your opponents"""

    player: Person | None = may("Moderators: someone else to drop")
    ask: bool = hidden(False)


async def leave(command: Leave, call: Call) -> Answer:
    who = command.player or call.person
    if is_another := who.id != call.person.id:
        await call.moderate()
    before = await one_season(command, call, lambda season: season.entrant_for(who.id))
    entrant = before.entrant_for(who.id)
    if before.state == "over":
        raise Refused(f"{before.name} is over.")
    if entrant is None or entrant.left:
        raise Refused(f"{f'{who.name} is' if is_another else 'You are'} not in {before.name}.")
    if command.ask and before.round:
        sure = replace(button("Leave the season", "leave", before), only=who.id)
        return Reply(
            f"{before.name} has begun, so you would lose your unfinished games.", private=True, buttons=(sure,)
        )
    season = running.without(before.with_moderator(call.person.id) if is_another else before, entrant)
    name = named(entrant.name)
    act = f"Moderator {named(call.person.name)} drops {name} from" if is_another else f"{name} leaves"
    text = f"{act} {season.name}, which has {telling.players(season)}."
    if season.round or is_another:
        return await keeping.announced(call, before, season, "announcement", text)
    await keeping.saved(call, before, season)
    return Outcome(Reply(text))


class Start(InASeason):
    """Moderators: pair a season's first round"""


async def start(command: Start, call: Call) -> Outcome:
    await call.moderate()
    before = await one_season(command, call, lambda season: season.state == "sign-up")
    if before.state != "sign-up":
        raise Refused(f"{before.name} has been started already. Its later rounds are paired by themselves.")
    if len(before.entrants) < 2:
        raise Refused(f"{before.name} has {telling.players(before)}, and needs two.")
    season, posts = await keeping.saved(call, before, running.started(before.with_moderator(call.person.id), call.now))
    place = await keeping.place_of(call, season)
    text = f"{season.name} begins: {telling.players(season)}, {counted(season.rounds, 'round')}."
    reply = Reply(f"{text} The pairings go to {channel(place.channel)}.", facts={"round": season.round})
    if season.playoff > len(season.entrants):
        reply = reply.with_notes(f"Unless {season.playoff} are playing by then, the playoff will be smaller.")
    return Outcome(reply, posts=tuple(posts))


class End(InASeason):
    """Moderators: end a season now, as it stands"""


async def end(command: End, call: Call) -> Outcome:
    await call.moderate()
    season = await one_season(command, call)
    if season.state == "over":
        raise Refused(f"{season.name} is over already.")
    unplayed = counted(len(season.open_pairings), "game")
    how = f"with {unplayed} unplayed" if season.round else "before it has begun"
    text = f"Moderator {named(call.person.name)} ends {season.name}, {how}."
    return await keeping.announced(call, season, season.but(ended=True), "announcement", text)
