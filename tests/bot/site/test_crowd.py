"""Pages that wait for news, and watchers who might crowd out the players."""

import asyncio

from skyref_bot.site import crowd


async def waiting(table, ask, url):
    """A page that is waiting at the server. It is the one of two that was not told to ask again."""
    after = f"view?after={(await table.game()).entries}"
    (turned_away,), (held,) = await asyncio.wait(
        [asyncio.create_task(ask(url, after)) for _ in range(2)], return_when=asyncio.FIRST_COMPLETED
    )
    assert (turned_away.result().status, turned_away.result().headers["Retry-After"]) == (204, "5")
    return held


def test_watchers_leave_half_of_a_tunnel_to_the_players():
    assert crowd.MOST_WAITING_WATCHERS + crowd.MOST_WATCHERS_ANSWERED <= 100
    assert crowd.MOST_WAITING + crowd.MOST_WATCHERS_ANSWERED < 200


async def test_watchers_who_find_no_room_ask_again_and_players_still_wait(table, game, ask, monkeypatch):
    monkeypatch.setattr(crowd, "MOST_WAITING_WATCHERS", 1)
    monkeypatch.setattr(crowd, "MOST_WAITING_A_SEAT", 1)
    watcher, bo = await waiting(table, ask, game.watcher), await waiting(table, ask, game.bo)
    monkeypatch.setattr(crowd, "MOST_WATCHERS_ANSWERED", 0)
    assert [(await ask(url, "moments")).status for url in (game.watcher, game.ana)] == [429, 200]
    await table.do(":as ana", "/done")
    assert [(await page).json["prompt"]["text"] for page in (watcher, bo)] == ["Waiting for bo", "Your move"]


async def test_a_closed_page_stops_counting_at_once(table, game, ask, monkeypatch):
    monkeypatch.setattr(crowd, "MOST_WAITING_A_SEAT", 1)
    monkeypatch.setattr(crowd, "LONGEST_WAIT", 600)
    (await waiting(table, ask, game.bo)).cancel()
    for _ in range(2):
        await ask(game.bo, "moments")  # By now the server has heard that it hung up.
    reopened = await waiting(table, ask, game.bo)
    await table.do(":as ana", "/done")
    assert (await reopened).status == 200
