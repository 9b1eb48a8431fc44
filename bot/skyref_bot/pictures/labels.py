"""Finding room on the map for names. Nothing is written over a base or another label.

A label that finds no room is tried in shorter forms, and is then left to the key.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import shapely

from skyref_bot.pictures import lettering, style, tags
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.counters import Counter
from skyref_bot.pictures.crowd import Crowd
from skyref_bot.pictures.scene import Scene
from skyref_bot.pictures.tags import Tag
from skyref_bot.pictures.view import View
from skyref_rules.board.plane import XY, xy
from skyref_rules.board.shapes import footprint
from skyref_rules.board.state import Point, Terrain

# Past these counts, more labels hide more of the map than they explain.
_MOST_TAGS = 28
_MOST_TERRAIN_NAMES = 20
_TERRAIN_SIZE = 29
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_GAPS = (7, 30, 60)

Group = Sequence[Counter]


@dataclass(frozen=True)
class UnitLabel:
    box: Box
    tag: Tag
    group: Group
    names_it: bool

    def draw_pointer(self, canvas: Canvas) -> None:
        nearest = min(self.group, key=lambda counter: math.dist(counter.centre, self.box.centre))
        canvas.line([nearest.centre, self.box.nearest(nearest.centre)], style.side(self.tag.seat).edge, 2.5)


@dataclass(frozen=True)
class TerrainLabel:
    box: Box
    text: str

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.box.centre, self.text, _TERRAIN_SIZE, "#3a352c", "m", halo="#fbf9f2")


@dataclass(frozen=True)
class Labels:
    units: list[UnitLabel]
    terrain: list[TerrainLabel]
    unlabelled: list[Group]


def lay_out(scene: Scene, view: View, shown: Sequence[Counter], coded: Collection[int]) -> Labels:
    """Label what matters most first. `coded` are the units whose code is written on their base."""
    room = _Room(view.box)
    for counter in shown:
        room.take(counter.extent.grown(1))
    room.keep_clear([view.pixel(xy(point)) for point in _lines(scene)])
    first = _in_question(scene)
    groups = sorted(_groups(shown, first), key=lambda group: _rank(group, first))
    terrain = sorted(scene.board.terrain, key=lambda piece: (piece.name not in first, -piece.height))
    in_view = [(piece, *spot) for piece in terrain if (spot := _heart(piece, view))]
    for _, _, box in in_view:
        room.spare(box)
    in_view = in_view[:_MOST_TERRAIN_NAMES]

    # Terrain names that fit inside their terrain go first: they have one good place, and a tag has eight.
    inside = {piece.name: _name_inside(scene, room, piece, heart, box) for piece, heart, box in in_view}
    units, unlabelled = [], []
    for tried, group in enumerate(groups):
        if tried < _MOST_TAGS and (label := _tag(scene, room, group, coded)):
            units.append(label)
        else:
            unlabelled.append(group)
    names = (inside[piece.name] or _name_beside(scene, room, piece, heart, box) for piece, heart, box in in_view)
    return Labels(units, [name for name in names if name], unlabelled)


class _Room:
    """The space left on the map."""

    def __init__(self, frame: Box) -> None:
        self._frame = frame
        self._taken: Crowd[None] = Crowd()
        self._spared: Crowd[None] = Crowd()

    def take(self, box: Box) -> None:
        self._taken.add(box, None)

    def spare(self, box: Box) -> None:
        """Mark terrain, which a label beside something else covers only if it must."""
        self._spared.add(box, None)

    def keep_clear(self, line: Sequence[XY]) -> None:
        # A move that went nowhere has no line to keep clear.
        for start, end in (leg for leg in pairwise(line) if leg[0] != leg[1]):
            seen = shapely.clip_by_rect(shapely.LineString([start, end]), *self._frame)
            for x, y in shapely.get_coordinates(shapely.segmentize(seen, 24)).tolist():
                self.take(Box.at((x, y), 10, 10))

    def claim(self, places: Iterable[Box]) -> Box | None:
        """Take the first of some places that is free."""
        for box in places:
            if self._frame.holds(box.grown(3)) and self._taken.is_clear(box.grown(2)):
                self.take(box)
                return box
        return None

    def claim_beside(self, anchors: Sequence[Box], width: float, gaps: Iterable[float]) -> Box | None:
        """Take a place as close as can be to one of the anchors."""
        for gap in gaps:
            places = [place for anchor in anchors for place in self._around(anchor, width, gap)]
            if box := self.claim(filter(self._spared.is_clear, places)) or self.claim(places):
                return box
        return None

    def _around(self, box: Box, width: float, gap: float) -> Iterator[Box]:
        for across, down in _SIDES:
            apart = gap * 0.7 if across and down else gap
            x = box.centre[0] + across * ((box.width + width) / 2 + apart)
            y = box.centre[1] + down * ((box.height + tags.HEIGHT) / 2 + apart)
            if not across:
                # Above or below, a label can slide in from the map's edge and still be beside its thing.
                x = min(max(x, width / 2 + 4), self._frame.right - width / 2 - 4)
            yield Box.at((x, y), width, tags.HEIGHT)


def _lines(scene: Scene) -> tuple[Point, ...]:
    """The corridor or the last move, which labels must not hide."""
    if scene.look:
        return scene.look.outline + scene.look.outline[:1]
    return scene.board.last_move.path if scene.board.last_move else ()


def _in_question(scene: Scene) -> set[str | int]:
    """What the picture is about: the ends of a look and its blockers, or the unit that moved."""
    if not scene.look:
        return {scene.board.last_move.unit} if scene.board.last_move else set()
    spots = [(xy(piece.at), piece.unit) for piece in scene.board.pieces]
    corners = map(xy, scene.look.outline if spots else ())
    ends = (min(spots, key=lambda spot: math.dist(spot[0], corner))[1] for corner in corners)
    return {*scene.look.blockers, *ends}


def _groups(shown: Sequence[Counter], apart: Collection[str | int]) -> Iterator[Group]:
    """Neighbours that differ only in their numbers, and can share one tag."""

    def likeness(counter: Counter) -> object:
        token = counter.token
        return token.unit if token.unit in apart else (token.seat, counter.code.letters, token.altitude, token.note)

    crowd: Crowd[Counter] = Crowd()
    for counter in shown:
        crowd.add(counter.box, counter)
    seen: set[int] = set()
    for counter in shown:
        if counter.token.unit not in seen:
            seen.add(counter.token.unit)
            group = [counter]
            for member in group:
                for other in crowd.within(member.box.grown(max(16, 1.5 * member.radius))):
                    if other.token.unit not in seen and likeness(other) == likeness(counter):
                        seen.add(other.token.unit)
                        group.append(other)
            yield group


def _rank(group: Group, first: Collection[str | int]) -> tuple[bool, bool, bool, int]:
    token = group[0].token
    return token.unit not in first, token.altitude is None, not token.note, -len(group)


def _tag(scene: Scene, room: _Room, group: Group, coded: Collection[int]) -> UnitLabel | None:
    token, code = group[0].token, group[0].code
    altitude, note = tags.status(token)
    name = tags.short(code.family)
    name, brief = (f"{name} {code.number}".strip(), str(code)) if len(group) == 1 else (name, code.letters)
    if len(scene.players) > 2:
        name = f"{token.seat + 1} · {name}"
    forms = [Tag(token.seat, name, altitude, note)]
    if altitude or note or token.unit not in coded:
        forms.append(Tag(token.seat, brief, altitude, note))
    whole = Box.around(corner for counter in group for corner in (counter.extent[:2], counter.extent[2:]))
    # The box around a slanting line is mostly empty, so its tag goes beside one of its members.
    tight = whole.width * whole.height < 3 * sum(counter.box.width * counter.box.height for counter in group)
    anchors = [whole] if tight else [counter.extent for counter in (group[len(group) // 2], group[0], group[-1])]
    for tag in forms:
        if box := room.claim_beside(anchors, tag.width, _GAPS):
            return UnitLabel(box, tag, group, names_it=tag is forms[0])
    return None


def _heart(terrain: Terrain, view: View) -> tuple[XY, Box] | None:
    """A spot well inside the part of some terrain that is in view, and that part's box."""
    seen = shapely.clip_by_rect(shapely.Polygon(view.outline(footprint(terrain))), *view.box)
    if seen.is_empty:
        return None
    heart = seen.centroid if seen.contains(seen.centroid) else seen.representative_point()
    return (heart.x, heart.y), Box(*seen.bounds)


