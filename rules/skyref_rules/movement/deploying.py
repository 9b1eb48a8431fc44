"""Setting units down on the board: at a point that a player gives, or a whole army along its edge."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeVar

from skyref_rules.army.battle import Battle, board_of
from skyref_rules.army.unit import Enlisted
from skyref_rules.board import geometry
from skyref_rules.board.plane import rounded, rounded_point, xy
from skyref_rules.board.state import Kind, Move, Piece, Point, Rect, Terrain, show_point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import Moved, Placed
from skyref_rules.core.ruling import Referee
from skyref_rules.movement import words
from skyref_rules.movement.formations import (
    Site,
    battle_lines,
    can_be_in_command,
    formation,
    huddle,
    in_command,
    is_a_firing_line,
)
from skyref_rules.movement.marching import check_ends
from skyref_rules.movement.surroundings import Surroundings

B = TypeVar("B", bound=Battle[Any])
_BETWEEN_WARBANDS = 2
_MOST_IN_LINES = 60
_MOST_SHIFTED = 30
_SHIFTS = (0, 3, -3, 6, -6, 12, -12, 24, -24)
"""How far along the edge to look when a warband's own place is taken."""
_LANE = 6
_LANE_SHIFTS = (0, 2, -2, 4, -4, 6, -6, 8, -8, 10, -10)
_STEPPED_OVER = 1


def check_on_table(battle: Battle[Any], piece: Piece, path: Sequence[Point] = ()) -> None:
    """No override lifts this: a base off the table could be neither drawn nor measured from."""
    board = board_of(battle)
    if not geometry.on_table(board, piece) or geometry.leaves_table(board, piece, path):
        name, corner = battle.unit(piece.unit).name, show_point((board.width, board.depth))
        raise Unreadable(f"That puts {name} off the table. Its whole base must be between 0,0 and {corner}.")


def check_room(ref: Referee, battle: Battle[Any], unit: Enlisted, piece: Piece) -> None:
    if lying_on := geometry.overlapping(piece, battle.in_the_way(unit)):
        others = [battle.unit(other.unit) for other in lying_on]
        ref.forbid(words.bases_overlap(at=piece.at, mover=unit, others=others, free=None))


def place(
    ref: Referee,
    battle: B,
    units: Sequence[Enlisted],
    at: Point,
    facing: Fraction | None,
    command: Fraction | None = None,
) -> B:
    """Set units down around a point, within `command` of their leader. With no facing they face up the table."""
    pieces = at_a_point(Surroundings(battle, units), units, at, facing or Fraction(0), command)
    return set_down(ref, battle, pieces)


def set_down(ref: Referee, battle: B, pieces: Sequence[Piece]) -> B:
    """Put bases exactly where they are given. The referee objects if there is no room."""
    units = [battle.unit(piece.unit) for piece in pieces]
    board = board_of(battle).without(unit.id for unit in units).with_pieces(pieces)
    battle = battle.but(board=board).grounded(*units)
    check_ends(ref, Surroundings(battle, units), pieces)
    ref.record(*(Placed(unit=piece.unit, at=piece.at) for piece in pieces))
    return battle


def moved(ref: Referee, battle: B, end: Piece, path: Sequence[Point]) -> B:
    """The battle with one piece at the end of a path, which the picture will show.

    A path from the same start as the unit's earlier one in this action is the same move, carried on or cut short.
    """
    length = rounded(sum(math.dist(xy(here), xy(there)) for here, there in pairwise(path)))
    ref.events = [
        event
        for event in ref.events
        if not (isinstance(event, Moved) and event.unit == end.unit and path[0] in event.path[:1])
    ]
    ref.record(Moved(unit=end.unit, distance=length, path=tuple(path)))
    board = board_of(battle).with_piece(end)
    return battle.but(board=board.but(last_move=Move(unit=end.unit, path=tuple(path)), last_moves=()))


def at_a_point(
    around: Surroundings[Any], units: Sequence[Enlisted], at: Point, facing: Fraction, command: Fraction | None
) -> list[Piece]:
    """Models gather round their leader, and others stand in ranks. What does not fit is for the caller to refuse."""
    board, usual = around.board, around.battle.usual_base
    on_table = 0 <= at[0] <= board.width and 0 <= at[1] <= board.depth
    round_bases = all((unit.base or usual).depth is None for unit in units)
    if len(units) > 1 and on_table and round_bases and any(unit.leads for unit in units):
        below = {terrain.name for terrain in geometry.under(board, Piece(unit=0, at=at))}
        solid = tuple(terrain for terrain in board.terrain if terrain.is_built and terrain.name not in below)
        if pieces := _band_by_band(around.apart(), units, Site(at, facing, command, solid)):
            return pieces
    ranked = _leader_in_the_middle(units)
    standing = board.but(pieces=tuple(piece for _, piece in around.battle.placed()))
    return formation(standing, [(unit.id, unit.base or usual) for unit in ranked], at, facing)


def _leader_in_the_middle(units: Sequence[Enlisted]) -> list[Enlisted]:
    others = [unit for unit in units if not unit.leads]
    half = len(others) // 2
    return [*others[:half], *(unit for unit in units if unit.leads), *others[half:]]


