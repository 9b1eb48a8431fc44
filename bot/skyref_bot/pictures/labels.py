"""Names on the map: what each says, and where there is room for it.

A label keeps its size on the screen while the map is zoomed. It is placed once, at the furthest scale at which it
fits, and pinned by the point that is nearest to what it names. Closer in it covers only a part of the same ground,
so it can never come to hide anything.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from skyref_bot.pictures.counters import Counter
from skyref_bot.pictures.lettering import drawable, fitted, told_apart, width, written
from skyref_bot.pictures.scene import Scene, Token
from skyref_bot.pictures.shapes import Box, Group, Line, Plate, Polygon, Shape, Symbol
from skyref_bot.pictures.words import by_warband, codes_of
from skyref_rules.board.plane import XY
from skyref_rules.board.state import Kind, Terrain
from skyref_rules.core.names import singular
from skyref_rules.core.numbers import show

# In pixels of a phone's screen.
TEXT_SIZE, TAG_HEIGHT = 12.5, 16
_PADDING, _ICON = 4, 10
_LONGEST_NAME, _LONGEST_MARK = 115, 60
_NEAR, _FAR = (2.5, 9), (3, 16, 28, 44)
_TOO_CLOSE, _LONG_STEM = 5, 16
"""A label with another warband so near may be taken for theirs, and will be if its own is so far."""
_FAIR_COST = 3.5
"""Of a place. It rises with the stem's length, and if the label is on a trail or among strangers."""

# Past these counts, more labels hide more of the map than they explain.
_MOST_TAGS, _MOST_TERRAIN_NAMES, _MOST_MARKS = 36, 12, 2
_MOST_HUDDLES_NAMED = 3
_HUDDLE = 2.5
"""Members of a warband that are further apart than this are named apart."""
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 1), (-0.7, 1), (0.7, -1), (-0.7, -1))
"""Below, above, to the right, to the left, and then askew."""

Array = NDArray[Any]


class Part(NamedTuple):
    text: str = ""
    symbol: str = ""
    fill: str = "plate"
    ink: str = "on-plate"

    @property
    def width(self) -> float:
        return width(self.text, TEXT_SIZE) + (_ICON if self.symbol else 0) + 2 * _PADDING


@dataclass(frozen=True)
class Tag:
    """A row of coloured parts that say who some units are and how they fare."""

    tokens: Sequence[Token]
    name: str
    states: Sequence[Part] = ()

    @property
    def parts(self) -> list[Part]:
        return [Part(self.name, "", "tag", "on-tag"), *self.states]

    @property
    def width(self) -> float:
        return sum(part.width for part in self.parts)

    def shapes(self, left: float, middle: float) -> Iterator[Shape]:
        whole = Box(left, middle - TAG_HEIGHT / 2, left + self.width, middle + TAG_HEIGHT / 2)
        if self.states:
            yield Plate(whole, 4, "plate")
        for part in self.parts:
            yield Plate(whole._replace(left=left, right=left + part.width), 4, part.fill)
            if part.symbol:
                yield Symbol((left + _PADDING + _ICON / 2 - 1, middle), part.symbol, _ICON, part.ink)
            left += part.width
            yield written((left - _PADDING, middle), part.text, TEXT_SIZE, part.ink, "right")
        yield Plate(whole, 4, "", "line", 0.6)


@dataclass(frozen=True)
class Label:
    pin: XY
    scale: float
    """It shows from this many pixels to one of the table's units."""
    box: Box
    shapes: list[Shape]
    """These and the box are in pixels from the pin."""
    tag: Tag | None = None
    stem: Line | None = None
    """From the pin to the base that it names."""

    @property
    def seat(self) -> int | None:
        return self.tag.tokens[0].seat if self.tag else None

    def covers(self, scale: float) -> Box:
        """On the table."""
        return self.box.placed(self.pin, 1 / max(scale, self.scale))

    def outline(self, scale: float) -> BaseGeometry:
        stem = [shapely.linestrings(self.stem.points)] if self.stem else []
        return shapely.GeometryCollection([shapely.box(*self.covers(scale)), *stem])


