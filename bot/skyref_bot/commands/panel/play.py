"""/play, and every tap on its panel."""

from dataclasses import replace
from typing import Annotated

from pydantic import ValidationError

from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.running import as_outcome, run
from skyref_bot.calls.spec import As, Command, hidden
from skyref_bot.commands.panel import home, more, ordering, setting_up
from skyref_bot.commands.panel.ordering import Draft
from skyref_bot.commands.panel.view import View
from skyref_bot.model.game import Game
from skyref_bot.model.panel import Panel
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import CommandInput
from skyref_rules.play.turn import Ready

_MOVED_ON = "The game has moved on, so nothing was done."
_OUT_OF_DATE = "That button is out of date, so nothing was done."
_NOT_POSSIBLE = "That cannot be added to this order."
_ORDERING = {
    "units": ordering.units_screen,
    "singles": ordering.units_screen,
    "actions": ordering.actions_screen,
    "targets": ordering.targets_screen,
}

Stored = Annotated[str, As("lines")]


class Play(Command):
    """Your panel: whatever you can do now, by tapping"""

    panel: Stored | None = hidden()
    label: str | None = hidden()
    """Set by a button that acts."""
    action: Stored | None = hidden()
    """The command that it stands for."""


async def play(command: Play, call: Call) -> Outcome | Reply:
    if (game := call.latest) is None:
        return home.no_game()
    seat = game.seat_of(call.person.id)
    if seat is None or seat in game.match.out or game.settled:
        return home.onlooker(game)
    lists = [] if game.battle.side(seat) else await call.store.saved_lists.names(call.person.id, game.battle.system)
    view = View(game, seat, call.now, lists, touch_table=call.web_url is not None)
    try:
        panel = Panel.model_validate_json(command.panel) if command.panel else game.notes.panels.get(seat, view.home)
    except ValidationError:
        return home.home(view).leading_with(_OUT_OF_DATE)
    view = replace(view, planning=panel.planning and game.match.refereed and not game.match.result)
    if command.label and command.action and _is_current(view, panel):
        return await _carry_out(call, command.label, CommandInput.model_validate_json(command.action))
    reply, panel = _drawn(view, panel, missed=bool(command.action))
    if not game.live:
        return reply
    # Players set up side by side, so a step that is still on offer is taken, however old its button.
    if command.label and setting_up.is_setting_up(game) and (step := _still_offered(reply, command)):
        return await _carry_out(call, command.label, step)
    return Outcome(reply, _remembering(game, seat, panel))


def _still_offered(offered: Reply, command: Play) -> CommandInput | None:
    for button in (*offered.buttons, *(choice for menu in offered.menus for choice in menu.choices)):
        action = button.command.options.get("action")
        if button.label == command.label and action and command.action in (None, action):
            return CommandInput.model_validate_json(str(action))
    return None


async def _carry_out(call: Call, label: str, command: CommandInput) -> Outcome:
    outcome = as_outcome(await run(replace(call, command=command)))
    outcome = replace(outcome, logged_as=outcome.logged_as or command.line())
    return replace(outcome, then=Ready()) if label == setting_up.DEPLOY_AND_READY else outcome


def _is_current(view: View, panel: Panel) -> bool:
    return (panel.game, panel.at) == (view.game.id, view.game.position_at)


def _drawn(view: View, panel: Panel, *, missed: bool) -> tuple[Reply, Panel]:
    """The screen, and where the player then stands. A screen that has nothing left to offer gives way to the first."""
    draft, remark = _draft(view, panel), _MOVED_ON if missed else ""
    if draft.panel.adding:
        if longer := draft.with_the_pick():
            draft = longer
        else:
            draft, remark = replace(draft, panel=draft.panel.showing("actions")), _NOT_POSSIBLE
    reply, panel = _screen(draft), draft.panel
    if panel.screen in _ORDERING and not reply.menus and not panel.start:
        panel = panel.showing("preview") if draft.preview else view.home
        reply = _screen(replace(draft, panel=panel))
    return reply.leading_with(remark) if remark else reply, panel


def _draft(view: View, panel: Panel) -> Draft:
    """An order from an older position is shown afresh, if it is still legal and its author has done nothing since."""
    if not _is_current(view, panel):
        idle = panel.game == view.game.id and view.game.notes.last_acted.get(view.seat, 0) <= panel.at
        if not (idle and panel.steps):
            return Draft(view, view.home)
        panel = panel.showing("preview").but(at=view.game.position_at, units=panel.steps[-1].units)
    if not panel.steps:
        return Draft(view, panel)
    preview = ordering.previewed(view, panel.tasks)
    return Draft(view, panel, preview) if preview else Draft(view, view.home)


def _screen(draft: Draft) -> Reply:
    match draft.panel.screen:
        case "home":
            return home.home(draft.view)
        case "more":
            return more.more_screen(draft.view)
        case "mending":
            return more.settings_screen(draft.view)
        case "concede":
            return more.concede_screen(draft.view)
        case "preview":
            return ordering.preview_screen(draft)
        case other:
            return _ORDERING[other](draft)


def _remembering(game: Game, seat: int, panel: Panel) -> Game:
    """An order in the making is kept with the game, so that `/play` on another device takes it up."""
    others = {other: kept for other, kept in game.notes.panels.items() if other != seat}
    own = {seat: panel} if (panel.steps or panel.units) and not panel.planning else {}
    return game.with_notes(game.notes.but(panels=others | own))
