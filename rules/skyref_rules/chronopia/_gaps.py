"""What players ask about Chronopia that the documents do not answer."""

from skyref_rules.chronopia import readings
from skyref_rules.core.cues import GapsIn
from skyref_rules.league import readings as league

_gap = GapsIn("chronopia", readings.BOOK)

GAPS = (
    _gap.noted(
        readings.FALLING,
        "the damage from a fall",
        """fall damage/wound, fall damage/wound amount/altitude/inch, fall damage/wound amount ld/crash,
        fall damage ld/crash/flyer, fall building/cliff/ledge/wall -crash -pushed, fall page/59,
        drop/descend altitude damage/wound -dive -swoop -charge -rocks -bonus,
        flyer kill fall/land/body/corpse -crash -off-map, fall kill/armour/modifier -crash -ld""",
    ),
    _gap.noted(
        readings.RUNNING,
        "how far a run goes or what it costs",
        "run amount/range/multiplier/inch, run amount/range/multiplier flyer/move, run shoot/ground -flyer",
    ),
    _gap.noted(
        readings.CHARGING,
        "the ordinary charge rules",
        """charge bonus/modifier/range -flyer -dive -swoop -air-to-air -wait,
        charge normal/standard/basic/regular/base bonus/modifier/damage -dive -swoop -air-to-air -plus-2,
        charge sight/rough/fail -flyer -wait -counter-charge""",
    ),
    _gap.noted(
        readings.AIMING_AND_SPOTTING,
        "what aiming gives or how spotting works",
        """aim bonus/modifier amount, spot-check effect/amount/range/modifier -flyer,
        stealth/invisible/camouflage/ambush/infiltrate,
        hide/hiding effect -terrain -woods -cover -flyer -model,
        aim modifier/effect/amount -flyer -airborne""",
    ),
    _gap.noted(
        readings.MORALE_RULES,
        "how morale works",
        "morale test/fail/effect/trigger/casualty/warband -flyer, rally -flyer, fear/terror/dread -flyer",
    ),
    _gap.noted(
        readings.DEPLOYMENT_RULES,
        "the ordinary deployment rules",
        "deploy zone/edge/deep, deploy who first, table/board/map size/wide/dimensions",
    ),
    _gap.noted(
        readings.GROUND_MOVEMENT,
        "ordinary movement on the ground",
        """rough move/slow/cost -flyer -earthbound -pass, swim/prone/crouch/kneel,
        climb wall/ladder/cliff/rope/stairs -flyer -altitude, jump gap/range/amount -flyer""",
    ),
    _gap.noted(
        readings.COMMAND_DISTANCE,
        "the ordinary command distance",
        """command-distance/command-range/command-radius normal/standard/base/ground/regular inch/amount,
        command-distance/command-range/command-radius -flyer -altitude -off-map""",
    ),
    _gap.noted(
        readings.OUT_OF_COMMAND,
        "being out of command, or losing a leader",
        "out-of-command/ooc effect/penalty -off-map -up -altitude, leader kill -off-map -hail -vp",
    ),
    _gap.noted(
        readings.MODEL_STATS,
        "models' costs and stats, apart from flyers' MV",
        """named cost/armour -vp -climb -descend -swoop -crash -take-off -land -kill, named wound amount -vp,
        named ld/sz/weapon/damage stat, big/goblin/spear cost/stat amount -vp -wound -kill -flyer,
        named cost amount -vp -climb -descend -kill, ogre/troll/goblin/interrupt stat/cost -vp -kill -wound,
        weapon/sword/axe/bow/crossbow damage -swoop -dive -charge -crash,
        named ld/sz -crash -swat -altitude -attack -hail -morale, named cc/rc/ar/def/st stat""",
    ),
    _gap.noted(
        readings.ARMOUR_TEST,
        "armour tests",
        "armour -who -opponent -roller, armour test/effect/modifier/damage -who -opponent, shield/parry",
    ),
    _gap.noted(
        readings.D20_TEST,
        "how tests and attacks are rolled",
        """crit/critical/fumble/nat/natural, roll 1/20/under -who -hail -crash -opponent,
        melee effect/resolve -flyer -swoop -wait -air-to-air -off-map -camp -hover""",
    ),
    _gap.noted(
        league.COVER_MODIFIERS,
        "the modifiers for cover",
        """cover/soft modifier -elevated -altitude -close -near, soft modifier amount/shoot/effect,
        cover modifier amount, soft armour, soft give/worth modifier/amount""",
    ),
    _gap.noted(
        league.RANGE_BANDS,
        "weapons' ranges",
        """bow/crossbow/longbow/weapon/javelin/xbow range -flyer -altitude -penalty -air-to-air -pre-measure,
        range band/bands/short/medium -altitude, long-range inch/deploy -penalty""",
    ),
    _gap.noted(
        league.BRACE,
        "what Bracing does",
        "brace damage/bonus/modifier, brace damage/bonus/modifier amount, brace what-does -charge -swoop",
    ),
    _gap.noted(
        league.DIVE_FOR_COVER,
        "how Diving for Cover is resolved",
        "dive-for-cover test/modifier/inch/how-far",
    ),
    _gap.noted(
        league.COUNTER_CHARGE,
        "how a Counter-charge is resolved",
        "counter-charge bonus/modifier/how-far/damage -flyer, counter-charge attack first",
    ),
    _gap.noted(
        league.HAIL_EFFECT,
        "what a Hail of Arrows does",
        "hail damage/template/range/scatter/area -ld -pre-measure, hail amount/minimum missile",
    ),
    _gap.base_game(
        "magic",
        """spell -crash -terrain -wait -dive-for-cover -interrupt -fall,
        spell flyer/range/cost/test/list/amount -crash -terrain -wait -dive-for-cover -interrupt -fall,
        spell interrupt -wait -announce -12 -inch""",
    ),
    _gap.base_game(
        "initiative, activations and actions",
        """initiative -interrupt, who first turn/move/activate -interrupt -dice,
        how-many action -climb -descend -take-off -land -altitude -swoop -hail, turn sequence/phase/order,
        who first island/triumph move/turn""",
    ),
    _gap.base_game(
        "building an army",
        """army build/composition/limit/size/list -off-map -public -break -report,
        army cost amount -off-map -break,
        warband size/limit/minimum/how-many -altitude -command -spread -hail -wait,
        cost limit game/league/army, how-many flyer army/field/bring, cost limit league/sanction,
        cost how-many/size game/sanction -vp -kill -wound -break,
        best/tactics/strategy army/list/faction -standings -rematch, faction/race/mercenary,
        firstborn/blackblood/stygian/dwarf/elf/devout army/list/best""",
    ),
    _gap.base_game(
        "special abilities",
        """poison/regenerate/regeneration/berserk/frenzy/heal/stun/sweep/net/entangle effect/flyer,
        poison/regenerate/regeneration/berserk/frenzy/heal/undead/stun/sweep/net/entangle""",
    ),
    _gap.base_game(
        "ordinary close combat",
        """shoot melee -flyer -wait -off-map -swoop, outnumber/gang/backstab,
        free/parting attack disengage/leave, melee/attack behind/flank bonus -flyer -shoot,
        disengage/leave/walk melee -flyer -missile -troop-type, friendly fire""",
    ),
    _gap.base_game(
        "templates, apart from their effect on a model on Wait",
        "template -wait -dive-for-cover -hail, template flyer/altitude/size/scatter -wait -dive-for-cover",
    ),
    _gap.base_game(
        "weather, darkness and scenarios",
        """weather/rain/fog/night/darkness/snow/wind -crash -terrain -hail, scenario/mission/campaign/siege,
        weather/rain/fog/night/darkness/snow/wind flyer/sight/shoot -crash -terrain,
        flyer capture/hold/contest/claim/grab/score objective""",
    ),
    _gap.base_game(
        "carrying models, or what becomes of a rider",
        """flyer carry/lift/pick/tow/ferry/transport model/friend/enemy -rocks -helicopter, dismount,
        rider kill/fall/shot-at/separately -swoop, rider rider kill/fall/shot-at -swoop,
        rider jump/off/leave -swoop""",
    ),
)