def place_labels(
    scene: Scene,
    counters: Sequence[Counter],
    departed: Sequence[Counter],
    terrain: Sequence[tuple[Terrain, BaseGeometry]],
    lines: Sequence[Group],
    scales: Sequence[float],
    any_script: bool,
) -> tuple[list[Label], list[Tag]]:
    """The labels, and the tags that found no room.

    `scales` are those to try, from far to near. `any_script` is for a browser, which has fonts that we lack.
    """
    if not scales:
        return [], []
    solid = [outline for piece, outline in terrain if piece.kind in (Kind.WALL, Kind.BUILDING)]
    room = _Room(scene, counters, departed, solid, lines)
    tags = _tags(counters, room, any_script)
    tags.sort(key=lambda tag: scene.involved.isdisjoint(token.unit for token in tag.tokens))
    # All get a try close to their units, before any goes further off and takes the place of another's.
    crowded = [tag for tag in tags[:_MOST_TAGS] if not room.place_tag(tag, scales, _NEAR, _FAIR_COST)]
    left_over = [tag for tag in crowded if not room.place_tag(tag, scales[-1:], _FAR, math.inf)] + tags[_MOST_TAGS:]

    blockers = scene.look.blockers if scene.look else ()
    in_view = [(piece, seen) for piece, outline in terrain if (seen := shapely.clip_by_rect(outline, *room.frame))]
    in_view.sort(key=lambda pair: (pair[0].name not in blockers, -pair[0].height))
    pieces = dict(in_view[:_MOST_TERRAIN_NAMES])
    names = {piece: shortened(piece.name, any_script) for piece in pieces}
    for piece, name in told_apart(names, lambda piece: _terrain_by_place(piece, names[piece])).items():
        text = f"{name} ({scene.length(piece.height)})" if piece.height else name
        # From furthest away, only the armies are named.
        room.place_name(text, pieces[piece], scales[1:] or scales)
    return room.labels, left_over


# What they say


def warband_names(tokens: Iterable[Token], any_script: bool = False) -> dict[tuple[int, str], str]:
    """By seat and full name. Codes stand in for a name that cannot be written, and follow two that look the same."""
    bands = {(band[0].seat, band[0].warband): band for band in by_warband(tokens)}
    short = {key: shortened(key[1], any_script) for key in bands}
    names: dict[tuple[int, str], str] = {}
    for seat in {seat for seat, _ in bands}:
        side = {key: name for key, name in short.items() if key[0] == seat}
        names |= told_apart(side, lambda key: f"{short[key]} {codes_of(bands[key], 2)}".strip())
    return names


def shared_states(tokens: Sequence[Token], any_script: bool = False) -> list[Part]:
    first, *others = (_states(token, any_script) for token in tokens)
    return [part for part in first if all(part in states for states in others)]


def _tags(counters: Sequence[Counter], room: "_Room", any_script: bool) -> list[Tag]:
    """A warband is named with what holds for all of it. Members that differ go by their codes."""
    tokens = sorted((counter.token for counter in counters), key=lambda token: token.unit)
    names = warband_names(tokens, any_script)
    bodies, exceptions, strays = list[Tag](), list[Tag](), list[Tag]()
    for band in by_warband(tokens):
        true_of_all = shared_states(band, any_script)
        for number, huddle in enumerate(room.huddles(band)):
            shared = true_of_all
            if number < _MOST_HUDDLES_NAMED:
                shared = shared_states(huddle, any_script)
                (strays if number else bodies).append(Tag(huddle, names[band[0].seat, band[0].warband], shared))
            alike: defaultdict[tuple[Part, ...], list[Token]] = defaultdict(list)
            for token in huddle:
                alike[tuple(part for part in _states(token, any_script) if part not in shared)].append(token)
            exceptions += [Tag(group, codes_of(group, 3), own) for own, group in alike.items() if own]
    return bodies + exceptions + strays


def _states(token: Token, any_script: bool) -> list[Part]:
    badge, parts = token.badge, []
    if badge.troop and singular(badge.troop) != singular(token.warband):
        parts.append(Part(badge.troop))
    if badge.altitude:
        parts.append(Part(show(badge.altitude), "up", "air", "air-ink"))
    if badge.wounds_taken:
        parts.append(Part(f"{badge.wounds - badge.wounds_taken}/{badge.wounds}", "heart", ink="harm"))
    if token.new_wounds:
        parts.append(Part(f"−{token.new_wounds}", "", "lost", "white"))
    parts += [Part(shortened(mark, any_script, _LONGEST_MARK) or "marked") for mark in badge.marks[:_MOST_MARKS]]
    if len(badge.marks) > _MOST_MARKS:
        parts.append(Part(f"+{len(badge.marks) - _MOST_MARKS}"))
    return parts


