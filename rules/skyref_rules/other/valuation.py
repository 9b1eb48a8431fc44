"""How the computer opponent values a position in any other wargame."""

import math
from collections.abc import Iterator
from statistics import fmean

from skyref_rules.board.state import Terrain
from skyref_rules.other import rules
from skyref_rules.other.battle import Other, Unit
from skyref_rules.other.odds import passing_faces
from skyref_rules.play.valuation import Threat, Valuation


class OtherValuation(Valuation[Other]):
    def pace(self, unit: Unit) -> float:
        return float(unit.run or 0)

    def threats(self, attacker: Unit, target: Unit) -> Iterator[Threat]:
        die, shots = int(self.ref.choice(rules.VOLLEY)), list[tuple[float, float]]()
        blows = 0.0
        for attack in attacker.attacks:
            saves = passing_faces(target.save + attack.ap, die) if target.save else 0
            harms = passing_faces(attack.hit or 1, die) * passing_faces(attack.wound or 1, die) * (die - saves) / die**3
            wounds = attack.dice * harms * min(attack.damage or 1, target.wounds_left)
            if attack.range:
                shots.append((float(attack.range), wounds))
            else:
                blows += wounds
        if blows:
            yield Threat(blows, self.pace(attacker), float(rules.CLOSE_COMBAT))
        for reach, _ in shots:
            wounds = sum(each for other_reach, each in shots if other_reach >= reach)
            yield Threat(wounds, float(attacker.move or 0), reach, is_a_shot=True)

    def standing(self, battle: Other) -> float:
        """The objectives decide the game, so together they are worth its army, and each less from further off."""
        own = [piece for unit, piece in battle.placed() if unit.seat == self.state.seat]
        if not (own and battle.objectives):
            return 0
        army = sum(self.worth(unit) * unit.wounds for unit in battle.side(self.state.seat))
        near = float(self.ref.number(rules.OBJECTIVES)) or 1
        gaps = (min(math.dist(piece.centre, goal.centre) for piece in own) for goal in battle.objectives)
        return army * fmean(math.sqrt(near / max(gap, near)) for gap in gaps)

    def goals(self) -> list[Terrain]:
        return self.state.battle.objectives
