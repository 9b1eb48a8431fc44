"""A game's number reaches no further than its own server."""

import pytest

from skyref_bot.model.request import Place


@pytest.mark.parametrize(
    "line",
    ["/game end game:1 reason:mine now", "/game settle game:1 reverse:true reason:mine now", "/log game:1"],
)
async def test_a_moderator_cannot_reach_another_servers_game(table, line):
    await table.start("chronopia", "", "Drone 20pts", "Ogre 70pts W3")
    await table.do("/wound unit:Ogre", ":as bo", "/dispute entry:5 reason:out of reach")
    before, home = await table.game(), table.table.place

    table.table.place = Place("another server", home.channel)
    reply = await table.say(line, "mo moderator")
    assert (reply.status, "this server has no game 1" in reply.text) == ("invalid", True)

    table.table.place = home
    assert await table.game() == before
    assert (await table.say(line)).status == "ok"
