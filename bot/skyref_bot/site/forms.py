"""The commands that the page can give. Each is drawn from its declaration, and a link can give no others."""

import hmac
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import Field

from skyref_bot.calls.acting import TAP
from skyref_bot.calls.spec import Option, Spec
from skyref_bot.calls.wording import UNFOLD
from skyref_bot.commands.practice.starting import same_again
from skyref_bot.commands.table import TABLE
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import CommandInput, Press, typed
from skyref_bot.model.ticket import Key
from skyref_bot.service.buttons import form_for
from skyref_bot.site.steps import Sent
from skyref_bot.web.drawing import Json
from skyref_rules.core.errors import Unreadable
from skyref_rules.play.action import Action
from skyref_rules.play.fields import Suggests

REPORT, PLAY_AGAIN = "game report", "practice"

_LOOKING_UP = {
    "rule": "Ask the rules", "hint": "Hint", "army show": "Armies", "status": "Status", "odds": "Odds",
    "log": "Earlier entries", "working": "Working", "verify": "Check the dice", REPORT: "Report",
}  # fmt: skip
_GROUPS = {
    "Look up": _LOOKING_UP,
    "Dice and markers": {
        "roll": "Roll dice", "wound": "Wound", "lose": "Record a loss", "mark": "Mark",
        "island damage": "Fall or ram", "chronopia damage": "Fall or spell", "test": "Test a stat",
    },
    "Your army": {
        "army add": "Add a list", "army load": "Load a saved list", "army edit": "Edit stats",
        "army remove": "Remove units",
    },
    "Put right": {
        "undo": "Take back", "amend": "Amend a roll", "dispute": "Dispute", "override": "Override",
        "triumph result": "Change a result", "game set": "Settings",
    },
    "Finish": {"game end": "Propose ending", "game concede": "Concede", PLAY_AGAIN: "Play again"},
    "By hand": {
        "board setup": "Table size", "board terrain": "Terrain", "board place": "Place",
        "board move": "Move on the board",
    },
}  # fmt: skip
_BY_HAND = "By hand"
"""This group also gets the rest of the game's own actions."""
_LABELS = {name: label for group in _GROUPS.values() for name, label in group.items()}
_ON_THE_TABLE = {
    "done": "Done", "endturn": "End turn", "ready": "Ready", "agree": "Agree", "decline": "Decline",
    "game join": "Accept", "order": "Confirm", "plan": "Plan ahead", "play": "Menu", "board deploy": "Deploy",
    "chronopia answer": "Interrupt",
}  # fmt: skip
"""The view offers each of these when it is due, so they need no form."""
_ONCE_IT_IS_OVER = {*_LOOKING_UP, "dispute", PLAY_AGAIN} - {"hint"}
_ANSWERED_AT_ONCE = {"army show", "verify"}
"""Their options only narrow the answer, which is not worth a form."""
_OTHER_BUTTONS = {TAP, UNFOLD, "order", "plan"}
_HOW_TO_TYPE = "Use /"
_COMMAND = re.compile(r"/([a-z]+(?: [a-z]+)?)")


class Filled(Sent):
    """A form as it stands."""

    name: Annotated[str, Field(max_length=40)] = ""
    values: dict[str, str | bool] = Field(default_factory=dict)


class Typing(Filled):
    option: str


class Given(Filled):
    """A form by its name, or else a button that a reply has offered."""

    id: Annotated[str, Field(min_length=8, max_length=64)]
    at: int
    button: str = ""
    signature: Annotated[str, Field(pattern="^[0-9a-f]*$")] = ""
    asks: str = ""
    """The first field of the button's box."""


def label_of(name: str) -> str | None:
    """What the page calls a command, if it has it at all."""
    if label := _LABELS.get(name) or _ON_THE_TABLE.get(name):
        return label
    return name.split()[-1].capitalize() if _is_a_games_own(TABLE[name]) else None


def has_a_form(name: str) -> bool:
    return name not in _ON_THE_TABLE and label_of(name) is not None


def is_a_question(command: CommandInput) -> bool:
    """Its answer is for the asker alone. With none named, the settings are only listed."""
    return command.name in _LOOKING_UP or command == typed("game set")


def forms_json(game: Game) -> list[Json]:
    return [_form(name) for name in _names(game)]


def action_for(game: Game, given: Given, key: Key) -> CommandInput | Press:
    if given.button:
        if not hmac.compare_digest(given.signature, _signature(given.button, key)):
            raise Unreadable("That button was not offered to this link.")
        answers = {name: str(value) for name, value in given.values.items()}
        return Press(given.button, answers.pop(given.asks, "") if given.asks else None, answers)
    check(game, given)
    if given.name == PLAY_AGAIN:
        return same_again(game)
    if given.name == REPORT:
        return typed(REPORT, game=str(game.id))
    return typed(given.name, **{name: value for name, value in given.values.items() if value not in ("", False)})


