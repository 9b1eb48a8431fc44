"""Setting a whole army down in one go."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from skyref_rules.army.battle import board_of
from skyref_rules.army.unit import Enlisted
from skyref_rules.board import geometry
from skyref_rules.board.state import Board, Piece, Rect
from skyref_rules.board.tables import turned_round
from skyref_rules.core.dice import Dice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Referee
from skyref_rules.movement.deploying import along_an_edge, set_down
from skyref_rules.movement.formations import Site
from skyref_rules.movement.surroundings import Surroundings
from skyref_rules.play import words
from skyref_rules.play.action import Action, Ruled, State

MOST_WARBANDS = 60
_HAIR = 0.001
_DEEPEST = Fraction(3, 8)
"""Of the table's depth, so that on a small one a quarter is still left between the armies."""


class Deploy(Action, kind="play.Deploy"):
    """Set your whole army down along your edge

    They face the enemy, and whatever is on the board already stays there.
    """

    set_up = True

    def rule(self, ref: Referee, state: State[Any], dice: Dice | None) -> Ruled[Any]:
        battle, system, seat = state.battle, state.system, state.seat
        board = board_of(battle)
        if not battle.side(seat):
            ref.refuse(words.no_army())
        units = [unit for unit in battle.side(seat) if battle.in_play(unit) and battle.piece(unit) is None]
        if not units:
            ref.refuse(words.deployed_already())
        if state.match.board_in_play and any(battle.piece(unit) for unit in battle.side(seat)):
            ref.refuse(words.too_late_to_deploy(battle=battle, units=units))
        if len(battle.warbands(seat)) > MOST_WARBANDS:
            by_hand = code("/board place")
            raise Unreadable(f"The limit for deploying at once is {MOST_WARBANDS} warbands. Use {by_hand}.")
        usual_depth = system.deployment_depth(ref, board)
        depth = min(usual_depth, board.depth * _DEEPEST)
        pieces, left_over = _drawn_up(ref, state, units, depth)
        # An enemy that was placed by hand may be anywhere.
        while depth > 1 and _touch_the_enemy(state, pieces):
            depth -= 1
            pieces, left_over = _drawn_up(ref, state, units, depth)
        edge = words.within_of_the_edge(battle=battle, depth=depth, at_bottom=seat % 2 == 0)
        if left_over or _touch_the_enemy(state, pieces):
            ref.refuse(words.no_room_to_deploy(battle=battle, units=left_over or units, edge=edge))
        if depth < usual_depth:
            ref.say(words.deployed_further_back())
        ref.say(words.how_to_shift())
        ref.note(placed=len(pieces))
        answer = words.deploys(seat=seat, count=len(pieces), edge=edge)
        return Ruled(state.with_battle(set_down(ref, battle, pieces)), answer)


def only_deploys(before: State[Any], after: State[Any]) -> bool:
    """Whether all that has changed is that some of the seat's units have come onto the table, in its own zone."""
    old, board = before.battle.board, after.battle.board
    if old is None or board is None or not before.match.is_at_its_start:
        return False
    new = [piece for piece in board.pieces if old.piece(piece.unit) is None]
    own = {unit.id: unit for unit in before.battle.side(before.seat)}
    if not all(piece.unit in own for piece in new) or board.without({piece.unit for piece in new}) != old:
        return False
    if before.battle.but(board=board).grounded(*(own[piece.unit] for piece in new)) != after.battle:
        return False
    zone = zone_of(before, before.seat)
    return all(_lies_in(zone, piece) for piece in new)


def zone_of(state: State[Any], seat: int) -> Rect:
    """Where `Deploy` puts a seat's army. Placing by hand is not held to it."""
    board = board_of(state.battle)
    depth = min(state.system.deployment_depth(Referee(state.match.settings), board), board.depth * _DEEPEST)
    zone = _zone(board, depth, seat, state.match.seats)
    if seat % 2 == 0:
        return zone
    (left, bottom), (right, top) = zone.low, zone.high
    return Rect(low=(board.width - right, board.depth - top), high=(board.width - left, board.depth - bottom))


def _lies_in(zone: Rect, piece: Piece) -> bool:
    left, bottom, right, top = piece.footprint.bounds
    (zone_left, zone_bottom), (zone_right, zone_top) = zone.low, zone.high
    return min(left - zone_left, bottom - zone_bottom, zone_right - right, zone_top - top) >= -_HAIR


def _drawn_up(
    ref: Referee, state: State[Any], units: Sequence[Enlisted], depth: Fraction
) -> tuple[list[Piece], Sequence[Enlisted]]:
    """Their bases, and any units that found no room."""
    board, system = board_of(state.battle), state.system
    # Everybody deploys as if from the bottom edge, so that like armies on a like table stand alike.
    at_top = state.seat % 2 == 1
    seen = turned_round(board) if at_top else board
    zone = _zone(board, depth, state.seat, state.match.seats)
    site = Site(zone.low, Fraction(0), system.command_distance(ref), seen.terrain, zone)
    front = [unit for unit in units if not system.deploys_behind(unit)]
    behind = [unit for unit in units if system.deploys_behind(unit)]
    pieces, left_over = along_an_edge(Surroundings(state.battle.but(board=seen), units), front, behind, site)
    return list(turned_round(seen.but(pieces=tuple(pieces))).pieces) if at_top else pieces, left_over


def _touch_the_enemy(state: State[Any], pieces: Sequence[Piece]) -> bool:
    enemies = [piece for unit, piece in state.battle.placed() if unit.seat != state.seat]
    return any(
        not geometry.gap(piece, enemy)
        for piece in pieces
        for enemy in geometry.within(enemies, geometry.bounds_around([piece]))
    )


def _zone(board: Board, depth: Fraction, seat: int, seats: int) -> Rect:
    """As its player sees the table. Seats take the bottom and the top edge by turns, and share one from their left."""
    place, at_top = divmod(seat, 2)
    share = board.width / (seats // 2 if at_top else math.ceil(seats / 2))
    return Rect(low=(share * place, Fraction(0)), high=(share * (place + 1), depth))
