"""Chronopia's flying rules, clause by clause, in our own words."""

from skyref_rules.core.basis import Clause
from skyref_rules.core.documents import FLYING

MV_STAT = Clause(
    "flying.mv-stat",
    FLYING,
    "Flying Models",
    "Reading a flyer's MV",
    "A flyer's MV is written ground/air:ceiling. So 3/6:12 moves 3 while Earthbound, moves 6 while "
    "Airborne, and can go no higher than altitude 12. The flying rules come on top of the standard ones.",
)
TERMS = Clause(
    "flying.terms",
    FLYING,
    "Flying Unit Terminology",
    "Airborne, Earthbound, take-off and landing",
    "A flyer is Airborne when aloft and Earthbound when on the ground. Its Altitude is how far above the "
    "ground it is flying. Take-Off is a move action that makes it Airborne, and Landing one that makes it "
    "Earthbound. To Ascend is to gain altitude in a move action, and to Descend is to lose some.",
)
ALTITUDE = Clause(
    "flying.altitude",
    FLYING,
    "Altitude",
    "Ceilings and altitude markers",
    "Every flyer has a ceiling that it cannot rise above. While Airborne it always has a marker beside it "
    'giving its altitude: 6" up, the marker reads 6. A spare d20 is the suggested marker.',
)
DEPLOYMENT = Clause(
    "flying.deployment",
    FLYING,
    "Deployment",
    "Deploying flyers",
    "Under the usual deployment rules, a flyer's owner chooses whether it starts Earthbound or Airborne. "
    "If it starts Airborne, the owner picks its altitude and marks it.",
)
AIM_SPOT = Clause(
    "flying.aim-spot",
    FLYING,
    "Deployment",
    "Aiming and spotting in the air",
    "Unless another rule says otherwise, an Airborne model can gain from Aim actions and can spend actions "
    "on Spot Checks.",
)
CLOSE_COMBAT = Clause(
    "flying.close-combat",
    FLYING,
    "Deployment",
    "Close combat with a flyer",
    "A flyer can attack or be attacked in close combat in only three cases: it is Earthbound, the attack "
    "comes from another flyer, or the other model's SZ or elevation brings it level with the flyer. A "
    "model whose measured height matches the flyer's altitude may attack if it can move into combat. So an "
    'Ogre on Wait, 12" up a tower, may Counter-charge a flyer that passes within 1" of the tower, or '
    'within 2" if a pole arm gives it 1" more reach.',
)
SWAT = Clause(
    "flying.swat",
    FLYING,
    "Deployment",
    "Swatting a low flyer",
    "A model on the ground may make a close combat attack on a flyer that is above it by at most half its "
    "SZ. SZ 5 therefore reaches altitude 7: 5, plus 2.5 rounded down. Line of sight, terrain and the like "
    "count as usual.",
)
LOS = Clause(
    "flying.los",
    FLYING,
    "LOS",
    "Flyers and line of sight",
    "An Earthbound flyer has the line of sight rules of any other model of its type. Line of sight has to "
    "be clear of obstructing terrain and of other flyers.",
)
COMMAND = Clause(
    "flying.command",
    FLYING,
    "Flying Models and Command Distance",
    "Command distance in the air",
    "Flyers may form warbands, whose Leader works just as one on the ground does. An Airborne warband "
    "keeps the usual Command Distance horizontally, and must also stay within 3 altitudes vertically.",
)
EARTHBOUND = Clause(
    "flying.earthbound",
    FLYING,
    "Movement",
    "Moving on the ground",
    "While Earthbound, a flyer moves by the ordinary rules for its type. The special movement rules bind "
    "it only while it is Airborne.",
)
CRASH = Clause(
    "flying.crash",
    FLYING,
    "Movement",
    "Crashing into terrain",
    "An Airborne model crashes if it touches terrain against its will, as when a spell or the weather "
    "moves it. The damage is its SZ plus how far it moved in the crash.",
)
CRASH_FALL = Clause(
    "flying.crash-fall",
    FLYING,
    "Movement",
    "Staying aloft after a crash",
    "A model that survives a crash takes an LD test. If it passes, nothing more happens. If it fails, it "
    "drops to the ground under the falling rules (Core Rulebook, page 59).",
)
OVER_TERRAIN = Clause(
    "flying.over-terrain",
    FLYING,
    "Movement",
    "Flying over terrain",
    "An Airborne model may disregard every terrain penalty, and can cross any terrain whose height is "
    "below its present altitude.",
)
RUN = Clause(
    "flying.run",
    FLYING,
    "Movement",
    "Running in the air",
    "An Airborne model can speed up, by the running rules (Core Rulebook, page 58).",
)
CLIMB = Clause(
    "flying.climb",
    FLYING,
    "Ascending & Descending",
    "Climbing and descending",
    "A flyer changes altitude as part of an ordinary move action, and it costs no movement. The most it "
    "can change in one action is half its airborne MV, so a Drone (airborne MV 6) goes up or down by at "
    "most 3. One move action cannot include both a climb and a descent.",
)
RANGE_GROUND = Clause(
    "flying.range-ground",
    FLYING,
    "Ranged Combat",
    "Range between ground and air",
    "For a shot at an Airborne model, the range is the distance between the two models plus the target's "
    "altitude. An Airborne model attacking an Earthbound one adds its own altitude in the same way.",
)
RANGE_AIR = Clause(
    "flying.range-air",
    FLYING,
    "Ranged Combat",
    "Range between two flyers",
    "When both shooter and target are Airborne, the range is the distance between them plus the difference "
    "between their altitudes.",
)
MORALE = Clause(
    "flying.morale",
    FLYING,
    "Morale",
    "Morale in the air",
    "Being Airborne changes nothing about morale: every rule that binds a warband on the ground still applies.",
)
TERRAIN_HEIGHT = Clause(
    "flying.terrain-height",
    FLYING,
    "Altitude & Terrain",
    "The altitude of tall terrain",
    "The players settle the altitude of unusually tall terrain by measuring the piece: its height in "
    'inches is its altitude. A hilltop 7" above the table is at altitude 7, and each level of a tower or '
    "mountain can have its own.",
)
PROFILES = Clause(
    "flying.profiles",
    FLYING,
    "Revised Flying Movements",
    "Revised MV of the 14 flyers",
    "Height bands are gone, and these MVs replace the ones in the core book (its pages in brackets): Demon "
    "Wings 1/6:12 (164), Soul Flayer 3/5:14 (170), Darkwings 0/6:06 (172), Demon of Twilight 2/5:08 "
    "(176), Greater Demon of Twilight 2/6:12 (177), Giant Skeleton 1/3:03 (180), Vulture Totem 3/6:14 "
    "(199), Flying Dragonbane 2/7:18 (234), Daughter of the Phoenix 3/12:08 (252), Fire Elemental 2/4:04 "
    "(253), Warhawks 1/5:15 (296), Ophidian 2/5:14 (324), Drones 1/6:08 (344), Gourd Spirit 3/4:03 (351).",
)
CHARGE_AIR = Clause(
    "flying.charge-air",
    FLYING,
    "Charging & Power Dives",
    "Charging another flyer",
    "A flyer that moves into close combat uses the ordinary charge rules (Core Rulebook, page 66). They "
    "apply unchanged when both models are Airborne.",
)
DIVE = Clause(
    "flying.dive",
    FLYING,
    "Charging & Power Dives",
    "Power dive on a ground target",
    "When an Airborne model charges an Earthbound one, it adds +2 DAM as well as the usual damage "
    "modifier. It does not get this if the pair were in close combat already.",
)
SWOOP = Clause(
    "flying.swoop",
    FLYING,
    "Swooping Attacks",
    "Swooping attacks",
    "A swoop, or fly-by, strikes in passing. Declare it and move the model, which attacks the first model "
    "it touches at -4 CC, in addition to any other modifiers. Hit or miss, it then carries on with its move. "
    "It gets none of the usual bonuses for charging.",
)
SWOOP_REACTION = Clause(
    "flying.swoop-reaction",
    FLYING,
    "Swooping Attacks",
    "Reacting to a swoop",
    "A model that is swooped on may spend a Wait action either to Brace or to Dive for Cover. A braced "
    "spear can impale the swooper.",
)
SWOOP_DAMAGE = Clause(
    "flying.swoop-damage",
    FLYING,
    "Swooping Attacks",
    "Swoop damage",
    "A swooping attack does 2 less damage.",
)
SWOOP_APPROACH = Clause(
    "flying.swoop-approach",
    FLYING,
    "Swooping Attacks",
    "The run-up to a swoop",
    'A swooping model has to travel 1" or more before it touches its target.',
)
SWOOP_RIDERS = Clause(
    "flying.swoop-riders",
    FLYING,
    "Swooping Attacks",
    "Who may swoop: mounts and riders",
    "Any model that can fly can swoop. A rider cannot make the attack, being busy holding on.",
)
