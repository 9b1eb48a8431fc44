"""Command distance in the air."""

from fractions import Fraction

from skyref_rules.chronopia import clauses, readings
from skyref_rules.core.numbers import inches, show
from skyref_rules.core.ruling import Referee, Ruling

VERTICAL = 3


def command(
    ref: Referee, altitude: Fraction, leader_altitude: Fraction, gap: Fraction | None = None, *, on_foot: bool = False
) -> Ruling:
    """`on_foot` says that both models are Earthbound, and so the two heights are elevations."""
    apart, limit = abs(altitude - leader_altitude), ref.number(readings.COMMAND_DISTANCE)
    if on_foot:
        ref.say("Neither is Airborne, so height is not tested.", clauses.COMMAND)
    elif apart > VERTICAL:
        nearest = leader_altitude + (VERTICAL if altitude > leader_altitude else -VERTICAL)
        ref.forbid(
            f"It is {show(apart)} from its leader's altitude, and {VERTICAL} is the most. "
            f"At {show(nearest)} it would be within that.",
            clauses.COMMAND,
        )
    else:
        ref.say(f"Vertically {show(apart)} apart, within {VERTICAL}.", clauses.COMMAND, readings.COMMAND_TESTS)
    if gap is None:
        ref.say(f"It must also be within {inches(limit)} across the table.", readings.COMMAND_DISTANCE)
    elif gap > limit:
        ref.forbid(
            f"It is {inches(gap)} from its leader across the table, and {inches(limit)} is the most.",
            *(() if on_foot else (clauses.COMMAND,)),
            readings.COMMAND_DISTANCE,
        )
    else:
        ref.say(f"Horizontally {inches(gap)} apart, within {inches(limit)}.", readings.COMMAND_DISTANCE)
    return ref.ruling("In command." if gap is not None else "In command, by altitude.", in_command=not ref.objects)
