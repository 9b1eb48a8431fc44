"""How the computer opponent values a Fantasy Triumph position. A stand's one wound is its loss."""

from collections.abc import Iterator
from typing import NamedTuple

from skyref_rules.core.events import Attacked
from skyref_rules.core.ruling import Referee
from skyref_rules.play.valuation import Threat, Valuation
from skyref_rules.triumph import readings
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.edges import pressure_on
from skyref_rules.triumph.factors import Fighter, contest
from skyref_rules.triumph.fall_back import is_hemmed_in
from skyref_rules.triumph.on_board import terrain_of
from skyref_rules.triumph.shooting import range_of, shooting_factor
from skyref_rules.triumph.stand import Stand

_LANDING_ANYWHERE = 0.02
"""Of its worth. A stand that is Up can come down where it is wanted, so long as its army does not break first."""


class _Odds(NamedTuple):
    kills: float
    drives_back: float


class TriumphValuation(Valuation[Triumph]):
    contact_pins = True

    def worth(self, unit: Stand) -> float:
        return float(unit.worth(self.ref) or 1)

    def pace(self, unit: Stand) -> float:
        return float(unit.rate or 0) * (2 if unit.flies else 1)

    def threats(self, attacker: Stand, target: Stand) -> Iterator[Threat]:
        if attacker.camp or not (attacker.combat_factors and (target.combat_factors or target.camp)):
            return
        ours, theirs, pace = Fighter(attacker), Fighter(target), self.pace(attacker)
        kills, drives_back = self._odds(ours, theirs)
        yield Threat(kills, pace, risk=self._odds(theirs, ours).kills, drives_back=drives_back)
        if shooting_factor(self.ref, attacker) and not target.camp:
            kills, drives_back = self._odds(ours, theirs, distant=True)
            reach = float(self.ref.number(range_of(attacker)))
            yield Threat(kills, pace, reach, is_a_shot=True, drives_back=0 if target.flies else drives_back)

    def is_trapped(self, battle: Triumph, unit: Stand) -> bool:
        return is_hemmed_in(self.ref, battle, unit)

    def wounds_from(self, battle: Triumph, attack: Attacked) -> tuple[float, float]:
        """Here the board shows the overlaps, the flanks, the terrain, and who has no room to fall back."""
        assert attack.attacker is not None and attack.target is not None
        stand, enemy = battle.unit(attack.attacker), battle.unit(attack.target)
        if attack.name == "shot":
            dies_if_beaten = self.is_trapped(battle, enemy) and not enemy.flies
            return float((attack.chance if dies_if_beaten else attack.expected_wounds) or 0), 0
        return self._kills(battle, stand, enemy), self._kills(battle, enemy, stand)

    def _kills(self, battle: Triumph, winner: Stand, loser: Stand) -> float:
        odds = self._odds(self._fighter(battle, winner, loser), self._fighter(battle, loser, winner))
        return odds.kills + (odds.drives_back if self.is_trapped(battle, loser) else 0)

    def _fighter(self, battle: Triumph, stand: Stand, enemy: Stand) -> Fighter:
        terrain = terrain_of(Referee(self.ref.settings), battle, stand, ())
        return Fighter(stand, terrain, pressure=pressure_on(battle, stand, enemy))

    def _odds(self, winner: Fighter, loser: Fighter, *, distant: bool = False) -> _Odds:
        odds = contest(Referee(self.ref.settings), winner, loser, distant=distant, shot_back=False).odds
        kills = float(odds.expected_wounds(loser.stand) or 0)
        return _Odds(kills, float(odds.chance) - kills)

    def standing(self, battle: Triumph) -> float:
        destroyed, up = battle.losses(self.ref, self.state.seat)
        is_near_breaking = 2 * (destroyed + up) >= self.ref.number(readings.BREAK_POINT)
        return float(up) * (-1 if is_near_breaking else _LANDING_ANYWHERE)
