"""The lines about a game that several messages share, and posts to its league."""

from skyref_bot.calls.call import Call
from skyref_bot.commands.season.keeping import moderators, place_of
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Post, PostKind, Reply
from skyref_bot.model.request import Place, typed
from skyref_rules.core.marks import channel, moment, player
from skyref_rules.core.numbers import scores
from skyref_rules.core.times import show_length
from skyref_rules.core.words import counted, listed, quoted
from skyref_rules.league.absence import Downtime
from skyref_rules.match.clock import time_runs_out

INVITATION = (Button("Accept", typed("game join")), Button("Decline", typed("decline")))


def terms_of(game: Game, downtime: Downtime = ()) -> str:
    match, terms, ends_at = game.match, game.match.terms, time_runs_out(game.match, downtime)
    limit = terms.time_limit and (f"until {moment(ends_at)}" if ends_at else show_length(terms.time_limit))
    ends = [
        counted(terms.turns, "turn") if terms.turns else "",
        limit or "",
        f"{terms.points} points" if terms.points else "",
        terms.objective and f"objective {quoted(terms.objective, 300)}",
    ]
    agreed = listed(f"{name} {value}" for name, value in match.settings.items())
    kind = "League game" if terms.league else "Season game" if terms.season else "Friendly"
    line = f"{kind}: {', '.join(filter(None, ends)) or 'no set end'}."
    return f"{line} Agreed: {agreed}." if agreed else line


def score_line(game: Game, turn: int | None = None) -> str:
    """Empty in a game that keeps no Victory Points, or none by the turn."""
    totals = game.battle.scores(game.referee()).get("vp", [])
    if turn is not None:
        totals = [game.system.vp(game.battle, seat, turn) for seat in (0, 1) if game.system.has_league]
    each = ", ".join(f"{player(seat)} {total}" for seat, total in enumerate(scores(totals)))
    return each and f"{'VP' if turn is None else f'Turn {turn}'}: {each}"


async def tell_league(call: Call, kind: PostKind, text: str, *seats: int, with_board: bool = False) -> list[Post]:
    """A post for the league's channel, if this is a league game."""
    game = call.game
    league = await call.store.leagues.of(game.place.server) if game.match.terms.league else None
    if league is None:
        return []
    board_at = game.entries + 1 if with_board and game.battle.board else None
    place = Place(game.place.server, league.channel)
    return [Post(kind, place, text, game.users(*seats), game=game.id, board_at=board_at)]


async def tell_moderators(call: Call, text: str, *, is_settled: bool = False) -> list[Post]:
    """About a dispute, if this game counts in a league or a season."""
    game, number = call.game, call.game.match.terms.season
    season = await call.store.seasons.numbered(game.place.server, number) if number else None
    if season is None:
        return await tell_league(call, "dispute", text)
    pings = () if is_settled else await moderators(call, season)
    return [Post("dispute", await place_of(call, season), text, pings, game=game.id)]


def warned_if_closed(reply: Reply, call: Call, channel_id: str, posts: str) -> Reply:
    """Commands work in channels that the bot cannot post in, so whatever promises posts checks first."""
    if channel_id not in call.request.closed_channels:
        return reply
    return reply.with_notes(
        f"Warning: I cannot post in {channel(channel_id)}, so {posts} will not arrive. Ask a moderator to let me "
        "view it and send messages there. In a private thread, mention me to let me in."
    )
