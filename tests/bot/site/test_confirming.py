"""A Confirm goes through the service, once, and the channel hears of it."""

import asyncio
import json
import re
import sys
from dataclasses import replace

import aiohttp
import pytest

from skyref_bot.model.request import Page
from skyref_rules.play.moves import Move
from support.hosting import free_port, running
from support.interactions import BO, CHANNEL
from support.requests import request
from support.stand_in import standing_in, until
from support.touch import lay_out, link


async def gorgo_at(table, game):
    return (await table.game()).battle.board.piece(game.ids["Gorgo"]).at


async def test_a_preview_stores_nothing(table, game, ask):
    before = await table.game()
    preview = (await ask(game.ana, "preview", await game.walk())).json
    assert preview["refusal"] is None and preview["scene"]["moves"][0]["path"] == [[10, 5], [10, 9]]
    too_far = (await ask(game.ana, "preview", await game.walk((20, 5)))).json
    assert "Move is 7" in too_far["refusal"]["answer"]
    assert await table.game() == before


async def test_the_channel_gets_the_one_message_that_order_gives(table, game, ask):
    woken = []
    table.service.wake_courier = lambda: woken.append(True)
    assert (await ask(game.ana, "confirm", await game.walk())).json["ok"]
    (post,) = (await table.say("")).posts
    assert woken and len(post["files"]) == 1 and await gorgo_at(table, game) == (10, 9)
    typed = await table.do(":as ana", "/undo", "/order text:Gorgo move to 10,9 confirm:true")
    assert post["text"].splitlines()[0] == typed.text.splitlines()[0]
    assert post["buttons"] == typed.buttons


async def test_a_confirm_sent_twice_acts_once(table, game, ask):
    draft = await game.walk()
    answers = await asyncio.gather(ask(game.ana, "confirm", draft), ask(game.ana, "confirm", draft))
    assert sorted("already" in answer.json["answer"] for answer in answers) == [False, True]
    assert len((await table.say("")).posts) == 1
    assert (await ask(game.ana, "preview", draft)).json == {"already": True}


async def test_a_confirm_from_a_stale_page_is_refused(table, game, ask):
    draft = await game.walk()
    await table.do(":as ana", "/mark units:Gorgo mark:angry")
    answer = (await ask(game.ana, "confirm", draft)).json
    assert answer["stale"] and not answer["ok"] and await gorgo_at(table, game) == (10, 5)


async def test_the_service_itself_refuses_a_page_that_is_overtaken_in_the_queue(table, game):
    now = await table.game()
    for page in (Page(now.id, now.position_at - 1), Page(now.id + 1, now.position_at)):
        assert (await table.service.execute(replace(request("/done"), page=page))).facts == {"stale": True}


async def test_changes_to_the_table_are_one_entry_and_in_play_one_proposal(table, game, ask):
    wood = {"kind": "terrain", "name": "Wood", "terrain": "woods", "points": [[25, 10]], "radius": 3}
    shift = {"kind": "place", "units": [game.ids["Gorgo"]], "at": [4, 4]}
    await table.do(":as ana", "/done")
    assert (await ask(game.ana, "confirm", await game.walk() | {"steps": [wood, shift]})).json["ok"]
    (post,) = (await table.say("")).posts
    assert "Wood" in post["text"] and "Gorgo at 4,4" in post["text"] and post["pings"] == ["bo"]
    assert await gorgo_at(table, game) == (10, 5)

    agree = next(
        offer
        for offer in (await ask(game.bo, "view")).json["seat"]["questions"][0]["answers"]
        if offer["label"] == "Agree"
    )
    assert (await ask(game.bo, "confirm", await game.walk() | {"steps": [agree["step"]]})).json["ok"]
    assert await gorgo_at(table, game) == (4, 4) and len((await table.game()).battle.board.terrain) == 1


async def test_real_dice_are_given_with_the_confirm(table, ask):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tank 1": "10,7"}}, ready=False)
    await table.do(":as ana", "/game set setting:dice value:own", ":as bo", "/agree")
    url = await link(table, "ana")
    draft = {"steps": [{"kind": "words", "text": "Gorgo attack Tank 1"}], "id": "first draft", "rolled": "1 1 1"}
    assert (await ask(url, "view")).json["seat"]["own_dice"]
    assert (await ask(url, "confirm", draft | {"at": (await table.game()).position_at})).json["ok"]
    assert (await table.game()).notes.last_roll.faces == (1, 1, 1)


