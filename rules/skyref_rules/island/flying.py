"""Flight paths: the minimum move, turning, and what stops a flyer."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.numbers import Exact, inches, read_measure, show
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.core.words import counted, quoted
from skyref_rules.island import clauses, readings
from skyref_rules.island.powers import Power

RUN_UP = 2
SHARPEST = 90
MOST_LEGS = 32

_AMOUNT = r"[0-9]+\s[0-9]+/[0-9]+|[0-9]+/[0-9]+|[0-9]*[.,][0-9]+|[0-9]*[½¼¾⅓⅔]|[0-9]+"
_PART = re.compile(
    rf"""(?:(?P<side>left|right|l|r)\s*(?P<angle>[0-9]+(?:[.,][0-9]+)?)\s*(?:°|deg(?:rees)?)?
       |(?:(?:forward|fwd|f)\s*)?(?P<distance>{_AMOUNT})\s*(?:["”″]|in(?:ch(?:es)?)?\b)?)
       (?:[\s,;>→]|then\b)*""",
    re.VERBOSE | re.IGNORECASE,
)


class Leg(NamedTuple):
    """A turn in degrees, right being positive, and then a straight run."""

    turn: Fraction
    distance: Fraction


class Flown(Frozen):
    """What a flyer has used of this game turn's allowance."""

    distance: Exact = Fraction(0)
    turns: int = 0
    straight: Exact = Fraction(0)
    """Since it last turned."""
    stopped: bool = False


def read_path(text: str) -> tuple[Leg, ...]:
    """Read `4 R90 6`: four inches, a right turn of 90 degrees, six inches."""
    legs: list[Leg] = []
    text, at = text.strip(), 0
    while at < len(text) or not legs:
        if (part := _PART.match(text, at)) is None:
            raise Unreadable(f"I cannot read {quoted(text[at:])}. Write inches and turns, like 4 R90 6.")
        if part["side"]:
            legs.append(Leg(read_measure(part["angle"]) * (1 if part["side"][0] in "rR" else -1), Fraction(0)))
        else:
            turn, distance = legs.pop() if legs else (Fraction(0), Fraction(0))
            legs.append(Leg(turn, distance + read_measure(part["distance"])))
        if len(legs) > MOST_LEGS:
            raise Unreadable(f"A path has at most {MOST_LEGS} legs.")
        at = part.end()
    return tuple(legs)


def cut_short(legs: Sequence[Leg], distance: Fraction) -> list[Leg]:
    """The first part of a path."""
    flown = []
    for leg in legs:
        flown.append(Leg(leg.turn, min(leg.distance, distance)))
        if (distance := distance - leg.distance) <= 0:
            break
    return flown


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
    distance = sum((leg.distance for leg in legs), Fraction(0))
    after = _turning(ref, legs, power, before).but(distance=before.distance + distance)
    minimum = Fraction(0) if power == "hover" else flight / 3
    earlier = f", with {inches(before.distance)} flown earlier this turn" if before.distance else ""
    if before.stopped:
        ref.forbid("It has rammed or fallen this turn already.", clauses.MINIMUM_MOVE)
    if after.distance > flight:
        ref.forbid(
            f"That makes {inches(after.distance)}{earlier}, and its Flight score is {show(flight)}.",
            clauses.HOVER if power == "hover" else clauses.MINIMUM_MOVE,
        )
    outcome, answer = (
        "flies",
        f"{name} flies {inches(distance)} with {counted(after.turns - before.turns, 'turn')}.",
    )
    short = f"A third of Flight {show(flight)} is {inches(minimum)}, and this makes {inches(after.distance)}{earlier}."
    if power == "hover":
        ref.say("With Hover it has no minimum, and turns as it likes.", clauses.HOVER, readings.HOVER_EXEMPT)
    elif after.distance >= minimum:
        ref.say(short, clauses.MINIMUM_MOVE, *([readings.EXACT_THIRD] if flight % 3 else []))
    elif blocked_by or stalled:
        outcome = "rams" if blocked_by else "falls"
        answer = f"{name} rams {blocked_by}." if blocked_by else f"{name} falls out of the sky."
        ref.say(short, clauses.MINIMUM_MOVE, readings.SHORT_MOVE)
        ref.say("Work out the damage yourselves.", readings.RAMMING if blocked_by else readings.FALLING)
    else:
        ref.forbid(f"{short} Fly {inches(minimum - after.distance)} more.", clauses.MINIMUM_MOVE)
        ref.say("If it cannot, add blocked:true (it rams) or stalled:true (it falls).", readings.SHORT_MOVE)
    ref.note(distance=distance, minimum=minimum, turns=after.turns - before.turns)
    if not ref.objects:
        ref.note(outcome=outcome)
    return after.but(stopped=outcome != "flies"), ref.ruling(answer)


def _turning(ref: Referee, legs: Sequence[Leg], power: Power, before: Flown) -> Flown:
    turns, straight, faults = before.turns, before.straight, []
    for leg in legs:
        if leg.turn:
            turns += 1
            if abs(leg.turn) > SHARPEST:
                faults.append(f"A turn is {SHARPEST}° at most, and this one is {show(abs(leg.turn))}°.")
            if straight < RUN_UP:
                faults.append(f'It must fly {RUN_UP}" straight before each turn, and has flown {inches(straight)}.')
            straight = Fraction(0)
        straight += leg.distance
    if power != "hover":
        value = 2 if power == "maneuverable" else 1
        bases = (clauses.TURNING, *([clauses.MANEUVERABLE] if value == 2 else []))
        for fault in list(dict.fromkeys(faults))[:3]:
            ref.forbid(fault, *bases)
        if turns > value and turns > before.turns:
            ref.forbid(
                f"That makes {turns} turns this game turn, and its Maneuver Value is {value}.",
                *bases,
                readings.COUNTING_TURNS,
            )
        elif not faults:
            ref.say(f"{counted(turns, 'turn')} of the {value} that its Maneuver Value allows.", *bases)
    return Flown(turns=turns, straight=straight)


def crash(ref: Referee) -> Ruling:
    ref.say(
        "A flyer that cannot move its third rams what stops it, or falls from its altitude.",
        clauses.MINIMUM_MOVE,
    )
    ref.say("The house rules give no damage for either.", readings.RAMMING)
    return ref.ruling("In Monster Island it rams or falls, and the damage is in your book.")
