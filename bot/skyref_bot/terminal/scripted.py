"""`--json`: one line of output for each line of input."""

import itertools
import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path

from skyref_bot.model.reply import File
from skyref_bot.terminal.table import Heard
from skyref_rules.core.marks import plain


def as_json(heard: Heard, folder: Path) -> dict[str, object]:
    reply = heard.reply
    return {
        "status": reply.status,
        "text": plain(reply.text),
        "private": reply.private,
        "facts": _value(reply.facts),
        "cites": list(reply.cites),
        "buttons": [button.label for button in reply.buttons],
        "choices": [choice.label for menu in reply.menus for choice in menu.choices],
        "links": [{"label": link.label, "url": link.url} for link in reply.links],
        "files": saved(reply.files, folder),
        "receipt": reply.receipt and reply.receipt.as_json(),
        "pings": list(reply.pings),
        "posts": [
            {
                "kind": post.kind,
                "channel": post.place.channel,
                "text": plain(post.text),
                "pings": list(post.pings),
                "buttons": [button.label for button in post.buttons],
                "files": saved(files, folder),
            }
            for post, files in heard.posts
        ],
    }


def json_line(heard: Heard, folder: Path) -> str:
    return json.dumps(as_json(heard, folder))


def saved(files: Iterable[File], folder: Path) -> list[str]:
    """Write files without replacing any, and give their paths."""
    paths = []
    for file in files:
        name = Path(file.name)
        numbered = (folder / f"{name.stem}-{number}{name.suffix}" for number in itertools.count(2))
        path = next(path for path in itertools.chain([folder / name], numbered) if not path.exists())
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.data)
        paths.append(str(path.absolute()))
    return paths


def _value(value: object) -> object:
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(value, Mapping):
        return {key: _value(item) for key, item in value.items()}
    return [_value(item) for item in value] if isinstance(value, list | tuple) else value
