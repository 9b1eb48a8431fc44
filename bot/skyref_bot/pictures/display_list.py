"""A scene as shapes, which is all that the touch table, the report and a message's picture have to paint."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise, product

import shapely
from shapely.geometry.base import BaseGeometry

from skyref_bot.pictures.counters import Counter, counter_of, trace_of
from skyref_bot.pictures.labels import Label, Tag, place_labels
from skyref_bot.pictures.scene import Look, Scene
from skyref_bot.pictures.shapes import Box, Disc, Group, Line, Polygon, Shape, Symbol, flipped
from skyref_rules.board.plane import XY, Frame, xy
from skyref_rules.board.shapes import Footprint
from skyref_rules.board.state import Board, Kind, Terrain

MOTIFS = {
    Kind.HILL: "",
    Kind.WOODED_HILL: "fir",
    Kind.ROUGH: "stones",
    Kind.SWAMP: "reeds",
    Kind.STREAM: "ripple",
    Kind.RIVER: "ripple",
    Kind.WOODS: "tree",
    Kind.VILLAGE: "house",
    Kind.BUILDING: "",
    Kind.WALL: "",
    Kind.OBJECTIVE: "flag",
}
"""Terrain is told apart by these as well as by colour. Hills come first, since the rest may stand on them."""
_MOTIFS_ON_A_PIECE, _MOTIFS_ON_A_TABLE = 30, 500
_WIDEST_FINE_GRID = 100
_ARROWHEAD = 0.5
_RING = ("white", 2.4), ("fill", 1.4)


@dataclass(frozen=True)
class DisplayList:
    """From the bottom up."""

    ground: list[Shape]
    trails: list[Group]
    """Moves, shots, and a look's corridor."""
    departed: list[Counter]
    counters: list[Counter]
    pointers: list[Group]
    """The rims of bases under flyers, blows, and rings around whatever blocks a look."""
    labels: list[Label]
    left_over: list[Tag]
    """The tags that found no room."""


def display_list(scene: Scene, scales: Sequence[float], *, any_script: bool) -> DisplayList:
    """What is in a scene's window. The other arguments are `place_labels`'s. With no scales, nothing is labelled."""
    departed = [trace_of(placed) for placed in scene.departed if scene.window.shows(placed.piece)]
    counters = [counter_of(placed) for placed in scene.in_window()]
    # The lowest first, and then from the foot of the page, so that no base covers its neighbour's code.
    counters.sort(key=lambda counter: (counter.height, -counter.at[1]))
    by_unit = {counter.token.unit: counter for counter in (*departed, *counters)}
    shots, pointers = _attacks(scene, by_unit)
    pointers[:0] = _beneath(counters)
    trails = [*_moves(scene, by_unit), *shots]
    if scene.look:
        trails.append(Group("corridor", None, list(_corridor(scene.board, scene.look))))
        rings = [Polygon(_points(blocker), "", "harm", 2) for blocker in _blockers(scene.board, scene.look)]
        pointers.append(Group("blockers", None, rings))
    terrain = [(piece, outline_of(piece.footprint)) for piece in scene.board.terrain]
    labels, left_over = place_labels(scene, counters, departed, terrain, [*trails, *pointers], scales, any_script)
    return DisplayList(ground_of(scene.board), trails, departed, counters, pointers, labels, left_over)


def _beneath(counters: Sequence[Counter]) -> Iterator[Group]:
    """A base that a flyer hides shows through it as a ring. The white sets it off from a flyer of its own side."""
    flyers = [counter for counter in counters if any(counter.height)]
    for counter in counters:
        if any(flyer.hides(counter) for flyer in flyers):
            rings = [counter.base.shape("", ink, weight, shift=counter.at) for ink, weight in _RING]
            yield Group("beneath", counter.token.seat, rings)


# The table and its terrain


