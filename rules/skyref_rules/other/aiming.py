"""Which attack each model can bring to bear on a warband: range, sight and cover."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from skyref_rules.army.attacks import ListedAttack
from skyref_rules.army.battle import board_of, piece_of
from skyref_rules.board import geometry
from skyref_rules.board.corridor import blocked, corridor_between
from skyref_rules.board.state import Board, Kind, Piece, Terrain
from skyref_rules.other import rules
from skyref_rules.other.battle import Other, Unit

_SOLID = (Kind.BUILDING, Kind.WALL)
_SHELTERING = (Kind.WOODS, Kind.WOODED_HILL, Kind.VILLAGE)
_LEANED_ON = 1


@dataclass(frozen=True)
class View:
    """What one model sees of another."""

    distance: Fraction | None
    """None with no board."""
    hidden_by: tuple[str, ...] = ()
    in_cover: bool = False

    def allows(self, attack: ListedAttack) -> bool:
        return not self.hidden_by and (self.distance is None or self.distance <= reach_of(attack))


def reach_of(attack: ListedAttack) -> Fraction:
    return attack.range or rules.CLOSE_COMBAT


def view_of_warband(battle: Other, model: Unit, enemies: Sequence[Unit], reach: Fraction) -> View:
    """Of the nearest that it sees within a reach. If there is none, of the nearest."""
    if battle.board is None:
        return View(None)
    start = piece_of(battle, model)
    ends = [piece for enemy in enemies if (piece := battle.piece(enemy))] or [piece_of(battle, enemies[0])]
    ends.sort(key=lambda end: geometry.gap(start, end))
    near = (view_between(battle.board, start, end) for end in ends if geometry.gap(start, end) <= reach)
    return next((view for view in near if not view.hidden_by), None) or view_between(board_of(battle), start, ends[0])


def view_between(board: Board, start: Piece, end: Piece) -> View:
    distance, under_target = geometry.gap(start, end), geometry.under(board, end)
    eye_level = max(geometry.highest_under(board, piece, _floor) for piece in (start, end))
    screens = [each for each in board.terrain if each.kind in (*_SOLID, *_SHELTERING) and each.height > eye_level]
    between = [
        (obstacle, obstacle.what)
        for obstacle in corridor_between(start, end, screens).obstacles
        if isinstance(obstacle.what, Terrain)
    ]
    tall = [(obstacle, terrain) for obstacle, terrain in between if _hides(terrain)]
    if blocked(obstacle for obstacle, _ in tall) >= 1:
        return View(distance, hidden_by=tuple(terrain.name for _, terrain in tall))
    is_sheltered = any(terrain.kind in _SHELTERING for terrain in under_target)
    return View(distance, in_cover=is_sheltered or any(geometry.gap(start, each) > _LEANED_ON for _, each in between))


def _floor(terrain: Terrain) -> Fraction:
    return terrain.height if terrain.kind in (*_SOLID, Kind.HILL) else Fraction(0)


def _hides(terrain: Terrain) -> bool:
    return terrain.kind in _SOLID and terrain.height >= rules.MODEL_HEIGHT


def enemies_within(battle: Other, model: Unit, reach: Fraction = rules.CLOSE_COMBAT) -> list[Unit]:
    """With no board, any of them may be."""
    enemies = [unit for unit in battle.units if unit.seat != model.seat and not unit.destroyed]
    if battle.piece(model) is None:
        return [] if battle.board else enemies
    return [enemy for enemy in enemies if (gap := battle.gap(model, enemy)) is not None and gap <= reach]
