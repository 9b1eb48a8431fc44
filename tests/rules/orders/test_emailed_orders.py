"""Orders that a language model wrote, as players of other games might, before it had seen any grammar."""

from pathlib import Path

import pytest

from skyref_rules.orders.order import Misread
from skyref_rules.orders.questions import asked_about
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
        "Knight moves toward the Troll, stay 8 inches away from the Ogre",
        "Bows withhold fire",
        "Knight refuses to charge the Ogre",
        "Bows stop firing at the Ogre",
        "Bows dont shoot the Ogre",
    ],
)
def test_such_words_are_refused_where_they_have_no_one_meaning(text):
    with pytest.raises(Misread):
        understood("chronopia", text)


@pytest.mark.parametrize("text", ["most of the archers shoot the Ogre", "some of the Bows aim", "a few archers wait"])
def test_a_part_of_a_warband_is_asked_for_by_name(text):
    with pytest.raises(Misread, match="which of Archer 1, Archer 2 or Archer 3"):
        understood("chronopia", text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Pikes run north, passing west of the Old Mill", "Pikes run north by way of 39.2,2"),
        ("Knight rides round the top of the Old Mill at the ogre", "Knight move toward Ogre by way of 41.5,3.8"),
        ("Knight goes left round the Old Mill toward the ogre", "Knight move toward Ogre by way of 39.2,2"),
        ("Knight heads for the west side of the Old Mill", "Knight move toward 39.2,2"),
        ("Knight hops the Old Mill and runs toward the Troll", "Knight run toward Troll"),
        ("Knight runs north to 16,9", "Knight run to 16,9"),
        ("Knight moves 3 north 2 east", "Knight move 3 north then 2 east"),
        ("Knight moves 4 more inches north (two moves)", "Knight move 4 north"),
        ("Knight moves up a bit", "Knight move forward 2"),
        ("Pikes ride up the right flank", "Pikes move to 40,18"),
        ("Knight legs it and hides north of the Old Mill", "Knight run to 41.5,3.8"),
        ("Wyvern lands, then walks 2 north", "Wyvern land; Wyvern move 2 north"),
        ("Wyvern flies over the Old Mill toward the ogre", "Wyvern fly toward Ogre at altitude 3"),
        ("Knight runs down to the Old Mill", "Knight run toward Old Mill"),
        ("Knight runs down the ogre", "Knight attack Ogre"),
        ("Knight turns round and charges the ogre", "Knight charge Ogre"),
        ("Knight go smash the ogre", "Knight fight Ogre"),
        ("Knight rushes the ogre", "Knight attack Ogre"),
        ("Bows shoot back over the Old Mill at the gobbos", "Bows shoot Goblins"),
        ("Bows shoot the goblin by the Troll", "Bows shoot Goblin 1"),
        ("Bows shoot the leftmost goblin", "Bows shoot Goblin 1"),
        ("Bows put everything into the ogre", "Bows shoot Ogre"),
        ("Knight puts everything into the ogre", "Knight attack Ogre"),
        ("Bows take an aimed shot at the ogre", "Bows aim; Bows shoot Ogre"),
        ("archer 1 shoots goblin 1, 2 and 3 shoot the ogre", "Archer 1 shoot Goblin 1; Archer 2-3 shoot Ogre"),
        ("half the archers shoot the ogre, the rest at the troll", "Archer 1-2 shoot Ogre; Archer 3 shoot Troll"),
        (
            "Archer 1 shoots the ogre, archer 2 the troll, two shots each",
            "Archer 1 shoot Ogre; Archer 1 shoot Ogre; Archer 2 shoot Troll; Archer 2 shoot Troll",
        ),
        (
            "Pikes charge the goblins, one each",
            "Pikeman 1 charge Goblin 1; Pikeman 2 charge Goblin 2; Pikeman 3 charge Goblin 3",
        ),
        ("Knight hits the ogre then the troll", "Knight fight Ogre; Knight fight Troll"),
        ("Knight kills the ogre and goes on to the next one", "Knight attack Ogre; Knight attack nearest"),
        ("Knight hits the ogre, then the troll if the first one dies", "Knight fight Ogre, if it falls fight Troll"),
        ("Bows shoot the ogre, or a goblin if they cant see him", "Bows shoot Ogre, otherwise shoot Goblins"),
        ("any archer that has a clear line of sight fires at the ogre", "Bows shoot Ogre"),
        ("Knight charges the ogre, otherwise just gets as close as possible", "Knight attack Ogre"),
        ("Knight charges the ogre and the slinger does the same", "Knight charge Ogre; Slinger charge Ogre"),
        (
            "Knight moves 1 north, Slinger 2 north, then both wait",
            "Knight move 1 north; Slinger move 2 north; Knight, Slinger wait",
        ),
        ("Bows stay put on overwatch", "Bows hold; Bows wait"),
        ("morale check for the pikes", "Pikes test LD"),
        ("Pikes fall back 3 and form a line facing the troll", "Pikes move back 3 in a line facing Troll"),
        (
            "Pikes go up the west side of the Old Mill, both actions",
            "Pikes move south by way of 39.2,2; Pikes move south by way of 39.2,2",
        ),
        ("Knight heads north, double time", "Knight run north"),
        ("J1, 2 and 4 wait", "Pikeman 1-2, Archer 1 wait"),
        ("Knight charges the lone goblin Y13", "Knight charge Goblin 2"),
        ("Knight hits goblin 1, Slinger shoots the other one", "Knight fight Goblin 1; Slinger shoot Goblin 2-4"),
        ("kill that troll, all three pikemen", "Pikes attack Troll"),
        ("Pikes surround the troll and hack at it", "Pikes attack Troll"),
        (
            "Pikes charge the goblins, two on goblin 1 and one on goblin 2",
            "Pikeman 2-3 charge Goblin 1; Pikeman 1 charge Goblin 2",
        ),
        ("Bows shoot the ogre, move first if needed", "Bows move toward Ogre; Bows shoot Ogre"),
        ("Slinger shoots the easiest goblin to hit", "Slinger shoot Goblins"),
        ("over to you bo", "done"),
        ("Knight goes all in on the ogre", "Knight attack Ogre"),
        (
            "Pikes charge the goblins, otherwise just advance on them",
            "Pikes charge Goblins, otherwise move toward Goblins",
        ),
        ("Wyvern flies toward the ogre, staying low", "Wyvern fly toward Ogre at altitude 3"),
        ("pikemen 2 and 3 wait", "Pikeman 2-3 wait"),
        ("pikeman 1 and the two next to him wait", "Pikes wait"),
        (
            "archer 1 shoots goblin 1, the rest shoot the closest thing",
            "Archer 1 shoot Goblin 1; Archer 2-3 shoot nearest",
        ),
        (
            "Pikes charge the goblins, one each on the two at the right end",
            "Pikeman 1, Pikeman 3 charge Goblin 3; Pikeman 2 charge Goblin 4",
        ),
        ("Knight fights back, one swing at the ogre and one at the troll", "Knight fight Ogre; Knight fight Troll"),
        ("Bows shoot the ogre, archer 1 steps 1 west first", "Archer 1 move 1 west; Bows shoot Ogre"),
        ("J1 waits, everyone else in the band charges the ogre", "Pikeman 1 wait; Pikeman 2-3 charge Ogre"),
        ("Wyvern flies straight up", "Wyvern fly to altitude 3"),
        ("Knight runs for it, away from the ogre", "Knight run away from Ogre"),
        ("Bows fall back toward their own table edge", "Bows move toward 24,6"),
        ("Bows shoot the ogre, aimed shots", "Bows aim; Bows shoot Ogre"),
        (
            "archer 1 shoots the ogre, the rest the troll. everyone aims first",
            "Archer 1 aim; Archer 1 shoot Ogre; Archer 2-3 aim; Archer 2-3 shoot Troll",
        ),
        ("Bows shoot the ogre, otherwise the nearest enemy", "Bows shoot Ogre, otherwise shoot nearest"),
        ("Bows shoot the ogre, any spare shots go on the troll", "Bows shoot Ogre, if it falls shoot Troll"),
        ("Knight hits one goblin", "Knight fight Goblins"),
        ("Knight charges the goblins on the left end", "Knight charge Goblin 1-2"),
        ("Knight waits north of the Old Mill", "Knight move to 41.5,3.8; Knight wait"),
        ("Knight breaks away from the ogre and goes for the troll", "Knight attack Troll"),
        ("Pikes attack the ogre, except J1 and J2 who wait", "Pikeman 3 attack Ogre; Pikeman 1-2 wait"),
        ("everything into the ogre: Knight hits it, Bows shoot it", "Knight fight Ogre; Bows shoot Ogre"),
        ("Bows hold fire, don't shoot into the melee", "Bows hold"),
        ("Wyvern flies 3 north and goes higher", "Wyvern fly 3 north at altitude 3"),
        ("Pikes form a line and wait", "Pikes move in a line; Pikes wait"),
        ("Pikes move 2 west in a line facing the troll", "Pikes move 2 west in a line facing Troll"),
        ("Pikes regroup at 10,9", "Pikes move to 10,9 in a huddle"),
        ("Knight moves 2 west in a line", "Knight move 2 west"),
        ("Knight rides east until he is level with the Old Mill", "Knight move to 39,6"),
        ("Knight heads north, stop level with the ogre", "Knight move to 16,12.8"),
        ("Wyvern flies toward the ogre and ends at height 3", "Wyvern fly toward Ogre at altitude 3"),
        (
            "Wyvern lands on the Old Mill at a run",
            "Wyvern fly toward 40.2,2.8 at altitude 5 at a run; Wyvern land to 40.2,2.8 at a run",
        ),
        ("Knight breaks away from the ogre and legs it west", "Knight run west"),
        ("Knight helps out the pikes, attack the ogre", "Knight attack Ogre"),
        ("Knight goes to help the pikes, charge the ogre", "Knight charge Ogre"),
        ("Knight runs in too", "Knight charge nearest"),
        ("Pikes attack the ogre, except pikeman 3 who waits", "Pikeman 1-2 attack Ogre; Pikeman 3 wait"),
        ("Pikes advance 2, except pikeman 1", "Pikeman 2-3 move forward 2"),
        ("Bows shoot the goblins if they can, dont fire into any melee", "Bows shoot Goblins"),
        ("Bows take aim and kill the ogre", "Bows aim; Bows shoot Ogre"),
        ("archer 1 waits, the other two step back 2 inches", "Archer 1 wait; Archer 2-3 move back 2"),
        ("the three archers left back off 3 inches west", "Bows move 3 west"),
        ("Knight one attack on the ogre, one on the troll", "Knight attack Ogre; Knight attack Troll"),
        ("Knight steps back 2 to get a clear shot", "Knight move back 2"),
        ("no, Knight charges the ogre. thats it, over to bo", "Knight charge Ogre; done"),
    ],
)
def test_the_words_of_a_player_on_a_phone_are_understood(text, meaning):
    assert understood("chronopia", text) == meaning


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("Pikes advance 3, keep formation", "keep formation"),
        ("Knight heads for the Old Mill where the goblins cant see him", "where the goblins cant see him"),
        ("Knight beats his chest and charges the ogre", "beats his chest and"),
        ("Bows shoot the runaway goblin", "runaway"),
        ("Pikes regroup halfway between the ogre and the Old Mill", "halfway"),
        ("Bows dont risk it, just fall back 2", "dont risk it,"),
        ("nowhere left to run. Knight charges the ogre", "nowhere left to run"),
    ],
)
def test_words_that_only_describe_are_shown_as_comment_and_never_dropped_unseen(text, comment):
    assert read_order(text, STATES["chronopia"], comments=True).asides == (comment,)
    with pytest.raises(Misread):
        read_order(text, STATES["chronopia"])


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Bows same again", "Bows shoot Troll"),
        ("Bows same again on the ogre", "Bows shoot Ogre"),
        ("and again", "Knight run toward Ogre"),
        ("Knight charges him", "Knight charge Ogre"),
        ("Bows same but at the ogre", "Bows shoot Ogre"),
    ],
)
def test_an_order_may_lean_on_earlier_ones(text, meaning):
    state, earlier = STATES["chronopia"], ("Knight run toward Ogre", "Bows shoot Troll", "Nobody shoot Nothing")
    assert "; ".join(written(state, task) for task in read_order(text, state, earlier=earlier).tasks) == meaning
    with pytest.raises(Misread):
        read_order(text, state)


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("can archer 1 see the troll?", ("Archer 1", "Troll")),
        ("how far are the pikes from the ogre", ("Pikeman 1", "Ogre")),
        ("can the Bows shoot the ogre", None),
        ("rangers shoot the ogre at the troll", None),
    ],
)
def test_a_question_about_sight_or_range_is_about_two_units(text, pair):
    found = asked_about(text, STATES["chronopia"])
    assert (found and tuple(unit.name for unit in found)) == pair


@pytest.mark.parametrize(
    ("text", "meaning"),
    [("Bows fire again", "Bows shoot Troll"), ("2 and 3 aim", "Archer 2-3 aim"), ("all three wait", "Bows wait")],
)
def test_the_last_order_says_who_or_at_whom(text, meaning):
    state = STATES["chronopia"]
    tasks = read_order(text, state, earlier=("Bows shoot Troll",)).tasks
    assert "; ".join(written(state, task) for task in tasks) == meaning


def test_a_landmark_after_then_is_a_place_to_go_to():
    assert understood("chronopia", "Knight moves 3 north, then past the Old Mill").startswith(
        "Knight move 3 north then to 4"
    )
