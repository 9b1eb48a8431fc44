"""The battle report: one HTML file that needs nothing else."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib.resources import files
from itertools import groupby
from typing import Any

from skyref_bot.model.game import Entry, Game
from skyref_bot.model.reply import File
from skyref_bot.web.checker import verify_script
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.core import marks
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee
from skyref_rules.match.endings import outcome
from skyref_rules.position import Position
from skyref_rules.rulebook import CLAUSES

_CHART = {"left": 44, "right": 580, "top": 16, "bottom": 200}


@dataclass(frozen=True)
class Story:
    game: Game
    terms: str
    entries: Sequence[Entry]
    positions: Mapping[int, Position]
    """As each turn ended."""
    boards: Mapping[int, File]
    luck: Mapping[str, str]
    export: Mapping[str, Any]


def report_page(story: Story) -> str:
    from jinja2 import Environment, StrictUndefined

    game = story.game
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {
        "pieces": lambda text: [_piece(*piece) for piece in marks.pieces(marks.with_names(text, game.names))],
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    template = environment.from_string(files("skyref_bot.web").joinpath("report.html").read_text("utf-8"))
    cited = {clause for entry in story.entries for clause in entry.body["cites"]}
    result = game.match.result
    return template.render(
        story=story,
        title=f"{game.battle.title}: {' v '.join(game.names)}",
        outcome=outcome(result) if result and not game.live else f"Still being played, in {game.match.turn_of}.",
        turns=[(turn, [entry.body for entry in run]) for turn, run in groupby(story.entries, lambda e: e.body["turn"])],
        clauses=[clause for clause in CLAUSES.values() if clause.id in cited],
        chart=_chart(story),
        script=verify_script(),
    )


def _piece(kind: str, content: str) -> dict[str, str]:
    if kind == "link":
        url, _, label = content.partition(" ")
        return {"kind": kind, "text": label, "url": url}
    return {"kind": kind, "text": content if kind == "struck" else marks.plain_piece(kind, content)}


def _running_totals(story: Story) -> tuple[str, dict[int, list[Fraction]]]:
    """What the game counts, and each side's total at the end of each turn."""
    game, turns = story.game, range(1, story.game.match.turn + 1)
    if isinstance(battle := game.battle, Chronopia):
        return "Victory Points", {
            turn: [sum((battle.vp(seat, t) for t in range(1, turn + 1)), Fraction(0)) for seat in (0, 1)]
            for turn in turns
        }
    scores = {turn: p.battle.scores(Referee(p.match.settings)) for turn, p in story.positions.items()}
    return "Casualties", {turn: score["casualties"] for turn, score in scores.items() if score}


def _chart(story: Story) -> dict[str, Any] | None:
    what, totals = _running_totals(story)
    if not totals:
        return None
    highest = max(max(row) for row in totals.values()) or Fraction(1)
    width, height = _CHART["right"] - _CHART["left"], _CHART["bottom"] - _CHART["top"]
    across = {turn: _CHART["left"] + width * turn // max(totals) for turn in (0, *totals)}
    lines = [
        [
            (across[0], _CHART["bottom"]),
            *((across[t], round(_CHART["bottom"] - height * row[seat] / highest)) for t, row in totals.items()),
        ]
        for seat in (0, 1)
    ]
    return _CHART | {
        "what": what,
        "highest": f"{float(highest):.3g}",
        "ticks": [(turn, across[turn]) for turn in list(totals)[:: len(totals) // 12 + 1]],
        "lines": lines,
        "rows": [(turn, [show(total) for total in row]) for turn, row in totals.items()],
    }
