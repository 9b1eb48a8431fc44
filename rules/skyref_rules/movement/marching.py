"""Planning a move of one unit, a warband or a group, and objecting to a blocked way or a lack of room."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import piece_of
from skyref_rules.army.roster import U
from skyref_rules.army.unit import Enlisted
from skyref_rules.board import geometry
from skyref_rules.board.plane import Frame, as_facing, direction, points_around, rounded, rounded_point, xy
from skyref_rules.board.state import Piece, Point, Terrain
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.ruling import Referee
from skyref_rules.movement import words
from skyref_rules.movement.going import B, Going, Plan, Trip
from skyref_rules.movement.legs import (
    SHORT_OF_A_BASE,
    Aim,
    Blocked,
    Group,
    NoWay,
    Stage,
    aim_of,
    is_in_the_open,
    stages_of,
    what_is_left,
)
from skyref_rules.movement.route import Leg, Route, Through, Toward
from skyref_rules.movement.surroundings import Surroundings

MOST_MOVERS = 60
_MOST_BENT = 24
"""Past this many models out of place, a warband has not kept its shape."""
_MOST_OBJECTIONS = 3
_WORTH_GOING = 0.05
_AS_GOOD_AS_THERE = 1


def plan(ref: Referee, battle: B, units: Sequence[U], route: Route, going: Going[U] | None = None) -> Plan[B]:
    """Where a route takes each unit. The referee objects to a blocked way or a lack of room.

    Leaving the table is `Unreadable`, since no override could allow it. No length is checked: that is the game's.
    """
    if len(units) > MOST_MOVERS:
        raise Unreadable(
            f"That is {len(units)} units, and the limit for one move is {MOST_MOVERS}. Move them in parts."
        )
    pieces = [piece_of(battle, unit) for unit in units]
    around = Surroundings(battle, units, going)
    guide, allowance = _guide(around, units, pieces), _allowance(around.going, units)
    ways: list[list[Stage]] = [[] for _ in units]
    for number, leg in enumerate(route.legs or [Through(points=())], 1):
        left = allowance
        if allowance and number > 1:
            left = allowance - rounded(max(sum(stage.length for stage in way) for way in ways))
        group = Group(around, pieces, pieces[guide], left)
        try:
            stages = _by_the_best_way(leg, group, route)
        except NoWay as no_way:
            ref.forbid(no_way.why, *(around.going.bases if isinstance(no_way, Blocked) else ()))
            stages = [Stage((piece,)) for piece in pieces]
        if number >= len(route.legs):
            stages = _formed_up(group, stages, route)
            stages = _ended(around, stages, _final_facing(route, group, stages))
        check_way(ref, around, stages)
        for way, stage in zip(ways, stages, strict=True):
            way.append(stage)
        pieces = [stage.poses[-1] for stage in stages]
    check_ends(ref, around, pieces)
    trips = tuple(map(_trip, ways))
    planned = Plan(battle, trips, trips[guide])
    if not ref.objects and around.going.collides is None:
        _check_new_levels(ref, units, planned)
    return planned


def group_of(battle: B, units: Sequence[U]) -> Group:
    """Some movers as they stand, with nothing in their way."""
    pieces, around = [piece_of(battle, unit) for unit in units], Surroundings(battle, units)
    return Group(around, pieces, pieces[_guide(around, units, pieces)], None)


def _by_the_best_way(leg: Leg, group: Group, route: Route) -> list[Stage]:
    """Straight if nothing is in the way. With no way round it is straight too, and the check of that says why."""
    if isinstance(leg, Toward) and leg.by:
        return _by_way_of(leg.by, leg.but(by=None), group, route)
    # Most moves are in the open, and need not load the libraries that a detour does.
    if isinstance(leg, Toward) and not leg.away:
        aim = aim_of(group, leg)
        if leg.each or not is_in_the_open(group, aim) or (route.find_way and _ends_among_friends(group, aim)):
            from skyref_rules.movement import detours

            return detours.toward(group, leg, aim) or stages_of(leg, group)
    stages = stages_of(leg, group)
    if isinstance(leg, Through) and route.find_way and not all(_is_clear(group.around, stage) for stage in stages):
        from skyref_rules.movement import detours

        return detours.to_points(group, leg.points) or stages
    return stages


def _formed_up(group: Group, stages: list[Stage], route: Route) -> list[Stage]:
    """In the route's shape, around the spot where the guide would have ended."""
    if route.shape is None or len(stages) == 1 or group.around.going.rigid:
        return stages
    from skyref_rules.movement import detours

    spot = stages[group.pieces.index(group.guide)].poses[-1]
    facing = _final_facing(route, group, stages)
    furthest = max(float(group.allowance or math.inf), *(stage.length for stage in stages))
    return detours.into_shape(group, route.shape, spot, facing, furthest) or stages


