"""Stores a change to a season, and makes the posts that follow: results, pairings, deadlines and the champion."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.commands.season import telling
from skyref_bot.model.game import FORGOTTEN
from skyref_bot.model.reply import Button, Post, PostKind, Reply, of_a_role
from skyref_bot.model.request import Place
from skyref_rules.core.marks import code, moment, named
from skyref_rules.core.words import listed
from skyref_rules.season import deadlines, running
from skyref_rules.season.playoff import champions
from skyref_rules.season.records import Pairing, Season

_PAIRINGS_A_POST = 8
"""With the longest names and their pings, these fill one of Discord's messages."""


async def place_of(call: Call, season: Season, server: str = "") -> Place:
    """Where its posts go."""
    server = server or call.place.server
    league = await call.store.leagues.of(server)
    return Place(server, league.channel if league else season.channel)


async def moderators(call: Call, season: Season) -> tuple[str, ...]:
    """Whom to ping for a ruling. Discord does not tell this bot who has Manage Server."""
    role = await call.store.leagues.role(call.place.server)
    users = tuple(user for user in season.moderators if user != call.person.id)
    return (*users, of_a_role(role)) if role else users


async def saved(call: Call, before: Season, changed: Season, server: str = "") -> tuple[Season, list[Post]]:
    """The season as it stands once everything has followed from the change, and the posts that tell of that."""
    season, place = running.advanced(changed, call.now), await place_of(call, changed, server)
    call.store.seasons.save(place.server, season)
    return season, _news(place, before, season)


def _news(place: Place, before: Season, season: Season) -> list[Post]:
    was = {pairing.key: pairing for pairing in before.pairings}
    kept = {pairing.key for pairing in season.pairings}
    news = [pairing for pairing in season.pairings if was.get(pairing.key) != pairing]
    posts = []
    if replaced := [pairing for pairing in before.pairings if pairing.key not in kept]:
        lead = f"{season.name}: a result has changed, so these playoff games no longer count."
        posts += _listing("announcement", place, before, lead, replaced)
    if walkovers := [pairing for pairing in news if pairing.result and pairing.result.source == "walkover"]:
        posts += _listing("result", place, season, f"{season.name}: games that will not be played.", walkovers)
    to_play = [pairing for pairing in season.in_round(season.round) if pairing.is_open or pairing.is_bye]
    if season.round == before.round:
        to_play = [pairing for pairing in to_play if pairing.key not in was]
    if to_play and season.state == "playing":
        posts += _pairings(place, before, season, to_play)
    if season.round and season.state == "over" and (before.state != "over" or champions(before) != champions(season)):
        pings, buttons = _users(season, champions(season)), (telling.standings_button(season),)
        posts.append(Post("announcement", place, telling.verdict(season), pings, buttons, season=season.id))
    return posts


async def announced(
    call: Call, before: Season, changed: Season, kind: PostKind, text: str, players: Iterable[int] = ()
) -> Outcome:
    """For a command whose change is made public in the league's channel, wherever it was given."""
    season, posts = await saved(call, before, changed)
    place = await place_of(call, season)
    pings = tuple(user for user in _users(season, players) if user != call.person.id)
    post = Post(kind, place, text, pings, (telling.standings_button(season),))
    reply = Reply(text, private=place == call.place, facts={"round": season.round, "state": season.state})
    return Outcome(reply, posts=(post, *posts))


def _pairings(place: Place, before: Season, season: Season, pairings: list[Pairing]) -> list[Post]:
    lines = [telling.deadline(season, season.round)]
    if season.format == "round-robin" and not season.seeds:
        lines.append("Later rounds are open too, so you may play ahead.")
        busy = {player for pairing in season.in_round(season.round) for player in pairing.players}
        if resting := [season.names(named)[player] for player in season.active if player not in busy]:
            lines.append(f"No game this round: {listed(resting, most=4)}.")
    buttons = telling.pairing_buttons(season, season.round)
    first, *others = _listing("pairings", place, season, "\n".join(lines), pairings, buttons)
    return [replace(first, season=season.id) if before.round else first, *others]


def _listing(
    kind: PostKind, place: Place, season: Season, lead: str, pairings: list[Pairing], buttons: Sequence[Button] = ()
) -> list[Post]:
    """As many posts as the pairings need. Each pings its own players."""
    posts = []
    for start in range(0, len(pairings), _PAIRINGS_A_POST):
        some = pairings[start : start + _PAIRINGS_A_POST]
        text = "\n".join([lead, *telling.pairing_lines(season, some)])
        pings = _users(season, (player for pairing in some for player in pairing.players))
        posts.append(Post(kind, place, text, pings, tuple(buttons)))
    return posts


def _users(season: Season, players: Iterable[int]) -> tuple[str, ...]:
    entrants = map(season.entrant, dict.fromkeys(players))
    return tuple(entrant.user for entrant in entrants if entrant.user and not entrant.left)


async def remind(number: int, call: Call) -> Outcome:
    """Give the reminders that are due. The season notes that in the same transaction, so none comes twice."""
    season = await call.store.seasons.numbered(call.place.server, number)
    assert season is not None
    place, posts = await place_of(call, season), []
    for reminder in deadlines.due(season, call.now):
        heading, at = telling.heading(season, reminder.round), moment(season.deadlines[reminder.round])
        unfinished = [pairing for pairing in season.in_round(reminder.round) if pairing.is_open]
        buttons = telling.pairing_buttons(season, reminder.round)
        if not reminder.is_late:
            posts += _listing("deadline", place, season, f"{heading}: finish these by {at}.", unfinished, buttons)
            continue
        lead = (
            f"{heading}: the deadline has passed. Moderators: you can wait, enter a result with "
            f"{code('/season record')}, or drop someone with {code('/season leave player:')}."
        )
        first, *others = _listing("deadline", place, season, lead, unfinished, buttons)
        pings = dict.fromkeys([*await moderators(call, season), *first.pings])
        posts += [replace(first, pings=tuple(pings)), *others]
    call.store.seasons.save(call.place.server, season.but(reminded_to=call.now))
    return Outcome(Reply(""), posts=tuple(posts))


async def forget(call: Call, server: str, before: Season) -> list[Post]:
    """Take the caller's id and name out of a season. If it is still running, they leave it."""
    user = call.person.id
    season = before.but(moderators=tuple(other for other in before.moderators if other != user))
    if entrant := season.entrant_for(user):
        nobody = entrant.but(user="", name=f"{FORGOTTEN} {entrant.id}", handle="")
        season = season.with_entrant(nobody) if season.state == "over" else running.without(season, nobody)
    return (await saved(call, before, season, server))[1]
