"""How a warband stands when it is set down: around its leader, in a battle line, or in plain ranks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice, pairwise, product
from statistics import fmean
from typing import Any

from skyref_rules.army.unit import Enlisted
from skyref_rules.board import geometry
from skyref_rules.board.plane import XY, Frame, as_facing, direction, points_around, rounded, rounded_point, xy
from skyref_rules.board.spots import open_spots
from skyref_rules.board.state import Base, Board, Piece, Point, Rect, Terrain
from skyref_rules.movement.route import Shape
from skyref_rules.movement.surroundings import Surroundings


@dataclass(frozen=True)
class _Layout:
    gap: float
    """Between neighbours in a rank."""
    rank_cost: float
    """How many places along a rank are as good as one rank further off. More makes it wider."""
    staggered: bool = False
    most_ranks: int | None = None


_BATTLE_LINE = _Layout(gap=0, rank_cost=7.5)
_LOOSEST_FIRST = (_Layout(0.5, 2.1), _Layout(0.5, 1), _Layout(0.02, 0.87, staggered=True))
_FIRING_LINES = (
    _Layout(0.5, 1, most_ranks=1),
    _Layout(0.2, 1, most_ranks=1),
    _Layout(0.6, 0.87, staggered=True, most_ranks=2),
)
"""In one rank everybody can see. In two, the second looks through the gaps of the first."""
_BETWEEN_RANKS = 0.5
_AGAINST = 1
_LONGEST_LINE = 30
"""Any longer, and its ends would be far from a General in the middle."""
_STEP_BACK = Fraction(1, 2)
_MOST_STEPS = 16
_SHIFTS = (0, 2, -2, 4, -4)
_ELBOW_ROOM = 0.5
_MOST_FRONTAGES = 12
Rank = Sequence[tuple[int, Base]]


@dataclass(frozen=True)
class Site:
    """Where and how a warband is to stand."""

    at: Point
    facing: Fraction
    command: Fraction | None = None
    """The furthest that anyone should be from the leader."""
    avoiding: tuple[Terrain, ...] = ()
    zone: Rect | None = None


def huddle(around: Surroundings[Any], units: Sequence[Enlisted], site: Site, *, centred: bool = False) -> list[Piece]:
    """The loosest layout that is in command, or else the tightest, or nothing if there is no room.

    The leader takes the middle of the places found, or if `centred`, the one nearest to the site's own point.
    """
    bases = [unit.base or around.battle.usual_base for unit in units]
    leader = next((i for i, unit in enumerate(units) if unit.leads), None)
    size = Base(width=max(base.width for base in bases))
    if in_line := any(base.depth for base in bases):
        size = size.but(depth=max(base.depth or base.width for base in bases))
    pieces: list[Piece] = []
    for layout in [_BATTLE_LINE] if in_line else _worth_trying(units, size, site.command):
        places = _free_places(around, units, size, site, layout)
        if len(places) < len(units):
            continue
        middle = xy(site.at) if centred else (fmean(x for x, _ in places), fmean(y for _, y in places))
        spots = map(rounded_point, _in_order(places, site, leader, middle))
        pieces = [
            Piece(unit=unit.id, at=spot, facing=site.facing, base=base)
            for unit, base, spot in zip(units, bases, spots, strict=True)
        ]
        if leader is None or in_command(pieces, pieces[leader], site.command):
            break
    return pieces


def _worth_trying(units: Sequence[Enlisted], size: Base, command: Fraction | None) -> list[_Layout]:
    """The layouts that would be in command on open ground, and in any case the tightest."""
    *loose, tightest = _LOOSEST_FIRST
    wanted = [*_FIRING_LINES, *loose] if is_a_firing_line(units) else loose
    return [*(layout for layout in wanted if _holds(layout, len(units), size, command)), tightest]


def places_in(shape: Shape, count: int, size: Base, site: Site) -> Iterator[XY]:
    """The best first, with plenty to spare. A line has a second rank only to stay in command."""
    tight = _LOOSEST_FIRST[-1]
    lines = (layout for layout in _FIRING_LINES if shape == "line" and _holds(layout, count, size, site.command))
    return _lattice(count, size, site, next(lines, tight))


def front_at(around: Surroundings[Any], piece: Piece) -> Fraction:
    """Toward the nearest enemy, but square to a wall or a building that it stands against."""
    seat = around.battle.unit(piece.unit).seat
    enemies = [other.centre for unit, other in around.battle.placed() if unit.seat != seat]
    if not enemies:
        return piece.facing
    compass = direction(piece.centre, min(enemies, key=partial(math.dist, piece.centre)))
    for terrain in around.board.terrain:
        corners = terrain.footprint.corners
        if terrain.is_built and len(corners) == 4 and geometry.gap(piece, terrain) < _AGAINST:
            edges = pairwise((*corners, corners[0]))
            square = direction(*min(edges, key=lambda edge: _detour(piece.centre, *edge))) + 90
            compass = square if math.cos(math.radians(compass - square)) > 0 else square + 180
    return as_facing(compass)


def _detour(spot: XY, start: XY, end: XY) -> float:
    return math.dist(start, spot) + math.dist(spot, end) - math.dist(start, end)


def is_a_firing_line(units: Sequence[Enlisted]) -> bool:
    """Whether most of them shoot."""
    return 2 * sum(unit.needs_a_view for unit in units) > len(units)


def can_be_in_command(count: int, size: Base, command: Fraction | None) -> bool:
    return _holds(_LOOSEST_FIRST[-1], count, size, command)


def _holds(layout: _Layout, count: int, size: Base, command: Fraction | None) -> bool:
    if command is None:
        return True
    places = islice(_lattice(count, size, Site((Fraction(0), Fraction(0)), Fraction(0)), layout), count)
    return max(math.hypot(*place) for place in places) - float(size.width) <= command


def in_command(pieces: Sequence[Piece], leader: Piece, command: Fraction | None) -> bool:
    return command is None or all(geometry.gap(piece, leader) <= command for piece in pieces)


def _free_places(
    around: Surroundings[Any], units: Sequence[Enlisted], size: Base, site: Site, layout: _Layout
) -> list[XY]:
    """The best places that would hold the largest of them, as many as there are units if it can."""
    zone = site.zone or around.board.surface
    trial = Piece(unit=0, at=site.at, facing=site.facing, base=size)
    spots = open_spots(trial, list(_lattice(len(units), size, site, layout)), zone, site.avoiding)
    found = []
    for spot in spots if len(spots) >= len(units) else ():
        if not around.bases_under(trial.but(at=rounded_point(spot))):
            found.append(spot)
            if len(found) == len(units):
                break
    return found


def _lattice(count: int, size: Base, site: Site, layout: _Layout) -> Iterator[XY]:
    """Places in ranks around the site, best first."""
    frame = Frame.facing(xy(site.at), float(site.facing))
    pitch = float(size.width) + layout.gap
    if size.depth:
        rank_pitch = float(size.depth) + _BETWEEN_RANKS
    else:
        rank_pitch = pitch * math.sqrt(3) / 2 if layout.staggered else pitch
    for rank, file in _cells(count, layout):
        yield frame.on_table(rank * rank_pitch, file * pitch)


@lru_cache(maxsize=12)
def _cells(count: int, layout: _Layout) -> list[tuple[int, float]]:
    """Ranks and files, with plenty to spare for what is taken."""
    reach = 2 * math.ceil(math.sqrt(count)) + 5
    ranks = files = range(-reach, reach + 1)
    if layout.most_ranks:
        ranks, files = range(0, -layout.most_ranks, -1), range(-count, count + 1)
    cells = [(rank, file + (rank % 2 / 2 if layout.staggered else 0)) for rank, file in product(ranks, files)]
    return sorted(cells, key=lambda cell: (math.hypot(cell[0] * layout.rank_cost, cell[1]), cell[0]))


def _in_order(places: Sequence[XY], site: Site, leader: int | None, middle: XY) -> list[XY]:
    """From the front left, as a list is read, but with the middle place at the leader's index."""
    frame = Frame.facing(xy(site.at), float(site.facing))
    ordered = sorted(places, key=lambda place: [-round(part, 2) for part in frame.seen(place)])
    if leader is not None:
        centre = min(ordered, key=lambda place: math.dist(place, middle))
        ordered.remove(centre)
        ordered.insert(leader, centre)
    return ordered


