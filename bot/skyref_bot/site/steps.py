"""What the page may send. A draft is a list of steps, all for an order or all for the table, or else one tap."""

import hmac
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from skyref_bot.model.ticket import Key
from skyref_rules.board.plane import rounded, rounded_point
from skyref_rules.board.state import MOST_PATH_POINTS, MOST_POLYGON_POINTS, Circle, Kind, Poly, Shape
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import clean
from skyref_rules.movement.marching import MOST_MOVERS
from skyref_rules.movement.route import Route, Through
from skyref_rules.orders.common import DONE
from skyref_rules.orders.order import Task
from skyref_rules.orders.reading import read_order
from skyref_rules.orders.writing import task_of
from skyref_rules.play.action import Action, State
from skyref_rules.play.moves import Drag, Move, Place
from skyref_rules.play.table import AddTerrain, ClearTerrain

MOST_STEPS = 100
_MOST_LEEWAY = 1
"""In the table's units. On a table that is zoomed far out, a few pixels would be a whole move."""

Length = Annotated[float, Field(ge=0, le=1000)]
Coordinate = Annotated[float, Field(ge=-1000, le=1000)]
Spot = tuple[Coordinate, Coordinate]
Facing = Annotated[int, Field(ge=0, lt=360)]
Units = Annotated[tuple[int, ...], Field(min_length=1, max_length=300)]
Name = Annotated[str, Field(min_length=1, max_length=60)]


class Sent(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class MoveStep(Sent):
    kind: Literal["move"]
    units: Units
    path: Annotated[tuple[Spot, ...], Field(max_length=MOST_PATH_POINTS)]
    run: bool = False
    on_foot: bool = False
    altitude: Length | None = None
    facing: Facing | None = None

    def tasks(self, state: State[Any], after: Sequence[Task]) -> Sequence[Task]:
        units = known_units(state, self.units)
        if not self.path and self.facing is None and self.altitude is None:
            raise Unreadable("That move goes nowhere yet. Drag it to where it ends.")
        legs = (Through(points=tuple(map(rounded_point, self.path))),) if self.path else ()
        route = Route(legs=legs, facing=_exact(self.facing))
        move = Move(units=units, route=route, run=self.run, on_foot=self.on_foot, altitude=_exact(self.altitude))
        if (task := task_of(state, move)) is None:
            raise Unreadable("This game has no such move.")
        return [task]


class OfferedStep(Sent):
    """A task that the server has offered. It comes back as it was signed, so the page cannot make one up."""

    kind: Literal["offered"]
    task: str
    signature: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]

    @classmethod
    def of(cls, task: Task, key: Key) -> "OfferedStep":
        stored = task.model_dump_json(exclude_defaults=True)
        return cls(kind="offered", task=stored, signature=key.sign(f"task {stored}"))

    def is_signed_by(self, key: Key) -> bool:
        return hmac.compare_digest(self.signature, key.sign(f"task {self.task}"))

    def tasks(self, state: State[Any], after: Sequence[Task]) -> Sequence[Task]:
        task = Task.model_validate_json(self.task)
        known_units(state, (*task.units, *task.bound_for))
        return [task]


class Finger(Sent):
    """A drag as the page saw it. `Drag` describes the fields."""

    units: Units
    to: Spot | None = None
    held: int | None = None
    leeway: Length = 0
    via: Annotated[tuple[Spot, ...], Field(max_length=MOST_PATH_POINTS)] = ()
    run: bool = False
    on_foot: bool = False
    altitude: Length | None = None
    facing: Facing | None = None

    def drag(self, state: State[Any]) -> Drag:
        units = known_units(state, self.units)
        return Drag(
            units,
            self.to,
            self.held if self.held in units else None,
            min(self.leeway, _MOST_LEEWAY),
            tuple(map(rounded_point, self.via)),
            self.run,
            self.on_foot,
            _exact(self.altitude),
            _exact(self.facing),
        )


class DraggedStep(Sent):
    """What a drag came to when it was made. If the table changes, this is checked again, and not worked out afresh."""

    kind: Literal["dragged"]
    finger: Finger
    comes_to: Annotated[tuple[OfferedStep, ...], Field(min_length=1, max_length=MOST_MOVERS)]

    def tasks(self, state: State[Any], after: Sequence[Task]) -> Sequence[Task]:
        return [task for step in self.comes_to for task in step.tasks(state, after)]

    def is_signed_by(self, key: Key) -> bool:
        return all(step.is_signed_by(key) for step in self.comes_to)


