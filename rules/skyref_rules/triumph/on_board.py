"""What the board shows of a stand: the enemies that it touches, its group, and the terrain that it is in."""

import math
from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.battle import board_of
from skyref_rules.board import geometry
from skyref_rules.board.state import Piece
from skyref_rules.core.ruling import Referee
from skyref_rules.triumph import readings, words
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.stand import Stand

_LOOSE_FIT = Fraction(1, 100)
"""Friends set down by typed coordinates on a slant can miss each other by this much."""


def enemies_of(battle: Triumph, stand: Stand) -> list[tuple[Stand, Piece]]:
    return [(other, piece) for other, piece in battle.placed() if other.seat != stand.seat]


def within(piece: Piece, others: Sequence[Piece], distance: Fraction) -> list[Piece]:
    """The bases no further than that from one, edge to edge."""
    nearby = geometry.within(others, geometry.bounds_around([piece], float(distance) + 1))
    return [other for other in nearby if other.unit != piece.unit and geometry.gap(piece, other) <= distance]


def enemies_within(battle: Triumph, stand: Stand, distance: Fraction) -> list[Piece]:
    if (piece := battle.piece(stand)) is None:
        return []
    nearby = [(battle.unit(other.unit), other) for other in _around(battle, piece, distance)]
    enemies = [other for owner, other in nearby if owner.seat != stand.seat and battle.in_play(owner)]
    return [enemy for enemy in enemies if geometry.gap(piece, enemy) <= distance]


def _around(battle: Triumph, piece: Piece, distance: Fraction) -> list[Piece]:
    """Every base on the table that may be that near."""
    return geometry.within(board_of(battle).pieces, geometry.bounds_around([piece], float(distance) + 1))


def only_corners_touch(piece: Piece, other: Piece) -> bool:
    """Whether two bases meet corner to corner, and nowhere along an edge."""
    touch = not geometry.gap(piece, other)
    return touch and _parts_without_corners(piece, other) and _parts_without_corners(other, piece)


def opponents(battle: Triumph, stand: Stand) -> list[Stand]:
    """The enemies that it could fight in close combat, with the one that it faces first."""
    if (piece := battle.piece(stand)) is None:
        return []
    met = [other for other in enemies_within(battle, stand, Fraction(0)) if not only_corners_touch(piece, other)]
    return facing_first(battle, stand, [battle.unit(other.unit) for other in met])


def facing_first(battle: Triumph, stand: Stand, enemies: Sequence[Stand]) -> list[Stand]:
    """The nearest first. Of those equally near, as a line is, the one most squarely in front of the stand."""
    if (piece := battle.piece(stand)) is None:
        return list(enemies)

    def place(enemy: Stand) -> tuple[Fraction | float, Fraction]:
        if (other := battle.piece(enemy)) is None:
            return math.inf, Fraction(0)
        bearing = geometry.bearing(piece, other)
        return geometry.gap(piece, other), min(bearing, 360 - bearing)

    return sorted(enemies, key=place)


def _parts_without_corners(piece: Piece, other: Piece) -> bool:
    base = piece.base
    if base.depth is None:
        return False
    narrower, shallower = base.but(width=base.width - 2 * _LOOSE_FIT), base.but(depth=base.depth - 2 * _LOOSE_FIT)
    return all(geometry.gap(piece.but(base=trimmed), other) > 0 for trimmed in (narrower, shallower))


def touching_enemies(battle: Triumph, stands: Sequence[Stand]) -> list[Stand]:
    touched = {piece.unit for stand in stands for piece in enemies_within(battle, stand, Fraction(0))}
    return [enemy for enemy in battle.units if enemy.id in touched] if touched else []


def groups_among(battle: Triumph, stands: Sequence[Stand]) -> list[list[Stand]]:
    """The stands sorted into chains that touch, in list order. Those that are not on the board make one."""
    unsorted = {stand.id: piece for stand in stands if (piece := battle.piece(stand))}
    off_board = [stand for stand in stands if stand.id not in unsorted]
    groups = []
    while unsorted:
        chain = [unsorted.pop(next(iter(unsorted)))]
        # The chain grows as it is walked.
        for piece in chain:
            nearby = [other for other in _around(battle, piece, _LOOSE_FIT) if other.unit in unsorted]
            chain += [unsorted.pop(other.unit) for other in nearby if geometry.gap(piece, other) <= _LOOSE_FIT]
        ids = {piece.unit for piece in chain}
        groups.append([stand for stand in stands if stand.id in ids])
    return [*groups, off_board] if off_board else groups


def _piece(battle: Triumph | None, stand: Stand | None) -> Piece | None:
    return battle.piece(stand) if battle and stand and stand.in_army else None


def distance_between(battle: Triumph | None, stand: Stand, other: Stand) -> Fraction | None:
    """None unless both are on the board."""
    return battle.gap(stand, other) if battle and stand.in_army and other.in_army else None


def nearest_enemy(battle: Triumph, stands: Sequence[Stand]) -> Fraction | None:
    """Measured from where the stands have been set down, although they are still Up."""
    ours = [piece for stand in stands if (piece := board_of(battle).piece(stand.id))]
    theirs = [piece for _, piece in enemies_of(battle, stands[0])]
    return min((geometry.gap(own, piece) for own in ours for piece in theirs), default=None)


def terrain_of(ref: Referee, battle: Triumph | None, stand: Stand | None, typed: Sequence[str]) -> Sequence[str]:
    """The kinds of terrain that a stand is in: as typed, or else as the board has it."""
    if not (battle and (piece := _piece(battle, stand))):
        return typed
    if under := geometry.under(board_of(battle), piece):
        ref.say(words.in_terrain(stand=stand, terrain=under), readings.IN_TERRAIN)
    measured = tuple(dict.fromkeys(terrain.kind.value for terrain in under))
    if typed and set(typed) - {"open"} != set(measured):
        ref.contradict(words.terrain_not_as_typed(stand=stand, typed=typed, measured=measured))
    return typed or measured


def fights_camp(ref: Referee, battle: Triumph | None, stand: Stand, *, typed: bool | None) -> bool:
    """Whether a stand fights the enemy's camp: as typed, or else if it touches that on the board."""
    if not (battle and _piece(battle, stand)):
        return bool(typed)
    touches = any(enemy.camp for enemy in touching_enemies(battle, [stand]))
    if typed is not None and typed != touches:
        ref.contradict(words.camp_not_as_typed(stand=stand, typed=typed))
        return typed
    if touches:
        ref.say(words.touches_camp(stand=stand))
    return touches
