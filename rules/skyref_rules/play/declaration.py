"""What actions and questions share: each is declared once, and its declaration is enough to type it in."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import ConfigDict
from pydantic.fields import FieldInfo

from skyref_rules.army.battle import Battle
from skyref_rules.core.dice import Dice
from skyref_rules.core.frozen import Frozen
from skyref_rules.core.ruling import Ruling
from skyref_rules.play.context import Context
from skyref_rules.play.fields import ROLLED, Faces, Finds, Role, field_with, holds_several, marked, may

Options = Mapping[str, Any]
"""What a player has given, by field. Numbers have been read, and names are still text."""


@dataclass(frozen=True)
class Extra:
    """An option that is no field, because it is not stored."""

    name: str
    holds: Any
    description: str
    before: str | None = None
    """The field that follows it, if it is not the last."""

    @property
    def field(self) -> FieldInfo:
        return FieldInfo.from_annotated_attribute(self.holds, may(self.description))


def real_dice(description: str = ROLLED, *, before: str | None = None) -> Extra:
    return Extra("rolled", Faces, description, before)


class Declared(Frozen):
    """The first line of its docstring describes it to players, and its described fields are its options, in order."""

    # There are some 150 of these, and one process uses few.
    model_config = ConfigDict(defer_build=True)

    extras: ClassVar[tuple[Extra, ...]] = ()

    @classmethod
    def options(cls) -> Iterator[tuple[str, FieldInfo]]:
        for name, field in cls.model_fields.items():
            yield from ((extra.name, extra.field) for extra in cls.extras if extra.before == name)
            yield name, field
        yield from ((extra.name, extra.field) for extra in cls.extras if extra.before is None)

    @classmethod
    def from_options(cls, context: Context[Any], options: Options) -> Self:
        """Override this where one option bears on another."""
        return cls.model_validate(cls.found(context, options))

    @classmethod
    def found(cls, context: Context[Any], options: Options) -> dict[str, Any]:
        """The fields among some options, with ids in place of names."""
        values = {name: value for name, value in options.items() if name in cls.model_fields}
        for name, finds in _finders(cls):
            if isinstance(values.get(name), str):
                values[name] = finds.find(context, values[name])
            if name == field_with(cls, Role.ACTS) and context.battle and (units := _ids(values.get(name))):
                context = replace(context, acting_side=context.battle.unit(units[0]).seat)
        return values

    @property
    def acting_units(self) -> tuple[int, ...]:
        name = field_with(type(self), Role.ACTS)
        return _ids(getattr(self, name)) if name else ()

    @property
    def target_unit(self) -> int | None:
        name = field_with(type(self), Role.TARGET)
        target = getattr(self, name) if name else None
        return target if isinstance(target, int) else None

    @property
    def names_units(self) -> bool:
        return bool(self.acting_units) or self.target_unit is not None

    def given_to(self, *units: int) -> Self:
        """The same by other units. Most actions take exactly one."""
        name = field_with(type(self), Role.ACTS)
        if name is None:
            raise TypeError(f"No unit does a {type(self).__name__}.")
        if holds_several(type(self).model_fields[name]):
            return self.but(**{name: units})
        (unit,) = units
        return self.but(**{name: unit})

    def aimed_at(self, target: int) -> Self:
        name = field_with(type(self), Role.TARGET)
        if name is None:
            raise TypeError(f"A {type(self).__name__} has no target.")
        return self.but(**{name: target})


class Question(Declared):
    """A ruling that changes no game and needs none. An action that can be put in numbers alone is one of these too."""

    game: ClassVar[type[Battle[Any]] | None] = None
    """The one game that it belongs to, if any."""

    def is_question(self, context: Context[Any]) -> bool:
        """For one that is an action too: whether this is only asked, and not done."""
        return True

    @property
    def ends_in_a_roll(self) -> bool:
        return any(extra.name == "rolled" for extra in self.extras)

    @abstractmethod
    def answer(self, context: Context[Any], dice: Dice | None) -> Ruling:
        """With no dice it says what is needed."""


@cache
def _finders(model: type[Declared]) -> list[tuple[str, Finds]]:
    return [(name, finds) for name, field in model.model_fields.items() if (finds := marked(field, Finds))]


def _ids(value: object) -> tuple[int, ...]:
    """A field may hold nothing, or a kind of unit by name."""
    if isinstance(value, tuple):
        return value
    return (value,) if isinstance(value, int) else ()
