"""The computer opponent, with armies small enough to play whole games."""

from fractions import Fraction

import pytest

from skyref_rules.board import geometry
from skyref_rules.board.state import Circle
from skyref_rules.board.tables import turned_round
from skyref_rules.chronopia.turn.initiative import Initiative
from skyref_rules.core.dice import RealDice
from skyref_rules.core.events import Attacked
from skyref_rules.core.ruling import Referee
from skyref_rules.island.moves import Maneuver
from skyref_rules.orders.order import Order
from skyref_rules.play.armies import AddUnits
from skyref_rules.play.moves import Place
from skyref_rules.play.table import AddTerrain, SetUpBoard
from skyref_rules.play.turn import Ready
from skyref_rules.referee import apply, decide, new_game, run_order, state_of
from skyref_rules.registry import GAMES
from support.armies import SeededDice, done, ready_to_play
from support.self_play import computer, mirror_match, passive, play

FOOT = "20pts CC11 DAM9 LD11 AR17 MV4 SZ2"
TINY = {
    "chronopia": f"2x Orc {FOOT}",
    "triumph": "King (Knights) general; Spear",
    "island": "Wasp 10pts flight12 Reflexes4 Evade12 Toughness4 Life9 damage4 range3",
    "other": "2x Raider 15pts move7 save5+ attack(Axe dice2 hit3+)",
}


def has_attacked(played, seat):
    return any(by == seat and ruling.events_of(Attacked) for by, _, ruling in played.deeds)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_it_attacks_a_passive_enemy(system, level):
    played = play(mirror_match(system, TINY[system], turns=8), [passive, computer(level)], 1)
    assert not played.stalled
    assert has_attacked(played, 1)


@pytest.mark.parametrize("system", GAMES)
def test_two_of_them_come_to_blows(system):
    played = play(mirror_match(system, TINY[system], turns=6), [computer("hard"), computer("normal")], 2)
    assert not played.stalled
    assert has_attacked(played, 0) or has_attacked(played, 1)


@pytest.mark.parametrize("system", GAMES)
def test_it_finishes_a_game_with_no_board(system):
    start = ready_to_play(system, on_board=False, turns=2, armies=[TINY[system]] * 2)
    assert not play(start, [computer("normal"), computer("easy")], 3).stalled


def after_first_blood():
    position = facing("other", TINY["other"], TINY["other"], 6)
    wounded = position.battle.side(1)[0].but(wounded=1)
    return position.but(battle=position.battle.with_units(wounded))


def test_a_seed_decides_its_choice():
    start = after_first_blood()
    choices = [decide(start, 0, "easy", seed).label for seed in range(6)]
    assert choices == [decide(start, 0, "easy", seed).label for seed in range(6)]
    assert len(set(choices)) > 1
    assert decide(start, 1) is None


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("army", [0, 1])
def test_like_armies_deploy_alike_from_both_edges(system, army):
    battle = mirror_match(system, GAMES[system].practice_armies[army]).battle
    turned = turned_round(battle.board)
    for near, far in zip(battle.side(0), battle.side(1), strict=True):
        here, there = battle.piece(near), turned.piece(far.id)
        assert (here.at, here.facing) == (there.at, there.facing)
    assert {each.shape for each in turned.terrain} == {each.shape for each in battle.board.terrain}


def facing(system, own, enemy, apart, *terrain):
    """It is seat 0's move, with the enemy straight ahead."""
    position = done(new_game(system), 0, SetUpBoard(width=Fraction(40), depth=Fraction(40)))
    for action in terrain:
        position = done(position, 0, action)
    for seat, army in enumerate((own, enemy)):
        position = done(position, seat, AddUnits(lists=(army,)))
        units, at = tuple(unit.id for unit in position.battle.side(seat)), (Fraction(20), Fraction(10 + seat * apart))
        position = done(position, seat, Place(units=units, at=at, facing=Fraction(180 * seat)))
    position = done(done(position, 0, Ready()), 1, Ready())
    if system == "chronopia":
        position, _ = apply(position, 0, Initiative(), RealDice([20, 1]))
    elif system == "triumph":
        position, _ = apply(position, 0, decide(position, 0).deed, RealDice([6]))
    return position


def deeds_of(position, seat=0):
    run = run_order(position, seat, decide(position, seat).deed, SeededDice(0))
    return [type(step.action).__name__ for step in run.steps]


def test_a_flyer_swoops_on_what_it_would_not_stay_to_fight():
    pikeman = "Pikeman 90pts W6 CC16 DAM16 LD11 AR15 MV4 SZ2"
    position = facing("chronopia", "Griffin 100pts W3 SZ4 CC14 DAM13 LD13 AR20 MV3/6:12 alt3", pikeman, 4)
    assert deeds_of(position)[:2] == ["Swoop", "Fly"]


