"""All the measuring under one name, loaded on first use: shapely is large, and most games have no board."""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "corridor": ("blocked", "corridor", "depth_through"),
    "measure": ("bearing", "gap", "gap_to_terrain", "inside", "under"),
    "placing": ("formation", "on_table", "overlapping", "terrain_fault"),
    "travel": ("closest_approach", "fly", "leaves_table", "toward", "travel"),
}

if TYPE_CHECKING:
    from skyref_rules.board.corridor import blocked, corridor, depth_through
    from skyref_rules.board.measure import bearing, gap, gap_to_terrain, inside, under
    from skyref_rules.board.placing import formation, on_table, overlapping, terrain_fault
    from skyref_rules.board.travel import closest_approach, fly, leaves_table, toward, travel

    __all__ = [
        "bearing", "blocked", "closest_approach", "corridor", "depth_through", "fly", "formation", "gap",
        "gap_to_terrain", "inside", "leaves_table", "on_table", "overlapping", "terrain_fault", "toward",
        "travel", "under",
    ]  # fmt: skip
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"skyref_rules.board.{module}"), name)
                return globals()[name]
        raise AttributeError(name)
