"""Orders that a language model wrote, as players of other games might, before it had seen any grammar."""

from pathlib import Path

import pytest

from skyref_rules.orders.order import Misread
from skyref_rules.orders.reading import read_order
from skyref_rules.orders.writing import written
from skyref_rules.referee import new_game, state_of
from support.boards import battle_of, set_down

FOOT = "CC11 DAM8 LD11 AR18 MV3 SZ2"
BOW = f"RC12 range9/20/27 {FOOT}"
BODY = "Reflexes5 Evade12 Toughness8 Life40 damage6"
ARMIES = {
    "chronopia": (
        f"3x Pikeman 20pts {FOOT} band=Pikes; 3x Archer 22pts {BOW} band=Bows; Knight 30pts {FOOT}; "
        f"Slinger 24pts {BOW}; Wyvern 90pts CC12 DAM10 LD12 AR20 SZ3 MV3/7:12",
        f"Ogre 75pts {FOOT}; Troll 60pts {FOOT}; 4x Goblin 10pts {FOOT}; Shaman 50pts {FOOT}",
        "Old Mill",
    ),
    "triumph": (
        "General (Knights) general; 2x Knight (Knights); 3x Spear; 2x Bowman (Archers); 2x Eagle (Bad Horse) fly",
        "3x Raider (Raiders); Warband (Warband)",
        "Dark Wood",
    ),
    "island": (
        f"Gorgo Move7 {BODY}; Ace Flight12 Move3 {BODY}; 2x Jet Flight18 {BODY}",
        f"Krakus Move7 {BODY}; Tank Move5 {BODY}",
        "Power Plant",
    ),
}


def state_for(system):
    ours, theirs, place = ARMIES[system]
    battle = battle_of(ours, theirs, system=system, terrain=[(place, "building", "rect 40,1 43,3", 4)])
    spots = {unit.code: f"{4 + 2 * n},{6 + 8 * seat}" for seat in (0, 1) for n, unit in enumerate(battle.side(seat))}
    return state_of(new_game(system).but(battle=set_down(battle, spots)), 0)


