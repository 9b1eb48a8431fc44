"""A question that has been typed in place of an order."""

import math
import re
from typing import Any

from skyref_rules.army.mentions import Mention, Names
from skyref_rules.core.errors import Unreadable
from skyref_rules.play.action import State

_ABOUT_SIGHT = re.compile(
    r"\W*(?:(?:can|could|does|do|is|are|has|have) .*\b(?:see|range|sight|los|reach|shot|cover)\b"
    r"|how (?:far|close)|(?:what'?s |what is )?(?:the )?(?:range|distance) (?:from|to|between)\b)",
    re.I,
)
_LONGEST = 200


def asked_about(text: str, state: State[Any]) -> tuple[Any, Any] | None:
    """The two units of `can the Bows see the Ogre?`. Of warbands, they are the two that are nearest each other."""
    if len(text) > _LONGEST or not _ABOUT_SIGHT.match(text):
        return None
    names, at = Names(state.battle, state.seat), 0
    named: list[list[Any]] = []
    for word in re.finditer(r"\w+", text):
        end = max(names.exact_end(text, word.start()), names.rough_end(text, word.start(), word.start() + 3))
        if word.start() >= at and end > word.start():
            try:
                named.append(names.units(Mention((text[word.start() : end],), every=True), own=not named))
            except Unreadable:
                continue
            at = end
    if len(named) != 2:
        return None
    spots = {unit.id: piece.centre for unit, piece in state.battle.placed()}
    pairs = [(one, other) for one in named[0] for other in named[1] if {one.id, other.id} <= spots.keys()]
    return min(pairs, key=lambda pair: math.dist(spots[pair[0].id], spots[pair[1].id]), default=None)