class DoneStep(Sent):
    kind: Literal["done"]

    def tasks(self, state: State[Any], after: Sequence[Task]) -> Sequence[Task]:
        return [DONE]


class WordsStep(Sent):
    """What the player has typed."""

    kind: Literal["words"]
    text: str

    def tasks(self, state: State[Any], after: Sequence[Task]) -> Sequence[Task]:
        return read_order(clean(self.text), state, after).tasks


class PlaceStep(Sent):
    kind: Literal["place"]
    units: Units
    at: Spot
    facing: Facing | None = None

    def action(self, state: State[Any]) -> Action:
        units = known_units(state, self.units)
        return Place(units=units, at=rounded_point(self.at), facing=_exact(self.facing), keeps_shape=True)


class TerrainStep(Sent):
    kind: Literal["terrain"]
    name: Name
    terrain: Kind
    points: Annotated[tuple[Spot, ...], Field(min_length=1, max_length=MOST_POLYGON_POINTS)]
    radius: Length | None = None
    height: Length | None = None

    def action(self, state: State[Any]) -> Action:
        points = tuple(map(rounded_point, self.points))
        if not (name := clean(self.name)):
            raise Unreadable("Terrain needs a name.")
        if not self.radius and len(points) < 3:
            raise Unreadable("Terrain needs a radius, or at least three corners.")
        shape: Shape = Circle(centre=points[0], radius=rounded(self.radius)) if self.radius else Poly(points=points)
        return AddTerrain(name=name, terrain=self.terrain, shape=shape, height=_exact(self.height))


class ClearStep(Sent):
    kind: Literal["clear"]
    name: Name

    def action(self, state: State[Any]) -> Action:
        return ClearTerrain(name=clean(self.name))


class TapStep(Sent):
    """It only names something that the server has offered, so the page cannot make up an action."""

    kind: Literal["tap"]
    key: str
    units: Annotated[tuple[int, ...], Field(max_length=300)] = ()
    """Those that were picked when it was offered."""


DraftOrder = MoveStep | DraggedStep | OfferedStep | DoneStep | WordsStep
TableStep = PlaceStep | TerrainStep | ClearStep
DraftStep = Annotated[DraftOrder | TableStep | TapStep, Field(discriminator="kind")]


class Draft(Sent):
    steps: Annotated[tuple[DraftStep, ...], Field(max_length=MOST_STEPS)] = ()
    planning: bool = False
    """An order is to be left as a plan."""
    id: Annotated[str, Field(max_length=64)] = ""
    """The page keeps this for as long as the draft is unchanged, so that one sent twice acts once."""


class Preview(Draft):
    brief: bool = False
    """Asked for during a drag, when no picture is wanted."""


class Pick(Draft):
    units: Units
    target: int | None = None
    modifier: Annotated[int, Field(ge=-20, le=20)] = 0
    """For whichever attack on the target is chosen."""


class DragQuestion(Draft):
    finger: Finger
    placing: bool = False
    """They are being set up, and no distance counts."""


class Confirm(Draft):
    id: Annotated[str, Field(min_length=8, max_length=64)]
    at: int
    """The entry that held the position which the page was showing."""
    rolled: Annotated[str, Field(max_length=300)] = ""


S = TypeVar("S", bound=Sent)
D = TypeVar("D", bound=Draft)


def parsed(kind: type[S], body: bytes) -> S:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the request"
        raise Unreadable(clean(f"I cannot read {where}: {first['msg']}.")) from None


def read(kind: type[D], body: bytes, key: Key) -> D:
    draft = parsed(kind, body)
    if not all(step.is_signed_by(key) for step in draft.steps if isinstance(step, OfferedStep | DraggedStep)):
        raise Unreadable("Part of this order was not offered to this link. Undo it, and choose it again.")
    return draft


def known_units(state: State[Any], ids: tuple[int, ...]) -> tuple[int, ...]:
    """In list order, each once."""
    wanted = set(ids)
    known = tuple(unit.id for unit in state.battle.units if unit.id in wanted)
    if len(known) < len(wanted):
        raise Unreadable("That names a unit which is no longer in this game.")
    return known


def _exact(value: float | None) -> Fraction | None:
    return None if value is None else rounded(value)
