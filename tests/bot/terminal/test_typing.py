import pytest

from skyref_bot.calls.lines import read_line
from skyref_bot.commands.table import TABLE
from skyref_bot.terminal.screen import completions
from skyref_rules.core.errors import Unreadable


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/swoop attacker:Soul Flayer target: Ogre", {"attacker": "Soul Flayer", "target": "Ogre"}),
        ("roll 2d6+3 for:note: be brave", {"dice": "2d6+3", "for": "note: be brave"}),
        ("/army add list:Wasp MV1/6:08 CC:9", {"list": "Wasp MV1/6:08 CC:9"}),
    ],
)
def test_a_line(line, options):
    assert read_line(line, TABLE).options == options


@pytest.mark.parametrize(
    ("line", "advice"),
    [("/swop", "/swoop"), ("/game", "new"), ("/swoop damm:1", "dam:"), ("/roll dice:d6 at_lest:3", "at_least"),
     ("/range distance:1 distance:2", "twice"), ("/undo now", "no place"), ("/", "/help")],
)  # fmt: skip
def test_a_slip_gets_advice(line, advice):
    with pytest.raises(Unreadable, match=advice):
        read_line(line, TABLE)


@pytest.mark.parametrize(
    ("line", "first"),
    [("/swo", "/swoop "), ("/swoop att", "attacker:"), ("/swoop target:og", "Ogre"), ("/game new system:t", "triumph"),
     ("/swoop target:Ogre ", "attacker:"), (":press A", ":press Add army")],
)  # fmt: skip
async def test_completion(table, line, first):
    await table.start(bo="Ogre")
    assert (await completions(table.table, line))[0].text == first
