"""All the measuring under one name, loaded on first use: shapely is large, and most games have no board."""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "corridor": ("blocked", "corridor", "depth_through"),
    "measure": ("bearing", "gap", "gap_to_terrain", "highest_under", "inside", "under"),
    "_nearby": ("Crowd", "bounds_around", "terrain_along", "terrain_within", "way_on"),
    "placing": ("formation", "on_table", "overlapping", "terrain_fault", "way_to_edge"),
    "_spots": ("aim_at", "front_corner", "nearest_clear", "open_spots", "spots_touching"),
    "travel": ("Contact", "closest_approach", "fly", "leaves_table", "slide", "toward", "travel"),
}

if TYPE_CHECKING:
    from skyref_rules.board._nearby import Crowd, bounds_around, terrain_along, terrain_within, way_on
    from skyref_rules.board._spots import aim_at, front_corner, nearest_clear, open_spots, spots_touching
    from skyref_rules.board.corridor import blocked, corridor, depth_through
    from skyref_rules.board.measure import bearing, gap, gap_to_terrain, highest_under, inside, under
    from skyref_rules.board.placing import formation, on_table, overlapping, terrain_fault, way_to_edge
    from skyref_rules.board.travel import Contact, closest_approach, fly, leaves_table, slide, toward, travel

    __all__ = [
        "Contact", "Crowd", "aim_at", "bearing", "blocked", "bounds_around", "closest_approach", "corridor",
        "depth_through", "fly", "formation", "front_corner", "gap", "gap_to_terrain", "highest_under", "inside",
        "leaves_table", "nearest_clear", "on_table", "open_spots", "overlapping", "slide", "spots_touching",
        "terrain_along", "terrain_fault", "terrain_within", "toward", "travel", "under", "way_on", "way_to_edge",
    ]  # fmt: skip
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"skyref_rules.board.{module}"), name)
                return globals()[name]
        raise AttributeError(name)
