"""Holding a command until the other players agree to it."""

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.wording import worded
from skyref_bot.model.reply import Button
from skyref_bot.model.request import Typed, typed
from skyref_rules.core.marks import player
from skyref_rules.match.state import Proposal


def answers(proposal: int) -> tuple[Button, ...]:
    return tuple(Button(name.title(), typed(name, proposal=str(proposal))) for name in ("agree", "decline"))


def propose(
    call: Call, summary: str, command: Typed | None = None, *, overrides: bool = False, lapses: bool = True
) -> Outcome:
    """With no command given, it is this call's own."""
    act, game = call.may_act(), call.game
    if game.match.proposal:
        call.ref.say(f"This replaces the proposal in entry {game.match.proposal.id}.")
    stored = (command or call.command).model_dump(mode="json")
    proposal = Proposal(id=act.entry, seat=act.seat, summary=summary, action=stored, overrides=overrides, lapses=lapses)
    ruling = call.ref.ruling(f"{player(act.seat)} proposes {summary}.", proposal=act.entry)
    outcome = Outcome(
        worded(ruling, *answers(act.entry)), game.with_match(game.match.but(proposal=proposal)), "undoable"
    )
    return outcome.pinging(*game.users(*game.match.others(act.seat)))
