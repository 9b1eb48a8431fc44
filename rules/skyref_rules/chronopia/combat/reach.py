"""Who can strike whom, and who is in close combat after a move."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.board import geometry
from skyref_rules.chronopia import clauses, readings
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.chronopia.combat import words
from skyref_rules.chronopia.flight.altitude import MODEL_HEIGHT, Level
from skyref_rules.chronopia.model import Model
from skyref_rules.core.ruling import Referee, Ruling

ARMS_LENGTH = 1
_TOUCHING = Fraction(1, 50)


def highest_reach(size: int, elevation: Fraction) -> Fraction:
    return elevation + size + size // 2


def striking_altitude(altitude: Fraction, target: Level, size: int) -> Fraction:
    """The altitude nearest to its own from which a flyer can strike a target."""
    return target.height if target.airborne else min(max(altitude, target.height), target.height + size)


def at_one_level(elevation: Fraction, other: Fraction) -> bool:
    """Whether two models can fight, whatever their SZ."""
    return abs(elevation - other) < MODEL_HEIGHT


def check_swat(ref: Referee, size: int, elevation: Fraction, altitude: Fraction | None) -> Fraction:
    """Check a model on foot against a flyer's altitude, and give the highest that it reaches."""
    highest = highest_reach(size, elevation)
    tower = (clauses.CLOSE_COMBAT, readings.STRIKING_A_FLYER) if elevation else ()
    ref.say(words.swat(elevation=elevation, size=size, highest=highest), clauses.SWAT, *tower)
    ref.note(reach=highest)
    if altitude is not None and altitude > highest:
        ref.forbid(words.flyer_above_reach(highest=highest, altitude=altitude), clauses.SWAT)
    elif altitude is not None and altitude < elevation:
        ref.forbid(words.flyer_below_reach(elevation=elevation, altitude=altitude), *tower)
    return highest


def check_on_foot(ref: Referee, size: int, elevation: Fraction, target: Fraction, target_size: int = 0) -> Fraction:
    """Check one Earthbound model against another's elevation, and give the highest that it reaches."""
    highest, bases = highest_reach(size, elevation), (clauses.CLOSE_COMBAT, readings.FIGHTING_ON_FOOT)
    ref.note(reach=highest)
    heights = words.two_elevations(elevation=elevation, target=target)
    if at_one_level(elevation, target):
        ref.say(words.at_one_level(heights=heights), readings.FIGHTING_ON_FOOT)
    elif target > highest:
        ref.forbid(words.target_above_reach(heights=heights, size=size, highest=highest), *bases)
    elif target + target_size < elevation:
        ref.forbid(words.target_below_reach(heights=heights), *bases)
    else:
        ref.say(words.size_makes_up_the_height(heights=heights), *bases)
    return highest


def check_gap(ref: Referee, gap: Fraction | None, weapon: Fraction) -> None:
    limit, bases = ARMS_LENGTH + weapon, (clauses.CLOSE_COMBAT, readings.ARMS_LENGTH)
    within = words.arms_length(arm=ARMS_LENGTH, weapon=weapon)
    if gap is not None and gap > limit:
        ref.forbid(words.out_of_reach(gap=gap, within=within, short=gap - limit), *bases)
    else:
        ref.say(words.within_reach(gap=gap, within=within), *bases)


def reach_up(
    ref: Referee, size: int, elevation: Fraction, altitude: Fraction | None, gap: Fraction | None, weapon: Fraction
) -> Ruling:
    if altitude == 0:
        highest = check_on_foot(ref, size, elevation, Fraction(0))
    else:
        highest = check_swat(ref, size, elevation, altitude)
    check_gap(ref, gap, weapon)
    return ref.ruling(words.reaches_up_to(highest=highest, was_asked=altitude is not None))


def reach_down(
    ref: Referee, altitude: Fraction, target: Level, size: int, gap: Fraction | None, weapon: Fraction
) -> Ruling:
    needed, bases = striking_altitude(altitude, target, size), (clauses.CLOSE_COMBAT, readings.FLYER_STRIKING)
    if needed != altitude:
        ref.forbid(words.not_at_striking_height(altitude=altitude, needed=needed), *bases)
    else:
        ref.say(words.at_striking_height(altitude=altitude), *bases)
    check_gap(ref, gap, weapon)
    return ref.ruling(words.can_strike(), reach=target.height + (0 if target.airborne else size))


