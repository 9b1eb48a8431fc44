"""Keeps a long ruling short on a phone: its sums go behind a button, and the log keeps them all."""

from collections.abc import Sequence
from dataclasses import replace

from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import Typed, typed

COMMAND = "unfold"
"""The command behind the button. It is in no table, so nobody can type it."""
BASE_GAME = "Base game"
CHECK_YOUR_BOOK = f"{BASE_GAME}: check your book"
POINTER = "The sums are behind Working."
_MOST_STEPS_SHOWN = 9
_FEWEST_FOLDED = 4


def button_for(steps: Sequence[str], sums: Sequence[str]) -> tuple[Button, ...]:
    """`sums` are those of the steps that only work out a number."""
    if len(steps) <= _MOST_STEPS_SHOWN or len(sums) < _FEWEST_FOLDED:
        return ()
    return (Button("Working", typed(COMMAND, sums="\n".join(sums)), acts=False),)


def shown(command: Typed) -> Reply:
    lines = _warned_once(sums_in(command))
    return Reply("\n".join(["The working:", *(f"• {line}" for line in lines)]), private=True)


def folded(reply: Reply) -> Reply:
    """A reply as it is sent. It may be made of several rulings, of which only the first says to check the book."""
    hidden = [line for button in reply.buttons if button.command.name == COMMAND for line in sums_in(button.command)]
    steps = [step for step in reply.wording.steps if step not in hidden]
    if len(steps) < len(reply.wording.steps):
        unchecked = f" ({CHECK_YOUR_BOOK}.)" if any(f"({BASE_GAME}" in line for line in hidden) else ""
        steps.append(POINTER + unchecked)
    answer, *steps = _warned_once([reply.wording.answer, *steps])
    if (answer, tuple(steps)) == (reply.wording.answer, reply.wording.steps):
        return reply
    return reply.reworded(replace(reply.wording, answer=answer, steps=tuple(steps)))


def sums_in(command: Typed) -> list[str]:
    return str(command.options["sums"]).split("\n")


def _warned_once(lines: Sequence[str]) -> list[str]:
    """The first base-game label says to check the book, and the others are short."""
    label, warning = f"({BASE_GAME}", f"({CHECK_YOUR_BOOK}"
    result, is_due = [], any(warning in line for line in lines)
    for line in lines:
        short = line.replace(warning, label)
        result.append(short.replace(label, warning, 1) if is_due else short)
        is_due = is_due and label not in short
    return result
