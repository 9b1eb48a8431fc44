"""Finds the table in text that a spreadsheet or a person saved, and writes one that reads back the same."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import folded
from skyref_rules.core.words import listed, quoted

MOST_ROWS = 10_000
MOST_COLUMNS = 64
LONGEST_CELL = 400

_LONGEST_HEADER = 2000
_LONGEST_HEADING = 60
_SEPARATORS = (",", ";", "\t", "|")
_HEADER_WITHIN = 60
_FORMULA = r"""[\s"']*[-=+@]"""
_DECIMAL = re.compile(r"[0-9]+([.,])[0-9]{1,2}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., ])[0-9]{3}(?:(?!\1)[.,][0-9]+)?")
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "nan"}


@dataclass(frozen=True)
class Row:
    number: int
    cells: Mapping[str, str]
    """The cells that hold something, by the column's standard name."""
    overflows: bool
    others: Mapping[str, str] = field(default_factory=dict)
    """The cells of unknown columns, by heading."""

    def check_width(self) -> None:
        if self.overflows:
            raise Unreadable("it has more cells than the header. Put any cell with a separator in quotes.")


@dataclass(frozen=True)
class Sheet:
    columns: tuple[str, ...]
    ignored: tuple[str, ...]
    rows: tuple[Row, ...]


def find_sheet(
    text: str, column_for: Mapping[str, str], needs: Collection[str], fallbacks: Sequence[Mapping[str, str]] = ()
) -> Sheet | None:
    """The table under the first line that names all the needed columns, with whichever separator fits best.

    Each of `fallbacks` has vaguer headings than the last, which count only for a column that is still missing.
    """
    meanings = (column_for, *fallbacks)
    top = "\n".join(line[:_LONGEST_HEADER] for line in text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN])
    headers = [
        (len(known), -number, separator, cells)
        for separator in _SEPARATORS
        if separator in top or separator == ","
        for number, cells in _rows(top, separator)
        if (known := set(_columns(cells, meanings)) - {""}) >= set(needs)
    ]
    if not headers:
        return None
    _, above, separator, header = max(headers, key=lambda found: found[:2])
    columns = _columns(header, meanings)
    for column in filter(None, columns):
        if columns.count(column) > 1:
            twins = [quoted(cell) for cell, other in zip(header, columns, strict=True) if other == column]
            raise Unreadable(f"The columns {listed(twins, most=4)} both mean {column}. Keep one.")
    rows = []
    for count, (number, cells) in enumerate(_rows(text, separator, len(header))):
        if count > MOST_ROWS:
            raise Unreadable(f"That has more than the limit of {MOST_ROWS:,} rows.")
        if number > -above and cells != header and not cells[0].startswith(("# ", "```")):
            rows.append(_row(number, cells, header, columns))
    rows = _without_thousands_marks(rows)
    ignored = (cell for cell, column in zip(header, columns, strict=True) if cell and not column)
    return Sheet(tuple(filter(None, columns)), tuple(ignored), tuple(row for row in rows if row.cells))


def _row(number: int, cells: list[str], header: list[str], columns: list[str]) -> Row:
    given, others = {}, {}
    for heading, column, cell in zip(header, columns, cells, strict=False):
        if cell.lower() in _BLANKS:
            continue
        if not column:
            others[heading] = _unguarded(cell)
        elif len(cell) > LONGEST_CELL:
            raise Unreadable(f"Row {number}: {column} is too long. A cell holds at most {LONGEST_CELL} characters.")
        else:
            given[column] = _unguarded(cell)
    return Row(number, given, any(cells[len(header) :]), others)


def _without_thousands_marks(rows: list[Row]) -> list[Row]:
    """`1.200` is 1200 in a sheet that also holds `10,5`. With no such clue, the cell's own reader must decide."""
    decimal_marks = {found[1] for row in rows for cell in row.cells.values() if (found := _DECIMAL.fullmatch(cell))}
    marks = " ." if decimal_marks == {","} else " ," if decimal_marks == {"."} else " "

    def ungrouped(cell: str) -> str:
        found = _GROUPED.fullmatch(cell)
        return cell.replace(found[1], "") if found and found[1] in marks else cell

    return [replace(row, cells={column: ungrouped(cell) for column, cell in row.cells.items()}) for row in rows]


def _columns(header: list[str], meanings: Sequence[Mapping[str, str]]) -> list[str]:
    columns = [""] * len(header)
    for column_for in meanings:
        found = set(columns)
        for place, cell in enumerate(header):
            if not columns[place] and (column := _column(cell, column_for)) not in found:
                columns[place] = column
    return columns


def _column(cell: str, column_for: Mapping[str, str]) -> str:
    """The standard name of a heading, which may carry a unit in brackets."""
    if not cell or len(cell) > _LONGEST_HEADING:
        return ""
    return column_for.get(folded(cell)) or column_for.get(folded(re.sub(r"[(\[].*", "", cell)), "")


def _rows(text: str, separator: str, width: int = 0) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            # A quote that is never closed swallows the rows below it.
            if 0 < len(cells) <= width and "\n" in cells[-1] and (len(cells) < width or cells[-1].endswith("\n")):
                raise Unreadable(f"A quote before {quoted(_tidy(cells[-1]), 30)} is not closed.")
            if any(cells) and any(tidy := [cell and _tidy(cell) for cell in cells[: MOST_COLUMNS + 1]]):
                yield reader.line_num, tidy
    except csv.Error:
        raise Unreadable(f"Row {reader.line_num} cannot be read: look for a quote that is not closed.") from None


def _tidy(cell: str) -> str:
    """A cell without spare spaces, a Markdown rule, or a spreadsheet's scientific format."""
    cell = " ".join(cell.split())
    if "--" in cell and re.fullmatch(":?-{2,}:?", cell):
        return ""
    if "E" in cell and re.fullmatch(r"[0-9](?:[.,][0-9]{1,15})?E[-+][0-9]{2}", cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return cell


def _unguarded(cell: str) -> str:
    """A cell without the marks that keep a spreadsheet from changing it."""
    if "'" not in cell and not cell.startswith("="):
        return cell
    if cell.startswith("'") and (_needs_guard(cell[1:]) or cell[1:2].isdigit()):
        cell = cell[1:]
    elif formula := re.fullmatch('="(.*)"', cell):
        return formula[1]
    return re.sub(rf"(?<=;)'(?={_FORMULA})", "", cell)


def is_total(name: str) -> bool:
    return bool(re.fullmatch("(?:army|grand|sub|points?)?(?:totals?|sum)(?:points?|pts|cost)?", folded(name)))


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula, even one that splits the row at semicolons."""
    guarded = re.sub(f"(?<=;)(?={_FORMULA})", "'", cell)
    return f"'{guarded}" if _needs_guard(cell) else guarded


def _needs_guard(cell: str) -> bool:
    """It would be run as a formula, or be read back as blank or as something else."""
    return (
        bool(re.match(f"{_FORMULA}|'", cell)) or cell.lower() in _BLANKS - {""} or _tidy(cell) != " ".join(cell.split())
    )


def as_csv(*rows: Sequence[object]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()
