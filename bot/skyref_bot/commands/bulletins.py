"""What follows by itself from a change in a game: announcements, turn reports, the last turn, the result."""

from dataclasses import replace

from skyref_bot.calls.call import Call
from skyref_bot.commands.league.common import live_players, member_for, save_league, table_lines
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Post, PostKind, Reply
from skyref_bot.model.request import Place
from skyref_rules.chronopia.battle import Chronopia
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
        terms.objective and f"objective {quoted(terms.objective, 300)}",
    ]
    agreed = listed(f"{name} {value}" for name, value in match.settings.items())
    line = f"{'League game' if terms.league else 'Friendly'}: {', '.join(filter(None, ends)) or 'no set end'}."
    return f"{line} Agreed: {agreed}." if agreed else line


def score_line(game: Game, turn: int | None = None) -> str:
    if not isinstance(battle := game.battle, Chronopia):
        return ""
    scores = ", ".join(f"{player(seat)} {show(battle.vp(seat, turn))}" for seat in (0, 1))
    return f"{'VP' if turn is None else f'Turn {turn}'}: {scores}"


async def follow(call: Call, reply: Reply) -> Reply:
    """Post whatever this command's change calls for, and add any result to its reply."""
    before, game = call.live, call.game
    if before is None or before.match is game.match:
        return reply
    was, match = before.match, game.match
    started = was.stage == "inviting" and match.stage == "playing"
    if started:
        heading = f"{player(0)} plays {player(1)} in {channel(game.place.channel)}."
        await tell_league(call, "announcement", f"{heading}\n{terms_of(game)}\nThe flying revision is in play.")
    last_ended = match.result is not None and was.result is None and match.result.ending == "turns"
    if match.turn > was.turn or last_ended:
        heading = f"{player(0)} and {player(1)} have finished {was.turn_of}."
        await tell_league(
            call, "turn-report", "\n".join([heading, score_line(game, was.turn), score_line(game)]), with_board=True
        )
    if (started or match.turn > was.turn) and match.turn == match.terms.turns and not match.result:
        call.post("last-turn", f"{match.turn_of.capitalize()} begins: the last.", *match.players)
    which = f"The game between {player(0)} and {player(1)} in {channel(game.place.channel)}"
    if match.result and game.live and not was.result:
        await tell_league(call, "announcement", f"{which} is over, but a dispute holds its result.")
    if game.live or match.result is None:
        return reply
    if match.result.counts:
        await _post_result(call, match.result)
    elif was.stage == "playing":
        await tell_league(call, "announcement", f"{which} has ended with no result. {reply.text}")
    lines = [outcome(match.result), score_line(game) if match.result.counts else "", *_orders_revealed(game)]
    headline, _, rest = reply.text.partition("\n")
    return replace(reply, text="\n".join(filter(None, [f"{headline} {lines[0]}", *lines[1:], rest])))


def _orders_revealed(game: Game) -> list[str]:
    orders = {seat: orders.worded(game.match.turn) for seat, orders in game.notes.orders.items()}
    return [f"{player(seat)}'s standing orders were: {text}." for seat, text in orders.items() if text]


async def tell_league(call: Call, kind: PostKind, text: str, *seats: int, with_board: bool = False) -> bool:
    """Post in the league's channel if this is a league game, and say whether it is."""
    game = call.game
    league = await call.store.leagues.of(game.place.server) if game.match.terms.league else None
    if league:
        board_at = game.entries + 1 if with_board and game.battle.board else None
        call.posts.append(
            Post(
                kind,
                Place(game.place.server, league.channel),
                text,
                game.users(*seats),
                game=game.id,
                board_at=board_at,
            )
        )
    return league is not None


async def _post_result(call: Call, result: Result) -> None:
    game, battle = call.game, call.game.battle
    lines = [f"{listed(map(player, range(game.match.seats)))}, game {game.id}: {outcome(result)}"]
    if isinstance(battle, Chronopia):
        scoring = [
            turn
            for turn in range(1, game.match.turn + 1)
            if game.match.turn <= _TURNS_LISTED or battle.vp(0, turn) or battle.vp(1, turn)
        ]
        lines += [score_line(game), *(f"• {score_line(game, turn)}" for turn in scoring[: 2 * _TURNS_LISTED])]
    league = await call.store.leagues.of(game.place.server) if game.match.terms.league else None
    if league is None or not isinstance(battle, Chronopia):
        call.post("result", "\n".join([*lines, f"For a keepsake: {code('/game report')}."]), *range(game.match.seats))
        return
    league, first = member_for(league, game.seats[0])
    league, second = member_for(league, game.seats[1])
    played = Played(
        number=len(league.results) + 1,
        at=call.now,
        members=(first.id, second.id),
        vp=(battle.vp(0), battle.vp(1)),
        awarded=result.winner if result.ending in ("concession", "forfeit") else None,
    )
    league = league.with_results([played])
    await save_league(call, league)
    lines += [f"Standings after league game {played.number}:", *table_lines(league, highlight=played.members)]
    if sanction.may_lock(league):
        lines.append(f"Moderators: the rematch rule can lock so small a league. See {code('/league waive')}.")
    await tell_league(call, "result", "\n".join(lines), 0, 1)


async def warn_the_idle(call: Call) -> None:
    league = await call.store.leagues.of(call.place.server)
    if league is None:
        return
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
            call.posts.append(Post("idle-warning", Place(call.place.server, league.channel), text, pings))
    await save_league(call, league)
