"""Where Fantasy Triumph's flight rules are unclear, and what they leave to the rule book."""

from skyref_rules.core.basis import BaseGame, Reading, Setting
from skyref_rules.triumph import clauses

BOOK = "Triumph! rule book"

COMING_DOWN = Reading(
    "How close to the enemy may a stand come down?",
    "Strictly more than 4 MU from every enemy, the camp included.",
    "the rule says more than 4 MU; its example is loose",
    (clauses.UP_RETURN,),
)
NOT_BOTH = Reading(
    "How far does the ban on going Up and down in one turn reach?",
    "It holds for each stand, in each player-turn. Deploying Up is not a move, and combat can still force a stand Up.",
    "the limit is per stand, per player-turn",
    (clauses.UP,),
)
COST_OF_UP = Reading(
    "What does going Up or coming down cost?",
    "One move for each stand or group, plus the cost of being out of command where that applies. Forced "
    "moves are free. The designer later added 1 to it.",
    "it is one ordinary move",
    (clauses.UP_COST, clauses.UP_COMMAND, clauses.UP_RETURN),
    Setting("up-surcharge", "0", ("0", "1")),
)
HALF_CASUALTIES = Reading(
    "How are half casualties counted?",
    "Without rounding. Stands deployed or forced Up count too, and the total falls again when they return.",
    "no rounding is given",
    (clauses.UP_CASUALTIES,),
)
UP_FROM_COMBAT = Reading(
    "May a stand in combat go Up?",
    "Only if it could disengage.",
    "leaving a combat is disengaging",
    (clauses.UP, clauses.DISENGAGE),
)
MISSILE_LIST = Reading(
    "Do other troops with bows count as missile-equipped?",
    "No, the list is closed. Horse Bow counts only with Shower Shooting.",
    "the list of missile troops is closed",
    (clauses.MISSILE_TROOPS, clauses.ZOC, clauses.PASS_OVER, clauses.DISENGAGE),
)
SLOW_TERRAIN = Reading(
    "How much of a move do woods, a village or a wooded hill slow?",
    "All of it: if any part is there, the whole move is at the normal rate.",
    "the exception covers the whole move",
    (clauses.MOVE, clauses.TERRAIN),
)
IN_TERRAIN = Reading(
    "When is a stand on the board inside terrain?",
    "For shooting and combat, when the centre of its base is. A typed terrain overrides the board.",
    "the centre of the base decides",
    (clauses.LOS, clauses.TERRAIN),
)
SHOT_AT_MODIFIER = Reading(
    "Who takes the -1 when a flyer is shot at?",
    "The flyer, on its own combat factor, and only once.",
    "the −1 is for being shot at, and counts once",
    (clauses.SHOT_AT,),
)
BLOCKED_BY_TERRAIN = Reading(
    "What if terrain blocks an Open Order flyer's fall back?",
    "It goes Up.",
    "a blocked recoil never destroys an Open Order flyer",
    (clauses.RECOIL_OPEN,),
)
BACKING_INTO_A_FLYER = Reading(
    "What if a Close Order stand falls back into an Open Order flyer?",
    "The blocker goes Up, and neither is destroyed.",
    "an Open Order flyer never blocks a recoil",
    (clauses.RECOIL_BLOCKER, clauses.RECOIL_CLOSE),
)

NO_BONUS_FROM_ABOVE = Reading(
    "Does a flyer gain anything by attacking from above?",
    "No. The precis says that the advantage is smaller than it seems, and gives no modifier.",
    "the precis lists no bonus",
    (clauses.FROM_ABOVE,),
)
UNTYPED = Reading(
    "Is a stand with no troop type missile-equipped?",
    "No, until its type is listed.",
    "a gap in one list should not hold up the other side",
    (clauses.MISSILE_TROOPS,),
)

# Defaults. None was checked against the book, so each number is a setting.

