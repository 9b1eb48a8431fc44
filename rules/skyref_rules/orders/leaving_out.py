"""Tells who of a warband cannot join in an action, and why."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.core.ruling import Ruling
from skyref_rules.core.words import clipped
from skyref_rules.orders.stepping import OrderStep

_MOST_REASONS = 3


def left_out(battle: Battle[Any], verb: str, skipped: Iterable[OrderStep]) -> list[str]:
    """A line for each reason."""
    by_reason: dict[str, list[Any]] = defaultdict(list)
    for step in skipped:
        for unit in map(battle.unit, step.task.units if step.why_not else ()):
            by_reason[_without_its_name(str(step.why_not), unit.name)].append(unit)
    reasons = list(by_reason.items())
    lines = []
    for why, units in reasons[:_MOST_REASONS]:
        words = why.replace("It cannot ", "They cannot ", 1) if len(units) > 1 else why
        lines.append(f"Left out of {verb}: {battle.called(units, 4)}. {clipped(words, 160)}")
    if more := [unit for _, units in reasons[_MOST_REASONS:] for unit in units]:
        lines.append(f"Also left out of {verb}: {battle.called(more, 6)}.")
    return lines


def as_a_body(
    battle: Battle[Any], ruling: Ruling, refused: OrderStep, skipped: Sequence[OrderStep]
) -> tuple[Ruling, tuple[str, ...]]:
    """A refusal that names all who share its reason, and a line for any who have another."""
    if len(refused.task.units) != 1:
        return ruling, ()

    def reason(step: OrderStep) -> str:
        return _without_its_name(str(step.why_not), battle.unit(step.task.units[0]).name)

    unable = [step for step in skipped if step.why_not and step.task.units]
    alike = [battle.unit(unit) for step in unable if reason(step) == reason(refused) for unit in step.task.units]
    first = f"{battle.unit(refused.task.units[0]).name} cannot "
    if len(alike) > 1 and first in ruling.answer:
        ruling = replace(ruling, said=ruling.answer.replace(first, f"{battle.called(alike, 4)} cannot ", 1))
    others = [unit for step in unable if reason(step) != reason(refused) for unit in step.task.units]
    others = [battle.unit(unit) for unit in dict.fromkeys(others) if battle.unit(unit) not in alike]
    return ruling, (f"Nor can {battle.called(others, 4)}.",) if others else ()


def _without_its_name(why: str, name: str) -> str:
    """So that all who cannot see one target share a line."""
    return why.replace(f"{name} cannot ", "It cannot ", 1) if why.startswith(f"{name} cannot ") else why
