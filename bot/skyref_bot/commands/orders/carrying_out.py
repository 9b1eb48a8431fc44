"""Carries an order out. The rules' runner takes each step, and each action becomes an entry."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from skyref_bot.calls.acting import outcome_of
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.commands.orders import finishing, pausing, recording
from skyref_bot.commands.orders.reporting import Report
from skyref_bot.commands.plans import keeping
from skyref_bot.model.game import Game
from skyref_bot.model.order import Pause, PausedOrder
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_rules.core.dice import RealDice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import player
from skyref_rules.orders.common import DONE
from skyref_rules.orders.running import Advanced, RunningOrder, Stop, Stopped, advance

_PAUSES: dict[Stop, Pause] = {"answer": "answer", "choice": "choice", "dice": "faces", "refused": "restart"}


def start(call: Call, running: RunningOrder, faces: Sequence[int] | None, *, finishes: bool) -> Outcome:
    game, seat, reply = call.game, call.player(), Reply("The order goes ahead.")
    if (earlier := game.notes.under_way.get(seat)) and earlier.running.order.tasks:
        reply = reply.with_notes(f"The rest of {pausing.in_public(seat, earlier.running)} is dropped.")
    paused = PausedOrder(
        running=running, shown_to=game.entries, finishes=finishes, faces=None if faces is None else tuple(faces)
    )
    return Outcome(reply, pausing.storing(keeping.taken_over(game, seat), seat, paused), runs_order=seat)


def go_on(call: Call, seat: int, faces: Sequence[int] | None) -> Outcome:
    paused = call.game.notes.under_way[seat]
    if faces is not None:
        paused = paused.but(faces=(*(paused.faces or ()), *faces))
    return Outcome(Reply("The order goes on."), pausing.storing(call.game, seat, paused), runs_order=seat)


async def stop(call: Call, seat: int, lead: Reply | None = None) -> Outcome:
    """What it has left owed stays owed, as after a typed command."""
    report, paused = await Report.resumed(call, seat, lead), call.game.notes.under_way[seat]
    if lead is None or paused.running.order.tasks:
        report.closing = f"The rest of {player(seat)}'s order is dropped, and its actions are unspent."
    game = keeping.taken_over(call.game, seat) if lead is None else call.game
    return report.outcome(pausing.storing(game, seat, None), paused.running, paused.paused_for)


async def carry_out(call: Call, report: Report, record: Callable[[Call, Outcome], Awaitable[Outcome]]) -> Outcome:
    """Run an order as far as it will go. Each action is given to `record`, and what comes back is the one reply."""
    game, seat = call.game, report.seat
    paused = game.notes.under_way[seat]
    running, faces, waived = paused.running, paused.faces, paused.running.waived
    acting = replace(call, on_behalf_of=seat, overridden=waived is not None, waived=waived)
    while True:
        dice = call.draw(game.seal) if faces is None else RealDice(faces)
        state = pausing.state_for(game, seat)
        result = advance(state, running, dice)
        if paused.finishes and result == Stopped("finished") and finishing.is_finished(state, running.holding):
            running = running.with_tasks((DONE,)).but(holding=None)
            continue
        if not isinstance(result, Advanced):
            return _ending(report, game, paused.but(running=running, faces=faces), result)
        step = result.step
        if step.action and step.judged:
            outcome = outcome_of(acting.on(game), step.action, step.judged, dice)
            stored = await record(call.on(game), recording.as_part_of_order(game, seat, result, outcome))
            assert stored.game is not None
            game, faces = stored.game, faces and faces[len(dice.drawn) :]
            report.add(step, stored)
        else:
            report.left_unspent(state, step)
        running = result.running


def _ending(report: Report, game: Game, paused: PausedOrder, stopped: Stopped) -> Outcome:
    if stopped.reason == "spoiled":
        return _give_back(report, game, paused, stopped)
    if stopped.reason not in _PAUSES:
        return _finish(report, game, paused)
    seat, why = report.seat, str(stopped.why)
    if stopped.bad_face and report.is_empty:
        raise Unreadable(why)
    if stopped.reason == "dice" and stopped.step:
        why = f"{report.about_to_roll(game, stopped.step)}: {why.removeprefix('rolled: ')}"
    paused = paused.but(
        paused_for=_PAUSES[stopped.reason],
        obstacle=pausing.obstacle(game, seat),
        shown_to=game.entries,
        # Its author will have gone by the time of the answer, and should not be fetched for an idle action.
        finishes=paused.finishes or stopped.reason == "answer",
        faces=() if stopped.bad_face else paused.faces,
    )
    if why or paused.running.order.tasks:
        report.closing = f"{why} {pausing.described(seat, paused)}".strip()
    game = pausing.storing(game, seat, paused)
    return report.outcome(game, paused.running, paused.paused_for).with_buttons(*pausing.buttons(game, seat))


def _give_back(report: Report, game: Game, paused: PausedOrder, stopped: Stopped) -> Outcome:
    assert stopped.step is not None
    seat, order = report.seat, pausing.in_public(report.seat, paused.running)
    report.left_unspent(pausing.state_for(game, seat), stopped.step)
    report.closing = f"The interrupt has spoiled {order}, so the rest of it is dropped. It is {player(seat)}'s move."
    outcome = report.outcome(pausing.storing(game, seat, None), paused.running, None)
    return outcome.pinging(*game.users(seat))


def _finish(report: Report, game: Game, paused: PausedOrder) -> Outcome:
    running, seat, buttons = paused.running, report.seat, []
    game = pausing.storing(game, seat, None)
    moves_on = running.handed_over or (running.planned and keeping.due_now(game))
    if running.order.tasks:
        report.notes.append("The rest of the order is dropped, since that move is over.")
    elif report.parts and game.match.refereed and not moves_on and game.waiting_on == seat:
        report.closing = report.still_to_move(pausing.state_for(game, seat))
        done = typed("order", text=DONE.verb, confirm=True, move_of=str(game.position_at))
        buttons.append(Button("Hand over", done, only=game.seats[seat].user))
    if paused.faces:
        report.notes.append(f"These faces were not needed: {' '.join(map(str, paused.faces))}.")
    return report.outcome(game, running, None).with_buttons(*buttons)
