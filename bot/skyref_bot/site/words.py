"""Skyref's text for the page, which sets it as text and never as markup."""

from collections.abc import Sequence

from skyref_bot.model.reply import Reply
from skyref_bot.web.drawing import Json
from skyref_rules.core import marks


def shown(text: str, names: Sequence[str]) -> str:
    """Plain text. A channel goes unnamed, since all that Skyref knows of it is its Discord id."""
    pieces = marks.pieces(marks.with_names(text, list(names)))
    return "".join(_piece(kind, content) for kind, content in pieces)


def reply_json(reply: Reply, names: Sequence[str]) -> Json:
    """Without the small print, which belongs to the channel's message."""
    wording = reply.wording
    return {
        "ok": reply.status == "ok",
        "answer": shown(wording.answer, names),
        "steps": [shown(line, names) for line in wording.steps],
        "notes": [shown(line, names) for line in wording.notes],
        "sources": [shown(line, names) for line in wording.sources],
    }


def _piece(kind: str, content: str) -> str:
    if kind == "channel":
        return "a channel"
    if kind == "link":
        return content.partition(" ")[2]
    return marks.plain_piece(kind, content)
