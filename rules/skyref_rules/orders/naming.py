"""Units as an order names them."""

import re
from collections.abc import Sequence
from typing import Any

from skyref_rules.army.battle import Battle
from skyref_rules.army.warband import numbered_runs, stem_and_number
from skyref_rules.core.errors import Unreadable


def called(battle: Battle[Any], ids: Sequence[int], *, seat: int, enemy: bool = False) -> str:
    """Some units in words that an order of this seat reads back as just those."""
    units = [battle.unit(unit) for unit in ids]
    words = ", ".join(_shortened(battle, units))
    try:
        found = battle.find_all(words, enemy_of=seat) if enemy else battle.find_all(words, own=seat)
    except Unreadable:
        found = []
    is_safe = {unit.id for unit in found} == set(ids) and not re.search(r"[;\n]", words)
    return words if is_safe else ", ".join(unit.code for unit in units)


def _shortened(battle: Battle[Any], units: Sequence[Any]) -> list[str]:
    """A warband's name for all of it, and `Archer 1-3` for a run."""
    ids, words = {unit.id for unit in units}, []
    for band in {band.members[0].id: band for band in map(battle.warband_of, units)}.values():
        present = [unit for unit in band.members if unit.id in ids]
        is_whole = len(present) > 1 and present == band.standing
        words += [band.name] if is_whole else _with_runs(present)
    return words


def _with_runs(units: Sequence[Any]) -> list[str]:
    runs = numbered_runs(units)
    return [run[0].name if len(run) == 1 else f"{run[0].name}-{stem_and_number(run[-1].name)[1]}" for run in runs]
