"""Proposing something, and /agree and /decline."""

from dataclasses import replace

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import Command, may
from skyref_bot.calls.wording import worded
from skyref_bot.commands.game import disputes
from skyref_bot.commands.options import Count
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Typed, typed
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.core.marks import player
from skyref_rules.core.words import listed
from skyref_rules.match.endings import finish
from skyref_rules.match.state import Dispute, Proposal, Result

_WHICH = "The proposal's entry, if it is not the latest"


def propose(
    call: Call, summary: str, action: Typed | None = None, *, overrides: bool = False, lapses: bool = True
) -> Reply:
    """Hold a command, by default this one, until the others agree to it."""
    act, match = call.act(), call.game.match
    if match.proposal:
        call.ref.say(f"This replaces the proposal in entry {match.proposal.id}.")
    stored = (action or call.command).model_dump(mode="json")
    proposal = Proposal(id=act.entry, seat=act.seat, summary=summary, action=stored, overrides=overrides, lapses=lapses)
    call.play(match=match.but(proposal=proposal))
    ruling = call.ref.ruling(f"{player(act.seat)} proposes {summary}.", proposal=act.entry)
    return replace(worded(ruling, *disputes.answers(act.entry)), pings=call.game.users(*match.others(act.seat)))


class Agree(Command):
    """Agree to the open proposal"""

    proposal: Count | None = may(_WHICH)


async def agree(command: Agree, call: Call) -> Reply:
    match = call.game.match
    if call.live and call.seat in match.invited:
        return await call.carry_out(typed("game join"), call.player())
    seat, asked = call.act("final", when_held=True).seat, _open(call, command.proposal)
    if seat == asked.seat:
        raise Refused("You cannot agree to your own proposal.")
    agreed = (*asked.agreed, seat)
    if still := [other for other in match.others(asked.seat) if other not in agreed]:
        if seat in asked.agreed:
            raise Refused("You have agreed to that already.")
        if isinstance(asked, Dispute):
            call.play(
                match=match.but(disputes=tuple(d.but(agreed=agreed) if d == asked else d for d in match.disputes))
            )
        else:
            call.play(match=match.but(proposal=asked.but(agreed=agreed)))
        return Reply(
            f"{player(seat)} agrees. Still to answer: {listed(map(player, still))}.", buttons=disputes.answers(asked.id)
        )
    if isinstance(asked, Dispute):
        return await disputes.close(call, asked, f"{player(seat)} agrees.", upheld=True)

    call.play(match=match.but(proposal=None))
    reply = await call.carry_out(Typed.model_validate(asked.action), asked.seat, overridden=asked.overrides)
    if reply.status != "ok":
        return replace(reply, text=f"The proposal cannot be carried out as it stands. {reply.text}", buttons=())
    return replace(
        reply, text=f"Agreed. {reply.text}", pings=tuple(dict.fromkeys((*call.game.users(asked.seat), *reply.pings)))
    )


class Decline(Command):
    """Decline an invitation or a proposal, or withdraw your own"""

    proposal: Count | None = may(_WHICH)


async def decline(command: Decline, call: Call) -> Reply:
    match, battle = call.game.match, call.battle(Chronopia)
    if call.live and (match.stage == "inviting" or call.seat in match.invited):
        return withdraw_invitation(call)
    seat = call.act("final", when_held=True).seat
    if battle and battle.declaration and not (match.proposal or match.disputes or command.proposal):
        return await call.carry_out(typed("chronopia answer", interrupt=False), seat)
    asked = _open(call, command.proposal)
    if isinstance(asked, Proposal):
        call.play(match=match.but(proposal=None))
        verb = "withdraws" if seat == asked.seat else "declines"
        return Reply(
            f"{player(seat)} {verb} the proposal in entry {asked.id}.",
            pings=() if seat == asked.seat else call.game.users(asked.seat),
        )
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


def withdraw_invitation(call: Call) -> Reply:
    """The one invited declines, or the one who invited takes it back."""
    seat, match = call.player(), call.game.match
    call.entered = "final"
    declines = seat in match.invited
    match = match.but(
        invited=tuple(other for other in match.invited if other != seat and declines), out=(*match.out, seat)
    )
    if match.stage == "inviting" and not match.invited:
        match = finish(call.ref, match, Result(ending="agreed", counts=False))
    call.play(match=match)
    return Reply(
        f"{player(seat)} {'declines' if declines else 'withdraws'} the invitation.",
        pings=call.game.users(0) if declines else (),
    )