def _ends_among_friends(group: Group, aim: Aim) -> bool:
    """Going straight, one model would have to stop short of them all, where it could step aside."""
    if len(group.pieces) > 1 or group.around.going.rigid or not group.allowance:
        return False
    if math.dist(group.centre, aim.spot) < group.allowance + 2 * group.guide.reach:
        return False
    end = Frame.towards(group.centre, aim.spot).on_table(float(group.allowance))
    return any(base not in aim.goal for base in group.around.lying_on(group.guide.but(at=rounded_point(end))))


def _by_way_of(by: Point, leg: Toward, group: Group, route: Route) -> list[Stage]:
    """Toward a spot, and with what is left, toward the goal."""
    spot = xy(by)
    between = direction(spot, group.centre) - direction(spot, aim_of(group, leg).spot)
    if math.cos(math.radians(between)) > 0 or math.dist(spot, group.centre) < _AS_GOOD_AS_THERE:
        return _by_the_best_way(leg, group, route)
    first = _by_the_best_way(Toward(away=False, point=by, distance=leg.distance), group, route)
    left = (leg.distance or what_is_left(group, has_goal=True)) - max(stage.length for stage in first)
    if left < SHORT_OF_A_BASE:
        return first
    pieces, allowance = [stage.poses[-1] for stage in first], Fraction(math.floor(left * 100), 100)
    there = Group(group.around, pieces, pieces[group.pieces.index(group.guide)], allowance)
    try:
        second = _by_the_best_way(leg.but(distance=None), there, route)
    except NoWay:
        return first
    return [
        replace(then, poses=(*stage.poses, *then.poses[1:]), flat=stage.length + then.length)
        for stage, then in zip(first, second, strict=True)
    ]


def _is_clear(around: Surroundings[Any], stage: Stage) -> bool:
    """A block cannot bend, so the edge of the table is no reason for it to find another way."""
    fits = around.going.rigid or all(geometry.on_table(around.board, pose) for pose in stage.poses[1:])
    return fits and not around.obstacle(stage.poses)


def _check_new_levels(ref: Referee, units: Sequence[Enlisted], planned: Plan[Any]) -> None:
    """Walking up or down a hill can bring a base to the level of one that it set out above or below."""
    after = planned.after
    if any(after.unit(unit.id) is not unit for unit in units):
        check_ends(ref, Surroundings(after, units), [trip.end for trip in planned.trips])


def _guide(around: Surroundings[U], units: Sequence[U], pieces: Sequence[Piece]) -> int:
    """Which mover follows the route's points: a block's first stand, a leader, or else the one in the middle."""
    if around.going.rigid or len(units) == 1:
        return 0
    centre = Group(around, pieces, pieces[0], None).centre
    return min(range(len(units)), key=lambda i: (not units[i].leads, round(math.dist(centre, pieces[i].centre), 2)))


def _allowance(going: Going[U], units: Sequence[U]) -> Fraction | None:
    """The slowest sets the pace."""
    known = [going.allowance(unit) for unit in units] if going.allowance else []
    return min((each for each in known if each is not None), default=None)


def _trip(way: Sequence[Stage]) -> Trip:
    poses = (way[0].poses[0], *(pose for stage in way for pose in stage.poses[1:]))
    climbed = sum((stage.climbed for stage in way if stage.climbed), Fraction(0))
    return Trip(poses, rounded(sum(stage.length for stage in way)), climbed)


def _final_facing(route: Route, group: Group, stages: Sequence[Stage]) -> Fraction | None:
    if route.facing_toward is None:
        return route.facing
    arrived = replace(group, pieces=[stage.poses[-1] for stage in stages])
    return as_facing(direction(arrived.centre, aim_of(arrived, route.facing_toward).spot))


