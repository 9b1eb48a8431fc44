"""A first practice game says what to try."""

import pytest

from skyref_bot.commands.practice.coaching import tip_in
from support.table import seated


@pytest.fixture
async def ana(tmp_path, monkeypatch):
    async with seated(tmp_path) as players:
        players.seed_the_dice(monkeypatch)
        await players.do(":as ana")
        yield players


def tips_in(reply):
    texts = [reply.text, *(post["text"] for post in reply.posts)]
    return [line for text in texts for line in text.splitlines() if line.startswith("Try this:")]


@pytest.mark.parametrize(
    ("terms", "lesson", "section"),
    [
        ("system:chronopia", "swoop", "“Swooping Attacks”"),
        ("system:triumph", "up", "“Up”"),
        ("system:island", "fly", "“Flight changes”"),
        ("system:other", "attack", ""),
    ],
)
async def test_following_the_tips_leads_through_each_games_best_lesson(ana, terms, lesson, section):
    reply = await ana.do(f"/practice level:easy {terms}")
    for _ in range(8):
        before, tips = await ana.game(), tips_in(reply)
        tip = tip_in(before, 0)
        reply = await ana.do(":press Show me" if tip and tip.order else "/hint", ":press Confirm")
        if lesson in (await ana.game()).notes.lessons_tried:
            assert len(tips) == 1 and section in tips[0] and tip.order in tips[0]
            return
    pytest.fail(f"{lesson} never came up")


async def test_a_lesson_is_learnt_however_it_is_done_and_only_by_the_player(ana):
    await ana.do("/practice system:other", "/done")
    assert (await ana.game()).notes.lessons_tried == ()
    reply = await ana.do("/board move unit:Walker path:1 south")
    assert (await ana.game()).notes.lessons_tried == ("move",)
    assert not any("Move " in tip for tip in tips_in(reply))


async def test_only_a_players_first_game_of_a_system_coaches_unless_they_say(ana):
    games = [
        ("ana", "system:other", True),
        ("ana", "system:other", False),
        ("ana", "system:other coach:true", True),
        ("ana", "system:island", True),
        ("bo", "system:other", True),
        ("cy", "system:other coach:false", False),
    ]
    for number, (who, terms, is_coached) in enumerate(games):
        reply = await ana.do(f":as {who}", f":in channel{number}", f"/practice {terms}")
        assert bool(tips_in(reply)) == is_coached, (who, terms)
