import pytest

from skyref_bot.calls.lines import split_command
from skyref_bot.commands.facts import ANY_COMMAND, FACTS, OPEN_ENDED
from skyref_bot.commands.table import TABLE
from support.cases import all_cases, unmet


@pytest.mark.parametrize("case", all_cases(), ids=str)
async def test_case(case, table, monkeypatch):
    monkeypatch.chdir(case.path.parent)
    for step in case.steps:
        reply = await table.say(step["line"])
        assert not unmet(step["expected"], reply), f"{step['at']} {step['line']}\n{reply.facts}\n{reply.text}"
        assert not undocumented(step["line"], reply.facts), f"{step['at']}: list these in commands/facts.py"


def undocumented(line, facts):
    if not (facts and line.startswith("/")):
        return set()
    name = split_command(line, TABLE)[0].name
    return set() if name in OPEN_ENDED else set(facts) - {*ANY_COMMAND, *FACTS.get(name, ())}
