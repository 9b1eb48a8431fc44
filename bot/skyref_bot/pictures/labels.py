"""Names on the map: what each says, and where there is room for it.

A label keeps its size on the screen while the map is zoomed. It is placed once, at the furthest scale at which it
fits, and pinned by the point that is nearest to what it names. Closer in it covers only a part of the same ground,
so it can never come to hide anything.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import shapely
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
_GOOD_COST, _FAIR_COST = 1.7, 3.8
"""Of a place: one that ends the search, and the worst that is taken while a closer scale may do better."""

# Past these counts, more labels hide more of the map than they explain.
_MOST_TAGS, _MOST_TERRAIN_NAMES, _MOST_MARKS = 36, 12, 2
_MOST_HUDDLES_NAMED = 3
_HUDDLE = 2.5
"""Members of a warband that are further apart than this are named apart."""
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 1), (-0.7, 1), (0.7, -1), (-0.7, -1))
"""Below, above, to the right, to the left, and then askew."""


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
        self._counters = counters
        self._by_unit = {counter.token.unit: counter for counter in counters}
        self._bases = shapely.STRtree([shapely.polygons(counter.footprint()) for counter in counters])
        self._boxes = {counter.token.unit: Box.around(counter.footprint()) for counter in (*counters, *departed)}
        self._stacked: defaultdict[int, set[int]] = defaultdict(set)
        for flyer, other in product([counter for counter in counters if any(counter.height)], counters):
            if flyer.hides(other):
                self._stacked[flyer.token.unit].add(other.token.unit)
                self._stacked[other.token.unit].add(flyer.token.unit)
        self._solid = shapely.STRtree(solid)
        drawn = (group.shapes[0] for group in lines if group.shapes)
        self._lines = shapely.STRtree([shapely.linestrings(s.points) for s in drawn if isinstance(s, Line | Polygon)])

    def huddles(self, band: Sequence[Token]) -> list[list[Token]]:
        """A warband's members in bunches that stand together, the largest first."""
        apart, huddles = {token.unit: token for token in band}, []
        while apart:
            huddle = [apart.pop(next(iter(apart)))]
            for member in huddle:
                near = self._standing_in(shapely.box(*self._boxes[member.unit].grown(_HUDDLE)))
                huddle += [apart.pop(token.unit) for token in near if token.unit in apart]
            huddles.append(huddle)
        return sorted(huddles, key=len, reverse=True)

    def place_tag(self, tag: Tag, scales: Sequence[float], gaps: Sequence[float], most: float) -> bool:
        """At the first scale that has a place which costs less than `most`."""
        members = [self._boxes[token.unit] for token in tag.tokens]
        whole = Box.around(corner for box in members for corner in box.corners)
        anchors = list(dict.fromkeys([whole, *members[:: 1 + len(members) // 6]]))
        for scale in scales:
            taken = self._taken(whole.grown((tag.width + max(gaps) + TAG_HEIGHT) / scale), scale)
            size = tag.width / scale, TAG_HEIGHT / scale
            places = (place for gap in gaps for anchor in anchors for place in _around(anchor, size, gap / scale))
            least, best = most, None
            for place in self._free(places, taken, scale):
                stem = self._stem(tag, place)
                if (cost := self._cost(tag, place, stem, scale)) < least:
                    least, best = cost, (place, stem)
                if least < _GOOD_COST:
                    break
            if best:
                place, stem = best
                box = place.seen_from(stem[0], scale)
                shapes = list(tag.shapes(box.left, box.centre[1]))
                self.labels.append(Label(stem[0], scale, box, shapes, tag, Line(stem, "line", 1)))
                return True
        return False

    def place_name(self, text: str, outline: BaseGeometry, scales: Sequence[float]) -> None:
        """Inside a piece of terrain if it is large enough, or else beside it."""
        bounds, heart = Box(*outline.bounds), outline.representative_point()
        for scale in scales:
            across, down = (width(text, TEXT_SIZE) + 2) / scale, (TAG_HEIGHT - 2) / scale
            has_room = bounds.height > 2 * down and bounds.width > 0.8 * across
            inside = [Box.at((heart.x, heart.y + row * down), across, down) for row in (0, 1, -1) if has_room]
            places = [*inside, *_around(bounds, (across, down), 2 / scale)]
            for place in self._free(places, self._taken(bounds.grown(2 * across), scale), scale, on=heart):
                way = shapely.shortest_line(shapely.box(*place), heart if place in inside else outline)
                if place in inside or way.length < 4 / scale:
                    pin = way.coords[0][0], way.coords[0][1]
                    box = place.seen_from(pin, scale)
                    name = written(box.centre, text, TEXT_SIZE - 1, "lettering", halo="halo")
                    self.labels.append(Label(pin, scale, box, [name]))
                    return

    def _standing_in(self, shape: BaseGeometry) -> list[Token]:
        return [self._counters[index].token for index in self._bases.query(shape, "intersects")]

    def _taken(self, area: Box, scale: float) -> list[Box]:
        """By the bases, the casualties, the labels and their stems."""
        stems = (Box.around(label.stem.points) for label in self.labels if label.stem)
        boxes = (*self._boxes.values(), *(label.covers(scale) for label in self.labels), *stems)
        return [box for box in boxes if area.meets(box)]

    def _free(
        self, places: Iterable[Box], taken: Sequence[Box], scale: float, on: BaseGeometry | None = None
    ) -> Iterator[Box]:
        """Those that cover nothing, once they are slid on to the map. They may cover a building that `on` is in."""
        inside = self.frame.grown(-1 / scale)
        for wanted in places:
            place = wanted.slid_into(inside)
            padded = place.grown(1 / scale)
            if place.width < inside.width and place.height < inside.height and not any(map(padded.meets, taken)):
                covered = self._solid.geometries[self._solid.query(shapely.box(*padded), "intersects")]
                if all(building.contains(on) for building in covered):
                    yield place

    def _stem(self, tag: Tag, place: Box) -> tuple[XY, XY]:
        """From a place to the rim of the nearest of a tag's units."""
        members = (self._by_unit[token.unit] for token in tag.tokens)
        nearest = min(members, key=lambda member: math.dist(member.at, place.nearest(member.at)))
        pin = place.nearest(nearest.at)
        return pin, nearest.rim_towards(pin)

    def _cost(self, tag: Tag, place: Box, stem: tuple[XY, XY], scale: float) -> float:
        """How hard a place makes it to tell whose tag this is. It is infinite if the place would mislead."""
        own, length = {token.unit for token in tag.tokens}, math.dist(*stem) * scale
        # No stem can reach one of a stack without touching the rest.
        own = own.union(*(self._stacked[unit] for unit in own))
        crossed = [token for token in self._standing_in(shapely.LineString(stem)) if token.unit not in own]
        neighbours = self._standing_in(shapely.box(*place.grown(_TOO_CLOSE / scale)))
        is_among_others = any(token.unit not in own for token in neighbours)
        is_behind_an_enemy = any(token.seat != tag.tokens[0].seat for token in crossed)
        is_behind_a_label = any(Box.around(stem).meets(label.covers(scale)) for label in self.labels)
        if is_behind_an_enemy or is_behind_a_label or (is_among_others and length > _LONG_STEM):
            return math.inf
        is_on_a_trail = len(self._lines.query(shapely.box(*place), "intersects")) > 0
        # A stem is short on the screen from far off, but grows as the reader zooms in.
        return length / 8 + math.dist(*stem) / 2 + 1.5 * is_on_a_trail + 2 * is_among_others + 4 * bool(crossed)


def _around(anchor: Box, size: XY, gap: float) -> Iterator[Box]:
    (x, y), (across, down) = anchor.centre, size
    reach_across, reach_down = (anchor.width + across) / 2 + gap, (anchor.height + down) / 2 + gap
    return (Box.at((x + right * reach_across, y + below * reach_down), across, down) for right, below in _SIDES)
