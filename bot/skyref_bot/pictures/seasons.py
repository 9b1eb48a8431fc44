"""A season's table and its playoff bracket, in text large enough for a phone."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_bot.model.reply import File
from skyref_bot.pictures import lettering
from skyref_bot.pictures.canvas import Canvas
from skyref_bot.pictures.lettering import written
from skyref_bot.pictures.shapes import Box, Line, Plate
from skyref_rules.core.numbers import show
from skyref_rules.core.words import listed
from skyref_rules.season.playoff import champions, goes_through
from skyref_rules.season.records import Pairing, Season
from skyref_rules.season.standings import Standing

_WIDTH, _MARGIN = 1200, 24
_LEFT, _RIGHT = _MARGIN, _WIDTH - _MARGIN
_HEADING = 210
"""The height of the title, the caption and the names of the columns."""
_TITLE, _LARGE, _SMALL = 60, 48, 38
_ROW = 76
_RANK, _NAME, _NAME_ENDS = 105, 130, 560
_COLUMN_ENDS = (740, 865, 995, _RIGHT - 12)
_BETWEEN_ROUNDS, _BETWEEN_GAMES = 32, 36
_CORNER = 7


def table_picture(season: Season, rows: Sequence[Standing], caption: str) -> File:
    page = _page(season, caption, len(rows) * _ROW)
    names, winners = _names(season), champions(season)
    for end, label in zip(_COLUMN_ENDS, ("W–D–L", "Pts", "Opp", "Score"), strict=True):
        page.add([written((end, _HEADING - 32), label, _SMALL, "faint-ink", "right")])
    for number, row in enumerate(rows):
        top = _HEADING + number * _ROW
        if row.player in winners or number % 2 == 0:
            page.add(
                [Plate(Box(_LEFT, top, _RIGHT, top + _ROW), _CORNER, "crown" if row.player in winners else "felt")]
            )
        y, has_left = top + _ROW / 2, season.entrant(row.player).left
        ink, note = ("faint-ink", " (left)") if has_left else ("on-plate", "")
        page.add([written((_RANK, y), str(row.rank), _LARGE, ink, "right")])
        name = lettering.fitted(names[row.player], _LARGE, _NAME_ENDS - _NAME - lettering.width(note, _LARGE))
        page.add([written((_NAME, y), name + note, _LARGE, ink, "left")])
        totals = map(_figure, (row.points, row.opponents_points, row.score))
        for end, cell in zip(_COLUMN_ENDS, (f"{row.wins}–{row.draws}–{row.losses}", *totals), strict=True):
            page.add([written((end, y), cell, _LARGE, ink, "right")])
    order = listed((f"{row.rank}. {names[row.player]}" for row in rows), most=len(rows))
    return File("standings.png", page.png(), f"The table of {season.name}: {order}.")


def bracket_picture(season: Season, caption: str) -> File:
    rounds, names = season.playoff_rounds, _names(season)
    height = len(season.seeds) // 2 * (2 * _ROW + _BETWEEN_GAMES)
    width = (_RIGHT - _LEFT + _BETWEEN_ROUNDS) / len(rounds) - _BETWEEN_ROUNDS
    page = _page(season, caption, height)
    for column, number in enumerate(rounds):
        left, games = _LEFT + column * (width + _BETWEEN_ROUNDS), season.in_round(number)
        page.add([written((left, _HEADING - 24), season.round_name(number), _SMALL, "faint-ink", "left")])
        slots = len(season.seeds) >> (column + 1)
        for slot in range(slots):
            box = Box.at((left + width / 2, _HEADING + (slot + 0.5) * height / slots), width, 2 * _ROW)
            if slots > 1:
                _draw_way_on(page, box, _HEADING + (slot // 2 * 2 + 1) * height / slots)
            if games:
                _draw_game(page, season, games[slot], box, names)
            page.add([Plate(box, _CORNER, "", "faint-ink" if games else "table-edge", 3)])
    latest = listed(" v ".join(names[player] for player in game.players) for game in season.in_round(season.round))
    alt = f"The playoff of {season.name}. {season.round_name(season.round)}: {latest}."
    return File("playoff.png", page.png(), alt)


def _page(season: Season, caption: str, height: int) -> Canvas:
    page = Canvas(_WIDTH, _HEADING + height + _MARGIN)
    title = lettering.drawable(season.name, "Season")
    page.add([written((_LEFT, 52), lettering.fitted(title, _TITLE, _RIGHT - _LEFT), _TITLE, "on-plate", "left")])
    page.add([written((_LEFT, 116), lettering.fitted(caption, _SMALL, _RIGHT - _LEFT), _SMALL, "on-plate", "left")])
    return page


def _draw_way_on(page: Canvas, box: Box, to: float) -> None:
    y, turn = box.centre[1], box.right + _BETWEEN_ROUNDS / 2
    page.add([Line(((box.right, y), (turn, y), (turn, to), (box.right + _BETWEEN_ROUNDS, to)), "faint-ink", 3)])


def _draw_game(page: Canvas, season: Season, game: Pairing, box: Box, names: dict[int, str]) -> None:
    size = _LARGE if len(season.seeds) < 8 else _SMALL + 2
    for side, player in enumerate(game.players):
        top, ink, score = box.top + side * _ROW, "on-plate", ""
        if game.result:
            score = "" if game.result.source == "walkover" else _figure(game.result.scores[side])
            if goes_through(game) == player:
                is_final = game.round == season.playoff_rounds[-1]
                page.add([Plate(Box(box.left, top, box.right, top + _ROW), _CORNER, "crown" if is_final else "air")])
            else:
                ink = "faint-ink"
        y, room = top + _ROW / 2, box.width - 68 - lettering.width(score, size)
        page.add([written((box.left + 22, y), str(season.seeds.index(player) + 1), 32, "faint-ink")])
        page.add([written((box.left + 44, y), lettering.fitted(names[player], size, room), size, ink, "left")])
        page.add([written((box.right - 12, y), score, size, ink, "right")])


def _names(season: Season) -> dict[int, str]:
    """A username stands in for a name that the font cannot write, or that would look like another."""
    names = {player: lettering.drawable(name) for player, name in season.names().items()}
    return lettering.told_apart(
        names, lambda player: lettering.drawable(season.entrant(player).handle, f"Player {player}")
    )


def _figure(number: Fraction) -> str:
    """Four digits fill a column. The text beside the picture has the rest."""
    places = 2 if number < 100 else 1 if number < 1000 else 0
    return show(round(number, places))
