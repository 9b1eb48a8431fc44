"""What a moderator does to a league. Each act is public, with its reason."""

from collections.abc import Collection
from typing import Annotated

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import As, Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.league.common import known_member, league_of, live_players, member_for, save_league
from skyref_bot.commands.league.views import result_line
from skyref_bot.commands.options import Count, FileText, Measure, Name, Sentence
from skyref_bot.model.reply import Post, Reply
from skyref_bot.model.request import Person, Place
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import channel, code, moment
from skyref_rules.core.names import pick
from skyref_rules.core.times import start_of
from skyref_rules.core.words import counted, listed, quoted
from skyref_rules.league import clauses, inactivity, readings, sanction, sheets
from skyref_rules.league.records import League, Member, Played, Waiver

_WHY = "Why. It is made public"
_GAME = "The league game's number, from /league games or /league export"


async def _moderated(call: Call) -> League:
    await call.moderate()
    return await league_of(call)


async def _done(
    call: Call, league: League, act: str, reason: str | None, parties: Collection[int], **facts: object
) -> Reply:
    """Store the league, and say what was done here and in its own channel."""
    await save_league(call, league)
    me = known_member(league, call.person)
    party = ", who is a party to this," if me and me.id in parties else ""
    text = f"Moderator {call.person.name}{party} {act}.{f' Reason: {quoted(reason, 300)}.' if reason else ''}"
    if call.place.channel != league.channel:
        call.posts.append(Post("announcement", Place(call.place.server, league.channel), text))
    return worded(call.ref.ruling(text, **facts))


class Setup(Command):
    """Moderators: start this server's league, or move it"""

    channel: Annotated[str, As("channel")] = need("Where announcements, reports and results go")
    role: Annotated[str, As("role")] | None = may("A role whose members are moderators too")


async def setup(command: Setup, call: Call) -> Reply:
    await call.moderate()
    server = call.place.server
    old = await call.store.leagues.of(server)
    league = (old or League(channel="")).but(channel=command.channel, role=command.role or (old and old.role))
    if old:
        call.store.outbox.readdress(Place(server, old.channel), Place(server, league.channel), call.now)
    await save_league(call, league)
    call.ref.say(
        f"Start a game with {code('/game new league:true')}, or bring in old results with {code('/league import')}.",
        clauses.SANCTION,
    )
    call.ref.say(f"Four players or fewer can run out of legal rematches: see {code('/league waive')}.", clauses.REMATCH)
    return worded(call.ref.ruling(f"The league posts in {channel(league.channel)}."))


class Record(Command):
    """Moderators: record a game that was played elsewhere"""

    player: Person = need("One player")
    opponent: Person = need("The other")
    vp: Measure = need("The first player's VP")
    opponent_vp: Measure = need("The other's VP")
    date: Name | None = may("When it finished, like 14 March 2026")
    reason: Sentence | None = may(_WHY)


async def record(command: Record, call: Call) -> Reply:
    league, first, second = _pair(await _moderated(call), command.player, command.opponent)
    try:
        at = start_of(sheets.past_date(command.date, call.now.date())) if command.date else call.now
    except Unreadable as error:
        raise Unreadable(f"date: {error}") from None
    if owed := sanction.games_owed(league, league.history(), first, second):
        call.ref.say(f"It is an early rematch: {sanction.show_owed(owed)} against others.", clauses.REMATCH)
    game = Played(
        number=len(league.results) + 1, at=at, members=(first.id, second.id), vp=(command.vp, command.opponent_vp)
    )
    league = league.with_results([game])
    return await _done(
        call, league, f"records {result_line(league, game)}", command.reason, game.members, game=game.number
    )


def _pair(league: League, player: Person, opponent: Person) -> tuple[League, Member, Member]:
    if player.id == opponent.id:
        raise Unreadable("opponent: that is the same player twice.")
    league, first = member_for(league, player)
    league, second = member_for(league, opponent)
    return league, first, second


class Amend(Command):
    """Moderators: correct a result's Victory Points"""

    game: Count = need(_GAME)
    reason: Sentence = need(_WHY)
    vp: Measure | None = may("The first player's VP")
    opponent_vp: Measure | None = may("The second player's VP")


async def amend(command: Amend, call: Call) -> Reply:
    league = await _moderated(call)
    old = league.result(command.game)
    if command.vp is None and command.opponent_vp is None and not old.void:
        raise Missing("vp", f"Give vp: or opponent_vp:. It stands as {result_line(league, old)}.")
    vp = tuple(was if new is None else new for was, new in zip(old.vp, (command.vp, command.opponent_vp), strict=True))
    game = old.but(vp=vp, first_vp=old.first_vp or old.vp, void=False)
    call.ref.say(f"It was {result_line(league, old)}.")
    return await _done(
        call,
        league.with_results([game]),
        f"amends {result_line(league, game)}",
        command.reason,
        game.members,
        game=game.number,
    )


