"""Which stands touch: enemies in contact, and friends in a group."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.board import geometry
from skyref_rules.board.state import Piece
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.stand import Stand

_LOOSE_FIT = Fraction(1, 100)
"""Friends set down by typed coordinates on a slant can miss each other by this much."""


def enemies_of(battle: Triumph, stand: Stand) -> list[tuple[Stand, Piece]]:
    return [(other, piece) for other, piece in battle.placed() if other.seat != stand.seat]


def within(piece: Piece, others: Sequence[Piece], distance: Fraction) -> list[Piece]:
    """The bases no further than that from one, edge to edge."""
    nearby = geometry.Crowd(others).within(geometry.bounds_around([piece], float(distance) + 1))
    return [other for other in nearby if other.unit != piece.unit and geometry.gap(piece, other) <= distance]


def only_corners_touch(piece: Piece, other: Piece) -> bool:
    """For two bases that touch: whether they meet corner to corner, and nowhere along an edge."""
    return _parts_without_corners(piece, other) and _parts_without_corners(other, piece)


def _parts_without_corners(piece: Piece, other: Piece) -> bool:
    base = piece.base
    if base.depth is None:
        return False
    narrower, shallower = base.but(width=base.width - 2 * _LOOSE_FIT), base.but(depth=base.depth - 2 * _LOOSE_FIT)
    return all(geometry.gap(piece.but(base=trimmed), other) > 0 for trimmed in (narrower, shallower))


def touching_enemies(battle: Triumph, stands: Sequence[Stand]) -> list[Stand]:
    ours = [piece for stand in stands if (piece := battle.piece(stand))]
    enemies = enemies_of(battle, stands[0])
    theirs = [piece for _, piece in enemies]
    touched = {other.unit for piece in ours for other in within(piece, theirs, Fraction(0))}
    return [enemy for enemy, _ in enemies if enemy.id in touched]


def groups_among(battle: Triumph, stands: Sequence[Stand]) -> list[list[Stand]]:
    """The stands sorted into chains that touch, in list order. Those that are not on the board make one."""
    unsorted = {stand.id: piece for stand in stands if (piece := battle.piece(stand))}
    off_board = [stand for stand in stands if stand.id not in unsorted]
    groups = []
    while unsorted:
        chain = [unsorted.pop(next(iter(unsorted)))]
        # The chain grows as it is walked.
        for piece in chain:
            chain += [unsorted.pop(other.unit) for other in within(piece, list(unsorted.values()), _LOOSE_FIT)]
        ids = {piece.unit for piece in chain}
        groups.append([stand for stand in stands if stand.id in ids])
    return [*groups, off_board] if off_board else groups
