"""Naming what is on the map. Nothing is written over a base, a wall, a building or another label.

A warband is named once, with what holds for all of it. Members that differ, or stand apart, get a tag of codes.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from skyref_bot.pictures import lettering, style, tags
from skyref_bot.pictures.canvas import Box, Canvas
from skyref_bot.pictures.counters import READABLE_RADIUS, Counter
from skyref_bot.pictures.crowd import Crowd
from skyref_bot.pictures.room import Room
from skyref_bot.pictures.scene import Scene
from skyref_bot.pictures.tags import Part, Tag
from skyref_bot.pictures.view import View
from skyref_bot.pictures.words import by_warband
from skyref_rules.board.plane import xy
from skyref_rules.board.shapes import footprint
from skyref_rules.board.state import Kind, Terrain

# Past these counts, more labels hide more of the map than they explain.
_MOST_TAGS = 26
_MOST_TERRAIN_NAMES = 12
_MOST_LINES_SPARED = 60
_TERRAIN_SIZE = 28
_NEAR, _FAR = (8, 26, 54), (90, 135)
_SOLID = (Kind.WALL, Kind.BUILDING)

Group = Sequence[Counter]


@dataclass(frozen=True)
class UnitLabel:
    box: Box
    tag: Tag
    group: Group

    def draw_pointer(self, canvas: Canvas) -> None:
        nearest = min(self.group, key=lambda counter: math.dist(counter.centre, self.box.nearest(counter.centre)))
        canvas.line([nearest.centre, self.box.nearest(nearest.centre)], style.INK, 2)


@dataclass(frozen=True)
class TerrainLabel:
    box: Box
    text: str

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.box.centre, self.text, _TERRAIN_SIZE, "#5a5344", "m", halo="#fbf9f2")


@dataclass(frozen=True)
class Labels:
    units: list[UnitLabel]
    terrain: list[TerrainLabel]
    left_over: list[Tag]
    """What found no room, and goes under the map."""


def lay_out(scene: Scene, view: View, shown: Sequence[Counter], departed: Sequence[Counter]) -> Labels:
    room = Room(view.box)
    for counter in (*shown, *departed):
        room.take(counter.extent.grown(3))
    lines = [scene.look.outline + scene.look.outline[:1]] if scene.look else [move.path for move in scene.moves]
    for line in lines[:_MOST_LINES_SPARED]:
        room.spare_line([view.pixel(xy(point)) for point in line])
    terrain = list(_terrain_in_view(scene, view))
    for piece, shape in terrain:
        if piece.kind in _SOLID:
            room.take_shape(shape)

    wanted = [*_warband_tags(shown), *_departure_tags(departed)]
    wanted.sort(key=lambda pair: scene.involved.isdisjoint(counter.token.unit for counter in pair[1]))
    units, left_over = [], []
    for tried, (tag, group) in enumerate(wanted):
        if tried < _MOST_TAGS and (box := _claim_for(room, tag, group)):
            units.append(UnitLabel(box, tag, group))
        else:
            left_over.append(tag)
    names = (_terrain_label(scene, room, piece, shape) for piece, shape in terrain[:_MOST_TERRAIN_NAMES])
    return Labels(units, [name for name in names if name], left_over)


def _warband_tags(shown: Sequence[Counter]) -> list[tuple[Tag, Group]]:
    """The names first, and then the exceptions."""
    by_unit = {counter.token.unit: counter for counter in shown}
    names: list[tuple[Tag, Group]] = []
    exceptions: list[tuple[Tag, Group]] = []
    for tokens in by_warband(counter.token for counter in shown):
        shared = tags.shared_states(tokens)
        body, *strays = _huddles([by_unit[token.unit] for token in tokens])
        names.append((Tag.of(tokens, tokens[0].warband, shared), body))
        for huddle in (body, *strays):
            alike: defaultdict[tuple[Part, ...], list[Counter]] = defaultdict(list)
            for counter in huddle:
                alike[_own_states(counter, shared)].append(counter)
            for own, group in alike.items():
                if own or (huddle is not body and group[0].radius < READABLE_RADIUS):
                    exceptions.append((Tag.of([counter.token for counter in group], "", own), group))
    return names + exceptions


def _own_states(counter: Counter, shared: Sequence[Part]) -> tuple[Part, ...]:
    """What neither its warband's tag nor its own base says."""
    said = [*shared, tags.ACTED] if counter.radius >= READABLE_RADIUS else shared
    return tuple(part for part in tags.states(counter.token) if part not in said)


