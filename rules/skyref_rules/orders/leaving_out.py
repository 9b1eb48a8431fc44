"""Tells who of a warband cannot join in an action, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from skyref_rules.army.battle import Battle
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Ruling, Saying
from skyref_rules.core.words import clipped
from skyref_rules.orders.stepping import OrderStep

_MOST_REASONS = 3
_SUBJECTS = {"chronopia.out_of_sight": "shooter", "other.out_of_sight": "model"}
"""The objections that read as well of several units, and which of their values is the unit."""
_PLAINLY = {"chronopia.no_actions_left": "No actions are left."}
"""What is said of several units in place of an objection that advises each one."""


def without_advice(why: Saying) -> Saying:
    """Advice on what to do next is out of date once the rest of the order has been carried out."""
    return _PLAINLY.get(why.code, why) if isinstance(why, Message) else why


def left_out(battle: Battle[Any], verb: str, skipped: Iterable[OrderStep]) -> list[str]:
    """A line for each reason."""
    reasons, lines = _by_reason(battle, skipped), []
    for why, units, things in reasons[:_MOST_REASONS]:
        words = str(_said_of("They" if len(units) > 1 else "It", things, why))
        lines.append(f"Left out of {verb}: {battle.called(units, 4)}. {clipped(words, 260)}")
    if more := [unit for reason in reasons[_MOST_REASONS:] for unit in reason.units]:
        lines.append(f"Also left out of {verb}: {battle.called(more, 6)}.")
    return lines


def as_a_body(
    battle: Battle[Any], ruling: Ruling, refused: OrderStep, skipped: Sequence[OrderStep]
) -> tuple[Ruling, tuple[str, ...]]:
    """A refusal that names all who share its reason, and a line for any who have another."""
    if len(refused.task.units) != 1 or not refused.why_not:
        return ruling, ()
    (_, alike, things), *other_reasons = _by_reason(battle, [refused, *skipped])
    if len(alike) > 1 and things:
        ruling = replace(ruling, said=_said_of(battle.called(alike, 4), things, ruling.said))
    if isinstance(refused.why_not, Message) and refused.why_not.code in _PLAINLY:
        return ruling, ()  # It has just named those who can still act.
    others = {unit.id: unit for reason in other_reasons for unit in reason.units if unit not in alike}
    return ruling, (f"Nor can {battle.called([*others.values()], 4)}.",) if others else ()


class _Reason(NamedTuple):
    said: Saying
    units: list[Any]
    things: list[str]
    """Whatever hides the target from any of them."""


def _by_reason(battle: Battle[Any], steps: Iterable[OrderStep]) -> list[_Reason]:
    """All who cannot see one target share a reason, whatever is in the way of each."""
    reasons: dict[str, _Reason] = {}
    for step in steps:
        if (why := step.why_not) and step.task.units:
            why = without_advice(why)
            of_anyone = _said_of("", (), why)
            key = of_anyone.key if isinstance(of_anyone, Message) else of_anyone
            _, units, things = reasons.setdefault(key, _Reason(why, [], []))
            units += [unit for unit in map(battle.unit, step.task.units) if unit not in units]
            if isinstance(why, Message) and why.code in _SUBJECTS:
                things += [thing for thing in why.values["things"] if thing not in things]
    return [reason._replace(things=_without_their_names(reason)) for reason in reasons.values()]


def _without_their_names(reason: _Reason) -> list[str]:
    """Otherwise a shooter would seem to be in his own way."""
    others = [thing for thing in reason.things if thing not in {unit.name for unit in reason.units}]
    return others if others == reason.things else [*others[:1], "each other", *others[1:]]


def _said_of(who: str, things: Sequence[str], said: Any) -> Any:
    """A message, and those within it, with other words for the unit that cannot see and for what is in its way."""
    if isinstance(said, list | tuple):
        return [_said_of(who, things, each) for each in said]
    if not isinstance(said, Message):
        return said
    if subject := _SUBJECTS.get(said.code):
        return replace(said, values={**said.values, subject: who, "things": things})
    return replace(said, values={name: _said_of(who, things, value) for name, value in said.values.items()})