def fighting_distance(one: Model, other: Model) -> Fraction:
    """The widest gap that a close combat between two models can span."""
    return ARMS_LENGTH + max(one.reach, other.reach)


def are_touching(battle: Chronopia, one: Model, other: Model) -> bool:
    """A flyer that hovers by a model on foot does not count: to commit to that fight takes a charge."""
    return _bases_touch(battle, one, other) and one.airborne == other.airborne and at_one_level(one.level, other.level)


def is_poised(battle: Chronopia, attacker: Model, target: Model) -> bool:
    """Whether a model touches its target, at a height to strike from, and so has nowhere to charge."""
    if not _bases_touch(battle, attacker, target):
        return False
    needed = striking_altitude(attacker.altitude, target.position, target.sz or 1)
    return not attacker.airborne or needed == attacker.altitude


def _bases_touch(battle: Chronopia, one: Model, other: Model) -> bool:
    gap = battle.gap(one, other)
    return gap is not None and gap <= _TOUCHING


def settle_contacts(ref: Referee, before: Chronopia, after: Chronopia, movers: Sequence[Model]) -> Chronopia:
    """A mover fights each enemy that it now touches, and no longer any that it has drawn away from."""
    after = leave_contacts(ref, before, after, movers)
    closing, met = {}, {}
    for mover in (after.unit(model.id) for model in movers):
        piece = after.piece(mover)
        near = after.bases_within(geometry.bounds_around([piece], float(_TOUCHING))) if piece else ()
        for enemy in (after.unit(other.unit) for other in near):
            if enemy.seat != mover.seat and are_touching(after, mover, enemy) and not after.are_engaged(mover, enemy):
                closing[mover.id], met[enemy.id] = mover, enemy
                after = after.engaging(mover, enemy)
    if closing:
        ref.say(words.closed_without_a_charge(movers=list(closing.values()), foes=list(met.values())))
    return after


def leave_contacts(ref: Referee, before: Chronopia, after: Chronopia, movers: Sequence[Model]) -> Chronopia:
    leaving, parted = {}, set()
    for mover in movers:
        for foe in before.foes(mover):
            if not _stay_close(before, after, before.unit(mover.id), foe):
                leaving[mover.id] = mover
                parted.add(frozenset((mover.id, foe.id)))
    if not parted:
        return after
    _claim_leaving(ref, list(leaving.values()))
    return after.but(engaged=tuple(pair for pair in after.engaged if frozenset(pair) not in parted))


def break_off(ref: Referee, battle: Chronopia, model: Model) -> Chronopia:
    if battle.foes(model):
        _claim_leaving(ref, [model])
    return battle.disengaging(model)


def _claim_leaving(ref: Referee, models: Sequence[Model]) -> None:
    """What the base game asks of a model that leaves a fight is not known, so it is for the players to allow."""
    ref.say(words.leaving_close_combat(models=models), readings.CHARGING)
    ref.claim(words.leaving_claimed(models=models))


def _stay_close(before: Chronopia, after: Chronopia, mover: Model, foe: Model) -> bool:
    moved = after.unit(mover.id)
    was, now = before.gap(mover, foe), after.gap(moved, foe)
    if was is None or now is None:
        return are_touching(after, moved, foe)
    no_further = now <= min(was + _TOUCHING, fighting_distance(mover, foe)) and moved.level == mover.level
    return no_further or are_touching(after, moved, foe)


def note_command(ref: Referee, battle: Chronopia, movers: Sequence[Model]) -> None:
    """Name those who are out of command after a move, with any whom a leader has left behind."""
    concerned = {mover.id: battle.unit(mover.id) for mover in movers}
    for leader in [mover for mover in concerned.values() if mover.leads]:
        concerned |= {mate.id: mate for mate in battle.band_of(leader)}
    if out := [model for model in concerned.values() if not battle.in_command(ref, model)]:
        aloft = any(model.airborne for model in concerned.values())
        basis = clauses.COMMAND if aloft else readings.COMMAND_DISTANCE
        ref.warn(words.now_out_of_command(models=out), basis, readings.OUT_OF_COMMAND)
