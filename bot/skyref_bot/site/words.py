"""Skyref's text for the page, which sets it as text and never as markup, and where nobody types a command."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from skyref_bot.calls.lines import read_line
from skyref_bot.commands.table import TABLE
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import CommandInput
from skyref_bot.site import forms
from skyref_bot.web.drawing import Json
from skyref_rules.core import marks
from skyref_rules.core.errors import Unreadable

_AFTER_A_COLON = re.compile(r": ⟦code /[a-z ]+(?:rolled:)?⟧(?=\.)")
_SENTENCE_END = re.compile(r"(?<=\.) (?![^⟦]*⟧)")


def shown(text: str, names: Sequence[str]) -> str:
    """Plain text. A command goes by the name of its button, and advice to give one that the page lacks is left out."""
    if "⟦code /" in text:
        text = "\n".join(map(_without_other_advice, _AFTER_A_COLON.sub("", text).split("\n")))
    pieces = marks.pieces(marks.with_names(text, list(names)))
    return "".join(_piece(kind, content) for kind, content in pieces)


def reply_json(reply: Reply, names: Sequence[str]) -> Json:
    """Without the small print, which belongs to the channel's message."""
    wording = reply.wording
    return {
        "ok": reply.status == "ok",
        "answer": shown(wording.answer, names),
        "steps": [shown(line, names) for line in wording.steps],
        "notes": [shown(line, names) for line in wording.notes],
        "sources": [shown(line, names) for line in wording.sources],
        "advised": advised([wording.answer, *wording.notes]),
    }


def without_advice(refusal: str) -> str:
    """Only the reason. The rest is what to type instead, and on the board a finger does that."""
    return _SENTENCE_END.split(refusal.removeprefix("No. "))[0]


def advised(lines: Iterable[str]) -> list[Json]:
    """The forms that some text points to, each with whatever it says to put in them."""
    commands = {command.name: command for command in _commands_in("\n".join(lines)) if forms.has_a_form(command.name)}
    return [{"name": name, "values": command.options} for name, command in commands.items()]


def _commands_in(text: str) -> Iterator[CommandInput]:
    return filter(None, (_command(content) for kind, content in marks.pieces(text) if kind == "code"))


def _command(code: str) -> CommandInput | None:
    if (found := forms.command_at_the_start(code)) is None:
        return None
    with suppress(Unreadable):
        return read_line(code, TABLE)
    return CommandInput(name=found[0])


def _without_other_advice(line: str) -> str:
    """The first sentence always stays, since it is the news."""

    def is_for_discord(sentence: str) -> bool:
        labels = [forms.label_of(command.name) for command in _commands_in(sentence)]
        return bool(labels) and not any(labels)

    first, *others = _SENTENCE_END.split(line)
    return " ".join([first, *(sentence for sentence in others if not is_for_discord(sentence))])


def _piece(kind: str, content: str) -> str:
    if kind == "channel":
        return "a channel"  # All that Skyref knows of it is its Discord id.
    if kind == "link":
        return content.partition(" ")[2]
    if kind == "code" and (command := _command(content)):
        return _named(command)
    return marks.plain_piece(kind, content)


def _named(command: CommandInput) -> str:
    if "text" in command.options:
        return f"“{command.options['text']}”"
    label = forms.label_of(command.name)
    details = ", ".join(f"{name} {value}" for name, value in command.options.items() if value and name != "game")
    return (f"“{label}”" if label else command.name.split()[-1]) + (f" ({details})" if details else "")