def _departure_tags(departed: Sequence[Counter]) -> Iterator[tuple[Tag, Group]]:
    alike: defaultdict[tuple[int, str, bool], list[Counter]] = defaultdict(list)
    for counter in departed:
        alike[counter.token.seat, counter.token.warband, counter.token.badge.up].append(counter)
    for (_, warband, up), group in alike.items():
        tokens = [counter.token for counter in group]
        name = warband if tokens[0].name == warband else ""
        yield Tag.of(tokens, name, [tags.WENT_UP if up else tags.FALLEN]), group


def _huddles(band: Group) -> list[Group]:
    """A warband's members in bunches that stand together, the largest first."""
    crowd: Crowd[Counter] = Crowd()
    for counter in band:
        crowd.add(counter.box, counter)
    seen: set[int] = set()
    huddles: list[Group] = []
    for counter in band:
        if counter.token.unit in seen:
            continue
        seen.add(counter.token.unit)
        huddle = [counter]
        for member in huddle:
            for other in crowd.within(member.box.grown(max(30, 3 * member.radius))):
                if other.token.unit not in seen:
                    seen.add(other.token.unit)
                    huddle.append(other)
        huddles.append(huddle)
    return sorted(huddles, key=len, reverse=True)


def _claim_for(room: Room, tag: Tag, group: Group) -> Box | None:
    whole = Box.around(corner for counter in group for corner in (counter.extent[:2], counter.extent[2:]))
    anchors = [counter.extent for counter in (group[len(group) // 2], group[0], group[-1])[: len(group)]]
    # The box around a slanting line is mostly empty, so its tag goes beside one of its members.
    if len(group) > 1 and whole.area < 3 * sum(counter.box.area for counter in group):
        anchors.insert(0, whole)
    return room.claim_beside(anchors, tag.width, _NEAR) or room.claim_beside(anchors[:1], tag.width, _FAR)


def _terrain_in_view(scene: Scene, view: View) -> Iterator[tuple[Terrain, BaseGeometry]]:
    """Each piece with the part of it that shows: what blocks a look first, and then the tallest."""
    blockers = scene.look.blockers if scene.look else ()
    for piece in sorted(scene.board.terrain, key=lambda piece: (piece.name not in blockers, -piece.height)):
        seen = shapely.clip_by_rect(shapely.Polygon(view.outline(footprint(piece))), *view.box)
        if not seen.is_empty:
            yield piece, seen


def _terrain_label(scene: Scene, room: Room, terrain: Terrain, shape: BaseGeometry) -> TerrainLabel | None:
    """Its name and height, inside it or else beside it."""
    name = tags.short(lettering.drawable(terrain.name, terrain.kind.capitalize()))
    text = f"{name} {scene.length(terrain.height)}" if terrain.height else name
    width, bounds = lettering.width(text, _TERRAIN_SIZE) + 6, Box(*shape.bounds)
    heart = shape.representative_point()
    box = None
    if terrain.kind != Kind.WALL and bounds.height > 1.5 * tags.HEIGHT and bounds.width > 0.8 * width:
        places = (Box.at((heart.x, heart.y + down * 20), width, tags.HEIGHT) for down in (0, 1, -1, 2, -2, 3, -3))
        inside = (place for place in places if bounds.top <= place.top and place.bottom <= bounds.bottom)
        box = room.claim(inside, on_solid=terrain.kind == Kind.BUILDING)
    box = box or room.claim_beside([bounds], width, [3])
    return TerrainLabel(box, text) if box else None
