"""The search terms for Monster Island's flight rules. `core.cues` says how they are written."""

from skyref_rules.core.cues import Cues
from skyref_rules.island import _gaps, _glossary, readings

_CLAUSES = {
    "island.scope": """why flight/flyer/house-rule changed, why jet/helicopter, jet helicopter cost,
        flight cost changed/same/still/more, entity meaning, house-rule monster/jet,
        flight power cost changed/same/still, why house-rule, flyer monster model/vehicle, entity,
        flight cost changed island, flight/flyer house-rule/changed island, flyer island list/cover/affect,
        flyer monster/island house-rule/changed/affect, flight cost house-rule,
        flight cost go-up/changed house-rule""",
    "island.minimum-move": """minimum jet/flyer/monster, stationary jet/flyer/monster -helicopter -hover,
        third, third move/flight, minimum move/range jet/flyer/monster, slow jet/monster, stall,
        jet/monster block move, minimum block/fall/ram/crash, jet/monster fall/ram/crash, jet flight move,
        jet/monster fall sky/why/stationary, minimum jet/monster block/terrain, minimum jet/monster turn,
        jet/monster move -steer -hover -maneuverable -arc -earthbound -first,
        jet/monster move/fly inch less/short, jet stationary airborne/flyer""",
    "island.turning": """steer, steer jet/flyer/monster, turn straight, steer straight, maneuver value,
        turn jet/monster amount/limit, turn 180, steer amount/limit, turn/steer straight inch, turn jet,
        jet/monster mv meaning, turn/steer inch first, how-many-turns jet/flyer/monster, steer ground monster,
        jet/monster 180 -attack -shoot, 45 turn jet/monster/flyer, 45 degree turn,
        jet/monster steer move first/end/start""",
    "island.arc": """arc attack/shoot/shot-at, arc attack/shoot/shot-at jet/flyer/monster/helicopter,
        arc jet/monster, arc hover, arc attack/shoot hover, 180 front/arc,
        jet/monster/hover/flyer attack/shoot forward/ahead/straight,
        hover attack/shoot forward/ahead/arc flyer, jet shoot/attack direction""",
    "island.maneuverable": """maneuverable, maneuverable cost/steer/turn/effect/jet, turn-twice,
        steer/turn extra/second/additional/two/2/double/more cost/power/upgrade, maneuverable straight turn,
        steer/turn extra/second/additional/two/2/double jet/flyer/monster -45, maneuverable jet cost,
        maneuverable stack/double, turn/steer upgrade/power/ability jet/monster/flyer,
        turn/steer again jet/monster""",
    "island.hover": """hover, helicopter, hover cost/list/effect/helicopter/jet/steer, hover helicopter cost,
        helicopter/hover stationary/minimum/steer/slow/third/turn, hover jet cost,
        helicopter/hover minimum/stationary move/third""",
}

_COMMANDS = {
    "/maneuver": "island.minimum-move island.turning island.maneuverable island.hover",
    "/island arc": "island.arc",
}

CUES = Cues(
    clauses=_CLAUSES,
    commands=_COMMANDS,
    glossary=_glossary.GLOSSARY,
    gaps=_gaps.GAPS,
    giveaways=_glossary.GIVEAWAYS,
    implied=("island", "jet"),
    book=readings.BOOK,
)
