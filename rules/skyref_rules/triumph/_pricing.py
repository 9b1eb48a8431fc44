"""Points that a player types for listed stands."""

from collections.abc import Sequence
from fractions import Fraction

from skyref_rules.army.unit import names
from skyref_rules.core.ruling import Referee
from skyref_rules.play.action import State
from skyref_rules.triumph.battle import Triumph
from skyref_rules.triumph.casualties import in_points
from skyref_rules.triumph.stand import Stand


def agree_on_points(ref: Referee, state: State[Triumph], stands: Sequence[Stand], points: Fraction | None) -> None:
    """Once play has begun, the score rests on a stand's points, so nobody changes or fills them in alone."""
    if points is None or not state.match.begun:
        return
    repriced = [stand for stand in stands if stand.unpriced]
    repriced = repriced or [stand for stand in stands if stand.worth(ref) != points]
    if repriced:
        each = " each" if len(repriced) > 1 else ""
        state.need_agreement(ref, f"counting {names(repriced)} as {in_points(points)}{each}, which is not as listed")
