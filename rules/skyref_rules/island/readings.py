"""Where Monster Island's flight rules are unclear, and what they leave to the rule book."""

from skyref_rules.core.basis import BaseGame, Reading, Setting
from skyref_rules.island import clauses

BOOK = "Monster Island rule book"

FRONT_ARC = Reading(
    "Where do the 180 degrees lie?",
    "90 degrees to either side of the facing, the edges included. Bearings wrap round at 360.",
    "180 degrees to each side would be no limit at all",
    (clauses.ARC,),
)
BETWEEN_CENTRES = Reading(
    "How is a target's bearing measured on the board?",
    "From the centre of one base to the centre of the other.",
    "the text does not say which part of a base counts",
    (clauses.ARC,),
)
EXACT_THIRD = Reading(
    "How is the minimum move of a third measured?",
    "Exactly, without rounding, along the path flown.",
    "no rounding is given",
    (clauses.MINIMUM_MOVE,),
)
HOVER_EXEMPT = Reading(
    "Must an Entity with Hover move a third?",
    "No.",
    "Hover allows any speed up to the maximum",
    (clauses.MINIMUM_MOVE, clauses.HOVER),
)
SHORT_MOVE = Reading(
    "What happens to a move that is too short?",
    "It is refused, unless the player says that the Entity could not go further. Then it rams what is in "
    "the way, or falls if nothing is, and moves no more in that turn.",
    "only a flyer that cannot move rams or falls",
    (clauses.MINIMUM_MOVE,),
)
IN_THE_WAY = Reading(
    "What is in a flyer's way on the board?",
    "Nothing, unless its player says that it is flying low or is blocked. Then it stops at the first building, "
    "wall or base on its path, and rams it if that leaves it short of its minimum.",
    "the board keeps no altitudes for this game",
    (clauses.MINIMUM_MOVE,),
)
COUNTING_TURNS = Reading(
    "How are turns counted?",
    'Each needs a fresh 2" of straight flight before it, and two turns of 45 degrees are two turns. The '
    "allowance is for the whole game turn, however many commands it takes.",
    'each change of heading is a turn, with its own 2"',
    (clauses.TURNING, clauses.MANEUVERABLE),
)
NO_STACKING = Reading(
    "Can Highly Maneuverable be taken twice?",
    "No, it does not stack.",
    "the power sets the Maneuver Value to 2",
    (clauses.MANEUVERABLE,),
)
FREE_HOVER = Reading(
    "Does anything else have Hover free?",
    "No, the list is closed.",
    "the list of units with free Hover is closed",
    (clauses.HOVER,),
)
ENTITY_COSTS = Reading(
    "What do the flyers cost before powers?",
    "A Fighter Jet costs 4 and an Attack Helicopter 7, as stated. A Scout Saucer's 4 is inferred from its "
    "costing 6 with Hover.",
    "worked back from its cost with Hover",
    (clauses.SCOPE, clauses.MANEUVERABLE, clauses.HOVER),
)

USING_FLIGHT = Reading(
    "When is an Entity using Flight?",
    "Whenever it has the power, unless it moves on foot in that turn. Then it owes no minimum, and has no arc.",
    "the limits are on Entities that are using the Flight power",
    (clauses.MINIMUM_MOVE, clauses.ARC),
)
ON_FOOT = Reading(
    "What stops a move on foot?",
    "An enemy on the ground, a building, or a wall taller than the Entity. The setting is that height, in inches.",
    "the house rules leave moves on foot alone",
    (clauses.TURNING,),
    Setting("entity-height", "2"),
)
TURN_ORDER = Reading(
    "How does a refereed turn run?",
    "Each player in seat order. An Entity moves once and attacks once, in either order. A player with no Entity "
    "left is passed over.",
    "the book's initiative is not known to us",
    (clauses.MINIMUM_MOVE,),
)

# Defaults that were not checked against the book.

TO_HIT = BaseGame(
    "An attack hits if 3d6 plus Reflexes equals or beats the target's Evade.",
    BOOK,
    (clauses.ARC,),
    source="reviews",
    setting=Setting("to-hit-dice", "3", whole=range(1, 21)),
)

DAMAGE = BaseGame(
    "A hit does the attack's d6s, less the target's Toughness, off its Life.",
    BOOK,
    (clauses.ARC,),
    source="reviews",
    setting=Setting("toughness", "subtracts", ("subtracts", "ignored")),
)
TOP_SPEED = BaseGame(
    "In a turn an Entity flies at most its Flight score, or walks at most its Move.",
    BOOK,
    (clauses.MINIMUM_MOVE,),
    source="inferred from the house rules",
)

# Gaps. We have no number for these, so the players look them up.

RAMMING = BaseGame(
    "The damage from a ram.",
    BOOK,
    (clauses.MINIMUM_MOVE,),
)
FALLING = BaseGame(
    "The damage from a fall.",
    BOOK,
    (clauses.MINIMUM_MOVE,),
)
RANGES = BaseGame(
    "The range of each attack, altitude, and the dice for initiative.",
    BOOK,
    (clauses.ARC,),
)
FLIGHT_POWER = BaseGame(
    "What the Flight power costs, and each Entity's Flight score and other stats.",
    BOOK,
    (clauses.SCOPE,),
)
