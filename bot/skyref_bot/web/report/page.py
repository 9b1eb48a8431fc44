"""Writes the page, leaves out what it must to fit one attachment, and takes its fingerprint."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from skyref_bot.web.checker import verify_script
from skyref_bot.web.checker.finding import fingerprint_of
from skyref_bot.web.drawing import board_script, board_style
from skyref_bot.web.report.chart import chart_of
from skyref_bot.web.report.notices import league_ruling, notices
from skyref_bot.web.report.story import Story, turns_of
from skyref_bot.web.report.summaries import deeds_in, harm_by_side
from skyref_bot.web.report.text import as_html, escaped
from skyref_bot.web.scripts import joined
from skyref_rules.core.words import counted
from skyref_rules.match.endings import score_of
from skyref_rules.rulebook import CLAUSES

if TYPE_CHECKING:
    from jinja2 import Environment

LARGEST_BODY = 9_500_000
"""In bytes. With the page's styles and scripts, that is under Discord's 10 MiB."""
# Each comes after those that it imports.
_MODULES = ("frames", "stills", "modal", "player", "main")


@dataclass(frozen=True)
class Page:
    html: bytes
    fingerprint: str


@dataclass(frozen=True)
class Contents:
    """What there is room for."""

    turns: int
    """The last so many."""
    working: bool = True
    """Each entry in full, and the export that proves it."""
    entries: bool = True
    boards: bool = True


def report_page(story: Story) -> Page:
    title = f"{story.game.battle.title}: {' v '.join(story.game.names)}"
    values = _values(story) | {"title": title}
    body = _fullest_body(values)
    style = board_style() + _read("report.css")
    script = verify_script() + board_script() + joined("skyref_bot.web.report", _MODULES)
    fingerprint = fingerprint_of(title, style, body)
    around = _templates().get_template("page.html")
    start, end = around.render(title=title, style=style, script=script, fingerprint=fingerprint).split("<main>")
    return Page(start.encode() + body + end.encode(), fingerprint)


def _fullest_body(values: dict[str, Any]) -> bytes:
    for contents in _ever_less(len(values["turns"])):
        if body := _body(values, contents):
            return body
    raise AssertionError("One turn's summary always fits.")


def _ever_less(turns: int) -> Iterator[Contents]:
    yield (contents := Contents(turns))
    yield (contents := replace(contents, working=False))
    yield (contents := replace(contents, entries=False))
    while turns:
        yield replace(contents, boards=False, turns=turns)
        turns //= 2


def _body(values: dict[str, Any], contents: Contents) -> bytes | None:
    """None as soon as it is too large."""
    body = bytearray()
    turns = values["turns"][-contents.turns :]
    shown = values | {"turns": turns, "chart": chart_of(turns), "contents": contents}
    for piece in _templates().get_template("report.html").generate(shown):
        body += piece.encode()
        if len(body) > LARGEST_BODY:
            return None
    return bytes(body.strip())


def _values(story: Story) -> dict[str, Any]:
    game = story.game
    counts, totals = score_of(game.match, game.battle)
    cited = {clause for entry in story.log.entries for clause in entry.body["cites"]}
    return {
        "story": story,
        "game": game,
        "names": game.names,
        "text": partial(as_html, names=game.names),
        "counted": counted,
        "ruling": league_ruling(story),
        "notices": list(notices(story)),
        "counts": counts,
        "seats": range(len(totals)),
        "turns": list(turns_of(story)),
        "log": story.log,
        "replay": story.course.replay,
        "harm_in": lambda entries: harm_by_side(game, story.log.changes(entries)),
        "deeds_in": lambda entries: deeds_in([event for n in entries for event in story.log.events(n)]),
        "units_called": lambda ids: game.battle.called([unit for unit in game.battle.units if unit.id in ids]),
        "clauses": [clause for clause in CLAUSES.values() if clause.id in cited],
        "export": partial(_export_in_pieces, story),
    }


def _export_in_pieces(story: Story) -> Iterator[str]:
    """Safe inside a script element. Written in one piece, a long one would hold up the whole bot."""
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(story.export):
        yield piece.replace("<", r"\u003c")


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        finalize=escaped,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
