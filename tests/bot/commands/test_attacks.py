"""Attacks played by button on the bot's dice. Each game has its own seal, so these hold whatever is rolled."""

from fractions import Fraction

import pytest

GAMES = range(4)
ATTACKS = 12
STEPS = {"Roll Brace", "Roll Counter-charge", "Roll counter-attack", "Roll swoop", "Roll charge", "Armour", "LD test"}


def next_step(reply):
    steps = STEPS.intersection(reply.buttons)
    assert len(steps) <= 1, reply.buttons
    return min(steps, default=None)


async def fact(table, line, name):
    return (await table.say(line)).facts[name]


async def press(table, label):
    """Take a step, which an onlooker cannot take, and which rolls once."""
    rolls = await fact(table, "/status", "rolls")
    refusal = await table.say(f":press {label}", "cy")
    assert (refusal.status, refusal.private, refusal.receipt) == ("refused", True, None)
    reply = await table.say(f":press {label}", ("ana", "bo")[rolls % 2])
    assert reply.status == "ok", reply.text
    assert reply.receipt
    again = await table.say(f":press {label}", "ana")
    assert (again.status == "ok", again.receipt) == (False, None)
    assert await fact(table, "/status", "rolls") == rolls + 1
    return reply


def wounded(reply):
    """A blow by button tests armour in the same roll, and only if it hit."""
    assert ("saved" in reply.facts) == reply.facts["hit"]
    return reply.facts.get("saved") is False


async def assert_settled(table, **vp):
    assert (await table.say("/chronopia resolve")).status == "refused"
    assert {name: Fraction(score) for name, score in (await fact(table, "/status", "vp")).items()} == vp


@pytest.mark.parametrize("game", GAMES)
async def test_a_hit_leads_to_armour_and_a_wound_to_vp(table, game):
    await table.start(ana="Soul Flayer CC15 DAM12 alt5", bo="Ogre 500pts W20 SZ5 AR20")
    wounds = 0
    for _ in range(ATTACKS):
        reply = await table.do("/swoop attacker:Soul Flayer target:Ogre moved:2")
        assert reply.receipt
        assert next_step(reply) == ("Armour" if reply.facts["hit"] else None)
        assert (await table.say("/undo")).status == "refused"
        if reply.facts["hit"]:
            reply = await press(table, "Armour")
            assert next_step(reply) is None
            wounds += not reply.facts["saved"]
        await assert_settled(table, ana=Fraction(wounds, 2), bo=0)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("attack", "trait", "reaction"),
    [("swoop", "brace", "Brace"), ("charge", "brace", "Brace"), ("charge", "", "Counter-charge")],
)
async def test_a_reaction_comes_first_and_a_dead_attacker_never_strikes(table, game, attack, trait, reaction):
    await table.start(
        ana=f"{ATTACKS}x Drone 25pts CC14 DAM10 AR16 alt2", bo=f"{ATTACKS}x Guard 10pts SZ2 CC11 DAM8 AR16 {trait}"
    )
    await table.do(":as bo", "/wait units:all Guard", ":as ana")
    drones = guards = 0
    for n in range(1, ATTACKS + 1):
        reply = await table.do(f"/{attack} attacker:Drone {n} target:Guard {n} moved:2")
        assert (reply.receipt, next_step(reply)) == (None, f"Roll {reaction}")
        reply = await press(table, f"Roll {reaction}")
        if wounded(reply):
            drones += 1
        else:
            assert next_step(reply) == f"Roll {attack}"
            reply = await press(table, f"Roll {attack}")
            guards += wounded(reply)
        assert next_step(reply) is None
        await assert_settled(table, ana=Fraction(guards, 5), bo=Fraction(drones, 2))


@pytest.mark.parametrize("game", GAMES)
async def test_only_a_survivor_counter_attacks(table, game):
    await table.start(
        ana="Knight 500pts W20 CC13 DAM10 AR18", bo=f"{ATTACKS}x Golem 50pts CC10 DAM9 AR20 no-countercharge"
    )
    await table.do(":as bo", "/wait units:all Golem", ":as ana")
    golems = wounds = 0
    for n in range(1, ATTACKS + 1):
        reply = await table.do(f"/charge attacker:Knight target:Golem {n}")
        if reply.facts["hit"]:
            assert next_step(reply) == "Armour"
            reply = await press(table, "Armour")
        if reply.facts.get("destroyed"):
            golems += 1
        else:
            assert next_step(reply) == "Roll counter-attack"
            reply = await press(table, "Roll counter-attack")
            wounds += wounded(reply)
        assert next_step(reply) is None
        await assert_settled(table, ana=golems, bo=Fraction(wounds, 2))


@pytest.mark.parametrize("game", GAMES)
async def test_a_crash_tests_ld_only_for_a_survivor(table, game):
    await table.start(ana="Mage", bo=f"{ATTACKS}x Drone 50pts SZ2 LD10 AR17 alt6")
    lost = 0
    for n in range(1, ATTACKS + 1):
        reply = await table.do(f"/crash unit:Drone {n} distance:3")
        assert ("falls" in reply.facts) == reply.facts["saved"]
        assert await fact(table, f"/army show unit:Drone {n}", "altitude") == (0 if reply.facts.get("falls") else 6)
        lost += not reply.facts["saved"]
        await assert_settled(table, ana=lost, bo=0)


@pytest.mark.parametrize(
    "line",
    [
        "/swoop attacker:Drone target:Ogre moved:0.5",
        "/swoop attacker:Drone target:Ogre moved:7",
        "/swoop attacker:Drone target:Goblin moved:2",
        "/swoop attacker:Drone target:Ogre moved:2 rolled:1",
        "/charge attacker:Drone target:Stranger",
        "/charge attacker:Ogre target:Drone",
        "/crash unit:Ogre distance:2",
        "/crash unit:Drone distance:2",
        "/chronopia hail ld:10 sees:0",
    ],
)
async def test_what_is_not_allowed_draws_no_die(table, line):
    await table.start(ana="Drone CC10 DAM8 AR12 alt6", bo="Ogre SZ5 AR20; Goblin SZ1; Stranger")
    before = (await table.game()).position
    reply = await table.say(line)
    assert (reply.status == "ok", reply.private, reply.receipt) == (False, True, None)
    assert (await table.game()).position == before
    assert await fact(table, "/status", "rolls") == 0


async def test_an_unfinished_attack_blocks_only_the_end_of_the_turn(table):
    await table.start(ana="Drone CC10 DAM8 alt2", bo="Guard SZ2 CC11 DAM8 brace")
    await table.do(":as bo", "/wait units:Guard", ":as ana", "/swoop attacker:Drone target:Guard moved:2")
    await table.do("/roll dice:d20", "/done")
    assert (await table.say("/endturn")).status == "refused"
    await table.do(":as bo", "/endturn", ":as ana")
    assert await fact(table, "/status", "turn") == 1
    assert (await table.say(":press Roll Brace")).receipt
