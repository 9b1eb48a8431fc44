"""Intents, on the ready-made tables and from random spots."""

import math
import random
from fractions import Fraction
from itertools import combinations

import pytest
import shapely

from skyref_rules.board.state import Kind
from skyref_rules.board.tables import ready_made
from skyref_rules.chronopia.turn.initiative import Initiative
from skyref_rules.core.dice import RealDice
from skyref_rules.core.events import Moved, Spent
from skyref_rules.core.ruling import Referee
from skyref_rules.orders import intents
from skyref_rules.orders.reading import read_order
from skyref_rules.orders.writing import order_of
from skyref_rules.play.moves import Place
from skyref_rules.play.turn import Ready
from skyref_rules.referee import apply, new_game, run_order, state_of
from support.boards import battle_of, set_down

STATS = "20pts CC12 DAM10 LD12 AR20 MV3 SZ2"
SWORDS = f"Captain {STATS} leader band=Swords; 8x Swordsman {STATS} band=Swords"


def scattered(rng, table, *armies, system="chronopia"):
    """Each side's first warband at a random spot in its own quarter of the table, clear of the buildings."""
    battle = battle_of(*armies, system=system)
    terrain = ready_made(table, Fraction(48), Fraction(36))
    position = new_game(system).but(battle=battle.but(board=battle.board.but(terrain=terrain)))
    for seat, depths in enumerate(((4, 7), (29, 32))):
        units = tuple(unit.id for unit in battle.side(seat))
        spot = Fraction(rng.randint(6, 42)), Fraction(rng.randint(*depths))
        position, ruling = apply(position, seat, Place(units=units, at=spot), None)
        assert ruling.allowed, ruling.answer
    return position


def refereed(position):
    for seat in 0, 1:
        position, _ = apply(position, seat, Ready(), None)
    return apply(position, 0, Initiative(), RealDice([20, 1]))[0]


def buildings(battle):
    solid = (each.footprint for each in battle.board.terrain if each.kind == Kind.BUILDING)
    return shapely.union_all(
        [ground.core.buffer(ground.radius, quad_segs=64) if ground.radius else ground.core for ground in solid]
    )


def moves_of(run):
    return [moved for step in run.steps if step.ruling for moved in step.ruling.events_of(Moved)]


def line_of(moved):
    return shapely.LineString([tuple(map(float, point)) for point in (moved.path * 2)[: max(len(moved.path), 2)]])


def test_the_way_round_a_barn_is_within_a_hair_of_the_shortest():
    battle = battle_of(f"Rider {STATS}", f"Orc {STATS}", terrain=[("Barn", "building", "rect 8,12 13,14", 4)])
    position = new_game("chronopia").but(battle=set_down(battle, {"Rider": "10,10", "Orc": "40,30"}))
    [moved] = moves_of(run_order(position, 0, "Rider move to 10,16", None))
    # Round the west end: a tangent to the base's circle about the corner, an arc, and the side of the barn.
    to_the_corner, radius = math.hypot(2, 2), 0.5
    arc = radius * (math.pi / 4 + math.asin(radius / to_the_corner))
    shortest = 2 * (math.sqrt(to_the_corner**2 - radius**2) + arc) + 2
    assert shortest <= moved.distance < shortest + 0.15


@pytest.mark.parametrize("table", ["ruins", "farmland"])
@pytest.mark.parametrize("seed", range(4))
def test_a_warband_gets_to_the_enemy_from_anywhere_and_stays_in_command(table, seed):
    position = scattered(random.Random(seed), table, SWORDS, f"5x Orc {STATS}")
    solid, swords, orcs = buildings(position.battle), position.battle.side(0), position.battle.side(1)
    for _ in range(14):
        state = state_of(refereed(position), 0)
        task = intents.move_toward(state, [unit.id for unit in swords], [unit.id for unit in orcs], run=True)
        run = run_order(refereed(position), 0, order_of(state, [task]), None)
        assert run.stopped == "finished", run.why
        assert {spent.actions for spent in run.steps[0].ruling.events_of(Spent)} == {1}
        for moved in moves_of(run):
            assert line_of(moved).length < 4.505 and line_of(moved).distance(solid) > 0.499
        battle = position.battle.but(board=run.position.battle.board)
        pieces = [piece for _, piece in battle.placed()]
        assert all(math.dist(one.centre, other.centre) > 0.999 for one, other in combinations(pieces, 2))
        assert all(battle.in_command(Referee(), unit) for unit in swords) and not run.position.battle.engaged
        position = position.but(battle=battle)
        if min(battle.gap(unit, orc) for unit in swords for orc in orcs) < 1:
            return
    pytest.fail("They never got there.")