def ground_of(board: Board, *, plain: bool = False) -> list[Shape]:
    """A `plain` one is for a map too small for detail."""
    width, depth = float(board.width), float(board.depth)
    table = Box(0, -depth, width, 0).corners
    shapes: list[Shape] = [Polygon(table, "felt")]
    if not plain:
        shapes += _grid(width, depth, 1, "fine-grid") if max(width, depth) <= _WIDEST_FINE_GRID else ()
    most_motifs = min(_MOTIFS_ON_A_PIECE, _MOTIFS_ON_A_TABLE // max(len(board.terrain), 1))
    for piece in sorted(board.terrain, key=lambda piece: (list(MOTIFS).index(piece.kind), piece.height)):
        shapes += _terrain(piece, 0 if plain else most_motifs)
    if not plain:
        shapes += _grid(width, depth, 5, "grid")
    return [*shapes, Polygon(table, "", "table-edge")]


def colour_of(kind: Kind) -> str:
    """With `-motif` and `-edge` after it, this also names the kind's other colours."""
    return kind.replace(" ", "-")


def _grid(width: float, depth: float, step: int, colour: str) -> Iterator[Shape]:
    yield from (Line(((x, 0), (x, -depth)), colour, 0.5) for x in range(step, math.ceil(width), step))
    yield from (Line(((0, -y), (width, -y)), colour, 0.5) for y in range(step, math.ceil(depth), step))


@lru_cache(maxsize=512)
def _terrain(piece: Terrain, most_motifs: int) -> tuple[Shape, ...]:
    outline, colour = outline_of(piece.footprint), colour_of(piece.kind)
    shapes: list[Shape] = [Polygon(_points(outline), colour, f"{colour}-edge", 0.8)]
    if not most_motifs:
        return tuple(shapes)
    if piece.is_built:
        fall = min(0.1 + 0.06 * float(piece.height), 0.6)
        shapes.insert(0, Polygon(tuple((x + fall * 0.75, y + fall) for x, y in _points(outline)), "shadow"))
    if piece.kind == Kind.BUILDING:
        shapes += [Polygon(_points(roof), "building-motif", "building-edge", 0.4) for roof in _inside(outline, 0.4)]
    if piece.kind in (Kind.HILL, Kind.WOODED_HILL):
        step = math.sqrt(outline.area) / 8
        contours = (*_inside(outline, step), *_inside(outline, 2 * step))
        shapes += [Polygon(_points(contour), "slope", "contour", 0.5) for contour in contours]
    if motif := MOTIFS[piece.kind]:
        shapes += [Symbol(spot, motif, size, f"{colour}-motif") for spot, size in _scattered(outline, most_motifs)]
    return tuple(shapes)


def _scattered(outline: BaseGeometry, most: int) -> list[tuple[XY, float]]:
    """Spots and sizes for motifs, set out like bricks and a little unevenly."""
    left, top, right, bottom = outline.bounds
    apart = max(1.7, math.sqrt(outline.area / most))
    inside = outline.buffer(-0.55)
    rows, columns = range(math.ceil((bottom - top) / apart)), range(math.ceil((right - left) / apart) + 1)
    found = []
    for row, column in product(rows, columns):
        wobble = math.sin(7 * row + 13 * column)
        x, y = left + (column + row % 2 / 2) * apart, top + (row + 0.55 + 0.15 * wobble) * apart
        if shapely.contains_xy(inside, x, y):
            found.append(((x, y), 1.1 + 0.15 * wobble))
    heart = outline.representative_point()
    return found[:most] or [((heart.x, heart.y), min(1.1, 0.8 * (right - left), 0.8 * (bottom - top)))]


def outline_of(footprint: Footprint) -> BaseGeometry:
    corners = [flipped(corner) for corner in footprint.corners]
    if footprint.is_round:
        return shapely.Point(corners[0]).buffer(footprint.radius, quad_segs=10)
    return shapely.Polygon(corners)


def _inside(outline: BaseGeometry, by: float) -> list[BaseGeometry]:
    return _polygons(outline.buffer(-by, join_style="mitre"))


def _polygons(geometry: BaseGeometry) -> list[BaseGeometry]:
    return [part for part in shapely.get_parts(geometry) if isinstance(part, shapely.Polygon) and not part.is_empty]


def _points(polygon: BaseGeometry) -> tuple[XY, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(shapely.get_exterior_ring(polygon))[:-1].tolist())


# What happened


def _moves(scene: Scene, counters: dict[int, Counter]) -> Iterator[Group]:
    """From a small ring where each unit stood: a wake that widens towards it, or dashes if the move is only planned."""
    seats = {token.unit: token.seat for token, _ in (*scene.standing, *scene.departed)}
    for move in scene.moves:
        way = [flipped(xy(point)) for point in move.path]
        way[1:] = [spot for before, spot in pairwise(way) if spot != before]
        if move.unit not in seats or len(way) < 2:
            continue
        radius = counters[move.unit].base.radius if move.unit in counters else 0.5
        shapes = list(_arrow(way, "line", radius, dash=3) if scene.planned else _wake(way, min(radius, 1) * 0.7))
        yield Group("move", seats[move.unit], [*shapes, Disc(way[0], 0.14, "felt", "line")])


def _wake(way: Sequence[XY], widest: float) -> Iterator[Shape]:
    gone = list(accumulate((math.dist(*leg) for leg in pairwise(way)), initial=0.0))
    left, right = [], []
    for index, spot in enumerate(way):
        along = Frame(spot, Frame.towards(way[max(index - 1, 0)], way[min(index + 1, len(way) - 1)]).forward)
        half = widest * gone[index] / gone[-1]
        left.append(along.on_table(0, half))
        right.append(along.on_table(0, -half))
    yield Polygon((*left, *reversed(right)), "wake")
    yield Line(tuple(way), "line", 0.7)


def _attacks(scene: Scene, counters: dict[int, Counter]) -> tuple[list[Group], list[Group]]:
    """The shots, each a red arrow, and the blows, each only an arrow's head where the two bases meet."""
    shots, blows = [], []
    for attacker, target in dict.fromkeys(scene.attacks):
        if attacker in counters and target in counters:
            start, end = counters[attacker], counters[target]
            rim = end.rim_towards(start.at)
            if math.dist(start.rim_towards(end.at), rim) > 2 * _ARROWHEAD:
                shots.append(Group("attack", None, list(_arrow([start.at, rim], "harm", 0.15, dash=5))))
            else:
                back = Frame(rim, Frame.towards(end.at, start.at).forward)
                head = back.on_table(-0.42), back.on_table(-0.04, 0.22), back.on_table(-0.04, -0.22)
                blows.append(Group("attack", None, [Polygon(head, "lost", "white", 0.8)]))
    return shots, blows


def _arrow(way: Sequence[XY], colour: str, stop_short: float, dash: float) -> Iterator[Shape]:
    end, shaft = way[-1], list(way)
    while len(shaft) > 1 and math.dist(shaft[-1], end) <= stop_short:
        shaft.pop()
    back = Frame.towards(end, shaft[-1])
    yield Line((*shaft, back.on_table(stop_short + _ARROWHEAD / 2)), colour, 1.3, dash)
    barbs = (back.on_table(stop_short + _ARROWHEAD, side * _ARROWHEAD * 0.45) for side in (-1, 1))
    yield Polygon((back.on_table(stop_short), *barbs), colour)


def _corridor(board: Board, look: Look) -> Iterator[Shape]:
    """With the part of each blocker that is inside it."""
    corners = tuple(flipped(xy(point)) for point in look.outline)
    if len(corners) < 3:
        return
    yield Polygon(corners, "sight", "lettering")
    corridor = shapely.convex_hull(shapely.multipoints(corners))
    for blocker in _blockers(board, look):
        for part in _polygons(shapely.make_valid(blocker).intersection(corridor)):
            yield Polygon(_points(part), "harm", "lettering", 0.8)


def _blockers(board: Board, look: Look) -> Iterator[BaseGeometry]:
    yield from (outline_of(piece.footprint) for piece in board.terrain if piece.name in look.blockers)
    yield from (outline_of(piece.footprint) for piece in board.pieces if piece.unit in look.blockers)
