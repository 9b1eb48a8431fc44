"""The facts that each command can give, for the reference. The casebook fails on one that is not listed here."""

_ORDER = ("done", "hits", "wounds", "unspent", "paused")
"""Any command may let a paused order go on."""
ANY_COMMAND = (*_ORDER, "entry", "proposal", "anchor", "command_points")

_HARM = ("saved", "wounds", "destroyed", "vp", "inflicted")
_DECLARING = ("must_wait", "path", "to_altitude")
_ATTACK = ("needs", "chance", "damage", "distance", "reaction", "hit", "hits", "repeats", *_HARM, *_DECLARING)
_CLOSE_COMBAT = (*_ATTACK, "reach", "reaction_hit", "stand_in")
_TEST = ("needs", "chance", "passed", "repeats")
_FLIGHT_PATH = ("distance", "minimum", "turns", "outcome", "x", "y", "facing")
_STAND_MOVE = ("allowance", "cost", "zoc", "must_disengage")
_SHOT_AT_A_STAND = ("los", "modifier", "ignores_fall_back", "can_shoot")

FACTS: dict[str, tuple[str, ...]] = {
    "rule": ("sure",),
    "privacy show": ("games", "leagues"),
    "privacy forget": ("games",),
    "board open": ("url",),
    "order": (
        "actions",
        "chance",
        "chances",
        "hands_over",
        "stale",
        "done",
        "hits",
        "wounds",
        "unspent",
        "paused",
        "start",
        "end",
    ),
    "working": ("entries",),
    "roll": ("total", "totals", "successes", "chance", "label"),
    "odds": ("mean", "chance"),
    "verify": ("rolls", "entries", "receipt"),
    "game export": ("entries", "rolls", "last_hash"),
    "flyer": ("ground", "air", "ceiling", "climb"),
    "fly": ("altitude", "actions", "airborne", *_DECLARING),
    "range": ("range", "long_penalty"),
    "swoop": _CLOSE_COMBAT,
    "charge": ("dive_bonus", *_CLOSE_COMBAT),
    "shoot": ("range", "cover", "los", "straight_line", *_ATTACK),
    "crash": ("damage", "falls", "repeats", *_HARM),
    "reach": ("reach",),
    "wound": ("wounds", "destroyed", "vp", "inflicted"),
    "test": _TEST,
    "initiative": ("first",),
    "chronopia strike": _CLOSE_COMBAT,
    "chronopia resolve": ("needs", "chance", "damage", "reaction", "reaction_hit", "hit", "hits", "falls", *_HARM),
    "chronopia damage": ("damage", "repeats", *_HARM),
    "chronopia command": ("in_command",),
    "chronopia cover": ("cover",),
    "chronopia sight": ("los", "straight_line"),
    "chronopia hail": _TEST,
    "chronopia vp": ("vp",),
    "chronopia template": ("dives", "loses_wait"),
    "chronopia declare": ("must_wait",),
    "chronopia answer": ("must_wait",),
    "up": ("casualties", "would_break", *_STAND_MOVE),
    "down": ("cost", "casualties"),
    "lose": ("casualties", "wounds", "destroyed", "vp", "inflicted"),
    "triumph move": _STAND_MOVE,
    "triumph combat": (
        *("factor", "enemy_factor", "chance", "distance", "score", "enemy_score", "result", "loser"),
        *_SHOT_AT_A_STAND,
    ),
    "triumph shoot": _SHOT_AT_A_STAND,
    "triumph fight": ("terrain_applies", "camp_modifier"),
    "triumph result": ("outcome", "blocker", "casualties"),
    "triumph zoc": ("applies",),
    "triumph disengage": ("free",),
    "maneuver": _FLIGHT_PATH,
    "island attack": ("needs", "chance", "distance", "bearing", "hit", "damage", "wounds", "destroyed"),
    "island arc": ("bearing",),
    "island cost": ("cost",),
    "game new": ("game",),
    "army add": ("added",),
    "army load": ("added",),
    "army remove": ("removed",),
    "army show": (
        *("units", "code", "cost", "destroyed", "wounds", "marks", "notes", "x", "y", "facing", "actions", "altitude"),
        *("elevation", "waiting", "aiming", "activated", "engaged", "in_command", "up", "flown", "owes"),
    ),
    "status": (
        *("state", "game", "turn", "waiting_on", "refereed", "to_act", "rolls", "vp", "casualties", "held"),
        *("winner", "ending"),
    ),
    "log": ("entries",),
    "ready": ("first",),
    "done": ("turn", "first"),
    "endturn": ("turn", "first"),
    "undo": ("undone",),
    "decline": ("must_wait",),
    "board deploy": ("placed",),
    "board place": ("cost", "casualties"),
    "board move": (
        *("altitude", "airborne", "actions", "reaction", "damage", "inflicted"),
        *(*_FLIGHT_PATH, *_STAND_MOVE, *_DECLARING),
    ),
    "board look": ("distance", "range", "blocked", "cover", "straight_line", "bearing", *_SHOT_AT_A_STAND),
    "reminders": ("timezone", "off"),
    "league standings": ("table",),
    "league opponents": ("opponents",),
    "league games": ("live", "idle"),
    "league record": ("game",),
    "league amend": ("game",),
    "league void": ("game",),
    "league import": ("added",),
}

OPEN_ENDED = {
    "agree": "those of whatever was agreed",
    "amend": "those of the roll when it acts at once, and `applied` (false) if the table was left alone",
    "game set": "each setting's value, by its name",
    "league set": "each setting's value, by its name",
}

MEANINGS = {
    "entry": "The number of the entry that the command made in the game's log",
    "proposal": "The entry of the proposal that it made, in place of acting",
    "anchor": "The public start of a new run of dice",
    "command_points": "Fantasy Triumph: the command points that are left, whenever they change",
    "chance": "The exact probability of success. In a Triumph combat, of winning it",
    "needs": "The number to roll: at most in Chronopia, at least in Monster Island",
    "wounds": "Wounds left. For `/chronopia damage` and `/order`, Wounds inflicted",
    "inflicted": "Wounds inflicted",
    "vp": "The Victory Points scored. In `/status`, each player's total by name",
    "casualties": "That side's total. In `/status`, each player's by name",
    "to_act": "How many warbands each player has still to activate, by name",
    "actions": "The actions that it takes. In `/army show`, those left in this turn",
    "reaction": "`none`, `brace`, `dive`, `counter-charge` or `counter-attack`",
    "repeats": "The entry in which the same roll was made earlier in this turn",
    "must_wait": "Whether the other side may interrupt first. `path` and `to_altitude` say what was measured",
    "straight_line": "Whether a straight line would see what the league's rule hides",
    "reach": "The highest altitude that the model can strike",
    "sure": "False when the rule shown is only the closest",
    "held": "Whether a dispute holds the result",
    "state": "`none`, `inviting`, `playing` or `over`",
    "ending": "`turns`, `time`, `objective`, `broken`, `concession`, `forfeit` or `agreed`",
    "table": "By player: `rank`, `games`, `vp`, `wins`, `draws` and `losses`",
}
