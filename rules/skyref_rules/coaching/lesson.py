"""One thing to try, and how to tell that it has been."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from skyref_rules.core.basis import Clause
from skyref_rules.core.events import Attacked, Event, Moved
from skyref_rules.core.messages import Message
from skyref_rules.play.action import State

Sign = Callable[[Sequence[Event], Sequence[Any]], bool]
"""Given what happened, and some units as it left them: whether any of them did the thing."""


@dataclass(frozen=True)
class Lesson:
    name: str
    """Games store it once it has been tried."""
    advice: Callable[..., Message]
    """It is given `who` and `enemy`."""
    sign: Sign
    orders: tuple[str, ...] = ()
    """Ways to do it, the simplest first. Each follows who is to do it, and may name `{enemy}`."""
    clause: Clause | None = None

    def ways(self, state: State[Any], units: Sequence[Any], enemy: str) -> Iterable[str]:
        return (order.format(enemy=enemy) for order in self.orders)


def has_moved(events: Sequence[Event], units: Sequence[Any]) -> bool:
    ids = {unit.id for unit in units}
    return any(isinstance(event, Moved) and event.unit in ids and event.distance > 0 for event in events)


def has_attacked(*names: str) -> Sign:
    """With one of these kinds of attack, or if none is named, with any."""

    def sign(events: Sequence[Event], units: Sequence[Any]) -> bool:
        ids = {unit.id for unit in units}
        attacks = (event for event in events if isinstance(event, Attacked) and event.attacker in ids)
        return any(not names or attack.name in names for attack in attacks)

    return sign
