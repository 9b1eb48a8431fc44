"""Tells who of a warband cannot join in an action, and why."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Ruling, Saying
from skyref_rules.core.words import clipped
from skyref_rules.orders.stepping import OrderStep

_MOST_REASONS = 3
_SUBJECTS = {"chronopia.out_of_sight": "shooter", "other.out_of_sight": "model"}
"""The objections that read as well of several units, and which of their values is the unit."""


def left_out(battle: Battle[Any], verb: str, skipped: Iterable[OrderStep]) -> list[str]:
    """A line for each reason."""
    reasons, lines = _by_reason(battle, skipped), []
    for why, units in reasons[:_MOST_REASONS]:
        words = str(_said_of("They" if len(units) > 1 else "It", why))
        lines.append(f"Left out of {verb}: {battle.called(units, 4)}. {clipped(words, 160)}")
    if more := [unit for _, units in reasons[_MOST_REASONS:] for unit in units]:
        lines.append(f"Also left out of {verb}: {battle.called(more, 6)}.")
    return lines


def as_a_body(
    battle: Battle[Any], ruling: Ruling, refused: OrderStep, skipped: Sequence[OrderStep]
) -> tuple[Ruling, tuple[str, ...]]:
    """A refusal that names all who share its reason, and a line for any who have another."""
    if len(refused.task.units) != 1 or not refused.why_not:
        return ruling, ()
    (_, alike), *other_reasons = _by_reason(battle, [refused, *skipped])
    if len(alike) > 1:
        ruling = replace(ruling, said=_said_of(battle.called(alike, 4), ruling.said))
    others = {unit.id: unit for _, units in other_reasons for unit in units if unit not in alike}
    return ruling, (f"Nor can {battle.called([*others.values()], 4)}.",) if others else ()


def _by_reason(battle: Battle[Any], steps: Iterable[OrderStep]) -> list[tuple[Saying, list[Any]]]:
    """All who cannot see one target share a reason."""
    reasons: dict[str, Saying] = {}
    units: dict[str, dict[int, Any]] = defaultdict(dict)
    for step in steps:
        if step.why_not and step.task.units:
            of_anyone = _said_of("", step.why_not)
            key = of_anyone.key if isinstance(of_anyone, Message) else of_anyone
            reasons.setdefault(key, step.why_not)
            units[key] |= {unit: battle.unit(unit) for unit in step.task.units}
    return [(why, [*units[key].values()]) for key, why in reasons.items()]


def _said_of(who: str, said: Any) -> Any:
    """A message, and those within it, with other words for the unit that an objection is about."""
    if isinstance(said, list | tuple):
        return [_said_of(who, each) for each in said]
    if not isinstance(said, Message):
        return said
    if subject := _SUBJECTS.get(said.code):
        return replace(said, values={**said.values, subject: who})
    return replace(said, values={name: _said_of(who, value) for name, value in said.values.items()})
