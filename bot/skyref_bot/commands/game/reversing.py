"""Works out what reversing a disputed entry, or a whole order, would leave."""

from typing import Any

from skyref_bot.calls.call import Call, Refused
from skyref_rules.army.battle import Battle
from skyref_rules.army.reversal import reversed_change
from skyref_rules.core.errors import Unreadable
from skyref_rules.match.state import Dispute


async def entries_of_order(call: Call, first: int, last: int | None) -> list[int]:
    """Those of an order's entries that could still be reversed: all of them, or with a `last`, a run."""
    game = call.game
    notes, spans = game.notes, game.notes.spans_of(first)
    entries = [entry for span in spans for entry in span.entries]
    if not entries or (last is not None and last not in entries):
        which = f"entry {first} is no part of an order" if last is None else "those are not the entries of one order"
        raise Unreadable(f"entry: {which}. Dispute one entry at a time.")
    entries = [entry for entry in entries if last is None or first <= entry <= last]
    for amendment, entry in notes.amended.items():
        entries += [amendment] if entry in entries else []
    if standing := [entry for entry in entries if entry not in (*notes.undone, *game.match.reversed)]:
        return standing
    raise Refused("That order was undone or reversed already.")


async def around(call: Call, disputed: Dispute, entry: int) -> tuple[Battle[Any], Battle[Any], set[int] | None]:
    """The battle on each side of an entry, and the units concerned if that is not all of them."""
    game, games = call.game, call.store.games
    first = game.notes.amended.get(entry, entry)
    was, then = [await games.position_after(game.id, n) for n in (max(first - 1, 1), entry)]
    before, after = was.battle, then.battle
    changed_a_unit = (before.units, before.board) != (after.units, after.board)
    if disputed.later and (was.match.turn != then.match.turn or not changed_a_unit):
        # An order's hand-over stands, since the other player may have acted on it.
        return after, after, None
    spared = {unit for reversed_in, unit in game.match.reversed_units if reversed_in == entry}
    if not (disputed.units or spared):
        return before, after, None
    return before, after, set(disputed.units or (unit.id for unit in (*before.units, *after.units))) - spared


async def reversed_battle(call: Call, disputed: Dispute) -> Battle[Any]:
    battle: Battle[Any] = call.game.battle
    for entry in reversed(disputed.entries):
        battle = reversed_change(battle, *await around(call, disputed, entry))
    return battle
