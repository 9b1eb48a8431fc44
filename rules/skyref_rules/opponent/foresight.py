"""What a position is worth: the lead that it comes to when its sketch is played out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from skyref_rules.core.events import Attacked, Crashed, Event, Reacted
from skyref_rules.opponent.sketch import Sketch
from skyref_rules.opponent.sketching import Sketcher
from skyref_rules.play.action import State

_EAGERNESS = 0.02
"""Of a group's worth: what it adds to attacking or closing in, so that it never dawdles when little is at stake."""
_RESTLESSNESS = {"bloodless": 0.05, "ahead": 0.004, "not ahead": 0.01}
"""What that grows by, with the square of the turns gone. It expects the enemy to come, and he may never."""


@dataclass
class Work:
    """The library has no clock, so thinking is bounded by a count. One is a figure's move in a sketch."""

    left: int

    @property
    def is_spent(self) -> bool:
        return self.left <= 0


class Foreseen(NamedTuple):
    sketch: Sketch
    victim: int | None


class Foresight:
    """Values what may follow from one position, in the units' points."""

    def __init__(self, state: State[Any], around: Sequence[int], turns: int, work: Work) -> None:
        self.state, self.work, self._sketcher = state, work, Sketcher(state, around)
        self.valuation, self.now = self._sketcher.valuation, self._sketcher.sketch(state)
        self.units = self._sketcher.units
        self._standing, match = self.valuation.standing(state.battle), state.match
        # Where whole sides move at once, a fight is decided sooner.
        turns += self.now.alternates
        self._turns = max(min(turns, match.terms.turns - match.turn), 0) if match.terms.turns else turns
        self.eagerness = _EAGERNESS + _RESTLESSNESS[self._mood()] * (match.turn - 1) ** 2

    def _mood(self) -> str:
        state, lead = self.state, 0.0
        harmed = [unit for unit in state.battle.units if unit.harmed]
        for unit in harmed:
            lost = (getattr(unit, "wounds", 1) - unit.wounds_left) * self.valuation.worth(unit)
            lead += -lost if unit.seat == state.seat else lost
        return "bloodless" if not harmed else "ahead" if lead > 0 else "not ahead"

    def outcome(self, sketch: Sketch) -> float:
        self.work.left -= len(sketch.figures) * (1 + self._turns * (1 + sketch.alternates))
        return sketch.outcome(self._turns)

    def better_placed(self, after: State[Any]) -> float:
        return self.valuation.standing(after.battle) - self._standing

    def after(self, events: Iterable[Event], after: State[Any]) -> Foreseen:
        """With the harm that some events promise, which no die has yet done."""
        battle, sketch, harm = self.state.battle, self._sketcher.sketch(after), dict[int, float]()

        def wound(unit: int, wounds: float) -> None:
            if figure := sketch.figures.get(unit):
                spare = sketch.wound(figure, wounds)
                # An order turns to another target once one is dead.
                for mate in [enemy for enemy in sketch.enemies if enemy.band == figure.band and not figure.is_ours]:
                    spare = sketch.wound(mate, spare) if spare else 0
                if not figure.is_ours and wounds:
                    harm[unit] = harm.get(unit, 0) + wounds * figure.sort.worth

        for event in events:
            match event:
                case Attacked(attacker=int(attacker), target=int(target)):
                    dealt, taken = self.valuation.wounds_from(after.battle, event)
                    striker = sketch.figures.get(attacker)
                    wound(target, dealt * (striker.strength if striker else 1))
                    wound(attacker, taken)
                case Reacted(unit=int(unit), to=int(to)) if event.reaction != "dive":
                    wound(to, self.valuation.first_blow(battle.unit(unit), battle.unit(to)))
                case Crashed():
                    wound(event.unit, 1)
        for figure in self.now.figures.values():
            # These are certain, and so the sketch was drawn with them.
            lost = (figure.wounds - after.battle.unit(figure.id).wounds_left) * figure.sort.worth
            sketch.lead += -lost if figure.is_ours else lost
        return Foreseen(sketch, max(harm, key=harm.__getitem__, default=None))