def shortened(name: str, any_script: bool = False, room: float = _LONGEST_NAME) -> str:
    return fitted(name if any_script else drawable(name), TEXT_SIZE, room)


def _terrain_by_place(piece: Terrain, name: str) -> str:
    return f"{name or piece.kind.capitalize()} at {round(piece.centre[0])},{round(piece.centre[1])}"


# Where they go


class _Room:
    """The map, and the labels that are on it so far. None covers a base, a casualty, a wall or another label."""

    def __init__(
        self,
        scene: Scene,
        counters: Sequence[Counter],
        departed: Sequence[Counter],
        solid: Sequence[BaseGeometry],
        lines: Sequence[Group],
    ) -> None:
        self.frame = scene.window.box
        self.labels: list[Label] = []
        self._counters = [*counters, *departed]
        self._empty_bases = range(len(counters), len(self._counters))
        self._index = {counter.token.unit: index for index, counter in enumerate(counters)}
        footprints = np.reshape([counter.footprint() for counter in self._counters], (-1, 4, 2))
        self._bases = shapely.STRtree(np.asarray(shapely.polygons(footprints)))
        self._solid = shapely.STRtree(solid)
        drawn = (shape for group in lines for shape in group.shapes[:1] if isinstance(shape, Line | Polygon))
        self._lines = shapely.STRtree([shapely.linestrings(shape.points) for shape in drawn])
        self._outlines: defaultdict[float, list[BaseGeometry]] = defaultdict(list)

    def huddles(self, band: Sequence[Token]) -> list[list[Token]]:
        """A warband's members in bunches that stand together, the largest first."""
        bases = self._bases.geometries[[self._index[token.unit] for token in band]]
        neighbours = defaultdict(list)
        for one, other in shapely.STRtree(bases).query(bases, "dwithin", _HUDDLE).T.tolist():
            neighbours[one].append(other)
        huddles = []
        while neighbours:
            members = [min(neighbours)]
            for member in members:
                members += [other for other in neighbours.pop(member) if other not in members]
            huddles.append([band[member] for member in sorted(members)])
        return sorted(huddles, key=len, reverse=True)

    def place_tag(self, tag: Tag, scales: Sequence[float], gaps: Sequence[float], most: float) -> bool:
        """At the first scale that has a place which costs less than `most`."""
        own = [self._index[token.unit] for token in tag.tokens]
        bounds = shapely.bounds(self._bases.geometries[own])
        whole = Box(*bounds[:, :2].min(axis=0), *bounds[:, 2:].max(axis=0))
        anchors = np.array([whole, *bounds[:: 1 + len(own) // 6]] if len(own) > 1 else [whole])
        centres = np.array([self._counters[index].at for index in own])
        # A tag on the far side of an enemy would be taken for the enemy's.
        seat = tag.tokens[0].seat
        friends = [index for index, each in enumerate(self._counters) if each.token.seat == seat]
        for scale in scales:
            places = _around(anchors, tag.width / scale, TAG_HEIGHT / scale, np.divide(gaps, scale))
            taken = self._taken(scale)
            places, boxes = self._free(places, scale, self._solid, taken)
            if not len(places):
                continue
            # Each place is pinned by its nearest point to the middle of the nearest member.
            pins = centres.clip(places[:, None, :2], places[:, None, 2:])
            lengths = np.linalg.norm(pins - centres, axis=2)
            nearest = lengths.argmin(axis=1)
            pins = pins[range(len(places)), nearest]
            stems = np.asarray(shapely.linestrings(np.stack([pins, centres[nearest]], axis=1)))

            stem_lengths = (lengths.min(axis=1) - self._counters[own[0]].base.radius) * scale
            costs = stem_lengths / 8
            costs += np.arange(len(places)) / 200 + _meet(boxes, self._lines) * 1.5
            costs += 4 * _meet(stems, self._bases, but=[*own, *self._empty_bases])
            by_strangers = _meet(boxes, self._bases, _TOO_CLOSE / scale, but=own)
            costs += 2 * by_strangers
            misleads = (by_strangers & (stem_lengths > _LONG_STEM)) | _meet(
                stems, self._bases, but=[*friends, *self._empty_bases]
            )
            costs[misleads | _meet(stems, taken)] = math.inf
            if costs.min() < most:
                best = costs.argmin()
                x, y = pins[best].tolist()
                box = Box(*places[best].tolist()).placed((-x * scale, -y * scale), scale)
                stem = Line(((x, y), self._counters[own[nearest[best]]].rim_towards((x, y))), "line", 1)
                self.labels.append(Label((x, y), scale, box, list(tag.shapes(box.left, box.centre[1])), tag, stem))
                return True
        return False

    def place_name(self, text: str, outline: BaseGeometry, scales: Sequence[float]) -> None:
        """Inside a piece of terrain if it is large enough, or else beside it."""
        bounds, heart = Box(*outline.bounds), outline.representative_point()
        solid = self._solid.geometries
        other_solid = shapely.STRtree(solid[~shapely.contains(solid, heart)])
        for scale in scales:
            across, down = (width(text, TEXT_SIZE) + 2) / scale, (TAG_HEIGHT - 2) / scale
            places = _around(np.array([bounds]), across, down, np.array([2 / scale]))
            if bounds.height > 2 * down and bounds.width > 0.8 * across:
                inside = [Box.at((heart.x, heart.y + row * down), across, down) for row in (0, 1, -1)]
                places = np.concatenate([inside, places])
            places, boxes = self._free(places, scale, other_solid, self._taken(scale))
            for place in places[shapely.dwithin(boxes, outline, 4 / scale)][:1]:
                x, y = np.clip([heart.x, heart.y], place[:2], place[2:]).tolist()
                box = Box(*place.tolist()).placed((-x * scale, -y * scale), scale)
                name = written(box.centre, text, TEXT_SIZE - 1, "lettering", halo="halo")
                self.labels.append(Label((x, y), scale, box, [name]))
                return

    def _free(self, places: Array, scale: float, *things: shapely.STRtree) -> tuple[Array, Array]:
        """Those that cover nothing, as rows and as polygons. One that is over the map's edge is first slid back."""
        low, high, pixel = np.array(self.frame[:2]), np.array(self.frame[2:]), 1 / scale
        slide = (low + pixel - places[:, :2]).clip(min=0) - (places[:, 2:] - high + pixel).clip(min=0)
        places = places + np.tile(slide, 2)
        places = places[(places[:, :2] >= low).all(axis=1) & (places[:, 2:] <= high).all(axis=1)]
        padded = shapely.box(*(places + np.multiply((-1, -1, 1, 1), pixel)).T)
        free = ~np.any([_meet(padded, each) for each in (self._bases, *things)], axis=0)
        return places[free], padded[free]

    def _taken(self, scale: float) -> shapely.STRtree:
        """The labels so far, and their stems."""
        outlines = self._outlines[scale]
        outlines += [label.outline(scale) for label in self.labels[len(outlines) :]]
        return shapely.STRtree(outlines)


def _meet(shapes: Array, things: shapely.STRtree, within: float = 0, but: Sequence[int] = ()) -> Array:
    """Whether each shape comes within a distance of any of some things."""
    shape, thing = things.query(shapes, "dwithin", within) if within else things.query(shapes, "intersects")
    counts = np.ones(len(things), bool)
    counts[list(but)] = False
    return np.bincount(shape[counts[thing]], minlength=len(shapes)) > 0


def _around(anchors: Array, across: float, down: float, gaps: Array) -> Array:
    """Places beside some boxes, the closest and the most usual first. Boxes and places are rows of their four edges."""
    middles, halves = (anchors[:, 2:] + anchors[:, :2]) / 2, (anchors[:, 2:] - anchors[:, :2]) / 2
    half = np.array([across, down]) / 2
    # By gap, then by anchor, then by side.
    reaches = (halves + half)[None, :, None, :] + gaps[:, None, None, None]
    centres = (middles[None, :, None, :] + reaches * _SIDES).reshape(-1, 2)
    return np.hstack([centres - half, centres + half])
