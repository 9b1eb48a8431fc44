"""The /army commands."""

from fractions import Fraction
from typing import Annotated, Any

from skyref_bot.calls.call import Call
from skyref_bot.calls.spec import As, Command, may, need
from skyref_bot.calls.wording import worded
from skyref_bot.commands.game.proposals import propose
from skyref_bot.commands.options import FileText, OwnUnits, Sentence, Unit
from skyref_bot.model.reply import Reply
from skyref_bot.model.request import Person
from skyref_rules.army.battle import Battle
from skyref_rules.army.files import read_army
from skyref_rules.army.lines import read_stats
from skyref_rules.army.listing import Listing
from skyref_rules.army.muster import enlist, only_fills_in, roll_call
from skyref_rules.army.unit import Enlisted, names
from skyref_rules.core.errors import Missing, Unreadable
from skyref_rules.core.marks import bold, code, player
from skyref_rules.core.numbers import show
from skyref_rules.core.words import clipped, counted, quoted

_ECHOED = 12


class Add(Command):
    """Add units to your army, from a list or a file"""

    list_: Annotated[str, As("lines")] | None = may("Your units, one a line or with ; between")
    file: FileText | None = may("The list as text, CSV or XLSX")


async def add(command: Add, call: Call) -> Reply:
    seat, game = call.act(before_play=True).seat, call.game
    vocabulary = game.battle.vocabulary
    if not (command.list_ or command.file):
        raise Missing("list", f"Give your units as list: or file:, one a line, like {code(vocabulary.example)}.")
    listings, remarks = [], []
    for text in filter(None, (command.list_, command.file)):
        found, said = read_army(text, vocabulary)
        listings += found
        remarks += said
    battle: Battle[Any] = enlist(call.ref, game.battle, seat, listings, costed=game.match.terms.league)
    call.stop_if_objected()
    added = battle.units[len(game.battle.units) :]
    lines = roll_call(added)
    for line in [*lines[:_ECHOED], *([f"…and more: see {code('/army show')}."] if lines[_ECHOED:] else []), *remarks]:
        call.ref.say(line)
    if game.match.begun and not call.agreed:
        return propose(call, f"adding {counted(len(added), 'unit')} to their army")
    call.play(battle)
    return worded(
        call.ref.ruling(f"{player(seat)} adds {counted(len(added), 'unit')}{_points(added)}.", added=len(added))
    )


def _points(units: list[Any] | tuple[Any, ...]) -> str:
    total = sum((unit.cost or 0 for unit in units), Fraction(0))
    return f", {show(total)} points" if total else ""


class Show(Command):
    """Show the armies, or one unit"""

    unit: Unit | None = may("One unit")
    player: Person | None = may("One player's army")


async def show_army(command: Show, call: Call) -> Reply:
    game = call.game
    battle: Battle[Any] = game.battle
    seat = game.seat_of(command.player.id) if command.player else None
    if command.player and seat is None:
        raise Unreadable(f"player: {command.player.name} is not in this game.")
    if command.unit:
        unit = battle.find(command.unit, own=seat)
        facts, state = battle.facts(game.referee(), unit), [unit.condition()]
        state += [
            "out of command" if facts.get("in_command") is False else "",
            "engaged" if facts.get("engaged") else "",
        ]
        lines = [
            f"{unit.name}, of {player(unit.seat)}'s army",
            unit.stat_line(),
            ", ".join(filter(None, state)).capitalize(),
        ]
        return Reply("\n".join(filter(None, lines)), facts=facts)
    lines = []
    for side in range(game.match.seats) if seat is None else [seat]:
        units = battle.side(side)
        lines += [
            f"{player(side)}: {bold(counted(len(units), 'unit') + _points(units))}",
            *(f"• {line}" for line in roll_call(units)),
        ]
    return Reply("\n".join(lines), facts={"units": len(battle.units if seat is None else battle.side(seat))})


class Edit(Command):
    """Change a unit's stats"""

    unit: OwnUnits = need("A unit, or several with commas between")
    stats: Sentence = need("As on an army list, like CC14 AR20 brace. -brace removes a trait")


async def edit(command: Edit, call: Call) -> Reply:
    seat, game = call.act(before_play=True).seat, call.game
    battle: Battle[Any] = game.battle
    before = battle.find_all(command.unit, own=seat)
    try:
        listing = read_stats(command.stats, battle.vocabulary, Listing(""))
        after = [unit.with_stats(listing) for unit in before]
    except Unreadable as error:
        raise Unreadable(f"stats: {error}") from None
    for unit in after:
        unit.check(call.ref)
    call.stop_if_objected()
    for line in roll_call(after)[:_ECHOED]:
        call.ref.say(line)
    # The enemy's points are one's own score, so even missing ones are not one's own to give.
    prices_enemy = any(old.seat != seat and old.cost != new.cost for old, new in zip(before, after, strict=True))
    if _needs_agreement(call, before) and (prices_enemy or not all(map(only_fills_in, before, after))):
        return propose(call, f"changing {names(before)}: {quoted(command.stats, 300)}")
    call.play(battle.with_units(*after))
    return worded(call.ref.ruling(f"Changed {names(after)}: {clipped(command.stats, 100)}"))


class Remove(Command):
    """Take units off an army list. For a casualty use /wound or /lose"""

    unit: OwnUnits = need("A unit, or several with commas between")


async def remove(command: Remove, call: Call) -> Reply:
    seat = call.act(before_play=True).seat
    battle: Battle[Any] = call.game.battle
    units = battle.find_all(command.unit, own=seat)
    if _needs_agreement(call, units):
        return propose(call, f"taking {names(units)} off the army list")
    call.play(battle.without(*units))
    return Reply(f"Off the army list: {names(units)}.", facts={"removed": len(units)})


def _needs_agreement(call: Call, units: list[Enlisted]) -> bool:
    """Even before play begins, nobody may change the enemy's units or erase a score."""
    return not call.agreed and (call.game.match.begun or any(unit.seat != call.seat or unit.harmed for unit in units))
