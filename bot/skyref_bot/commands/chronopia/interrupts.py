"""Initiative, activations, declarations, interrupts and standing orders."""

from dataclasses import replace
from typing import Literal

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command, hidden, may, need
from skyref_bot.commands.chronopia import models
from skyref_bot.commands.game.armies import own_units
from skyref_bot.commands.options import Count, Faces, Measure, OwnUnit, OwnUnits, Path, Sentence, Unit
from skyref_bot.model.reply import Reply
from skyref_rules.chronopia import declaring, initiative, stances
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.unfinished import Orders


class Initiative(Command):
    """Chronopia: roll for who goes first in this turn"""

    rolled: Faces | None = may("Your own d20s: the game's creator's first")


async def roll_initiative(command: Initiative, call: Call) -> Outcome:
    return perform(call, initiative.Initiative(), command.rolled)


class Activate(Command):
    """Start the activation of some models or a warband"""

    units: OwnUnits = need("Models or a warband, with commas between")
    interrupt: bool = may(
        "Once Skyref runs the turn: it acts as an interrupt, so it is still your move afterwards", False
    )


async def activate(command: Activate, call: Call) -> Outcome:
    call.armies(Chronopia)
    return perform(call, stances.Activate(units=own_units(call, command.units), interrupt=command.interrupt))


class Declare(Command):
    """Announce a move or a target near an enemy who can interrupt"""

    intent: Sentence = need("What you mean to do")
    range: Measure | None = may("The nearest that it comes to the interrupter, altitude included")
    unit: OwnUnit | None = may("On a board: the model that acts")
    path: Path | None = may("On a board: the points it moves through")
    altitude: Measure | None = may("On a board: the altitude it ends at")
    target: Unit | None = may("On a board: the model it targets")


async def declare(command: Declare, call: Call) -> Outcome:
    call.armies(Chronopia)
    mover, target = models.named(call, command.unit, command.target)
    action = declaring.Declare(
        intent=command.intent,
        unit=mover.id if mover else None,
        path=tuple(command.path or ()),
        altitude=command.altitude,
        target=target.id if target else None,
        range=command.range,
    )
    return perform(call, action)


class Answer(Command):
    """Interrupt a declared action, or decline to"""

    interrupt: bool = need("True to interrupt")
    unit: OwnUnit | None = may("Which model, if several could")
    declaration: Count | None = hidden()


async def answer(command: Answer, call: Call) -> Outcome:
    battle = call.armies(Chronopia)
    unit = battle.find(command.unit, own=call.player()).id if command.unit else None
    return perform(call, declaring.Answer(interrupt=command.interrupt, unit=unit, declaration=command.declaration))


Order = Literal["decline this turn", "decline always", "hold against swoops", "react to swoops", "clear"]


class StandingOrders(Command):
    """Standing orders: say privately, in advance, how you answer interrupts and swoops"""

    order: Order | None = may("Left out, shows your orders")
    only_for: OwnUnits | None = may("Ask me to interrupt only if one of these units is the target")


async def orders(command: StandingOrders, call: Call) -> Outcome:
    battle, game = call.armies(Chronopia), call.game
    seat, turn = call.may_act().seat, game.match.turn
    standing = game.notes.orders.get(seat, Orders())
    standing = {
        None: standing,
        "decline this turn": standing.but(decline_turn=turn),
        "decline always": standing.but(decline_always=True),
        "hold against swoops": standing.but(swoops="hold"),
        "react to swoops": standing.but(swoops="react"),
        "clear": Orders(),
    }[command.order]
    if command.only_for:
        standing = standing.but(only_for=own_units(call, command.only_for), decline_always=False)
    lines = [f"Your standing orders: {standing.worded(turn) or 'none'}."]
    if chosen := [model for model in battle.units if model.id in standing.only_for]:
        lines.append(f"The chosen units: {battle.called(chosen)}.")
    lines.append("They stay out of the log until the game ends.")
    notes = game.notes.but(orders=game.notes.orders | {seat: standing})
    return Outcome(Reply("\n".join(lines), private=True), replace(game, notes=notes))
