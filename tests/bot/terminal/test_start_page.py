"""The start page's server, and how the program leads to it."""

import asyncio
import re
import signal
import socket
import sys
from types import SimpleNamespace

import aiohttp
import pytest

from skyref_bot.config import HostError
from skyref_bot.terminal import web
from skyref_rules.registry import GAMES
from support.program import environment, skyref
from support.stand_in import until
from support.table import seated
from support.touch import served

ORCS = "2x Orc 20pts CC11 DAM9 LD11 AR17 MV4 SZ2"


@pytest.fixture
async def start(tmp_path):
    async with seated(tmp_path) as table, web.on_the_web(table.table, 0) as link, aiohttp.ClientSession() as session:
        address, _, own_secret = link.partition("#")

        async def ask(path, body=None, secret=own_secret):
            method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {secret}"}
            async with session.request(method, address + path, json=body, headers=headers) as response:
                return SimpleNamespace(**await response.json() | {"status": response.status})

        async def seats(url):
            """The players of the game that a link leads to, for each ticket that it has."""
            return [(await ask("../api/view", secret=ticket)).players for ticket in url.partition("#")[2].split("+")]

        yield SimpleNamespace(ask=ask, seats=seats, table=table)


@pytest.mark.parametrize("system", GAMES)
async def test_one_request_seats_the_player_against_skyref(start, system):
    begun = await start.ask("api/games", {"system": system, "level": "hard"})
    assert await start.seats(begun.url) == [["Player", "Skyref"]]
    await start.table.do(":in browser-1")
    game = await start.table.game()
    assert (game.battle.system, game.notes.practice, game.match.refereed) == (system, "hard", True)
    assert game.match.terms.turns


async def test_two_players_get_a_ticket_each_and_their_own_lists(start):
    begun = await start.ask("api/games", {"system": "chronopia", "two_players": True, "friends_list": ORCS})
    assert await start.seats(begun.url) == [["Player 1", "Player 2"]] * 2
    await start.table.do(":in browser-1")
    game = await start.table.game()
    assert (game.computer, len(game.battle.side(0)), len(game.battle.side(1))) == (None, 8, 2)


async def test_at_one_screen_a_proposal_calls_for_the_other_player(start):
    begun = await start.ask("api/games", {"system": "other", "two_players": True})
    ticket = begun.url.rpartition("+")[2]
    await start.table.do(":in browser-1")
    for line, needed in ("/game set setting:claims value:agreed", 1), (":as Player 2", 1), ("/agree", 0):
        await start.table.do(line)
        assert (await start.ask("../api/view", secret=ticket)).needed == needed


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"system": "chronopia", "list": "Orc 20pts"}, "AR and MV for Orc"),
        ({"system": "chronopia", "two_players": True, "friends_list": "Orc CC1 CC2"}, "Player 2's list"),
        ({"system": "other", "list": "5x Marine 20pts"}, "no moves or attacks"),
        ({"system": "triumph", "list": "300x Spear"}, "no room"),
        ({"system": "chronopia", "list": "Orc\n" * 9000}, "32 KB"),
        ({"system": "chess"}, "system"),
    ],
)
async def test_bad_terms_name_the_cause_and_start_nothing(start, terms, cause):
    refused = await start.ask("api/games", terms)
    assert cause in refused.error and "/" not in refused.error
    assert (await start.ask("api/choices")).unfinished == []


async def test_unfinished_games_are_offered_until_they_end(start):
    await start.table.do("/practice system:island")
    await start.ask("api/games", {"system": "other"})
    choices = await start.ask("api/choices")
    assert [game["game"] for game in choices.unfinished] == [2, 1]
    assert [system["name"] for system in choices.systems if not system["coach"]] == ["island", "other"]
    assert await start.seats((await start.ask("api/games/1", {})).url) == [["you", "Skyref"]]
    await start.table.do("/game concede")
    assert (await start.ask("api/games/1", {})).status == 404
    await start.table.do(":wait 8d")
    assert (await start.ask("api/choices")).unfinished == []


async def test_the_terminal_hears_of_a_browsers_game_only_in_its_channel(start):
    await start.ask("api/games", {"system": "other"})
    await start.table.do(":in browser-1")
    assert (await start.table.do("/done")).posts
    await start.table.do(":in table")
    assert (await start.table.do(":wait 8d")).posts == []


@pytest.mark.parametrize("secret", ["", "a guess", "é"])
async def test_nothing_is_told_or_done_without_the_links_secret(start, secret):
    await start.table.do("/practice")
    requests = {"api/choices": None, "api/tables/other": None, "api/games": {"system": "other"}, "api/games/1": {}}
    for path, body in requests.items():
        assert (await start.ask(path, body, secret)).status == 401
    assert len((await start.ask("api/choices")).unfinished) == 1


async def test_a_hosted_table_has_no_start_page(tmp_path):
    async with served(tmp_path) as table:
        for path in "start/", "start/start.js", "start/api/choices":
            async with aiohttp.request("GET", table.url + path) as response:
                assert response.status == 404


async def test_a_busy_port_gives_way_unless_it_was_asked_for(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(web, "USUAL_PORT", port)
        async with seated(tmp_path) as players:
            async with web.on_the_web(players.table, None) as link, aiohttp.request("GET", link) as response:
                assert response.status == 200 and response.url.port != port
            with pytest.raises(HostError, match=str(port)):
                await web.on_the_web(players.table, port).__aenter__()


@pytest.fixture
def browser(tmp_path):
    """A program that only writes down the link that it is given."""
    program = tmp_path / "www-browser"
    program.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opening" && mv "{tmp_path}/opening" "{tmp_path}/opened"\n')
    program.chmod(0o755)
    return SimpleNamespace(program=str(program), opened=tmp_path / "opened")


async def test_with_nobody_to_type_it_opens_the_page_and_serves_until_stopped(tmp_path, browser):
    run = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from skyref_bot.cli import main; main()", "run", "--or-play"),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        cwd=tmp_path,
        env=environment(tmp_path, BROWSER=browser.program),
    )
    try:
        await until(browser.opened.exists)
        link = browser.opened.read_text().strip()
        async with aiohttp.request("GET", link) as response:
            assert "Start the game" in await response.text()
    finally:
        run.send_signal(signal.SIGINT)
        printed, _ = await run.communicate()
    assert run.returncode == 0 and link in printed.decode()


@pytest.mark.parametrize(("flags", "typed"), [(["--json"], ""), ([], "/roll\n")])
def test_a_script_is_given_the_link_and_no_browser(tmp_path, browser, flags, typed):
    done = skyref(tmp_path, "play", "--web", "--port", 0, *flags, typed=typed, BROWSER=browser.program)
    assert done.returncode == 0 and not browser.opened.exists()
    assert re.search(r"http://127\.0\.0\.1:\d+/start/#\S+", done.stderr if flags else done.stdout)


async def test_a_game_with_no_practice_armies_is_not_listed_and_skyref_declines_it(start, monkeypatch):
    monkeypatch.setattr(type(GAMES["island"]), "practice_armies", ("", ""))
    assert [system["name"] for system in (await start.ask("api/choices")).systems] == ["chronopia", "triumph", "other"]
    for line in "/practice system:island", "/game new system:island opponent:@Skyref":
        assert "I cannot play Monster Island" in (await start.table.say(line)).text
