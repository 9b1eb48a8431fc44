"""/game report."""

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command
from skyref_bot.commands.proof import EARLIER_GAME, chosen_game, export_of, history, luck_by_player
from skyref_bot.commands.results import league_record
from skyref_bot.commands.telling import terms_of
from skyref_bot.model.reply import File, Reply
from skyref_bot.web.report.course import course_of
from skyref_bot.web.report.log import Log
from skyref_bot.web.report.page import report_page
from skyref_bot.web.report.steps import worth_reading
from skyref_bot.web.report.story import Story
from skyref_rules.core.marks import code
from skyref_rules.play.fields import Count, may


class GameReport(Command):
    """The battle report, as one web page to keep or share"""

    game: Count | None = may(EARLIER_GAME)


async def report(command: GameReport, call: Call) -> Reply:
    game = await chosen_game(call, command.game)
    rolls, entries = await history(call, game)
    played = await league_record(call.on(game))
    log = Log(game, entries)
    reading = worth_reading(log, await call.store.games.entries_with_positions(game.id))
    positions = await call.store.games.positions_at(game.id, sorted(reading.entries))
    story = Story(
        terms=terms_of(game),
        log=log,
        course=course_of(log, reading, positions),
        skipped=reading.skipped,
        luck=luck_by_player(game, rolls),
        export=export_of(game, rolls, entries),
        played=played,
    )
    page = report_page(story)
    text = (
        f"The report of game {game.id}. Open it in any browser: it replays the game, and checks itself.\n"
        f"Its check should show fingerprint {code(page.fingerprint[:16])}, "
        f"entry {game.entries} · {game.last_hash[:8]}."
    )
    file = File(f"game-{game.id}-report.html", page.html)
    return Reply(text, facts={"fingerprint": page.fingerprint}, files=(file,))