COMMAND_DIE = BaseGame(
    "Command points are rolled on one d6.",
    BOOK,
    (clauses.UP_COST,),
    source="the publisher's forum, Meshwesh and Triumph_TTS",
    setting=Setting("command-die", "6", whole=range(2, 101)),
)
MOVE_COST = BaseGame(
    "A move costs 1 command point.",
    BOOK,
    (clauses.UP_COST,),
    source="the publisher's forum, Meshwesh and Triumph_TTS",
    setting=Setting("move-cost", "1", whole=range(21)),
)
OUT_OF_COMMAND = BaseGame(
    "A move out of command costs 1 more command point.",
    BOOK,
    (clauses.UP_COMMAND,),
    source="the publisher's forum, Meshwesh and Triumph_TTS",
    setting=Setting("out-of-command", "1", whole=range(21)),
)
ZOC_DEPTH = BaseGame(
    "A zone of control reaches 2 MU.",
    BOOK,
    (clauses.ZOC,),
    source="the publisher's forum, Meshwesh and Triumph_TTS",
    setting=Setting("zoc", "2"),
)
TABLE_WIDTH = BaseGame(
    "The table is 48 MU wide.",
    BOOK,
    (clauses.UP_RETURN,),
    source="the publisher's forum, Meshwesh and Triumph_TTS",
    setting=Setting("table-width", "48"),
)
TABLE_DEPTH = BaseGame(
    "The table is 32 MU deep.",
    BOOK,
    (clauses.UP_RETURN,),
    source="the publisher's forum, Meshwesh and Triumph_TTS",
    setting=Setting("table-depth", "32"),
)
BREAK_POINT = BaseGame(
    "An army breaks at 16 points of casualties if it has lost more than its enemy, checked as a player-turn ends.",
    BOOK,
    (clauses.UP_CASUALTIES,),
    source="inferred",
    setting=Setting("break-at", "16"),
)
CAMP_VALUE = BaseGame(
    "A sacked camp counts as 8 points of casualties.",
    BOOK,
    (clauses.CAMP,),
    source="inferred",
    setting=Setting("camp", "8", whole=range(101)),
)
TROOP_TABLE = BaseGame(
    "Each troop type's points, move and order.",
    BOOK,
    (clauses.FLIGHT, clauses.MOVE),
    source="Meshwesh and Triumph_TTS",
)
COMBAT_FACTORS = BaseGame(
    "Each troop type's combat factors, which /triumph combat shows. A stand's line can replace them: factors4/4/3.",
    BOOK,
    (clauses.SHOT_AT, clauses.TERRAIN, clauses.CAMP),
    source="Meshwesh and Triumph_TTS",
)
SHOOTING_RANGES = BaseGame(
    "Shooting reaches 3 MU, unless it is Artillery's. Firing arcs are not known.",
    BOOK,
    (clauses.LOS, clauses.SHOT_AT),
    source="Triumph_TTS and Meshwesh",
    setting=Setting("shooting-range", "3"),
)
COMMAND_RANGE = BaseGame(
    "The General's command reaches 16 MU. It is 8 in some cases, which are not known.",
    BOOK,
    (clauses.UP_COMMAND,),
    source="Triumph_TTS",
    setting=Setting("command-range", "16"),
)
FALL_BACK_DISTANCE = BaseGame(
    "A stand falls back by 1 depth of its own base.",
    BOOK,
    (clauses.RECOIL_OPEN, clauses.RECOIL_CLOSE),
    source="Triumph_TTS",
    setting=Setting("fall-back-depths", "1"),
)

# Gaps. We have no number for these, so the players look them up.

TERRAIN_PENALTIES = BaseGame(
    "What terrain does to a ground stand's move, and any combat penalty beyond that of difficult terrain.",
    BOOK,
    (clauses.TERRAIN,),
)
DISENGAGE_TEST = BaseGame(
    "How movement rates decide whether a stand can disengage.",
    BOOK,
    (clauses.DISENGAGE,),
)
PASSING_THROUGH = BaseGame(
    "Which stands may move through which, when they do not fly.",
    BOOK,
    (clauses.PASS_OVER,),
)
BATTLE_CARDS = BaseGame(
    "What Flight and the other battle cards cost, and what the others do.",
    BOOK,
    (clauses.FLIGHT,),
)
