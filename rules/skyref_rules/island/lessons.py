"""What a first game of Monster Island coaches. Of those that can be tried now, the first here is the one given."""

from collections.abc import Sequence

from skyref_rules.coaching.lesson import Lesson, has_attacked, has_moved
from skyref_rules.core.events import Event
from skyref_rules.island import clauses, words
from skyref_rules.island.entity import Entity


def _has_flown(events: Sequence[Event], entities: Sequence[Entity]) -> bool:
    return has_moved(events, [entity for entity in entities if entity.flown.distance])


def _has_walked(events: Sequence[Event], entities: Sequence[Entity]) -> bool:
    return has_moved(events, [entity for entity in entities if not entity.flies])


LESSONS = (
    Lesson("walk", words.try_a_walk, _has_walked, ("move toward {enemy}",)),
    Lesson("fly", words.try_a_flight, _has_flown, ("fly toward {enemy}",), clauses.MINIMUM_MOVE),
    Lesson("attack", words.try_an_attack, has_attacked(), ("shoot {enemy}", "attack {enemy}")),
)
