import sqlite3
import stat
from contextlib import closing

import pytest

from skyref_bot.store import opening
from skyref_bot.store.opening import StoreError
from skyref_bot.store.store import open_store
from support.requests import request
from support.table import seated


async def refusal(path):
    with pytest.raises(StoreError) as caught:
        async with open_store(path):
            pass
    return str(caught.value)


async def test_only_its_owner_can_read_the_database(table, tmp_path):
    await table.do("/roll")
    files = list(tmp_path.glob("skyref.db*"))
    assert len(files) > 2 and {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


async def test_a_second_copy_is_refused(table, tmp_path):
    assert "Another copy" in await refusal(tmp_path / "skyref.db")
    await table.do("/roll")


async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path):
    (junk := tmp_path / "junk.db").write_bytes(b"not a database" * 100)
    with closing(sqlite3.connect(other := tmp_path / "other.db")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = junk.read_bytes(), other.read_bytes()
    assert "not a database" in await refusal(junk)
    assert "another program" in await refusal(other)
    assert "cannot be used" in await refusal(junk / "below-a-file.db")
    assert (junk.read_bytes(), other.read_bytes()) == before


async def test_a_full_disk_changes_nothing_and_skips_no_roll(table):
    await table.start()
    db = table.store.db
    ((pages,),) = await db.transact(lambda: db.rows("PRAGMA page_count"))
    await db.transact(lambda: db.rows(f"PRAGMA max_page_count = {pages}"))
    replies = [await table.service.execute(request("/roll")) for _ in range(40)]
    failed = [reply for reply in replies if reply.status != "ok"]
    assert failed and all("disk is full" in reply.text and reply.receipt is None for reply in failed)
    await db.transact(lambda: db.rows("PRAGMA max_page_count = 100000"))
    assert (await table.do("/roll")).receipt["n"] == len(replies) - len(failed) + 1
    await table.do("/verify")


async def test_a_locked_database_says_so_and_recovers(table, tmp_path):
    await table.start()
    await table.store.transact(lambda: table.store.db.rows("PRAGMA busy_timeout = 10"))
    with closing(sqlite3.connect(tmp_path / "skyref.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in (await table.service.execute(request("/roll"))).text
    assert (await table.do("/roll")).receipt["n"] == 1


async def test_a_migration_is_atomic_and_follows_a_backup(tmp_path, monkeypatch):
    path, released = tmp_path / "skyref.db", opening.migrations()
    async with seated(tmp_path) as table:
        await table.start()
    monkeypatch.setattr(opening, "migrations", lambda: [*released, "CREATE TABLE half (x); NOT SQL;"])
    await refusal(path)
    monkeypatch.setattr(opening, "migrations", lambda: [*released, "CREATE TABLE half (x);"])
    async with seated(tmp_path) as table:
        assert (await table.do("/status")).facts["state"] == "playing"
    assert (tmp_path / f"skyref.db.v{len(released)}.backup").exists()
    monkeypatch.undo()
    assert "newer" in await refusal(path)
