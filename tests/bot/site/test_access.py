"""Nobody gets in where they do not belong."""

import asyncio
import logging
import re

import pytest

from skyref_bot.config import Config, HostError, load
from skyref_bot.service.rate_limits import Allowance
from skyref_bot.service.timers import Timers
from skyref_bot.site.serving import serving
from support.requests import request
from support.table import seated
from support.touch import link

GETS, POSTS = ("view", "moments", "moments/1"), ("pick", "preview", "suggest", "confirm", "command")


async def statuses(ask, url):
    answers = [await ask(url, path) for path in GETS] + [await ask(url, path, {}) for path in POSTS]
    return {answer.status for answer in answers}


async def test_it_is_off_unless_the_host_turns_it_on(tmp_path):
    assert (Config().web_url, Config().web_host_and_port) == ("", ("127.0.0.1", 8080))
    async with seated(tmp_path) as table:
        await table.start()
        reply = await table.say("/board open")
    assert (reply.status, reply.facts) == ("refused", {})


@pytest.mark.parametrize("line", ['web_url = "example.org"', 'web_url = "https://x.org/#a"', 'web_listen = "8080"'])
def test_a_wrong_address_is_named(tmp_path, line):
    (file := tmp_path / "config.toml").write_text(line)
    with pytest.raises(HostError, match=f"{line.split()[0]} .* like"):
        load(file)


async def test_a_port_in_use_is_the_host_s_to_mend(table):
    port = int(table.url.rpartition(":")[2].strip("/"))
    with pytest.raises(HostError, match="cannot listen"):
        async with serving(table.service, table.limiter, "127.0.0.1", port):
            pass


async def test_a_link_is_private_and_leaves_no_entry(table, game):
    before = (await table.game()).entries
    reply = await table.say("/board open", "ana")
    assert reply.private and reply.links[0]["url"] == reply.facts["url"]
    assert (await table.game()).entries == before


async def test_a_link_altered_anywhere_gets_nowhere(game, ask):
    address, _, ticket = game.ana.partition("#")
    for place, sign in enumerate(ticket):
        altered = f"{address}#{ticket[:place]}{'1' if sign == '0' else '0'}{ticket[place + 1 :]}"
        assert (await ask(altered, "view")).status == 401, place
    assert await statuses(ask, game.ana[:-1]) == await statuses(ask, address) == {401}
    assert (await ask(game.ana, "view")).status == 200


async def test_a_link_expires(table, game, ask):
    await table.do(":wait 6d")
    assert (await ask(game.ana, "view")).status == 200
    await table.do(":wait 1d")
    assert await statuses(ask, game.ana) == {401}


async def test_withdrawing_stops_one_seat_s_links_at_once(table, game, ask):
    waiting = asyncio.create_task(ask(game.ana, f"view?after={(await table.game()).entries}"))
    await ask(game.ana, "view")
    await table.do(":as ana", "/board withdraw")
    assert (await waiting).status == 401
    assert (await ask(await link(table, "ana"), "view")).status == 200
    assert await statuses(ask, game.ana) == {401}
    assert [(await ask(url, "view")).status for url in (game.bo, game.watcher)] == [200, 200]


async def test_only_players_and_moderators_withdraw_watchers_links(table, game, ask):
    assert (await table.say("/board withdraw watchers:true", "cy")).status == "refused"
    await table.do(":as di moderator", "/board withdraw watchers:true")
    assert [(await ask(url, "view")).status for url in (game.ana, game.watcher)] == [200, 401]


async def test_links_outlast_a_restart_but_not_a_restore(table, game, ask):
    table.store.db.loaded = False
    await table.game()
    assert (await ask(game.ana, "view")).status == 200
    await Timers(table.service).reseal_everything()
    assert (await ask(game.ana, "view")).status == 401


async def test_a_watcher_can_change_nothing(table, game, ask):
    before = await table.game()
    for url in (game.watcher, await link(table, "ana", "watch:true")):
        assert [(await ask(url, path, await game.walk())).status for path in ("preview", "confirm")] == [403, 403]
        looked = await ask(url, "pick", {"units": [game.ids["Gorgo"]], "target": game.ids["Tank 1"]})
        assert looked.json["offers"] == [] and "apart" in looked.json["look"]["answer"]
    assert (await table.game()).last_hash == before.last_hash


