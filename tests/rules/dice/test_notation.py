import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import plain
from skyref_rules.dice.notation import LARGEST_TOTAL, read
from skyref_rules.dice.odds import chance_if_cheap
from skyref_rules.dice.proof import SealedDice
from skyref_rules.dice.rolling import roll
from skyref_rules.dice.showing import LONGEST_WORKING, each_die_hint, headline, working

READINGS = {
    "1d20": ["d20", " D20 ", "+d20", "+1d20", "1#d20", "ｄ２０"],
    "1d100": ["d%"],
    "4dFro-1kh2": ["4dfro-1k2", "4dF ro-1 k2"],
    "1d20-2": ["1d20−2", "1d20 – 2", "1d20\u00a0-\u00a02"],
    "-(1d6+1)*-2/3": ["-( d6 + 1 ) × -2 ÷ (1+2)"],
    "4d6kh3": ["4d6k3", "4D6 KH3", "4d6 kh 3"],
    "2d20kh1+5": ["2d20kh+5", "2d20 kh + 5"],
    "4d6dl1": ["4d6d1", "4d6pl1", "4d6 d1"],
    "4d6dh1": ["4d6ph1"],
    "3d6!": ["3d6e6", "3d6 e6", "3d6 !"],
    "3d6e5e6": ["3d6!e5"],
    "4d6ro<=2!kh3": ["4d6kh3!ro<=2", "4d6 ro ≤ 2 e6k3"],
    "6d6>=4, counting dice": ["6d6t4", "6d6 T4", "6d6 >= 4", "6d6≥4"],
    "3d20<=12, counting dice": ["3d20 tl12"],
    "4d10!>=8, counting dice": ["4d10 t8 e10", "4d10!>=8"],
    "1d20+5, at least 15": ["1d20+5>=15", "1d20 + 5 >= 15"],
    "5+1d20, at most -1": ["5+d20<=-1"],
    "(3d6), at least 15": ["(3d6)>=15"],
    "6#4d6": ["6 4d6", "6 # 4d6"],
    "3d20": ["3 d20"],
    "6d6ro1": ["6d6 r1"],
    "4d6ro<=2": ["4d6 r2", "4D6 r2"],
    "4d6rr<=2": ["4d6 ir2", "4d6ir2"],
    "4d6ro>=5": ["4d6 rg5"],
    "4d6rr6": ["4d6 irg6"],
    "5d10!>=8, counting dice": ["5d10 t8 ie10", "5d10 ie t8", "5d10 t8ie10", "5d10 ! t8"],
    "4d10e>=8": ["4d10 ie8"],
    "1d4!-2": ["1d4 ie - 2", "1d4 ! - 2"],
    "2d20kh1": ["1d20 adv", "d20 Advantage", "1d20adv"],
    "2d20kl1+3": ["1d20 dis + 3", "d20 disadvantage+3"],
}


@pytest.mark.parametrize(("text", "reading"), [(text, key) for key in READINGS for text in READINGS[key]])
def test_spellings_share_a_reading(text, reading):
    request = read(text)
    assert (request.reading, request.label) == (reading, "")


def test_options_test_the_total():
    assert read("3#d20", at_most=7).reading == "3#1d20, at most 7"
    assert read("2d6", at_least=0, at_most=7).reading == "2d6, from 0 to 7"


LABELS = [
    "dex save", "Defence", "dfc", "d", "kick", "khan", "klaxon", "keep calm", "evade", "e2e", "roar", "rr",
    "to hit", "t", "tlc", "T-800", "please don’t break", "x-ray", "2nd shot", "(stealth)", "#3",
    "🐉", "éclair", "攻撃", "“quoted”", "vs AC 15", "with a +1 sword",
    "advance", "dispel", "B Company", "i attack", "at B1", "LD12", "turn 2-3", "at 1/2 range", "hits on 4+",
    "Drone 2 -> Ogre", "attack - 2nd try", "fire!", "[fire] bolt", "reroll of the save", "drop pod",
]  # fmt: skip


