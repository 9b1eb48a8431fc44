"""How the computer opponent values a Chronopia position. Points are Victory Points, at another scale."""

from collections.abc import Hashable, Iterator
from fractions import Fraction

from skyref_rules.chronopia import readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat.reach import highest_reach
from skyref_rules.chronopia.combat.to_hit import DIVE_DAM
from skyref_rules.chronopia.model import Model
from skyref_rules.play.valuation import Threat, Valuation, chance_on

_USUAL_RATING = 10
_USUAL_SIZE = 2


class ChronopiaValuation(Valuation[Chronopia]):
    contact_pins = has_guards = True

    def likeness(self, unit: Model) -> Hashable:
        return super().likeness(unit), unit.level, unit.aiming

    def pace(self, unit: Model) -> float:
        return self._actions(unit) * _walk(unit) * float(self.ref.number(readings.RUN_RATE))

    def threats(self, attacker: Model, target: Model) -> Iterator[Threat]:
        actions, walk = self._actions(attacker), _walk(attacker)
        blow = _wounds(attacker.cc, attacker.dam, attacker.dam_times, target)
        if attacker.flies or not target.airborne or target.level <= highest_reach(attacker.sz or 1, attacker.level):
            yield Threat(actions * blow)
            yield from self._charges(attacker, target, blow)
        height = abs(float(attacker.level - target.level))
        for top, shot, aimed in self._shots(attacker, target):
            first = aimed if attacker.aiming else shot
            if top > height:
                yield Threat(first + (actions - 1) * shot, range=top - height, is_a_shot=True)
                yield Threat(first, move=(actions - 1) * walk, range=top - height, is_a_shot=True)

    def come_down(self, unit: Model) -> Model | None:
        is_too_high = unit.altitude > highest_reach(_USUAL_SIZE, Fraction(0))
        return unit.but(altitude=Fraction(_USUAL_SIZE)) if is_too_high else None

    def is_on_guard(self, unit: Model) -> bool:
        return unit.waiting

    def first_blow(self, guard: Model, attacker: Model) -> float:
        if "brace" in guard.traits:
            return _wounds(guard.cc, guard.dam, guard.dam_times, attacker)
        return self._charge(guard, attacker)

    def _charges(self, attacker: Model, target: Model, blow: float) -> Iterator[Threat]:
        """A flyer that is more than one dive above its target has no second blow."""
        charge, walk = self._charge(attacker, target), _walk(attacker)
        if attacker.level - target.level - (target.sz or 1) <= walk / 2:
            yield Threat(charge + (self._actions(attacker) - 1) * blow, move=walk)
        yield Threat(charge, move=self.pace(attacker))

    def _actions(self, model: Model) -> int:
        return model.ac or int(self.ref.number(readings.ACTIONS))

    def _charge(self, attacker: Model, target: Model) -> float:
        cc = (attacker.cc or _USUAL_RATING) + int(self.ref.number(readings.CHARGE_CC))
        dam = (attacker.dam or _USUAL_RATING) + int(self.ref.number(readings.CHARGE_DAM))
        dive = DIVE_DAM if attacker.airborne and not target.airborne else 0
        return _wounds(cc, dam + dive, attacker.dam_times, target)

    def _shots(self, attacker: Model, target: Model) -> Iterator[tuple[float, float, float]]:
        """Each range band and each spell, with the wounds from one action, and from one that is aimed."""
        aim = int(self.ref.number(readings.AIM))
        for top, modifier in zip(attacker.bands, attacker.band_modifiers, strict=True):
            rating, damage = (attacker.rc or 0) + modifier, attacker.missile_damage
            yield float(top), _wounds(rating, *damage, target), _wounds(rating + aim, *damage, target)
        for spell in attacker.attacks:
            if spell.range:
                armed = attacker.wielding(spell.name)
                wounds = _wounds(armed.cc, armed.dam, armed.dam_times, target)
                yield float(spell.range), wounds, wounds


def _walk(model: Model) -> float:
    return float((model.mv.air if model.airborne else model.mv.ground) if model.mv else 0)


def _wounds(rating: int | None, dam: int | None, times: int, target: Model) -> float:
    hits = chance_on(20, (rating or _USUAL_RATING) + target.defence)
    saves = chance_on(20, (target.ar or 2 * _USUAL_RATING) - (dam or _USUAL_RATING))
    return hits * min(times * (1 - saves), target.wounds_left)
