from fractions import Fraction

import pytest

from skyref_rules.play.turn import Done
from skyref_rules.triumph.movement import MoveByHand
from skyref_rules.triumph.turn import RollCommand
from skyref_rules.triumph.up import ComeDown, GoUp
from support.triumph import Game, cites, said

EAGLE = "Eagle (Bad Horse) fly"


@pytest.mark.parametrize(
    ("kind", "near_edge", "distance"),
    [("woods", 6, 6), ("village", 14.5, 9.99), ("river", 6, 12), ("stream", 6, 12), ("swamp", 6, 12)],
)
def test_a_flyers_full_move_goes_as_far_as_the_terrain_lets_it(kind, near_edge, distance):
    game = Game(EAGLE, "Camp", Eagle=(10, 4))
    game.terrain(kind, f"rect 5,{near_edge} 15,{near_edge + 1}")
    assert game.move("Eagle", "forward").facts["distance"] == Fraction(str(distance))


def test_a_ground_stand_is_warned_of_a_river_and_cites_no_flight_rule():
    game = Game("Red (Spear)", "Camp", Red=(10, 4))
    game.terrain("river", "rect 5,6 15,7")
    assert "river" in said(ruling := game.move("Red", "forward 3"))
    assert not cites(ruling)
    too_far = game.move("Red", "forward 4")
    assert not too_far.allowed
    assert not cites(too_far)


@pytest.mark.parametrize(
    ("mover", "other", "allowed"),
    [
        ("fly", "(Spear)", True),
        ("fly", "(Skirmishers)", False),
        ("fly", "(Knights) shower", False),
        ("", "(Spear)", False),
    ],
)
def test_passing_an_enemy(mover, other, allowed):
    game = Game(f"Red (Bad Horse) {mover}", f"Blue {other}", Red=(10, 4), Blue=(10, 6))
    assert game.move("Red", "forward 5").allowed == allowed


def test_a_move_along_the_edge():
    game = Game(EAGLE, "Camp", Eagle=(10, 0.5))
    assert game.move("Eagle", "8 east").allowed
    assert game.at("Eagle") == (18, 0.5)


def test_a_wheel_pays_for_the_outer_stand():
    game = Game("3x Spear", "Camp", Spears=(20, 10))
    assert not game.move("Spears", "wheel left 45").allowed
    assert float(game.move("Spears", "wheel left 30").facts["distance"]) == pytest.approx(2.63, abs=0.01)


def test_a_ground_stand_is_warned_of_a_zone_and_of_leaving_contact():
    game = Game("Red (Knights)", "Blue (Spear)", Red=(10, 6), Blue=(10, 11))
    assert not game.move("Red", "forward 2").facts["zoc"]
    assert game.move("Red", "contact Blue").facts["zoc"]
    assert "leaves contact with Blue" in said(ruling := game.move("Red", "back 3"))
    assert not cites(ruling)


@pytest.mark.parametrize(("x", "refereed", "cost"), [(20, True, 1), (20.1, True, 2), (20.1, False, 1)])
def test_command_range(x, refereed, cost):
    def started():
        game = Game(f"King (Spear) general; {EAGLE}", "Camp", King=(2, 4), Eagle=(x, 4), Camp=(24, 31))
        if refereed:
            game.referee()
        return game

    assert started().move("Eagle", "forward 1").facts["cost"] == cost
    assert started().do(GoUp(stands=started().ids("Eagle"))).facts["cost"] == cost


def test_with_no_board_a_route_still_gives_a_distance():
    game = Game(EAGLE, "Camp")
    assert "12 MU of 12" in game.move("Eagle", "forward").answer
    assert not game.move("Eagle", "forward 13").allowed


def test_until_the_roll_the_limit_is_the_top_face():
    game = Game("Red (Spear)", "Camp")
    step = MoveByHand(stands=game.ids("Red"), distance=1)
    assert [game.do(step).allowed for _ in range(7)] == [True] * 6 + [False]
    assert game.do(RollCommand(), 4).facts["command_points"] == 0


def test_a_stand_that_came_down_by_word_keeps_its_distance_until_it_is_placed():
    game = Game(f"{EAGLE} up", "Camp", Camp=(40, 30))
    assert game.do(ComeDown(stands=game.ids("Eagle"), nearest=5)).allowed
    game.do(Done())
    assert cites(game.place("Eagle", 34, 30)) == {"up-return"}
    assert game.battle.piece(game.stand("Eagle")) is None
    assert game.place("Eagle", 33.9, 30).allowed


def test_a_typed_distance_that_the_board_denies_needs_agreement_once_play_has_begun():
    game = Game(f"{EAGLE} up", "Camp", Camp=(40, 30))
    game.do(RollCommand(), 6)
    assert game.do(ComeDown(stands=game.ids("Eagle"), nearest=5, at=(40, 28))).proposal
