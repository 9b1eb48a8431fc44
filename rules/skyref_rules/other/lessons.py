"""What a first game by the generic rules coaches. Of those that can be tried now, the first here is the one given."""

from skyref_rules.coaching.lesson import Lesson, has_attacked, has_moved
from skyref_rules.other import words

LESSONS = (
    Lesson("move", words.try_a_move, has_moved, ("move toward {enemy}",)),
    Lesson("attack", words.try_an_attack, has_attacked(), ("shoot {enemy}", "attack {enemy}")),
)
