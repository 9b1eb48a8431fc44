"""A first practice game says what to try."""

import pytest

from skyref_bot.commands.practice.coaching import tip_in
from skyref_rules import referee
from skyref_rules.coaching.tips import tip_for
from skyref_rules.orders.preview import checked
from skyref_rules.orders.reading import read_order


@pytest.fixture
async def ana(table):
    await table.do(":as ana")
    return table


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


async def test_a_tip_names_the_enemy_that_its_order_attacks(ana):
    await ana.start("triumph", ana="King (Knights) general; Scout (Light Foot)", bo="Chief (Warband); Lancer (Knights)")
    await ana.do(
        "/board setup", "/board place unit:Chief at:10,11 facing:S", "/board place unit:Lancer at:12,11 facing:S"
    )
    await ana.do(":as ana", "/board place unit:King at:10,10", "/board place unit:Scout at:12,10")
    await ana.do("/ready", ":as bo", "/ready")
    state = referee.state_of((await ana.game()).position, 0)
    tip = tip_for(state, tried=("move", "up", "down"))
    (attack,) = checked(state, read_order(tip.order, state)).attacks
    attacker, target = (state.battle.unit(unit).name for unit in attack)
    assert str(tip.advice).startswith(f"Fight {target} with {attacker}.")