def _ended(around: Surroundings[Any], stages: list[Stage], facing: Fraction | None) -> list[Stage]:
    """The last leg, with everyone facing as asked, and a warband bent round any base that it would end on."""
    stages = [_faced(around, stage, facing) for stage in stages]
    if around.going.rigid or len(stages) == 1:
        return stages
    crowded = [i for i, stage in enumerate(stages) if around.lying_on(stage.poses[-1])]
    if not 0 < len(crowded) <= _MOST_BENT:
        return stages
    around = around.apart()
    for i, stage in enumerate(stages):
        if i not in crowded:
            around.settle(stage.poses[-1])
    for i in crowded:
        if (bent := _bent(around, stages[i])) is None:
            break
        stages[i] = bent
        around.settle(bent.poses[-1])
    return stages


def _faced(around: Surroundings[Any], stage: Stage, facing: Fraction | None) -> Stage:
    start, end = stage.poses[0], stage.poses[-1]
    if facing is not None:
        turned = end.but(facing=facing)
        return stage.ending(turned) if len(stage.poses) > 1 else replace(stage, poses=(start, turned))
    # A stand that has no room to face the way it went slides there as it stood.
    if stage.turning and end.base.depth and not around.has_room(end):
        unturned = end.but(facing=start.facing)
        return stage.ending(unturned) if around.has_room(unturned) else stage
    return stage


def _bent(around: Surroundings[Any], stage: Stage) -> Stage | None:
    """To the nearest free spot that is no further to go, so that bending never costs more."""
    if len(stage.poses) < 2:
        return None
    before, end = stage.poses[-2:]
    length, width = math.dist(before.centre, end.centre), float(end.base.width)
    halfway = end.but(at=((before.at[0] + end.at[0]) / 2, (before.at[1] + end.at[1]) / 2))
    for wanted in (end, halfway, before):
        spot = around.nearest_spot(wanted, [(before.at, length)], searches=[width, 3 * width])
        if spot and not around.obstacle([before, spot], stage.passing):
            return replace(stage.ending(spot.but(facing=end.facing)), flat=None)
    return None


def check_way(ref: Referee, around: Surroundings[Any], stages: Sequence[Stage]) -> None:
    for stage in stages:
        start = stage.poses[0]
        for pose in stage.poses[1:]:
            if geometry.on_table(around.board, pose):
                continue
            # A stand may slide along the edge without turning to face the way it goes.
            if not (stage.turning and geometry.on_table(around.board, pose.but(facing=start.facing))):
                raise off_the_table(around, pose)
    blocked = [(stage, hit) for stage in stages if (hit := around.obstacle(stage.poses, stage.passing))]
    if not blocked:
        return
    stage, hit = min(blocked, key=lambda found: found[1].distance)
    mover, thing = around.name(stage.poses[0]), around.name(hit.what)
    instead = words.can_go_round()
    if hit.distance >= _WORTH_GOING:
        instead = words.can_go_part_way(battle=around.battle, distance=hit.distance, to=hit.at)
    if not isinstance(hit.what, Terrain):
        said = words.way_blocked(mover=mover, thing=thing, instead=instead, can_climb=False)
    elif hit.what == around.perch(stage.poses[0]):
        said = words.would_step_off(mover=mover, thing=thing, instead=instead)
    else:
        said = words.way_blocked(mover=mover, thing=thing, instead=instead, can_climb=hit.what.is_built)
    ref.forbid(said, *around.going.bases)


def check_ends(ref: Referee, around: Surroundings[Any], ends: Sequence[Piece]) -> None:
    """Settle each base in turn, and object to the first few that lie on another."""
    for end in ends:
        if not geometry.on_table(around.board, end):
            raise off_the_table(around, end)
    objections = 0
    for end in ends:
        if objections < _MOST_OBJECTIONS and (lying_on := around.lying_on(end)):
            objections += 1
            others = [around.battle.unit(other.unit) for other in lying_on]
            ref.forbid(
                words.bases_overlap(at=end.at, mover=around.name(end), others=others, free=_nearest_free(around, end))
            )
        around.settle(end)


def off_the_table(around: Surroundings[Any], piece: Piece) -> Unreadable:
    corner, free = (around.board.width, around.board.depth), _nearest_free(around, piece)
    return Unreadable(str(words.off_the_table(mover=around.name(piece), corner=corner, free=free)))


def _nearest_free(around: Surroundings[Any], piece: Piece) -> Point | None:
    spot = around.nearest_spot(piece, searches=(2, 6))
    if spot is None:
        return None
    easier_to_type = (spot.but(at=point) for point in points_around(spot.centre, parts=10))
    return next(filter(around.has_room, easier_to_type), spot).at
