"""What players ask about Fantasy Triumph that the documents do not answer."""

from skyref_rules.core.cues import GapsIn
from skyref_rules.triumph import readings

_gap = GapsIn("triumph", readings.BOOK)

GAPS = (
    _gap.noted(
        readings.BREAK_POINT,
        "when an army breaks",
        """break army -off-map -up, break-point -off-map -up,
        break/casualty amount army/cost -off-map -up -vp, break amount cost army, triumph win,
        break-point amount/army -off-map""",
    ),
    _gap.noted(
        readings.CAMP_VALUE,
        "what a camp is worth or how it defends",
        """camp cost/casualty/vp/size/factor -off-map -penalty, camp cost/casualty/vp amount -off-map,
        camp deploy/fortified -return -off-map, camp win/break game/army -off-map -return,
        camp worth amount -off-map, camp sack worth/point/casualty -off-map""",
    ),
    _gap.noted(
        readings.COMMAND_DIE,
        "how command points are gained",
        "pips -off-map -up -go-up -group -return, pips amount/dice/turn -off-map -up -go-up -group -return",
    ),
    _gap.noted(
        readings.COMMAND_RANGE,
        "the General's command on the map",
        """general command/range -off-map -up -altitude -warband, general kill/bonus -off-map -up,
        command mu/triumph -off-map -up""",
    ),
    _gap.noted(
        readings.ZOC_DEPTH,
        "zones of control, apart from how flyers treat them",
        """zoc mu/amount/size/deep/wide/range/extend -flyer -ignore, mu inch/mm/cm/meaning/width/size/big,
        mu amount -flyer -off-map -return -move""",
    ),
    _gap.noted(
        readings.TROOP_TABLE,
        "each troop type's cost and move",
        """troop-type/missile cost -off-map -up -vp -kill -long-range,
        troop-type/missile move amount/mu/base/rate -flyer -disengage -pass -zoc, base width/depth/size/mm,
        troop-type/missile move shoot -flyer""",
    ),
    _gap.noted(
        readings.COMBAT_FACTORS,
        "combat factors and results",
        """factor troop-type/missile/spear -rough -village -woods,
        troop-type troop-type/spear/missile melee/kill/win/against -flyer -pass -disengage -zoc -recoil,
        overlap/shatter/pursue/pursuit/doubled/support,
        flank melee/attack/modifier -jet -monster -hover -shoot,
        factor -camp -rough -village -woods -shoot -shot-at,
        factor flyer -camp -rough -village -woods -shoot -shot-at -terrain,
        troop-type woods/rough/village modifier -flyer""",
    ),
    _gap.noted(
        readings.SHOOTING_RANGES,
        "shooting ranges",
        """missile range mu/triumph/amount -flyer -altitude -penalty -return,
        artillery/bow-levy/pavisier/war-wagon/shooters range -flyer""",
    ),
    _gap.noted(
        readings.FALL_BACK_DISTANCE,
        "how far a stand falls back",
        "recoil how-far/mu/range/depth, recoil/evade how-far -flyer",
    ),
    _gap.noted(
        readings.BATTLE_CARDS,
        "battle cards, apart from what Flight does",
        """flight/flyer cost card/stand/triumph/army -off-map -up -go-up -pips -return -casualty,
        battle card -flyer -missile, shower/shower-shooting what-does/cost -flyer, hero/terror triumph""",
    ),
    _gap.noted(
        readings.DISENGAGE_TEST,
        "how stands that do not fly disengage",
        "disengage troop-type/missile normal/non-flying -flyer, disengage troop-type -flyer -missile",
    ),
    _gap.base_game(
        "moving stands that do not fly",
        """ground/troop-type pass friend -flyer, group move normal/limit/steer -flyer -off-map,
        troop-type/spear move/pass woods/rough/village -flyer -double -zoc -earthbound""",
    ),
    _gap.base_game(
        "setting up a battle",
        "terrain place/deploy/generate/choose/pick -flyer -altitude, table/board/map size/big triumph/mu",
    ),
)
