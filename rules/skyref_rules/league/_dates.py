"""Dates in a sheet, where one row can show whether the others put the day or the month first."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Literal

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.times import read_date

LONGEST_DATE = 60

_Order = Literal["day", "month"]
_NUMERIC = re.compile(
    r"(?:[a-z]+,? )?([0-9]{1,2})[-/. ]+([0-9]{1,2})[-/. ]+([0-9]{4}|[0-9]{2})(?![0-9])", re.IGNORECASE
)


def unambiguous(cells: Collection[str]) -> dict[str, str]:
    """A spelling that reads only one way, for each cell whose order the other cells settle."""
    numeric = {cell: match for cell in cells if len(cell) <= LONGEST_DATE and (match := _NUMERIC.match(cell))}
    shown = {cell: _order_shown(cell, int(match[1]), int(match[2])) for cell, match in numeric.items()}
    orders = set(shown.values()) - {None}
    if len(orders) != 1:
        return {}
    spellings = {}
    for cell, match in numeric.items():
        if shown[cell] is None and int(match[1]) <= 12 and int(match[2]) <= 12:
            day, month = (match[1], match[2]) if orders == {"day"} else (match[2], match[1])
            year = match[3] if len(match[3]) == 4 else f"20{match[3]}"
            spellings[cell] = f"{year}-{month}-{day}"
    return spellings


def _order_shown(cell: str, first: int, second: int) -> _Order | None:
    if first != second:
        with suppress(Unreadable):
            day = read_date(cell)
            if (day.day, day.month) in ((first, second), (second, first)):
                return "day" if day.day == first else "month"
    return None
