"""The record of one combat."""

from typing import Literal

from skyref_rules.core.frozen import Frozen

Margin = Literal["tie", "beaten", "doubled"]


class Clash(Frozen):
    seat: int
    """The acting player, who picks the result."""
    stand: int
    enemy: int
    distant: bool = False
    entry: int = 0
    margin: Margin = "tie"
    loser: int | None = None
    settled: bool = False
