"""The events of some entries, summed up in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from skyref_bot.model.game import Game
from skyref_rules.army.unit import Enlisted
from skyref_rules.army.warband import numbered_runs, stem_and_number
from skyref_rules.core.events import Beaten, Destroyed, Event, Hit, Missed, Moved, Placed, Wounded
from skyref_rules.core.words import counted, listed

_MOST_NAMED = 8


def harm_by_side(game: Game, events: Iterable[Event]) -> list[tuple[int, str]]:
    """For each side that suffered, words to follow its player's name."""
    wounds, lost, lifted = Counter[int](), set[int](), set[int]()
    for event in events:
        match event:
            case Wounded():
                wounds[event.unit] += event.wounds
            case Destroyed():
                lost.add(event.unit)
            case Placed(at=None):
                lifted.add(event.unit)
    if not (wounds or lost or lifted):
        return []
    lines = []
    for seat in range(game.match.seats):
        side = game.battle.side(seat)
        left = [unit for unit in side if unit.id not in lost]
        dead = _in_runs([unit for unit in side if unit.id in lost])
        hurt = [f"{counted(wounds[unit.id], 'wound')} on {_in_runs([unit])[0]}" for unit in left if wounds[unit.id]]
        # An army is also lifted off the table when its player leaves the game.
        up = _in_runs([unit for unit in left if unit.id in lifted and seat not in game.match.out])
        phrases = (("lost {}", dead), ("took {}", hurt), ("had {} go Up", up))
        if parts := [phrase.format(listed(units, most=_MOST_NAMED)) for phrase, units in phrases if units]:
            lines.append((seat, f"{', and '.join(parts)}."))
    return lines


def _in_runs(units: Sequence[Enlisted]) -> list[str]:
    """`Ogre (Y1)` for a unit on its own, and `Archer 2–5` for a run."""
    runs = numbered_runs(units)
    return [
        f"{first.name}–{stem_and_number(rest[-1].name)[1]}" if rest else f"{first.name} ({first.code})"
        for first, *rest in runs
    ]


def deeds_in(events: Sequence[Event]) -> str:
    """An order in a few words, such as `3 units move. 5 hits from 12 attacks.`"""
    movers = {event.unit for event in events if isinstance(event, Moved) and event.distance}
    hits, misses, won = (sum(isinstance(event, kind) for event in events) for kind in (Hit, Missed, Beaten))
    moved = [f"{counted(len(movers), 'unit moves', 'units move')}."] if movers else []
    struck = [f"{counted(hits, 'hit')} from {counted(hits + misses, 'attack')}."] if hits + misses else []
    return " ".join([*moved, *struck, *([f"{counted(won, 'unit is', 'units are')} beaten."] if won else [])])
