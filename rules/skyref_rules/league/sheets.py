"""League results in and out of a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from hashlib import sha256
from typing import TypeVar

from skyref_rules.army.listing import LONGEST_NAME, Faults, spellings
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import folded
from skyref_rules.core.numbers import read_measure, show
from skyref_rules.core.sheets import Row, as_text, find_sheet, is_total
from skyref_rules.core.times import read_date, start_of
from skyref_rules.core.words import quoted
from skyref_rules.league.records import MOST_RESULTS, League, Played

T = TypeVar("T")

_NEEDED = ("date", "player", "opponent", "vp", "opponent_vp")
_COLUMNS = spellings(
    {
        "date": ("played", "day", "when", "finished", "date played", "game date"),
        "player": ("player 1", "player a", "p1", "name", "home"),
        "opponent": ("player 2", "player b", "p2", "opp", "versus", "vs", "against", "away"),
        "vp": ("player vp", "vp 1", "vp a", "p1 vp", "player 1 vp", "vps", "victory points", "score", "vp for"),
        "opponent_vp": (
            "opp vp", "vp 2", "vp b", "p2 vp", "player 2 vp", "opponent vps", "opponent's vp", "vp against",
            "opponent victory points", "opponent score", "opp score",
        ),
        "awarded_to": (),
    }
)  # fmt: skip


@dataclass(frozen=True)
class Reported:
    """A result as a sheet gives it."""

    where: str
    day: date
    names: tuple[str, str]
    vp: tuple[Fraction, Fraction]
    awarded: int | None


def read_results(text: str, today: date) -> list[Reported]:
    sheet = find_sheet(text, _COLUMNS, _NEEDED)
    if sheet is None:
        partial = find_sheet(text, _COLUMNS, ["player"]) or find_sheet(text, _COLUMNS, ["date"])
        lacking = [column for column in _NEEDED if not partial or column not in partial.columns]
        raise Unreadable(f"I find no column for {', '.join(lacking)}. The header needs: {', '.join(_NEEDED)}.")
    if len(sheet.rows) > MOST_RESULTS:
        raise Unreadable(f"That has {len(sheet.rows):,} rows, and the limit is {MOST_RESULTS:,} results.")
    results, faults = [], Faults()
    for row in sheet.rows:
        if is_total(next(iter(row.cells.values()))) and "opponent" not in row.cells:
            continue
        try:
            results.append(_reported(row, today))
        except Unreadable as error:
            faults.add(f"Row {row.number}", error)
    faults.check()
    return results


def _reported(row: Row, today: date) -> Reported:
    def cell(column: str, read: Callable[[str], T]) -> T:
        if column not in row.cells:
            raise Unreadable(f"{column} is empty.")
        try:
            return read(row.cells[column])
        except Unreadable as error:
            raise Unreadable(f"{column}: {error}") from None

    row.check_width()
    names = cell("player", _name), cell("opponent", _name)
    sides = [folded(name) for name in names]
    if sides[0] == sides[1]:
        raise Unreadable(f"{quoted(names[0])} is on both sides.")
    awarded = folded(row.cells.get("awarded_to", ""))
    if awarded and awarded not in sides:
        raise Unreadable("awarded_to names neither player.")
    day = cell("date", lambda text: past_date(text, today))
    vp = cell("vp", read_measure), cell("opponent_vp", read_measure)
    return Reported(f"Row {row.number}", day, names, vp, sides.index(awarded) if awarded else None)


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise Unreadable(f"a name holds at most {LONGEST_NAME} characters.")
    return text.removeprefix("@") or text


def past_date(text: str, today: date) -> date:
    day = read_date(text)
    # It is tomorrow already, somewhere.
    if day > today + timedelta(days=1):
        raise Unreadable(f"{quoted(text)} is in the future.")
    return day


def imported(league: League, reported: list[Reported]) -> League:
    """The league with each result that it does not have yet. Two rows that are alike are two games."""
    names = {member.id: member.name for member in league.members}
    known = Counter(
        row
        for game in league.results
        for sides in [[names[member] for member in game.members]]
        for row in {game.row, *(_digest(game.at.date(), sides, vp) for vp in (game.vp, game.first_vp or game.vp))}
    )
    ids: dict[str, int] = {}
    fresh: list[Played] = []
    for result in reported:
        known[row := _digest(result.day, result.names, result.vp)] -= 1
        if known[row] >= 0:
            continue
        for name in result.names:
            if name not in ids:
                league, ids[name] = _with_name(league, name, result.where)
        pair, number = (ids[result.names[0]], ids[result.names[1]]), len(league.results) + len(fresh) + 1
        if pair[0] == pair[1]:
            raise Unreadable(f"{result.where}: both names belong to {names[pair[0]]}.")
        at = start_of(result.day)
        fresh.append(Played(number=number, at=at, members=pair, vp=result.vp, awarded=result.awarded, row=row))
    if len(league.results) + len(fresh) > MOST_RESULTS:
        raise Unreadable(f"That would take the league past its limit of {MOST_RESULTS:,} results.")
    return league.with_results(fresh)


def _with_name(league: League, name: str, where: str) -> tuple[League, int]:
    member, *others = league.named(name) or [league.new_member(name)]
    if others:
        raise Unreadable(f"{where}: more than one member is called {quoted(name)}.")
    return league.with_member(
        member.but(imported_as=tuple(dict.fromkeys((*member.imported_as, folded(name)))))
    ), member.id


def _digest(day: date, names: Iterable[str], vp: Iterable[Fraction]) -> str:
    sides = sorted(f"{folded(name)} {score}" for name, score in zip(names, vp, strict=True))
    return sha256(f"{day} {sides[0]} {sides[1]}".encode()).hexdigest()[:16]


def as_csv(league: League) -> str:
    out, names = io.StringIO(), {member.id: as_text(member.name) for member in league.members}
    writer = csv.writer(out)
    writer.writerow(["game", *_NEEDED, "awarded_to"])
    for game in league.results:
        if not game.void:
            sides = [names[member] for member in game.members]
            awarded = "" if game.awarded is None else sides[game.awarded]
            writer.writerow([game.number, game.at.date(), *sides, *map(_cell, game.vp), awarded])
    return out.getvalue()


def _cell(vp: Fraction) -> str:
    """A spreadsheet takes 7/15 for a date in July, and 0 7/15 for the fraction."""
    return f"0 {vp}" if vp < 1 and "/" in show(vp) else show(vp)
