"""An order once it has been read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.numbers import Exact
from skyref_rules.core.words import quoted
from skyref_rules.movement.route import IntoContact, Leg, Toward
from skyref_rules.play.action import Action, State
from skyref_rules.play.fields import Role, field_with, holds_several
from skyref_rules.play.moves import Move
from skyref_rules.play.turn import Done, EndTurn

LONGEST_ORDER = 4000
MOST_ACTIONS = 400
"""Each verb counts once for each model that it is given to."""
_NOBODY = -1


def _loaded(value: Any) -> Action:
    return value if isinstance(value, Action) else Action.from_json(value)


StoredAction = Annotated[Action, PlainValidator(_loaded), PlainSerializer(Action.to_json)]


def unassigned(kind: type[Action], **fields: Any) -> Action:
    """An action as a task holds it: given to nobody, and aimed at nobody."""
    for name in filter(None, (field_with(kind, role) for role in Role)):
        field = kind.model_fields[name]
        if field.is_required():
            fields[name] = (_NOBODY,) if holds_several(field) else _NOBODY
        else:
            fields.pop(name, None)
    return kind(**fields)


class Task(Frozen):
    """An action, with who does it and at whom."""

    verb: str
    """The name of the verb that it goes by."""
    action: StoredAction | None = None
    """It is `unassigned` until a step gives it to a unit and aims it. With none, the units do nothing."""
    units: tuple[int, ...] = ()
    collective: bool = False
    """They were named as a body, so any that cannot do it are left out."""
    targets: tuple[int, ...] = ()
    """Each unit takes the nearest of these that is legal."""
    nearest: bool = False
    """Its targets are the whole of the enemy."""
    otherwise: "Task | None" = None
    """For each of its units that cannot do it. It has the same units."""
    unable: tuple[int, ...] = ()
    """While it is carried out: those that have been found to need its `otherwise`."""
    part: Literal["attack", "close in", "stay", "walk", "hurry"] | None = None
    """While an `attack` is carried out: which part of a round this is. Closing in comes to the last three."""
    after_a_kill: bool = False
    """As an `otherwise`, it is only for when the first choice's targets have all fallen."""
    kept: tuple[int, ...] | None = None
    """For an `attack`: a unit for each action that it leaves unspent. A preview fixes it, if the order has not."""
    optional: bool = False
    """A unit that cannot do it needs no excuse, as in the later rounds of an `attack`."""
    if_able: bool = False
    """The player has said `if they can`."""
    loose: bool = False
    """It was put in the player's own words, such as `behind the wall` or `smashes into`, and not to the inch."""
    to_see: bool = False
    """Its move toward an enemy is only meant to give a shot."""
    to_see_by: Exact | None = None
    """The compass bearing that they were told to go by for that."""
    start: int = 0
    end: int = 0
    """Where it stands in the order's text."""

    @property
    def bound_for(self) -> tuple[int, ...]:
        """The units that it attacks, or that its move ends by going to."""
        match self._last_leg():
            case Toward(units=units) | IntoContact(touching=units):
                return units
        return self.targets

    def aimed_at(self, enemies: Sequence[int]) -> "Task":
        """The same attack or move, on whichever of these is nearest."""
        leg, ids = self._last_leg(), tuple(enemies)
        if not (isinstance(self.action, Move) and isinstance(leg, Toward | IntoContact)):
            return self.but(targets=ids)
        leg = leg.but(units=ids) if isinstance(leg, Toward) else leg.but(touching=ids)
        route = self.action.route
        return self.but(action=self.action.but(route=route.but(legs=(*route.legs[:-1], leg))))

    def _last_leg(self) -> Leg | None:
        legs = self.action.route.legs if isinstance(self.action, Move) else ()
        return legs[-1] if legs else None


class Order(Frozen):
    text: str
    tasks: tuple[Task, ...]
    asides: tuple[str, ...] = ()
    """The remarks and reasons in its text, which order nothing."""
    recalls: bool = False
    """Earlier orders were looked at to read it, so its text alone may not mean the same again."""


class Misread(Unreadable):
    """What is wrong with an order's words, and where."""

    def __init__(self, text: str, start: int, end: int, cause: str) -> None:
        super().__init__(f"{place_in(text, start, end)}: {cause}")
        self.start, self.end, self.cause = start, end, cause


def within_limits(state: State[Any], text: str, tasks: Iterable[Task]) -> Iterator[Task]:
    """Raises `Misread` at the first task that an order has no room for."""
    actions, last = 0, None
    for task in tasks:
        if last and task.start != last.start and _hands_over(state, last):
            raise Misread(text, task.start, task.end, "nothing can follow done, which hands over.")
        if (actions := actions + max(len(task.units), 1)) > MOST_ACTIONS:
            cause = f"that passes the limit of {MOST_ACTIONS} actions in one order. Send it in parts."
            raise Misread(text, task.start, task.end, cause)
        last = task
        yield task


def _hands_over(state: State[Any], task: Task) -> bool:
    if isinstance(task.action, Done):
        return not state.system.grammar.keeps_the_move(state)
    return isinstance(task.action, EndTurn)


def place_in(text: str, start: int, end: int) -> str:
    """Such as `In line 2, at “dance north”`. A semicolon starts a line too."""
    words = quoted(text[start:end])
    lines = text.replace(";", "\n")
    if "\n" not in lines.strip():
        return f"At {words}"
    finished = lines[:start].split("\n")[:-1]
    return f"In line {sum(bool(line.strip()) for line in finished) + 1}, at {words}"
