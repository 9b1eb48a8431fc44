"""The verbs that every game has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.orders.order import Task
from skyref_rules.orders.phrases import synonyms
from skyref_rules.orders.verb import Detail, Said, Verb
from skyref_rules.play.action import Action, B, State
from skyref_rules.play.marks import Mark
from skyref_rules.play.turn import Done, EndTurn

DONE = Task(verb="done", action=Done())

_FOR = re.compile(r"(?:(?:for|from|with) (?:(now|me|this turn|the turn|them|him|her)\b|the |my )?)?", re.I)
_ACTIVATION = re.compile(r"(?:'s?)? (?:activation|turn|go)\b", re.I)
_TO_THE_END = re.compile(r"(?: ?(?!(?:and|then)\b)(?:[^\s,;&.!]|[.!](?=\S))++)+", re.I)
HOLDING = synonyms("hold")


@dataclass(frozen=True, eq=False, kw_only=True)
class HandOver(Verb[Any]):
    needs_who: bool = False
    is_an_action: bool = False

    def label_end(self, names: Names, text: str, at: int) -> int:
        """`That's all for the Archers`. Ending a turn is for the whole side, so that takes no name."""
        if self.name != DONE.verb or not (found := _FOR.match(text, at)):
            return at
        if found[1]:
            return found.end()
        end = max(names.exact_end(text, found.end()), names.rough_end(text, found.end(), found.end()))
        rest = _ACTIVATION.match(text, end)
        return (rest.end() if rest else end) if (found[0] or rest) and names.is_own(text[found.end() : end]) else at

    def read(self, said: Said[Any]) -> Task:
        return super().read(said).but(units=(), collective=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class Hold(Verb[B]):
    """Do nothing, which players say so that `rest` is accounted for."""

    is_an_action: bool = False
    nobody_can: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class _Marking(Verb[Any]):
    """`Spears mark prone`, or `mark Ogre prone`."""

    details: tuple[Detail, ...] = (Detail("mark"),)
    example: str = "prone"
    label: re.Pattern[str] | None = _TO_THE_END
    needs_who: bool = False
    is_an_action: bool = False
    typed_only: bool = True

    def read(self, said: Said[Any]) -> Task:
        who, mark = _whom_and_what(said.names, re.sub(r"(?i)^as ", "", said.label))
        if who:
            units = said.names.units(Mention((who,)), own=True)
            said = replace(said, task=said.task.but(units=tuple(unit.id for unit in units), collective=False))
        if not (said.task.units and mark):
            raise Unreadable("say who is marked, and with which word.")
        return self.task(said, units=(), mark=mark)

    def why_unable(self, ref: Referee, state: State[Any], unit: Any) -> str:
        return "" if self.implies.get("off") else super().why_unable(ref, state, unit)

    def attempts(self, state: State[Any], task: Task) -> Iterator[Action]:
        assert isinstance(task.action, Mark)
        yield task.action.but(units=task.units)


def _whom_and_what(names: Names, words: str) -> tuple[str, str]:
    name = words if names.exact_end(words, 0) else re.sub(r"(?i)^(?:the|my|your|enemy) ", "", words)
    if named := re.fullmatch(r"(?i)(.+) as (.+)", name):
        return named[1], named[2]
    end = names.exact_end(name, 0)
    return (name[:end], name[end:].strip()) if 0 < end < len(name) else ("", words)


COMMON: tuple[Verb[Any], ...] = (
    _Marking("mark", Mark, ("marked",)),
    _Marking("unmark", Mark, ("no longer",), implies={"off": True}),
    HandOver(DONE.verb, Done, synonyms("done")),
    HandOver("end turn", EndTurn, synonyms("end_turn")),
)
