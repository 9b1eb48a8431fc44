"""The text that Army Forge shares, for the games of One Page Rules.

++ Fen Folk [GF 200pts] ++
2x Marsh Levy [5] Q5+ D5+ | 100pts | Strider
5x Slings (12", A1), 5x Knives (A1)
"""

import re
from copy import deepcopy
from fractions import Fraction

from skyref_rules.army.attacks import ListedAttack
from skyref_rules.army.listing import MOST_UNITS
from skyref_rules.army.muster import MOST_ATTACKS, MOST_NOTES
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.words import quoted
from skyref_rules.lists.builders.text import Row, items_in, price_in
from skyref_rules.lists.neutral import Army, Models, Squad, Weapon
from skyref_rules.lists.profiles import attack_name

_UNIT = re.compile(
    r"(?:(?P<copies>[1-9][0-9]?)x )?(?P<name>.+?) \[(?P<size>[1-9][0-9]{0,2})\] "
    r"Q(?P<quality>[1-9])\+ D(?P<defense>[1-9])\+(?P<rest>.*)"
)
_ITEM = re.compile(r"""(?:([1-9][0-9]{0,2})x )?(?:([1-9][0-9]{0,2})["”] )?([^(]*)(?:\((.*)\))?""")
_ADVANCE = 6
_PACES = {"Fast": 2, "Very Fast": 4, "Slow": -2, "Immobile": -_ADVANCE}


def read(rows: list[Row]) -> Army | None:
    if not any(_UNIT.fullmatch(row.text) for row in rows):
        return None
    army, entries = Army(), list[tuple[re.Match[str], list[str]]]()
    for row in rows:
        if unit := _UNIT.fullmatch(row.text):
            entries.append((unit, []))
        elif row.text.startswith("++"):
            army.points = price_in(row.text.rpartition("[")[2])
        elif re.search(r"\[[0-9]+\]|\| ?[0-9]+ ?pts", row.text):
            raise Unreadable(f"{quoted(row.text)} is not a whole unit of Army Forge's. Share the list as text again.")
        elif entries and re.search(r"[( ]A[0-9]", row.text):
            entries[-1][1].extend(items_in(row.text))
        elif "Joined to" not in row.text:
            army.skipped.append(row.text)
    if sum(int(unit["copies"] or 1) for unit, _ in entries) > MOST_UNITS:
        raise Unreadable(f"That list is past the limit of {MOST_UNITS} models a side.")
    for unit, weapons in entries:
        squad = Squad(unit["name"], [_models(army, unit, weapons)])
        army.squads += [deepcopy(squad) for _ in range(int(unit["copies"] or 1))]
    army.remarks.append(
        f"Army Forge gives no move, so each has the usual {_ADVANCE}, changed by Fast or Slow. "
        "Quality is the score to hit, Defense the save, Tough the wounds, and Deadly the damage."
    )
    return army


def _models(army: Army, unit: re.Match[str], weapons: list[str]) -> Models:
    size, wounds, move = int(unit["size"]), 0, _ADVANCE
    rules = [
        rule
        for cell in unit["rest"].split("|")
        if not re.match(r" ?[0-9,]+ ?(?:pts|XP)", cell)
        for rule in items_in(cell)
    ]
    models = Models(unit["name"], size, price_in(unit["rest"]) or Fraction(0))
    for rule in rules[:MOST_NOTES]:
        count, _, name, inside = _parts(rule)
        granted = [_parts(each)[2:] for each in items_in(inside)] if re.search("[A-Za-z]", inside) else [(name, inside)]
        tough = sum(int(value) for each, value in granted if each == "Tough" and re.fullmatch(r"\+?[0-9]{1,2}", value))
        if int(count or size) >= size:
            wounds += tough
            move += sum(_PACES.get(each, 0) for each, _ in granted)
        elif tough:
            army.questions.append(
                f"Which of {quoted(models.name)} has {quoted(rule)}? Give it its wounds with {code('/army edit')}."
            )
        if name != "Tough":
            models.wargear.append(rule)
    models.profile = {"Wounds": str(wounds or 1), "Move": str(max(move, 0)), "Save": f"{unit['defense']}+"}
    for weapon in weapons[:MOST_ATTACKS]:
        _arm(models, weapon, int(unit["quality"]))
    return models


def _arm(models: Models, weapon: str, quality: int) -> None:
    count, reach, name, inside = _parts(weapon)
    figures, rules = {"range": reach}, []
    for stat in items_in(inside):
        figure = re.fullmatch(
            r"""(?P<range>[1-9][0-9]{0,2})["”]|A(?P<dice>[1-9][0-9]?)|AP\((?P<ap>[0-9])\)|Deadly\((?P<damage>[1-9][0-9]?)\)""",
            stat,
        )
        if figure and figure.lastgroup:
            figures[figure.lastgroup] = figure[figure.lastgroup]
        else:
            rules.append(stat)
    if "dice" in figures:
        values = {stat: int(figure) for stat, figure in figures.items() if figure}
        attack = ListedAttack.model_validate({"name": attack_name(name), "hit": quality, **values})
        models.weapons.append(Weapon(attack, int(count or 1)))
    if rules or "dice" not in figures:
        models.wargear.append(f"{name} ({', '.join(rules)})" if rules else name)


def _parts(item: str) -> tuple[str, str, str, str]:
    """The count, range, name and bracket of `2x 24" Rifle (A1)`, any of which may be empty."""
    parts = _ITEM.match(item)
    assert parts is not None
    return parts[1] or "", parts[2] or "", parts[3].strip(), parts[4] or ""
