"""Finds the table in text that a spreadsheet or a person saved."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import folded
from skyref_rules.core.words import quoted

_SEPARATORS = (",", ";", "\t", "|")
_HEADER_WITHIN = 60
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "nan"}


@dataclass(frozen=True)
class Row:
    number: int
    cells: Mapping[str, str]
    """The cells that hold something, by the column's standard name."""
    overflows: bool

    def check_width(self) -> None:
        if self.overflows:
            raise Unreadable("it has more cells than the header. Put any cell with a separator in quotes.")


@dataclass(frozen=True)
class Sheet:
    columns: tuple[str, ...]
    ignored: tuple[str, ...]
    rows: tuple[Row, ...]


def find_sheet(text: str, column_for: Mapping[str, str], needs: Collection[str]) -> Sheet | None:
    """The table under the first line that names all the needed columns, with whichever separator fits best."""
    headers = [
        (len(known), -number, separator, cells)
        for separator in _SEPARATORS
        for number, cells in _rows("\n".join(text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]), separator)
        if (known := {_column(cell, column_for) for cell in cells} - {""}) >= set(needs)
    ]
    if not headers:
        return None
    _, above, separator, header = max(headers, key=lambda found: found[:2])
    columns = [_column(cell, column_for) for cell in header]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            twins = " and ".join(quoted(cell) for cell, c in zip(header, columns, strict=True) if c == column)
            raise Unreadable(f"The columns {twins} both mean {column}. Keep one.")
    rows = (
        Row(number, given, any(cells[len(header) :]))
        for number, cells in _rows(text, separator, len(header))
        if number > -above and cells != header and not cells[0].startswith(("# ", "```"))
        if (given := {c: cell for c, cell in zip(columns, cells, strict=False) if c and cell.lower() not in _BLANKS})
    )
    ignored = (cell for cell, column in zip(header, columns, strict=True) if cell and not column)
    return Sheet(tuple(filter(None, columns)), tuple(ignored), tuple(rows))


def _column(cell: str, column_for: Mapping[str, str]) -> str:
    """The standard name of a heading, which may carry a unit in brackets."""
    return column_for.get(folded(cell)) or column_for.get(folded(re.sub(r"[(\[].*", "", cell)), "")


def _rows(text: str, separator: str, width: int = 0) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            # A quote that is never closed swallows the rows below it.
            if 0 < len(cells) <= width and "\n" in cells[-1] and (len(cells) < width or cells[-1].endswith("\n")):
                raise Unreadable(f"A quote before {quoted(_tidy(cells[-1]), 30)} is not closed.")
            if any(tidy := [_tidy(cell) for cell in cells]):
                yield reader.line_num, tidy
    except csv.Error:
        raise Unreadable(f"Row {reader.line_num} cannot be read: look for a quote that is not closed.") from None


def _tidy(cell: str) -> str:
    """A cell without spare spaces, a Markdown rule, or a spreadsheet's guards and scientific format."""
    cell = " ".join(cell.split())
    if re.fullmatch(":?-{2,}:?", cell):
        return ""
    if re.fullmatch(r"[0-9](?:[.,][0-9]{1,15})?E[-+][0-9]{2}", cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return re.sub(r"^'(?=[-=+@0-9])|^=\"(.*)\"$", r"\1", cell)


def is_total(name: str) -> bool:
    return bool(re.fullmatch("(?:army|grand|sub|points?)?(?:totals?|sum)(?:points?|pts|cost)?", folded(name)))


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