def check(game: Game, filled: Filled) -> None:
    if filled.name not in _names(game):
        raise Unreadable("That cannot be done from this page now.")
    fields = _fields(filled.name)
    for name, value in filled.values.items():
        if name not in fields or isinstance(value, bool) != (fields[name].kind == "flag"):
            raise Unreadable("That form has no such field.")


def buttons_json(reply: Reply, user: str, key: Key) -> Iterator[Json]:
    """Those that this player could press on Discord, and that keep to this game."""
    for button in (*reply.buttons, *(choice for menu in reply.menus for choice in menu.choices)):
        name = button.command.name
        is_of_the_game = name in _OTHER_BUTTONS or (name in TABLE and has_a_form(name) and name != PLAY_AGAIN)
        # The view has the player's plans, and any order that is paused.
        is_in_the_view = not reply.private and name in ("order", "plan")
        is_for_discord = button.label.startswith(_HOW_TO_TYPE)
        if is_of_the_game and not (is_in_the_view or is_for_discord) and button.only in (None, user):
            yield _button(button, key)


def _button(button: Button, key: Key) -> Json:
    box = form_for(button, TABLE).fields if button.asks else ()
    fields = [
        {"name": field.option, "about": _plain(field.label), "kind": "lines" if field.long else "text", "needed": True}
        for field in box
        if not field.takes_a_file
    ]
    press = {"button": button.id, "signature": _signature(button.id, key), "asks": button.asks or ""}
    options, confirms = button.command.options, button.command.name == "order" and not button.asks
    return {
        "label": button.label,
        "about": "",
        "fields": fields,
        "only_looks": not button.acts,
        "press": press,
        "order": options.get("text", "") if confirms and options.get("confirm") else "",
    }


def _signature(button_id: str, key: Key) -> str:
    return key.sign(f"button {button_id}")


def _names(game: Game) -> list[str]:
    own = (name for name, spec in TABLE.items() if _is_a_games_own(spec) and has_a_form(name))
    return [name for name in dict.fromkeys((*_LABELS, *own)) if _suits(game, name)]


def _suits(game: Game, name: str) -> bool:
    match, belongs_to = game.match, getattr(TABLE[name].model, "game", None)
    if name == PLAY_AGAIN:
        return game.notes.practice is not None and not game.live
    if name == "hint":
        return game.live and match.refereed and not (match.result or match.terms.is_moderated)
    if match.result or not game.live:
        return name in _ONCE_IT_IS_OVER
    return belongs_to is None or isinstance(game.battle, belongs_to)


def _is_a_games_own(spec: Spec[Any]) -> bool:
    return issubclass(spec.model, Action) and spec.model.game is not None


@cache
def _fields(name: str) -> Mapping[str, Option]:
    """With none that could name another game, a person or a file."""
    options = {} if name == PLAY_AGAIN else TABLE[name].options
    kinds = ("text", "lines", "flag", "choice")
    return {key: option for key, option in options.items() if key != "game" and option.kind in kinds}


@cache
def _form(name: str) -> Json:
    return {
        "name": name,
        "label": label_of(name),
        "group": next((group for group, names in _GROUPS.items() if name in names), _BY_HAND),
        "about": _plain(TABLE[name].description),
        "fields": [_field(option) for option in _fields(name).values() if name not in _ANSWERED_AT_ONCE],
        "only_looks": name in _LOOKING_UP,
    }


def _field(option: Option) -> Json:
    field = {
        "name": option.name,
        "about": _plain(option.description),
        "kind": option.kind,
        "needed": option.required,
        "choices": option.choices,
        "suggests": option.completes is not None,
        "takes_units": isinstance(option.completes, Suggests) and option.completes.units is not None,
    }
    return {key: value for key, value in field.items() if value}


def command_at_the_start(text: str) -> tuple[str, str] | None:
    """The name of the command that some text starts with, and the rest."""
    found = _COMMAND.match(text)
    for name in (found[1], found[1].split()[0]) if found else ():
        if name in TABLE:
            return name, text[len(name) + 1 :]
    return None


def _plain(description: str) -> str:
    """With the page's name for any command that it mentions."""

    def renamed(found: re.Match[str]) -> str:
        name, rest = command_at_the_start(found[0]) or ("", "")
        return f"“{label}”{rest}" if name and (label := label_of(name)) else found[0]

    return _COMMAND.sub(renamed, description)
