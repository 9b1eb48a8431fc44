"""/agree and /decline."""

from dataclasses import replace

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import answers
from skyref_bot.calls.running import carry_out
from skyref_bot.calls.spec import Command, may
from skyref_bot.commands.game import disputes
from skyref_bot.commands.game.starting import accept
from skyref_bot.commands.options import Count
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Typed
from skyref_rules.core.marks import player
from skyref_rules.core.words import listed
from skyref_rules.match.endings import finish
from skyref_rules.match.state import Dispute, Proposal, Result

_WHICH = "The proposal's entry, if it is not the latest"


class Agree(Command):
    """Agree to the open proposal"""

    proposal: Count | None = may(_WHICH)


async def agree(command: Agree, call: Call) -> Outcome:
    match = call.game.match
    if call.live and call.seat in match.invited:
        return await accept(call)
    seat, asked = call.may_act(when_held=True).seat, _open(call, command.proposal)
    if seat == asked.seat:
        raise Refused("You cannot agree to your own proposal.")
    agreed = (*asked.agreed, seat)
    if still := [other for other in match.others(asked.seat) if other not in agreed]:
        if seat in asked.agreed:
            raise Refused("You have agreed to that already.")
        if isinstance(asked, Dispute):
            match = match.but(disputes=tuple(d.but(agreed=agreed) if d == asked else d for d in match.disputes))
        else:
            match = match.but(proposal=asked.but(agreed=agreed))
        text = f"{player(seat)} agrees. Still to answer: {listed(map(player, still))}."
        return Outcome(Reply(text, buttons=answers(asked.id)), call.game.with_match(match), "final")
    if isinstance(asked, Dispute):
        return await disputes.close(call, asked, f"{player(seat)} agrees.", upheld=True)

    game = call.game.with_match(match.but(proposal=None))
    done = await carry_out(call.on(game), Typed.model_validate(asked.action), asked.seat, overridden=asked.overrides)
    if done.reply.status != "ok":
        reply = done.reply.leading_with("The proposal cannot be carried out as it stands.")
        return Outcome(replace(reply, buttons=(), private=True))
    done = replace(done, reply=done.reply.leading_with("Agreed."), game=done.game or game, entry="final")
    return done.pinging(*game.users(asked.seat))


class Decline(Command):
    """Decline an invitation or a proposal, or withdraw your own"""

    proposal: Count | None = may(_WHICH)


async def decline(command: Decline, call: Call) -> Outcome:
    match = call.game.match
    if call.live and (match.stage == "inviting" or call.seat in match.invited):
        return withdraw_invitation(call)
    seat = call.may_act(when_held=True).seat
    question = call.game.system.declining(call.state())
    if question and not (match.proposal or match.disputes or command.proposal):
        return perform(call, question)
    asked = _open(call, command.proposal)
    if isinstance(asked, Proposal):
        verb = "withdraws" if seat == asked.seat else "declines"
        reply = Reply(
            f"{player(seat)} {verb} the proposal in entry {asked.id}.",
            pings=() if seat == asked.seat else call.game.users(asked.seat),
        )
        return Outcome(reply, call.game.with_match(match.but(proposal=None)), "final")
    if seat == asked.seat:
        return await disputes.close(call, asked, f"{player(seat)} withdraws the dispute.", upheld=False)
    return disputes.contested(call, asked, seat)


def _open(call: Call, number: int | None) -> Proposal | Dispute:
    match = call.game.match
    candidates: list[Proposal | Dispute] = [*match.disputes, *([match.proposal] if match.proposal else [])]
    found = [asked for asked in candidates if number in (None, asked.id)]
    if not found:
        raise Refused("That proposal has been answered, or has lapsed." if number else "No proposal is open.")
    return max(found, key=lambda asked: (asked.seat != call.seat, asked.id))


def withdraw_invitation(call: Call) -> Outcome:
    """The one invited declines, or the one who invited takes it back."""
    seat, match = call.player(), call.game.match
    declines = seat in match.invited
    match = match.but(
        invited=tuple(other for other in match.invited if other != seat and declines), out=(*match.out, seat)
    )
    if match.stage == "inviting" and not match.invited:
        match = finish(call.ref, match, Result(ending="agreed", counts=False))
    reply = Reply(
        f"{player(seat)} {'declines' if declines else 'withdraws'} the invitation.",
        pings=call.game.users(0) if declines else (),
    )
    return Outcome(reply, call.game.with_match(match), "final")
