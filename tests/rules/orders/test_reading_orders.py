import random
import re

import pytest

from skyref_rules.core.ruling import Referee
from skyref_rules.orders.order import LONGEST_ORDER, MOST_ACTIONS, Misread
from skyref_rules.orders.preview import preview
from skyref_rules.orders.reading import read_order
from skyref_rules.orders.writing import order_of, task_of, written
from skyref_rules.play.judging import judge
from skyref_rules.play.menu import Menu
from skyref_rules.referee import new_game, state_of
from support.boards import battle_of
from support.ordering import ARMIES, state_for

STATES = {system: state_for(system) for system in ARMIES}

# What is written, and what it is understood as if that differs.
READINGS = {
    "chronopia": """
        Spears run 9 south
        Bows aim, shoot Ogre => Bows aim; Bows shoot Ogre
        Spearman 1-3 charge nearest; rest move toward Swords, wait \
=> Spearman 1-3 charge nearest; Captain, Spearman 4-5 move toward Swords; Captain, Spearman 4-5 wait
        Dragonbane fly 6 north at altitude 5, swoop Ogre \
=> Flying Dragonbane fly 6 north at altitude 5; Flying Dragonbane swoop Ogre
        Spears fight; done
        The Bows will take aim and then fire at the Ogre. => Bows aim; Bows shoot Ogre
        my spears advance 6 inches north => Spears move 6 north
        Spears advance 6" => Spears move forward 6
        Spears advance on the Ogre => Spears move toward Ogre
        Spears retreat 3 => Spears move back 3
        Spears fall back from Ogre => Spears move away from Ogre
        Spears 6 north => Spears move 6 north
        Archer 1 3 north => Archer 1 move 3 north
        Archer 1 north => Archer 1 move north
        Spears: run south => Spears run south
        Spears, run south => Spears run south
        Archer 1, 2 and 3 shoot Ogre => Bows shoot Ogre
        Archer 3,1 shoot Ogre => Archer 1, Archer 3 shoot Ogre
        Archers 1-2 shoot Ogre -2 => Archer 1-2 shoot Ogre -2
        Archers shoot Ogre at -2 => Bows shoot Ogre -2
        all archers shoot the nearest enemy => Bows shoot nearest
        Bows shoot Swordsman 2 +1
        Bows shoot the nearest Swordsman => Bows shoot Swords
        Bows shoot Swordsmen => Bows shoot Swords
        Bows shoot Chronomancer twice => Bows shoot Chronomancer; Bows shoot Chronomancer
        J7 fires at Y15 => Archer 1 shoot Ogre
        J7-9 aim => Bows aim
        Captain moves to 10,14,wait => Captain move to 10,14; Captain wait
        Captain move to 10, 14 => Captain move to 10,14
        Captain moves 3 north, then 2 east and faces west => Captain move 3 north then 2 east facing west
        Captain move 2.5 north. Captain waits. Done. => Captain move 2.5 north; Captain wait; done
        Spears run south and Bows shoot Ogre => Spears run south; Bows shoot Ogre
        Spears run south, Archer 1 and Archer 2 shoot Ogre => Spears run south; Archer 1-2 shoot Ogre
        Spears except Captain wait => Spearman 1-5 wait
        Captain waits and the rest of the Spears hold => Captain wait; Spearman 1-5 hold
        Flying Dragonbane swoops on the Ogre, then 3 east => Flying Dragonbane swoop Ogre then 3 east
        Flying Dragonbane flies up to 6 => Flying Dragonbane fly to altitude 6
        Flying Dragonbane climbs to altitude 6 => Flying Dragonbane move to altitude 6
        Flying Dragonbane fly 6 north and climb to 5 => Flying Dragonbane fly 6 north at altitude 5
        Flying Dragonbane fly to 10,14 at alt 3 => Flying Dragonbane fly to 10,14 at altitude 3
        Flying Dragonbane lands => Flying Dragonbane land
        North Guard move 3 south
        North Guard north => North Guard move north
        Spears move toward North Guard
        Sword and Board charge Charge Master
        Fire fires at Ogre => Fire shoot Ogre
        Captain charge Ogre at a run
        Captain run and charge Ogre => Captain charge Ogre at a run
        Captain climb East Tower => Captain move climb East Tower
        Spears go on wait; they hold => Spears wait; Spears hold
        Spears mark prone
        Spears run away from the Ogre => Spears run away from Ogre
        Spears run away from the Ogre towards the Bows => Spears run toward Bows
        Spears advance 3, staying out of range => Spears move forward 3
        Spears go round the East Tower and attack the Ogre => Spears move toward Ogre; Spears attack Ogre
        Bows aim at the Ogre and finish him => Bows aim; Bows shoot Ogre
        Captain all out attack on ogre => Captain attack Ogre
        Captain get stuck in to the ogre => Captain attack Ogre
        Captain hits the other guy next to him => Captain fight nearest
        Captain one swing at the ogre and one at the swords => Captain fight Ogre; Captain fight Swords
        Captain goes round the end of the East Tower towards the ogre => Captain move toward Ogre
        Captain full speed at the ogre => Captain run toward Ogre
        J7 J8 shoot the ogre, the rest shoot the swords => Archer 1-2 shoot Ogre; Archer 3 shoot Swords
        Spears charge the ogre, anyone who cant reach just moves up => Spears charge Ogre, otherwise move toward Ogre
        Bows shoot the ogre, or the swords if they cant see it => Bows shoot Ogre, otherwise shoot Swords
        Bows shoot the swordsmen that arent in combat => Bows shoot Swords
        Bows shoot the Ogre first if they can see him, then the Swords => Bows shoot Ogre, otherwise shoot Swords
        Bows shoot the Ogre first, then the Swords => Bows shoot Ogre; Bows shoot Swords
        Bows shoot the Ogre first if they can, then wait => Bows shoot Ogre; Bows wait
        Bows duck down and do nothing => Bows hold
        Spears finish the Ogre => Spears attack Ogre
        Flying Dragonbane fly 6 north, carefully => Flying Dragonbane fly 6 north at altitude 3
        Bows put two volleys into the Ogre => Bows shoot Ogre; Bows shoot Ogre
        Bows shoot the Ogre, any spare shots at the Swords => Bows shoot Ogre, if it falls shoot Swords
        Bows shoot the Swords, Swordsman 2 first if they can see him => Bows shoot Swordsman 2, otherwise shoot Swords
        Archers who can still shoot fire at the Ogre => Bows shoot Ogre
        Spears run straight at the swordsmen => Spears run toward Swords
        Spears move up 3 and brace => Spears move forward 3; Spears wait
        Bows shoot twice at whatever they can see. That's all => Bows shoot nearest; Bows shoot nearest; done
        Dragonbane takes off and flies north => Flying Dragonbane fly north at altitude 3
        mark the Ogre as on fire => Ogre mark on fire
        Captain test LD -2
        Captain charges the Ogre, then hits it again => Captain charge Ogre; Captain fight Ogre
        Captain charges Ogre and attacks again => Captain charge Ogre; Captain attack Ogre
        Spears move 3 toward Swords, then charge them => Spears move 3 toward Swords; Spears charge Swords
        Bows shoot Ogre, and shoot again => Bows shoot Ogre; Bows shoot Ogre
        Bows advance 3 and fire at will => Bows move forward 3; Bows shoot nearest
        Spears fight the Swords with both actions => Spears fight Swords; Spears fight Swords
        Spears keep fighting. That's it => Spears fight; done
        Spears hold their ground and wait => Spears hold; Spears wait
        Bows loose two volleys at the Ogre => Bows shoot Ogre; Bows shoot Ogre
        Captain stays where he is => Captain hold
        Spears stay on wait => Spears wait
        Archer 1 calls a hail of arrows on the swordsmen => Archer 1 hail
        Spears moved 3 north. Your go => Spears move 3 north; done
        move the Spears 3 north => Spears move 3 north
        advance the Archers 2 => Bows move forward 2
        3 Archers took aim => Bows aim
        I charge my Captain at the Ogre => Captain charge Ogre
        Bows shoot Ogre, then fire at the Swords with Fire => Bows shoot Ogre; Fire shoot Swords
        Spears turn around => Spears move facing south
        Spears turn left 90 => Spears move facing west
        the Spears unit does not move => Spears hold
        Spears move up to 3 north => Spears move 3 north
        Spears move up 2 towards the enemy line => Spears move 2 toward nearest
        Spears and Bows hold; all other units wait \
=> Spears, Bows hold; Flying Dragonbane, North Guard, Sword and Board, Fire wait
        Captain charge Ogre, otherwise move toward it => Captain charge Ogre, otherwise move toward Ogre
        Captain charges Ogre if he can, or moves 4 north; done => Captain charge Ogre, otherwise move 4 north; done
        Bows shoot Ogre or else shoot Swords. Failing that, aim \
=> Bows shoot Ogre, otherwise shoot Swords, otherwise aim
        Bows shoot Swordsman 2 -2
        Bows shoot Ogre; Spears move toward the Tower; Fire move toward it \
=> Bows shoot Ogre; Spears move toward East Tower; Fire move toward East Tower
        Dragonbane flies up to 6 toward Ogre => Flying Dragonbane fly toward Ogre at altitude 6
        Bows shoot Ogre -1 in soft cover
        Spears north 6 => Spears move 6 north
        Archers 2,5 east => Bows move 2.5 east
        Archers 3 heading north => Bows move 3 north
        Captian moves toward the Chronomncer => Captain move toward Chronomancer
        Spears advance 2, then advance 2 => Spears move forward 2; Spears move forward 2
    """,
    "triumph": """
        Eagles up;  Knights forward 3 => Eagles up; Knights move forward 3
        Knights wheel left 45 then forward 1 => Knights move wheel left 45 then forward 1
        Knight 1 contact Spear 2, fight => Knight 1 move contact Spear 2; Knight 1 fight
        Knights charge the nearest => Knights move contact Spears
        Eagles go up => Eagles up
        Knights wheel left 30 then advance 2 => Knights move wheel left 30 then forward 2
        Knights advance 2 and charge the Spears => Knights move forward 2 then contact Spears
        Eagles fly up. End of my turn => Eagles up; end turn
        Eagles come down at 20,4 facing east => Eagles down at 20,4 facing east
        Bowman 1 shoots at Spear 1 +1 => Bowman 1 shoot Spear 1 +1
        all fight; end turn => Knights, Eagles, Bowmen fight; end turn
    """,
    "island": """
        Ace fly 4 R90 6, attack Gorgo => Ace fly 4 R90 6; Ace attack Gorgo
        Ace flies 4", turns right 90, then 6 and fires at Gorgo => Ace fly 4 R90 6; Ace shoot Gorgo
        Ace fly 4,R90,6 => Ace fly 4 R90 6
        Ace fly 10,14 then 12,15 => Ace fly to 10,14 12,15
        Ace fly 4, L45, 6 => Ace fly 4 L45 6
        Ace fly toward Gorgo
        Ace flies 4, turns left 45, flies 6 and attacks Gorgo => Ace fly 4 L45 6; Ace attack Gorgo
        Ace walks 3 toward Gorgo and punches him => Ace walk 3 toward Gorgo; Ace fight Gorgo
        Ace fly to 10,14
        Ace walks 3 east => Ace walk 3 east
        Ace stays on the ground => Ace hold
    """,
    "other": """
        Marines run 6 north, mark hidden; done => Marines move 6 north; Marines mark hidden; done
    """,
}
CASES = [
    (system, *(line.strip().split(" => ") * 2)[:2])
    for system, lines in READINGS.items()
    for line in lines.strip().splitlines()
]


