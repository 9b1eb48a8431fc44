"""The computer opponent's strength and speed.

Both sides have the same army, on a table that favours neither, and the seats swap after each game. A draw is no win.
"""

import argparse
import time
from collections import Counter
from statistics import median, quantiles

from skyref_bot.pictures.picture import picture
from skyref_rules.board.tables import turned_round
from skyref_rules.core.events import Attacked
from skyref_rules.orders.order import Order
from skyref_rules.registry import GAMES
from support.self_play import at_random, attack_nearest, computer, mirror_match, passive, play, winner

SEVENTEEN = """
    Warden 30pts CC12 DAM10 LD13 AR19 MV4 SZ2 band=Watch leader
    5x Pikeman 18pts CC11 DAM9 LD11 AR18 MV4 SZ2 brace band=Watch
    5x Reaver 18pts CC12 DAM10 LD10 AR17 MV4 SZ2
    4x Bowman 22pts CC8 RC12 DAM7 LD11 AR17 MV3 SZ2 range9/15/20 RDAM10
    Troll 70pts W3 SZ4 CC12 DAM14 LD10 AR20 MV4
    Griffin 100pts W3 SZ4 CC14 DAM13 LD13 AR20 MV3/6:12 alt4
"""
MATCHES = {
    "nearest": ("hard", lambda seed: attack_nearest),
    "normal": ("hard", lambda seed: computer("normal", seed)),
    "easy": ("normal", lambda seed: computer("easy", seed)),
    "random": ("hard", at_random),
    "passive": ("hard", lambda seed: passive),
}


class Stopwatch:
    """Adds up a player's thinking by activation: a run of decisions for one group, with any that is no order."""

    def __init__(self):
        self.activations, self._turn, self._units = [], None, set()

    def timing(self, player):
        def thinking(position, *situation):
            began = time.process_time()
            deed = player(position, *situation)
            self._add(position.match.turn, deed, time.process_time() - began)
            return deed

        self._turn = None
        return thinking

    def _add(self, turn, deed, seconds):
        units = {unit for task in deed.tasks for unit in task.units} if isinstance(deed, Order) else set()
        if turn != self._turn or (units and self._units and units.isdisjoint(self._units)):
            self.activations.append(0)
            self._turn, self._units = turn, set()
        self._units |= units
        self.activations[-1] += seconds


def time_to_draw(position):
    """/board show does this, and a little more."""
    began = time.process_time()
    picture(position, ["A", "B"])
    return time.process_time() - began


def opening(system, game):
    """Each sample army is played from both seats."""
    armies = GAMES[system].practice_armies
    return mirror_match(system, armies[game // 2 % len(armies)])


def measure(system, against, games):
    level, rival = MATCHES[against]
    tally, watch, pictures = Counter(), Stopwatch(), []
    for game in games:
        is_large = (system, against) == ("chronopia", "nearest")
        start = mirror_match(system, SEVENTEEN) if is_large else opening(system, game)
        seat, players = game % 2, [watch.timing(computer(level, game)), rival(game)]
        played = play(start, players[::-1] if seat else players, game)
        tally["won"] += winner(played.position) == seat
        tally["lost"] += winner(played.position) == 1 - seat
        tally["stalled"] += played.stalled
        tally["with no attack"] += not any(by == seat and ruling.events_of(Attacked) for by, _, ruling in played.deeds)
        if len(pictures) < 3 or game % 10 == 0:
            pictures.append(time_to_draw(start))
    thinking = quantiles(watch.activations, n=20)[-1]
    speed = f"95% of activations in {thinking:.2f} s, {thinking / median(pictures):.1f} pictures"
    return f"{level} v {against}: {told(tally)}; {speed}; the slowest {max(watch.activations):.2f} s"


def measure_seats(system, games):
    """The script against itself. Half of the tables are turned round, which tells the edge from the first move."""
    tally = Counter()
    for game in games:
        start, at_the_bottom = opening(system, game), game % 2
        if at_the_bottom:
            start = start.but(battle=start.battle.but(board=turned_round(start.battle.board)))
        won = winner(play(start, [attack_nearest] * 2, game).position)
        tally["to the first seat"] += won == 0
        tally["to the bottom edge"] += won == at_the_bottom
        tally["drawn"] += won is None
    return f"seats: {told(tally)}"


def told(tally):
    return ", ".join(f"{count} {what}" for what, count in tally.items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=2, help="in each match")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--systems", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--against", nargs="+", choices=[*MATCHES, "seats"], default=[*MATCHES, "seats"])
    chosen = parser.parse_args()
    games = range(chosen.first_seed, chosen.first_seed + chosen.games)
    for system in chosen.systems:
        for against in chosen.against:
            result = measure_seats(system, games) if against == "seats" else measure(system, against, games)
            print(f"{system}, {len(games)} games from seed {games[0]}, {result}", flush=True)
