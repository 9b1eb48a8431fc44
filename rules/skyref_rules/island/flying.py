"""Flying a path: the minimum move, turning, and what stops a flyer."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from skyref_rules.core.frozen import Frozen
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import Exact, inches, show
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.core.words import counted
from skyref_rules.island import clauses, readings
from skyref_rules.island.paths import Leg
from skyref_rules.island.powers import Power

RUN_UP = 2
SHARPEST = 90
_MOST_FAULTS = 3

Outcome = Literal["flies", "rams", "falls"]


class Flown(Frozen):
    """What a flyer has used of this game turn's allowance."""

    distance: Exact = Fraction(0)
    turns: int = 0
    straight: Exact = Fraction(0)
    """Since it last turned."""
    stopped: bool = False

    def then(self, leg: Leg) -> "Flown":
        straight = leg.distance if leg.turn else self.straight + leg.distance
        return self.but(distance=self.distance + leg.distance, turns=self.turns + bool(leg.turn), straight=straight)


def maneuver(
    ref: Referee,
    legs: Sequence[Leg],
    flight: Fraction,
    power: Power = "none",
    before: Flown = Flown(),  # noqa: B008 (immutable)
    *,
    blocked_by: str | None = None,
    stalled: bool = False,
    name: str = "It",
) -> tuple[Flown, Ruling]:
    """Fly a path. `blocked_by` names what is in the way; `stalled` says that it stops with nothing there."""
    if before.stopped:
        ref.forbid("It has rammed or fallen this turn, and flies again in the next.", readings.SHORT_MOVE)
    after = _turning(ref, legs, power, before)
    distance, turns = after.distance - before.distance, after.turns - before.turns
    so_far = f"{inches(after.distance)}{' this turn' if before.distance else ''}"
    if after.distance > flight:
        ref.forbid(
            f"That makes {so_far}, and its Flight is {show(flight)}. Fly {inches(after.distance - flight)} less.",
            clauses.HOVER if power == "hover" else readings.TOP_SPEED,
        )

    minimum = Fraction(0) if power == "hover" else flight / 3
    third = f"A third of Flight {show(flight)} is {inches(minimum)}, and this makes {so_far}."
    exact = (readings.EXACT_THIRD,) if flight % 3 else ()
    outcome: Outcome = "flies"
    answer = f"{name} flies {inches(distance)}" + (f" with {counted(turns, 'turn')}" if turns else "")
    if power == "hover":
        ref.say("With Hover it has no minimum, and turns as it likes.", clauses.HOVER, readings.HOVER_EXEMPT)
    elif after.distance >= minimum:
        ref.say(third, clauses.MINIMUM_MOVE, *exact)
    elif blocked_by or stalled:
        outcome = "rams" if blocked_by else "falls"
        answer = f"{name} rams {blocked_by}" if blocked_by else f"{name} falls out of the sky"
        ref.say(third, clauses.MINIMUM_MOVE, readings.SHORT_MOVE)
        ref.say("Work out the damage yourselves.", readings.RAMMING if blocked_by else readings.FALLING)
    else:
        ref.forbid(f"{third} Fly {inches(minimum - after.distance)} more.", clauses.MINIMUM_MOVE, *exact)
        ref.say(
            f"If it cannot, {code('/maneuver')} with blocked:true (it rams) or stalled:true (it falls).",
            readings.SHORT_MOVE,
        )
    if blocked_by and outcome == "flies":
        answer += f", and stops short of {blocked_by}"
    ref.note(distance=distance, minimum=minimum, turns=turns)
    if not ref.objects:
        ref.note(outcome=outcome)
    return after.but(stopped=outcome != "flies"), ref.ruling(f"{answer}.")


def _turning(ref: Referee, legs: Sequence[Leg], power: Power, before: Flown) -> Flown:
    flown, faults = before, []
    for leg in legs:
        if abs(leg.turn) > SHARPEST:
            faults.append(f"A turn is {SHARPEST}° at most, and this one is {show(abs(leg.turn))}°.")
        if leg.turn and flown.straight < RUN_UP:
            faults.append(f'It must fly {RUN_UP}" straight before each turn, not {inches(flown.straight)}.')
        flown = flown.then(leg)
    if power == "hover":
        return flown
    value, bases = (2, (clauses.TURNING, clauses.MANEUVERABLE)) if power == "maneuverable" else (1, (clauses.TURNING,))
    for fault in list(dict.fromkeys(faults))[:_MOST_FAULTS]:
        ref.forbid(fault, *bases)
    if flown.turns > max(value, before.turns):
        advice = (
            f"Turn {('once', 'twice')[value - before.turns - 1]} at most" if value > before.turns else "Fly straight"
        )
        ref.forbid(
            f"That makes {flown.turns} turns this game turn, and its Maneuver Value is {value}. {advice}.",
            *bases,
            readings.COUNTING_TURNS,
        )
    elif not faults:
        ref.say(f"Maneuver Value {value}: {counted(flown.turns, 'turn')} used.", *bases)
    return flown


def crash(ref: Referee) -> Ruling:
    ref.say("A flyer that cannot move its third rams what stops it, or falls from its altitude.", clauses.MINIMUM_MOVE)
    ref.say("The house rules give no damage for either.", readings.RAMMING, readings.FALLING)
    return ref.ruling("In Monster Island it rams or falls, and the damage is in your book.")