@pytest.mark.parametrize("label", LABELS)
def test_words_after_an_expression_are_its_label(label):
    for text in ("1d20", "1d20+6", "4d6kh3", "3d6!", "4dF", "(1d6)", "6d6>=4", "1d20+5>=15"):
        request = read(f"{text} {label}")
        assert (request.reading, request.label) == (read(text).reading, label)


@pytest.mark.parametrize(
    ("text", "reading", "label"),
    [
        ("1d20 [fire] + 3", "1d20+3", "[fire]"),
        ("1d6[fire]+1d4[cold] bolt", "1d6+1d4", "[fire] [cold] bolt"),
        ("(1d6 [axe] + 2 [rage]) * 2", "(1d6+2)*2", "[axe] [rage]"),
        ("2d6 ! fire damage", "2d6", "fire damage"),
        ("2d6+1 !soak", "2d6+1", "soak"),
        ("2d6! fire damage", "2d6!", "fire damage"),
        ("3d6 ie ! 2nd shot", "3d6!", "2nd shot"),
    ],
)
def test_tags_and_comments_join_the_label(text, reading, label):
    assert (read(text).reading, read(text).label) == (reading, label)


NOT_LABELS = [
    "f1", "b1", "b", "e", "i1", "km2", "t7ds10", "c", "adv2", "dis1", "mi2", "ma5", "ra6", "cs>19", "sd", "min 2",
    "hsk", "cpr + 5", "!p", "ul", "exploding", "drop lowest", "reroll 1s", "keep 3", "with advantage", "(adv)",
    "[adv]", "[fire +2]", "stealth +3", "dex-1", "dex+1", "fire - 2", "fire * 2", "fire x2", "fire / 2", "fire 1d6",
    "fire; 1d6", "to hit >= 15", "[fire] >= 4", "stats k3", "[stats] k3", "! fire + 3",
    "plus 3", "e fire", "hsn damage", "R2",
]  # fmt: skip


@pytest.mark.parametrize("words", NOT_LABELS)
def test_a_label_never_swallows_notation(words):
    for text in ("4d6", "4d6+2", "4d6kh3"):
        with pytest.raises(Unreadable):
            read(f"{text} {words}")


def test_a_sum_tested_like_one_die_shows_how_to_test_each():
    assert "4d20<=8" in each_die_hint(read("4d20", at_most=8))
    assert "6d6>=4" in each_die_hint(read("6d6", at_least=4))
    for text, at_most in (("2d6", 7), ("d20", 8), ("4#d20", 8), ("2d20kl1", 8), ("4d20<=8", 2)):
        assert each_die_hint(read(text, at_most=at_most)) is None