def battle_lines(around: Surroundings[Any], bands: Sequence[Sequence[Enlisted]], site: Site, zone: Rect) -> list[Piece]:
    """Each line as far forward as it is clear from end to end, or nothing if one has no such place."""
    forward = -1 if site.facing else 1
    front = zone.high[1] if forward == 1 else zone.low[1]
    placed: list[Piece] = []
    for line in _lines(around, bands, min(Fraction(_LONGEST_LINE), zone.high[0] - zone.low[0])):
        tries = (
            (edge, _drawn_up(around, line, (zone.low[0] + zone.high[0]) / 2 + shift, edge, forward))
            for edge in (front - forward * _STEP_BACK * step for step in range(_MOST_STEPS))
            for shift in _SHIFTS
        )
        clear = ((edge, pieces) for edge, pieces in tries if all(_is_clear(around, p, site, zone) for p in pieces))
        if (found := next(clear, None)) is None:
            return []
        edge, pieces = found
        placed += pieces
        front = edge - forward * (max(piece.base.depth or 0 for piece in pieces) + 2 * _STEP_BACK)
    return placed


def _base(around: Surroundings[Any], unit: Enlisted) -> Base:
    return unit.base or around.battle.usual_base


def _lines(around: Surroundings[Any], bands: Sequence[Sequence[Enlisted]], room: Fraction) -> Iterator[list[Enlisted]]:
    """The leader's warband is in the middle of the first. Only one that is longer than a line is ever split."""
    line: list[Sequence[Enlisted]] = []
    used = Fraction(0)
    for band in sorted(bands, key=lambda band: not any(unit.leads for unit in band)):
        at_most = max(1, int(room // max(_base(around, unit).width for unit in band)))
        for part in (band[first : first + at_most] for first in range(0, len(band), at_most)):
            width = sum((_base(around, unit).width for unit in part), Fraction(0))
            if line and used + width > room:
                yield _joined(line)
                line, used = [], Fraction(0)
            line.append(part)
            used += width
    yield _joined(line)


def _joined(bands: Sequence[Sequence[Enlisted]]) -> list[Enlisted]:
    """The first in the middle, and each of the others on whichever wing is shorter."""
    left: list[Enlisted] = []
    right: list[Enlisted] = []
    for band in bands[1:]:
        if len(left) <= len(right):
            left = [*band, *left]
        else:
            right = [*right, *band]
    return [*left, *bands[0], *right]


def _drawn_up(
    around: Surroundings[Any], line: Sequence[Enlisted], middle: Fraction, edge: Fraction, forward: int
) -> list[Piece]:
    """From its own left, with every front edge on one line."""
    bases = [_base(around, unit) for unit in line]
    across = middle - forward * sum((base.width for base in bases), Fraction(0)) / 2
    pieces = []
    for unit, base in zip(line, bases, strict=True):
        at = across + forward * base.width / 2, edge - forward * (base.depth or base.width) / 2
        pieces.append(Piece(unit=unit.id, at=at, facing=Fraction(0 if forward == 1 else 180), base=base))
        across += forward * base.width
    return pieces


def _is_clear(around: Surroundings[Any], piece: Piece, site: Site, zone: Rect) -> bool:
    return bool(open_spots(piece, [piece.centre], zone, site.avoiding)) and not around.bases_under(piece)


def formation(board: Board, bases: Rank, at: Point, facing: Fraction) -> list[Piece]:
    """A warband in ranks around a point, filled from the front left. A single base goes exactly there.

    Ranks that would hang over the table's edge are moved in, and other frontages are tried if they would
    land on somebody. When nothing fits, the first choice is returned for the caller to refuse by name.
    """
    if len(bases) <= 1:
        return [Piece(unit=unit, at=at, facing=facing, base=base) for unit, base in bases]
    placed = {unit for unit, _ in bases}
    others = [piece for piece in board.pieces if piece.unit not in placed]
    choices = []
    for files in _frontages(board, bases, facing):
        ranks = [bases[first : first + files] for first in range(0, len(bases), files)]
        pieces = _in_ranks(ranks, at, facing)
        if geometry.fits(board, (*xy(at), *xy(at))):
            pieces = _moved_in(board, pieces)
        if all(geometry.on_table(board, piece) and not geometry.overlapping(piece, others) for piece in pieces):
            return pieces
        choices.append(pieces)
    return choices[0]


def _frontages(board: Board, bases: Rank, facing: Fraction) -> list[int]:
    """How many to put in a rank, best first: a line of stands, or a block of models wider than it is deep."""
    count = len(bases)
    in_line = count <= 5 or all(base.depth is not None for _, base in bases)
    wanted = count if in_line else math.sqrt(2 * count)
    east, north = (abs(part) for part in Frame.facing((0, 0), float(facing)).forward)
    room = float(board.width if north >= east else board.depth)
    widest = max(float(base.width) + _spacing(base) for _, base in bases)
    wanted = min(wanted, room / widest)
    even = {math.ceil(count / ranks) for ranks in range(1, count + 1)}
    return sorted(even, key=lambda files: (abs(files - wanted), -files))[:_MOST_FRONTAGES]


def _spacing(base: Base) -> float:
    return _ELBOW_ROOM if base.depth is None else 0


def _in_ranks(ranks: Sequence[Rank], at: Point, facing: Fraction) -> list[Piece]:
    frame = Frame.facing(xy(at), float(facing))
    depths = [max(float(base.depth or base.width) for _, base in rank) for rank in ranks]
    front = (sum(depths) + _ELBOW_ROOM * (len(ranks) - 1)) / 2
    pieces = []
    for rank, depth in zip(ranks, depths, strict=True):
        edge = sum(float(base.width) + _spacing(base) for _, base in rank) / 2
        for unit, base in rank:
            half = (float(base.width) + _spacing(base)) / 2
            # Stands line up by their front edges, and models by their centres.
            ahead = front - float(base.depth or depth) / 2
            point = _dressed(frame, (ahead, edge - half))
            pieces.append(Piece(unit=unit, at=point, facing=facing, base=base))
            edge = frame.seen(xy(point))[1] - half
        front -= depth + _ELBOW_ROOM
    return pieces


def _dressed(frame: Frame, place: XY) -> Point:
    """Round a place in a rank so that it stays edge to edge with its neighbour, even on a slant."""
    points = points_around(frame.on_table(*place))
    return next((point for point in points if abs(frame.seen(xy(point))[1] - place[1]) < 0.0005), points[0])


def _moved_in(board: Board, pieces: list[Piece]) -> list[Piece]:
    lefts, bottoms, rights, tops = zip(*(piece.footprint.bounds for piece in pieces), strict=True)
    across = rounded(max(0, -min(lefts)) - max(0, max(rights) - float(board.width)))
    up = rounded(max(0, -min(bottoms)) - max(0, max(tops) - float(board.depth)))
    return [piece.but(at=(piece.at[0] + across, piece.at[1] + up)) for piece in pieces]
