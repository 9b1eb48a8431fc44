"""What follows by itself from a change in a game: announcements, turn reports, the last turn, the result."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.commands.league.common import live_players, save_league
from skyref_bot.commands.results import post_result, suspend_result
from skyref_bot.commands.season import games as season_games
from skyref_bot.commands.telling import INVITATION, score_line, tell_league, tell_moderators, terms_of
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Post, Reply
from skyref_bot.model.request import Place
from skyref_bot.pictures.scene import scene_of
from skyref_bot.pictures.words import key
from skyref_rules.core.marks import channel, code, moment, named, player
from skyref_rules.league.standings import idle_warnings, strike_deadlines
from skyref_rules.match.endings import outcome, why_reviewed
from skyref_rules.match.state import Result


async def follow(call: Call, before: Game, done: Outcome) -> Outcome:
    """Add the posts that a change to the match calls for, and any result to its reply. The call holds the change."""
    done = await _for_the_game(call, before, done)
    return done.with_posts(*await season_games.follow(call, before))


async def _for_the_game(call: Call, before: Game, done: Outcome) -> Outcome:
    game = call.game
    if newcomers := [seat for seat in game.match.invited if seat not in before.match.invited]:
        done = done.with_buttons(*INVITATION).pinging(*game.users(*newcomers))
    done = replace(done, game=game).with_posts(*await _turn_posts(call, before))
    if game.settled and not before.settled:
        return await _ended(call, before, done)
    which = f"The game between {player(0)} and {player(1)} in {channel(game.place.channel)}"
    if game.live and not before.live:
        game = await suspend_result(call, void=True)
        posts = await tell_league(call, "announcement", f"{which} is being played again: a dispute undid its result.")
        return replace(done, game=game.with_notes(game.notes.but(ended_at=None))).with_posts(*posts)
    if before.settled and game.settled:
        # A player corrected an entry against themselves, so the dispute closed as it opened.
        return await _ended(call.on(await suspend_result(call, void=False)), before, done)
    if game.match.held_by and game.match.held_by != before.match.held_by:
        news = f"{which} is over, but {_what_holds(game)}"
        if game.match.terms.season and not game.match.disputes:
            posts = await tell_moderators(call, news)
        else:
            posts = await tell_league(call, "announcement", news)
        return replace(done, game=await suspend_result(call, void=False)).with_posts(*posts)
    return done


def _what_holds(game: Game) -> str:
    if game.match.disputes:
        return "a dispute holds its result."
    settle = f"/game settle game:{game.id}"
    also = " takes the claims back and" if game.match.unseen_claims else ""
    return (
        f"its result is held. {why_reviewed(game.match)}\n"
        f"Moderators: {code(f'{settle} reverse:false')} lets it stand, {code(f'{settle} reverse:true')}{also} "
        f"makes it a forfeit, and {code(f'/game end game:{game.id}')} closes the game with no result."
    )


async def _turn_posts(call: Call, before: Game) -> list[Post]:
    game = call.game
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
    return posts


async def _ended(call: Call, before: Game, done: Outcome) -> Outcome:
    game, result = call.game, call.game.match.result
    assert result is not None
    posts: list[Post] = []
    if result.counts:
        game, posts = await post_result(call, before, result)
    elif before.match.stage != "inviting":
        game = await suspend_result(call, void=True)
        which = f"The game between {player(0)} and {player(1)} in {channel(game.place.channel)}"
        posts = await tell_league(call, "announcement", f"{which} has ended with no result. {done.reply.text}")
    reply = _with_result(done.reply, game, result)
    if before.live and result.counts:
        aside = ", time off aside" if any(end > call.now for end in game.notes.leave.values()) else ""
        reply = reply.with_notes(f"If an entry was wrong, you have three days to {code('/dispute')} it{aside}.")
    game = game.with_notes(game.notes.but(ended_at=game.notes.ended_at or call.now))
    return replace(done, reply=reply, game=game).with_posts(*posts)


def _with_result(reply: Reply, game: Game, result: Result) -> Reply:
    score = score_line(game) if result.counts else ""
    lines = [f"{reply.wording.answer} {outcome(result)}", score, *_orders_revealed(game)]
    return reply.reworded(replace(reply.wording, answer="\n".join(filter(None, lines))))


def _orders_revealed(game: Game) -> list[str]:
    orders = {seat: orders.worded(game.match.turn) for seat, orders in game.notes.orders.items()}
    return [f"{player(seat)}'s standing orders were: {text}." for seat, text in orders.items() if text]


async def warn_the_idle(call: Call) -> Outcome:
    league = await call.store.leagues.of(call.place.server)
    if league is None:
        return Outcome(Reply(""))
    posts = []
    playing = await live_players(call, call.place.server)
    deadlines = strike_deadlines(league, playing)
    for member, due in idle_warnings(league, playing).items():
        if due > call.now:
            continue
        league = league.with_member(member.but(warned_at=call.now))
        # Someone who is past the three months, as after an import, is for the moderator's list instead.
        if deadlines[member] > call.now:
            deadline = moment(deadlines[member])
            text = f"{named(member.name)}, start a league game by {deadline}, or your score may be struck."
            pings = (member.user,) if member.user else ()
            posts.append(Post("idle-warning", Place(call.place.server, league.channel), text, pings))
    await save_league(call, league)
    return Outcome(Reply(""), posts=tuple(posts))
