"""What happened in some entries, as the beats that board/playback.js plays.

A beat is what one warband does in one go: it moves, then attacks, then the dice fall, and then the harm is done.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from skyref_bot.model.game import Entry
from skyref_bot.pictures.counters import counter_of
from skyref_bot.pictures.scene import Placed, scene_of
from skyref_bot.web.drawing import Json, spot, unit_json
from skyref_rules.board.state import Point
from skyref_rules.core import events
from skyref_rules.core.events import Event
from skyref_rules.core.numbers import show
from skyref_rules.core.words import clipped, listed
from skyref_rules.position import Position

_NEEDS = {"at most": "≤ {}", "at least": "{}+", "opposed": "v {}"}


@dataclass
class _Beat:
    moves: dict[int, list[Point]] = field(default_factory=dict)
    arriving: list[int] = field(default_factory=list)
    attacks: list[tuple[int, int]] = field(default_factory=list)
    results: list[events.Hit | events.Missed] = field(default_factory=list)
    rolls: list[events.Rolled] = field(default_factory=list)
    notes: dict[int, str] = field(default_factory=dict)
    wounds: Counter[int] = field(default_factory=Counter)
    leaving: list[int] = field(default_factory=list)

    @property
    def fighters(self) -> set[int]:
        return {unit for attack in self.attacks for unit in attack}

    @property
    def units(self) -> set[int]:
        return {*self.moves, *self.arriving, *self.fighters, *self.notes, *self.wounds, *self.leaving}


def playback_json(entries: Sequence[Entry], before: Position, after: Position) -> Json | None:
    """A `Playback` as board/types.js describes it, or None if there is nothing to play.

    `before` and `after` are the positions on either side of the entries. An entry that stores no events plays nothing.
    """
    if after.battle.board is None:
        return None
    script = _Script(before, after)
    for event in _standing_events(entries):
        script.add(event)
    beats = [beat for beat in script.beats if beat.units or beat.rolls]
    if not beats:
        return None
    cast = map(script.opening, sorted({unit for beat in beats for unit in beat.units}))
    return {
        "cast": [unit_json(counter_of(placed), placed.piece) for placed in cast],
        "beats": [_beat_json(beat, script.cast) for beat in beats],
    }


def _standing_events(entries: Sequence[Entry]) -> Iterator[Event]:
    """Without those that a later entry took back. It reads from the newest, since a reversal can be reversed."""
    taken_back: set[int] = set()
    standing = []
    for entry in reversed(entries):
        if entry.body["n"] not in taken_back:
            standing.append(entry)
            taken_back.update(entry.body.get("undoes", ()))
            if "for_units" not in entry.body:
                taken_back.update(entry.body.get("reverses", ()))
    for entry in reversed(standing):
        yield from map(Event.from_json, entry.body.get("events", ()))


class _Script:
    """Sorts events into beats. It leaves out those of units that are on neither table."""

    def __init__(self, before: Position, after: Position) -> None:
        self._at_the_start = _on_the_table(before)
        self._at_the_end = _on_the_table(after)
        self.cast = self._at_the_end | self._at_the_start
        self._spots = {unit: piece.at for unit, (_, piece) in self._at_the_start.items()}
        self.beats = [_Beat()]

    def opening(self, unit: int) -> Placed:
        """As it was at the start, but facing the way that it ends up, since no event tells of a turn."""
        token, piece = self.cast[unit]
        return Placed(token, piece.but(facing=self._at_the_end.get(unit, self.cast[unit]).piece.facing))

    def add(self, event: Event) -> None:
        beat, cast = self.beats[-1], self.cast
        match event:
            case events.Moved(unit=unit, path=[_, _, *_] as path) if unit in cast:
                self._move(unit, path)
            case events.Placed(unit=unit, at=None) | events.Destroyed(unit=unit) if unit in cast:
                beat.leaving.append(unit)
                self._spots.pop(unit, None)
            case events.Placed(unit=unit, at=at) if at and unit in cast:
                self._move(unit, (self._spots[unit], at) if unit in self._spots else (at,))
            case events.Attacked(attacker=int(attacker), target=int(target)) if attacker in cast and target in cast:
                self._attack(attacker, target)
            case events.Hit() | events.Missed():
                beat.results.append(event)
            case events.Rolled():
                beat.rolls.append(event)
            case events.Wounded(unit=unit) if unit in cast:
                beat.wounds[unit] += event.wounds
            case _:
                noted, note = _note(event)
                if noted in cast:
                    beat.notes[noted] = note

    def _move(self, unit: int, path: Sequence[Point]) -> None:
        """One side's moves are played together, until its warband's fighting is over or another's begins."""
        beat, token = self.beats[-1], self.cast[unit].token
        if beat.attacks:
            joins = unit not in beat.fighters and self._are_comrades(unit, beat.attacks[0][0])
        else:
            joins = not beat.rolls and all(self.cast[other].token.seat == token.seat for other in beat.moves)
        if not joins or unit in beat.leaving:
            self.beats.append(beat := _Beat())
        if unit not in self._spots:
            beat.arriving.append(unit)
        beat.moves.setdefault(unit, [path[0]]).extend(path[1:])
        self._spots[unit] = path[-1]

    def _attack(self, attacker: int, target: int) -> None:
        """A counter-charge is in the beat of its charge, since neither is rolled until both are made."""
        beat = self.beats[-1]
        if beat.attacks and beat.results and not self._are_comrades(attacker, beat.attacks[0][0]):
            self.beats.append(beat := _Beat())
        beat.attacks.append((attacker, target))

    def _are_comrades(self, unit: int, other: int) -> bool:
        one, another = self.cast[unit].token, self.cast[other].token
        return (one.seat, one.warband) == (another.seat, another.warband)


