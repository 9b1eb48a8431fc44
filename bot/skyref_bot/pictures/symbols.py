"""Our own small signs, and which of them stands for a unit."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

from skyref_rules.army.unit import Enlisted

SYMBOLS: dict[str, dict[str, str]] = tomllib.loads(files(__package__).joinpath("symbols.toml").read_text("utf-8"))

# Stats cannot tell a pike from a sword, or a bow from a rifle. Names often can.
_MAY_BE = {
    "shield": ("tank", "cannon", "horse", "wand", "bow", "gun", "spear", "sword"),
    "sword": ("horse", "wand", "spear"),
    "bow": ("cannon", "gun"),
    "gun": ("tank", "cannon", "wand", "bow"),
    "monster": ("tank",),
}
_WORDS = {
    "tank": r"tank|panzer|vehicle",
    "cannon": r"artillery|catapult|ballista|mortar|howitzer",
    "horse": r"horse|cavalry|rider|lancer",
    "wand": r"wizard|mage|witch|sorcer|shaman|priest",
    "bow": r"(long|short|cross)?bow|archer|sling",
    "gun": r"rifle|musket|pistol|gun|infantry",
    "spear": r"spear|pike|halberd|hoplite",
    "sword": r"sword|warrior|knight",
}


def symbol_for(unit: Enlisted) -> str:
    """What its game makes of its stats, unless its name or a weapon's is more exact."""
    return _refined(unit.figure, " ".join([unit.name, *(attack.name for attack in unit.attacks)]))


@lru_cache(maxsize=4096)
def _refined(figure: str, names: str) -> str:
    named = (symbol for symbol in _MAY_BE.get(figure, ()) if re.search(rf"\b({_WORDS[symbol]})", names, re.IGNORECASE))
    return next(named, figure)
