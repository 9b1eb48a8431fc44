"""A whole game at one moment."""

import operator
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from skyref_rules.army.battle import Battle
from skyref_rules.core.frozen import Frozen
from skyref_rules.match.state import Match
from skyref_rules.registry import GAMES

# pydantic and Discord's choices need the exact games, which a type checker cannot read from the registry.
if TYPE_CHECKING:
    System = str
    AnyBattle = Battle[Any]
else:
    System = Literal[tuple(GAMES)]
    AnyBattle = reduce(operator.or_, (system.battle for system in GAMES.values()))


def new_battle(system: System) -> AnyBattle:
    battle: AnyBattle = GAMES[system].battle(system=system)
    return battle


class Position(Frozen):
    """All that an undo restores."""

    match: Match
    battle: Annotated[AnyBattle, Field(discriminator="system")]
