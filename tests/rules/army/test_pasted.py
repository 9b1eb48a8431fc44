import random
from itertools import groupby
from pathlib import Path

import pytest

from skyref_rules.army.muster import enlist
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.lists.files import read_army
from skyref_rules.position import new_battle
from support.damage import damaged_lists


def samples():
    for block in Path(__file__).with_name("pasted.txt").read_text(encoding="utf-8").split("\n=== ")[1:]:
        title, _, body = block.partition("\n")
        text, *expected = body.rstrip().split("\n--> ")
        yield pytest.param(title.split(":")[0], text, expected, id=title)


def read(text, system):
    battle = new_battle(system)
    reading = read_army(text, battle.vocabulary)
    return enlist(Referee(), battle, 0, reading.listings).units, " ".join(reading.questions + reading.remarks)


def summary(units):
    runs = groupby(units, lambda unit: (unit.name.rstrip("0123456789 "), unit.cost))
    return "; ".join(f"{len(list(run))} {name} @{cost}" for (name, cost), run in runs)


@pytest.mark.parametrize(("system", "text", "expected"), list(samples()))
def test_a_pasted_list(system, text, expected):
    if expected[0].startswith("refused: "):
        with pytest.raises(Unreadable, match=expected[0].removeprefix("refused: ")):
            read(text, system)
        return
    units, remarks = read(text, system)
    assert summary(units) == expected[0]
    for words in expected[1:]:
        assert words.removeprefix("says: ") in remarks


NAMES = ["Ash Seer", "Dusk Archer", "Ogre", "Cinder Hound", "Démon", "Spearman", "Bog Troll"]
STYLES = [
    "{n}x {name} {each}pts",
    "{n} × {name} — {total} points",
    "{name} x{n} ({total} pts)",
    "{n}x {name} [{total}pts]: Shield, 2x Axe",
    "{n} {name} @ {each} = {total}",
    "{name} ({n} models) - {each} pts each",
]


def posted(rng):
    """A known army, in a random layout with a true total."""
    army = [(rng.randint(1, 5), name, rng.randint(5, 90)) for name in rng.sample(NAMES, rng.randint(2, 6))]
    total, style = sum(n * each for n, _, each in army), rng.choice(STYLES)
    bullet = rng.choice(["", "- ", "  • ", "* ", "1. ", "[*]"])
    lines = [rng.choice(["", f"Ashen Host ({total} Points)\n", "# Mine", "Faction: Devout", "Here is my list:"])]
    for n, name, each in army:
        if rng.random() < 0.3:
            lines.append(rng.choice(["\nCHARACTERS", "== Core ==", "+ Elites +", "\n**Units**", ""]))
        lines.append(bullet + style.format(n=n, name=name, each=each, total=n * each))
        if rng.random() < 0.3:
            lines.append(rng.choice(["      - Great axe", "      Equipment: rope, lamp", "      W2 CC12"]))
    lines.append(rng.choice([f"Total: {total}", f"\n{total} points", f"++ Total: [{total}pts] ++"]))
    return "\n".join(lines), "; ".join(f"{n} {name} @{each}" for n, name, each in army)


def test_no_layout_changes_an_army():
    rng = random.Random(19)
    for _ in range(400):
        text, army = posted(rng)
        assert summary(read(text, "chronopia")[0]) == army, text


def test_a_damaged_list_is_an_army_or_unreadable():
    lists = [sample.values[:2] for sample in samples()]
    for system, text in damaged_lists(lists, seed=19, count=1500):
        try:
            assert all(unit.name and (unit.cost or 0) >= 0 for unit in read(text, system)[0]), text
        except Unreadable as error:
            assert str(error)
