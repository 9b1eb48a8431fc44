"""Reads a command written as Discord shows it: `/swoop attacker:Soul Flayer target:Ogre`."""

import re
from collections.abc import Mapping
from typing import Any

from rapidfuzz import fuzz, process

from skyref_bot.calls.spec import Spec
from skyref_bot.model.request import CommandInput
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.words import listed, quoted

Table = Mapping[str, Spec[Any]]

_NAME = re.compile(r"(?:^|(?<=\s))([A-Za-z_]+):")
_PROSE = ("text", "list", "stats", "question", "reason", "intent", "objective", "for", "lucky", "dice")
"""Options that may hold a colon of their own."""


def split_command(line: str, table: Table) -> tuple[Spec[Any], str]:
    """The command that a line starts with, and the rest of the line."""
    text = line.strip().removeprefix("/")
    for length in (2, 1):
        words = text.split(maxsplit=length)
        if (name := " ".join(words[:length]).lower()) in table:
            return table[name], "".join(words[length:])
    words = [word.lower() for word in text.split()[:2] if ":" not in word] or [""]
    if group := [name.split()[1] for name in table if name.startswith(f"{words[0]} ")]:
        raise Unreadable(f"/{words[0]} needs one of: {listed(group, 'or', most=25)}.")
    near = process.extractOne(words[0][:40], list(table), scorer=fuzz.ratio, score_cutoff=60)
    near = near or process.extractOne(" ".join(words)[:40], list(table), scorer=fuzz.partial_ratio, score_cutoff=75)
    advice = f"Did you mean /{near[0]}?" if near else "Try /help."
    raise Unreadable(f"There is no command {quoted('/' + words[0])}. {advice}")


def read_line(line: str, table: Table) -> CommandInput:
    spec, rest = split_command(line, table)
    starts: list[tuple[str, int, int]] = []
    for match in _NAME.finditer(rest):
        name = match[1].lower()
        near = process.extractOne(name, list(spec.options), scorer=fuzz.ratio, score_cutoff=80)
        if name in (start[0] for start in starts) and starts[-1][0] not in _PROSE:
            raise Unreadable(f"{name}: is given twice.")
        if name in spec.options and name not in (start[0] for start in starts):
            starts.append((name, match.start(), match.end()))
        elif not starts or starts[-1][0] not in _PROSE or (near and near[0] != name and name.islower()):
            advice = f"Did you mean {near[0]}:?" if near else f"It takes {listed(spec.options, most=25) or 'none'}."
            raise Unreadable(f"/{spec.name} has no option {quoted(name)}. {advice}")
    ends = [start for _, start, _ in starts] + [len(rest)]
    options = {name: rest[value:end].strip() for (name, _, value), end in zip(starts, ends[1:], strict=True)}
    # Bare words go to the first option, so `/roll 2d6` works as it does in Discord.
    if bare := rest[: ends[0]].strip():
        first = next(iter(spec.options), None)
        if first is None or first in options:
            raise Unreadable(f"/{spec.name} has no place for {quoted(bare)}.")
        options = {first: bare} | options
    return CommandInput(name=spec.name, options={**options})
