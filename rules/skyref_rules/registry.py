"""Every game that Skyref plays. No other shared module names one."""

from typing import Any

from skyref_rules.chronopia.system import ChronopiaSystem
from skyref_rules.island.system import IslandSystem
from skyref_rules.other.system import OtherSystem
from skyref_rules.play.system import System
from skyref_rules.triumph.system import TriumphSystem

_SYSTEMS: tuple[System[Any], ...] = (
    ChronopiaSystem(),
    TriumphSystem(),
    IslandSystem(),
    OtherSystem(),
)

GAMES = {system.name: system for system in _SYSTEMS}
