"""A roll against any stat."""

import re
from collections.abc import Iterator
from typing import Annotated

from skyref_rules.army.unit import check_standing
from skyref_rules.army.warband import Warband
from skyref_rules.chronopia import d20, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.stats import VOCABULARY
from skyref_rules.chronopia.turn import words
from skyref_rules.chronopia.turn.activation import check_free, noting, was_rolled
from skyref_rules.chronopia.typed_stats import agree_on_stats
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed, quoted
from skyref_rules.play.action import Action, Offer, Ruled, State
from skyref_rules.play.declaration import real_dice
from skyref_rules.play.fields import MODIFIER, Actor, Modifier, Rating, Suggests, may, need, up_to

_TESTED = ("ld", "pw", "st", "cc", "rc", "ar", "sz")


class StatTest(Action, kind="chronopia.StatTest"):
    """Chronopia: roll against a stat, for a spell, morale or anything else

    It may be for either side, and costs no action.
    """

    game = Chronopia
    outside_the_turn = True
    extras = (real_dice(before="value"),)

    unit: Annotated[Actor, Suggests("any")] = need("The model")
    stat: Annotated[str, up_to(20)] = need("LD, PW, ST, CC, RC, AR or SZ, or a stat in its notes")
    modifier: Modifier = may(MODIFIER, 0)
    value: Rating | None = may("The stat's value, if the army list lacks it")

    def rule(self, ref: Referee, state: State[Chronopia], dice: Dice | None) -> Ruled[Chronopia]:
        model = state.battle.unit(self.unit)
        check_standing(ref, model)
        check_free(ref, state.battle, state.seat)
        ref.stop_if_objected()
        stat, known = _stat_of(model, self.stat, typed=self.value is not None)
        label = stat.upper()
        rating = known if self.value is None else self.value
        if rating is None:
            raise Missing("value", f"I need {model.name}'s {label}. Give it as value: and a number.")
        ref.stat(stat, self.value, known, model.name)
        if stat in _TESTED:
            agree_on_stats(ref, state, model, **{stat: self.value})  # type: ignore[arg-type]
            state = state.with_battle(state.battle.learning(model, **{stat: self.value})[0])
        needs = rating + self.modifier
        if self.modifier:
            ref.say(words.stat_with_a_modifier(stat=label, rating=rating, modifier=self.modifier, needs=needs))
        d20.note_needs(ref, needs)
        state = noting(ref, state, f"{label} test", model.id)
        if dice is None:
            d20.offer(ref, needs)
            d20.record_test(ref, model.id, stat, needs)
            return Ruled(state, words.stat_test_needs(model=model, stat=label, needs=needs))
        face, passed = d20.roll(ref, dice, needs, label)
        ref.note(passed=passed)
        d20.record_test(ref, model.id, stat, needs, passed)
        return Ruled(state, words.stat_test(model=model, stat=label, passed=passed, face=face, needs=needs))

    def modifier_helps(self, state: State[Chronopia]) -> bool:
        return state.battle.unit(self.unit).seat == state.seat


def _stat_of(model: Model, name: str, *, typed: bool) -> tuple[str, int | None]:
    """A stat's usual name, and the model's rating in it if it has one."""
    name = name.strip().lower()
    for stat in _TESTED:
        if name in (stat, *VOCABULARY.stats[stat]):
            return stat, getattr(model, stat)
    for note in model.notes:
        if found := re.fullmatch(rf"{re.escape(name)}[ =:]?([0-9]{{1,2}})", note, re.IGNORECASE):
            return name, int(found[1])
    if typed and name.isalpha():
        return name, None
    known = listed((stat.upper() for stat in _TESTED), "or")
    raise Unreadable(f"stat: {model.name} has no {quoted(name)}. Test {known}, or give its value: too.")


def morale_tests(ref: Referee, before: Chronopia, after: Chronopia) -> list[Offer]:
    """An LD test for each warband whose leader has just fallen, by its member with the best LD."""
    offers = []
    for leader in after.units:
        if not (leader.leads and leader.destroyed) or before.unit(leader.id).destroyed:
            continue
        band = after.warband_of(leader)
        if band.standing:
            ref.warn(words.leader_has_fallen(band=band, seat=leader.seat), readings.MORALE_RULES)
            offers.append(_morale_test(band))
    return offers


def untested_warbands(state: State[Chronopia]) -> Iterator[Offer]:
    """The LD test of each of a seat's warbands that has lost its leader in this turn, until one is made."""
    for band in state.battle.warbands(state.seat):
        fallen = [model for model in band.members if model.leads and model.destroyed]
        if not band.standing or not any(state.match.turn in leader.wounded_in[-1:] for leader in fallen):
            continue
        if not any(was_rolled(state.battle, "LD test", model.id) for model in band.members):
            yield _morale_test(band)


def _morale_test(band: Warband[Model]) -> Offer:
    best = max(band.standing, key=lambda model: model.ld or 0)
    return Offer(StatTest(unit=best.id, stat="ld"), "Test LD for", band.name, units=(best.id,), seat=best.seat)
