"""Turns an uploaded file into text, whatever saved it. A workbook becomes a sheet, and a roster sheds its rules."""

import unicodedata

from skyref_bot.model.request import Upload
from skyref_bot.service.archives import read_archive
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean
from skyref_rules.core.words import quoted
from skyref_rules.lists.builders.roster_file import roster_in

LARGEST_FILE = 1024 * 1024

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a gzip archive",
}
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
"""Unicode, and what Excel writes on Windows and on a Mac. A short list has too few accents to tell more apart."""


def check_size(name: str, size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable(f"file: {quoted(clean(name))} is too large. The limit is 1 MB.")


def read_upload(upload: Upload) -> str:
    check_size(upload.name, len(upload.data))
    name = quoted(clean(upload.name))
    for start, kind in _OTHER_FORMATS.items():
        if upload.data.startswith(start):
            raise Unreadable(f"file: {name} is {kind}, not text. Save it as text, CSV or XLSX.")
    text = read_archive(upload.data, name) if upload.data.startswith(b"PK\x03\x04") else decoded(upload.data, name)
    if roster := roster_in(text):
        text = roster.as_json()
    if not text.strip():
        raise Unreadable(f"file: {name} is empty.")
    return unicodedata.normalize("NFC", clean(text, lines=True))


def decoded(data: bytes, name: str) -> str:
    import chardet  # Its tables take 30 MB, which a bot that is sent no file never needs.

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE)["encoding"]
    if encoding is None:
        raise Unreadable(f"file: {name} is not text, CSV or XLSX.")
    return data.decode(encoding, errors="replace")