async def test_a_confirm_with_declared_dice_is_posted_before_its_result(table, ask):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tank 1": "10,7"}}, ready=False)
    await table.do(":as ana", "/game set setting:dice value:declared", ":as bo", "/agree")
    url, at = await link(table, "ana"), (await table.game()).position_at
    draft = {"steps": [{"kind": "words", "text": "Gorgo attack Tank 1"}], "id": "first draft", "at": at}
    assert (await ask(url, "preview", draft)).status == 200 and not (await table.say("")).posts
    assert (await ask(url, "confirm", draft)).json["ok"]
    declaration, *_, result = (await table.say("")).posts
    assert "Tank 1" in declaration["text"] and result["kind"] == "notice"
    assert declaration["text"].endswith((await table.say("/verify roll:1")).receipt["salt"])


async def test_the_replay_goes_back_to_each_change(game, ask):
    await ask(game.ana, "confirm", await game.walk())
    entries = (await ask(game.watcher, "moments")).json
    first, last = [(await ask(game.watcher, f"moments/{n}")).json for n in (entries[0], entries[-1])]
    assert first["scene"] is None and last["scene"]["moves"][0]["path"] == [[10, 5], [10, 9]]
    assert (await ask(game.watcher, "moments/999")).status == 400


async def test_play_serves_the_page_while_it_waits_for_a_line(tmp_path):
    options = ["play", "--web", "--port", "0", "--json", "--database", str(tmp_path / "t.db"), "--files", str(tmp_path)]
    pipe, program = asyncio.subprocess.PIPE, "from skyref_bot.cli import main; main()"
    play = await asyncio.create_subprocess_exec(sys.executable, "-c", program, *options, stdin=pipe, stdout=pipe)
    try:
        for line in ("/game new system:other opponent:@bo", "/board open"):
            play.stdin.write(f"{line}\n".encode())
            reply = json.loads(await play.stdout.readline())
        address, _, ticket = reply["facts"]["url"].partition("#")
        assert address.startswith("http://127.0.0.1:")
        async with aiohttp.request("GET", f"{address}api/view", headers={"Authorization": f"Bearer {ticket}"}) as view:
            assert (await view.json())["players"] == ["you", "bo"]
    finally:
        play.stdin.close()
        assert await play.wait() == 0


async def test_the_running_bot_posts_a_confirm_on_discord(tmp_path):
    listen = f"127.0.0.1:{free_port()}"
    settings = {"web_url": "https://table.example.org/skyref", "web_listen": listen, "log_level": "debug"}
    async with standing_in() as stand_in, running(stand_in, tmp_path, **settings) as host:
        await (await stand_in.slash("game new", system="other", opponent=BO))
        await (await stand_in.slash("game join", BO))
        await (await stand_in.slash("army add", list="Sherman 60pts"))
        await (await stand_in.slash("board setup"))
        await (await stand_in.slash("board deploy"))
        opened = await (await stand_in.slash("board open"))
        ticket = re.search(r"https://table\.example\.org/skyref/#([-.0-9a-f]+)", str(opened.body))[1]
        async with aiohttp.ClientSession(f"http://{listen}", headers={"Authorization": f"Bearer {ticket}"}) as page:
            at = (await (await page.get("/api/view")).json())["at"]
            draft = {"steps": [{"kind": "words", "text": "Sherman 3 north"}], "id": "first draft", "at": at}
            assert (await (await page.post("/api/confirm", json=draft)).json())["ok"]
        await until(lambda: stand_in.posts[CHANNEL])
        (post,) = stand_in.posts[CHANNEL]
        assert opened.private and "Sherman" in post.text and post.files
        assert ticket not in host.output


async def test_a_confirm_declares_and_the_other_page_answers(table, ask):
    """The opponent's page is asked about an interrupt, and their answer lets the order run."""
    foot = "CC11 DAM9 LD11 AR17 MV3 SZ2"
    flyer, archer = "Drone 22pts SZ2 CC10 DAM9 LD10 AR16 alt2", f"Archer 22pts {foot} RC12 range9/20/27 interrupt"
    await table.start(ana=flyer, bo=archer)
    await table.do("/board setup", "/board place unit:Drone at:10,10", ":as bo", "/board place unit:Archer at:10,14")
    ana, bo = await link(table, "ana"), await link(table, "bo")
    drone, archer = map((await table.game()).battle.find, ("Drone", "Archer"))

    async def choose(url, offers, label):
        step = next(offer["step"] for offer in offers if offer["label"].startswith(label))
        draft = {"steps": [step], "id": f"chose {label}", "at": (await table.game()).position_at}
        assert (await ask(url, "confirm", draft)).json["ok"]

    await choose(ana, (await ask(ana, "pick", {"units": [drone.id], "target": archer.id})).json["offers"], "Swoop")
    assert (await table.game()).notes.last_roll is None
    await choose(bo, (await ask(bo, "view")).json["seat"]["questions"][0]["answers"], "Decline")
    assert (await table.game()).notes.last_roll.seat == 0


