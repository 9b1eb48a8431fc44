"""/game report."""

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import Command, may
from skyref_bot.commands.options import Count
from skyref_bot.commands.proof import EARLIER_GAME, chosen_game, export_of, history, luck_by_player
from skyref_bot.commands.telling import terms_of
from skyref_bot.model.reply import File, Later, Reply
from skyref_bot.pictures.picture import picture
from skyref_bot.web.report import Story, report_page

MOST_BOARDS = 24
"""The report has to fit in one Discord attachment."""


class Report(Command):
    """The battle report, as one web page to keep or share"""

    game: Count | None = may(EARLIER_GAME)


async def report(command: Report, call: Call) -> Later:
    game = await chosen_game(call, command.game)
    rolls, entries = await history(call, game)
    last_entries = {entry.body["turn"]: entry.body["n"] for entry in entries}
    positions = {turn: await call.store.games.position_after(game.id, n) for turn, n in last_entries.items()}

    def write() -> Reply:
        drawn = [turn for turn, position in positions.items() if position.battle.board][-MOST_BOARDS:]
        # A turn's last entry has already moved the count on.
        ends = {turn: positions[turn].but(match=positions[turn].match.but(turn=turn)) for turn in drawn}
        boards = {turn: picture(position, game.names) for turn, position in ends.items()}
        story = Story(
            game,
            terms_of(game),
            entries,
            positions,
            boards,
            luck_by_player(game, rolls),
            export_of(game, rolls, entries),
        )
        text = f"The report of game {game.id}. Open it in any browser: it checks its own dice."
        return Reply(text, files=(File(f"game-{game.id}-report.html", report_page(story).encode()),))

    return write
