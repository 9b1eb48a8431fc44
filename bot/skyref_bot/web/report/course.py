"""What only the positions can tell of a game's course: its boards, and its score."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from skyref_bot.web.report.log import Log
from skyref_bot.web.report.replay import Replay
from skyref_bot.web.report.steps import Reading, Step, steps_of
from skyref_rules.core.events import Placed
from skyref_rules.match.endings import score_of
from skyref_rules.position import Position


@dataclass
class Course:
    replay: Replay
    set_up_until: int = 1
    """The last entry of deployment."""
    scored: dict[tuple[int, int], Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    """By turn and seat. A correction counts in the turn of the entry that it corrects."""
    reopened_at: int | None = None
    """The last entry that took a result back."""


def course_of(log: Log, reading: Reading, positions: Iterable[tuple[int, Position]]) -> Course:
    course = Course(Replay(log, labels_every_step=reading.is_light))
    for turn, run in groupby(steps_of(log, reading, positions), lambda step: step.activation.turn):
        steps = list(run)
        for step in steps:
            _note_the_score(course, log, step)
            course.replay.add_step(step)
        if steps[0].entries[0] == 1:
            count = _steps_of_deployment(log, steps)
            deployed, steps = steps[count - 1], steps[count:]
            course.set_up_until = deployed.entries[-1]
            course.replay.add_deployment(deployed.after, [step.after for step in steps])
        if steps:
            course.replay.add_turn(turn, steps)
    return course


def _note_the_score(course: Course, log: Log, step: Step) -> None:
    last = step.entries[-1]
    turn = log[log.corrections.origin(last)].body["turn"]
    for sign, position in (1, step.after), (-1, step.before):
        for seat, total in enumerate(score_of(position.match, position.battle)[1]):
            course.scored[turn, seat] += sign * total
    if _has_result(step.before) and not _has_result(step.after):
        course.reopened_at = last


def _has_result(position: Position) -> bool:
    return position.match.result is not None and position.match.result.counts


def _steps_of_deployment(log: Log, steps: Sequence[Step]) -> int:
    """It ends with the last change to the table before any unit does more than be set down."""
    count = 1
    for place, step in enumerate(steps, 1):
        standing = [n for n in step.entries if all(each.kind != "Undone" for each in log.corrections.of(n))]
        if any(not (isinstance(event, Placed) and event.at) for n in standing for event in log.events(n)):
            break
        if standing and _layout(step.after) != _layout(step.before):
            count = place
    return count


def _layout(position: Position) -> object:
    return position.battle.board, position.battle.enlisted, position.match.invited, position.match.refereed