def orders():
    for line in Path(__file__).with_name("emailed_orders.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            system = line.strip("[]")
        elif line and not line.startswith("#"):
            yield system, *line.replace(r"\n", "\n").split(" => ")


STATES = {system: state_for(system) for system in ARMIES}


def understood(system, text):
    return "; ".join(written(STATES[system], task) for task in read_order(text, STATES[system], comments=True).tasks)


@pytest.mark.parametrize(("system", "text", "meaning"), list(orders()))
def test_an_order_is_understood_unless_it_could_mean_several_things(system, text, meaning):
    if meaning == "?":
        with pytest.raises(Misread):
            understood(system, text)
    else:
        assert understood(system, text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Bows shoot Ogre. That's all for the Bows", "Bows shoot Ogre; done"),
        ("That's all for now", "done"),
        ("The archers return fire on the goblins", "Bows shoot Goblins"),
        ("Archers pick off the Shaman", "Bows shoot Shaman"),
        ("Knight charges the Ogre if he can, otherwise moves closer", "Knight charge Ogre, otherwise move toward Ogre"),
        ("Pikes charge Ogre; any that can't reach move closer", "Pikes charge Ogre, otherwise move toward Ogre"),
        ("Knight moves 2 closer to the Ogre", "Knight move 2 toward Ogre"),
        ("Knight goes round the Old Mill towards the goblins", "Knight move toward Goblins"),
        ("Knight follows the pikemen", "Knight move toward Pikes"),
        ("Pikes go after the goblins", "Pikes move toward Goblins"),
        ("Knight smashes into the Ogre and keeps swinging", "Knight charge Ogre; Knight fight"),
        ("Knight hits back", "Knight fight"),
        ("Knight fights whoever is in contact", "Knight fight nearest"),
        ("Knight laid into the goblins with everything he's got", "Knight attack Goblins"),
        ("Everyone in the Pikes piles in on the Troll", "Pikes attack Troll"),
        ("Surviving pikemen gang up on the Ogre", "Pikes attack Ogre"),
        ("Pikes keep attacking the Troll", "Pikes attack Troll"),
        ("Bows keep firing at the Troll", "Bows shoot Troll"),
        ("Pikes continue the fight against the Ogre", "Pikes fight Ogre"),
        ("Wyvern flies north at full speed", "Wyvern fly north at altitude 3 at a run"),
        ("Pikes brace for a charge", "Pikes wait"),
        ("Knight tears into the Ogre", "Knight attack Ogre"),
        ("Bows shoot a goblin", "Bows shoot Goblins"),
        ("Knight charges one of the goblins", "Knight charge Goblins"),
        ("Wyvern dive-bombs the goblins", "Wyvern swoop Goblins"),
        ("Pikes double-time south", "Pikes run south"),
        ("Knight moves heading for the Ogre", "Knight move toward Ogre"),
        ("Knight runs toward the Ogre, all actions", "Knight run toward Ogre"),
        ("Pikes move up and charge the Troll", "Pikes move toward Troll; Pikes charge Troll"),
        ("Archers aim, everyone shoots the Ogre", "Bows aim; Bows shoot Ogre"),
        ("Archers aim at the Troll and let fly", "Bows aim; Bows shoot Troll"),
        ("Knight charges in and hits the Troll", "Knight charge Troll; Knight fight Troll"),
        ("Knight charges the Troll and finishes him off", "Knight charge Troll; Knight attack Troll"),
        ("Bows fire at the Ogre, aiming first", "Bows aim; Bows shoot Ogre"),
        ("Bows shoot the Ogre if they can, otherwise the Troll", "Bows shoot Ogre, otherwise shoot Troll"),
        ("Knight runs at the Ogre", "Knight charge Ogre at a run, otherwise run toward Ogre"),
        ("Bows move to get a shot at the Troll and shoot it", "Bows move toward Troll; Bows shoot Troll"),
        ("Bows step forward a couple of inches", "Bows move forward 2"),
        ("Bows shoot the nearest thing they can see", "Bows shoot nearest"),
        ("Pikes charge the Ogre, everyone who can reach", "Pikes charge Ogre"),
        ("Knight cuts the Shaman down", "Knight attack Shaman"),
        ("Wyvern swoops on Goblin 1, then on another goblin", "Wyvern swoop Goblin 1; Wyvern swoop Goblin 2-4"),
        ("Archers shoot the Ogre first, then the Troll", "Bows shoot Ogre; Bows shoot Troll"),
        ("Bows fire at the Ogre, any who can't see it shoot the Troll", "Bows shoot Ogre, otherwise shoot Troll"),
        ("Pikes charge the Ogre, the rest move up", "Pikes charge Ogre, otherwise move toward Ogre"),
        ("The nearest two pikemen charge the Ogre, the others hold", "Pikeman 1-2 charge Ogre; Pikeman 3 hold"),
        ("The two nearest archers shoot the Shaman", "Archer 2-3 shoot Shaman"),
        ("Pikes run back to help the archers", "Pikes run toward Bows"),
        ("Pikes move 3 north to help the archers", "Pikes move 3 north"),
        ("Knight moves north of the Old Mill", "Knight move to 41.5,3.8"),
        ("Knight heads for the building", "Knight move toward Old Mill"),
        ("Wyvern breaks off and flies 7 north", "Wyvern fly 7 north at altitude 3"),
        ("Wyvern climbs to 8 and heads for the Ogre", "Wyvern move toward Ogre at altitude 8"),
        ("Bows shoot Ogre, done; Pikes stay put", "Bows shoot Ogre; Pikes hold; done"),
        ("Pikes advance 3 and that's it for them", "Pikes move forward 3; done"),
        (
            "Hi Bo! Ouch. OK, the pikemen advance on the goblins to keep them busy. Cheers, Ana",
            "Pikes move toward Goblins",
        ),
        ("Your Troll is in for it now! Knight charges him.", "Knight charge Troll"),
        ("Archers can't see anything, so they move 3 north", "Bows move 3 north"),
        ("Knight hacks at the Ogre with his sword, roaring his defiance", "Knight fight Ogre"),
        (
            "Bows shoot Troll. Knight moves 3 north to block the Ogre and charges him",
            "Bows shoot Troll; Knight move 3 north; Knight charge Ogre",
        ),
        ("Knight lumbers straight down the table", "Knight move forward"),
        ("Knight retreats down the table", "Knight move back"),
        ("Pikes march north, making for the Old Mill", "Pikes move toward Old Mill"),
        ("Pikes march 3 north, making for the Old Mill", "Pikes move 3 north"),
        ("Pikes march north, then make for the Old Mill", "Pikes move north; Pikes move toward Old Mill"),
        ("Knight moves 3 north past the Old Mill", "Knight move 3 north"),
        ("Knight heads for the gap between the Ogre and the Troll", "Knight move toward 5,14"),
        ("Knight makes a run for the Old Mill", "Knight run toward Old Mill"),
        ("Knight faces the Ogre", "Knight move facing Ogre"),
        ("Pikes turn towards the Troll", "Pikes move facing Troll"),
        ("Knight backs away from the Ogre, facing him", "Knight move away from Ogre facing Ogre"),
        ("Wyvern gains height", "Wyvern move to altitude 3"),
        ("Wyvern climbs a couple of inches and heads north-east", "Wyvern move north-east at altitude 2"),
        (
            "Wyvern takes off from the Old Mill and goes for the Shaman",
            "Wyvern fly to altitude 3; Wyvern attack Shaman",
        ),
        (
            "Wyvern lands on the roof of the Old Mill",
            "Wyvern fly toward 40.2,2.8 at altitude 5; Wyvern land to 40.2,2.8",
        ),
        ("Archer 1 shoots the Ogre, and the other two shoot the Troll", "Archer 1 shoot Ogre; Archer 2-3 shoot Troll"),
        ("Pikes charge the Ogre, Knight included", "Pikes, Knight charge Ogre"),
        ("Pikes, including the Knight, charge the Ogre", "Pikes, Knight charge Ogre"),
        ("Bows shoot the Ogre, or at the Troll if they can't see him", "Bows shoot Ogre, otherwise shoot Troll"),
        ("Bows shoot the easternmost goblin twice each", "Bows shoot Goblin 4; Bows shoot Goblin 4"),
        ("Knight makes two attacks on the Ogre", "Knight attack Ogre; Knight attack Ogre"),
        ("Knight swings his sword at the Ogre", "Knight fight Ogre"),
        ("Knight lays about him, hitting the Troll", "Knight fight Troll"),
        ("Bows don't move, but shoot the Ogre", "Bows hold; Bows shoot Ogre"),
        ("Bows take two shots at the Ogre's position", "Bows shoot Ogre; Bows shoot Ogre"),
        ("Knight fights, hitting twice", "Knight fight; Knight fight"),
        ("Bows aim. Everyone who's left shoots the Ogre", "Bows aim; Bows shoot Ogre"),
        ("Nothing for the Bows this turn", "Bows hold"),
    ],
)
def test_the_words_of_a_fight_under_way_are_understood(text, meaning):
    assert understood("chronopia", text) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "Knight moves 3 north as far as he can",
        "Bows shoot the Ogre as fast as they can",
        "Knight follows up",
        "done for Ogre",
        "Pikes advance 3. Actually no, scrap that.",
        "Knight charges the Ogre, eviscerates him",
        "Knight charges the Ogre, and disembowels the Troll",
        "Archers aim, shooot",
        "Knight moves to safety",
        "Knight attacks the wounded one",
        "he charges the Ogre",
        "Nice shooting, well done",
        "end turn for the Bows",
        "Bows shoot the Ogre or advance",
        "Archer 1 shoots the Ogre, and the other three shoot the Troll",
        "Bows shoot the northernmost goblin",
        "Knight gains height",
        "Knight takes a hit",
    ],
)
def test_such_words_are_refused_where_they_have_no_one_meaning(text):
    with pytest.raises(Misread):
        understood("chronopia", text)


@pytest.mark.parametrize("text", ["most of the archers shoot the Ogre", "some of the Bows aim", "a few archers wait"])
def test_a_part_of_a_warband_is_asked_for_by_name(text):
    with pytest.raises(Misread, match="which of Archer 1, Archer 2 or Archer 3"):
        understood("chronopia", text)


def test_a_landmark_after_then_is_a_place_to_go_to():
    assert understood("chronopia", "Knight moves 3 north, then past the Old Mill").startswith(
        "Knight move 3 north then to 4"
    )
