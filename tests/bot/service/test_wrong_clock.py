"""One start with the host's clock wrong must cost nobody a game."""

from datetime import UTC, datetime, timedelta

import pytest

from support.table import NOW, seated

WRONG = [NOW + timedelta(days=365), datetime(1970, 1, 2, tzinfo=UTC)]


async def status_of(table, line):
    return (await table.table.say(line)).reply.status


@pytest.mark.parametrize("wrong", WRONG, ids=["a year fast", "1970"])
async def test_absence_is_counted_from_the_time_that_the_bot_was_really_up(tmp_path, wrong):
    async with seated(tmp_path, NOW) as table:
        for line in (":as ana", "/game new system:chronopia opponent:@bo time_limit:3 weeks", ":as bo", "/game join"):
            await table.do(line)
    async with seated(tmp_path, wrong) as table:
        await table.do(":as ana")
        assert (await table.do("/status")).facts["state"] == "playing"
    async with seated(tmp_path, NOW + timedelta(days=1)) as table:
        await table.do(":wait 1h")
    async with seated(tmp_path, NOW + timedelta(days=9)) as table:
        await table.do(":as bo")
        assert await status_of(table, "/absent report") == "refused"
        await table.do(":wait 3d")
        assert await status_of(table, "/absent report") == "ok"


async def test_a_start_at_1970_does_not_reopen_old_results(tmp_path):
    async with seated(tmp_path, NOW) as table:
        await table.do(":as ana", "/game new system:chronopia opponent:@bo", ":as bo", "/game join")
        await table.do("/army add list:Ogre W3", "/wound unit:Ogre", "/game concede")
    async with seated(tmp_path, WRONG[1]) as table:
        await table.do("/status")
    async with seated(tmp_path, NOW + timedelta(days=90)) as table:
        await table.do(":as bo")
        assert await status_of(table, "/dispute entry:4 reason:late") == "refused"


async def test_a_time_limit_that_a_wrong_clock_has_moved_is_shown_and_kept(tmp_path):
    async with seated(tmp_path, NOW) as table:
        await table.do(":as ana", "/game new system:chronopia opponent:@bo time_limit:2d", ":as bo", "/game join")
    async with seated(tmp_path, WRONG[1]) as table:
        await table.do("/status")
    async with seated(tmp_path, NOW + timedelta(days=3)) as table:
        assert f"{NOW + timedelta(days=5):%d %b %Y}" in (await table.do("/status")).text
        await table.do(":wait 2d")
        assert (await table.do("/status")).facts["ending"] == "time"
