"""Finding a path that a flyer may fly, when the straight line to where it is going breaks the rules of flight."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.board.plane import XY, Frame, direction, rounded
from skyref_rules.board.state import Piece
from skyref_rules.island.arc import EITHER_SIDE
from skyref_rules.island.entity import Entity
from skyref_rules.island.flying import RUN_UP, SHARPEST, Leg, turns_allowed

_MOST_RUNS = 12
"""How many lengths of a straight run are tried."""
_ON_THE_SPOT = 0.002
_SWEEP_STEP = 10


@dataclass(frozen=True)
class Path:
    legs: tuple[Leg, ...]
    end: XY
    facing: float

    @property
    def length(self) -> Fraction:
        return sum((leg.distance for leg in self.legs), Fraction(0))

    def then(self, turn: float, distance: Fraction) -> "Path":
        leg = Leg(rounded(turn), distance)
        facing = self.facing + float(leg.turn)
        return Path((*self.legs, leg), Frame.facing(self.end, facing).on_table(float(distance)), facing)

    def bearing(self, spot: XY) -> float:
        """Degrees to the right of straight on, from -180 to 180."""
        return (direction(self.end, spot) - self.facing + 180) % 360 - 180


class Steering:
    """The paths that one flyer has left this turn, on its way to a spot."""

    def __init__(self, entity: Entity, piece: Piece, flight: Fraction, goal: XY) -> None:
        self.start, self.goal, flown = Path((), piece.centre, float(piece.facing)), goal, entity.flown
        self.least, self.most = max(flight / 3 - flown.distance, Fraction(0)), flight - flown.distance
        self.turns, self.run_up = turns_allowed(entity.power) - flown.turns, max(RUN_UP - flown.straight, Fraction(0))

    def onto(self) -> list[Path]:
        """Those that end on the spot, the shortest first."""
        paths = (path for path in self._paths(0) if math.dist(path.end, self.goal) < _ON_THE_SPOT)
        return sorted(paths, key=lambda path: (path.length, len(path.legs)))

    def toward(self, short_of_it: float, most: Fraction | None) -> list[Path]:
        """Those that leave the spot in the front arc come first, and then those that end nearest to it."""

        def merit(path: Path) -> tuple[bool, float, int]:
            is_behind = bool(short_of_it) and abs(path.bearing(self.goal)) > EITHER_SIDE - 1
            return is_behind, round(math.dist(path.end, self.goal), 1), len(path.legs)

        return sorted((path for path in self._paths(short_of_it) if not most or path.length <= most), key=merit)

    def tidied(self, path: Path) -> tuple[Leg, ...]:
        """Its legs as a player would give them, in whole degrees and tenths of an inch."""
        *first, last = path.legs
        flown = path.length - last.distance
        run = min(max(round(last.distance, 1), self.least - flown, Fraction(0)), self.most - flown)
        return *first, Leg(Fraction(round(last.turn)), run)

    def sweeps(self) -> Iterator[list[XY]]:
        """Outlines that between them hold everywhere that it could end, whatever the spot."""
        yield [self.start.then(0, run).end for run in (self.least, self.most, self.most, self.least)]
        turns = range(-SHARPEST, SHARPEST + 1, _SWEEP_STEP)
        for path in self._before_a_last_turn():
            least, most = max(self.least - path.length, Fraction(0)), self.most - path.length
            frames = [Frame.facing(path.end, path.facing + turn) for turn in turns]
            far, near = ([frame.on_table(float(run)) for frame in frames] for run in (most, least))
            yield [*far, *reversed(near)]

    def _paths(self, short_of_it: float) -> Iterator[Path]:
        yield from self._last_runs(self.start, 0, short_of_it)
        for path in self._before_a_last_turn():
            for turn in self._turns(path):
                yield from self._last_runs(path, turn, short_of_it)

    def _before_a_last_turn(self) -> Iterator[Path]:
        paths = [self.start.then(0, run) for run in self._runs(self.run_up, self.most)]
        for turns_left in reversed(range(self.turns)):
            yield from paths
            if turns_left:
                paths = [longer for path in paths for longer in self._round_a_corner(path)]

    def _round_a_corner(self, path: Path) -> Iterator[Path]:
        """The first of two turns is only needed for what one cannot do, so it is as sharp as can be."""
        for run in self._runs(Fraction(RUN_UP), self.most - path.length)[::2]:
            yield from (path.then(turn, run) for turn in (SHARPEST, -SHARPEST))

    def _turns(self, path: Path) -> set[float]:
        return {min(max(path.bearing(self.goal), -SHARPEST), SHARPEST), SHARPEST, -SHARPEST}

    def _last_runs(self, path: Path, turn: float, short_of_it: float) -> Iterator[Path]:
        """As near to the spot as that line goes, and as short and as long as the rules allow."""
        least, most = max(self.least - path.length, Fraction(0)), self.most - path.length
        ahead, _ = Frame.facing(path.end, path.facing + turn).seen(self.goal)
        for run in sorted({min(max(rounded(ahead - short_of_it), least), most), least, most}):
            yield path.then(turn, run)

    def _runs(self, least: Fraction, most: Fraction) -> list[Fraction]:
        step = max(Fraction(math.ceil(self.most / _MOST_RUNS * 2), 2), Fraction(1, 2))
        return [least + step * count for count in range(math.floor((most - least) / step) + 1)]
