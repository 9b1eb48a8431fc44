from fractions import Fraction

import pytest

from skyref_rules.core.errors import Unreadable
from skyref_rules.movement.route import Climb, Forward, Heading, IntoContact, Route, Through, Toward, Wheel
from skyref_rules.movement.route_reading import read_route
from support.boards import battle_of, set_down

TOWER = ("Tower", "building", "rect 19,19 21,21", 9)
BATTLE = set_down(battle_of("Hero", "2x Spear; Ogre", terrain=[TOWER]), {"Spear 1": "5,5", "Ogre": "9,9"})
SPEAR_1, SPEAR_2, OGRE = 2, 3, 4


@pytest.mark.parametrize(
    ("text", "leg"),
    [
        ("6 north", Heading(compass=0, distance=6)),
        ('North-East 2.5"', Heading(compass=45, distance="2.5")),
        ("2 1/2 inches to the south west", Heading(compass=225, distance="2.5")),
        ("3NE", Heading(compass=45, distance=3)),
        ("2,5 MU east", Heading(compass=90, distance="2.5")),
        ("westwards", Heading(compass=270)),
        ("forward 3", Forward(bearing=0, distance=3)),
        ("1 back", Forward(bearing=180, distance=1)),
        ("wheel left 45", Wheel(degrees=-45)),
        ("wheel 30 degrees to the right", Wheel(degrees=30)),
        ("contact Spear 2", IntoContact(touching=(SPEAR_2,))),
        ("into contact with the Spears", IntoContact(touching=(SPEAR_1, SPEAR_2))),
        ("toward Spear 2", Toward(away=False, units=(SPEAR_2,))),
        ("4 in towards the Ogre", Toward(away=False, units=(OGRE,), distance=4)),
        ('toward Spear 2 4"', Toward(away=False, units=(SPEAR_2,), distance=4)),
        ("toward Y4", Toward(away=False, units=(OGRE,))),
        ("toward nearest", Toward(away=False, units=(SPEAR_1, OGRE))),
        ("3 toward 10,14", Toward(away=False, point=(10, 14), distance=3)),
        ("away from the tower", Toward(away=True, terrain="Tower")),
        ("to 10,14", Through(points=((10, 14),))),
        ("1,2 then 3,4", Through(points=((1, 2), (3, 4)))),
        ("climb the tower", Climb(onto="Tower")),
        ("climb down", Climb(onto=None)),
    ],
)
def test_a_leg_is_read_and_can_be_stored(text, leg):
    route = read_route(text, BATTLE, 0)
    assert route == Route(legs=(leg,))
    assert Route.model_validate_json(route.model_dump_json(exclude_defaults=True)) == route


def test_legs_follow_each_other_and_a_facing_may_end_them():
    legs = Heading(compass=0, distance=2), Through(points=((4, 4),))
    assert read_route("2 north, then to 4,4 facing east", BATTLE, 0) == Route(legs=legs, facing=Fraction(90))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("6 nrth", "Did you mean north"),
        ("6", "no direction"),
        ("-3 north", "negative"),
        ("0 north", "goes nowhere"),
        ("wheel 45", "side and an angle"),
        ("wheel left 400", "at most 180"),
        ("toward Dragon", "No unit is called"),
        ("climb Barn", "Try Tower"),
        ("1 north then " * 9, "limit is 8"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, says):
    with pytest.raises(Unreadable, match=says):
        read_route(text, BATTLE, 0)
