"""A roll that no rule calls for."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import about
from skyref_rules.core.numbers import percent
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import counted
from skyref_rules.dice import notation, rolling, showing
from skyref_rules.dice.expression import Request
from skyref_rules.dice.odds import chance_if_cheap
from skyref_rules.play import words
from skyref_rules.play.action import Action, Ruled, State
from skyref_rules.play.declaration import Extra
from skyref_rules.play.fields import ROLLED, Modifier, Sentence, Whole, may


class Roll(Action, kind="play.Roll"):
    """Roll dice that anyone can verify"""

    extras = (Extra("rolled", str, ROLLED),)

    dice: str = may("Such as 2d6+3 or 4d6kh3. Left out, the game's own die", "")
    label: Sentence = may("What the roll is for", "", option="for")
    at_most: Whole | None = may("Succeed on this total or less")
    at_least: Whole | None = may("Succeed on this total or more")
    modifier: Modifier = 0

    def request(self, own_dice: str) -> Request:
        request = read_request(self.dice or own_dice, self.at_most, self.at_least)
        if not self.label:
            return request
        return replace(request, label=", ".join(filter(None, [self.label, request.label])))

    def modifier_helps(self, state: State[Any]) -> bool | None:
        if (self.at_least is None) == (self.at_most is None):
            return None
        return self.at_least is not None

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        request = self.request("" if self.dice else state.battle.own_dice(ref))
        bare = not (self.dice or request.label)
        state.system.check_roll(ref, state, request, bare=bare)
        if dice is None:
            return Ruled(state, words.roll(dice=request.reading))
        ref.stop_if_objected()
        result = rolling.roll(request, dice, self.modifier)
        # A game that counts on the roll takes it as it fell, whatever an amendment adds.
        state = state.system.after_roll(ref, state, request, result.totals[0] - self.modifier, bare=bare)
        return Ruled(state, describe(ref, result), in_full=showing.whole(result) or "")


@lru_cache(256)
def read_request(dice: str, at_most: int | None, at_least: int | None) -> Request:
    with about("dice"):
        return notation.read(dice, at_most=at_most, at_least=at_least)


def describe(ref: Referee, result: rolling.Result) -> str:
    """The roll in words. Its facts go to the referee."""
    request = result.request
    lines = [showing.headline(result), *showing.working(result)]
    if request.repeats > 1:
        ref.note(totals=result.totals)
    else:
        ref.note(total=result.totals[0])
    if result.successes is not None:
        ref.note(successes=result.successes)
    if request.label:
        ref.note(label=request.label)
    if not result.modifier and (chance := chance_if_cheap(request)) is not None:
        ref.note(chance=chance)
        lines.append(f"{chance_of(request)}: {percent(chance)}.")
    return "\n".join(lines)


def chance_of(request: Request) -> str:
    what = "Chance of at least one" if request.counting and not request.target else "Chance"
    return f"{what}, for each of {counted(request.repeats, 'roll')}" if request.repeats > 1 else what
