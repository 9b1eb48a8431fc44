"""/agree and /decline, and the two commands that do nothing but propose: /override and /game set."""

from dataclasses import replace
from typing import Annotated

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.proposing import answers, propose
from skyref_bot.calls.running import carry_out
from skyref_bot.calls.spec import As, Command
from skyref_bot.calls.wording import OWN_RULE, check_your_book
from skyref_bot.commands import completion
from skyref_bot.commands.game import disputes
from skyref_bot.commands.game.starting import accept
from skyref_bot.commands.options import GAME_NUMBER
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import CommandInput
from skyref_rules.core.basis import BaseGame, OwnRule, Reading
from skyref_rules.core.marks import clean, code, player
from skyref_rules.core.names import pick
from skyref_rules.core.settings import read_value
from skyref_rules.core.words import clipped, listed, quoted
from skyref_rules.match.endings import finish
from skyref_rules.match.state import ENDING, Dispute, Match, Proposal, Result
from skyref_rules.match.turns import still_fighting
from skyref_rules.play.fields import Count, Name, Sentence, may, need
from skyref_rules.rulebook import settings_of

_MOST_WAIVED = 12
_LONGEST_OVERRIDDEN = 900
_WHICH = "The proposal's entry, if several are open"

Question = Proposal | Dispute


class Agree(Command):
    """Agree to a proposal or a dispute"""

    proposal: Count | None = may(_WHICH)
    game: Count | None = may(GAME_NUMBER)


async def agree(command: Agree, call: Call) -> Outcome | Reply:
    match = call.game.match
    if call.live and call.seat in match.invited:
        return await accept(call)
    seat = disputes.party(call)
    found = _open(call, seat, command.proposal)
    if len(found) > 1:
        return _which(call, found, "Agree")
    asked = found[0]
    if seat == asked.seat:
        raise Refused("You cannot agree to your own proposal.")
    agreed = (*asked.agreed, seat)
    if still := [other for other in _to_be_asked(call, asked) if other not in agreed]:
        if seat in asked.agreed:
            raise Refused("You have agreed to that already.")
        reply = Reply(f"{player(seat)} agrees. Still to answer: {listed(map(player, still))}.")
        game = call.game.with_match(_with(match, asked, asked.but(agreed=agreed)))
        return Outcome(reply.with_buttons(*answers(asked.id, game.id)), game, "final")
    if isinstance(asked, Dispute):
        return await disputes.close(call, asked, f"{player(seat)} agrees.", upheld=True)
    return await _carried_out(call, asked)


def _to_be_asked(call: Call, asked: Question) -> list[int]:
    """While others fight on, a player with no units left has a say only in disputes and in how the game ends."""
    match = call.game.match
    concerns_all = isinstance(asked, Dispute) or asked.topic == ENDING
    players = match.players if concerns_all else still_fighting(match, call.game.battle)
    return [seat for seat in players if seat != asked.seat]


async def _carried_out(call: Call, proposal: Proposal) -> Outcome:
    game = call.game.with_match(_with(call.game.match, proposal, None))
    waiving = replace(call, latest=game, waived=proposal.waives)
    done = await carry_out(
        waiving, CommandInput.model_validate(proposal.action), proposal.seat, overridden=proposal.overrides
    )
    if done.reply.status != "ok":
        reply = replace(done.reply.leading_with("The proposal cannot be carried out as it stands."), buttons=())
        if not (proposal.overrides and done.objections):
            return Outcome(replace(reply, private=True))
        # Its author has to hear of the new objection, and can then ask for that to be waived too.
        reply = reply.with_notes(f"That was not part of what you agreed to. {player(proposal.seat)} can ask again.")
        return done.saying(replace(reply, private=False, pings=game.users(proposal.seat)))
    reply = done.reply if done.unapplied else done.reply.leading_with("Agreed.")
    return replace(done, reply=reply, game=done.game or game, entry="final").pinging(*game.users(proposal.seat))


class Decline(Command):
    """Decline an invitation, a proposal or a dispute, or withdraw your own"""

    proposal: Count | None = may(_WHICH)
    game: Count | None = may(GAME_NUMBER)


async def decline(command: Decline, call: Call) -> Outcome | Reply:
    match = call.game.match
    if call.live and (match.stage == "inviting" or call.seat in match.invited):
        return withdraw_invitation(call)
    seat = disputes.party(call)
    question = call.game.system.declining(call.state()) if call.live and not command.proposal else None
    if question and not _questions(call):
        return perform(call, question)
    found = _open(call, seat, command.proposal)
    if len(found) > 1:
        return _which(call, found, "Decline")
    asked = found[0]
    if isinstance(asked, Proposal):
        verb = "withdraws" if seat == asked.seat else "declines"
        reply = Reply(
            f"{player(seat)} {verb} the proposal in entry {asked.id}.",
            pings=() if seat == asked.seat else call.game.users(asked.seat),
        )
        return Outcome(reply, call.game.with_match(_with(match, asked, None)), "final")
    if seat == asked.seat:
        return await disputes.close(call, asked, f"{player(seat)} withdraws the dispute.", upheld=False)
    return await disputes.contest(call, asked, seat)


