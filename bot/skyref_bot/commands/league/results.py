"""Recording, correcting and importing results."""

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command
from skyref_bot.commands.league.common import WHY, announced, moderated, pair_of
from skyref_bot.commands.league.views import result_line
from skyref_bot.commands.options import FileText
from skyref_bot.model.request import Person
from skyref_rules.core.errors import Missing, about
from skyref_rules.core.marks import code
from skyref_rules.core.times import start_of
from skyref_rules.core.words import counted, listed
from skyref_rules.league import clauses, sanction, sheets
from skyref_rules.league.importing import imported, mirrored
from skyref_rules.league.records import Played
from skyref_rules.play.fields import Count, Measure, Name, Sentence, may, need

_GAME = "The league game's number, from /league games or /league export"


class Record(Command):
    """Moderators: record a game that was played elsewhere"""

    player: Person = need("One player")
    opponent: Person = need("The other")
    vp: Measure = need("The first player's VP")
    opponent_vp: Measure = need("The other's VP")
    date: Name | None = may("When it finished, like 14 March 2026")
    reason: Sentence | None = may(WHY)


async def record(command: Record, call: Call) -> Outcome:
    league, first, second = pair_of(await moderated(call), command.player, command.opponent)
    with about("date"):
        at = start_of(sheets.past_date(command.date, call.now.date())) if command.date else call.now
    if owed := sanction.games_owed(league, league.history(), first, second):
        call.ref.say(f"It is an early rematch: {sanction.show_owed(owed)} against others.", clauses.REMATCH)
    game = Played(
        number=len(league.results) + 1, at=at, members=(first.id, second.id), vp=(command.vp, command.opponent_vp)
    )
    league = league.with_results([game])
    return await announced(
        call, league, f"records {result_line(league, game)}", command.reason, game.members, game=game.number
    )


class AmendResult(Command):
    """Moderators: correct a result's Victory Points"""

    game: Count = need(_GAME)
    reason: Sentence = need(WHY)
    vp: Measure | None = may("The first player's VP")
    opponent_vp: Measure | None = may("The second player's VP")


async def amend(command: AmendResult, call: Call) -> Outcome:
    league = await moderated(call)
    old = league.result(command.game)
    if command.vp is None and command.opponent_vp is None and not old.void:
        raise Missing("vp", f"Give vp: or opponent_vp:. It stands as {result_line(league, old)}.")
    vp = (
        old.vp[0] if command.vp is None else command.vp,
        old.vp[1] if command.opponent_vp is None else command.opponent_vp,
    )
    game = old.but(vp=vp, first_vp=old.first_vp or old.vp, void=False)
    call.ref.say(f"It was {result_line(league, old)}.")
    return await announced(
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
    reason: Sentence = need(WHY)


async def void(command: Void, call: Call) -> Outcome:
    league = await moderated(call)
    game = league.result(command.game)
    if game.void:
        raise Refused(f"Game {game.number} is void already.")
    return await announced(
        call,
        league.with_results([game.but(void=True)]),
        f"voids {result_line(league, game)}",
        command.reason,
        game.members,
        game=game.number,
    )


class Import(Command):
    """Moderators: bring in results from a spreadsheet"""

    file: FileText = need("CSV or XLSX with date, player, opponent, vp and opponent_vp")


async def import_results(command: Import, call: Call) -> Outcome:
    before = await moderated(call)
    reported, byes = sheets.read_results(command.file, call.now.date())
    league = imported(before, reported)
    added = league.results[len(before.results) :]
    if known := len(reported) - len(added):
        call.ref.say(f"Here already, so left out: {counted(known, 'result')}.")
    if early := [result.where for result in reported if result.played != result.day]:
        call.ref.warn(f"Dated in the future, so entered as played today: {listed(early)}.")
    if byes:
        call.ref.say(f"A bye is no game, so left out: {'row' if len(byes) == 1 else 'rows'} {listed(map(str, byes))}.")
    if twice := mirrored(added):
        call.ref.say(
            f"Check {'game' if len(twice) == 1 else 'games'} {listed(map(str, twice))}: an earlier row has the same "
            f"result from the other player's side. Both count, unless you {code('/league void')} one."
        )
    if unlinked := [member.name for member in league.members if member.user is None and member.imported_as]:
        call.ref.say(
            f"Not yet linked to anyone: {listed(unlinked)}. A name that is a Discord username links itself; "
            f"for the rest use {code('/league link')}."
        )
    parties = {member for game in added for member in game.members}
    return await announced(call, league, f"imports {counted(len(added), 'result')}", None, parties, added=len(added))
