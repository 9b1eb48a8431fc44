"""A rough copy of a battle, in which a few turns can be played out quickly.

It has no dice and no obstacles. Each attack does its average harm, so a unit may be left with part of a wound, and
then fights at part of its strength.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from skyref_rules.play.valuation import Threat, Valuation

_IN_COVER = 0.7
_TOUCHING = 0.1
_TURNING_ROOM = 2
"""How far behind it a target may be, for one that turns slowly."""
_NEGLIGIBLE = 0.02
_TRUST = 0.9
"""What a turn's losses count for, beside those of the turn before."""


@dataclass(slots=True, eq=False)
class Sort:
    """What alike units share."""

    example: Any
    worth: float
    """Of one wound."""
    pace: float
    threats: dict["Sort", list[Threat]]
    """To each sort of enemy, the greatest first."""
    priority: float = 0
    """What a wound on it is worth, counting the harm that it would have gone on to do."""
    reach: float = 0
    shoots: bool = False
    in_a_fight: "Sort | None" = None
    """What a flyer that is too high to be in one becomes, once it comes down to strike."""


@dataclass(slots=True, eq=False)
class Figure:
    """A unit in a sketch. Its place is a complex number, which makes distances and steps short to write and quick."""

    id: int
    sort: Sort
    is_ours: bool
    band: str
    at: complex
    heading: complex
    """Of length 1, for one that turns slowly. It is 0 for any other, and once nobody can tell."""
    radius: float
    wounds: float
    steady: float
    """With fewer wounds than this, it may already be dead."""
    on_guard: bool
    in_cover: bool
    is_trapped: bool
    is_fighting: bool
    may_move: bool
    may_attack: bool

    def copy(self) -> "Figure":
        return Figure(
            self.id, self.sort, self.is_ours, self.band, self.at, self.heading, self.radius, self.wounds, self.steady,
            self.on_guard, self.in_cover, self.is_trapped, self.is_fighting, self.may_move, self.may_attack,
        )  # fmt: skip

    @property
    def strength(self) -> float:
        return min(self.wounds / self.steady, 1)

    def gap(self, other: "Figure") -> float:
        return abs(self.at - other.at) - self.radius - other.radius


class Aim(NamedTuple):
    target: Figure
    threat: Threat
    gap: float

    @property
    def wounds(self) -> float:
        target, threat, _ = self
        wounds = threat.wounds + (threat.drives_back if target.is_trapped else 0)
        return wounds * _IN_COVER if threat.is_a_shot and target.in_cover else wounds


