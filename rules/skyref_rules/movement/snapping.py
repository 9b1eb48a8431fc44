"""Where bases that have been dragged by hand come to rest: on free ground, and in line with a stand beside them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from skyref_rules.board import geometry
from skyref_rules.board.plane import XY, Frame, finely, rounded_point, turned
from skyref_rules.board.state import Piece, Point


def shifted(pieces: Sequence[Piece], to: XY | Point) -> list[Piece]:
    """With the first one's centre on a spot, and the others in their places beside it."""
    x, y = finely((float(to[0]), float(to[1])))
    across, up = x - pieces[0].at[0], y - pieces[0].at[1]
    return [piece.but(at=(piece.at[0] + across, piece.at[1] + up)) for piece in pieces]


def middle_of(pieces: Sequence[Piece]) -> Point:
    xs, ys = zip(*(piece.centre for piece in pieces), strict=True)
    return rounded_point(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))


def in_their_shape(pieces: Sequence[Piece], at: Point, facing: Fraction | None) -> list[Piece]:
    """Some bases about a new middle, swung as one until the first of them faces a given way."""
    (x, y), swing = middle_of(pieces), 0 if facing is None else facing - pieces[0].facing
    moved = []
    for piece in pieces:
        across, up = finely(turned(piece.centre, (float(x), float(y)), float(swing))) if swing else piece.at
        moved.append(piece.but(at=(across - x + at[0], up - y + at[1]), facing=(piece.facing + swing) % 360))
    return moved


def lined_up(pieces: Sequence[Piece], friends: Iterable[Piece], leeway: float) -> list[list[Piece]]:
    """The ways to put stands beside or behind a friend by shifting them no further than the leeway, the least first.

    A single stand turns to face as its friend does. Several have to face that way already.
    """
    nearby = geometry.within(friends, geometry.bounds_around(pieces, leeway))
    found = []
    for piece in pieces:
        for friend in (each for each in nearby if len(pieces) == 1 or each.facing == piece.facing):
            for x, y in _places_by(piece, friend):
                if (miss := math.dist((x, y), piece.centre)) <= leeway:
                    first = pieces[0].centre[0] + x - piece.centre[0], pieces[0].centre[1] + y - piece.centre[1]
                    found.append((miss, [each.but(facing=friend.facing) for each in shifted(pieces, first)]))
    return [way for _, way in sorted(found, key=lambda each: each[0])]


def _places_by(piece: Piece, friend: Piece) -> Iterator[XY]:
    if piece.base.depth is None or friend.base.depth is None:
        return
    frame = Frame.facing(friend.centre, float(friend.facing))
    level, beside = float(friend.base.depth - piece.base.depth) / 2, float(friend.base.width + piece.base.width) / 2
    yield frame.on_table(level, beside)
    yield frame.on_table(level, -beside)
    yield frame.on_table(-float(friend.base.depth + piece.base.depth) / 2)
