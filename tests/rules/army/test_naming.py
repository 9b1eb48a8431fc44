import pytest

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import plural
from support.boards import battle_of

BATTLE = battle_of(
    "Spear Leader leader band=Spears; 2x Spearman band=Spears; 13x Archer; Ogre",
    "2x Demon Wings; 2x Archer; T34; Swordsman",
)


def found(typed, **side):
    return [unit.code for unit in BATTLE.find_all(typed, **side)]


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("j2, #Y18", ["J2", "Y18"]),
        ("Spears", ["J1", "J2", "J3"]),
        ("Speers", ["J1", "J2", "J3"]),
        ("all Spearmen", ["J2", "J3"]),
        ("Archer 1-3", ["J4", "J5", "J6"]),
        ("Archers 12 to 13", ["J15", "J16"]),
        ("Archer 1–2 (P2)", ["Y20", "Y21"]),
        ("J1-J3", ["J1", "J2", "J3"]),
        ("Archers P2", ["Y20", "Y21"]),
        ("Demon Wings", ["Y18", "Y19"]),
        ("t34", ["Y22"]),
        ("Swordsmn", ["Y23"]),
    ],
)
def test_what_a_name_stands_for(typed, codes):
    assert found(typed, own=0) == codes


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("S1", "No unit has the code"),
        ("Y2", "No unit has the code"),
        ("13", "There is J13, which is Archer 10"),
        ("s 1", "No unit has the code"),
        ("Archers", r"Archers \(P1\) or Archers \(P2\)"),
        ("Spearman 1-3", "No unit is called “Spearman 3"),
        ("Spearman 2-1", "backwards"),
        (",".join(f"Ogre {n}" for n in range(61)), "limit is 60"),
    ],
)
def test_what_is_refused(typed, says):
    with pytest.raises(Unreadable, match=says):
        found(typed)


def test_a_warband_is_never_taken_for_one_of_its_members():
    with pytest.raises(Unreadable, match="whole warband"):
        BATTLE.find("Spears")


def test_a_code_outlasts_changes_to_the_list():
    fewer = BATTLE.without(BATTLE.find("Spearman 1"))
    assert fewer.find("J3").name == "Spearman 2"
    assert len({unit.code for unit in BATTLE.units}) == len(BATTLE.units)


def test_looking_up_by_id_follows_a_change():
    ogre = BATTLE.find("Ogre")
    assert BATTLE.unit(ogre.id) is ogre
    assert BATTLE.with_units(ogre.but(marks=("prone",))).unit(ogre.id).marks == ("prone",)
    assert BATTLE.unit(ogre.id) is ogre


def test_plurals():
    names = ["Eagle", "Spearman", "Shaman", "Wolf", "Harpy", "Demon Wings", "Knight of Ash", "Witch", "Cavalry"]
    assert ", ".join(map(plural, names)) == (
        "Eagles, Spearmen, Shamans, Wolves, Harpies, Demon Wings, Knights of Ash, Witches, Cavalry"
    )
