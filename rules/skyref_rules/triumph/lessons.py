"""What a first game of Fantasy Triumph coaches. Of those that can be tried now, the first here is the one given."""

from collections.abc import Iterable, Sequence

from skyref_rules.board.state import show_point
from skyref_rules.coaching.lesson import Lesson, has_attacked, has_moved
from skyref_rules.core.events import Event, Placed
from skyref_rules.play.action import State
from skyref_rules.triumph import clauses, words
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.landings import landings
from skyref_rules.triumph.stand import Stand


def _has_gone_up(events: Sequence[Event], stands: Sequence[Stand]) -> bool:
    lifted = {event.unit for event in events if isinstance(event, Placed)}
    return any(stand.up and stand.id in lifted for stand in stands)


def _has_come_down(events: Sequence[Event], stands: Sequence[Stand]) -> bool:
    return any(stand.went == "down" for stand in stands)


class _ComingDown(Lesson):
    def ways(self, state: State[Triumph], units: Sequence[Stand], enemy: str) -> Iterable[str]:
        for landing in landings(state.battle, units) if units[0].up else ():
            yield f"down at {show_point(landing.at)} facing {landing.facing}"


LESSONS = (
    Lesson("move", words.try_a_move, has_moved, ("forward",)),
    _ComingDown("down", words.try_coming_down, _has_come_down, clause=clauses.UP_RETURN),
    Lesson("up", words.try_going_up, _has_gone_up, ("up",), clauses.UP),
    Lesson("fight", words.try_a_fight, has_attacked("combat"), ("fight", "contact {enemy}, fight")),
    Lesson("shoot", words.try_a_shot, has_attacked("shot"), ("shoot {enemy}",)),
)
