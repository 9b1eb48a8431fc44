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
