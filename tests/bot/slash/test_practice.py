"""Practice games in simcord."""

import pytest
from simcord import UserHandle

pytestmark = pytest.mark.simcord(settle_timeout=60)
RAIDERS = "2x Raider 15pts move4 save5+ attack(Axe dice2 hit3+)"


async def settled(club, service):
    await service.computer.rest()
    await club.env.bot.courier.rest()


async def test_a_practice_game_opens_in_a_thread_where_the_opponent_answers(club, service):
    await club.ana.slash(club.table, "practice", system="other", list=RAIDERS)
    await settled(club, service)
    (thread,) = club.table.threads
    assert "against Skyref" in thread.last_message.content

    await club.ana.slash(thread, "done")
    await settled(club, service)
    assert "Skyref: " in thread.last_message.content
    assert "Try this: Move Raiders" in thread.last_message.content
    assert thread.last_message.raw_mentions == [club.ana.id]


async def test_the_bots_own_user_is_the_opponent(club, service):
    await club.ana.slash(
        club.table, "game new", system="other", opponent=UserHandle(club.env, club.env.backend.bot_user)
    )
    await settled(club, service)
    assert "Skyref is in" in club.table.last_message.content