class Sketch:
    def __init__(self, valuation: Valuation[Any], figures: list[Figure], *, alternates: bool, lead: float = 0) -> None:
        self.valuation, self.alternates = valuation, alternates
        self._pins = valuation.contact_pins and valuation.state.battle.board is not None
        self.figures = {figure.id: figure for figure in figures}
        self.own = [figure for figure in figures if figure.is_ours]
        self.enemies = [figure for figure in figures if not figure.is_ours]
        self.lead = lead
        """The enemy's losses since it was drawn, less ours."""

    def copy(self) -> "Sketch":
        figures = [figure.copy() for figure in chain(self.own, self.enemies)]
        return Sketch(self.valuation, figures, alternates=self.alternates, lead=self.lead)

    def of(self, units: Collection[int]) -> list[Figure]:
        return [figure for figure in self.own if figure.id in units]

    def finish(self, units: Collection[int]) -> None:
        """These do no more in this turn."""
        for figure in self.of(units):
            figure.may_move = figure.may_attack = False

    def is_pinned(self, figure: Figure) -> bool:
        return any(figure.gap(enemy) <= _TOUCHING and self._would_pin(figure, enemy) for enemy in self.enemies)

    def _would_pin(self, figure: Figure, enemy: Figure) -> bool:
        return self._pins and not (figure.sort.in_a_fight or enemy.sort.in_a_fight)

    # Playing on.

    def outcome(self, turns: int) -> float:
        """Our lead if everyone attacks, for the rest of this turn and so many more. This uses the sketch up."""
        if not self.alternates and any(figure.may_move for figure in self.own):
            # A side that moves all at once can also keep the rest back together.
            held_back = self.copy()
            for figure in held_back.own:
                figure.may_move = False
            return max(held_back._played_out(turns), self._played_out(turns))
        return self._played_out(turns)

    def _played_out(self, turns: int) -> float:
        self._play_a_turn(we_start=not self.alternates)
        if self.alternates and turns:
            # Either side may win the initiative.
            return (self.copy()._play_on(turns, we_start=True) + self._play_on(turns, we_start=False)) / 2
        return self._play_on(turns, we_start=not self.valuation.state.match.ended_turn)

    def _play_on(self, turns: int, *, we_start: bool) -> float:
        outcome = self.lead
        for turn in range(1, turns + 1):
            self.lead = 0
            for figure in chain(self.own, self.enemies):
                figure.may_move = figure.may_attack = True
            self._play_a_turn(we_start=we_start)
            outcome += self.lead * _TRUST**turn
            we_start ^= self.alternates
        return outcome

    def _play_a_turn(self, *, we_start: bool) -> None:
        for figure in self._in_order_of_play(we_start=we_start):
            if figure.wounds > 0 and (figure.may_move or figure.may_attack):
                figure.on_guard = False
                self.attack(figure)
                figure.heading = 0j

    def _in_order_of_play(self, *, we_start: bool) -> list[Figure]:
        if not self.alternates:
            return self.own + self.enemies if we_start else self.enemies + self.own
        ours, theirs = sorted(_still_to_act(self.own), key=self._promise, reverse=True), _still_to_act(self.enemies)
        pairs = zip_longest(ours, theirs) if we_start else zip_longest(theirs, ours)
        return [figure for pair in pairs for band in pair if band for figure in band]

    def _promise(self, band: list[Figure]) -> float:
        """The harm that one of our warbands could do at once, going by its last member."""
        figure = band[-1]
        aim = self._chosen(figure, self._aims(figure, self._nearest_first(figure, (), 0), 0))
        return aim.wounds * aim.target.sort.worth * sum(each.strength for each in band) if aim else 0

    # One figure's move.

    def attack(self, figure: Figure, targets: Collection[int] = (), other_move: float = 0) -> bool:
        """It attacks if it can, and otherwise closes in. With some `other_move` to make, it stays where it is.

        Ours use some judgement unless they are given targets. The enemy's go for the nearest that they can hurt.
        """
        in_order, has_a_choice = self._nearest_first(figure, targets, other_move), figure.is_ours and not targets
        # A target with part of a wound may be dead already, so some of the effort goes to the next.
        effort, main, most = 1.0, None, 0.0
        while effort > _NEGLIGIBLE and figure.wounds > 0 and figure.may_attack:
            aims = self._aims(figure, in_order, other_move)
            if (aim := self._chosen(figure, aims) if has_a_choice else next(aims, None)) is None:
                break
            left = self._strike(figure, aim, effort)
            if effort - left > most:
                main, most = aim, effort - left
            effort = left
        if main and most >= effort:
            _advance(figure, main.target, main.gap - main.threat.range)
            if not main.threat.is_a_shot:
                figure.is_fighting = main.target.is_fighting = True
                figure.sort = figure.sort.in_a_fight or figure.sort
        elif figure.may_move and not other_move and (living := [each for each in in_order if each[1].wounds > 0]):
            gap, nearest = living[0]
            if has_a_choice and self._is_better_met(figure, nearest, gap):
                figure.on_guard = self.valuation.has_guards
            else:
                _advance(figure, nearest, min(figure.sort.pace, gap))
        return main is not None

    def _is_better_met(self, figure: Figure, enemy: Figure, gap: float) -> bool:
        """Whether going for an enemy that it cannot attack yet would only hand over the first blow."""
        if self.valuation.has_guards:
            return self._will_come(enemy, figure) and not figure.sort.shoots
        would_step_into_reach = enemy.sort.reach < gap <= enemy.sort.reach + figure.sort.pace
        return gap <= figure.sort.pace or (would_step_into_reach and not self.alternates)

    def _will_come(self, enemy: Figure, figure: Figure) -> bool:
        return not (enemy.is_fighting or enemy.sort.shoots) and figure.gap(enemy) < 2 * enemy.sort.reach

    def _is_rash(self, figure: Figure, aim: Aim) -> bool:
        """Whether it would run at an enemy that it could meet on its guard."""
        is_at_a_run = aim.threat.move == figure.sort.pace and not aim.threat.is_a_shot
        return self.valuation.has_guards and is_at_a_run and self._will_come(aim.target, figure)

    def _nearest_first(self, figure: Figure, targets: Collection[int], other_move: float) -> list[tuple[float, Figure]]:
        """The enemies that it could go for, each after its gap."""
        enemies, at, radius = self.enemies if figure.is_ours else self.own, figure.at, figure.radius
        if targets:
            enemies = [enemy for enemy in enemies if enemy.id in targets]
        if figure.heading:
            behind = _TURNING_ROOM if figure.may_move and not other_move else 0
            enemies = [enemy for enemy in enemies if ((enemy.at - at) / figure.heading).real > -behind]
        return sorted([(abs(enemy.at - at) - radius - enemy.radius, enemy) for enemy in enemies], key=itemgetter(0))

    def _aims(self, figure: Figure, in_order: list[tuple[float, Figure]], other_move: float) -> Iterator[Aim]:
        """Its best attack on each enemy that it can reach."""
        sort, is_pinned = figure.sort, False
        for gap, enemy in in_order:
            if gap > _TOUCHING + (0 if is_pinned else sort.reach):
                return
            if enemy.wounds <= 0:
                continue
            is_pinned = is_pinned or (gap <= _TOUCHING and self._would_pin(figure, enemy))
            moves = figure.may_move and not (other_move or is_pinned)
            for threat in sort.threats[enemy.sort]:
                reach = threat.range + threat.move if moves else threat.range
                if gap <= reach + _TOUCHING and threat.move >= other_move and not (is_pinned and threat.is_a_shot):
                    yield Aim(enemy, threat, gap)
                    break

    def _chosen(self, figure: Figure, aims: Iterator[Aim]) -> Aim | None:
        """Where fights pin, the nearer enemies screen the rest, and counting on a free choice would flatter us."""

        def gain(aim: Aim) -> float:
            return aim.wounds * aim.target.sort.priority - aim.threat.risk * figure.sort.priority

        worth_making = (aim for aim in aims if gain(aim) > 0 or aim.gap <= _TOUCHING)
        if not self._pins:
            return max(worth_making, key=gain, default=None)
        nearest = next(worth_making, None)
        return None if nearest and self._is_rash(figure, nearest) else nearest

    def _strike(self, figure: Figure, aim: Aim, effort: float) -> float:
        """Gives the effort that is left once the target is dead."""
        target, threat, gap = aim
        if target.on_guard and gap > _TOUCHING and not threat.is_a_shot:
            target.on_guard = False
            first_blow = self.valuation.first_blow(target.sort.example, figure.sort.example)
            self.wound(figure, effort * target.strength * first_blow)
        weight = effort * figure.strength
        wounds = aim.wounds * weight
        if threat.risk:
            self.wound(figure, threat.risk * weight * target.strength)
        spare = self.wound(target, wounds)
        return effort * spare / wounds if spare else 0

    def wound(self, figure: Figure, wounds: float) -> float:
        """Gives what is beyond killing it."""
        if figure.wounds <= 0:
            return wounds
        taken = figure.wounds if wounds > figure.wounds - _NEGLIGIBLE else wounds
        figure.wounds -= taken
        self.lead += taken * (-figure.sort.worth if figure.is_ours else figure.sort.worth)
        if figure.wounds <= 0:
            (self.own if figure.is_ours else self.enemies).remove(figure)
        return max(wounds - taken, 0)


def _advance(figure: Figure, target: Figure, distance: float) -> None:
    if distance > _TOUCHING:
        way = target.at - figure.at
        figure.at += way * (distance / abs(way))
        figure.in_cover = figure.is_trapped = False


def _still_to_act(side: list[Figure]) -> list[list[Figure]]:
    bands: dict[str, list[Figure]] = {}
    for figure in side:
        if figure.may_attack:
            bands.setdefault(figure.band, []).append(figure)
    return list(bands.values())