def _terrain_text(scene: Scene, terrain: Terrain) -> str:
    name = tags.short(lettering.drawable(terrain.name, terrain.kind.capitalize()))
    return f"{name} · {scene.length(terrain.height)}" if terrain.height else name


def _name_inside(scene: Scene, room: _Room, terrain: Terrain, heart: XY, bounds: Box) -> TerrainLabel | None:
    text = _terrain_text(scene, terrain)
    width = lettering.width(text, _TERRAIN_SIZE) + 6
    if bounds.height < 1.5 * tags.HEIGHT or bounds.width < 0.6 * width:
        return None
    places = (Box.at((heart[0], heart[1] + down * 20), width, tags.HEIGHT) for down in (0, 1, -1, 2, -2, 3, -3))
    box = room.claim(place for place in places if bounds.top <= place.top and place.bottom <= bounds.bottom)
    return TerrainLabel(box, text) if box else None


def _name_beside(scene: Scene, room: _Room, terrain: Terrain, heart: XY, bounds: Box) -> TerrainLabel | None:
    text = _terrain_text(scene, terrain)
    if box := room.claim_beside([bounds], lettering.width(text, _TERRAIN_SIZE) + 6, [3]):
        return TerrainLabel(box, text)
    text = scene.length(terrain.height)
    box = room.claim([Box.at(heart, lettering.width(text, _TERRAIN_SIZE) + 6, tags.HEIGHT)])
    return TerrainLabel(box, text) if box else None
