"""The pictures of games that are played through the service."""

import pytest

from skyref_bot.commands import board_views
from skyref_bot.model.reply import File, Post
from skyref_bot.pictures import picture
from skyref_bot.service.mail import Mail
from support.table import seated


@pytest.fixture
def scenes(monkeypatch):
    """What /board show was about to draw."""
    seen = []

    def drawn(scene):
        seen.append(scene)
        return File("board.png", b"")

    monkeypatch.setattr(board_views, "drawn", drawn)
    return seen


@pytest.fixture
async def table(tmp_path):
    async with seated(tmp_path) as table:
        await table.start(ana="3x Archer 20pts MV3; Troll 70pts W3 MV4", bo="Ogre 70pts W3 MV4; 2x Goblin 10pts MV3")
        await table.do("/board setup width:72 depth:48", "/board place unit:Archers at:10,10")
        await table.do("/board place unit:Troll at:60,5", ":as bo", "/board place unit:Ogre at:10,20")
        await table.do("/board place unit:Goblins at:60,40", ":as ana", "/done", ":as bo")
        yield table


async def test_it_shows_every_step_since_you_last_acted(table, scenes):
    await table.do("/board move unit:Ogre path:10,18 11,18", "/board move unit:Ogre path:11,16")
    await table.do("/wound unit:Archer 2", "/wound unit:Ogre")
    reply = await table.do(":as ana", "/board show")
    (scene,) = scenes
    assert [move.path for move in scene.moves] == [((10, 20), (10, 18), (11, 18), (11, 16))]
    assert [token.name for token in scene.fallen] == ["Archer 2"]
    assert {token.name: token.new_wounds for token, _ in scene.standing if token.new_wounds} == {"Ogre": 1}
    assert "ana: J5 Archer 2 (fallen) · J4 Archer 1 · J6 Archer 3 · J7 Troll\nbo: Y1 Ogre" in reply.text


@pytest.mark.parametrize("reader", ["ana", "bo", "cy"])
async def test_it_shows_every_model_and_crops_only_empty_ground(table, scenes, reader):
    await table.do("/board place unit:Goblins at:35,25", ":as ana", "/board place unit:Troll at:35,5", ":as bo")
    moved = await table.do("/board move unit:Ogre path:10,18")
    await table.do(f":as {reader}", f"/board show since:{moved.facts['entry'] - 1}", ":press Whole table")
    shown, whole = scenes
    assert shown.cropped and len(shown.in_window()) == 7
    assert not whole.cropped and whole.moves == shown.moves


async def test_a_close_up_leaves_the_rest_out(table, scenes):
    await table.do("/board show around:Troll")
    assert [token.name for token, _ in scenes[0].in_window()] == ["Troll"]


async def test_a_player_in_mid_move_sees_their_own_moves_and_since_picks_the_start(table, scenes):
    first = await table.do("/board move unit:Ogre path:10,18")
    await table.do("/board place unit:Goblins at:60,38", "/board show", f"/board show since:{first.facts['entry']}")
    assert [len(scene.moves) for scene in scenes] == [3, 2]


async def test_each_member_of_a_warband_is_drawn_along_its_own_path(tmp_path, scenes):
    async with seated(tmp_path) as table:
        await table.start("island", ana="3x Tank", bo="Gorgo")
        placed = await table.do("/board setup width:48 depth:32", "/board place unit:Tanks at:9,9")
        await table.do("/board move unit:Tanks path:9,11 11,11", f"/board show since:{placed.facts['entry']}")
    paths = [move.path for move in scenes[0].moves]
    assert len(set(paths)) == 3 and all(len(path) == 3 for path in paths)


async def test_an_undone_move_leaves_no_arrow(table, scenes):
    await table.do("/board move unit:Ogre path:10,18", "/board move unit:Ogre path:12,18 12,17", "/undo", "/board show")
    assert [move.path for move in scenes[0].moves] == [((10, 20), (10, 18))]


async def test_deployment_shows_the_whole_table(table, scenes):
    await table.do("/board show since:1")
    assert not scenes[0].cropped


async def test_a_stand_that_went_up_is_shown_where_it_stood(tmp_path, scenes):
    async with seated(tmp_path) as table:
        await table.start("triumph", ana="Eagle (Bad Horse) fly", bo="Spear")
        placed = await table.do("/board setup width:48 depth:32", "/board place unit:Eagle at:9,9")
        await table.do("/up stands:Eagle", f"/board show since:{placed.facts['entry']}")
    ((token, piece),) = scenes[0].departed
    assert (token.badge.up, piece.at, scenes[0].fallen) == (True, (9, 9), [])


@pytest.mark.parametrize(
    ("options", "error"),
    [("since:900", "no entry 900"), ("around:Ogre whole:true", "not both"), ("around:90,9", "off")],
)
async def test_bad_options_are_named(table, options, error):
    reply = await table.say(f"/board show {options}")
    assert reply.status == "invalid" and error in reply.text


async def picture_with(table, kind, **entries):
    """The alt text of a post's picture, once the post has been through the outbox."""
    game, mail = await table.game(), Mail(table.service)

    async def add():
        table.store.outbox.add(Post(kind, game.place, "News", game=game.id, board_at=game.entries, **entries))

    await table.store.transact(add)
    (file,) = await mail.files_for((await mail.due())[-1])
    return file.alt


async def test_a_post_shows_what_happened_since_an_entry(table):
    since = (await table.game()).entries
    await table.do("/board move unit:Ogre path:10,18", "/wound unit:Archer 2")
    alt = await picture_with(table, "nudge", board_since=since)
    assert "part of the table" in alt and "Moved: Ogre. Fallen: Archer 2." in alt


async def test_a_turn_report_is_titled_with_the_turn_that_finished_and_shows_all_of_it(table):
    await table.do("/wound unit:Archer 1", "/endturn", ":as ana", "/endturn")
    await table.do("/wound unit:Goblin 1", "/endturn", ":as bo", "/endturn")
    assert (await table.game()).match.turn == 3
    alt = await picture_with(table, "turn-report")
    assert alt.startswith("Chronopia, turn 2 of 6. A map of the table") and "Fallen: Goblin 1." in alt


async def test_a_hand_over_shows_the_readers_own_models_however_far_off(table, monkeypatch):
    scenes = []
    monkeypatch.setattr(picture, "drawn", lambda scene: scenes.append(scene) or File("board.png", b""))
    await table.do("/order text:Ogre move 2 south; done confirm:true")
    assert {"Ogre", "Archer 1", "Troll"} <= {token.name for token, _ in scenes[-1].in_window()}
