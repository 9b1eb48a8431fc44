"""What is seldom needed, or should never be tapped by accident."""

from skyref_bot.commands.panel.view import View, screen
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed


def more_screen(view: View) -> Reply:
    settings = view.leading_to("Settings and disputes", view.home.showing("mending"))
    return screen(
        "More", [], [*_looking(view), *_undoing(view), settings, *_leaving(view), view.leading_to("Back", view.home)]
    )


def settings_screen(view: View) -> Reply:
    settings = Button("Settings", typed("game set"), acts=False)
    back = view.leading_to("Back", view.home.showing("more"))
    return screen(
        "Settings and disputes", ["A label that ends in … opens a box."], [settings, *_corrections(view), back]
    )


def concede_screen(view: View) -> Reply:
    buttons = [view.leading_to("Back", view.home), view.doing("Yes, concede", typed("game concede"))]
    return screen("Concede the game?", ["That cannot be undone."], buttons)


def _looking(view: View) -> list[Button]:
    shown = {"Status": "status", "Armies": "army show", "Log": "log"}
    if view.game.match.refereed and view.game.waiting_on == view.seat:
        shown["Plans"] = "plan"
    if view.game.battle.board:
        shown["Board"] = "board show"
        if view.touch_table:
            shown["Touch table"] = "board open"
    return [Button(label, typed(command), acts=False) for label, command in shown.items()]


def _undoing(view: View) -> list[Button]:
    notes = view.game.notes
    may_undo = notes.undoable_entries and notes.undoable_by == view.seat and not view.game.match.result
    return [view.doing("Undo", typed("undo"))] if may_undo else []


def _corrections(view: View) -> list[Button]:
    game, match, buttons = view.game, view.game.match, []
    if view.seat in match.invited:
        return []
    if game.battle.side(view.seat):
        buttons.append(view.box("Save my list", typed("army save"), "name"))
    if match.stage == "inviting":
        return buttons
    own = [asked.id for asked in match.disputes if asked.seat == view.seat]
    own += [asked.id for asked in match.proposals if asked.seat == view.seat and not asked.has_expired(view.now)]
    if own:
        buttons.append(view.doing(f"Withdraw entry {max(own)}", typed("decline", proposal=str(max(own)))))
    buttons.append(view.box("Dispute", typed("dispute"), "entry", "reason"))
    if match.result:
        return buttons
    if game.notes.last_roll:
        buttons.append(view.box("Amend the last roll", typed("amend"), "modifier"))
    buttons.append(view.box("Record a loss", typed("lose"), "stands"))
    buttons.append(view.box("Change a setting", typed("game set"), "setting", "value"))
    buttons.append(view.box("Propose ending", typed("game end"), "reason"))
    return buttons


def _leaving(view: View) -> list[Button]:
    match = view.game.match
    if view.seat in match.invited:
        return [view.doing("Decline the invitation", typed("decline"))]
    if match.stage == "inviting":
        return [view.doing("Withdraw the invitation", typed("decline"))]
    return [view.leading_to("Concede", view.home.showing("concede"))] if view.game.live else []