def understood(system, text):
    return "; ".join(written(STATES[system], task) for task in read_order(text, STATES[system]).tasks)


@pytest.mark.parametrize(("system", "text", "meaning"), CASES)
def test_an_order_is_read_and_its_reading_reads_the_same(system, text, meaning):
    assert understood(system, text) == meaning
    assert understood(system, meaning) == meaning


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("Spears hide behind the East Tower", "Spears move behind the East Tower"),
        ("Spears regroup behind the East Tower", "Spears move behind the East Tower in a huddle"),
        ("Dragonbane lands on the roof", "Dragonbane land on the East Tower"),
        ("Spears fall back behind the East Tower away from the ogre", "Spears move behind the East Tower"),
        ("Spears run up between the East Tower and the Ogre", "Spears run between the East Tower and the Ogre"),
        ("Dragonbane flies over the East Tower and lands on the roof", "Dragonbane land on the East Tower"),
    ],
)
def test_a_place_may_be_put_in_other_words(text, plainly):
    assert understood("chronopia", text) == understood("chronopia", plainly)


def test_an_email_is_read_line_by_line():
    email = "- Spears:\n- run 9 south\n\n2. Bows aim\r\nOver to you, thanks!"
    assert understood("chronopia", email) == "Spears run 9 south; Bows aim; done"


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("Spears dance north", "dance", "no action “dance”.*For example: .*Spears"),
        ("the Bows dance north", "dance", "For example: .*Bows"),
        ("Spears run south; Bows shooot Ogre", "shooot", "line 2.*Did you mean shoot"),
        ("Spears", "Spears", "no action"),
        ("Spears hide", "Spears hide", "which way"),
        ("Captain ends him", "Captain ends him", "no target"),
        ("charge Ogre", "charge Ogre", "say who"),
        ("Wolves run south", "Wolves", "No unit is called"),
        ("Bows shoot Chronomancer fast", "fast", "“fast”"),
        ("Spears move toward Chronomancer wait", "wait", "“wait”"),
        ("Bows shoot Ogre at Swords", "Bows shoot Ogre at Swords", "one target"),
        ("Bows shoot Swordsman", "Bows shoot Swordsman", "could be"),
        ("Spears move 6", "Spears move 6", "which way"),
        ("Bows wait Ogre", "Bows wait Ogre", "wait takes no target"),
        ("rest wait", "rest", "which warband"),
        ("Spears wait; rest run south", "rest", "orders already"),
        ("done; Spears wait", "Spears wait", "nothing can follow done"),
        ("Archer 1-9 aim", "Archer 1-9", "Archer 4"),
        ("Bows shoot them", "Bows shoot them", "say whom"),
        ("Captain casts a bolt at Ogre", "Captain casts a bolt at Ogre", "no attack"),
        ("Spears move in column", "column", "cannot read “column” there.*For example"),
        ("In a moment Spears wait", "moment", "cannot read “moment”"),
        ("Spears  hold   the   bridge", "bridge", "cannot read “bridge”"),
        ("Dragonbane naps north", "naps", "no action “naps”"),
        ("2 Archers aim", "2 Archers", "Which of Archer 1, Archer 2 or Archer 3"),
        ("Spears do not move north", "Spears do not move north", "takes no move"),
        ("Captain is charged", "is", "cannot read “is”"),
        ("Spears at 10,14", "10", "cannot read “10”"),
        ("Spears 3, wait", "Spears 3", "verb or a direction"),
        ("Spears move 3 east; Spears turn around", "Spears turn around", "face south"),
        ("Captain charge Ogre, otherwise Bows aim", "Bows aim", "same units"),
        ("otherwise Bows aim", "Bows aim", "same units"),
        ("Bows aim" + " or else hold" * 4, "hold", "at most 3"),
        (";;", ";;", "no order"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, place, cause):
    with pytest.raises(Misread, match=cause) as refusal:
        read_order(text, STATES["chronopia"])
    assert text[refusal.value.start : refusal.value.end] == place


