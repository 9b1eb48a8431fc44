import asyncio

import discord
import pytest

from skyref_bot.model.reply import File, Post
from skyref_bot.model.request import Place
from skyref_bot.service.mail import Mail
from skyref_bot.service.timers import Timers
from skyref_bot.slash import courier
from skyref_bot.store.opening import StoreError
from support.interactions import ANA, BO, CHANNEL, SERVER
from support.stand_in import DROP, until

OTHER = "701"


@pytest.fixture
def owe(service):
    async def add(channel, *texts):
        async def job():
            for text in texts:
                service.store.outbox.add(Post("notice", Place(SERVER, channel), text, (ANA,)))

        await service.store.transact(job)

    return add


@pytest.fixture
def after(bot, clock):
    async def time_passes(**length):
        clock.skip(**length)
        await bot.courier.tick()
        await bot.courier.rest()

    return time_passes


def arrived(stand_in, channel):
    return [post.text.split("\n")[0].strip("*") for post in stand_in.posts[channel]]


async def test_a_nudge_reaches_an_archived_thread_and_pings_only_the_player_waited_for(stand_in, bot, after):
    thread = "750"
    await stand_in.ask("game new", system="chronopia", opponent=BO, where=thread)
    await stand_in.ask("game join", who=BO, where=thread)
    await after(hours=23)
    assert stand_in.posts[thread] == []
    assert bot.get_channel(int(thread)) is None, "Discord tells a bot nothing of archived threads"
    await after(hours=2)
    assert [post.pings for post in stand_in.posts[thread]] == [[ANA]]


async def test_a_command_s_post_does_not_wait_for_a_tick(stand_in, bot):
    await stand_in.ask("league setup", channel=OTHER, manager=True)
    await stand_in.ask("league record", player=ANA, opponent=BO, vp="3", opponent_vp="1", manager=True)
    await until(lambda: stand_in.posts[OTHER])
    assert "Ana" in stand_in.posts[OTHER][0].text


@pytest.mark.parametrize("mishaps", [[(503, 0)], [DROP], [(429, 0)] * 5], ids=["503", "dropped", "429"])
async def test_passing_trouble_is_retried_in_order_with_the_same_nonce(stand_in, owe, after, mishaps):
    stand_in.mishaps[CHANNEL] = list(mishaps)
    await owe(CHANNEL, "First", "Second")
    await owe(OTHER, "Elsewhere")
    await after(seconds=1)
    assert (arrived(stand_in, CHANNEL), arrived(stand_in, OTHER)) == ([], ["Elsewhere"])
    await after(seconds=15)
    assert arrived(stand_in, CHANNEL) == ["First", "Second"]
    assert len({body["nonce"] for body in stand_in.tries[CHANNEL]}) == 2


@pytest.mark.parametrize(
    ("mishap", "why"),
    [
        ((403, 50013), "I am not allowed to post there"),
        ((404, 10003), "the channel is gone"),
        ((400, 50083), "the thread is locked"),
        ((403, 160005), "the thread is locked"),
        ((400, 50035), "Discord refused it"),
    ],
)
async def test_a_hopeless_post_is_parked_and_reported_at_the_next_command(stand_in, owe, after, mishap, why):
    stand_in.mishaps[OTHER] = [mishap]
    await owe(OTHER, "Parked", "Next")
    await after(seconds=1)
    await after(hours=1)
    assert (arrived(stand_in, OTHER), len(stand_in.tries[OTHER])) == (["Next"], 2)
    assert f"in <#{OTHER}>: {why}" in (await stand_in.ask("range", distance="1")).text
    assert why not in (await stand_in.ask("range", distance="1")).text


async def test_a_post_that_arrived_and_was_deleted_is_done_with(stand_in, owe, after):
    stand_in.mishaps[CHANNEL] = [(404, 10008)]
    await owe(CHANNEL, "Deleted")
    await after(seconds=1)
    await after(hours=1)
    assert len(stand_in.tries[CHANNEL]) == 1
    assert "could not post" not in (await stand_in.ask("range", distance="1")).text


async def test_a_stuck_channel_with_a_long_backlog_holds_up_no_other(stand_in, bot, owe):
    stand_in.mishaps[CHANNEL] = [freed := asyncio.Event()]
    backlog = [f"Post {n}" for n in range(110)]
    await owe(CHANNEL, *backlog)
    await owe(OTHER, "Elsewhere")
    await bot.courier.tick()
    await until(lambda: stand_in.posts[OTHER])
    assert arrived(stand_in, CHANNEL) == []
    freed.set()
    await bot.courier.rest()
    assert arrived(stand_in, CHANNEL) == backlog
    assert len(stand_in.tries[CHANNEL]) == len(backlog)


async def test_a_post_is_not_sent_again_because_the_disk_was_full(stand_in, owe, after, monkeypatch):
    sent, failures = Mail.sent, [StoreError("The disk is full.")] * 3

    async def failing(mail, post):
        if failures:
            raise failures.pop()
        await sent(mail, post)

    monkeypatch.setattr(Mail, "sent", failing)
    monkeypatch.setattr(courier, "TICK", 0)
    await owe(CHANNEL, "First", "Second")
    await after(seconds=1)
    assert (failures, len(stand_in.tries[CHANNEL])) == ([], 2)


async def test_it_ticks_only_while_connected_and_outlives_a_failure(bot, monkeypatch):
    states, ticked_when = [False, True, False, True, True], []

    async def failing(timers):
        ticked_when.append(len(states))
        raise RuntimeError("a bug")

    monkeypatch.setattr(Timers, "tick", failing)
    monkeypatch.setattr(courier, "TICK", 0)
    keeping = asyncio.create_task(bot.courier.keep_time(lambda: bool(states) and states.pop(0)))
    await until(lambda: not states)
    keeping.cancel()
    assert ticked_when == [3, 1, 0]


async def test_parked_posts_are_tried_at_the_channel_s_next_command_and_cost_one_refusal(stand_in, bot, owe, after):
    stand_in.mishaps[OTHER] = [(403, 50001)] * 4
    await owe(OTHER, "First", "Second", "Third")
    await after(seconds=1)
    assert "could not post" in (await stand_in.ask("range", distance="1")).text

    await stand_in.ask("range", distance="1", where=OTHER, who=BO)
    await bot.courier.rest()
    assert (arrived(stand_in, OTHER), len(stand_in.tries[OTHER])) == ([], 4)

    assert "could not post" not in (await stand_in.ask("range", distance="1", where=OTHER)).text
    await bot.courier.rest()
    assert arrived(stand_in, OTHER) == ["First", "Second", "Third"]


async def test_without_attach_files_a_post_keeps_its_text(stand_in, owe, after, monkeypatch):
    async def a_picture(mail, post):
        return (File("board.png", b"drawn"),)

    monkeypatch.setattr(Mail, "files_for", a_picture)
    stand_in.permissions[CHANNEL] = discord.Permissions(view_channel=True, send_messages=True).value
    await owe(CHANNEL, "Report")
    await after(seconds=1)
    (post,) = stand_in.posts[CHANNEL]
    assert post.text.startswith("**Report**\nboard.png is left out") and post.pings == [ANA]
