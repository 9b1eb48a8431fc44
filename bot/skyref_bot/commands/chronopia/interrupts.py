"""Activations, declarations, interrupts and standing orders."""

from dataclasses import replace
from typing import Literal

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import Command, hidden, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.chronopia import models
from skyref_bot.commands.options import Count, Measure, OwnUnit, OwnUnits, Path, Sentence, Unit
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.army.unit import check_own, check_standing, names
from skyref_rules.chronopia import interrupts
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.unfinished import Orders
from skyref_rules.core.marks import player
from skyref_rules.core.words import clipped, quoted
from skyref_rules.league import clauses


class Activate(Command):
    """Start the activation of some models or a warband"""

    units: OwnUnits = need("Models or a warband, with commas between")


async def activate(command: Activate, call: Call) -> Reply:
    battle, seat = call.armies(Chronopia), call.act().seat
    chosen = battle.find_all(command.units, own=seat)
    check_standing(call.ref, *chosen)
    check_own(call.ref, seat, *chosen)
    interrupts.check_free(call.ref, battle, seat)
    battle, ruling = interrupts.activate(call.ref, battle, chosen)
    call.play(battle)
    return worded(ruling)


class Declare(Command):
    """Announce a move or a target near an enemy who can interrupt"""

    intent: Sentence = need("What you mean to do")
    range: Measure | None = may("The nearest that it comes to the interrupter, altitude included")
    unit: OwnUnit | None = may("On a board: the model that acts")
    path: Path | None = may("On a board: the points it moves through")
    altitude: Measure | None = may("On a board: the altitude it ends at")
    target: Unit | None = may("On a board: the model it targets")


async def declare(command: Declare, call: Call) -> Reply:
    battle, act = call.armies(Chronopia), call.act("final")
    mover, target = models.named(call, command.unit, command.target)
    approach = interrupts.Approach(mover, command.path or (), command.altitude, target)
    ranges = interrupts.measured(call.ref, battle, act.seat, approach)
    if command.range is not None:
        ranges = [(model, command.range) for model, _ in ranges]
    battle, ruling = interrupts.declare(call.ref, battle, act, command.intent, ranges, models.enemy_orders(call))
    call.play(battle)
    if not (ruling.allowed and ruling.facts["must_wait"] and battle.declaration):
        return worded(ruling)
    answer = typed("chronopia answer", declaration=str(act.entry))
    who = names(battle.unit(model) for model in battle.declaration.interrupters)
    call.post("nudge", f"{player(1 - act.seat)}, does {who} interrupt {quoted(command.intent)}?", 1 - act.seat)
    return worded(
        ruling, Button("Interrupt", answer.plus(interrupt=True)), Button("Decline", answer.plus(interrupt=False))
    )


def declare_button(call: Call, intent: str, unit: str | None, target: str | None = None) -> tuple[Button, ...]:
    """For an action that the board has shown to need a declaration."""
    facts = call.ref.facts
    if not facts.get("must_wait"):
        return ()
    where = {"unit": unit, "target": target, "path": facts["path"], "altitude": facts["to_altitude"]}
    options = {name: str(value) for name, value in where.items() if value not in (None, "")}
    return (Button("Declare", typed("chronopia declare", intent=clipped(intent, 200), **options), only=call.person.id),)


class Answer(Command):
    """Interrupt a declared action, or decline to"""

    interrupt: bool = need("True to interrupt")
    unit: OwnUnit | None = may("Which model, if several could")
    declaration: Count | None = hidden()


async def answer(command: Answer, call: Call) -> Reply:
    battle, seat = call.armies(Chronopia), call.act("final").seat
    declared = battle.declaration
    if declared is None or declared.interrupted or command.declaration not in (None, declared.id):
        raise Refused("No such declaration is waiting for an answer.")
    if seat == declared.seat:
        raise Refused(f"That is for {player(1 - seat)} to answer.", clauses.INTERRUPT)
    able = [model for model in map(battle.unit, declared.interrupters) if not model.destroyed]
    chosen = [battle.find(command.unit, own=seat)] if command.unit else able
    if command.interrupt and not (chosen and chosen[0] in able):
        raise Refused("That model cannot interrupt this action.", clauses.INTERRUPT)
    if command.interrupt and chosen[1:]:
        choices = [Button(model.name, call.command.plus(unit=model.name)) for model in chosen[:10]]
        return Reply(f"Which of {names(chosen)} interrupts?", "invalid", private=True, buttons=tuple(choices))
    battle, ruling = interrupts.answer(call.ref, battle, declared, chosen[0] if command.interrupt else None)
    call.play(battle)
    return replace(worded(ruling), pings=() if command.interrupt else call.game.users(declared.seat))


Order = Literal["decline this turn", "decline always", "hold against swoops", "react to swoops", "clear"]


class StandingOrders(Command):
    """Private orders that answer interrupts and swoops for you at once"""

    order: Order | None = may("Left out, shows your orders")


async def orders(command: StandingOrders, call: Call) -> Reply:
    call.armies(Chronopia)
    seat, turn = call.act().seat, call.game.match.turn
    call.entered, call.wrote = None, True
    standing = call.game.notes.orders.get(seat, Orders())
    standing = {
        None: standing,
        "decline this turn": standing.but(decline_turn=turn),
        "decline always": standing.but(decline_always=True),
        "hold against swoops": standing.but(swoops="hold"),
        "react to swoops": standing.but(swoops="react"),
        "clear": Orders(),
    }[command.order]
    call.jot(orders=call.game.notes.orders | {seat: standing})
    text = f"Your standing orders: {standing.worded(turn) or 'none'}.\nThey stay out of the log until the game ends."
    return Reply(text, private=True)
