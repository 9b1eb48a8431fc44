"""/game new, /game join and /game invite."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Literal

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command
from skyref_bot.calls.wording import worded
from skyref_bot.commands.league.common import league_of, member_for
from skyref_bot.commands.league.setup import league_defaults
from skyref_bot.commands.panel.view import PLAY
from skyref_bot.commands.practice.setting_up import check_has_practice
from skyref_bot.commands.telling import INVITATION, terms_of, warned_if_closed
from skyref_bot.model.game import ANYONE, COMPUTERS_SEAT, Game, Notes, Seat
from skyref_bot.model.reply import Button
from skyref_bot.model.request import COMPUTER, Person, typed
from skyref_bot.model.seal import Seal
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code, player
from skyref_rules.core.times import read_length
from skyref_rules.core.words import listed
from skyref_rules.league import clauses, readings, sanction
from skyref_rules.match.nudges import Reminders
from skyref_rules.match.state import Match, Terms
from skyref_rules.opponent.choosing import Level
from skyref_rules.play import inviting
from skyref_rules.play.fields import Measure, Name, Reads, Sentence, may, need, whole
from skyref_rules.position import Position, System, new_battle
from skyref_rules.registry import GAMES
from skyref_rules.rulebook import settings_of


class New(Command):
    """Invite someone to a game in this channel"""

    system: System = need("Which game")
    opponent: Person | None = may("Whom to play, who can be Skyref. Leave it out, and anyone may accept")
    turns: Annotated[int, whole(1, 999)] | None = may("A turn limit. Chronopia's is 6 unless you set another end")
    time_limit: Annotated[timedelta, Reads(read_length)] | None = may("A time limit, like 3 weeks")
    objective: Sentence = may("An objective that ends the game", "")
    league: bool = may("A sanctioned league game", False)
    dice: Literal["bot", "declared", "own"] | None = may(
        "The bot rolls. Declared: not even its host can foresee a roll. Own: real dice too, with rolled:"
    )
    break_at: Measure | None = may("Fantasy Triumph: the casualties at which an army breaks")
    points: Annotated[int, whole(1, 1_000_000)] | None = may("The size of each army")
    level: Level | None = may("Against Skyref: how well it plays")


async def new(command: New, call: Call, season: int | None = None) -> Outcome:
    if call.live:
        raise Refused(f"This channel has a game already. Use another channel or a thread, or {code('/game end')} it.")
    is_practice = command.opponent is not None and command.opponent.id == COMPUTER.id
    if is_practice and command.league:
        raise Refused("I do not play league games. Choose a person, or leave league out.")
    if is_practice:
        check_has_practice(command.system)
    if command.level and not is_practice:
        raise Unreadable("level: is only for a game against Skyref.")
    if not (call.place.server or is_practice):
        raise Refused("Your opponent cannot see this conversation. Start the game in a server's channel or thread.")
    if command.opponent and command.opponent.id == call.person.id:
        raise Refused("You cannot play yourself. Choose another opponent.")
    if command.break_at is not None and ("break-at" not in settings_of(command.system) or not command.break_at):
        raise Unreadable("break_at: is for Fantasy Triumph only, and must be above 0.")
    system, turns = GAMES[command.system], command.turns
    if not (turns or command.time_limit or command.objective):
        turns = system.usual_turns(call.ref)
    terms = Terms(
        turns=turns,
        time_limit=command.time_limit,
        objective=command.objective,
        league=command.league,
        points=command.points,
        season=season,
    )
    settings: dict[str, str] = {"dice": command.dice} if command.dice else {}
    if command.break_at:
        settings["break-at"] = str(command.break_at)
    seats = await seat_for(call, call.person), await _opponents_seat(call, command.opponent)
    if terms.league:
        await check_sanction(call, command.system, terms, seats)
        settings = await league_defaults(call) | settings
        if not (terms.turns or terms.time_limit):
            terms = terms.but(turns=sanction.turns_for_an_objective(call.ref))
    # In practice there is nobody to cheat.
    hosts = () if is_practice else call.request.hosts
    host = next((number for number, seat in enumerate(seats) if seat.user in hosts), None)
    if host is not None:
        settings.setdefault("dice", "declared")
    elif command.dice == "bot":
        del settings["dice"]

    match = Match(terms=terms, invited=(1,), settings=settings, fresh_turn=True)
    position = Position(match=match, battle=new_battle(command.system))
    notes = Notes(practice=command.level or "normal") if is_practice else Notes()
    game = await call.store.games.create(Game(0, call.place, seats, position, Seal.after(None), notes))
    call.ref.say(terms_of(game))
    if settings.get("dice") != "own":
        call.ref.say("The bot rolls the dice.", *((clauses.DICE, readings.WHOSE_DICE) if system.has_league else ()))
    if terms.league:
        call.ref.say("League games and their records are public.", clauses.PUBLIC)
    answer = f"{player(0)} invites {player(1)} to {game.battle.title}: game {game.id}."
    reply = worded(call.ref.ruling(answer, game=game.id), *_answers(game))
    reply = reply.with_notes(*_about_the_dice(match, host))
    reply = warned_if_closed(reply, call, call.place.channel, "reminders and notices")
    return Outcome(reply, game, "final").pinging(*game.users(1))


def _about_the_dice(match: Match, host: int | None) -> list[str]:
    how = "Each roll is posted first, and the id that Discord gives that message salts its dice."
    if match.settings.get("dice") == "declared":
        because = "" if host is None else f", because {player(host)} hosts this bot"
        return [f"Dice are declared{because}. {how}"]
    if host is None:
        return []
    return [
        f"{player(host)} hosts this bot, and could foresee its dice. The setting {code('dice:declared')} stops that."
    ]


def _answers(game: Game) -> tuple[Button, ...]:
    if game.is_an_open_challenge:
        return INVITATION[0], Button("Withdraw", typed("decline"), only=game.seats[0].user)
    return INVITATION if game.computer is None else ()


async def _opponents_seat(call: Call, person: Person | None) -> Seat:
    if person is None:
        return ANYONE
    return COMPUTERS_SEAT if person.id == COMPUTER.id else await seat_for(call, person)


async def seat_for(call: Call, person: Person) -> Seat:
    if person.bot or person.id == COMPUTER.id:
        raise Refused(f"{person.name} is a bot. Choose a person.")
    return Seat(
        person.id, person.name, person.handle, reminders=await call.store.people.reminders(person.id) or Reminders()
    )


async def check_sanction(call: Call, system: str, terms: Terms, seats: tuple[Seat, ...]) -> None:
    if not GAMES[system].has_league:
        titles = listed(other.battle.title for other in GAMES.values() if other.has_league)
        raise Refused(f"Only {titles} games can be league games.", clauses.SCOPE, readings.STANDINGS_ORDER)
    league = await league_of(call)
    league, first = member_for(league, seats[0])
    sanction.check_end(call.ref, terms.objective, limited=bool(terms.turns or terms.time_limit))
    if seats[1] == ANYONE:
        call.ref.stop_if_objected()
        return
    league, second = member_for(league, seats[1])
    others = (game for game in await call.store.games.live_in_league(call.place.server) if game.place != call.place)
    playing = any(set(game.users(0, 1)) == {seat.user for seat in seats} for game in others)
    sanction.check_pair(call.ref, league, first, second, playing=playing)
    call.ref.stop_if_objected()


class Join(Command):
    """Accept an invitation"""

    lucky: Name | None = may("Any word. It is mixed into every die, so that the bot cannot have picked the results")


async def join(command: Join, call: Call) -> Outcome:
    game = call.game
    if game.is_an_open_challenge and game.seat_of(call.person.id) is None:
        first, _, *others = game.seats
        call = call.on(replace(game, seats=(first, await seat_for(call, call.person), *others)))
    return await accept(call, command.lucky or "")


async def accept(call: Call, lucky: str = "") -> Outcome:
    game, match = call.game, call.game.match
    if not game.live or call.seat not in match.invited or call.seat is None:
        raise Refused(
            "You are in this game already." if call.seat is not None else "There is no invitation for you here."
        )
    if match.terms.league:
        await check_sanction(call, game.battle.system, match.terms, game.seats)
        call.ref.say("League games and their records are public.", clauses.PUBLIC)
    if match.stage == "inviting" and match.terms.time_limit:
        match = match.but(ends_at=call.now + match.terms.time_limit)
    match = match.but(stage="playing", invited=tuple(seat for seat in match.invited if seat != call.seat))
    tap = "Tap" if game.notes.practice else "Both of you: tap"
    call.ref.say(f"{tap} Play, or use {code('/play')}. It leads you through lists, table and every turn.")
    answer = f"{player(call.seat)} is in. It is {match.turn_of}, and {player(match.to_move)} to move."
    reply = worded(call.ref.ruling(answer), PLAY, Button("Add army", typed("army add"), asks="list"))
    if call.person.id in call.request.hosts and "dice" not in match.settings:
        match = match.but(settings={**match.settings, "dice": "declared"})
        reply = reply.with_notes(*_about_the_dice(match, call.seat))
    return Outcome(reply, game.with_match(match), "final", salt=lucky).pinging(*game.users(match.to_move))


class InvitePlayer(Command):
    """Invite another player, in a game that takes up to six"""

    player: Person = need("Whom to invite")
    withdraw: bool = may("Take back an invitation that has not been answered", False)


async def invite(command: InvitePlayer, call: Call) -> Outcome:
    call.may_act(set_up=True)
    game, match = call.game, call.game.match
    seat = game.seat_of(command.player.id)
    if command.withdraw:
        if seat is None:
            raise Refused(f"{command.player.name} has no invitation open.")
        return perform(call, inviting.Uninvite(seat=seat))
    if seat is None:
        if match.terms.season:
            raise Refused("A season game is for the two who were paired. Start another game for more players.")
        if match.seats == game.battle.most_players:
            raise Refused(f"{game.battle.title} takes at most {match.seats} players.")
        # They have a seat even before the others agree, so that no proposal need hold a name or an id.
        seat = match.seats
        game = replace(game, seats=(*game.seats, await seat_for(call, command.player)))
        game = game.with_match(match.but(seats=seat + 1, out=(*match.out, seat)))
    return perform(call.on(game), inviting.Invite(seat=seat))
