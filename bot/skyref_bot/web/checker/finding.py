"""Finds the receipts, the export or the report in a file's text. find.js does the same in a browser."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import product

from skyref_rules.core.errors import Unreadable
from skyref_rules.dice.proof import Receipt, fault
from skyref_rules.journal.export import Tampered, read_export

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_OF_AN_EXPORT = re.compile(r'"(format|journal|receipts)"\s*:')
_RECEIPT = re.compile(rf'\{{\s*(?=")(?:{_STRING}|[^"{{}}])*+\}}', re.DOTALL)
_ESCAPE = re.compile(r"\\\n?(u(\n?[0-9a-f]){4}|.)")
_CURLED_KEY = re.compile(r"[{,]\s*[“”„](scheme|anchor|secret)[“”]")
_STATED_FINGERPRINT = re.compile(r'<html[^>]* data-fingerprint="(\w*)"')
_UNDER_THE_FINGERPRINT = re.compile(
    r'<title>([^<]*)</title>\s*<style id="style">(.*?)</style>\s*</head>\s*<body>\s*(<main>.*</main>)\s*<script>',
    re.DOTALL,
)
_EXPORT_IN_A_REPORT = re.compile(r'<script type="application/json" id="export">(.*?)</script>', re.DOTALL)
_MOST_WRAPS_IN_A_SALT = 6


@dataclass(frozen=True)
class Found:
    export: object = None
    receipts: tuple[Receipt, ...] = ()
    fingerprint: str | None = None
    """Of a report, which has been held against it. It is empty if the report has none, as in release 1.0."""


def find(text: str) -> Found:
    text = re.sub(r"\r\n?", "\n", text)
    if text.lstrip().startswith("<") and (_STATED_FINGERPRINT.search(text) or 'id="export"' in text):
        return _in_a_report(text)
    if _OF_AN_EXPORT.search(text):
        start, end = text.find("{"), text.rfind("}") + 1
        # Blank lines stand in for what comes before it, so that an error gives the file's own line.
        json = "\n" * text.count("\n", 0, start) + text[start:end]
        return Found(read_export(re.sub(rf"{_STRING}|\xa0", lambda token: token[0].strip("\xa0"), json).encode()))
    text = _tidied(text)
    if re.search(r'"(scheme|secret)"\s*:', _RECEIPT.sub("", text)):
        raise Unreadable("A receipt in this is cut off. Copy all of it again.")
    if receipts := tuple(dict.fromkeys(map(_receipt, _RECEIPT.findall(text)))):
        return Found(receipts=receipts)
    raise Unreadable("There is no receipt in this. Give a roll's Proof message, an export or a report.")


def fingerprint_of(title: str, style: str, main: bytes) -> str:
    """report.js works out the same from what a browser holds."""
    return sha256(f"{title}{style}".encode() + main).hexdigest()


def _in_a_report(page: str) -> Found:
    if "</html>" not in page:
        raise Unreadable("This report is cut off. Download it again.")
    stated, export = _STATED_FINGERPRINT.search(page), _EXPORT_IN_A_REPORT.search(page)
    if stated:
        parts = _UNDER_THE_FINGERPRINT.search(page)
        if not parts or fingerprint_of(html.unescape(parts[1]), parts[2], parts[3].encode()) != stated[1]:
            raise Tampered("The page has been changed: it does not match its fingerprint.")
    return Found(read_export(export[1].encode()) if export else None, fingerprint=stated[1] if stated else "")


def _tidied(text: str) -> str:
    """Without what mail, chat and a phone's keyboard do to text. A salt may hold curled quotes of its own."""
    text = re.sub(r"[^\S\n]", " ", text)
    if quoting := re.search(r"^((?:> ?)+).*\{", text, re.MULTILINE):
        text = "\n".join(line.removeprefix(quoting[1]) for line in text.split("\n"))
    text = _ESCAPE.sub(lambda escape: escape[0].replace("\n", ""), text)
    if not _CURLED_KEY.search(text):
        return text
    return re.sub(r"[“”](?=\s*[:,\]}])", '"', re.sub(r"([{\[,:]\s*)[“”„]", r'\1"', text))


def _receipt(text: str) -> Receipt:
    """A wrapped line, a curled apostrophe or a split accent leaves the salt in doubt. The dice say what it was."""
    readings = [Receipt.from_json(read_export(json.encode())) for json in _unwrapped(text)]
    readings += [replace(each, salt=re.sub("[‘’]", "'", unicodedata.normalize("NFC", each.salt))) for each in readings]
    return next((receipt for receipt in readings if not fault(receipt)), readings[0])


def _unwrapped(text: str) -> Iterator[str]:
    """Each way to join a receipt's lines. Nothing in it has a space but the salt."""
    pieces = [""]
    for token in re.findall(rf'{_STRING}|[^"]+', text):
        if pieces[-1].endswith('"salt":'):
            first, *rest = re.split(r" *\n\s*", token, maxsplit=_MOST_WRAPS_IN_A_SALT)
            pieces[-1:] = pieces[-1] + first, *rest
        else:
            pieces[-1] += "".join(each for each in token if not each.isspace() and unicodedata.category(each) != "Cf")
    for joints in product(("", " "), repeat=len(pieces) - 1):
        yield "".join(joint + piece for joint, piece in zip(("", *joints), pieces, strict=True))
