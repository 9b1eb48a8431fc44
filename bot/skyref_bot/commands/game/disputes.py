"""/dispute and /game settle."""

from dataclasses import replace
from typing import Any

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import answers
from skyref_bot.calls.spec import Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import Count, Sentence
from skyref_bot.model.reply import Reply
from skyref_rules.army.battle import Battle
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code, player
from skyref_rules.core.words import quoted
from skyref_rules.match import state, turns
from skyref_rules.play.turn import start_any_turn
from skyref_rules.referee import position_of, state_of

MOST_OPEN = 5


class Dispute(Command):
    """Propose reversing an earlier wound or loss"""

    entry: Count = need("Its number in the log")
    reason: Sentence = need("What was wrong with it")


async def dispute(command: Dispute, call: Call) -> Outcome:
    if call.latest and not call.live and call.game.match.terms.league:
        raise Refused(f"This game is over. A moderator can correct its result with {code('/league amend')}.")
    act, match = call.may_act(when_held=True), call.game.match
    if command.entry >= act.entry:
        raise Unreadable(f"entry: the log goes up to {act.entry - 1}.")
    if command.entry in match.reversed or any(open_.entry == command.entry for open_ in match.disputes):
        raise Refused(f"Entry {command.entry} is disputed or reversed already.")
    if command.entry in call.game.notes.undone:
        raise Refused(f"Entry {command.entry} was undone or amended. Dispute the entry that took its place.")
    if await _reversed(call, command.entry) == call.game.battle:
        raise Refused(f"Entry {command.entry} holds no wound or loss that still stands.")
    if len(match.disputes) == MOST_OPEN:
        raise Refused(f"{MOST_OPEN} disputes are open already. Settle one first.")
    opened = state.Dispute(id=act.entry, seat=act.seat, entry=command.entry, reason=command.reason)
    game = call.game.with_match(match.but(disputes=(*match.disputes, opened)))
    text = (
        f"{player(act.seat)} disputes entry {command.entry}: {quoted(command.reason, 300)}.\n"
        "The game's result waits until this is agreed, withdrawn or settled by a moderator."
    )
    return Outcome(Reply(text, buttons=answers(act.entry), pings=game.users(*match.others(act.seat))), game, "undoable")


async def _reversed(call: Call, entry: int) -> Battle[Any]:
    if entry == 1:
        return call.game.battle
    first = call.game.notes.amended.get(entry, entry)
    before, after = [(await call.store.games.position_after(call.game.id, n)).battle for n in (first - 1, entry)]
    battle: Battle[Any] = call.game.battle
    return battle.unharmed(before, after)


async def close(call: Call, disputed: state.Dispute, how: str, *, upheld: bool) -> Outcome:
    match = call.game.match
    battle = await _reversed(call, disputed.entry) if upheld else call.game.battle
    match = match.but(
        disputes=tuple(other for other in match.disputes if other.id != disputed.id),
        reversed=(*match.reversed, disputed.entry) if upheld else match.reversed,
    )
    match, battle = turns.resume(call.ref, match, battle)
    before = state_of(call.game.position, disputed.seat)
    after = start_any_turn(call.ref, before, before.with_match(match).with_battle(battle))
    game = replace(call.game, position=position_of(after))
    answer = f"{how} Entry {disputed.entry} {'is reversed' if upheld else 'stands'}."
    return Outcome(worded(call.ref.ruling(answer)), game, "final").pinging(*game.users(disputed.seat))


def contested(call: Call, disputed: state.Dispute, seat: int) -> Outcome:
    text = (
        f"{player(seat)} stands by entry {disputed.entry}.\n"
        f"The dispute stays open until {player(disputed.seat)} withdraws it with {code('/decline')}, "
        f"or a moderator uses {code('/game settle')}."
    )
    return Outcome(Reply(text, pings=call.game.users(disputed.seat)), entry="final")


class Settle(Command):
    """Moderators: settle a dispute"""

    reverse: bool = need("True reverses the entry; false lets it stand")
    reason: Sentence = need("Why")
    entry: Count | None = may("The disputed entry, if there are several")


async def settle(command: Settle, call: Call) -> Outcome:
    await call.moderate()
    found = [open_ for open_ in call.game.match.disputes if command.entry in (None, open_.entry)]
    if not found:
        raise Refused("No such dispute is open here.")
    party = "" if call.seat is None else ", who is a player in this game,"
    return await close(
        call, found[0], f"A moderator{party} settles it: {quoted(command.reason, 300)}.", upheld=command.reverse
    )
