"""The rules' speed beside release 1.1, in CPU time. Name some workloads to run only those.

Each workload runs in a process of its own for each tree, and uses only what docs/library.md shows, or `skyref play`'s
table. Its position is reached before the clock starts, and is not asked anything first. A game on another table is,
so that what a process pays only once, such as loading libraries and building the grammar, is left out for both trees.
"""

import asyncio
import io
import os
import random
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

RELEASE = "f0f8475"
ROOT = Path(__file__).parents[2]
ROUNDS = 3
GAMES = 3

FOOT = "CC11 DAM9 LD11 AR17 MV3 SZ2"
ARCHER = f"22pts {FOOT} RC12 range9/20/27 RDAM10"
SEVENTEEN = (
    f"Captain 30pts {FOOT} band=Spears leader; 7x Spearman 18pts {FOOT} brace band=Spears; "
    f"Sergeant {ARCHER} band=Bows leader; 6x Archer {ARCHER} band=Bows; "
    "Ogre 75pts W3 SZ5 CC13 DAM14x2 LD12 AR20 MV4; Flying Dragonbane 100pts W3 SZ4 CC14 DAM13 LD13 AR20 alt4"
)


class SeededDice:
    exhausted = False

    def __init__(self):
        self.chance = random.Random(1)

    def roll(self, sides):
        return self.chance.randint(1, sides)


def opening(turns=None, terrain="farmland"):
    """A refereed game of 17 a side, and the seat that moves first."""
    from skyref_rules.match.state import Terms
    from skyref_rules.play.armies import AddUnits
    from skyref_rules.play.deployment import Deploy
    from skyref_rules.play.table import SetUpBoard
    from skyref_rules.play.turn import Ready
    from skyref_rules.referee import apply, new_game, offers

    position, dice = new_game("chronopia", Terms(turns=turns)), SeededDice()
    army, table = AddUnits(lists=(SEVENTEEN,)), SetUpBoard(width=Fraction(48), depth=Fraction(36), table=terrain)
    for seat, action in (0, army), (1, army), (0, table), (0, Deploy()), (1, Deploy()), (0, Ready()), (1, Ready()):
        position, ruling = apply(position, seat, action, dice)
        assert ruling.allowed, ruling.answer
    initiative, _ = next(iter(offers(position, 0)))
    position, _ = apply(position, 0, initiative.action, dice)
    return position, position.match.to_move


def warm_up():
    from skyref_rules.referee import offers

    list(offers(*opening(terrain="ruins")))


def all_offers():
    from skyref_rules.referee import offers

    warm_up()
    position, seat = opening()
    began = time.process_time()
    count = len(list(offers(position, seat)))
    return time.process_time() - began, f"{count} offers"


def random_games():
    """A corrected ruling changes a game's course and length, so the time is for 200 actions, over a few games."""
    warm_up()
    position, _ = opening(turns=5)
    began = time.process_time()
    actions = sum(play_out(position, random.Random(seed)) for seed in range(GAMES))
    return (time.process_time() - began) * 200 / actions, f"{actions} actions"


def play_out(position, chance):
    from skyref_rules.referee import Circumstances, apply

    dice, actions = SeededDice(), 0
    while not position.match.result:
        actions += 1
        circumstances = Circumstances(entry=100 + actions)
        seat, offer = some_offer(position, circumstances, chance)
        position, ruling = apply(position, seat, offer.action, dice, circumstances)
        assert ruling.allowed, ruling.answer
    return actions


def some_offer(position, circumstances, chance):
    """One at random, and more often one with a target, or the armies would seldom meet."""
    from skyref_rules.referee import offers

    def by_lot(offer):
        return chance.random() < (0.02 if offer.target is None else 0.15)

    for where in by_lot, None:
        for seat in position.match.to_move, 1 - position.match.to_move:
            for offer, _ in offers(position, seat, circumstances, where):
                return seat, offer
    raise AssertionError("nothing is on offer")


def volley():
    for count in 2, 50:  # The first is the warm-up.
        with tempfile.TemporaryDirectory() as folder:
            timing = asyncio.run(preview_a_volley(Path(folder), count))
    return timing


async def preview_a_volley(folder, count):
    from skyref_bot.terminal.scripted import as_json
    from skyref_bot.terminal.table import open_table

    set_up = (
        ":as ana", "/game new system:chronopia opponent:@bo", f"/army add list:{count}x Archer {ARCHER}",
        ":as bo", "/game join", f"/army add list:{count}x Orc 20pts {FOOT}", "/board setup width:72 depth:30",
        "/board deploy", ":as ana", "/board deploy",
    )  # fmt: skip
    async with open_table(folder / "skyref.db", datetime(2026, 1, 5, tzinfo=UTC)) as table:
        for line in set_up:
            assert as_json(await table.say(line), folder)["status"] == "ok", line
        began = time.process_time()
        reply = await table.say("/order text:Archers shoot nearest")
        return time.process_time() - began, as_json(reply, folder)["status"]


WORKLOADS = {
    "offers": ("All of `offers`, 17 a side on farmland", all_offers, 10),
    "game": ("Whole games of random legal play, for each 200 actions", random_games, 4),
    "volley": ("The preview of `shoot nearest`, 50 a side in ranks", volley, 10),
}


def timed(tree, name):
    paths = os.pathsep.join(str(tree / root) for root in ("bot", "rules"))
    command = [sys.executable, __file__, "--once", name]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}, text=True)
    seconds, outcome = printed.split(maxsplit=1)
    return float(seconds), outcome.strip()


def compare(release, name):
    title, _, target = WORKLOADS[name]
    rounds = [(timed(release, name), timed(ROOT, name)) for _ in range(ROUNDS)]
    then, now = (statistics.median(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
    (_, outcome_then), (_, outcome_now) = rounds[0]
    verdict = "met" if then / now >= target else "MISSED"
    figures = f"{now:.2f} s ({outcome_now}) against {then:.2f} s ({outcome_then})"
    print(f"{title}: {figures} = {then / now:.1f} times as fast (at least {target}: {verdict})")


def main(names):
    archive = subprocess.check_output(["git", "archive", RELEASE, "bot", "rules"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        for name in names or WORKLOADS:
            compare(Path(folder), name)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--once"]:
        print(*WORKLOADS[sys.argv[2]][1]())
    else:
        main(sys.argv[1:])