class Void(Command):
    """Moderators: take a result out of the standings. /league amend puts it back"""

    game: Count = need(_GAME)
    reason: Sentence = need(_WHY)


async def void(command: Void, call: Call) -> Reply:
    league = await _moderated(call)
    game = league.result(command.game)
    if game.void:
        raise Refused(f"Game {game.number} is void already.")
    return await _done(
        call,
        league.with_results([game.but(void=True)]),
        f"voids {result_line(league, game)}",
        command.reason,
        game.members,
        game=game.number,
    )


class Waive(Command):
    """Moderators: let a pair have one rematch without waiting"""

    player: Person = need("One player")
    opponent: Person = need("The other")
    reason: Sentence = need(_WHY)


async def waive(command: Waive, call: Call) -> Reply:
    league, first, second = _pair(await _moderated(call), command.player, command.opponent)
    pair = first.id, second.id
    others = (waiver for waiver in league.waivers if set(waiver.members) != set(pair))
    league = league.but(waivers=(*others, Waiver(members=pair, after=len(league.results))))
    call.ref.say("It holds for their next game only.", clauses.REMATCH, readings.REMATCH_COUNT)
    return await _done(
        call, league, f"waives the rematch rule for {first.name} and {second.name}", command.reason, pair
    )


class _OfAMember(Command):
    player: Person | None = may("The player")
    reason: Sentence | None = may(_WHY)
    name: Name | None = may("Or their name in the standings, if they are not on this server")


def _member(league: League, command: _OfAMember) -> Member:
    if command.player:
        if member := known_member(league, command.player):
            return member
        raise Refused(f"{command.player.name} has no league record. For an imported name, use {code('/league link')}.")
    if command.name is None:
        raise Missing("name", "Give player:, or name: for someone who is not on this server.")
    return pick(command.name, {member.name: member for member in league.members}, "member")


class Strike(_OfAMember):
    """Moderators: strike the score of a player who has been idle for three months"""


async def strike(command: Strike, call: Call) -> Reply:
    league = await _moderated(call)
    member = _member(league, command)
    deadline = inactivity.deadlines(league, await live_players(call, call.place.server)).get(member)
    if deadline is None:
        raise Refused(f"{member.name} is in a league game, or has no score to strike.", clauses.INACTIVITY)
    if deadline > call.now:
        raise Refused(
            f"{member.name}'s three months run until {moment(deadline)}.",
            clauses.INACTIVITY,
            readings.INACTIVITY_MONTHS,
        )
    call.ref.say(f"No game started in three months. {code('/league restore')} reverses this.", clauses.INACTIVITY)
    league = league.with_member(member.but(struck_through=len(league.results)))
    return await _done(call, league, f"strikes {member.name}'s score", command.reason, [member.id])


class Restore(_OfAMember):
    """Moderators: restore a score that was struck"""


async def restore(command: Restore, call: Call) -> Reply:
    league = await _moderated(call)
    member = _member(league, command)
    if not member.struck_through:
        raise Refused(f"{member.name}'s score is not struck.")
    return await _done(
        call,
        league.with_member(member.but(struck_through=0)),
        f"restores {member.name}'s score",
        command.reason,
        [member.id],
    )


class Import(Command):
    """Moderators: bring in results from a spreadsheet"""

    file: FileText = need("CSV or XLSX with date, player, opponent, vp and opponent_vp")


async def import_results(command: Import, call: Call) -> Reply:
    before = await _moderated(call)
    reported = sheets.read_results(command.file, call.now.date())
    league = sheets.imported(before, reported)
    added = league.results[len(before.results) :]
    if known := len(reported) - len(added):
        call.ref.say(f"Here already, so left out: {counted(known, 'result')}.")
    if unlinked := [member.name for member in league.members if member.user is None and member.imported_as]:
        call.ref.say(
            f"Not yet linked to anyone: {listed(unlinked)}. A name that is a Discord username links itself; "
            f"for the rest use {code('/league link')}."
        )
    parties = {member for game in added for member in game.members}
    return await _done(call, league, f"imports {counted(len(added), 'result')}", None, parties, added=len(added))


class Link(Command):
    """Moderators: give an imported name's results to a Discord user"""

    name: Name = need("The name in the standings")
    player: Person = need("Whose it is")


async def link(command: Link, call: Call) -> Reply:
    league = await _moderated(call)
    imported = pick(command.name, {m.name: m for m in league.members if m.user is None}, "unlinked name")
    own = league.linked(command.player.id)
    if own and any(set(game.members) == {own.id, imported.id} for game in league.results):
        raise Refused(f"{own.name} has played against {imported.name}, so they cannot be the same person.")
    league = (
        league.merged(imported, own)
        if own
        else league.with_member(imported.but(user=command.player.id, name=command.player.name))
    )
    return await _done(
        call, league, f"links {imported.name}'s results to {command.player.name}", None, [(own or imported).id]
    )
