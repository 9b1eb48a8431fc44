"""The same situation gets the same ruling, whether it is given in numbers, by the army list or on the board."""

import random
from fractions import Fraction

import pytest

from skyref_rules.core.dice import RealDice
from skyref_rules.core.ruling import Objected, Referee
from skyref_rules.play.context import Context
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.combat import Fight
from skyref_rules.triumph.combat_result import TakeResult
from skyref_rules.triumph.fall_back import blocking
from skyref_rules.triumph.movement import MoveByHand
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import TROOPS
from skyref_rules.triumph.up import ComeDown
from support.triumph import Game

KINDS = ("woods", "village", "wooded hill", "rough", "swamp", "hill", "river", "stream")
SEEDS = range(40)


def some_stand(chance, among=tuple(TROOPS)):
    return Stand.of_type(TROOPS[chance.choice(among)]).but(flies=chance.random() < 0.5)


def line(name, stand):
    return f"{name} ({stand.troop}){' fly' if stand.flies else ''}"


def asked(question, *faces):
    return ruled(lambda ref: question.answer(Context(Triumph, ref), RealDice(faces)))


def ruled(rule):
    ref = Referee()
    try:
        rule(ref)
    except Objected:
        assert ref.objects
    return ref.ruling()


def assert_same(rulings, *facts):
    answers = [[ruling.facts.get(fact) for fact in facts] if ruling.allowed else "no" for ruling in rulings]
    assert answers == [answers[0]] * len(rulings)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_combat(seed):
    chance = random.Random(seed)
    distant = chance.random() < 0.5
    ours = some_stand(chance, ("Archers", "Artillery", "Pavisiers", "Spear") if distant else tuple(TROOPS))
    theirs, terrain = some_stand(chance), (chance.choice(KINDS),)
    gap, faces = Fraction(chance.randint(1, 4) if distant else 0), (chance.randint(1, 6), chance.randint(1, 6))
    armies = line("Red", ours), line("Blue", theirs)
    board = Game(*armies, Red=(10, 10), Blue=(10, 11 + gap))
    board.terrain(terrain[0], "rect 8,8 12,10.4")
    types = Fight(stand=ours.troop, enemy=theirs.troop, flies=ours.flies, enemy_flies=theirs.flies)
    rulings = (
        asked(types.but(distant=distant, terrain=terrain, distance=gap), *faces),
        Game(*armies).fight("Red", "Blue", *faces, distant=distant, terrain=terrain, distance=gap),
        board.fight("Red", "Blue", *faces, distant=distant),
    )
    assert_same(rulings, "score", "enemy_score", "result", "chance")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_move(seed):
    chance = random.Random(seed)
    stand, through, distance = some_stand(chance), (chance.choice(KINDS),), Fraction(chance.randint(1, 8))
    army, board = Game(line("Red", stand), "Camp"), Game(line("Red", stand), "Camp", Red=(10, 4))
    board.terrain(through[0], "rect 8,5 12,6")
    rulings = (
        ruled(lambda ref: MoveByHand(through=through, distance=distance).limit_and_cost(ref, None, [stand])),
        army.do(MoveByHand(stands=army.ids("Red"), through=through, distance=distance)),
        board.move("Red", f"forward {distance}"),
    )
    assert_same(rulings, "allowance", "cost")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_result(seed):
    chance = random.Random(seed)
    stand, other, shot = some_stand(chance), some_stand(chance), chance.random() < 0.2
    result = chance.choice(("fall-back",) * 4 + ("panic", "destroyed"))
    armies = line("Red", stand), line("Blue", other)
    army, order = Game(*armies), "close" if stand.close else "open"
    rulings = (
        asked(TakeResult(result=result, order=order, flies=stand.flies, shot=shot, blocked_by=blocking(other))),
        army.result("Red", result, shot=shot, blocker=army.stand("Blue").id),
        Game(*armies, Red=(10, 10), Blue=(10 + chance.choice((-1, 0, 1.5)), 9)).result("Red", result, shot=shot),
    )
    assert_same(rulings, "outcome", "blocker")


@pytest.mark.parametrize("nearest", [Fraction(text) for text in ("1", "3.9", "4", "4.1", "9")])
def test_coming_down(nearest):
    armies = "Red (Knights) fly up", "Camp"
    army, board = Game(*armies), Game(*armies, Camp=(10, 30))
    rulings = (
        asked(ComeDown(nearest=nearest)),
        army.do(ComeDown(stands=army.ids("Red"), nearest=nearest)),
        board.do(ComeDown(stands=board.ids("Red"), at=(10, 29 - nearest))),
    )
    assert_same(rulings, "cost", "casualties")
