import json
from pathlib import Path

import pytest

from support.program import skyref
from support.table import seated


def one_sentence(done):
    return done.returncode == 1 and len(done.stderr.splitlines()) == 1 and "Traceback" not in done.stderr


def test_json_gives_one_line_for_each_line(tmp_path):
    lines = ["/range distance:7½ altitude:3", "", "nonsense", ":sit", "/roll 2d6", "/army add file:nowhere.csv"]
    done = skyref(tmp_path, "play", "--json", typed="\n".join(lines))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["status"] for reply in replies] == ["ok", "ok", "invalid", "invalid", "ok", "invalid"]
    assert replies[0]["facts"]["range"] == "21/2" and len(replies[4]["receipt"]["dice"]) == 2


def test_with_no_token_make_run_opens_the_table(tmp_path):
    done = skyref(tmp_path, "run", "--or-play", typed="/range distance:14 altitude:8\n")
    assert done.returncode == 0 and "SKYREF_TOKEN" in done.stdout and 'Range 22"' in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run"], "token"),
        (["run", "--config", "absent.toml"], "absent.toml"),
        (["play", "--now", "noon"], "--now"),
        (["play", "--database", "."], "cannot be used"),
        (["verify", "absent.json"], "absent.json"),
        (["backup", "copy.db"], "no database"),
    ],
)
def test_a_hosts_mistake_gets_one_sentence(tmp_path, arguments, cause):
    done = skyref(tmp_path, *arguments)
    assert one_sentence(done) and cause in done.stderr


async def test_verify_passes_an_export_and_names_a_changed_roll(table, tmp_path):
    await table.start()
    path = Path((await table.do("/roll", "/roll", "/game export")).files[0])
    export = json.loads(path.read_bytes())
    assert export["last_hash"] in skyref(tmp_path, "verify", path).stdout
    export["receipts"][1]["dice"][0][1] = export["receipts"][1]["dice"][0][1] % 20 + 1
    path.write_text(json.dumps(export, indent=4))
    done = skyref(tmp_path, "verify", path)
    assert one_sentence(done) and "roll 2" in done.stderr.lower()


def test_the_demo_saves_a_board_and_a_report(tmp_path):
    done = skyref(tmp_path, "demo")
    assert "Standings" in done.stdout and "all hold" in done.stdout and "\nNo. " not in done.stdout
    assert {path.suffix for path in (tmp_path / "skyref-demo").iterdir()} == {".png", ".html"}


async def test_a_live_backup_restores_with_new_dice(tmp_path):
    database = {"SKYREF_DATABASE": str(tmp_path / "skyref.db")}
    async with seated(tmp_path) as table:
        await table.start()
        await table.do("/roll", ":in lobby", "/roll")
        assert skyref(tmp_path, "backup", "copy.db", **database).returncode == 0
        public = [(await table.do(f":in {channel}", "/roll")).receipt for channel in ("lobby", "table")]
        assert "Another copy" in skyref(tmp_path, "restore", "copy.db", **database).stderr
        checked = skyref(tmp_path, "check", **database)
        assert checked.returncode == 1 and "1 game verified" in checked.stdout and "No Discord token" in checked.stdout
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0

    assert skyref(tmp_path, "restore", "copy.db", **database).returncode == 0
    assert list(tmp_path.glob("skyref.db.replaced-*"))
    async with seated(tmp_path) as table:
        told = await table.say(":as ana")
        fresh = [(await table.do(f":in {channel}", "/roll")).receipt for channel in ("lobby", "table")]
        assert fresh[1]["anchor"] in told.posts[0]["text"]
        assert all(new["anchor"] != old["anchor"] and new["n"] == 1 for new, old in zip(fresh, public, strict=True))
        assert (await table.do("/verify")).facts["rolls"] == 2


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data.replace(b"archery", b"nothing")]
)
async def test_a_damaged_backup_replaces_nothing(tmp_path, damage):
    async with seated(tmp_path) as table:
        await table.start()
        await table.do("/roll for:archery")
    before = (tmp_path / "skyref.db").read_bytes()
    (tmp_path / "copy.db").write_bytes(damage(before))
    assert one_sentence(skyref(tmp_path, "restore", "copy.db", "--database", "skyref.db"))
    assert (tmp_path / "skyref.db").read_bytes() == before
