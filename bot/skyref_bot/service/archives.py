"""Reads the files that are zip archives, XLSX and .rosz, within limits that bound the memory they take."""

import csv
import io
import warnings
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.sheets import LONGEST_CELL, MOST_COLUMNS, MOST_ROWS

LARGEST_UNPACKED = 8 * 1024 * 1024
MOST_TAGS = 150_000
MOST_STYLES = 20_000
MOST_TEXT = 1024 * 1024
MOST_SHEETS = 20

_OTHER_FORMATS = {
    "word/": "a Word document",
    "ppt/": "a slide show",
    "content.xml": "an OpenDocument file",
    "Index/": "a Numbers or Pages file",
}


def read_archive(data: bytes, name: str) -> str:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, name)
            parts = [part for part in archive.namelist() if not part.startswith("__MACOSX")]
            if rosters := [part for part in parts if part.lower().endswith(".ros")]:
                if len(rosters) > 1:
                    raise Unreadable(f"file: {name} holds {len(rosters)} rosters. Send one.")
                return archive.read(rosters[0]).decode("utf-8-sig")
        if not any(part.startswith("xl/") for part in parts):
            raise Unreadable(f"file: {name} is {_kind(parts)}. Save it as text, CSV or XLSX, or export a roster.")
        return _workbook(data, name)
    except Unreadable:
        raise
    except Exception:  # zipfile and openpyxl let out whatever a damaged part causes.
        raise Unreadable(f"file: {name} is a damaged workbook or roster. Save or export it again.") from None


def _kind(parts: list[str]) -> str:
    if any(part.endswith((".cat", ".gst")) for part in parts):
        return "a builder's data file, not a roster"
    known = (kind for start, kind in _OTHER_FORMATS.items() if any(part.startswith(start) for part in parts))
    return next(known, "a zip archive with no workbook or roster in it")


def _check_size(archive: ZipFile, name: str) -> None:
    # zipfile stops at the size that an entry declares, so the declared sizes can be trusted.
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise Unreadable(f"file: {name} unpacks to more than the limit of 8 MB.")
    tags = attributes = 0
    for part in archive.infolist():
        # A few bytes of XML become hundreds in memory, so it is the pieces that must be counted.
        with archive.open(part) as packed:
            xml = packed.read(part.file_size)
        opened = xml.count(b"<") - xml.count(b"</")
        tags, attributes = tags + opened, attributes + xml.count(b"=")
        has_too_many_styles = part.filename == "xl/styles.xml" and opened > MOST_STYLES
        if tags > MOST_TAGS or attributes > 2 * MOST_TAGS or has_too_many_styles:
            raise Unreadable(f"file: {name} has more cells, styles or parts than the limit. Save it as CSV or text.")


def _workbook(data: bytes, name: str) -> str:
    from openpyxl import load_workbook

    sheets: list[list[list[str]]] = []
    room = MOST_TEXT
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets[:MOST_SHEETS]:
            if sheet.sheet_state == "visible":
                rows = _rows(sheet, name, room)
                room -= sum(map(_size, rows))
                sheets += [rows] if any(rows) else []
    tables = [rows for rows in sheets if _is_table(rows)]
    if len(tables) > 1:
        raise Unreadable(f"file: {name} has tables on {len(tables)} sheets. Save the one you mean by itself.")
    return _as_text(next(iter(tables or sheets), []))


def _is_table(rows: list[list[str]]) -> bool:
    wide_rows = [row for row in rows if len(row) - row.count("") > 1]
    return len(wide_rows) > 1


def _size(row: list[str]) -> int:
    return len(row) + sum(map(len, row))


def _rows(sheet: Any, name: str, room: int) -> list[list[str]]:
    sheet.reset_dimensions()
    rows = []
    for values in sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True):
        row = [] if values.count(None) == len(values) else [_cell(value) for value in values]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        room -= _size(row)
        if len(rows) > MOST_ROWS or room < 0:
            raise Unreadable(f"file: {name} has more than the limit of {MOST_ROWS:,} rows, or 1 MB of text.")
    return rows


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.12g}"
        case datetime():
            return value.date().isoformat()
        case date() | time() | timedelta():
            return str(value)
    text = str(value)
    tidy = " ".join(text[:LONGEST_CELL].split())
    # Many cells can share one long string. Enough is kept for it to be refused if its column is used.
    return tidy.ljust(LONGEST_CELL + 1, "…") if len(text) > LONGEST_CELL else tidy


def _as_text(rows: Iterable[list[str]]) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return out.getvalue()
