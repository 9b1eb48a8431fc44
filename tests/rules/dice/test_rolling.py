import random
from dataclasses import replace
from unittest.mock import patch

import d20
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skyref_rules.core.dice import RealDice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import plain
from skyref_rules.dice.faces import read_faces
from skyref_rules.dice.luck import describe, luck
from skyref_rules.dice.notation import read
from skyref_rules.dice.proof import SealedDice
from skyref_rules.dice.rolling import roll
from skyref_rules.dice.showing import LONGEST_WORKING, headline, whole, working


def rolled(text, faces, modifier=0, **test):
    request = read(text, **test)
    dice = RealDice(read_faces(faces, request))
    result = roll(request, dice, modifier)
    dice.check_all_used()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "answer", "line"),
    [
        ("4d6kh3", "2 5 2 6", "13", "[~2~, 5, 2, 6] = 13"),
        ("5d6dl1dh1", "1,2,3,4,5", "9", "[~1~, 2, 3, 4, ~5~] = 9"),
        ("2d6!+1d4", "6 6 6 1 2 3", "24", "[6!, 6!, 6!, 1, 2] + [3] = 24"),
        ("2d6ro<=2", "2 1 1 5", "6", "[~2~, ~1~, 1, 5] = 6"),
        ("1d6rr1", "1 1 4", "4", "[~1~, ~1~, 4] = 4"),
        ("2d6ro1!", "6 1 1 3 1", "10", "[6!, ~1~, ~1~, 3, 1] = 10"),
        ("2d6!kh2", "6 2 4", "10", "[6!, ~2~, 4] = 10"),
        ("-1d6/2", "3", "-2", "-[3] / 2 = -2"),
        ("3d20<=12", "12 13 1", "2 successes", "[12✓, 13, 1✓] = 2"),
        ("1d20+5>=15", "9", "14: failure", "[9] + 5 = 14"),
        ("4dF", "+ + 0 −", "1", "[+, +, 0, −] = 1"),
        ("4dF", "++0-", "1", "[+, +, 0, −] = 1"),
        ("4dF", "1 +1 0 -1", "1", "[+, +, 0, −] = 1"),
        ("4dF", "3 3 2 1", "1", "[+, +, 0, −] = 1"),
        ("1dF!+1d3", "1 0 1", "2", "[+!, 0] + [1] = 2"),
    ],
)
def test_every_die_is_shown(text, faces, answer, line):
    result = rolled(text, faces)
    assert plain(headline(result)) == f"{result.request.reading} → {answer}"
    assert [plain(each) for each in working(result)] == [line]
    assert whole(result) is None


def test_a_test_applies_to_each_repeat():
    result = rolled("3#d20 volley", "5 6 2", at_most=5)
    assert (result.totals, result.successes) == ((5, 6, 2), 2)
    assert plain(headline(result)) == "volley: 3#1d20, at most 5 → 5, 6, 2: 2 successes of 3"
    assert working(result)[1] == "Roll 2 of 3: [6] = 6, failure"


def test_counts_add_up_over_repeats_unless_they_are_tested():
    assert rolled("2#2d6>=4", "4 5 1 6").successes == 3
    assert rolled("2#2d6>=4", "4 5 1 6", at_least=2).successes == 1


def test_a_modifier_goes_on_the_total_or_on_each_counted_die():
    amended = rolled("2d6", "3 4", 2, at_least=9)
    assert (amended.totals, amended.successes) == ((9,), 1)
    assert working(rolled("3d6!>=5", "3 4 5", 1)) == ["[3, 4✓, 5✓], +1 to each die = 2"]


def test_dice_in_a_label_are_pointed_out():
    request = replace(read("1d8"), label="slashing + 1d6 fire")
    assert "not rolled" in working(roll(request, RealDice([3])))[-1]


def test_a_roll_that_meets_the_limit_stands_and_later_terms_still_roll():
    dice = SealedDice(bytes(32), 1, "")
    result = roll(read("d1000000e>=2+3d4"), dice)
    assert [sides for sides, _ in dice.drawn] == [1_000_000] * 997 + [4] * 3
    assert result.totals == (sum(face for _, face in dice.drawn),)
    assert "limit of 1,000 dice" in " ".join(working(result))


@pytest.mark.parametrize("text", ["1000d6kh999", "1000d1000000", "20#50d20>=4", "20#d6" + "+d6" * 49])
def test_a_long_result_is_summarised_and_attached(text):
    result = roll(read(text), SealedDice(bytes(32), 1, ""))
    assert len("\n".join(working(result))) <= LONGEST_WORKING
    assert "attached" in working(result)[-1]
    lines = whole(result).splitlines()[2:]
    assert sum(line.count(", ") + line.count("[") for line in lines) == 1000


@pytest.mark.parametrize(
    ("text", "faces"),
    [("d6", ""), ("d6", "six"), ("d6", "-1"), ("d6", "2.5"), ("d6", "1 2"), ("dF", "+ +"), ("2dF", "0 2")],
)
def test_bad_faces_are_refused(text, faces):
    with pytest.raises(Unreadable, match="rolled:"):
        rolled(text, faces)


def test_too_few_faces_ask_for_the_next():
    with pytest.raises(Missing):
        rolled("2dFrr-1", "+ -")


@st.composite
def terms(draw):
    """A term in our spelling and in d20's."""
    count, sides = draw(st.integers(2, 6)), draw(st.integers(3, 20))
    face, some = draw(st.integers(1, sides - 1)), draw(st.integers(1, count - 1))
    again = [(each, each) for each in ("", f"ro{face}", f"rr{face}", f"e{face}")]
    again += [("!", f"e{sides}"), (f"ro<={face}", f"ro<{face + 1}"), (f"rr<={face}", f"rr<{face + 1}")]
    cuts = [("", ""), *((f"{ours}{some}", f"{theirs}{some}") for ours, theirs in CUTS)]
    picked = zip(draw(st.sampled_from(again)), draw(st.sampled_from(cuts)), strict=True)
    return tuple(f"{count}d{sides}{first}{second}" for first, second in picked)


CUTS = [("k", "kh"), ("kl", "kl"), ("d", "pl"), ("dh", "ph")]
SHAPES = ["{}", "{}+{}*2", "-{}-({}-3)", "({}+1)*{}/3", "({}-{})/4"]


@settings(max_examples=200)
@given(terms(), terms(), st.sampled_from(SHAPES), st.integers(0, 2**32))
def test_totals_agree_with_d20(first, second, shape, seed):
    ours, theirs = (shape.format(*pair) for pair in zip(first, second, strict=True))
    dice = SealedDice(bytes(32), 1, str(seed))
    result = roll(read(ours), dice)
    same = RealDice([face for _, face in dice.drawn])
    with patch.object(random, "randrange", lambda sides: same.roll(sides) - 1):
        assert result.totals == (d20.roll(theirs.replace("/", "//")).total,)
    assert same.drawn == dice.drawn


@pytest.mark.parametrize(
    ("dice", "line"),
    [
        ([(1, 1)], "No dice yet."),
        ([(20, 3)], "1 d20, average 3.0 against 10.5 expected: too few to judge."),
        ([(6, 3), (6, 4)] * 4, "8 d6s, average 3.5 against 3.5 expected: neither high nor low."),
        ([(20, 6)] * 6, "low; fair dice run this low about 1 time in 36."),
        ([(20, 20)] * 900, "high; fair dice run this high under 1 time in 10,000."),
        ([(100, 1), *[(6, 6)] * 5], "high, weighing each die alike"),
    ],
)
def test_luck_is_high_or_low(dice, line):
    assert line in describe(luck(dice))