def _questions(call: Call) -> list[Question]:
    match = call.game.match
    proposals = (proposal for proposal in match.proposals if not proposal.has_expired(call.now))
    return sorted((*match.disputes, *proposals), key=lambda asked: asked.id)


def _open(call: Call, seat: int, number: int | None) -> list[Question]:
    """The one that is named, or else those that wait for this player, or else their own."""
    found = [asked for asked in _questions(call) if number in (None, asked.id)]
    if not found:
        lapsed = number or call.game.match.proposals
        raise Refused("That proposal has been answered, or has lapsed." if lapsed else "No proposal is open.")
    theirs = [asked for asked in found if asked.seat != seat]
    return [asked for asked in theirs if not _has_answered(asked, seat)] or theirs or found


def _has_answered(asked: Question, seat: int) -> bool:
    return seat in asked.agreed or (isinstance(asked, Dispute) and asked.declined)


def _which(call: Call, found: list[Question], verb: str) -> Reply:
    lines = [f"Several are open. Choose one, or give its number as {code('proposal:')}."]
    lines += [f"• {asked.id}: {described(asked)}" for asked in found]
    buttons = (Button(f"{verb} {asked.id}", call.command.plus(proposal=str(asked.id))) for asked in found)
    return Reply("\n".join(lines), "invalid", private=True, buttons=tuple(buttons))


def described(asked: Question) -> str:
    if isinstance(asked, Proposal):
        return f"{player(asked.seat)} proposes {_shortened(asked.summary)}."
    declined = " It has been declined." if asked.declined else ""
    return f"{player(asked.seat)} disputes {asked.subject}: {quoted(asked.reason)}.{declined}"


def _shortened(summary: str) -> str:
    """Cutting through a mark would leave half of it showing."""
    short = clipped(summary, 250)
    return short if short.count("⟦") == short.count("⟧") else short[: short.rindex("⟦")] + "…"


def _with(match: Match, old: Question, new: Question | None) -> Match:
    """The match with one question changed, or closed."""
    if isinstance(old, Dispute):
        changed = (new if dispute == old else dispute for dispute in match.disputes)
        return match.but(disputes=tuple(dispute for dispute in changed if isinstance(dispute, Dispute)))
    changed = (new if proposal == old else proposal for proposal in match.proposals)
    return match.but(proposals=tuple(proposal for proposal in changed if isinstance(proposal, Proposal)))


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


class Override(Command):
    """Propose allowing your last refused action, for a rule that the bot lacks"""

    reason: Sentence = need("The spell, ability or house rule that allows it")


async def override(command: Override, call: Call) -> Outcome:
    seat, refused = call.may_act().seat, call.game.notes.refused
    if seat not in refused:
        raise Refused("The rules have refused you nothing that could be overridden.")
    refusal = refused[seat]
    line = clean(refusal.command.line())
    if len(line) > _LONGEST_OVERRIDDEN:
        raise Refused("That command is too long to show whole, and nobody should agree unseen. Give it in parts.")
    summary = f"allowing {code(line)} because of {quoted(command.reason, 300)}"
    shown = refusal.objections[:_MOST_WAIVED] or (refusal.why,)
    for objection in shown:
        call.ref.say(f"It was refused: {objection}")
    return propose(call, summary, refusal.command, waives=refusal.keys[:_MOST_WAIVED] or shown, lapses_at=("turn",))


class SetForGame(Command):
    """List this game's settings, or propose changing one"""

    setting: Annotated[str, As(completes=completion.settings)] | None = may("Which setting. Leave it out to list them")
    value: Annotated[Name, As(completes=completion.setting_values)] | None = may("Its new value")


async def change_setting(command: SetForGame, call: Call) -> Outcome | Reply:
    match, notes = call.game.match, settings_of(call.game.battle.system)
    settings = {name: note.setting for name, note in notes.items() if note.setting}
    if command.setting is None:
        lines = [f"Settings. Propose a change with {code('/game set setting: value:')}."]
        for name, setting in settings.items():
            others = f" ({', '.join(setting.choices)})" if setting.choices else ""
            basis = "Agreed" if name in match.settings else _basis(notes[name])
            lines.append(f"• {code(name)} = {match.setting(setting)}{others}. {basis}.")
            if note := _while_free(match, name):
                lines[-1] += f" {note}"
        return Reply("\n".join(lines), facts={name: match.setting(setting) for name, setting in settings.items()})

    call.may_act()
    setting = pick(command.setting, settings, "setting")
    value = read_value(setting, command.value)
    if not call.agreed:
        return propose(call, f"setting {setting.name} to {value}, from {match.setting(setting)}")
    game = call.game.with_match(match.but(settings=match.settings | {setting.name: value}))
    answer = f"For this game, {setting.name} is {value}. {_while_free(match, setting.name)}"
    return Outcome(Reply(answer.strip()), game, "final")


def _while_free(match: Match, setting: str) -> str:
    if setting != "claims" or match.refereed:
        return ""
    until_then = "a claim acts at once, and is shown" if match.terms.is_moderated else "nothing is a claim"
    return f"That applies once the game is refereed. While it is free, {until_then}."


def _basis(note: Reading | BaseGame | OwnRule) -> str:
    if isinstance(note, OwnRule):
        return OWN_RULE
    return check_your_book(note) if isinstance(note, BaseGame) else "Our reading"
