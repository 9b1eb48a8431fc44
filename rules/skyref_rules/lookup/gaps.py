"""What players ask that the documents do not answer.

These compete with the clauses for a question. "How much damage is a fall?" shares most of its words with
the clause on crashing, and only knowing the gap keeps that clause from being given as the answer.
"""

from dataclasses import dataclass

from skyref_rules.chronopia import readings as chronopia
from skyref_rules.core.basis import BaseGame
from skyref_rules.island import readings as island
from skyref_rules.league import readings as league
from skyref_rules.triumph import readings as triumph


@dataclass(frozen=True)
class Gap:
    """`subject` ends the sentence "The documents do not cover ...". `cues` are written like a clause's."""

    subject: str
    cues: str
    system: str | None
    note: BaseGame | None = None


BOOKS = {"chronopia": chronopia.BOOK, "triumph": triumph.BOOK, "island": island.BOOK}


def _noted(system: str, note: BaseGame, subject: str, cues: str) -> Gap:
    """A gap that a clause runs into, so that the rule book already has a note on it."""
    return Gap(subject, cues, system, note)


def _base_game(system: str, subject: str, cues: str) -> Gap:
    """A part of the base game that no clause touches."""
    return Gap(subject, cues, system, BaseGame(f"Any rules for {subject}.", BOOKS[system], ()))