def test_it_waits_for_a_stronger_enemy_to_come():
    position = facing(
        "chronopia", "Guard 90pts CC5 DAM5 LD11 AR17 MV1 SZ2 brace", "Wolf 20pts CC14 DAM12 LD11 AR20 MV6 SZ2", 9
    )
    assert "Wait" in deeds_of(position)


def test_it_does_not_walk_into_the_first_blow():
    monster = "Ape 30pts Move7 Reflexes5 Evade13 Toughness8 Life12 damage6 range2"
    position = facing("island", monster, monster, 14)
    decision = decide(position, 0)
    if isinstance(decision.deed, Order):
        position = run_order(position, 0, decision.deed, SeededDice(0)).position
    ours, theirs = (piece for _, piece in position.battle.placed())
    assert geometry.gap(ours, theirs) > 9


def test_it_shoots_the_dangerous_before_the_near():
    guard, gunner = "Guard 20pts move1 save3+ attack(Knife hit6+)", "Gunner 20pts move1 attack(Gun range30 dice3 hit3+)"
    position = facing("other", "3x Scout 20pts move1 attack(Rifle range30 hit3+)", f"{gunner}; {guard}; Ox W9", 12)
    decision = decide(position, 0)
    assert str(decision.why) == "That promises the most harm, above all to Gunner."


def test_only_the_lower_levels_act_on_a_whim():
    position = after_first_blood()
    whims = {
        level: sum(decide(position, 0, level, seed).why.code == "opponent.on_a_whim" for seed in range(20))
        for level in ("easy", "normal", "hard")
    }
    assert whims["easy"] > whims["normal"] > whims["hard"] == 0


def test_it_takes_cover_from_a_gun_that_it_cannot_answer():
    wood = AddTerrain(
        name="Wood", terrain="woods", shape=Circle(centre=(Fraction(16), Fraction(10)), radius=Fraction(2))
    )
    gun = "Gun 10pts move1 attack(Shell range40 dice2 hit3+)"
    decision = decide(facing("other", "Scout 50pts W3 move5 attack(Knife hit6+)", gun, 25, wood), 0)
    assert decision.why.code == "opponent.taking_cover"


def test_it_goes_for_an_objective():
    spot = Circle(centre=(Fraction(32), Fraction(10)), radius=Fraction(1))
    scout = "Scout 50pts move6 attack(Knife hit4+)"
    position = facing("other", scout, scout, 28, AddTerrain(name="Well", terrain="objective", shape=spot))
    after = run_order(position, 0, decide(position, 0).deed, SeededDice(0)).position
    assert after.battle.held(Referee()) == {0: ["Well"]}


def test_a_flyer_in_danger_goes_up():
    position = facing("triumph", "Bat (Rabble) fly", "3x Rider (Horse Bow) fly", 5)
    assert deeds_of(position) == ["GoUp"]


def test_a_stand_with_a_friend_at_its_back_is_likelier_to_be_lost():
    position = facing("triumph", "Spear", "Front (Spear); Back (Spear)", 6)
    battle, [_, front, back] = position.battle, position.battle.units
    ahead = battle.piece(front)
    behind = battle.piece(back).but(at=(ahead.at[0], ahead.at[1] + ahead.base.depth))
    in_column = battle.but(board=battle.board.with_piece(behind))
    valuation = GAMES["triumph"].valuation(state_of(position, 0))
    fight = Attacked(attacker=battle.units[0].id, target=front.id, name="combat")
    assert valuation.wounds_from(battle, fight)[0] == pytest.approx(1 / 36)
    assert valuation.wounds_from(in_column, fight)[0] == pytest.approx(15 / 36)


def test_it_interrupts_to_shoot_first():
    archer = f"Archer {FOOT} RC14 range9/20/27 RDAM12 interrupt"
    position = facing("chronopia", f"{archer}; Guard {FOOT}", f"Orc {FOOT}", 9)
    position = run_order(position, 0, "Guard hold", SeededDice(0)).position
    run = run_order(position, 1, "Orc move 4 south, move 3 south", SeededDice(0))
    assert run.stopped == "answer"
    assert decide(run.position, 0).label == "Interrupt"


def test_it_does_not_let_itself_off_a_fall():
    start = ready_to_play("island", on_board=False, turns=2, armies=[TINY["island"]] * 2)
    fallen, _ = apply(start, 0, Maneuver(entity=start.battle.side(0)[0].id, stalled=True), None)
    assert decide(fallen, 0).label == "3d6"