@pytest.mark.parametrize("seed", range(6))
def test_a_warband_can_be_sent_to_any_open_spot(seed):
    rng = random.Random(seed)
    position = scattered(rng, "ruins", SWORDS.replace("MV3", "MV40"), f"Orc {STATS}")
    solid, swords = buildings(position.battle), [unit.id for unit in position.battle.side(0)]
    spots = iter(lambda: (Fraction(rng.randint(4, 44)), Fraction(rng.randint(10, 26))), None)
    spot = next(spot for spot in spots if solid.distance(shapely.Point(*map(float, spot))) > 0.5)
    state = state_of(position, 0)
    run = run_order(position, 0, order_of(state, [intents.move_to(state, swords, spot)]), None)
    assert run.stopped == "finished", run.why
    ends = {moved.unit: moved.path[-1] for moved in moves_of(run)}
    assert ends[swords[0]] == spot and all(math.dist(end, spot) < 7 for end in ends.values())
    assert all(line_of(moved).distance(solid) > 0.499 for moved in moves_of(run))


@pytest.mark.parametrize("power", ["", "maneuverable"])
@pytest.mark.parametrize("seed", range(8))
def test_a_flyer_has_a_legal_path_toward_an_enemy_on_any_side(power, seed):
    rng, stats = random.Random(seed), "Reflexes5 Evade15 Toughness8 Life40 damage3"
    battle = battle_of(f"Ace Flight18 {stats} {power}", f"Gorgo Move7 {stats}", system="island")
    angle, apart = rng.uniform(0, math.tau), rng.uniform(3, 14)
    spot = f"{24 + apart * math.sin(angle):.1f},{18 + apart * math.cos(angle):.1f}"
    position = new_game("island").but(battle=set_down(battle, {"Ace": "24,18", "Gorgo": spot}))
    run = run_order(position, 0, "Ace fly toward Gorgo", None)
    assert run.stopped == "finished", run.why
    flown = run.position.battle.find("Ace").flown
    assert 6 <= flown.distance <= 18 and flown.turns <= (2 if power else 1)


def duel(spots):
    """A refereed game in which the Swords are to act."""
    swords = f"2x Swordsman {STATS} band=Swords"
    battle = battle_of(swords, f"Orc {STATS}; Troll {STATS}")
    return refereed(new_game("chronopia").but(battle=set_down(battle, spots)))


def test_an_attack_with_a_second_choice_spends_every_action_when_neither_is_in_reach():
    position = duel({"Swordsman 1": "10,4", "Swordsman 2": "12,4", "Orc": "10,30", "Troll": "40,4"})
    both = run_order(position, 0, "Swords attack Orc, otherwise attack Troll", None)
    only = run_order(position, 0, "Swords attack Troll", None)
    assert len(moves_of(both)) == 4 and both.position.battle.board == only.position.battle.board


def test_the_rest_who_stay_put_include_those_with_an_action_left():
    position = duel({"Swordsman 1": "10,4", "Swordsman 2": "12,4", "Orc": "10,30", "Troll": "40,4"})
    state = state_of(run_order(position, 0, "Swordsman 1 move 1 north", None).position, 0)
    (hold,) = read_order("rest of them stay put", state).tasks
    (move,) = read_order("rest of them move 1 north", state).tasks
    assert (len(hold.units), len(move.units)) == (2, 1)
