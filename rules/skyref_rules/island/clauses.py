"""Monster Island's house rules for flight, clause by clause, in our own words."""

from skyref_rules.core.basis import Clause
from skyref_rules.core.documents import ISLAND

SCOPE = Clause(
    "island.scope",
    ISLAND,
    "Introduction",
    "Why the flight house rules exist",
    "Flyers used to move as far as they liked and turn freely, which was fine until Invasion of Monster "
    "Island added Fighter Jets and Saucers. Saucers outdo most Human ground units for fewer points, and a "
    "4-point Fighter Jet turned as well as a 7-point Attack Helicopter, with better Evade and speed. These "
    "recommended changes cover all units and monsters, together called Entities. The Flight power costs "
    "what it did.",
)
MINIMUM_MOVE = Clause(
    "island.minimum-move",
    ISLAND,
    "Flight changes",
    "Flyers must move a third of their Flight",
    "Each turn, an Entity using Flight has to cover a third or more of its full Flight score. If it "
    "cannot, it has either rammed whatever was in its way or fallen from the altitude it was at.",
)
TURNING = Clause(
    "island.turning",
    ISLAND,
    "Flight changes",
    "Turning in flight (Maneuver Value)",
    "Every flying Entity has Maneuver Value (MV) 1: in flight it can turn once each game turn, by 90 "
    'degrees at most, and has to fly 2" or more straight ahead first. Other kinds of movement are '
    "unaffected and do not use the Maneuver Value.",
)
ARC = Clause(
    "island.arc",
    ISLAND,
    "Flight changes",
    "A flyer's arc of attack",
    "Unless it has Hover, a flying Entity can attack only targets within 180 degrees of the way it faces.",
)
MANEUVERABLE = Clause(
    "island.maneuverable",
    ISLAND,
    "New Powers for Flying Entities",
    "Highly Maneuverable",
    "For 1 point, this power raises the Maneuver Value to 2: a second turn of at most 90 degrees in each "
    'game turn, again after flying 2" or more straight ahead. A Fighter with it costs 5 points and can '
    "make two 90-degree turns.",
)
HOVER = Clause(
    "island.hover",
    ISLAND,
    "New Powers for Flying Entities",
    "Hover",
    "For 2 points, this power lets an Entity fly as slowly as it likes, up to its top speed, and turn any "
    "way, any number of times. These have it free: Attack Helicopters, Transport Helicopters, Jetpack "
    "Troopers, Flying Tanks, Mother Ships. A Scout Saucer that buys it costs 6 points.",
)
