"""How tall things are on the league's 2-D map."""

from fractions import Fraction

from skyref_rules.board.state import Kind, Terrain
from skyref_rules.board.tables import USUAL_HEIGHT

MODEL_HEIGHT = 2
TREES = USUAL_HEIGHT[Kind.WOODS]

WOODED = (Kind.WOODS, Kind.WOODED_HILL)


def surface(terrain: Terrain) -> Fraction:
    """The level of a model that stands on it."""
    if terrain.kind in (Kind.HILL, Kind.BUILDING, Kind.WALL):
        return terrain.height
    return max(terrain.height - TREES, Fraction(0)) if terrain.kind == Kind.WOODED_HILL else Fraction(0)
