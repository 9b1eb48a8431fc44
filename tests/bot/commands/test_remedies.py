"""An order that cannot be done leaves its owner a way on."""

import random

import pytest

STATS = "20pts CC12 DAM10 LD12 AR20 MV3 SZ2"
WHO = ("Orcs", "Orc 1", "Orc 2", "Archer", "Drake")
WHAT = (
    "charge Elf", "charge nearest", "fight", "fight Elf", "shoot Elf", "swoop Elf", "aim", "wait", "move 4 north",
    "move 8 north", "run 3 east", "move to 12,17", "move to 30,30", "move toward Elf", "attack Elf",
)  # fmt: skip


def an_order(rng):
    verbs = ", ".join(rng.choice(WHAT) for _ in range(rng.randint(1, 2)))
    return f"{rng.choice(WHO)} {verbs}{rng.choice(('', '; done'))}"


@pytest.mark.parametrize("seed", range(3))
async def test_a_remedy_is_never_refused(table, seed):
    rng, ours = random.Random(seed), f"2x Orc {STATS}; Archer {STATS} RC12 range2/4/6; Drake {STATS} MV3/6:12"
    await table.start(terms="dice:own", ana=ours.replace("MV3 SZ2 MV3/", "SZ2 MV3/"), bo=f"Elf {STATS}; Imp {STATS}")
    await table.do("/board setup", "/board terrain name:Barn kind:building shape:rect 13,12 16,14 height:4")
    await table.do(*(f"/board place unit:{who} at:{x},10" for who, x in (("Orcs", 10), ("Archer", 14), ("Drake", 7))))
    await table.do(":as bo", f"/board place unit:Elf at:10,{14.5 + seed}", "/board place unit:Imp at:30,20", "/ready")
    await table.do(":as ana", "/ready", "/initiative rolled:20 1")
    pressed = 0
    for order in (an_order(rng) for _ in range(30)):
        refusal = await table.say(f"/order text:{order}")
        remedies = [label for label in refusal.buttons if label not in ("Rewrite…", "Rules")]
        for label in remedies if refusal.status == "refused" else ():
            reply, pressed = await table.say(f":press {label}"), pressed + 1
            assert reply.status == "ok" and "Confirm" in reply.buttons, f"{order} -> {label} -> {reply.text}"
    assert pressed >= 5


async def test_the_owner_of_a_spoiled_order_is_pinged(table):
    await table.start(terms="dice:own", ana=f"Orc {STATS}", bo=f"Chronomancer {STATS}; Imp {STATS}")
    await table.do("/board setup", "/board place unit:Orc at:10,10", ":as bo", "/board place unit:Imp at:30,20")
    await table.do("/board place unit:Chronomancer at:10,13", "/ready", ":as ana", "/ready", "/initiative rolled:20 1")
    await table.do("/order text:Orc charge Chronomancer; done confirm:true", ":as bo", ":press Interrupt")
    reply = await table.do("/order text:Chronomancer move 6 north; done confirm:true")
    assert reply.pings == ["ana"] and "spoiled" in reply.text


async def test_a_remedy_that_is_too_long_for_its_button_is_given_in_full(table):
    bows = f"{STATS} RC12 range9/17/27 band=Bows"
    await table.start(terms="dice:own", ana=f"Longbowman of the Western Marches {bows}; Boy {bows}", bo=f"Elf {STATS}")
    await table.do("/board setup", "/board place unit:Bows at:10,10", ":as bo", "/board place unit:Elf at:10,25")
    await table.do("/ready", ":as ana", "/ready", "/initiative rolled:20 1")
    refusal = await table.say("/order text:Longbowman move to 40,10")
    assert "The button offers this instead: Longbowman of the Western Marches move toward 40,10" in refusal.text
    refusal = await table.say("/order text:Boy move to 40,10")
    assert refusal.buttons[0].startswith("Boy move toward 40,10") and "offers this instead" not in refusal.text
    misread = await table.say("/order text:Longbowman move 2 nrth")
    assert misread.status == "invalid" and "instead: Longbowman of the Western Marches move 2 north" in misread.text
