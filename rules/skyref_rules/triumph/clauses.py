"""Fantasy Triumph's flight rules, clause by clause, in our own words."""

from skyref_rules.core.basis import Clause
from skyref_rules.core.documents import TRIUMPH

FLIGHT = Clause(
    "triumph.flight",
    TRIUMPH,
    "Flight",
    "What Flight does to a stand",
    "Flight lets a stand move through the air, which makes it very mobile at a price in command control "
    "and elsewhere. It is still infantry or mounted, and still close order or open order, since those say "
    "how it fights. The flight rules modify the normal ones. They are a precis, written for games at Fall "
    "In.",
)
SHOT_AT = Clause(
    "triumph.shot-at",
    TRIUMPH,
    "Distant Shooting",
    "Shooting at a flying stand",
    "Wherever the two stands are, distant shooting at a flyer is treated as coming from its rear. So the "
    "flyer takes a -1 modifier, and ignores a result of fall back.",
)
LOS = Clause(
    "triumph.los",
    TRIUMPH,
    "Distant Shooting",
    "Line of sight to and from flying stands",
    "Nothing in between blocks a shot by or at a flyer: not terrain, not stands, not other flyers. But "
    "there is no shot if the shooter or the target is within terrain that blocks sight, such as a village "
    "or woods. Firing arcs apply as usual.",
)
MOVE = Clause(
    "triumph.move",
    TRIUMPH,
    "Movement",
    "Flying stands move double",
    "A flyer moves at twice its normal rate. If any of the move is in or through woods, a village or a "
    "wooded hill, it has only its type's normal rate. It passes through other stands by the flight rules, "
    "and it can move to Up.",
)
TERRAIN = Clause(
    "triumph.terrain",
    TRIUMPH,
    "Terrain",
    "Terrain and flying stands",
    "Only woods, villages and wooded hills affect a flyer's movement, and only they can give it the usual "
    "combat penalties for terrain. Flying Heavy Foot, say, takes the usual -2 fighting in a village, but "
    "nothing in rough or swamp.",
)
GROUP = Clause(
    "triumph.group",
    TRIUMPH,
    "Group Movement",
    "Group moves with flyers",
    "A group move cannot mix flying and non-flying stands.",
)
CAMP = Clause(
    "triumph.camp",
    TRIUMPH,
    "Enemy Camps",
    "Flyers attacking a camp",
    "A flyer has -1 when it fights an enemy camp.",
)
RECOIL_OPEN = Clause(
    "triumph.recoil-open",
    TRIUMPH,
    "Combat Results",
    "Open Order flyer that cannot fall back",
    "A blocked recoil does not destroy an Open Order flyer. If a stand of either side keeps it from "
    "completing a fall back, it leaves the map and goes Up.",
)
RECOIL_BLOCKER = Clause(
    "triumph.recoil-blocker",
    TRIUMPH,
    "Combat Results",
    "Open Order flyer in the way of a recoil",
    "An Open Order flyer never blocks the recoil of a friend or an enemy: if it is in the way, it leaves "
    "the map and goes Up. When one Open Order flyer would fall back into a friendly, misaligned one, only "
    "the one falling back goes Up.",
)
RECOIL_CLOSE = Clause(
    "triumph.recoil-close",
    TRIUMPH,
    "Combat Results",
    "Close Order flyers and recoil",
    "A Close Order flyer recoils like a stand that does not fly: it is destroyed if it cannot fall back, "
    "and it can block the recoil of a friend or an enemy.",
)
PANIC = Clause(
    "triumph.panic",
    TRIUMPH,
    "Combat Results",
    "Flyers that Panic or Evade",
    "A result of Panic or Evade takes a flyer off the map and puts it Up.",
)
FROM_ABOVE = Clause(
    "triumph.from-above",
    TRIUMPH,
    "Combat Results",
    "Attacking from above",
    "Height is not the great advantage it seems. A bow is less steady in flight than on horseback or on "
    "foot, so flying archers must close in to hit, despite the range that height adds. Flying Rabble and "
    "others may be throwing javelins or dropping rocks, but can carry few, so they too come in until just "
    "beyond the enemy's reach.",
)
UP = Clause(
    "triumph.up",
    TRIUMPH,
    "Up",
    "What Up is, and going there",
    "Up is everywhere off the battlefield, and stands there are out of the battle. Show it however you "
    "like, such as on an acrylic shelf beside the table. Any flyer can go Up or come back, but cannot do "
    "both in one turn. Flyers may also be deployed Up.",
)
UP_COST = Clause(
    "triumph.up-cost",
    TRIUMPH,
    "Up",
    "Command points for going Up",
    "Going Up from the battlefield costs command points as usual. A group can go Up together.",
)
UP_COMMAND = Clause(
    "triumph.up-command",
    TRIUMPH,
    "Up",
    "Command control and Up",
    "Stands that are Up are out of command. If the General is Up it is the other way round: all stands Up "
    "are in command, and all those on the map are out of it.",
)
UP_RETURN = Clause(
    "triumph.up-return",
    TRIUMPH,
    "Up",
    "Coming down from Up",
    "A stand or group returning from Up may be put down anywhere that is over 4 MU from the enemy. So a "
    "flyer can go Up in one turn and be 4 MU from the enemy's camp in the next: garrison your camp against "
    "flyers.",
)
UP_CASUALTIES = Clause(
    "triumph.up-casualties",
    TRIUMPH,
    "Up",
    "Stands that are Up count as half lost",
    "Until it comes back, a stand that is Up counts as a casualty at half its cost: 2 points for a 4-point "
    "stand. Sending enough stands Up can break your own army.",
)
UP_COMBAT = Clause(
    "triumph.up-combat",
    TRIUMPH,
    "Up",
    "No combat while Up",
    "Stands that are Up cannot fight at all. That keeps the game simple, and about the battle on the ground.",
)
MISSILE_TROOPS = Clause(
    "triumph.missile-troops",
    TRIUMPH,
    "Flying Movement On-Map",
    "Which troops count as missile-equipped",
    "The enemies that endanger a moving flyer are those with missile weapons: Archers, Bow Levy, "
    "Pavisiers, Skirmishers, Artillery, War Wagons, and any stand that has the Shower Shooting battle "
    "card.",
)
ZOC = Clause(
    "triumph.zoc",
    TRIUMPH,
    "Flying Movement On-Map",
    "Flyers and zones of control",
    "A moving flyer ignores the ZOC of every enemy that is not missile-equipped. If it ends its move in "
    "combat, the ZOC of any stand applies, but only to its final position and not to the way there.",
)
PASS_OVER = Clause(
    "triumph.pass-over",
    TRIUMPH,
    "Flying Movement On-Map",
    "Flying over other stands",
    "A flyer can cross all friendly stands, and all enemy stands except missile-equipped ones.",
)
DISENGAGE = Clause(
    "triumph.disengage",
    TRIUMPH,
    "Flying Movement On-Map",
    "Flyers disengaging from combat",
    "A flyer can always break off from an enemy that neither flies nor is missile-equipped. Against a "
    "flying or missile-equipped enemy, whether it can is worked out from its troop type's base movement "
    "rate.",
)