_CHRONOPIA = (
    _noted(
        "chronopia",
        chronopia.FALLING,
        "the damage from a fall",
        """fall damage/wound, fall damage/wound amount/altitude/inch, fall damage/wound amount ld/crash,
        fall damage ld/crash/flyer, fall building/cliff/ledge/wall -crash -pushed, fall page/59,
        drop/descend altitude damage/wound -dive -swoop -charge -rocks -bonus,
        flyer kill fall/land/body/corpse -crash -off-map, fall kill/armour/modifier -crash -ld""",
    ),
    _noted(
        "chronopia",
        chronopia.RUNNING,
        "how far a run goes or what it costs",
        "run amount/range/multiplier/inch, run amount/range/multiplier flyer/move, run shoot/ground -flyer",
    ),
    _noted(
        "chronopia",
        chronopia.CHARGING,
        "the ordinary charge rules",
        """charge bonus/modifier/range -flyer -dive -swoop -air-to-air -wait,
        charge normal/standard/basic/regular/base bonus/modifier/damage -dive -swoop -air-to-air -plus-2,
        charge sight/rough/fail -flyer -wait -counter-charge""",
    ),
    _noted(
        "chronopia",
        chronopia.AIMING_AND_SPOTTING,
        "what aiming gives or how spotting works",
        """aim bonus/modifier amount, spot-check effect/amount/range/modifier -flyer,
        stealth/invisible/camouflage/ambush/infiltrate,
        hide/hiding effect -terrain -woods -cover -flyer -model,
        aim modifier/effect/amount -flyer -airborne""",
    ),
    _noted(
        "chronopia",
        chronopia.MORALE_RULES,
        "how morale works",
        "morale test/fail/effect/trigger/casualty/warband -flyer, rally -flyer, fear/terror/dread -flyer",
    ),
    _noted(
        "chronopia",
        chronopia.DEPLOYMENT_RULES,
        "the ordinary deployment rules",
        "deploy zone/edge/deep, deploy who first, table/board/map size/wide/dimensions",
    ),
    _noted(
        "chronopia",
        chronopia.GROUND_MOVEMENT,
        "ordinary movement on the ground",
        """rough move/slow/cost -flyer -earthbound -pass, swim/prone/crouch/kneel,
        climb wall/ladder/cliff/rope/stairs -flyer -altitude, jump gap/range/amount -flyer""",
    ),
    _noted(
        "chronopia",
        chronopia.COMMAND_DISTANCE,
        "the ordinary command distance",
        """command-distance/command-range/command-radius normal/standard/base/ground/regular inch/amount,
        command-distance/command-range/command-radius -flyer -altitude -off-map""",
    ),
    _noted(
        "chronopia",
        chronopia.OUT_OF_COMMAND,
        "being out of command, or losing a leader",
        "out-of-command/ooc effect/penalty -off-map -up -altitude, leader kill -off-map -hail -vp",
    ),
    _noted(
        "chronopia",
        chronopia.MODEL_STATS,
        "models' costs and stats, apart from flyers' MV",
        """named cost/armour -vp -climb -descend -swoop -crash -take-off -land -kill, named wound amount -vp,
        named ld/sz/weapon/damage stat, big/goblin/spear cost/stat amount -vp -wound -kill -flyer,
        named cost amount -vp -climb -descend -kill, ogre/troll/goblin/interrupt stat/cost -vp -kill -wound,
        weapon/sword/axe/bow/crossbow damage -swoop -dive -charge -crash,
        named ld/sz -crash -swat -altitude -attack -hail -morale, named cc/rc/ar/def/st stat""",
    ),
    _noted(
        "chronopia",
        chronopia.ARMOUR_TEST,
        "armour tests",
        "armour -who -opponent -roller, armour test/effect/modifier/damage -who -opponent, shield/parry",
    ),
    _noted(
        "chronopia",
        chronopia.D20_TEST,
        "how tests and attacks are rolled",
        """crit/critical/fumble/nat/natural, roll 1/20/under -who -hail -crash -opponent,
        melee effect/resolve -flyer -swoop -wait -air-to-air -off-map -camp -hover""",
    ),
    _noted(
        "chronopia",
        league.COVER_MODIFIERS,
        "the modifiers for cover",
        """cover/soft modifier -elevated -altitude -close -near, soft modifier amount/shoot/effect,
        cover modifier amount, soft armour, soft give/worth modifier/amount""",
    ),
    _noted(
        "chronopia",
        league.RANGE_BANDS,
        "weapons' ranges",
        """bow/crossbow/longbow/weapon/javelin/xbow range -flyer -altitude -penalty -air-to-air -pre-measure,
        range band/bands/short/medium -altitude, long-range inch/deploy -penalty""",
    ),
    _noted(
        "chronopia",
        league.BRACE,
        "what Bracing does",
        "brace damage/bonus/modifier, brace damage/bonus/modifier amount, brace what-does -charge -swoop",
    ),
    _noted(
        "chronopia",
        league.DIVE_FOR_COVER,
        "how Diving for Cover is resolved",
        "dive-for-cover test/modifier/inch/how-far",
    ),
    _noted(
        "chronopia",
        league.COUNTER_CHARGE,
        "how a Counter-charge is resolved",
        "counter-charge bonus/modifier/how-far/damage -flyer, counter-charge attack first",
    ),
    _noted(
        "chronopia",
        league.HAIL_EFFECT,
        "what a Hail of Arrows does",
        "hail damage/template/range/scatter/area -ld -pre-measure, hail amount/minimum missile",
    ),
    _base_game(
        "chronopia",
        "magic",
        """spell -crash -terrain -wait -dive-for-cover -interrupt -fall,
        spell flyer/range/cost/test/list/amount -crash -terrain -wait -dive-for-cover -interrupt -fall,
        spell interrupt -wait -announce -12 -inch""",
    ),
    _base_game(
        "chronopia",
        "initiative, activations and actions",
        """initiative -interrupt, who first turn/move/activate -interrupt -dice,
        how-many action -climb -descend -take-off -land -altitude -swoop -hail, turn sequence/phase/order,
        who first island/triumph move/turn""",
    ),
    _base_game(
        "chronopia",
        "building an army",
        """army build/composition/limit/size/list -off-map -public -break -report,
        army cost amount -off-map -break,
        warband size/limit/minimum/how-many -altitude -command -spread -hail -wait,
        cost limit game/league/army, how-many flyer army/field/bring, cost limit league/sanction,
        cost how-many/size game/sanction -vp -kill -wound -break,
        best/tactics/strategy army/list/faction -standings -rematch, faction/race/mercenary,
        firstborn/blackblood/stygian/dwarf/elf/devout army/list/best""",
    ),
    _base_game(
        "chronopia",
        "special abilities",
        """poison/regenerate/regeneration/berserk/frenzy/heal/stun/sweep/net/entangle effect/flyer,
        poison/regenerate/regeneration/berserk/frenzy/heal/undead/stun/sweep/net/entangle""",
    ),
    _base_game(
        "chronopia",
        "ordinary close combat",
        """shoot melee -flyer -wait -off-map -swoop, outnumber/gang/backstab,
        free/parting attack disengage/leave, melee/attack behind/flank bonus -flyer -shoot,
        disengage/leave/walk melee -flyer -missile -troop-type, friendly fire""",
    ),
    _base_game(
        "chronopia",
        "templates, apart from their effect on a model on Wait",
        "template -wait -dive-for-cover -hail, template flyer/altitude/size/scatter -wait -dive-for-cover",
    ),
    _base_game(
        "chronopia",
        "weather, darkness and scenarios",
        """weather/rain/fog/night/darkness/snow/wind -crash -terrain -hail, scenario/mission/campaign/siege,
        weather/rain/fog/night/darkness/snow/wind flyer/sight/shoot -crash -terrain,
        flyer capture/hold/contest/claim/grab/score objective""",
    ),
    _base_game(
        "chronopia",
        "carrying models, or what becomes of a rider",
        """flyer carry/lift/pick/tow/ferry/transport model/friend/enemy -rocks -helicopter, dismount,
        rider kill/fall/shot-at/separately -swoop, rider rider kill/fall/shot-at -swoop,
        rider jump/off/leave -swoop""",
    ),
)
_TRIUMPH = (
    _noted(
        "triumph",
        triumph.BREAK_POINT,
        "when an army breaks",
        """break army -off-map -up, break-point -off-map -up,
        break/casualty amount army/cost -off-map -up -vp, break amount cost army, triumph win,
        break-point amount/army -off-map""",
    ),
    _noted(
        "triumph",
        triumph.CAMP_VALUE,
        "what a camp is worth or how it defends",
        """camp cost/casualty/vp/size/factor -off-map -penalty, camp cost/casualty/vp amount -off-map,
        camp deploy/fortified -return -off-map, camp win/break game/army -off-map -return,
        camp worth amount -off-map, camp sack worth/point/casualty -off-map""",
    ),
    _noted(
        "triumph",
        triumph.COMMAND_DIE,
        "how command points are gained",
        "pips -off-map -up -go-up -group -return, pips amount/dice/turn -off-map -up -go-up -group -return",
    ),
    _noted(
        "triumph",
        triumph.COMMAND_RANGE,
        "the General's command on the map",
        """general command/range -off-map -up -altitude -warband, general kill/bonus -off-map -up,
        command mu/triumph -off-map -up""",
    ),
    _noted(
        "triumph",
        triumph.ZOC_DEPTH,
        "zones of control, apart from how flyers treat them",
        """zoc mu/amount/size/deep/wide/range/extend -flyer -ignore, mu inch/mm/cm/meaning/width/size/big,
        mu amount -flyer -off-map -return -move""",
    ),
    _noted(
        "triumph",
        triumph.TROOP_TABLE,
        "each troop type's cost and move",
        """troop-type/missile cost -off-map -up -vp -kill -long-range,
        troop-type/missile move amount/mu/base/rate -flyer -disengage -pass -zoc, base width/depth/size/mm,
        troop-type/missile move shoot -flyer""",
    ),
    _noted(
        "triumph",
        triumph.COMBAT_FACTORS,
        "combat factors and results",
        """factor troop-type/missile/spear -rough -village -woods,
        troop-type troop-type/spear/missile melee/kill/win/against -flyer -pass -disengage -zoc -recoil,
        overlap/shatter/pursue/pursuit/doubled/support,
        flank melee/attack/modifier -jet -monster -hover -shoot,
        factor -camp -rough -village -woods -shoot -shot-at,
        factor flyer -camp -rough -village -woods -shoot -shot-at -terrain,
        troop-type woods/rough/village modifier -flyer""",
    ),
    _noted(
        "triumph",
        triumph.SHOOTING_RANGES,
        "shooting ranges",
        """missile range mu/triumph/amount -flyer -altitude -penalty -return,
        artillery/bow-levy/pavisier/war-wagon/shooters range -flyer""",
    ),
    _noted(
        "triumph",
        triumph.FALL_BACK_DISTANCE,
        "how far a stand falls back",
        "recoil how-far/mu/range/depth, recoil/evade how-far -flyer",
    ),
    _noted(
        "triumph",
        triumph.BATTLE_CARDS,
        "battle cards, apart from what Flight does",
        """flight/flyer cost card/stand/triumph/army -off-map -up -go-up -pips -return -casualty,
        battle card -flyer -missile, shower/shower-shooting what-does/cost -flyer, hero/terror triumph""",
    ),
    _noted(
        "triumph",
        triumph.DISENGAGE_TEST,
        "how stands that do not fly disengage",
        "disengage troop-type/missile normal/non-flying -flyer, disengage troop-type -flyer -missile",
    ),
    _base_game(
        "triumph",
        "moving stands that do not fly",
        """ground/troop-type pass friend -flyer, group move normal/limit/steer -flyer -off-map,
        troop-type/spear move/pass woods/rough/village -flyer -double -zoc -earthbound""",
    ),
    _base_game(
        "triumph",
        "setting up a battle",
        "terrain place/deploy/generate/choose/pick -flyer -altitude, table/board/map size/big triumph/mu",
    ),
)
_ISLAND = (
    _noted(
        "island",
        island.RAMMING,
        "the damage from a ram",
        """ram damage/wound, ram damage/wound amount/jet/monster/building, ram test/resolve/purpose,
        crash damage jet/monster/helicopter, crash damage amount jet/monster/helicopter,
        ram jet/monster monster/building/tank -minimum""",
    ),
    _noted(
        "island",
        island.FALLING,
        "the damage from a fall",
        """fall damage/wound jet/monster/helicopter, fall damage/wound amount jet/monster/helicopter,
        fall damage/wound amount island, fall how-bad jet/monster/helicopter/island""",
    ),
    _noted(
        "island",
        island.FLIGHT_POWER,
        "Entities' stats or the cost of Flight",
        """flight cost amount/power -changed -same -still -hover -maneuverable,
        jet/helicopter top/limit/flight speed/score -minimum -third -hover -slow -stationary,
        how-fast jet/helicopter -minimum,
        jet/helicopter/monster/tank evade/armour/wound/stat/reflexes/toughness/weapon -arc -why -vp,
        monster/tank/mother-ship cost -hover -maneuverable -flight -steer -vp -wound,
        mother-ship/tank cost amount -hover, how-many attack/shoot monster/jet/helicopter/tank -arc -steer,
        how-much tank/monster -hover -maneuverable -move -steer -minimum -vp -damage""",
    ),
    _noted(
        "island",
        island.TO_HIT,
        "how attacks are rolled",
        """jet/helicopter/monster/tank to-hit/test/damage -arc -ram -fall -crash -steer -minimum, reflexes,
        jet/helicopter/monster/tank range shoot/attack/weapon -arc, dice attack/shoot island/monster/jet -arc,
        tank shoot jet/helicopter -arc""",
    ),
    _base_game(
        "island",
        "altitude, take-off and landing",
        "jet/helicopter/monster ceiling/altitude/climb/take-off/land -minimum -third -fall -stationary",
    ),
    _base_game(
        "island",
        "monsters and their other powers",
        """monster build/create/design/breath/stomp/grapple/throw/eat/grow/heal -arc,
        burrow/teleport/atomic/radiation/laser/nuke/tentacle/forcefield -arc,
        monster/tank building kill/crash/damage/attack, helicopter carry/capacity/unload/load,
        helicopter fit/hold model, monster power list/other -flight -hover -maneuverable,
        jet/helicopter kill/shoot-down/wreck/explode -ram -fall -minimum -arc""",
    ),
)
_NO_BOOK = (
    Gap(
        "tie-breaks, prizes, fees or seasons",
        """tiebreak/tiebreaker/prize/trophy/fee/playoff/finals/bracket/relegation/division,
        league/join fee/prize/money/pay, season start/end, league end/deploy -game -game-length -flyer,
        tie vp/standings/league/win -sight -cover, tie game/break -sight -cover""",
        None,
    ),
    Gap(
        "conceding, disputes or penalties for bad conduct",
        """concede/surrender/resign/appeal/dispute/disagree/ban/banned/punish/punishment,
        concede/surrender/resign vp/game, honest penalty/punish/ban/caught, undo/takeback/mulligan/redo""",
        None,
    ),
    Gap(
        "games between more than two players, or playing several at once",
        """multiplayer/teams/2v2/doubles/simultaneous/simultaneously,
        game once/multiple/several -rematch -turn, play 3/three/4/four players/people -rematch -months""",
        None,
    ),
    Gap(
        "buying, painting or basing miniatures",
        """paint/unpainted/proxy/proxies/wysiwyg/glue/shop/store/ebay/stl/pdf/download/kickstarter/sculpt,
        paint/unpainted/proxy/proxies/wysiwyg model/league/flyer, buy book/rulebook/mini/miniature""",
        None,
    ),
    Gap(
        "how quickly to post, or which software to use",
        "time-limit/deadline post/reply/move -absent -days, software/vassal/roll20/tts/invite/install -dice",
        None,
    ),
    Gap(
        "other games",
        "warhammer/40k/sigmar/dnd/warmachine/battletech/warzone/pathfinder/xwing/malifaux/chess/dba",
        None,
    ),
)

GAPS = (*_CHRONOPIA, *_TRIUMPH, *_ISLAND, *_NO_BOOK)