def test_a_singular_names_the_last_of_its_kind():
    state = STATES["chronopia"]
    gone = (state.battle.find(name) for name in ("Swordsman 1", "Swordsman 2", "Archer 1", "Archer 3"))
    state = state.with_battle(state.battle.with_units(*(model.but(wounded_in=(1,)) for model in gone)))
    (task,) = read_order("The archer shoots the swordsman", state).tasks
    assert written(state, task) == "Archer 2 shoot Swordsman 3"


@pytest.mark.parametrize("system", ARMIES)
def test_each_verb_is_found_by_its_own_name(system):
    book = STATES[system].system.grammar
    assert [book.by_synonym[book.synonym_in(verb.name)] for verb in book.verbs] == list(book.verbs)


def test_only_what_has_hover_hovers():
    with pytest.raises(Misread, match="Ace cannot hover"):
        read_order("Ace hovers", STATES["island"])


def test_the_limits_are_stated():
    state = STATES["chronopia"]
    assert len(read_order("Fire aim;" * MOST_ACTIONS, state).tasks) == MOST_ACTIONS
    with pytest.raises(Misread, match="limit of 400 actions"):
        read_order("Fire aim;" * (MOST_ACTIONS + 1), state)
    with pytest.raises(Misread, match="limit is 4,000"):
        read_order("x" * (LONGEST_ORDER + 1), state)