def _band_by_band(around: Surroundings[Any], units: Sequence[Enlisted], site: Site) -> list[Piece]:
    """The first leader's warband stands at the point, and any others beside it."""
    bands = _warbands(around, units)
    if len(bands) > len(_SHIFTS):
        bands = [list(units)]
    placed: list[Piece] = []
    for band in sorted(bands, key=lambda band: not any(unit.leads for unit in band)):
        pieces = _beside(around, band, site) if placed else huddle(around, band, site, centred=True)
        if not pieces:
            return []
        placed += pieces
        for piece in pieces:
            around.settle(piece)
    return placed


def _warbands(around: Surroundings[Any], units: Sequence[Enlisted]) -> list[list[Enlisted]]:
    bands: dict[int, list[Enlisted]] = {}
    for unit in units:
        bands.setdefault(around.battle.warband_of(unit).members[0].id, []).append(unit)
    return list(bands.values())


def _beside(around: Surroundings[Any], band: Sequence[Enlisted], site: Site) -> list[Piece]:
    """At the site, or as little to one side as puts everybody in command."""
    leader, fallback = next((i for i, unit in enumerate(band) if unit.leads), None), list[Piece]()
    size = band[-1].base or around.battle.usual_base
    worth_a_search = len(band) <= _MOST_SHIFTED and can_be_in_command(len(band), size, site.command)
    for shift in _SHIFTS if worth_a_search else [0]:
        pieces = huddle(around, band, replace(site, at=(site.at[0] + shift, site.at[1])))
        if pieces and (leader is None or in_command(pieces, pieces[leader], site.command)):
            return pieces
        fallback = fallback or pieces
    return fallback


def along_an_edge(
    around: Surroundings[Any], units: Sequence[Enlisted], behind: Sequence[Enlisted], site: Site
) -> tuple[list[Piece], Sequence[Enlisted]]:
    """An army facing up the table from the site's zone, with some units at its back, and any that found no room."""
    assert site.zone is not None
    usual = around.battle.usual_base
    stands = [unit for unit in units if (unit.base or usual).depth]
    bands = _warbands(around, [unit for unit in units if not (unit.base or usual).depth])
    placed: list[Piece] = []
    if 0 < len(stands) <= _MOST_IN_LINES:
        placed = battle_lines(around, _warbands(around, stands), site, site.zone)
    for piece in placed:
        around.settle(piece)
    if stands and not placed:
        bands.insert(len(bands) // 2, stands)
    solid = tuple(terrain for terrain in site.avoiding if terrain.is_built)
    rows = [(bands, True), ([[unit] for unit in behind], False)]
    for row, in_front in rows:
        for band, across in zip(row, _spread(around, row, site.zone), strict=True):
            at = rounded_point((across, _line(around, band, site, in_front=in_front)))
            here = replace(site, at=at)
            pieces = _in_a_lane(around, band, here, solid) if in_front else []
            pieces = pieces or _beside(around, band, here) or _beside(around, band, replace(here, avoiding=solid))
            if not pieces:
                return placed, band
            placed += pieces
            for piece in pieces:
                around.settle(piece)
    return placed, ()


def _in_a_lane(
    around: Surroundings[Any], band: Sequence[Enlisted], site: Site, solid: Sequence[Terrain]
) -> list[Piece]:
    """Near the site, in command, and with no building or high wall in the way of its first advance."""
    tall = [terrain for terrain in solid if terrain.kind == Kind.BUILDING or terrain.height > _STEPPED_OVER]
    if not tall or len(band) > _MOST_SHIFTED:
        return []
    leader = next((i for i, unit in enumerate(band) if unit.leads), None)
    for shift in _LANE_SHIFTS:
        pieces = huddle(around, band, replace(site, at=(site.at[0] + shift, site.at[1])))
        if not pieces or (leader is not None and not in_command(pieces, pieces[leader], site.command)):
            continue
        advances = (geometry.travel(piece, [(piece.at[0], piece.at[1] + _LANE)], tall, ()) for piece in pieces)
        if not any(advance.contacts for advance in advances):
            return pieces
    return []


def _spread(around: Surroundings[Any], bands: Sequence[Sequence[Enlisted]], zone: Rect) -> list[float]:
    """The middle of each warband, side by side about the middle of the zone, and squeezed if they must be."""
    widths = []
    for band in bands:
        files = min(len(band), max(7 if is_a_firing_line(band) else 5, math.ceil(math.sqrt(2 * len(band)))))
        widths.append(files * (float((band[0].base or around.battle.usual_base).width) + 0.5) + _BETWEEN_WARBANDS)
    left, right = float(zone.low[0]), float(zone.high[0])
    scale = min(1, (right - left) / sum(widths)) if widths else 1
    start = (left + right - scale * sum(widths)) / 2
    return [round(start + scale * (sum(widths[:i]) + width / 2), 1) for i, width in enumerate(widths)]


def _line(around: Surroundings[Any], band: Sequence[Enlisted], site: Site, *, in_front: bool) -> float:
    """How far up the table a warband's middle goes, leaving a rank's room ahead of one that is deep."""
    assert site.zone is not None
    bases = [unit.base or around.battle.usual_base for unit in band]
    depth = float(max(base.depth or base.width for base in bases))
    is_deep = len(band) > 5 and not bases[0].depth and not is_a_firing_line(band)
    inset = depth / 2 + (depth + 0.5 if is_deep else 0)
    bottom, top = xy(site.zone.low)[1], xy(site.zone.high)[1]
    return top - inset if in_front else bottom + inset