async def test_a_seat_cannot_move_the_other_s_models_or_make_up_a_tap(table, game, ask):
    before = await table.game()
    ana_s_done = (await ask(game.ana, "view")).json["seat"]["offers"][0]["step"]
    for step in (*(await game.walk())["steps"], ana_s_done, {"kind": "tap", "key": "/game end"}):
        answer = (await ask(game.bo, "confirm", await game.walk() | {"steps": [step]})).json
        assert not answer["ok"], answer
    assert (await table.game()).position == before.position


async def test_a_link_does_not_reach_the_channel_s_next_game(table, game, ask):
    await table.do(":as ana", "/game concede")
    await table.start("other", ana="Secret weapon 5pts")
    await table.do("/board setup width:20 depth:20", "/board deploy")
    before, view = await table.game(), (await ask(game.ana, "view")).json
    assert view["title"].startswith("Monster Island") and "Secret" not in str(view)
    draft = {"steps": [{"kind": "words", "text": "done"}], "id": "first draft"}
    for at in (view["at"], before.position_at):
        assert not (await ask(game.ana, "confirm", draft | {"at": at})).json["ok"]
    assert (await table.game()).last_hash == before.last_hash


async def test_no_answer_holds_an_id_a_seal_or_standing_orders(table, ask, caplog):
    caplog.set_level(logging.DEBUG, "skyref_bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    ana, bo, channel = "111111111111111111", "222222222222222222", "333333333333333333"

    async def say(line, who):
        sent = request(line, who, channel)
        sent = sent.__class__(f"4444444444444{sent.id}", sent.person.but(name="Someone"), sent.place, sent.action)
        reply = await table.service.execute(sent)
        assert reply.status == "ok", reply.text
        return reply

    await say(f"/game new system:chronopia opponent:@{bo}", ana)
    await say("/game join", bo)
    await say("/board setup", ana)
    for who in (ana, bo):
        await say("/army add list:Spearman 18pts CC11 DAM9 LD11 AR17 MV3 SZ2", who)
        await say("/board deploy", who)
    url = (await say("/board open", ana)).facts["url"]
    game = await table.store.transact(lambda: table.store.games.numbered(1))
    draft = {"steps": [{"kind": "words", "text": "J1 3 north"}], "id": "first draft", "at": game.position_at}

    async def everything():
        answers = [await ask(url, path) for path in ("view", *(f"moments/{n + 1}" for n in range(7)))]
        answers += [await ask(url, path, draft | {"units": [1], "target": 2}) for path in ("pick", "preview")]
        assert {answer.status for answer in answers} == {200}
        return [answer.text for answer in answers]

    before = await everything()
    await say("/chronopia orders order:decline always", bo)
    assert await everything() == before
    seen = "".join([url, *before, (await ask(url, "confirm", draft)).text])
    assert not re.search("111111111111|222222222222|333333333333|444444444444|[0-9a-f]{64}", seen)
    assert url[-32:] not in caplog.text


async def test_every_answer_carries_the_strict_policy(table, ask):
    for path in ("", "page/main.js", "api/view", "missing", "page/../serving.py"):
        async with ask.session.get(table.url + path) as response:
            assert response.status == {"": 200, "page/main.js": 200, "api/view": 401}.get(path, 404)
            policy = response.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'") and "unsafe" not in policy
            assert response.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ({"steps": [{"kind": "words", "text": "x" * 40_000}]}, 413, "32 KB"),
        ({"steps": [{"kind": "words", "text": "done"}] * 101}, 400, "100"),
        ({"steps": [{"kind": "place", "units": [1], "at": [1e99, 0]}]}, 400, "at"),
        ({"steps": [{"kind": "wound"}]}, 400, "steps.0"),
        ([], 400, "the request"),
        ({"steps": [{"kind": "place", "units": [999], "at": [1, 1]}]}, 200, "no longer in this game"),
        ({"steps": [{"kind": "terrain", "name": "A", "terrain": "hill", "points": [[1, 1]]}]}, 200, "three corners"),
        ({"steps": [{"kind": "clear", "name": "A"}, {"kind": "words", "text": "done"}]}, 200, "separately"),
    ],
)
async def test_bad_input_is_named(game, ask, body, status, says):
    answer = await ask(game.ana, "preview", body)
    assert answer.status == status and says in answer.text


async def test_the_allowance_is_the_one_that_discord_spends(table, game, ask):
    table.limiter.commands = Allowance(1, "commands")
    assert table.limiter.commands.spend("ana") is None
    answer = await ask(game.ana, "confirm", await game.walk())
    assert answer.status == 429 and "1 a minute" in answer.text
    assert (await ask(game.bo, "confirm", await game.walk())).status == 200
