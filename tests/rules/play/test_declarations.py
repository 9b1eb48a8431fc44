"""What an action's fields say of it."""

from fractions import Fraction

import pytest

from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.melee import Swoop
from skyref_rules.chronopia.shooting.shots import Shoot
from skyref_rules.chronopia.turn.stances import Wait
from skyref_rules.core.dice import RealDice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Objected
from skyref_rules.island.moves import Maneuver
from skyref_rules.play.armies import AddUnits
from skyref_rules.play.context import Context
from skyref_rules.play.turn import EndTurn
from skyref_rules.referee import apply, check, new_game
from skyref_rules.triumph.combat import Fight
from skyref_rules.triumph.movement import MoveByHand
from skyref_rules.triumph.up import ComeDown


def test_an_action_is_given_to_other_units_and_aimed_at_another():
    shot = Shoot(shooter=1, target=2, modifier=3).given_to(4).aimed_at(5)
    assert (shot, shot.acting_units, shot.target_unit) == (Shoot(shooter=4, target=5, modifier=3), (4,), 5)
    assert Wait(units=(1,)).given_to(2, 3).acting_units == (2, 3)
    with pytest.raises(TypeError):
        EndTurn().given_to(1)


def test_a_troop_type_is_no_unit():
    fight = Fight(stand="Archers", enemy="Knights")
    assert (fight.acting_units, fight.target_unit, fight.names_units) == ((), None, False)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_name_that_both_armies_use_means_ones_own_actor_and_the_enemy_target(seat):
    position = new_game("chronopia")
    for side in (0, 1):
        position, _ = apply(position, side, AddUnits(lists=("Archer 9pts",)), RealDice([]))
    context = Context(Chronopia, match=position.match, played=position.battle, seat=seat)
    shot = Shoot.from_options(context, {"shooter": "Archer", "target": "Archer"})
    assert [position.battle.unit(unit).seat for unit in (shot.shooter, shot.target)] == [seat, 1 - seat]


def test_with_no_game_numbers_are_answered_and_names_are_refused():
    context = Context(Chronopia)
    swoop = Swoop.from_options(context, {"cc": 12, "dam": (10, 1), "moved": Fraction(3)})
    assert swoop.is_question(context)
    assert swoop.answer(context, None).allowed
    with pytest.raises(Objected):
        Swoop.from_options(context, {"attacker": "Drone"})


@pytest.mark.parametrize(
    ("system", "question"),
    [
        ("triumph", Fight(stand="Archers", enemy="Knights")),
        ("triumph", ComeDown(nearest=5)),
        ("triumph", MoveByHand(rate=4)),
        ("island", Maneuver(entity="Fighter Jet")),
    ],
)
def test_what_names_no_unit_cannot_be_done(system, question):
    with pytest.raises(Unreadable):
        check(new_game(system), 0, question)