@pytest.mark.parametrize(
    ("text", "character", "hint"),
    [
        ("1d20<12", 5, "1d20<=12 to include 12, or 1d20<=11"),
        ("1d20+5 > 9", 8, "1d20+5>=10"),
        ("2d6ro<2", 6, "2d6ro<=2"),
        ("3d6>=15", 4, "at_least:15"),
        ("3d6 tl0", 5, "at_most:0"),
        ("d1!", 1, "cannot end"),
        ("d6rr<=6", 1, "cannot end"),
        ("d2rr1rr2", 1, "cannot end"),
        ("d2rr1!", 1, "cannot end"),
        ("3d6e7", 4, "from 1 to 6"),
        ("3d6e", 4, "e6"),
        ("3d6!!", 5, "already"),
        ("3d6!5", 4, "e5"),
        ("d6ro1rr2", 6, "not both"),
        ("2d6kh3", 4, "at most the 2 dice"),
        ("2d6 d4", 5, "put +"),
        ("4d6k", 4, "k1"),
        ("1d6/0", 5, "zero"),
        ("1d6/(1/2)", 5, "zero"),
        ("6/(1+1d6)", 3, "no dice"),
        ("0d6", 1, "at least 1"),
        ("1001d6", 1, "limit"),
        ("d1000001", 2, "limit"),
        ("600d6+401d6", 7, "limit"),
        ("20#51d6", 4, "limit"),
        ("21#d6", 1, "limit"),
        ("0#d6", 1, "at least once"),
        ("d6*999999999*999999999", 1, "limit"),
        ("d6 " + "a" * 198, 201, "limit"),
        ("20", 1, "d20"),
        ("attack", 1, "2d6+3"),
        ("1d20++5", 6, "2d6+3"),
        ("1d20 2d6", 6, "operator"),
        ("1d20 5", 6, "operator"),
        ("2(1d6)", 2, "operator"),
        ("2d6 x 10", 5, "2d6*10"),
        ("1d6*1.5", 6, "whole"),
        ("1d20=5", 5, ">="),
        ("1d20dex", 5, "space"),
        ("4d6r1", 4, "ro1"),
        ("d20 stealth-2", 12, "words last"),
        ("d20 DEX-1", 8, "words last"),
        ("1d20+5 adv", 8, "2d20kh1+5"),
        ("1d8+3 slashing + 2d6 fire", 16, "words last"),
        ("5d10 t8 f1", 9, "for:"),
        ("1d20 ^2", 6, "cannot read"),
        ("1d20 ; d6", 6, "cannot read"),
        ("1d20 ٣", 6, "cannot read"),
        ("4d6+2 kh3", 7, "straight after"),
        ("6d6>=4+1", 7, "arithmetic first"),
        ("d6+6d6t4", 7, "stand alone"),
        ("6d6>=2<=4", 7, "range"),
        ("1d6)", 4, "never opened"),
    ],
)
def test_a_refusal_gives_the_place_and_a_way_forward(text, character, hint):
    with pytest.raises(Unreadable, match=f"^At character {character},") as caught:
        read(text)
    assert hint in plain(str(caught.value))


@pytest.mark.parametrize(
    ("text", "options", "hint"),
    [
        ("", {}, "Say which"),
        ("1d6+", {}, "At the end"),
        ("(1d6", {}, "At the end"),
        ("d20+5>=15", {"at_least": 3}, "twice"),
        ("d20", {"at_least": 9, "at_most": 3}, "Swap"),
    ],
)
def test_other_refusals(text, options, hint):
    with pytest.raises(Unreadable, match=hint):
        read(text, **options)


PIECES = [
    "d6", "4d6", "d2", "dF", "d%", "20", "999", "1000000", "kh", "kl", "dh", "ro", "rr", "tl", ">=", "<=",
    *"0123+-*/()#!dket<x⟧ ",
]  # fmt: skip
SOUP = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@settings(max_examples=600)
@given(st.text() | SOUP | SOUP.map("4d6".__add__))
def test_any_text_gives_a_result_or_a_refusal(text):
    request = None
    with contextlib.suppress(Unreadable):
        request = read(text)
    if request:
        dice = SealedDice(bytes(32), 1, "")
        result = roll(request, dice)
        assert 1 <= len(dice.drawn) <= 1000
        assert all(abs(total) <= LARGEST_TOTAL for total in result.totals)
        assert request.reading in plain(headline(result))
        assert len("\n".join(working(result))) <= LONGEST_WORKING
        assert 0 <= (chance_if_cheap(request) or 0) <= 1
        assert read(request.reading.partition(",")[0]).pools[0].faces == request.pools[0].faces


@pytest.mark.parametrize(("text", "two_dice"), [("+d20", "2d20kh1"), ("-d20+5", "2d20kl1")])
def test_a_signed_die_is_arithmetic_with_a_caution(text, two_dice):
    request = read(text)
    assert request.pools[0].count == 1
    assert two_dice in plain(request.caution)


@pytest.mark.parametrize("label", ["Drone-2", "MG-42 burst", "save for Ogre-1 and Ogre-2"])
def test_a_numbered_name_is_a_label(label):
    assert read(f"d20 {label}").label == label
