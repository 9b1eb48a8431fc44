"""What each release stored and offered must keep working. Never change a release's folder: add another."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from skyref_bot.host.backups import verify_games
from skyref_bot.store.old_tasks import with_its_action
from skyref_rules.dice.proof import Receipt, fault
from skyref_rules.journal.export import read_export, verify
from skyref_rules.orders.order import Task
from skyref_rules.orders.reading import read_order
from skyref_rules.play.action import Action
from support.interface import interface
from support.ordering import state_for
from support.table import NOW, seated

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))
GAMES = {"1.0": 4, "1.1": 4, "2.0": 5}
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
STORED_ACTIONS = [
    json.loads(line) for line in Path(__file__).with_name("actions.jsonl").read_text("utf-8").splitlines()
]
"""One of each kind that a release could store, with its fields filled in. Add to it, but never change a line."""


@pytest.mark.parametrize("stored", STORED_ACTIONS, ids=lambda stored: stored["kind"])
def test_every_released_kind_of_action_loads_whole(stored):
    assert Action.from_json(stored).to_json() == stored


def test_every_action_has_a_kind_of_its_own():
    """One that only inherited a kind would be stored as its parent."""
    waiting, borrowers = Action.__subclasses__(), []
    while waiting:
        action = waiting.pop()
        waiting += action.__subclasses__()
        if "kind" not in vars(action) and (hasattr(action, "kind") or not action.__subclasses__()):
            borrowers.append(action)
    assert borrowers == []


@each_release
def test_nothing_that_it_offered_has_gone(release):
    then, now = json.loads((release / "interface.json").read_bytes()), interface()
    assert not set(then["offered"]) - set(now["offered"])
    commands = set(then["offered"])
    assert not [
        option for option in set(now["required"]) - set(then["required"]) if option.rsplit(" ", 1)[0] in commands
    ]


@each_release
def test_its_export_and_receipts_verify(release):
    export = read_export((release / "export.json").read_bytes())
    assert verify(export).rolls == len(export["receipts"]) > 0
    assert not any(fault(Receipt.from_json(receipt)) for receipt in export["receipts"])


@each_release
async def test_its_database_opens_whole_verifies_and_plays_on(release, tmp_path):
    shutil.copy(release / "database.sqlite3", tmp_path / "skyref.db")
    async with seated(tmp_path, NOW + timedelta(hours=1)) as table:
        assert await verify_games(table.store) == GAMES[release.name]
        for step in json.loads((release / "answers.json").read_bytes()):
            facts = (await table.do(step["line"])).facts
            assert {name: facts.get(name) for name in step["facts"]} == step["facts"], step["line"]
        for line in (release / "playing-on.txt").read_text("utf-8").splitlines():
            await table.do(line)
        assert await verify_games(table.store) == GAMES[release.name]


async def test_a_game_from_the_first_release_becomes_refereed_at_its_next_turn(tmp_path):
    shutil.copy(RELEASES[0] / "database.sqlite3", tmp_path / "skyref.db")
    async with seated(tmp_path, NOW + timedelta(hours=1)) as table:
        for line in (":in triumph", ":as ana", ":press Agree", "/ready", ":as bo", "/ready"):
            await table.do(line)
        assert (await table.do("/status")).facts["refereed"] is False
        turn = (await table.do("/status")).facts["turn"]
        while (status := (await table.do("/status")).facts)["turn"] == turn:
            await table.do(f":as {status['waiting_on']}")
            await table.do("/done")
        assert status["refereed"] is True
        assert await verify_games(table.store) == 4


@pytest.fixture
async def unfinished(tmp_path):
    """Made by release 1.1. In #paused an order waits for a real die. In #cut it was killed after three of six shots."""
    shutil.copy(Path(__file__).with_name("unfinished-orders-1.1.sqlite3"), tmp_path / "skyref.db")
    async with seated(tmp_path, NOW + timedelta(hours=1)) as table:
        yield table
        assert await verify_games(table.store) == 2


async def test_an_order_that_was_paused_goes_on(unfinished):
    finished = await unfinished.do(":in paused", ":as ana", ":press Give faces… = 19")
    assert (finished.facts["done"], finished.facts["paused"]) == (2, False)


async def test_an_order_that_was_cut_off_rolls_nothing_until_its_author_says_so(unfinished):
    status = await unfinished.do(":in cut", ":as ana", ":wait 1h", "/status")
    assert "has not finished" in status.text and status.facts["rolls"] == 3
    assert "has not finished" in (await unfinished.say("/order text:Archer 6 aim")).text
    finished = await unfinished.do(":press Go on")
    assert finished.facts["done"] == 6
    assert "Rolls 1–6" in finished.text


@pytest.mark.parametrize("line", Path(__file__).with_name("orders-1.1.jsonl").read_text().splitlines())
def test_every_verb_that_release_1_1_stored_is_upgraded_to_what_its_words_mean(line):
    stored = json.loads(line)
    upgraded = tuple(Task.model_validate(with_its_action(stored["system"], task)) for task in stored["tasks"])
    assert upgraded == read_order(stored["text"], state_for(stored["system"])).tasks
