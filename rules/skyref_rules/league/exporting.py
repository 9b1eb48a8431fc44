"""Writes a league's results so that a spreadsheet shows them as they are, and an import reads them back."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.listing import LONGEST_NAME
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_measure, show
from skyref_rules.core.sheets import as_csv, as_text
from skyref_rules.core.words import clipped
from skyref_rules.league.records import League, Played, name_key
from skyref_rules.league.sheets import COLUMNS, MOST_VP, is_bye

_DECIMAL_PLACES = 12


def labels(league: League) -> dict[int, str]:
    """A name for each member that an import could take for nobody else."""
    by_name = league.by_name()
    names = {member.id: clipped(member.name.lstrip("@ ") or "Player", LONGEST_NAME - 8) for member in league.members}
    names |= {m.id: m.name for m in league.members if len(m.name) <= LONGEST_NAME and not m.name.startswith("@")}
    uses = Counter(map(name_key, names.values()))
    for member_id, name in names.items():
        means_another = any(other.id != member_id for other in by_name.get(name_key(name), []))
        if uses[name_key(name)] > 1 or means_another or is_bye(name):
            label = f"{clipped(name, LONGEST_NAME - 10)} ({member_id})"
            while name_key(label) in uses or name_key(label) in by_name:
                label = clipped(f"{member_id}.{label}", LONGEST_NAME)
            names[member_id] = label
    return names


def written(vp: Fraction) -> str:
    """A spreadsheet takes 7/15 for a date in July, and 0 7/15 for the fraction."""
    text = f"0 {vp}" if vp < 1 and "/" in show(vp) else show(vp)
    try:
        read_measure(text, MOST_VP)
    except Unreadable:
        whole, part = divmod(round(vp * 10**_DECIMAL_PLACES), 10**_DECIMAL_PLACES)
        return f"{whole}.{part:0{_DECIMAL_PLACES}}".rstrip("0").rstrip(".")
    return text


def csv_files(league: League, largest: int) -> list[str]:
    """The results that stand, in as many files as it takes for none to pass `largest` bytes."""
    names = {member: as_text(label) for member, label in labels(league).items()}
    header = as_csv(["game", *COLUMNS, "awarded_to"])
    files, room = [[header]], largest - len(header)
    file_of: dict[object, list[str]] = {}
    for game in league.results:
        if game.void or game.held:
            continue
        line = _row(game, names)
        size = len(line.encode())
        if size > room:
            files.append([header])
            room = largest - len(header)
        # Two results that are alike stay together, or the second would be taken for the first.
        alike = game.at.date(), frozenset(zip(game.members, map(written, game.vp), strict=True))
        file_of.setdefault(alike, files[-1]).append(line)
        room -= size
    return ["".join(lines) for lines in files]


def _row(game: Played, names: dict[int, str]) -> str:
    sides: Sequence[str] = [names[member] for member in game.members]
    awarded = "" if game.awarded is None else sides[game.awarded]
    return as_csv([game.number, game.at.date(), *sides, *map(written, game.vp), awarded])
