"""Reads an army from a file's text: a sheet if it has a header, otherwise a typed list."""

import re

from skyref_rules.army.lines import read_list, read_stats
from skyref_rules.army.listing import MOST_UNITS, Faults, Listing, Vocabulary, spellings
from skyref_rules.army.muster import notes_kept
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_whole
from skyref_rules.core.sheets import Row, Sheet, find_sheet, is_total
from skyref_rules.core.words import listed, quoted

_COLUMNS = spellings(
    {
        "name": ("unit", "units", "unit name", "model", "models", "model name", "stand", "entity"),
        "count": ("qty", "quantity", "number", "no", "num", "amount", "x"),
        "type": ("troop", "troop type", "unit type", "profile"),
        "traits": ("trait", "special", "special rules", "abilities", "keywords", "powers", "battle cards"),
    }
)
_TICKS = {"y", "yes", "x", "true", "1", "✓", "✔"}
_CROSSES = {"n", "no", "false", "0"}


def read_army(text: str, vocabulary: Vocabulary) -> tuple[list[Listing], list[str]]:
    """The listings, and a remark on anything that was passed over."""
    sheet = find_sheet(text, {**vocabulary.trait_for, **vocabulary.stat_for, **_COLUMNS}, ["name"])
    if sheet is None:
        if re.search(r"[,;\t|]\s*[0-9.]+\s*[,;\t|]\s*[0-9.]*\s*(?:[,;\t|]|$)", text, re.MULTILINE):
            raise Unreadable("That looks like a sheet, but no row names its columns. One must be called Name.")
        listings, remarks = read_list(text, vocabulary), []
    else:
        listings = _listings(sheet, vocabulary)
        remarks = [f"Columns not used: {listed(map(quoted, sheet.ignored), most=6)}."] if sheet.ignored else []
    remarks += [f"{listing.where}, is a total and not a unit." for listing in listings if is_total(listing.name)]
    return [listing for listing in listings if not is_total(listing.name)], remarks + notes_kept(listings)


def _listings(sheet: Sheet, vocabulary: Vocabulary) -> list[Listing]:
    if len(sheet.rows) > MOST_UNITS + 1:
        raise Unreadable(f"That has {len(sheet.rows):,} rows, and the limit is {MOST_UNITS} units a side.")
    listings, faults = [], Faults()
    for row in sheet.rows:
        name = row.cells.get("name", "")
        where = f"Row {row.number}, {quoted(name)}" if name else f"Row {row.number}"
        try:
            listings.append(Listing(where, name) if is_total(name) else _listing(row, where, vocabulary))
        except Unreadable as error:
            faults.add(where, error)
    faults.check()
    return listings


def _listing(row: Row, where: str, vocabulary: Vocabulary) -> Listing:
    row.check_width()
    cells = dict(row.cells)
    if "name" not in cells:
        raise Unreadable("it has no name.")
    listing = Listing(where, cells.pop("name"), type=cells.pop("type", ""))
    if typed := re.fullmatch(r"(.+?)\s*\((.+)\)", listing.name):
        listing.name, listing.type = typed[1], listing.type or typed[2]
    count = cells.pop("count", "").strip("xX× ")
    if times := re.search(r"^([0-9]+) ?[x×] | [x×] ?([0-9]+)$", listing.name, re.IGNORECASE):
        if count not in ("", times[1] or times[2]):
            raise Unreadable("its name and its count give different numbers.")
        listing.name, count = listing.name.replace(times[0], ""), times[1] or times[2]
    listing.count = read_whole(count or "1", 1)
    read_stats(cells.pop("traits", ""), vocabulary, listing)
    for column, cell in cells.items():
        if column not in vocabulary.traits:
            listing.give(column, cell)
        elif cell.lower() in _TICKS:
            listing.traits[column] = True
        elif cell.lower() not in _CROSSES:
            raise Unreadable(f"{column}: {quoted(cell)} is neither yes nor no.")
    return listing
