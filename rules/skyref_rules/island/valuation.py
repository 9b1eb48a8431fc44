"""How the computer opponent values a Monster Island position."""

from collections.abc import Iterator
from functools import lru_cache

from skyref_rules.board.plane import Frame
from skyref_rules.core.events import Attacked
from skyref_rules.island.battle import Island
from skyref_rules.island.dice import chance_of, damage_odds
from skyref_rules.island.entity import Entity
from skyref_rules.island.flying import RUN_UP
from skyref_rules.play.valuation import Threat, Valuation

_ANY_RANGE = 1000.0
"""For an attack whose range the list does not give."""


class IslandValuation(Valuation[Island]):
    def pace(self, unit: Entity) -> float:
        return float(max(unit.flight or 0, unit.move or 0))

    def threats(self, attacker: Entity, target: Entity) -> Iterator[Threat]:
        for attack in (None, *attacker.attacks):
            if dice := attacker.damage_of(attack):
                needs, reach = (target.evade or 0) - (attacker.reflexes or 0), attacker.range_of(attack)
                wounds = _wounds(needs, dice, target.toughness or 0, target.wounds_left)
                yield Threat(wounds, self.pace(attacker), _ANY_RANGE if reach is None else float(reach))

    def turns_slowly(self, unit: Entity) -> bool:
        return unit.flies and not unit.hover

    def wounds_from(self, battle: Island, attack: Attacked) -> tuple[float, float]:
        """What is beyond the target's Life is wasted."""
        assert attack.target is not None
        most = float(attack.chance or 0) * battle.unit(attack.target).wounds_left
        return min(float(attack.expected_wounds or 0), most), 0

    def standing(self, battle: Island) -> float:
        """A flyer will fall if it still owes its minimum move, or has no room for the next. A ram has its price too."""
        seat = self.state.seat
        in_trouble = [entity for entity in battle.side(seat) if entity.owes or _is_cornered(battle, entity)]
        in_trouble += [battle.unit(impact.entity) for impact in battle.open_impacts if impact.seat == seat]
        return -sum(self.worth(entity) * entity.wounds_left for entity in in_trouble)


def _is_cornered(battle: Island, entity: Entity) -> bool:
    piece = battle.piece(entity)
    if not (battle.board and piece and entity.must_fly and entity.has_moved):
        return False
    x, y = Frame.facing(piece.centre, float(piece.facing)).on_table(RUN_UP + 2 * piece.reach)
    return not (0 <= x <= battle.board.width and 0 <= y <= battle.board.depth)


@lru_cache(maxsize=256)
def _wounds(needs: int, dice: int, toughness: int, life: int) -> float:
    from_a_hit = sum(min(damage, life) * odds for damage, odds in damage_odds(dice, toughness).items())
    return float(chance_of(3, needs) * from_a_hit)