async def test_standing_still_is_a_tap_and_its_message_comes_first(table, ask):
    await lay_out(table, "chronopia", {"ana": {"Guard": "10,5"}, "bo": {"Archers": "10,18"}})
    seat = (await table.game()).waiting_on
    url = await link(table, ("ana", "bo")[seat])
    (band,) = (await ask(url, "view")).json["seat"]["warbands"]
    offers = (await ask(url, "pick", {"units": band["units"]})).json["offers"]
    step = next(offer["step"] for offer in offers if offer["label"] == "Stand still")
    draft = {"steps": [step], "id": "first draft", "at": (await table.game()).position_at}
    assert (await ask(url, "confirm", draft)).json["ok"]
    assert (await table.game()).waiting_on == 1 - seat
    posts = (await table.say("")).posts
    assert posts[0]["kind"] == "notice" and [("bo", "ana")[seat]] in [post["pings"] for post in posts]


async def test_any_other_wargame_is_dragged_too(table, ask):
    await lay_out(table, "other", {"ana": {"Sherman": "10,5"}}, ready=False)
    url, game = await link(table, "ana"), await table.game()
    (sherman,) = game.battle.side(0)
    step = {"kind": "move", "units": [sherman.id], "path": [[14, 5], [14.25, 9]], "facing": 90}
    assert (await ask(url, "confirm", {"steps": [step], "id": "first draft", "at": game.position_at})).json["ok"]
    piece = (await table.game()).battle.piece(sherman)
    assert (piece.at, piece.facing) == ((14.25, 9), 90)


async def offered_attack(table, ask):
    await lay_out(table, "island", {"ana": {"Gorgo": "10,5"}, "bo": {"Tank 1": "10,7"}}, ready=False)
    url, battle = await link(table, "ana"), (await table.game()).battle
    picked = await ask(url, "pick", {"units": [battle.find("Gorgo").id], "target": battle.find("Tank 1").id})
    return url, next(offer["step"] for offer in picked.json["offers"] if offer["label"].startswith("Attack"))


async def test_an_offered_step_is_carried_out(table, ask):
    url, step = await offered_attack(table, ask)
    draft = {"steps": [step, {"kind": "done"}], "id": "first draft", "at": (await table.game()).position_at}
    assert (await ask(url, "preview", draft)).json["lines"][1:] == ["done"]
    assert (await ask(url, "confirm", draft)).json["ok"]
    assert (await table.game()).seal.rolls == 1


async def test_an_offered_step_cannot_be_altered_or_used_by_another_seat(table, ask):
    url, step = await offered_attack(table, ask)
    task = json.loads(step["task"])
    task["action"]["fields"]["modifier"] = 20
    draft = {"id": "first draft", "at": (await table.game()).position_at}
    for sender, sent in ((url, step | {"task": json.dumps(task)}), (await link(table, "bo"), step)):
        answer = await ask(sender, "confirm", draft | {"steps": [sent]})
        assert answer.status == 400 and "not offered" in answer.text
    assert (await table.game()).seal.rolls == 0


async def test_typed_words_go_on_from_a_drag(game, ask):
    draft = await game.walk()
    draft["steps"].append({"kind": "words", "text": "mark angry"})
    assert (await ask(game.ana, "preview", draft)).json["lines"] == ["Gorgo walk to 10,9", "Gorgo mark angry"]


@pytest.mark.parametrize("to", [(10, 9), (10, 30)], ids=["allowed", "refused"])
async def test_a_drag_is_judged_once(game, ask, monkeypatch, to):
    judged, rule = [], Move.rule
    monkeypatch.setattr(Move, "rule", lambda move, *rest: judged.append(move) or rule(move, *rest))
    answer = await ask(game.ana, "preview", await game.walk(to))
    assert (len(judged), bool(answer.json["refusal"])) == (1, to == (10, 30))


async def test_a_drag_cannot_set_what_its_game_has_no_words_for(game, ask):
    draft = await game.walk()
    draft["steps"][0]["altitude"] = 5
    assert "no such move" in (await ask(game.ana, "preview", draft)).json["refusal"]["answer"]
