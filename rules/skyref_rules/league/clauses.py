"""The ECL's rules for Chronopia by email, clause by clause, in our own words."""

from skyref_rules.core.basis import Clause
from skyref_rules.core.documents import LEAGUE

SCOPE = Clause(
    "league.scope",
    LEAGUE,
    "League rules",
    "Joining the league, and the rules it uses",
    "Anyone may join, by contacting the Moderator. The league plays the main Chronopia book's basic rules, "
    "every supplement and the current FAQ, with some changes for play by email. Optional rules and house "
    "rules are off unless the players agree on them for a game. The league's rules are guidelines that may "
    "change at any time, and anyone may borrow or alter them.",
)
DICE = Clause(
    "league.dice",
    LEAGUE,
    "League rules",
    "Who rolls the dice",
    "The player who is activating makes every roll involved. A player who is uneasy about that may ask for "
    "both sides to use a secure die-roller, but one is never compulsory. Any other system is for the "
    "players to agree between them.",
)
SANCTION = Clause(
    "league.sanction",
    LEAGUE,
    "League rules",
    "Getting a game sanctioned",
    "A game counts for the league only if it is announced before play starts and the Moderator is sent a "
    "report at the end of each turn.",
)
GAME_END = Clause(
    "league.game-end",
    LEAGUE,
    "League rules",
    "When a game ends",
    "Every game needs a set end: a number of turns, a time limit, or an objective other than wiping out "
    "the enemy. That stops a side with untouchable units, such as flyers facing SOK, from dragging a game "
    "out until it wins. The players choose the end for each game; by default it is six turns.",
)
ABSENCE = Clause(
    "league.absence",
    LEAGUE,
    "League rules",
    "When an opponent goes silent",
    "If a player drops out of contact mid-game without arranging it first, the opponent may claim the win. "
    "The Moderator has to be told, on the third day of the absence or later, and the claim opens three "
    "days after that: the sixth day at the soonest. Tell the Moderator of any arranged leave, so that an "
    "absence counts only from its end.",
)
VP = Clause(
    "league.vp",
    LEAGUE,
    "League rules",
    "Victory Points",
    "Victory Points are counted as each turn ends: 1 for every 50 points of the enemy killed or wounded, "
    "with no rounding. One Wound is worth the model's whole cost divided by its Wounds. When the game ends "
    "the turns are totalled, and the higher total wins.",
)
STANDINGS = Clause(
    "league.standings",
    LEAGUE,
    "League rules",
    "League standings",
    "Victory Points decide the standings. A player's entry shows their games played and their Victory Point total.",
)
INACTIVITY = Clause(
    "league.inactivity",
    LEAGUE,
    "League rules",
    "Inactive players",
    "A player who finishes a sanctioned game and starts no other within three months may have their score "
    "struck off the league's record. That keeps the record current, and stops anyone sitting on one win.",
)
PUBLIC = Clause(
    "league.public",
    LEAGUE,
    "League rules",
    "Submissions are public",
    "Whatever is sent to the league is public property: anybody may post, show, record or otherwise use it.",
)
REMATCH = Clause(
    "league.rematch",
    LEAGUE,
    "League rules",
    "Rematches",
    "After a sanctioned game, the same two players cannot meet in another until both have played at least "
    "three sanctioned games against other people.",
)
HONESTY = Clause(
    "league.honesty",
    LEAGUE,
    "League rules",
    "Honesty and fun",
    "The rule over all the others is to play honestly and enjoy the game.",
)
LONG_RANGE = Clause(
    "league.long-range",
    LEAGUE,
    "Missile Weapons",
    "Extra -1 at Long Range",
    "Any missile weapon with a Range Modifier takes a further -1 at Long Range. This offsets the benefit "
    "of pre-measuring.",
)
LOS = Clause(
    "league.los",
    LEAGUE,
    "LOS",
    "What blocks line of sight",
    "Unless a rule says otherwise, every obstruction blocks line of sight in its own height band. That "
    "goes for map features and for every model, whatever its size. Woods work as usual, and rise three "
    "height bands from the ground they stand on.",
)
COVER = Clause(
    "league.cover",
    LEAGUE,
    "Cover",
    "Soft and Hard Cover",
    "On the 2-D map, join the sides of the shooter to the sides of the target with two lines, making a "
    'corridor 1" wide. Any terrain or other model in it gives the target cover: Soft if under half of the '
    "width is blocked, Hard if over half is.",
)
HEIGHTS = Clause(
    "league.heights",
    LEAGUE,
    "Cover",
    "Heights of models, hills, buildings and trees",
    'Models on the same level all count as 2" tall, so a Totem and a Goblin get the same cover; size shows '
    'in the base instead. A hill is 1" tall, each level of a building 3", and trees 7". Between models at '
    'the same height, terrain gives cover if it is on their level or rises into it, like a 3" wall '
    'standing 2" below them.',
)
LOS_HEIGHTS = Clause(
    "league.los-heights",
    LEAGUE,
    "Cover",
    "Line of sight between different heights",
    "Models at different heights see each other only if the higher one passes three tests. It is higher "
    "than every obstacle; it is nearer the obstacle than the lower model is; and its distance to the "
    "obstacle is less than the difference between their heights. Add 2\" for the model's own height.",
)
COVER_HEIGHTS = Clause(
    "league.cover-heights",
    LEAGUE,
    "Cover",
    "Cover between different heights",
    'When the models are at different heights, an obstacle gives cover only to a model within 1" of it.',
)
WOODS = Clause(
    "league.woods",
    LEAGUE,
    "Cover",
    'Woods and the 3" rule',
    'Woods follow the usual 3" rule. To sight over them, use the edge nearest the lower model. If they '
    'interrupt the line, treat the models as level with each other: by the 3" rule, the woods between them '
    "either block sight altogether or give no cover.",
)
HAIL = Clause(
    "league.hail",
    LEAGUE,
    "Hail of Arrows",
    "Hail of Arrows",
    "On top of its other restrictions, a Hail of Arrows needs the warband's leader to pass an LD test, at "
    "+1 for every model he can see after the first, up to +4. On a pass the warband fires it as usual. On "
    "a failure the leader loses his actions, and the others in the warband can still act normally.",
)
INTERRUPT = Clause(
    "league.interrupt",
    LEAGUE,
    "Interrupt",
    "Interrupts (Chronomancer and Enlightened)",
    'Before moving a unit, or targeting one, within 12" of an enemy model that can interrupt and has not '
    "yet activated, say so to its owner and wait for the answer. The owner gets that single chance in each "
    "activation, and after declining cannot interrupt until the activation is over. The owner can still "
    "interrupt before, during or after their own activations as usual, or seize the initiative by "
    "activating that model first.",
)
WAIT = Clause(
    "league.wait",
    LEAGUE,
    "Wait",
    "What a model on Wait may do",
    "Any model can go on Wait, but its reactions are limited to two: Counter-charge and Dive for Cover.",
)
WAIT_CHARGED = Clause(
    "league.wait-charged",
    LEAGUE,
    "Wait",
    "Charged while on Wait",
    "A model on Wait that is charged Counter-charges automatically. One with Brace braces instead, and one "
    "unable to Counter-charge spends the action on a counter-attack if it can. If a model already in "
    "close combat is charged, a member of its warband that is on Wait, in range and has line of sight "
    "Counter-charges for it: only the closest, if several could.",
)
WAIT_TEMPLATE = Clause(
    "league.wait-template",
    LEAGUE,
    "Wait",
    "Under a template while on Wait",
    "A model on Wait under any template that could harm it spends the Wait to Dive for Cover, "
    "automatically. If it can, it goes by the most direct line to the closest safe spot. A model unable to "
    "Dive for Cover loses its Wait anyway.",
)
