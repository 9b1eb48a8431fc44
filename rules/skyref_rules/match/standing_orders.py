"""Answers that a player leaves in advance, so that the other need not wait for them."""

from typing import Literal

from skyref_rules.core.frozen import Frozen


class Orders(Frozen):
    """A player's private standing answers."""

    decline_turn: int | None = None
    decline_always: bool = False
    swoops: Literal["hold", "react"] | None = None
    only_for: tuple[int, ...] = ()
    """If there are any, an interrupt is declined unless one of these units is the target."""

    def asks_about(self, target: int | None) -> bool:
        return not self.only_for or target in self.only_for

    def declines(self, turn: int) -> bool:
        return self.decline_always or self.decline_turn == turn

    def worded(self, turn: int) -> str:
        declining = "decline always" if self.decline_always else "decline this turn" if self.declines(turn) else ""
        swoops = {"hold": "hold against swoops", "react": "react to swoops", None: ""}[self.swoops]
        choosy = "ask only when a chosen unit is the target" if self.only_for else ""
        return ", ".join(filter(None, [declining, choosy, swoops]))
