"""/roll and /odds."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from skyref_bot.calls.call import Call, Refused
from skyref_bot.calls.spec import Command, hidden, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.options import ROLLED, Modifier, Sentence, Whole
from skyref_bot.model.reply import File, Later, Reply
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.numbers import show
from skyref_rules.core.words import counted
from skyref_rules.dice import notation, rolling, showing
from skyref_rules.dice.expression import Request
from skyref_rules.dice.faces import read_faces
from skyref_rules.dice.odds import chance_if_cheap, odds
from skyref_rules.triumph import command as command_points
from skyref_rules.triumph.battle import Triumph

_FOR_COMMAND = re.compile(r"\b(?:command|pips?|cps?)\b", re.IGNORECASE)


class Roll(Command):
    """Roll dice that anyone can verify"""

    dice: str | None = may("Such as 2d6+3 or 4d6kh3. Left out, the game's own die")
    for_: Sentence | None = may("What the roll is for")
    at_most: Whole | None = may("Succeed on this total or less")
    at_least: Whole | None = may("Succeed on this total or more")
    rolled: str | None = may(ROLLED)
    modifier: Modifier = hidden(0)


async def roll(command: Roll, call: Call) -> Reply:
    dice = command.dice or (call.game.battle.own_dice(call.ref) if call.live else "d20")
    request = _read(dice, command.at_most, command.at_least)
    if command.for_:
        request = replace(request, label=", ".join(filter(None, [command.for_, request.label])))
    faces = read_faces(command.rolled, request) if command.rolled else None
    if for_game := call.seat is not None:
        call.act()
    triumph = _rolling_command_points(command, call, request)
    result = rolling.roll(request, await call.dice(faces, for_game=for_game), command.modifier)
    if triumph:
        call.play(command_points.rolled(call.ref, triumph, result.totals[0]))

    facts: dict[str, object] = {"totals": result.totals} if request.repeats > 1 else {"total": result.totals[0]}
    lines = [showing.headline(result), *showing.working(result)]
    if result.successes is not None:
        facts["successes"] = result.successes
    if request.label:
        facts["label"] = request.label
    if not command.modifier and (chance := chance_if_cheap(request)) is not None:
        facts["chance"] = chance
        lines.append(f"{_chance_of(request)}: {_percent(chance)}.")
    whole = showing.whole(result)
    reply = worded(call.ref.ruling("\n".join(lines), **facts))
    return replace(reply, files=(File("roll.txt", whole.encode()),)) if whole else reply


def _rolling_command_points(command: Roll, call: Call, request: Request) -> Triumph | None:
    """The battle, if this is the mover's roll for command points: so labelled, or a bare /roll before any move."""
    battle = call.battle(Triumph)
    if battle is None or call.seat != call.game.match.to_move or request.repeats > 1 or request.target:
        return None
    labelled = bool(_FOR_COMMAND.search(request.label))
    if labelled and battle.points_rolled is not None:
        raise Refused(f"You have rolled command points this turn, and have {battle.points_left} left.")
    bare = not (command.dice or request.label or battle.points_spent) and battle.points_rolled is None
    return battle if labelled or bare else None


class Odds(Command):
    """The exact chance and mean of a roll"""

    dice: str = need("Such as d20 or 4d6kh3")
    at_most: Whole | None = may("The chance of this total or less")
    at_least: Whole | None = may("The chance of this total or more")


async def show_odds(command: Odds, call: Call) -> Later:
    request = _read(command.dice, command.at_most, command.at_least)

    def reckon() -> Reply:
        found, parts = odds(request), []
        if found.chance is not None:
            parts.append(f"{_chance_of(request)} {_percent(found.chance)}{_exactly(found.chance)}")
        if found.mean is not None:
            parts.append(f"Mean {show(round(found.mean, 2))}{_exactly(found.mean)}")
        facts = {name: value for name, value in (("mean", found.mean), ("chance", found.chance)) if value is not None}
        return Reply(f"{code(request.reading)}: {'. '.join(parts)}.", facts=facts)

    return reckon


@lru_cache(256)
def _read(dice: str, at_most: int | None, at_least: int | None) -> Request:
    try:
        return notation.read(dice, at_most=at_most, at_least=at_least)
    except Unreadable as error:
        raise Unreadable(f"dice: {error}") from None


def _chance_of(request: Request) -> str:
    each = f", for each of {counted(request.repeats, 'roll')}" if request.repeats > 1 else ""
    return f"Chance{' of at least one' if request.counting and not request.target else ''}{each}"


def _percent(chance: Fraction) -> str:
    """Never rounded to impossible or certain."""
    if 0 < chance < Fraction(1, 1000) or Fraction(999, 1000) < chance < 1:
        return "under 0.1%" if chance < Fraction(1, 2) else "over 99.9%"
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


def _exactly(value: Fraction) -> str:
    return f" ({value})" if 1 < value.denominator < 10**9 else ""
