"""A place in a player's text, and refusals that point to it."""

import re

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean
from skyref_rules.core.words import clipped, quoted

# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},  # East Asian keyboards' full-width forms
    **str.maketrans("−–—‐‑×÷", "-----*/"),
    **{space: ord(" ") for space in range(0x3001) if chr(space).isspace()},
}


def pattern(source: str) -> re.Pattern[str]:
    """Notation is ASCII in either case. Other scripts' digits and letters belong to labels."""
    return re.compile(source, re.ASCII | re.IGNORECASE | re.VERBOSE)


class Cursor:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed if typed.isascii() else typed.translate(_PLAIN)
        self.place = 0

    def peek(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        return wanted.match(self.text, self.place)

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if match := wanted.match(self.text, self.place):
            self.place = match.end()
        return match

    def refusal(self, problem: str, place: int | None = None) -> Unreadable:
        """Refuse the text at the first thing from `place` on, or from the cursor on."""
        rest = self.typed[self.place if place is None else place :].lstrip()
        if not rest:
            return Unreadable(f"At the end of {quoted(clean(self.typed))}: {problem}")
        character = len(self.typed) - len(rest) + 1
        return Unreadable(f"At character {character}, “{clipped(clean(rest), 20)}”: {problem}")
