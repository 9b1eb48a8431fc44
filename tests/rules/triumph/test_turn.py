import pytest

from skyref_rules.play.losses import Lose
from skyref_rules.play.rolls import Roll
from skyref_rules.play.turn import Done, Ready
from skyref_rules.referee import menu, offers, state_of
from skyref_rules.triumph.combat_result import TakeResult
from skyref_rules.triumph.turn import RollCommand, owed
from skyref_rules.triumph.up import GoUp
from support.triumph import Game, said


@pytest.fixture
def game():
    game = Game(
        "2x Spear; Eagle (Bad Horse) fly; Roc (Knights) fly up",
        "Blue (Rabble); Owl (Rabble) fly; Camp",
        Spears=(11, 10),
        Eagle=(20, 10),
        Blue=(10, 11),
        Owl=(30, 20),
        Camp=(24, 31),
    )
    game.referee()
    return game


def agree(game, **settings):
    game.position = game.position.but(match=game.position.match.but(settings=settings))


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({}, 4),
        ({"label": "Command Points"}, 4),
        ({"label": "command", "dice": "1d6"}, 4),
        ({"label": "command", "modifier": 20}, 4),
        ({"label": "command", "dice": "d6+20"}, None),
        ({"label": "command", "dice": "d20"}, None),
        ({"label": "shoot the command stand"}, None),
        ({"dice": "d6"}, None),
        ({"at_least": 3}, None),
    ],
)
def test_command_points_are_the_command_die_and_nothing_else(fields, points):
    game = Game("Spear", "Camp")
    game.do(Roll(**fields), 4)
    assert game.battle.points_rolled == points


def test_the_command_roll_comes_first_and_once():
    game = Game("Spear", "Camp")
    game.referee(command_die=None)
    step = owed(state_of(game.position, 1))
    assert (step.roll.action, step.seat) == (RollCommand(), 0)
    assert not game.move("Spear", "forward 1").allowed
    assert not game.do(RollCommand(), 6, seat=1).allowed
    assert game.do(step.offers[0].action, 1).allowed
    assert not game.do(RollCommand(), 6).allowed
    assert game.move("Spear", "forward 1").allowed


def test_a_stand_moves_once_a_turn(game):
    assert game.move("Eagle", "forward 1").allowed
    assert game.battle.badge(game.stand("Eagle")).acted
    assert not game.move("Eagle", "forward 1").allowed
    assert not game.do(GoUp(stands=game.ids("Eagle"))).allowed
    game.do(Done(confirm=True))
    game.do(Done(confirm=True), seat=1)
    game.do(RollCommand(), 1)
    assert game.move("Eagle", "forward 1").allowed


def test_a_group_is_stands_that_touch():
    game = Game("Red (Spear); Yak (Spear)", "Camp", Red=(10, 4), Yak=(12.5, 4), Camp=(24, 31))
    assert "on your word" in said(game.move("Red, Yak", "forward 1"))
    game.referee()
    assert "do not all touch" in game.move("Red, Yak", "forward 1").answer


def test_a_result_that_is_picked_is_owed_by_the_acting_player_and_holds_up_play(game):
    agree(game, picking="required")
    game.fight("Spear 1", "Blue", 2, 3)
    step = owed(state_of(game.position, 1))
    assert (step.seat, step.choices[0].label) == (0, "Fall back")
    assert [offer for offer, _ in offers(game.position, 0)] == list(step.offers)
    assert not game.move("Eagle", "forward 1").allowed
    assert not game.do(step.offers[-1].action, seat=1).allowed
    assert game.do(step.offers[0].action).allowed
    assert game.at("Blue") == (10, 12)
    assert game.do(Done()).allowed


def test_losing_the_stand_settles_its_result(game):
    agree(game, picking="required")
    game.fight("Spear 1", "Blue", 6, 1)
    assert game.do(Lose(units=game.ids("Blue"))).allowed
    assert owed(state_of(game.position, 0)) is None


def test_a_stand_fights_once_and_only_on_its_own_turn(game):
    assert not game.fight("Blue", "Spear 1", seat=1).allowed
    assert game.fight("Spear 1", "Blue", 1, 4).facts["result"] == "tie"
    assert "once a turn" in game.fight("Spear 1", "Blue").answer


def test_an_evade_takes_the_place_of_the_usual_result_and_leaves_no_free_move(game):
    agree(game, claims="agreed")
    game.fight("Spear 1", "Blue", 2, 3)
    assert game.at("Blue") == (10, 12)
    assert game.do(TakeResult(stand=game.stand("Blue").id, result="evade"), agreed=True).allowed
    assert game.at("Blue") == (10, 16)
    assert game.move("Blue", "back 3", forced=True).proposal


def test_a_result_with_no_combat_needs_agreement_even_for_your_own_stand(game):
    assert game.result("Owl", "panic").proposal
    assert game.result("Eagle", "evade").proposal


def test_other_points_than_listed_are_refused(game):
    assert "not 0 as typed" in game.do(Lose(units=game.ids("Spear 1"), points=0)).answer
    assert "not 0 as typed" in game.do(GoUp(stands=game.ids("Eagle"), points=0)).answer
    assert game.do(Lose(units=game.ids("Spear 1"), points=4)).allowed


def test_ready_asks_for_a_troop_type():
    assert "troop type" in Game("Wyrm 4pts close fly; Camp", "Camp").do(Ready()).answer


def test_who_is_still_to_act(game):
    system = state_of(game.position, 0).system
    game.move("Eagle", "forward 1")
    assert system.refereed_turn.to_act(game.battle, 0) == ["Spears", "Roc"]
    game.do(Done(confirm=True))
    assert (system.refereed_turn.to_act(game.battle, 0), system.refereed_turn.to_act(game.battle, 1)) == (
        [],
        ["Blue", "Owl"],
    )


def test_every_kind_of_action_is_offered_and_every_landing_is_legal(game):
    agree(game, **{"rate-test": "warned"})
    legal = [offer for offer, _ in offers(game.position, 0)]
    assert {offer.verb for offer in legal} == {"Fight", "Move", "Wheel", "Contact", "Up", "Down", "Hand over"}
    assert any(offer.units == game.ids("Spears") for offer in legal)
    landings = [offer for offer in menu(game.position, 0).everything() if offer.verb == "Down"]
    assert "near their camp" in {offer.what for offer in landings}
    assert all(offer in legal for offer in landings)
