"""A combat's arithmetic: each side's factor, the chance of winning, and the dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

from skyref_rules.core.basis import Basis
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import Rolled
from skyref_rules.core.marks import code
from skyref_rules.core.messages import Message
from skyref_rules.core.ruling import Referee, Ruling
from skyref_rules.play.attacks import Odds
from skyref_rules.triumph import clauses, readings, words
from skyref_rules.triumph.battle import Margin
from skyref_rules.triumph.edges import Pressure
from skyref_rules.triumph.shooting import shooting_factor
from skyref_rules.triumph.stand import Stand
from skyref_rules.triumph.troops import DIFFICULT, SLOWING, WATER, Factors


@dataclass(frozen=True)
class Fighter:
    """One side of a combat."""

    stand: Stand
    terrain: Sequence[str] = ()
    modifier: int = 0
    pressure: Pressure | None = None
    """None where no board shows it."""


@dataclass(frozen=True)
class Verdict:
    said: Message
    margin: Margin = "tie"
    loser: Stand | None = None


@dataclass(frozen=True)
class Contest:
    """An opposed roll, worked out and not yet rolled."""

    stand: Stand
    enemy: Stand
    factor: int
    enemy_factor: int
    odds: Odds
    one_sided: bool
    """A shot that is not answered, which the shooter cannot lose."""

    @property
    def chances(self) -> Message:
        return words.chances(
            stand=self.stand,
            factor=self.factor,
            enemy=self.enemy,
            enemy_factor=self.enemy_factor,
            chance=self.odds.chance,
        )

    def roll(self, ref: Referee, dice: Dice) -> Verdict:
        """Our die first."""
        stand, enemy, sides = self.stand, self.enemy, int(ref.number(readings.COMBAT_DIE))
        faces = dice.roll(sides), dice.roll(sides)
        score, enemy_score = faces[0] + self.factor, faces[1] + self.enemy_factor
        ref.say(words.combat_dice(sides=sides, faces=faces, contest=self), readings.COMBAT_DIE)
        ref.record(Rolled(name="combat", score=score, needs=enemy_score, test="opposed", passed=score > enemy_score))
        ref.note(score=score, enemy_score=enemy_score)
        if score == enemy_score:
            ref.note(result="tie", loser=None)
            return Verdict(words.tied(stand=stand, enemy=enemy, score=score))
        if score < enemy_score and self.one_sided:
            ref.note(result="miss", loser=None)
            return Verdict(words.missed(stand=stand, enemy=enemy, score=score, enemy_score=enemy_score))
        loser, winner = (stand, enemy) if score < enemy_score else (enemy, stand)
        low, high = sorted((score, enemy_score))
        times = ref.number(readings.DOUBLING)
        margin: Margin = "doubled" if high >= times * low else "beaten"
        if margin == "doubled":
            ref.say(words.doubled(high=high, times=times, low=low), readings.DOUBLING)
        ref.note(result=margin, loser=loser.name)
        return Verdict(words.beaten(loser=loser, margin=margin, winner=winner, low=low, high=high), margin, loser)


def contest(ref: Referee, ours: Fighter, theirs: Fighter, *, distant: bool, shot_back: bool) -> Contest:
    if distant:
        factor, enemy_factor = _shooting(ref, ours.stand, theirs.stand, shot_back=shot_back)
    else:
        factor, enemy_factor = _close(ref, ours, theirs), _close(ref, theirs, ours)
    factor, enemy_factor = factor + _typed(ref, ours), enemy_factor + _typed(ref, theirs)
    _remark(ref, ours, theirs, distant=distant)
    odds = _odds(factor, enemy_factor, int(ref.number(readings.COMBAT_DIE)), ref.number(readings.DOUBLING))
    ref.note(factor=factor, enemy_factor=enemy_factor, chance=odds.chance)
    return Contest(ours.stand, theirs.stand, factor, enemy_factor, odds, one_sided=distant and not shot_back)


@lru_cache(maxsize=256)
def _odds(factor: int, enemy_factor: int, sides: int, doubling: Fraction) -> Odds:
    """A stand counts as one wound, which it loses by the usual result of being doubled."""
    scores = product(range(factor + 1, factor + sides + 1), range(enemy_factor + 1, enemy_factor + sides + 1))
    wins = [(own, other) for own, other in scores if own > other]
    doubles = sum(own >= doubling * other for own, other in wins)
    return Odds(None, Fraction(len(wins), sides**2), {1: Fraction(doubles, len(wins))} if wins else {})


def _factors(stand: Stand) -> Factors:
    if (factors := stand.combat_factors) is None:
        edit = code(f"/army edit unit:{stand.name} stats:(Spear)")
        raise Unreadable(f"I need {stand.name}'s troop type. Give it like {edit}, or its own {code('factors4/4/3')}.")
    return factors


def _source(stand: Stand) -> tuple[Basis, ...]:
    """A factor from the stand's own line is the players' word."""
    return () if stand.factors else (readings.COMBAT_FACTORS,)


def _close(ref: Referee, fighter: Fighter, other: Fighter) -> int:
    stand, enemy = fighter.stand, other.stand
    if stand.camp and stand.factors is None:
        factor = int(ref.number(readings.CAMP_FACTOR))
        ref.say(words.camp_factor(stand=stand, factor=factor), readings.CAMP_FACTOR)
        return factor
    factors = _factors(stand)
    factor = factors.against_mounted if enemy.is_mounted else factors.against_foot
    ref.say(words.close_factor(stand=stand, factor=factor, mounted=enemy.is_mounted), *_source(stand))
    if stand.general:
        bonus = int(ref.number(readings.GENERAL_BONUS))
        ref.say(words.general_bonus(stand=stand, bonus=bonus), readings.GENERAL_BONUS)
        factor += bonus
    if stand.flies and enemy.camp:
        ref.say(words.camp_penalty(stand=stand), clauses.CAMP)
        factor -= 1
    return factor - _terrain_penalty(ref, fighter, enemy) - _flank_penalty(ref, fighter, other)


def _flank_penalty(ref: Referee, fighter: Fighter, other: Fighter) -> int:
    stand, pressure = fighter.stand, fighter.pressure or Pressure()
    overlapped = len(pressure.overlaps) * int(ref.number(readings.OVERLAP))
    flanked = int(ref.number(readings.FLANK_CONTACT)) if pressure.in_flank else 0
    if overlapped:
        said = words.overlapped(stand=stand, penalty=overlapped, by=pressure.overlaps)
        ref.say(said, readings.OVERLAP, readings.WHO_OVERLAPS)
    if flanked:
        ref.say(words.flanked(stand=stand, penalty=flanked, by=pressure.in_flank), readings.FLANK_CONTACT)
    if (overlapped or flanked) and (fighter.modifier < 0 or other.modifier > 0):
        ref.warn(words.flanks_counted_already(stand=stand, penalty=overlapped + flanked))
    return overlapped + flanked


def _terrain_penalty(ref: Referee, fighter: Fighter, enemy: Stand) -> int:
    stand = fighter.stand
    hindering = [kind for kind in fighter.terrain if kind in (SLOWING if stand.flies else DIFFICULT)]
    ignored = [kind for kind in fighter.terrain if kind in (*DIFFICULT, *WATER) and kind not in hindering]
    if ignored and stand.flies:
        ref.say(words.flies_over_terrain(stand=stand, terrain=ignored), clauses.TERRAIN)
    elif ignored:
        ref.say(words.terrain_left_to_you(stand=stand, terrain=ignored), readings.TERRAIN_PENALTIES)
    suffers = stand.is_mounted or (stand.close and not enemy.is_mounted)
    if not (hindering and suffers):
        return 0
    basis = readings.MOUNTED_PENALTY if stand.is_mounted else readings.CLOSE_ORDER_PENALTY
    penalty = int(ref.number(basis))
    difficult = clauses.TERRAIN if stand.flies else readings.DIFFICULT_TERRAIN
    ref.say(words.terrain_penalty(stand=stand, penalty=penalty, terrain=hindering), difficult, basis)
    return penalty


def _shooting(ref: Referee, stand: Stand, enemy: Stand, *, shot_back: bool) -> tuple[int, int]:
    # Only an override lets a stand with no shooting factor, or a camp, get this far.
    factor, bases = shooting_factor(ref, stand) or (0, ())
    ref.say(words.shooting_factor(stand=stand, factor=factor), *bases)
    enemy_factor = int(ref.number(readings.CAMP_FACTOR)) if enemy.camp else _factors(enemy).when_shot_at
    ref.say(words.factor_when_shot_at(stand=enemy, factor=enemy_factor), *_source(enemy))
    if enemy.flies:
        ref.say(words.shot_at_penalty(stand=enemy), clauses.SHOT_AT)
        enemy_factor -= 1
    if not shot_back:
        ref.say(words.cannot_shoot_back(stand=stand, enemy=enemy), readings.UNANSWERED_SHOT)
    elif stand.flies:
        ref.say(words.shot_back_penalty(stand=stand), clauses.SHOT_AT)
        factor -= 1
    return factor, enemy_factor


def _typed(ref: Referee, fighter: Fighter) -> int:
    if fighter.modifier:
        ref.say(words.typed_modifier(stand=fighter.stand, modifier=fighter.modifier))
    return fighter.modifier


def _remark(ref: Referee, ours: Fighter, theirs: Fighter, *, distant: bool) -> None:
    """What the factors leave to the players."""
    for stand in (ours.stand, theirs.stand):
        if stand.notes:
            ref.say(words.cards_not_applied(stand=stand), readings.BATTLE_CARDS)
    if not (distant or ours.modifier or theirs.modifier):
        overlaps_are_counted = ours.pressure is not None and ref.number(readings.OVERLAP) > 0
        ref.say(words.support_not_counted(overlaps_are_counted=overlaps_are_counted), readings.SUPPORT)


def flight_modifiers(ref: Referee, stand: Stand | None, terrain: Sequence[str], *, camp: bool) -> Ruling:
    """What the flight rules alone change in close combat. A stand left out is taken to fly."""
    if stand and not stand.flies:
        ref.say(words.usual_terrain_and_camps(), readings.TERRAIN_PENALTIES)
        in_terrain = any(kind != "open" for kind in terrain)
        return ref.ruling(words.fights_on_foot(), terrain_applies=in_terrain, camp_modifier=0)
    hindering = [kind for kind in terrain if kind in SLOWING]
    if stand and stand.troop == "Heavy Foot" and "village" in hindering:
        # The one penalty that the flight rules put a number to.
        ref.say(words.heavy_foot_in_village(), clauses.TERRAIN)
    elif hindering:
        ref.say(words.usual_terrain_penalty(terrain=hindering), clauses.TERRAIN, readings.TERRAIN_PENALTIES)
    else:
        ref.say(words.terrain_that_hinders(), clauses.TERRAIN)
    if camp:
        ref.say(words.flyer_fights_camp(), clauses.CAMP)
    answer = words.flyer_modifiers(hindered=bool(hindering), camp=camp)
    return ref.ruling(answer, terrain_applies=bool(hindering), camp_modifier=-1 if camp else 0)
