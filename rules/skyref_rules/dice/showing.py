"""A result in words: the answer first, then every die, or a summary when there are too many."""

import re
from collections import Counter
from collections.abc import Callable

from skyref_rules.core import marks
from skyref_rules.core.numbers import signed
from skyref_rules.core.words import counted
from skyref_rules.dice.expression import Request, written
from skyref_rules.dice.pool import MOST_DICE, Pool
from skyref_rules.dice.rolling import Result, Throw

LONGEST_WORKING = 900

_MOST_TALLIED = 20
_FATE = {-1: "−", 0: "0", 1: "+"}
_DICE_IN_WORDS = re.compile(r"\b\d*d\d+\b", re.IGNORECASE)


def headline(result: Result) -> str:
    """The label, the reading and the answer, on one line."""
    request = result.request
    label = f"{request.label}: " if request.label else ""
    return f"{label}{marks.code(request.reading)} → {_answer(result)}"


def working(result: Result) -> list[str]:
    """A line for each repeat. Dice that do not count are struck, `!` exploded, and `✓` was counted."""
    notes = _notes(result)
    if _fits(lines := [*_lines(result, _every_die), *notes]):
        return lines
    notes.append(f"All {sum(len(throw.faces) for throw in result.throws):,} dice are in the attached file.")
    return lines if _fits(lines := [*_lines(result, _summary), *notes]) else notes


def whole(result: Result) -> str | None:
    """Every die as plain text, when `working` had to summarise."""
    lines = [*_lines(result, _every_die), *_notes(result)]
    if _fits(lines):
        return None
    key = "Dice are in the order drawn. ~1~ was dropped or rerolled, 6! exploded, and 4✓ was counted."
    return marks.plain("\n".join([headline(result), key, *lines, ""]))


def _fits(lines: list[str]) -> bool:
    return sum(len(line) + 1 for line in lines) <= LONGEST_WORKING


def _answer(result: Result) -> str:
    request, successes = result.request, result.successes
    totals = ", ".join(marks.bold(str(total)) for total in result.totals)
    if successes is None:
        return totals
    in_words = counted(successes, "success", "successes")
    if request.repeats > 1:
        return f"{totals}: {marks.bold(in_words)} {f'of {request.repeats}' if request.target else 'in all'}"
    if request.target:
        return f"{totals}: {marks.bold(_verdict(bool(successes)))}"
    return marks.bold(in_words)


def _verdict(met: bool) -> str:
    return "success" if met else "failure"


def _lines(result: Result, show: Callable[[Throw, int], str]) -> list[str]:
    request, throws, lines = result.request, iter(result.throws), []

    def next_throw(_: Pool) -> str:
        return f"[{show(next(throws), result.modifier)}]"

    for repeat, total in enumerate(result.totals, 1):
        line = written(request.expression, next_throw, " ")
        if result.modifier:
            line += f", {signed(result.modifier)} {'to each die' if request.counting else 'to the total'}"
        line += f" = {total}"
        if request.repeats > 1:
            verdict = f", {_verdict(request.target.met_by(total))}" if request.target else ""
            line = f"Roll {repeat} of {request.repeats}: {line}{verdict}"
        lines.append(line)
    return lines


def _face(pool: Pool, face: int) -> str:
    return _FATE[face] if pool.is_fate else str(face)


def _every_die(throw: Throw, modifier: int) -> str:
    pool, kept, dice = throw.pool, throw.kept_places(), []
    for place, face in enumerate(throw.faces):
        die = _face(pool, face) + "!" * (place in throw.exploded)
        if place not in kept:
            die = marks.struck(die)
        elif pool.counts and pool.counts.holds(face + modifier):
            die += "✓"
        dice.append(die)
    return ", ".join(dice)


def _summary(throw: Throw, modifier: int) -> str:
    if len(throw.faces) == 1:
        return _every_die(throw, modifier)
    kept = Counter(throw.faces[place] for place in throw.kept_places())
    if len(kept) <= _MOST_TALLIED:
        text = ", ".join(f"{_face(throw.pool, face)} ×{times}" for face, times in sorted(kept.items()))
    else:
        text = f"{kept.total()} dice from {min(kept)} to {max(kept)}"
    dropped = len(throw.faces) - len(throw.rerolled) - kept.total()
    others = {"rerolled": len(throw.rerolled), "exploded": len(throw.exploded), "dropped": dropped}
    return "; ".join([text, *(f"{number} {fate}" for fate, number in others.items() if number)])


def _notes(result: Result) -> list[str]:
    notes = []
    if result.cut_short:
        notes.append(f"The limit of {MOST_DICE:,} dice stopped the rerolls and explosions. The roll stands.")
    if _DICE_IN_WORDS.search(result.request.label):
        notes.append("Dice in the label were not rolled: put all the dice before any words.")
    return notes + hints(result.request)


def hints(request: Request) -> list[str]:
    """How to write what the player may have meant instead."""
    return [hint for hint in (request.caution, each_die_hint(request)) if hint]


def each_die_hint(request: Request) -> str | None:
    """How to test each die, when several are summed against a number that one die could show."""
    pool, target = request.expression, request.target
    if target is None or not isinstance(pool, Pool) or pool.count == 1:
        return None
    if pool.cuts or pool.counts or pool.is_fate:
        return None
    if any(end not in pool.faces for end in target if end is not None):
        return None
    if target.at_least is None:
        each_die = f"{pool.written}<={target.at_most}"
    elif target.at_most is None:
        each_die = f"{pool.written}>={target.at_least}"
    else:
        return None
    return f"This tests the sum of the {pool.count} dice. To test each die, write {marks.code(each_die)}."
