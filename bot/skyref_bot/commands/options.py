"""The kinds of value that options hold. Numbers are text options, so they can be read as people type them."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from pydantic import PlainValidator

from skyref_bot.calls.spec import As
from skyref_bot.commands import completion
from skyref_rules.board import reading
from skyref_rules.board.state import Point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.numbers import read_measure, read_whole
from skyref_rules.dice.faces import read_faces


def reads(reader: Callable[[str], Any]) -> PlainValidator:
    return PlainValidator(lambda value: reader(str(value)))


def whole(least: int, most: int) -> PlainValidator:
    return reads(partial(read_whole, least=least, most=most))


def up_to(most: int) -> PlainValidator:
    def check(text: str) -> str:
        if len(text) > most:
            raise Unreadable(f"it is {len(text)} characters long, and the limit is {most}.")
        return text

    return reads(check)


Measure = Annotated[Fraction, reads(read_measure)]
Whole = Annotated[int, reads(read_whole)]
Modifier = Annotated[int, whole(-99, 99)]
Rating = Annotated[int, whole(0, 99)]
Size = Annotated[int, whole(1, 99)]
Count = Annotated[int, whole(1, 1_000_000)]
Faces = Annotated[list[int], reads(read_faces)]
Name = Annotated[str, up_to(60)]
Sentence = Annotated[str, up_to(300)]
Spot = Annotated[Point, reads(reading.read_point)]
Path = Annotated[tuple[Point, ...], reads(reading.read_path)]
Facing = Annotated[Fraction, reads(reading.read_facing)]
FileText = Annotated[str, As("file")]

Unit = Annotated[str, As(completes=completion.units("any"))]
OwnUnit = Annotated[str, As(completes=completion.units("own"))]
EnemyUnit = Annotated[str, As(completes=completion.units("enemy"))]
Units = Annotated[str, As(completes=completion.units("any", several=True))]
OwnUnits = Annotated[str, As(completes=completion.units("own", several=True))]

ROLLED = "The faces of real dice, in the order they are needed"
MODIFIER = "Any other modifier to the number needed"
GAME_NUMBER = "The game's number, if it is not this channel's latest"
