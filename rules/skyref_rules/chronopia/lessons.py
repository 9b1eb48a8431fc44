"""What a first game of Chronopia coaches. Of those that can be tried now, the first here is the one given."""

from collections.abc import Sequence

from skyref_rules.chronopia import clauses, words
from skyref_rules.chronopia.model import Model
from skyref_rules.coaching.lesson import Lesson, has_attacked, has_moved
from skyref_rules.core.events import Event
from skyref_rules.league import clauses as league_clauses


def _is_on_wait(events: Sequence[Event], models: Sequence[Model]) -> bool:
    return any(model.waiting for model in models)


_SWOOPS = (
    "swoop {enemy}",
    "move toward {enemy}, swoop {enemy}",
    "move toward {enemy}, swoop {enemy} at a run",
)

LESSONS = (
    Lesson("move", words.try_a_move, has_moved, ("move toward {enemy}",)),
    Lesson("swoop", words.try_a_swoop, has_attacked("swoop"), _SWOOPS, clauses.SWOOP),
    Lesson("shoot", words.try_a_shot, has_attacked("shot"), ("aim, shoot {enemy}", "shoot {enemy}")),
    Lesson("charge", words.try_a_charge, has_attacked("charge"), ("charge {enemy}",)),
    Lesson("wait", words.try_a_wait, _is_on_wait, ("wait",), league_clauses.WAIT),
)
