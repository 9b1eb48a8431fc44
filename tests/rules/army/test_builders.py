from itertools import groupby
from pathlib import Path

import pytest

from skyref_rules.army.muster import enlist
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.lists.builders.roster_file import roster_in
from skyref_rules.lists.files import read_army
from skyref_rules.lists.writing import as_list
from skyref_rules.position import new_battle
from support.damage import damaged_lists


def samples():
    for block in Path(__file__).with_name("builders.txt").read_text(encoding="utf-8").split("\n=== ")[1:]:
        title, _, body = block.partition("\n")
        text, *expected = body.rstrip().split("\n--> ")
        yield pytest.param(title.split(":")[0], text, expected, id=title)


SAMPLES = list(samples())
READ = [sample for sample in SAMPLES if not sample.values[2][0].startswith("refused: ")]


def read(text, system):
    battle = new_battle(system)
    reading = read_army(text, battle.vocabulary)
    return enlist(Referee(), battle, 0, reading.listings), reading


def summary(battle):
    def members(band):
        runs = groupby(band.members, lambda unit: (unit.name.rstrip("0123456789 "), unit.cost))
        return ", ".join(f"{len(list(run))} {name} @{cost}" for (name, cost), run in runs)

    return "; ".join(f"{band.name}: {members(band)}" for band in battle.warbands())


@pytest.mark.parametrize(("system", "text", "expected"), READ)
def test_a_list(system, text, expected):
    battle, reading = read(text, system)
    assert summary(battle) == expected[0]
    said = {"says": " ".join(reading.remarks), "asks": " ".join(reading.questions)}
    for label, _, words in (line.partition(": ") for line in expected[1:]):
        if label in said:
            assert words in said[label]
        else:
            assert battle.find(label).stat_line() == words
    assert bool(reading.questions) == any(line.startswith("asks: ") for line in expected)


@pytest.mark.parametrize(("system", "text", "expected"), [sample for sample in SAMPLES if sample not in READ])
def test_a_refusal_names_its_cause(system, text, expected):
    with pytest.raises(Unreadable, match=expected[0].removeprefix("refused: ")):
        read(text, system)


@pytest.mark.parametrize(("system", "text", "expected"), READ)
def test_a_list_is_the_same_once_saved_or_uploaded(system, text, expected):
    battle, _ = read(text, system)
    saved, _ = read(as_list(battle.units), system)
    assert summary(saved) == expected[0]
    assert [unit.stat_line() for unit in saved.units] == [unit.stat_line() for unit in battle.units]
    if roster := roster_in(text):
        assert read(roster.as_json(), system)[0] == battle


def test_a_damaged_list_is_an_army_or_unreadable():
    lists = [sample.values[:2] for sample in SAMPLES]
    for system, text in damaged_lists(lists, seed=32, count=1000):
        try:
            assert all(unit.name and (unit.cost or 0) >= 0 for unit in read(text, system)[0].units), text
        except Unreadable as error:
            assert str(error)


def test_the_largest_army_can_be_saved_and_loaded():
    weapons = ", ".join(f'10x Heavy Repeating {name} (24", A2, AP(1), Deadly(3))' for name in ("Bow", "Gun", "Sling"))
    battle, _ = read(f"50x Marsh Levy [10] Q5+ D5+ | 100pts | Strider\n{weapons}", "other")
    assert len(battle.units) == 500 and read(as_list(battle.units), "other")[0] == battle


def test_a_roster_in_a_code_block_may_have_nulls():
    text = '```json\n{"roster": {"forces": [{"selections": [{"name": "Baron", "type": "model", "costs": null}]}]}}\n```'
    assert summary(read(text, "other")[0]) == "Baron: 1 Baron @None"
