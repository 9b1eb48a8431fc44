"""/plan: leaving an order for later, and changing those that are left. None of it makes an entry."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import As, Command, hidden
from skyref_bot.calls.wording import worded
from skyref_bot.commands.orders import previewing
from skyref_bot.commands.orders.completing import next_words_of_a_plan
from skyref_bot.commands.panel.view import View
from skyref_bot.commands.plans.keeping import erased, plans_of, storing, when
from skyref_bot.commands.plans.showing import plan_screen, plans_screen
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import typed
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.words import clipped, counted, quoted
from skyref_rules.orders import plans
from skyref_rules.orders.order import MOST_ACTIONS, Misread, Order
from skyref_rules.orders.plans import Plan
from skyref_rules.orders.reading import read_order
from skyref_rules.play.fields import Count, may

MOST_PLANS = 20
_MOST_LINES = 4


class LeavePlan(Command):
    """Leave an order for later, in secret. It runs when the move comes to you"""

    text: Annotated[str, As("lines", next_words_of_a_plan)] | None = may(
        "An order. It may add: regardless, or: unless an enemy is within 8. Left out, lists your plans"
    )
    clear: bool = may("Remove all your plans", False)
    remove: Count | None = may("The number of a plan to remove")
    first: Count | None = may("The number of a plan to run before the others of its turn")
    tasks: Annotated[str, As("lines")] | None = hidden()
    """The order as a value. Its text is then only for showing, and for its conditions."""
    show: Count | None = hidden()
    stopped: bool = hidden(False)
    """Show the one that has stopped. Its button is public, and so must not say which that is."""
    meant: Annotated[str, As("lines")] | None = hidden()
    """For a button: the words of the plan that had its number."""


async def plan(command: LeavePlan, call: Call) -> Outcome | Reply:
    view = View(call.game, call.may_act().seat, call.now)
    if not view.game.match.refereed:
        raise Refused(f"Plans are for a game in which I run the turn. That starts once all say {code('/ready')}.")
    left = list(plans_of(view.game, view.seat))
    numbers = [number for number in (command.remove, command.first, command.show) if number is not None]
    if len(numbers) + bool(command.text or command.clear) > 1:
        raise Unreadable("Do one thing at a time: leave a plan, remove one, or put one first.")
    if command.clear:
        view = replace(view, game=erased(view.game, view.seat))
    if command.text:
        return _leave(view, command.text, command.tasks, [] if command.clear else left)
    if command.clear:
        return _changed(view, [], f"{counted(len(left), 'plan')} removed.")
    if command.stopped and (stopped := [number for number, each in enumerate(left, 1) if each.stopped]):
        return plan_screen(view, stopped[-1])
    if not numbers:
        return plans_screen(view)
    (number,) = numbers
    is_listed = 1 <= number <= len(left)
    if command.meant is not None and not (is_listed and left[number - 1].text == command.meant):
        return plans_screen(view, "Your plans have changed since then, so nothing was done.")
    if not is_listed:
        raise Unreadable(f"You have no plan {number}. {code('/plan')} lists them.")
    if command.show:
        return plan_screen(view, number)
    chosen = left.pop(number - 1)
    if command.first:
        return _changed(view, plans.in_turn_order([chosen, *left]), f"It now runs first, {when(view.game, chosen)}.")
    return _changed(view, left, f"Removed: {quoted(chosen.text)}.")


def _leave(view: View, text: str, tasks: str | None, left: Sequence[Plan]) -> Outcome | Reply:
    game, state = view.game, view.state
    words, conditions = plans.read_conditions(text)
    if not words:
        raise Unreadable(f"Give the order too, like {code('Bows hold regardless')}.")
    try:
        if tasks:
            order = Order(text=words, tasks=previewing.TASKS.validate_json(tasks))
        else:
            order = read_order(words, plans.ahead(state), comments=True)
        seen = plans.foreseen(state, order)
    except Misread as error:
        return previewing.misread(text, error)
    if seen.refusal:
        refusal = worded(seen.refusal.ruling, view.box("Rewrite", typed("plan"), "text"))
        return replace(refusal, private=True, facts={}).with_notes("No plan was left.")
    new = plans.plan_of(state, order, conditions)
    longer = plans.with_plan(state, left, new)
    _check_the_size(longer)
    lines = previewing.at_most([clipped(line, 120) for line in (*seen.lines, *seen.notes)], _MOST_LINES)
    instead = ", in place of the one that they had" if len(longer) <= len(left) else ""
    outcome = _changed(view, longer, f"Planned for {when(game, new)}{instead}. As things stand:", *lines)
    return outcome.saying(
        replace(outcome.reply, picture=previewing.drawing_of(game, seen) if game.battle.board else None)
    )


def _check_the_size(left: Sequence[Plan]) -> None:
    """They may all run within one command of the opponent's, which must not take longer than an order may."""
    actions = sum(max(len(task.units), 1) for each in left for task in each.order.tasks)
    if len(left) > MOST_PLANS or actions > MOST_ACTIONS:
        raise Refused(f"The limit is {MOST_PLANS} plans, with {MOST_ACTIONS} actions in all. Remove one first.")


def _changed(view: View, left: Sequence[Plan], heading: str, *notes: str) -> Outcome:
    game = storing(view.game, view.seat, left)
    return Outcome(plans_screen(replace(view, game=game), heading, *notes), game)
