"""The board as a browser draws it, for the touch table and the report: a scene as JSON, and the code that draws one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from fractions import Fraction
from importlib.resources import files
from typing import Any

from skyref_bot.pictures.scene import Placed, Token
from skyref_bot.pictures.staging import scene_of
from skyref_rules.board.state import Circle, Point, Terrain
from skyref_rules.position import Position

Json = dict[str, Any]

# Each comes after those that it imports.
_MODULES = ("svg", "camera", "gestures", "ground", "counters", "labels", "trails", "playback", "board")


def scene_json(
    position: Position,
    names: Sequence[str],
    *,
    since: Iterable[Position] = (),
    attacks: Sequence[tuple[int, int]] = (),
    planned: bool = False,
) -> Json | None:
    """A `Scene` as board/types.js describes it, or None if the game has no board. The arguments are `scene_of`'s."""
    if position.battle.board is None:
        return None
    scene = scene_of(position, names, since=since, attacks=attacks, planned=planned)
    window = scene.window
    return {
        "width": number(scene.board.width),
        "depth": number(scene.board.depth),
        "measure": scene.measure,
        "players": list(names),
        "terrain": [_terrain(terrain) for terrain in scene.board.terrain],
        "units": [unit_json(placed) for placed in scene.standing],
        "fallen": [unit_json(placed) for placed in scene.departed if not placed.token.badge.up],
        "up": [_token(token) for token in scene.up],
        "moves": [{"unit": move.unit, "path": [spot(point) for point in move.path]} for move in scene.moves],
        "attacks": [list(attack) for attack in scene.attacks],
        "action": [round(edge, 2) for edge in (window.left, window.bottom, window.across, window.up)],
    }


def board_script() -> str:
    """The drawing modules as one script that defines `Board`, for a page that must be a single file."""
    source = "\n".join(_read(f"{module}.js") for module in _MODULES)
    without_imports = re.sub(r"^import .*;\n", "", source, flags=re.MULTILINE)
    body = re.sub(r"^export ", "", without_imports, flags=re.MULTILINE)
    return f'const Board = (() => {{\n"use strict";\n{body}\nreturn Board;\n}})();\n'


def board_style() -> str:
    return _read("board.css")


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
    badge = asdict(token.badge) | {"new_wounds": token.new_wounds}
    shown = {key: number(value) if isinstance(value, Fraction) else value for key, value in badge.items() if value}
    return {"id": token.unit, "code": token.code, "name": token.name, "seat": token.seat, "band": token.warband} | shown


def unit_json(placed: Placed) -> Json:
    token, piece = placed
    where = {"at": spot(piece.at), "facing": number(piece.facing), "width": number(piece.base.width)}
    return _token(token) | where | ({"depth": number(piece.base.depth)} if piece.base.depth else {})


def _read(name: str) -> str:
    return files("skyref_bot.web").joinpath("board", name).read_text(encoding="utf-8")
