"""Turns an uploaded file into text, whatever saved it. A workbook becomes CSV."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any

from skyref_bot.model.request import Upload
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean
from skyref_rules.core.words import quoted

LARGEST_FILE = 1024 * 1024
LARGEST_UNPACKED = 8 * LARGEST_FILE
MOST_ROWS = 10_000
MOST_COLUMNS = 64
MOST_SHEETS = 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MAC_AS_WINDOWS = re.compile("\ufffd|[A-Za-z][ŽŠŸ‰‡†ˆ‹ƒ][a-z]|[a-z][ŽŠŸ‰‡†ˆ‹ƒ]")


def check_size(name: str, size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable(f"file: {quoted(clean(name))} is too large. The limit is 1 MB.")


def read_upload(upload: Upload) -> str:
    check_size(upload.name, len(upload.data))
    name = quoted(clean(upload.name))
    if upload.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"file: {name} is an old or password-protected workbook. Save it as XLSX or CSV.")
    text = _workbook(upload.data, name) if upload.data.startswith(b"PK\x03\x04") else decoded(upload.data, name)
    if not text.strip():
        raise Unreadable(f"file: {name} is empty.")
    return unicodedata.normalize("NFC", clean(text, lines=True))


def decoded(data: bytes, name: str) -> str:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = _legacy(data) if encoding == "utf-8" else "\0"
    if re.search("[\0-\x08\x0e-\x19]", text.rstrip("\0")) or text.startswith(("\0", "%PDF", "{\\rtf")):
        raise Unreadable(f"file: {name} is not text, CSV or XLSX.")
    return text


def _legacy(data: bytes) -> str:
    """Western Windows, unless that makes nonsense: a guesser needs more text than a short list has."""
    western = data.decode("cp1252", errors="replace")
    if not re.search("[À-ÿ]{4}", western):
        return data.decode("mac_roman") if _MAC_AS_WINDOWS.search(western) else western
    from charset_normalizer import from_bytes

    guess = from_bytes(data).best()
    return str(guess) if guess else "\0"


def _workbook(data: bytes, name: str) -> str:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile stops at the size that an entry declares, so the declared sizes can be trusted.
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise Unreadable(f"file: {name} unpacks to more than the limit of 8 MB.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets[:MOST_SHEETS] if sheet.sheet_state == "visible"]
            sheets = {sheet.title: rows for sheet in shown if any(map(any, rows := _rows(sheet, name)))}
    except Unreadable:
        raise
    except Exception:  # openpyxl lets out whatever a damaged part causes.
        raise Unreadable(f"file: {name} is not a workbook that I can read. Save it as XLSX or CSV.") from None
    tables = {title: rows for title, rows in sheets.items() if sum(sum(map(bool, row)) > 1 for row in rows) > 1}
    if len(tables) > 1:
        raise Unreadable(f"file: {name} has tables on {len(tables)} sheets. Save the one you mean by itself.")
    return _as_text(next(iter((tables or sheets).values()), []))


def _rows(sheet: Any, name: str) -> list[list[str]]:
    sheet.reset_dimensions()
    rows = []
    for row in sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True):
        rows.append([_cell(value) for value in row])
        if len(rows) > MOST_ROWS:
            raise Unreadable(f"file: {name} has more than the limit of {MOST_ROWS:,} rows.")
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
    return " ".join(str(value).split())


def _as_text(rows: Iterable[list[str]]) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return re.sub(r"\t+$", "", out.getvalue(), flags=re.MULTILINE)
