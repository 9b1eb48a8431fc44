"""What each game's attacks record, and that their odds are what every way the dice can fall adds up to."""

from fractions import Fraction

import pytest

from skyref_rules.chronopia.combat.melee import Charge, Strike, Swoop
from skyref_rules.chronopia.combat.owed import Resolve
from skyref_rules.chronopia.shooting.shots import Shoot
from skyref_rules.chronopia.turn.stances import Wait
from skyref_rules.core.dice import RealDice
from skyref_rules.core.events import Attacked, Beaten, Destroyed, Hit, Missed, Moved, Reacted, Rolled, Spent, Wounded
from skyref_rules.island.attack import Attack
from skyref_rules.play.losses import Lose, Wound
from skyref_rules.referee import apply, check, new_game
from skyref_rules.triumph.combat import Fight
from support.armies import done
from support.boards import battle_of, set_down

STATS = "CC12 DAM10 AR18 LD10 SZ2"


def game(system, *armies, spots=None):
    battle = battle_of(*armies, system=system)
    return new_game(system).but(battle=set_down(battle, spots) if spots else battle.but(board=None))


def kinds(ruling):
    return [event.kind for event in ruling.events]


class NoMoreFaces(Exception):
    pass


class Faces:
    """Gives the faces that it has, and then says what die is wanted next."""

    exhausted = False

    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides):
        if not self.faces:
            raise NoMoreFaces(sides)
        return self.faces.pop(0)


def every_outcome(position, action, faces=(), chance=Fraction(1)):
    try:
        yield chance, apply(position, 0, action, Faces(faces))[1]
    except NoMoreFaces as wanted:
        (sides,) = wanted.args
        for face in range(1, sides + 1):
            yield from every_outcome(position, action, (*faces, face), chance / sides)


ATTACKS = {
    "shot": (
        "chronopia",
        (f"Archer {STATS} RC4 range9/20/27 RDAM9", f"Ogre {STATS} W3 DEF-1"),
        Shoot(shooter=1, target=2, distance=Fraction(5)),
    ),
    "two armour tests for one Wound": (
        "chronopia",
        ("Troll CC1 DAM14x2", f"Goblin {STATS}"),
        Strike(attacker=1, target=2),
    ),
    "more damage than Life": (
        "island",
        ("Gorgo Reflexes0 damage1", "Tank Evade15 Toughness1 Life3"),
        Attack(entity=1, target=2),
    ),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_the_odds_of_an_attack_are_those_of_its_dice(name):
    system, armies, action = ATTACKS[name]
    position = game(system, *armies)
    (attacked,) = check(position, 0, action).events_of(Attacked)
    outcomes = list(every_outcome(position, action))
    assert all(ruling.events_of(Attacked) == [attacked] for _, ruling in outcomes)
    assert attacked.chance == sum(chance for chance, ruling in outcomes if ruling.events_of(Hit)) > 0
    wounds = (chance * event.wounds for chance, ruling in outcomes for event in ruling.events_of(Wounded))
    assert attacked.expected_wounds == sum(wounds) > 0


def test_an_opposed_roll_expects_to_destroy_as_often_as_it_doubles():
    position, fight = game("triumph", "Knight (Knights)", "Mob (Rabble)"), Fight(stand=1, enemy=2)
    (attacked,) = check(position, 0, fight).events_of(Attacked)
    outcomes = list(every_outcome(position, fight))
    assert attacked.chance == sum(chance for chance, ruling in outcomes if ruling.events_of(Hit))
    doubled = Beaten(unit=2, by=1, doubled=True)
    assert attacked.expected_wounds == sum(chance for chance, ruling in outcomes if doubled in ruling.events) > 0
    assert any(ruling.events_of(Missed) and Beaten(unit=1, by=2) in ruling.events for _, ruling in outcomes)


def test_no_wounds_are_expected_of_a_target_whose_armour_is_not_known():
    ruling = check(game("chronopia", f"Knight {STATS}", "Goblin"), 0, Strike(attacker=1, target=2))
    assert [(each.chance, each.expected_wounds) for each in ruling.events_of(Attacked)] == [(Fraction(3, 5), None)]


def test_an_owed_armour_test_remembers_whose_hit_it_was():
    position = game("chronopia", f"Knight {STATS}", f"Goblin {STATS}")
    position, ruling = apply(position, 0, Strike(attacker=1, target=2, stepwise=True), RealDice([2]))
    assert kinds(ruling) == ["spent", "attacked", "rolled", "hit"]
    assert ruling.events_of(Rolled) == [Rolled(name="to hit", score=2, needs=12, test="at most", passed=True)]
    _, ruling = apply(position, 0, Resolve(), RealDice([19]))
    assert ruling.events[2:] == (Wounded(unit=2, by=1), Destroyed(unit=2))


def test_a_counter_charge_is_told_in_the_order_that_it_happens():
    spots = {"Knight": "10,10", "Guard": "10,15"}
    position = done(game("chronopia", f"Knight {STATS} MV5", f"Guard {STATS} MV5", spots=spots), 1, Wait(units=(2,)))
    _, ruling = apply(position, 0, Charge(attacker=1, target=2), RealDice([20, 2, 1]))
    assert ruling.events_of(Spent) == [Spent(units=(1,))]
    assert ruling.events_of(Reacted) == [Reacted(unit=2, reaction="counter-charge", to=1)]
    assert [(move.unit, move.distance) for move in ruling.events_of(Moved)] == [(1, 2), (2, 2)]
    assert [(each.attacker, each.name) for each in ruling.events_of(Attacked)] == [(1, "charge"), (2, "Counter-charge")]
    assert kinds(ruling)[-7:] == ["rolled", "missed", "rolled", "hit", "rolled", "tested", "saved"]


def test_a_swoop_that_is_dived_from_has_no_chance():
    position = done(game("chronopia", f"Hawk {STATS} MV3/6:12 alt2", f"Goblin {STATS}"), 1, Wait(units=(2,)))
    ruling = check(position, 0, Swoop(attacker=1, target=2))
    assert kinds(ruling) == ["spent", "reacted", "attacked", "missed"]
    assert ruling.events_of(Attacked)[0].expected_wounds == 0


@pytest.mark.parametrize(("system", "unit"), [("chronopia", "Ogre W3"), ("island", "Ogre Life3"), ("other", "Ogre W3")])
def test_recorded_wounds_stop_at_those_that_were_left(system, unit):
    position = game(system, unit, "Imp")
    assert check(position, 0, Wound(units=(1,), wounds=2)).events == (Wounded(unit=1, wounds=2),)
    for action in (Wound(units=(1,), wounds=5), Lose(units=(1,))):
        assert check(position, 0, action).events == (Wounded(unit=1, wounds=3), Destroyed(unit=1))