@pytest.mark.parametrize(
    ("system", "start", "repeated", "end", "cause"),
    [
        ("chronopia", "Spears move ", "9", " north", "limit is 32 characters"),
        ("chronopia", "Spears move toward Ogre ", "9", '"', "limit is 32 characters"),
        ("chronopia", "Bows shoot Ogre at ", "9", "x", "cannot read"),
        ("chronopia", "", "a ", "", "stops short"),
        ("chronopia", "", "1-", "", "negative"),
        ("chronopia", "", "the north ", "", "cannot read"),
        ("chronopia", "", "please ", "", "no order"),
        ("chronopia", "Spears move ", "toward Swordsmen then ", "north", "limit is 8"),
        ("chronopia", "Spears move ", "face ", "?", "cannot read"),
        ("island", "Ace fly 1 ", "inch ", "?", "cannot read"),
    ],
)
def test_a_long_and_repetitive_order_is_refused_for_its_cause(system, start, repeated, end, cause):
    with pytest.raises(Misread, match=cause):
        read_order(start + repeated * (3900 // len(repeated)) + end, STATES[system])


@pytest.mark.parametrize("padding", [" ", "\t", ", ", " and "])
def test_padding_does_not_change_an_order(padding):
    state = STATES["chronopia"]
    (task,) = read_order(f"Spears{padding * (3900 // len(padding))}move 2 north", state).tasks
    assert written(state, task) == "Spears move 2 north"


def test_two_legs_may_name_the_same_plural():
    state = STATES["chronopia"]
    (task,) = read_order("Spears move 1 toward Swordsmen then 1 away from Swordsmen", state).tasks
    assert written(state, task) == "Spears move 1 toward Swords then 1 away from Swords"


@pytest.mark.parametrize("system", ["chronopia", "triumph", "island"])
def test_an_offer_and_its_order_leave_the_same_position(system):
    state, compared = STATES[system], 0
    state = state.system.as_if_declined(state)
    for offer in list(Menu(state).everything())[::3]:
        task, judged = task_of(state, offer.action), judge(Referee(), state, offer.action, None)
        if task and judged.ruling.allowed:
            tapped = order_of(state, [task])
            for order in (tapped, read_order(tapped.text, state)):
                seen = preview(state, order)
                assert seen.refusal is None, order.text
                assert seen.state.battle.board == judged.ruled.state.battle.board, order.text
            compared += 1
    assert compared > 4


ODD = [
    "",
    ",",
    ";",
    "\n",
    " and ",
    " then ",
    "0",
    "-2",
    "1/0",
    "9" * 30,
    "3,",
    "1-",
    "½",
    "²",
    "İ",
    "(",
    ":",
    ".",
    "P2",
    '"',
    "⟦",
]


@pytest.mark.parametrize("system", ARMIES)
def test_any_text_gives_a_reading_or_a_refusal(system):
    rng, state, read = random.Random(17), STATES[system], 0
    examples = [re.findall(r"\w+|\W", text) for game, text, _ in CASES if game == system]
    words = [*ODD, *state.system.grammar.by_synonym, *(word for _, text, _ in CASES for word in text.split())]
    for _ in range(700):
        parts = list(rng.choice(examples))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(parts) + 1)
            parts[at : at + rng.randint(0, 2)] = [rng.choice(["", " "]), rng.choice(words), rng.choice(["", " "])]
        text = "".join(parts)
        try:
            preview(state, read_order(text, state, comments=True), adapting=True)
            read += 1
        except Misread as refusal:
            assert 0 <= refusal.start <= refusal.end <= len(text)
    assert read > 10


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Marines use Hand on Heart on the Orks -1", "Marines use Hand on Heart on Orks -1"),
        ("Marines cast their rifles at Ork 1", "Marines use Rifle on Ork 1"),
        ("Marines shoot Orks with their Rifles, then hold", "Marines shoot Orks with Rifle; Marines hold"),
        ("shoot the Orks with the Marines", "Marines shoot Orks"),
    ],
)
def test_an_attack_from_the_list_is_named_before_or_after_its_target(text, meaning):
    battle = battle_of("2x Marine attack(Rifle range24 hit4+) attack(Hand on Heart hit4+)", "2x Ork", system="other")
    state = state_of(new_game("other").but(battle=battle), 0)
    assert "; ".join(written(state, task) for task in read_order(text, state).tasks) == meaning
