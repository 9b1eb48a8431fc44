"""Text as HTML.

The page's fingerprint is taken of its HTML, and checked against the browser's `outerHTML`. So everything is
written just as a browser would write it back: these four escapes and no others, and no text in an attribute.
"""

import html
from collections.abc import Sequence

from markupsafe import Markup

from skyref_rules.core import marks

_TAGS = {"code": "code", "bold": "b", "struck": "s"}


def escaped(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup(html.escape(str(value), quote=False).replace("\xa0", "&nbsp;"))


def as_html(marked: str, names: Sequence[str]) -> Markup:
    """`plain` in checker/report.js must arrive at the same words."""
    return Markup("").join(_piece(*piece) for piece in marks.pieces(marks.with_names(marked, list(names))))


def _piece(kind: str, content: str) -> Markup:
    if kind == "link":
        url, _, label = content.partition(" ")
        return Markup('<a href="{}" rel="noreferrer">{}</a>').format(url, escaped(label))
    if kind == "moment":
        day_and_time, zone = content[:16].replace("T", " "), content[19:].replace("+00:00", "")
        return escaped(f"{day_and_time} UTC{zone}")
    if kind in _TAGS:
        return Markup("<{0}>{1}</{0}>").format(_TAGS[kind], escaped(content))
    return escaped(f"#{content}" if kind == "channel" else content)
