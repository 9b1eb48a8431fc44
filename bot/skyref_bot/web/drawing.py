"""The board as a browser draws it, for the touch table and the report: a scene as JSON, and the code that draws one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from skyref_bot.pictures.counters import Counter
from skyref_bot.pictures.scene import Token, scene_of, whole_table
from skyref_bot.pictures.shapes import Group, Shape
from skyref_bot.pictures.symbols import SYMBOLS
from skyref_bot.web.scripts import joined
from skyref_rules.board.state import Board, Circle, Move, Piece, Point, Terrain
from skyref_rules.position import Position

if TYPE_CHECKING:
    from skyref_bot.pictures.labels import Label

Json = dict[str, Any]

_SMALL_PHONE, _CLOSE_UP = 335, 30

# Each comes after those that it imports.
_MODULES = ("svg", "paint", "camera", "gestures", "counters", "labels", "trails", "playback", "board")


def scene_json(
    position: Position,
    names: Sequence[str],
    *,
    since: Iterable[Position] = (),
    attacks: Sequence[tuple[int, int]] = (),
    planned: bool = False,
    moves: Sequence[Move] | None = None,
    labels: bool = True,
) -> Json | None:
    """A `Scene` as board/types.js describes it, or None if the game has no board.

    `moves` are drawn in place of those that the positions show. The other arguments are `scene_of`'s.
    """
    # This loads shapely, which a bot that only serves the page's files has no need of.
    from skyref_bot.pictures.display_list import display_list

    if position.battle.board is None:
        return None
    scene = scene_of(position, names, since=since, attacks=attacks, planned=planned)
    action, board = scene.window, scene.board
    scene = replace(scene, window=whole_table(board), moves=scene.moves if moves is None else tuple(moves))
    scales = label_scales(board)
    listed = display_list(scene, scales if labels else (), any_script=True)
    pieces = {token.unit: piece for token, piece in (*scene.standing, *scene.departed)}
    departed = [unit_json(trace, pieces[trace.token.unit]) for trace in listed.departed]
    return {
        "width": number(board.width),
        "depth": number(board.depth),
        "measure": scene.measure,
        "players": list(names),
        "terrain": [_terrain(terrain) for terrain in board.terrain],
        "units": [unit_json(counter, pieces[counter.token.unit]) for counter in listed.counters],
        "fallen": [unit for unit in departed if "up" not in unit],
        "went_up": [unit for unit in departed if "up" in unit],
        "up": [_token(token) for token in scene.up],
        "moves": [{"unit": move.unit, "path": [spot(point) for point in move.path]} for move in scene.moves],
        "attacks": [list(attack) for attack in scene.attacks],
        "action": [round(edge, 2) for edge in (action.left, action.bottom, action.across, action.up)],
        "symbols": SYMBOLS,
        "ground": _shapes(listed.ground),
        "trails": [*map(_group, listed.trails), *(_group(group) | {"on_top": True} for group in listed.pointers)],
        "labels": [_label(label) for label in listed.labels],
        "furthest": round(scales[0], 3),
    }


def label_scales(board: Board) -> list[float]:
    """In pixels to one of the table's units: from all of it on a small phone, to a close-up."""
    scales = [_SMALL_PHONE / float(max(board.width, board.depth))]
    while scales[-1] < _CLOSE_UP:
        scales.append(scales[-1] * 1.5)
    return scales


def unit_json(counter: Counter, piece: Piece) -> Json:
    where = {"at": spot(piece.at), "facing": number(piece.facing), "width": number(piece.base.width)}
    depth = {"depth": number(piece.base.depth)} if piece.base.depth else {}
    drawn = {"shapes": _shapes(counter.shapes), "shadow": _shapes(counter.shadow), "plate": _shapes(counter.plate)}
    return _token(counter.token) | where | depth | drawn


def board_script() -> str:
    """The drawing modules as one script that defines `Board`, for a page that must be a single file."""
    return f"const Board = {joined('skyref_bot.web.board', _MODULES, giving='Board')}"


def board_style() -> str:
    return files("skyref_bot.web").joinpath("board", "board.css").read_text(encoding="utf-8")


def number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 3)


def spot(point: Point) -> list[float]:
    return [number(point[0]), number(point[1])]


def _terrain(terrain: Terrain) -> Json:
    about: Json = {"name": terrain.name, "kind": str(terrain.kind), "height": number(terrain.height)}
    if terrain.follows_ground:
        about["followsGround"] = True
    if isinstance(terrain.shape, Circle):
        return about | {"points": [spot(terrain.shape.centre)], "radius": number(terrain.shape.radius)}
    return about | {"points": [spot(point) for point in terrain.shape.points]}


def _token(token: Token) -> Json:
    """What is false, zero or empty is left out, to keep a crowded table small."""
    badge = vars(token.badge) | {"new_wounds": token.new_wounds}
    shown = {key: number(value) if isinstance(value, Fraction) else value for key, value in badge.items() if value}
    return {"id": token.unit, "code": token.code, "name": token.name, "seat": token.seat, "band": token.warband} | shown


def _group(group: Group) -> Json:
    return {"kind": group.kind, "seat": group.seat, "shapes": _shapes(group.shapes)}


def _label(label: "Label") -> Json:
    stem = _shapes([label.stem] if label.stem else [])
    pin, shapes = _rounded(label.pin), _shapes(label.shapes)
    units = [token.unit for token in label.tag.tokens] if label.tag else []
    place = {"pin": pin, "box": _rounded(tuple(label.box)), "scale": round(label.scale, 3)}
    return place | {"seat": label.seat, "units": units, "shapes": shapes, "stem": stem}


def _shapes(shapes: Iterable[Shape]) -> list[Any]:
    return [_shape(shape) for shape in shapes]


@lru_cache(maxsize=8192, typed=True)
def _shape(shape: Shape) -> tuple[Any, ...]:
    """Its kind, and then its fields."""
    return type(shape).__name__.lower(), *_rounded(shape)


def _rounded(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_rounded, value))
    return round(value, 3) + 0 if isinstance(value, float) else value