def _on_the_table(position: Position) -> dict[int, Placed]:
    standing = scene_of(position, ()).standing if position.battle.board else ()
    return {placed.token.unit: placed for placed in standing}


def _note(event: Event) -> tuple[int | None, str]:
    """A word or two to show over a unit."""
    match event:
        case events.Saved():
            return event.unit, "saved"
        case events.Beaten():
            return event.unit, "doubled" if event.doubled else "beaten"
        case events.Reacted():
            return event.unit, event.reaction
        case events.Crashed():
            return event.unit, "crashes"
        case events.ChangedAltitude():
            return event.unit, f"▲{show(event.altitude)}" if event.altitude else "lands"
    return None, ""


def _beat_json(beat: _Beat, cast: dict[int, Placed]) -> Json:
    def warbands(units: Sequence[int]) -> str:
        return listed(dict.fromkeys(clipped(cast[unit].token.warband, 24) for unit in units), most=2)

    actors = [attacker for attacker, _ in beat.attacks[:1]] or list(beat.moves) or sorted(beat.units)
    seat = cast[actors[0]].token.seat if actors else None
    targets = [target for attacker, target in beat.attacks if cast[attacker].token.seat == seat]
    rolls: dict[str, list[Json]] = {}
    for roll in beat.rolls:
        die = {"score": roll.score, "needs": _NEEDS[roll.test].format(roll.needs), "passed": roll.passed}
        rolls.setdefault(roll.name, []).append(die)
    notes = beat.notes | {unit: f"−{wounds}" for unit, wounds in beat.wounds.items() if wounds}
    return {
        "title": warbands(actors) + (f" → {warbands(targets)}" if targets else ""),
        "seat": seat,
        "arriving": beat.arriving,
        "moves": [{"unit": unit, "path": [spot(point) for point in path]} for unit, path in beat.moves.items()],
        "attacks": [
            {
                "attacker": attacker,
                "target": target,
                "hit": events.Hit(attacker=attacker, target=target) in beat.results,
            }
            for attacker, target in dict.fromkeys(beat.attacks)
        ],
        "rolls": [{"name": name, "dice": dice} for name, dice in rolls.items()],
        "notes": [{"unit": unit, "text": text, "harm": bool(beat.wounds[unit])} for unit, text in notes.items()],
        "leaving": beat.leaving,
    }
