"""The verbs that every game has."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.orders.order import Task
from skyref_rules.orders.verb import Said, Verb
from skyref_rules.play import marks, turn
from skyref_rules.play.action import Action, State


class HandOver(Verb[Any]):
    name = "done"
    synonyms: ClassVar[tuple[str, ...]] = (
        "end", "end activation", "finished", "over to you", "your move", "your turn", "hand over",
        "that's all", "that’s all", "that's it", "that’s it", "that is all",
    )  # fmt: skip
    needs_who = False
    is_an_action = False

    def read(self, said: Said[Any]) -> Task:
        return super().read(said).but(units=(), collective=False)

    def task_for(self, battle: Any, action: Action) -> Task | None:
        return Task(verb=self.name) if action == turn.Done() else None

    def attempts(self, state: State[Any], task: Task) -> Iterator[Action]:
        yield turn.Done()


class EndTurn(HandOver):
    name = "end turn"
    synonyms = ("endturn", "end my turn", "end of turn", "end of my turn", "end the turn")

    def task_for(self, battle: Any, action: Action) -> Task | None:
        return Task(verb=self.name) if isinstance(action, turn.EndTurn) else None

    def attempts(self, state: State[Any], task: Task) -> Iterator[Action]:
        yield turn.EndTurn()


class Hold(Verb[Any]):
    """Do nothing, which players say so that `rest` is accounted for."""

    name = "hold"
    synonyms: ClassVar[tuple[str, ...]] = (
        "stand still",
        "stand",
        "stand fast",
        "stay",
        "stay put",
        "stay where",  # The `they are` that follows is filler.
        "hold position",
        *(f"{verb} {whose}ground" for verb in ("hold", "stand") for whose in ("", "their ", "its ", "his ", "her ")),
        "do nothing",
        "pass",
    )
    is_an_action = False
    nobody_can = ""

    def attempts(self, state: State[Any], task: Task) -> Iterator[Action]:
        yield from ()


class Mark(Verb[Any]):
    """`Spears mark prone`, or `mark Ogre prone`."""

    name = "mark"
    synonyms = ("marked",)
    example = "prone"
    needs_who = False
    is_an_action = False
    off: ClassVar[bool] = False

    def read(self, said: Said[Any]) -> Task:
        task, words = said.task, re.sub(r"(?i)^as ", "", said.words)
        who, mark = _whom_and_what(said, words)
        if who:
            units = said.state.battle.find_all(said.names.bare(who), own=said.state.seat)
            task = task.but(units=tuple(unit.id for unit in units), collective=False)
        if not (task.units and mark):
            raise Unreadable("say who is marked, and with which word.")
        if "," in mark or " then " in mark:
            raise Unreadable("a mark is one word or a few, and each needs its own verb.")
        return task.but(detail=mark)

    def write(self, battle: Any, task: Task) -> str:
        return f"{self.name} {task.detail}"

    def why_unable(self, ref: Referee, state: State[Any], unit: Any) -> str:
        return "" if self.off else super().why_unable(ref, state, unit)

    def attempts(self, state: State[Any], task: Task) -> Iterator[Action]:
        yield marks.Mark(units=task.units, mark=task.detail, off=self.off)


class Unmark(Mark):
    name = "unmark"
    synonyms = ("no longer",)
    off = True


def _whom_and_what(said: Said[Any], words: str) -> tuple[str, str]:
    if named := re.fullmatch(r"(?i)(.+) as (.+)", words):
        return named[1], named[2]
    each = words.split()
    for length in range(min(len(each) - 1, 12), 0, -1):
        if said.names.knows(" ".join(each[:length])):
            return " ".join(each[:length]), " ".join(each[length:])
    return "", words


COMMON: tuple[Verb[Any], ...] = (Mark(), Unmark(), HandOver(), EndTurn())
