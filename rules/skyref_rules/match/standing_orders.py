"""Answers that a player leaves in advance, so that the other need not wait for them."""

from typing import Literal

from skyref_rules.core.frozen import Frozen


class Orders(Frozen):
    """A player's private standing answers."""

    decline_turn: int | None = None
    decline_always: bool = False
    swoops: Literal["hold", "react"] | None = None

    def declines(self, turn: int) -> bool:
        return self.decline_always or self.decline_turn == turn

    def worded(self, turn: int) -> str:
        declining = "decline always" if self.decline_always else "decline this turn" if self.declines(turn) else ""
        swoops = {"hold": "hold against swoops", "react": "react to swoops", None: ""}[self.swoops]
        return ", ".join(filter(None, [declining, swoops]))
