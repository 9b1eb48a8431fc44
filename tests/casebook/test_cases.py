import pytest

from support.cases import all_cases, unmet


@pytest.mark.parametrize("case", all_cases(), ids=str)
async def test_case(case, table, monkeypatch):
    monkeypatch.chdir(case.path.parent)
    for step in case.steps:
        reply = await table.say(step["line"])
        assert not unmet(step["expected"], reply), f"{step['at']} {step['line']}\n{reply.facts}\n{reply.text}"
