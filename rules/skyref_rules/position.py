"""A whole game at one moment, and the list of the games that there are."""

from typing import Annotated, Literal

from pydantic import Field

from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.core.frozen import Frozen
from skyref_rules.island.battle import Island
from skyref_rules.match.state import Match
from skyref_rules.triumph.battle import Triumph

System = Literal["chronopia", "triumph", "island"]
AnyBattle = Chronopia | Triumph | Island


def new_battle(system: System) -> AnyBattle:
    match system:
        case "chronopia":
            return Chronopia(system=system)
        case "triumph":
            return Triumph(system=system)
        case "island":
            return Island(system=system)


class Position(Frozen):
    """All that an undo restores."""

    match: Match
    battle: Annotated[AnyBattle, Field(discriminator="system")]
