"""The screens that build an order: who, which action, its target or direction, and the preview."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

from skyref_bot.commands.orders.finishing import forecast
from skyref_bot.commands.orders.previewing import at_most, confirm_command, drawing_of
from skyref_bot.commands.panel.actors import actor_menu, others_could_act
from skyref_bot.commands.panel.choices import (
    NEAREST,
    can_all_attack,
    labelled,
    long_move,
    long_move_label,
    matching,
    may_each_take_the_nearest,
    pick_of,
    ways_to_order,
)
from skyref_bot.commands.panel.view import PAGE, View, screen
from skyref_bot.commands.plans.keeping import LEAVE, plan_command
from skyref_bot.model.panel import ALL_ATTACK, HAND_OVER, Panel, Pick, PickedOrder
from skyref_bot.model.reply import Button, Reply
from skyref_rules.army.battle import Battle
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.names import DETAIL
from skyref_rules.core.words import clipped
from skyref_rules.orders.common import DONE
from skyref_rules.orders.order import Order, Task
from skyref_rules.orders.preview import Preview, checked
from skyref_rules.orders.writing import order_of, task_of
from skyref_rules.play.action import State
from skyref_rules.play.menu import Choice, Menu, UnitMenu
from skyref_rules.play.moves import Move

_MOST_LINES = 10


def previewed(view: View, tasks: Iterable[Task]) -> Preview | None:
    """Their preview as one order, if it is legal."""
    try:
        seen = checked(view.state, order_of(view.state, tasks))
    except Unreadable:
        return None
    return None if seen.refusal else seen


@dataclass(frozen=True)
class Draft:
    """A panel, with the position as its order so far would leave it."""

    view: View
    panel: Panel
    preview: Preview | None = None

    @property
    def state(self) -> State[Any]:
        return self.preview.state if self.preview else self.view.state

    @cached_property
    def menu(self) -> UnitMenu:
        return Menu(self.state).of(self.panel.units)

    @cached_property
    def order(self) -> Order:
        return order_of(self.view.state, self.panel.tasks)

    @property
    def who(self) -> str:
        battle: Battle[Any] = self.view.game.battle
        return battle.called([battle.unit(unit) for unit in self.panel.units], 3)

    def with_the_pick(self) -> "Draft | None":
        """Once the choice that was just tapped is part of the order. None if it cannot be."""
        panel, pick = self.panel, self.panel.adding
        assert pick is not None
        for tasks in ways_to_order(self.menu, pick):
            longer = panel.showing("preview").but(
                steps=(*panel.steps, PickedOrder(units=panel.units, pick=pick, tasks=tasks))
            )
            if preview := previewed(self.view, longer.tasks):
                return Draft(self.view, longer, preview)
        return None

    def without_the_last(self) -> Panel:
        return self.panel.but(steps=self.panel.steps[:-1], units=self.panel.steps[-1].units)

    def back(self) -> Button:
        """To the last preview, or to the first screen."""
        panel = self.panel
        if not panel.steps:
            return self.view.leading_to("Back", panel.emptied())
        return self.view.leading_to("Back", panel.showing("preview").but(units=panel.steps[-1].units))

    def so_far(self) -> list[str]:
        return [f"So far: {code(clipped(self.order.text, 600))}"] if self.panel.steps else []


def units_screen(draft: Draft) -> Reply:
    choices, paging = actor_menu(draft.view, draft.panel, draft.state)
    return screen("Who acts?", draft.so_far(), [*paging, draft.back()], "Who acts?", choices)


def actions_screen(draft: Draft) -> Reply:
    view, panel, menu, actions = draft.view, draft.panel, draft.menu, []
    for verb in menu.by_verb:
        if not (first := menu.first(verb)):
            continue
        if menu.takes_a_target(verb) or len(menu.ways(verb)) > 1:
            hint = labelled(first) if menu.takes_a_target(verb) else ""
            actions.append(view.leading_to(verb, panel.showing("targets").but(verb=verb), hint))
        else:
            actions += _picking(draft, first, first.offer.label)
    actions[:0] = _all_attacking(draft, ALL_ATTACK.verb)
    # One more fits where Next page would go.
    end = panel.start + PAGE + (len(actions) == panel.start + PAGE + 1)
    paging = [view.leading_to("Next page", panel.but(start=end))] if end < len(actions) else []
    buttons = [*paging, *_single_models(draft), draft.back()]
    return screen(f"{draft.who}: which action?", draft.so_far(), buttons, "Which action?", actions[panel.start : end])


def targets_screen(draft: Draft) -> Reply:
    view, panel, menu = draft.view, draft.panel, draft.menu
    has_nearest = not panel.start and may_each_take_the_nearest(menu, panel.verb)
    found, next_start = menu.page(panel.verb, panel.start, PAGE - has_nearest)
    targets = [button for choice in found for button in _picking(draft, choice, labelled(choice))]
    if found and has_nearest:
        targets[:0] = _picking_the_nearest(draft, found[0], NEAREST)
    buttons = [view.leading_to("Next page", panel.but(start=next_start))] if next_start else []
    buttons.append(view.leading_to("Back", panel.showing("actions")))
    prompt = "Which target?" if found and menu.takes_a_target(panel.verb) else "Which way?"
    return screen(f"{draft.who}: {panel.verb.lower()}. {prompt}", draft.so_far(), buttons, prompt, targets)


def preview_screen(draft: Draft) -> Reply:
    view, panel, preview, game = draft.view, draft.panel, draft.preview, draft.view.game
    assert preview is not None
    confirm, (hands_over, heading) = confirm_command(draft.order, panel.at), forecast(preview)
    buttons, following = [view.doing("Confirm", confirm, panel)], []
    if view.planning:
        hands_over, heading = True, "A plan, as things stand now."
        buttons = [view.doing(LEAVE, plan_command(draft.order), panel)]
    elif view.game.dice == "own" and preview.chances:
        buttons.append(view.box("Confirm with my own dice", confirm, "rolled"))
    if panel.steps[-1].pick != HAND_OVER:
        following = _what_may_follow(draft, hands_over=hands_over)
    buttons.append(view.leading_to("Back", draft.without_the_last().showing("actions")))

    lines = [clipped(line if line.startswith("→") else f"• {line}", 150) for line in preview.lines]
    lines = [*at_most(lines, _MOST_LINES), *preview.notes[:3], f"As an order: {code(clipped(draft.order.text, 200))}"]
    reply = screen(
        heading if view.planning else f"{heading} Nothing happens until you confirm.",
        lines,
        buttons,
        "Change it, or add to it",
        following,
    )
    reply = replace(reply, facts={"actions": preview.actions, "hands_over": hands_over})
    return replace(reply, picture=drawing_of(game, preview)) if game.battle.board else reply


def _what_may_follow(draft: Draft, *, hands_over: bool) -> list[Button]:
    """The likeliest take a single tap, and the rest are a screen away."""
    view, panel, others = draft.view, draft.panel, []
    if draft.menu.any_allowed():
        others.append(view.leading_to("Then something else", panel.showing("actions")))
    if (view.planning or not hands_over) and others_could_act(draft.state, panel):
        others.append(view.leading_to("Add other units", panel.showing("units")))
    if not hands_over and view.game.match.refereed and previewed(view, (*panel.tasks, DONE)):
        others.append(view.leading_to("Then hand over", panel.but(adding=HAND_OVER)))
    likeliest = chain(_other_forms_of_the_move(draft), _next_actions(draft))
    return [*islice(likeliest, PAGE - len(others)), *others]


def _other_forms_of_the_move(draft: Draft) -> Iterator[Button]:
    """If the last step is a move: going on for another action, and climbing or descending as it goes."""
    view, earlier, last = draft.view, draft.without_the_last(), draft.panel.steps[-1]
    if not isinstance(last.tasks[0].action, Move):
        return
    before = Draft(view, earlier, previewed(view, earlier.tasks) if earlier.steps else None).menu
    if before.takes_a_target(last.pick.verb):
        return
    ways = dict.fromkeys(way for offer in matching(before, last.pick) for way in before.on_the_way(offer))
    forms = [last.pick.but(actions=last.pick.actions + 1)]
    forms += [last.pick.but(on_the_way=way) for way in ways if not last.pick.on_the_way]
    for pick in forms:
        if offers := long_move(before, pick):
            yield view.leading_to(long_move_label(pick, offers), earlier.but(adding=pick))


def _next_actions(draft: Draft) -> Iterator[Button]:
    """The best attack of each kind, and then the first way to do each other thing. A move has its own longer forms."""
    menu, has_just_moved = draft.menu, isinstance(draft.panel.steps[-1].tasks[0].action, Move)
    yield from _all_attacking(draft, "Then all attack")
    for verb in filter(menu.takes_a_target, menu.by_verb):
        if first := menu.first(verb):
            nearest = _picking_the_nearest(draft, first, f"Then {verb.lower()} nearest")
            yield from nearest or _picking(draft, first, labelled(first, f"Then {verb.lower()} {first.offer.what}"))
    for verb in menu.by_verb:
        is_another_move = has_just_moved and len(menu.ways(verb)) > 1
        if not (menu.takes_a_target(verb) or is_another_move) and (first := menu.first(verb)):
            yield from _picking(draft, first, f"Then {verb.lower()} {first.offer.what}".strip())


def _picking(draft: Draft, choice: Choice, label: str) -> list[Button]:
    """What no order can say is done at once, and so can only be the first thing that is chosen."""
    view, offer = draft.view, choice.offer
    if task_of(draft.state, offer.action) is None:
        is_possible = not (view.planning or draft.panel.steps) and view.allowed([offer])
        return [view.taking(offer, label)] if is_possible else []
    target = view.game.battle.unit(offer.target) if offer.target is not None else None
    detail = DETAIL.join(filter(None, [target.code, target.condition()])) if target else ""
    return [view.leading_to(label, draft.panel.but(adding=pick_of(choice)), detail)]


def _picking_the_nearest(draft: Draft, first: Choice, words: str) -> list[Button]:
    """Lets each model take its own target. The figures are those of the first."""
    verb = first.offer.verb
    if not may_each_take_the_nearest(draft.menu, verb):
        return []
    return [draft.view.leading_to(labelled(first, words), draft.panel.but(adding=Pick(verb=verb, nearest=True)))]


def _all_attacking(draft: Draft, label: str) -> list[Button]:
    detail = "Each spends its actions on its best attack, or else closes in"
    button = draft.view.leading_to(label, draft.panel.but(adding=ALL_ATTACK), detail)
    if can_all_attack(draft.menu):
        return [button]
    # By the time that a plan runs, an enemy may well be in reach.
    is_for_later = draft.view.planning and not draft.panel.steps
    return [button] if is_for_later and replace(draft, panel=draft.panel.but(adding=ALL_ATTACK)).with_the_pick() else []


def _single_models(draft: Draft) -> list[Button]:
    several = len(draft.panel.units) > 1
    return [draft.view.leading_to("Just one of them", draft.panel.showing("singles"))] if several else []
