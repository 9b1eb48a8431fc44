"""What follows by itself from a change in a game: announcements, turn reports, the last turn, the result."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.commands.league.common import live_players, member_for, save_league, table_lines
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Post, PostKind, Reply
from skyref_bot.model.request import Place
from skyref_bot.pictures.staging import scene_of
from skyref_bot.pictures.words import key
from skyref_rules.core.marks import channel, code, moment, player
from skyref_rules.core.numbers import show
from skyref_rules.core.times import show_length
from skyref_rules.core.words import counted, listed, quoted
from skyref_rules.league import inactivity, sanction
from skyref_rules.league.records import Played
from skyref_rules.match.endings import outcome
from skyref_rules.match.state import Result

_TURNS_LISTED = 12


def terms_of(game: Game) -> str:
    match, terms = game.match, game.match.terms
    limit = terms.time_limit and (f"until {moment(match.ends_at)}" if match.ends_at else show_length(terms.time_limit))
    ends = [
        counted(terms.turns, "turn") if terms.turns else "",
        limit or "",
        f"{terms.points} points" if terms.points else "",
        terms.objective and f"objective {quoted(terms.objective, 300)}",
    ]
    agreed = listed(f"{name} {value}" for name, value in match.settings.items())
    line = f"{'League game' if terms.league else 'Friendly'}: {', '.join(filter(None, ends)) or 'no set end'}."
    return f"{line} Agreed: {agreed}." if agreed else line


def score_line(game: Game, turn: int | None = None) -> str:
    if not game.system.has_league:
        return ""
    scores = ", ".join(f"{player(seat)} {show(game.system.vp(game.battle, seat, turn))}" for seat in (0, 1))
    return f"{'VP' if turn is None else f'Turn {turn}'}: {scores}"


async def follow(call: Call, before: Game | None, done: Outcome) -> Outcome:
    """Add the posts that a change calls for, and any result to its reply. The call holds the changed game."""
    game = call.game
    if before is None or before.match is game.match:
        return done
    was, match = before.match, game.match
    posts: list[Post] = []
    started = was.stage == "inviting" and match.stage == "playing"
    if started:
        heading = f"{player(0)} plays {player(1)} in {channel(game.place.channel)}."
        posts += await tell_league(
            call, "announcement", f"{heading}\n{terms_of(game)}\nThe flying revision is in play."
        )
    last_ended = match.result is not None and was.result is None and match.result.ending == "turns"
    if match.turn > was.turn or last_ended:
        heading = f"{player(0)} and {player(1)} have finished {was.turn_of}."
        names = key(scene_of(game.position, game.names)) if match.terms.league and game.battle.board else []
        report = "\n".join([heading, score_line(game, was.turn), score_line(game), *names])
        posts += await tell_league(call, "turn-report", report, with_board=True)
    if (started or match.turn > was.turn) and match.turn == match.terms.turns and not match.result:
        posts.append(game.post("last-turn", f"{match.turn_of.capitalize()} begins: the last.", *match.players))
    which = f"The game between {player(0)} and {player(1)} in {channel(game.place.channel)}"
    if match.result and game.live and not was.result:
        posts += await tell_league(call, "announcement", f"{which} is over, but a dispute holds its result.")
    if game.live or match.result is None:
        return done.with_posts(*posts)
    if match.result.counts:
        posts += await _result_posts(call, match.result)
    elif was.stage == "playing":
        posts += await tell_league(call, "announcement", f"{which} has ended with no result. {done.reply.text}")
    return done.saying(_with_result(done.reply, game, match.result)).with_posts(*posts)


def _with_result(reply: Reply, game: Game, result: Result) -> Reply:
    score = score_line(game) if result.counts else ""
    lines = [f"{reply.wording.answer} {outcome(result)}", score, *_orders_revealed(game)]
    return reply.reworded(replace(reply.wording, answer="\n".join(filter(None, lines))))


def _orders_revealed(game: Game) -> list[str]:
    orders = {seat: orders.worded(game.match.turn) for seat, orders in game.notes.orders.items()}
    return [f"{player(seat)}'s standing orders were: {text}." for seat, text in orders.items() if text]


async def tell_league(call: Call, kind: PostKind, text: str, *seats: int, with_board: bool = False) -> list[Post]:
    """A post for the league's channel, if this is a league game."""
    game = call.game
    league = await call.store.leagues.of(game.place.server) if game.match.terms.league else None
    if league is None:
        return []
    board_at = game.entries + 1 if with_board and game.battle.board else None
    place = Place(game.place.server, league.channel)
    return [Post(kind, place, text, game.users(*seats), game=game.id, board_at=board_at)]


def _scores_by_turn(game: Game) -> list[str]:
    """In a long game, only the turns in which someone scored."""
    turns = list(range(1, game.match.turn + 1))
    if len(turns) > _TURNS_LISTED:
        turns = [turn for turn in turns if any(game.system.vp(game.battle, seat, turn) for seat in (0, 1))]
    return [f"• {score_line(game, turn)}" for turn in turns[: 2 * _TURNS_LISTED]]


async def _result_posts(call: Call, result: Result) -> list[Post]:
    game = call.game
    lines = [f"{listed(map(player, range(game.match.seats)))}, game {game.id}: {outcome(result)}"]
    if game.system.has_league:
        lines += [score_line(game), *_scores_by_turn(game)]
    league = await call.store.leagues.of(game.place.server) if game.match.terms.league else None
    if league is None:
        lines.append(f"For a keepsake: {code('/game report')}.")
        return [game.post("result", "\n".join(lines), *range(game.match.seats))]
    league, first = member_for(league, game.seats[0])
    league, second = member_for(league, game.seats[1])
    played = Played(
        number=len(league.results) + 1,
        at=call.now,
        members=(first.id, second.id),
        vp=(game.system.vp(game.battle, 0), game.system.vp(game.battle, 1)),
        awarded=result.winner if result.ending in ("concession", "forfeit") else None,
    )
    league = league.with_results([played])
    await save_league(call, league)
    lines += [f"Standings after league game {played.number}:", *table_lines(league, highlight=played.members)]
    if sanction.may_lock(league):
        lines.append(f"Moderators: the rematch rule can lock so small a league. See {code('/league waive')}.")
    return await tell_league(call, "result", "\n".join(lines), 0, 1)


async def warn_the_idle(call: Call) -> Outcome:
    league = await call.store.leagues.of(call.place.server)
    if league is None:
        return Outcome(Reply(""))
    posts = []
    playing = await live_players(call, call.place.server)
    deadlines = inactivity.deadlines(league, playing)
    for member, due in inactivity.warnings(league, playing).items():
        if due > call.now:
            continue
        league = league.with_member(member.but(warned_at=call.now))
        # Someone who is past the three months, as after an import, is for the moderator's list instead.
        if deadlines[member] > call.now:
            text = f"{member.name}, start a league game by {moment(deadlines[member])}, or your score may be struck."
            pings = (member.user,) if member.user else ()
            posts.append(Post("idle-warning", Place(call.place.server, league.channel), text, pings))
    await save_league(call, league)
    return Outcome(Reply(""), posts=tuple(posts))
