"""Finding the way: each mover of `to` or `toward` goes round what blocks it, and a warband bends."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice, pairwise
from typing import Any

from skyref_rules.board import geometry
from skyref_rules.board.geometry import Contact
from skyref_rules.board.plane import SLACK, XY, Frame, as_facing, direction, rounded, rounded_point, xy
from skyref_rules.board.shapes import Footprint
from skyref_rules.board.state import Base, Piece, Point, Terrain, Thing
from skyref_rules.board.ways import Ways, first_part, length_of, ways_round
from skyref_rules.movement.formations import Site, front_at, places_in
from skyref_rules.movement.legs import NOWHERE, SHORT_OF_A_BASE, Aim, Group, Stage, what_is_left
from skyref_rules.movement.route import Shape, Toward
from skyref_rules.movement.surroundings import Surroundings

Way = list[XY]

_MOST_CORNERS = 200
"""Of the things that a way may go round. On a table with more, it turns only by the nearest."""
_STEP_BACK = 0.25
_SIDES_OF_A_TARGET = 12
_LOOKS_ROUND = 6
"""How far a model looks for a free spot, in halves of its base."""
_MOST_SPOTS = 20
_WAITING_FOR_THE_REST = (0.75, 0.5, 0.25)
_LOOKS_AHEAD = 4
"""For how many moves a model's way is compared with its leader's."""


def to_points(group: Group, points: Sequence[Point]) -> list[Stage] | None:
    """The guide goes by the points, and the others to their places beside it. None if the guide has no way there."""
    finder, guide = _Finder(group), group.guide
    if finder.is_stranded:
        return None
    ways = {piece.unit: [piece.centre] for piece in finder.movers}
    for point in map(xy, points):
        for piece in finder.movers:
            way, place = ways[piece.unit], finder.place_of(piece, point)
            onward = finder.way(piece, [place], way[-1]) if piece is guide else finder.way_near(piece, place, way[-1])
            if onward is None and piece is guide:
                return None
            way += (onward or [])[1:]
    # One that has too far to go for its place falls behind, and does not hold up the rest.
    limits = {piece.unit: max(finder.furthest(piece), length_of(ways[guide.unit])) for piece in finder.movers}
    return finder.stages(ways, limits, exactly=points[-1], all_at_once=True)


def toward(group: Group, leg: Toward, aim: Aim) -> list[Stage] | None:
    """As far as each gets along its way. None if there is no way, or nobody can get any further."""
    targets = group.targets(leg.units) if leg.units else []
    finder = _Finder(group, [*aim.goal, *(each for each in targets if group.around.collides(group.guide, each))])
    if finder.is_stranded:
        return None
    ways = finder.ways_to_each(targets) if leg.each and not group.around.going.rigid else finder.ways_abreast(aim)
    if not ways:
        return None
    limit = float(leg.distance or what_is_left(group, has_goal=True))
    front_first = sorted(ways, key=lambda unit: math.dist(ways[unit][0], aim.spot))
    ways = finder.in_command({unit: ways[unit] for unit in front_first}, limit)
    limits, guide = dict.fromkeys(ways, limit), group.guide.unit
    stages = finder.stages(ways, limits)
    joins_the_fight = leg.each and length_of(ways[guide]) <= limit
    if not (joins_the_fight or finder.are_in_command(stages)):
        # In a crowd or a narrow gap some fall behind, so their leader goes less far.
        whole = min(limit, length_of(ways[guide]))
        slower = (finder.stages(ways, limits | {guide: whole * share}) for share in _WAITING_FOR_THE_REST)
        stages = next(filter(finder.are_in_command, slower), stages)
    return stages if any(stage.length >= NOWHERE for stage in stages) else None


def into_shape(group: Group, shape: Shape, guide: Piece, facing: Fraction | None, limit: float) -> list[Stage] | None:
    """Each goes as far as it can toward its place in a new shape, with the `guide` in the middle."""
    finder, around = _Finder(group), group.around
    if finder.is_stranded:
        return None
    site = Site(guide.at, front_at(around, guide) if facing is None else facing, around.going.command)
    size = Base(width=max(piece.base.width for piece in group.pieces))
    # A place that cannot be seen from the middle is on the wrong side of a wall.
    trial = guide.but(base=size)
    spots = (trial.but(at=rounded_point(place)) for place in places_in(shape, len(group.pieces), size, site))
    free = (spot for spot in spots if _can_end(around, spot) and not any(map(_parts, around.met([trial, spot]))))
    places = [spot.centre for spot in islice(free, len(group.pieces))]
    if len(places) < len(group.pieces):
        return None
    # Taking them from left to right keeps the ways from crossing.
    frame = Frame.facing(guide.centre, float(site.facing))
    others = sorted((each for each in group.pieces if each is not group.guide), key=lambda p: frame.seen(p.centre)[1])
    pairs = zip((group.guide, *others), (places[0], *sorted(places[1:], key=lambda p: frame.seen(p)[1])), strict=True)
    ways = {piece.unit: finder.way_near(piece, place) or [piece.centre] for piece, place in pairs}
    stages = finder.stages(ways, dict.fromkeys(ways, limit), all_at_once=True)
    return [stage.ending(stage.poses[-1].but(facing=site.facing)) if stage.length else stage for stage in stages]


def _parts(contact: Contact) -> bool:
    return isinstance(contact.what, Terrain) and contact.what.is_built and contact.distance > 0


def ways_for(around: Surroundings[Any], body: Sequence[Piece], near: XY, stops: Sequence[Thing] = ()) -> Ways:
    """For the first of some bases that move as one. On a crowded table it turns only by what is `near` a spot."""
    solid, board = around.solid_for(body, stops), around.board
    base = _shape_of(body, body[0].centre)
    left, bottom, right, top = base.bounds
    room = -left, -bottom, float(board.width) - right, float(board.depth) - top
    return ways_round(base, tuple(thing.footprint for thing in solid), _nearest(solid, near), room)


class _Finder:
    """The ways of some movers. A block has only its guide's, which the rest of it follows."""

    def __init__(self, group: Group, stops: Sequence[Thing] = ()) -> None:
        """A way ends just short of any of the `stops` that it meets."""
        self.group, self.around, self.stops = group, group.around, stops
        self.is_a_block = group.around.going.rigid
        self.movers = [group.guide] if self.is_a_block else list(group.pieces)
        self.is_stranded = any(map(self.around.perch, group.pieces))
        """One is on a roof, and has to climb down first."""
        self._ways: dict[int, Ways] = {}

    # One mover's way.

    def way(self, piece: Piece, goals: Sequence[XY], start: XY | None = None) -> Way | None:
        way = self._ways_for(piece).shortest(start or piece.centre, tuple(goals))
        return self._until_it_arrives(piece, list(way)) if way else None

    def way_near(self, piece: Piece, goal: XY, start: XY | None = None) -> Way | None:
        """To a spot, or if a base cannot stand there, to the nearest where it can."""
        if not self._ways_for(piece).is_free(goal):
            spot = self.around.nearest_spot(_with_elbow_room(piece.but(at=rounded_point(goal))))
            goal = spot.centre if spot else goal
        return self.way(piece, [goal], start)

    def way_to(self, piece: Piece, target: Piece) -> Way | None:
        """To whichever side of a base it can get at."""
        if self._ways_for(piece).is_free(target.centre):
            return self.way(piece, [target.centre])
        apart, turns = piece.reach + target.reach + SHORT_OF_A_BASE, range(0, 360, 360 // _SIDES_OF_A_TARGET)
        sides = [Frame.facing(target.centre, turn).on_table(apart) for turn in turns]
        return self.way(piece, sides) or self.way_near(piece, target.centre)

    def place_of(self, piece: Piece, guides: XY) -> XY:
        """Where it stands in the formation when the guide is at a spot."""
        (x, y), (guide_x, guide_y) = piece.centre, self.group.guide.centre
        return guides[0] + x - guide_x, guides[1] + y - guide_y

    def furthest(self, piece: Piece) -> float:
        """With all of its actions."""
        going, allowance = self.around.going, self.group.allowance
        actions = going.actions(self.around.battle.unit(piece.unit))
        return float(allowance * actions) if allowance and actions else math.inf

    def _until_it_arrives(self, piece: Piece, way: Way) -> Way:
        if not self.stops:
            return way
        for each in self._body(piece):
            poses = self._poses(_with_elbow_room(each), way, piece)
            if met := geometry.contacts(poses, self.stops):
                way = first_part(way, float(met[0].distance))
        return way

    def _body(self, piece: Piece) -> Sequence[Piece]:
        return self.group.pieces if self.is_a_block else [piece]

    def _ways_for(self, piece: Piece) -> Ways:
        if piece.unit not in self._ways:
            self._ways[piece.unit] = ways_for(self.around, self._body(piece), self.group.centre, self.stops)
        return self._ways[piece.unit]

    # The warband's ways.

    def ways_abreast(self, aim: Aim) -> dict[int, Way]:
        """The guide's to the goal, and each other's to its own place beside the end of that."""
        guide = self.group.guide
        target = next((thing for thing in aim.goal if isinstance(thing, Piece)), None)
        lead = self.way_to(guide, target) if target else self.way_near(guide, aim.spot)
        if (lead := lead or self._way_to_the_crowd_round(guide, aim.spot)) is None:
            return {}
        others = (piece for piece in self.movers if piece is not guide)
        ways = {piece.unit: self.way_near(piece, self.place_of(piece, lead[-1])) or [piece.centre] for piece in others}
        return {guide.unit: lead, **ways}

    def _way_to_the_crowd_round(self, piece: Piece, spot: XY) -> Way | None:
        """For a goal that is hemmed in: as near to it as there is a way."""
        turns = range(0, 360, 360 // _SIDES_OF_A_TARGET)
        rings = (2 * piece.reach * bases for bases in range(2, _LOOKS_ROUND))
        nearer = (apart for apart in rings if apart < math.dist(piece.centre, spot))
        ways = (self.way(piece, [Frame.facing(spot, turn).on_table(apart) for turn in turns]) for apart in nearer)
        return next(filter(None, ways), None)

    def ways_to_each(self, targets: Sequence[Piece]) -> dict[int, Way]:
        """Each mover's to the target that is nearest to it."""
        ways = {}
        for piece in self.movers:
            nearest = min(targets, key=lambda target: math.dist(piece.centre, target.centre))
            ways[piece.unit] = self.way_to(piece, nearest) or [piece.centre]
        return ways

    def in_command(self, ways: dict[int, Way], limit: float) -> dict[int, Way]:
        """Any whose own way would part it from its leader, such as by the far side of a tower, follows the leader."""
        lead, kept = ways[self.group.guide.unit], dict(ways)
        for piece, most in self._followers:
            way = ways[piece.unit]
            lengths = (limit * halves / 2 for halves in range(1, 2 * _LOOKS_AHEAD + 1))
            if any(math.dist(first_part(way, far)[-1], first_part(lead, far)[-1]) > most for far in lengths):
                kept[piece.unit] = self._way_beside(piece, first_part(lead, limit)[-1]) or way
        return kept

    def are_in_command(self, stages: Sequence[Stage]) -> bool:
        ends = {stage.poses[-1].unit: stage.poses[-1].centre for stage in stages}
        leaders = ends[self.group.guide.unit]
        return all(math.dist(ends[piece.unit], leaders) <= most for piece, most in self._followers)

    @cached_property
    def _followers(self) -> list[tuple[Piece, float]]:
        """Those who set out in the guide's command, each with how far apart their centres may be."""
        leader, command, battle = self.group.guide, self.around.going.command, self.around.battle
        if command is None or not battle.unit(leader.unit).leads:
            return []
        band = {mate.id for mate in battle.warband_of(battle.unit(leader.unit)).standing}
        mates = [piece for piece in self.movers if piece.unit in band]
        apart = ((piece, float(command) + piece.reach + leader.reach + SLACK) for piece in mates)
        return [(piece, most) for piece, most in apart if math.dist(piece.centre, leader.centre) <= most]

    def _way_beside(self, piece: Piece, leaders: XY) -> Way | None:
        """To half way between its leader and its own place, or if something parts those, to the leader."""
        x, y = self.place_of(piece, leaders)
        closer, ways = ((x + leaders[0]) / 2, (y + leaders[1]) / 2), self._ways_for(piece)
        return self.way_near(piece, closer if ways.is_free(closer) and ways.is_clear(leaders, closer) else leaders)

    # From ways to stages.

    def stages(
        self, ways: dict[int, Way], limits: dict[int, float], exactly: Point | None = None, *, all_at_once: bool = False
    ) -> list[Stage]:
        """Each in turn goes up to its limit, and ends where there is room. The guide may end `exactly` on a point."""
        group, around, poses = self.group, self.around.apart(), {}
        ways = {unit: first_part(way, limits[unit]) for unit, way in ways.items()}
        if exactly:
            poses[group.guide.unit] = self._poses(group.guide, ways[group.guide.unit])
            poses[group.guide.unit][-1] = poses[group.guide.unit][-1].but(at=exactly)
        if self.is_a_block:
            way = ways[group.guide.unit] if exactly else self._backed_off(around, group.guide, ways[group.guide.unit])
            return [Stage(tuple(self._poses(piece, way, group.guide)), length_of(way)) for piece in group.pieces]
        if exactly:
            around.settle(poses[group.guide.unit][-1])
        # Unless they all leave at once, each keeps its spot until it goes, in case it has to stay.
        for piece in () if all_at_once else group.pieces:
            around.settle(piece)
        by_unit = {piece.unit: piece for piece in group.pieces}
        for unit in [unit for unit in ways if unit not in poses]:
            ways[unit] = self._to_room(around, by_unit[unit], ways[unit], limits[unit])
            poses[unit] = self._poses(by_unit[unit], ways[unit])
            around.settle(poses[unit][-1])
        # The lengths are those before rounding, which must not make a move of 3 cost 3.001.
        return [Stage(tuple(poses[piece.unit]), length_of(ways[piece.unit])) for piece in group.pieces]

    def _to_room(self, around: Surroundings[Any], piece: Piece, way: Way, limit: float) -> Way:
        """The same way, or if its end is taken, one to the nearest free spot that is within the limit."""
        end = piece.but(at=rounded_point(way[-1]))
        if _can_end(around, end):
            return way
        ways, crowd = self._ways_for(piece), around.crowd(end, _LOOKS_ROUND * piece.reach)
        spots = ways.spots_near(way[-1], _LOOKS_ROUND * piece.reach, crowd, piece.reach + SHORT_OF_A_BASE)
        # It leaves its way at the last turn, or failing that, at the one before.
        starts = [(way[:turns], limit - length_of(way[:turns])) for turns in range(len(way) - 1, 0, -1)][:2]
        in_reach = ([*part, spot] for spot in spots for part, left in starts if math.dist(part[-1], spot) <= left)
        for bent in islice(in_reach, _MOST_SPOTS):
            if ways.is_clear(bent[-2], bent[-1]) and not around.obstacle(self._poses(piece, bent)):
                return bent
        return self._backed_off(around, piece, way)

    def _backed_off(self, around: Surroundings[Any], piece: Piece, way: Way) -> Way:
        while length_of(way) >= NOWHERE:
            if all(_can_end(around, self._poses(each, way, piece)[-1]) for each in self._body(piece)):
                return way
            way = first_part(way, length_of(way) - _STEP_BACK)
        return way[:1]

    def _poses(self, piece: Piece, way: Way, guide: Piece | None = None) -> list[Piece]:
        """A base along its own way, or beside its guide's. A stand slides without turning, which needs less room."""
        (x, y), turns = (guide or piece).centre, self.group.turns and piece.base.depth is None
        poses = [piece]
        for before, (across, up) in pairwise(way):
            at = piece.at[0] + rounded(across - x), piece.at[1] + rounded(up - y)
            if at != poses[-1].at:
                poses.append(piece.but(at=at, facing=as_facing(direction(before, (across, up))) if turns else None))
        return poses


def _can_end(around: Surroundings[Any], piece: Piece) -> bool:
    """It has room, and does not touch an enemy, which would start a fight."""
    if not around.has_room(piece):
        return False
    seat, wider = around.battle.unit(piece.unit).seat, _with_elbow_room(piece, SHORT_OF_A_BASE / 2)
    return all(around.battle.unit(other.unit).seat == seat for other in around.lying_on(wider))


def _with_elbow_room(piece: Piece, gap: float = SHORT_OF_A_BASE) -> Piece:
    base, more = piece.base, 2 * rounded(gap)
    return replace(piece, base=base.but(width=base.width + more, depth=base.depth and base.depth + more))


def _shape_of(body: Sequence[Piece], centre: XY) -> Footprint:
    """Some bases as one, as seen from a spot."""
    corners = ((round(x - centre[0], 6), round(y - centre[1], 6)) for piece in body for x, y in piece.inner.corners)
    return Footprint(tuple(corners), body[0].inner.radius)


def _nearest(things: Sequence[Thing], spot: XY) -> tuple[Footprint, ...]:
    """As many as have `_MOST_CORNERS` between them, in the order given."""
    by_distance = sorted(things, key=lambda thing: math.dist(thing.centre, spot) - thing.reach)
    corners = accumulate(max(len(thing.footprint.corners), 3) for thing in by_distance)
    kept = {id(thing) for thing, count in zip(by_distance, corners, strict=True) if count <= _MOST_CORNERS}
    return tuple(thing.footprint for thing in things if id(thing) in kept)
