"""The command that applies each clause. A clause that is only for reference has none."""

_CLAUSES_OF = {
    "/flyer": "flying.mv-stat flying.profiles",
    "/fly": "flying.terms flying.altitude flying.over-terrain flying.run flying.climb",
    "/army add": "flying.deployment",
    "/reach": "flying.close-combat flying.swat",
    "/chronopia command": "flying.command",
    "/crash": "flying.crash flying.crash-fall",
    "/range": "flying.range-ground flying.range-air league.long-range",
    "/charge": "flying.charge-air flying.dive league.wait-charged",
    "/swoop": """flying.swoop flying.swoop-reaction flying.swoop-damage flying.swoop-approach
        flying.swoop-riders""",
    "/board terrain": "flying.terrain-height league.heights",
    "/board look": "flying.los league.los league.cover-heights league.woods",
    "/triumph shoot": "triumph.shot-at triumph.los",
    "/triumph move": "triumph.move triumph.group",
    "/triumph fight": "triumph.terrain triumph.camp",
    "/triumph result": "triumph.recoil-open triumph.recoil-blocker triumph.recoil-close triumph.panic",
    "/up": "triumph.up triumph.up-cost triumph.up-command triumph.up-casualties",
    "/down": "triumph.up-return",
    "/triumph zoc": "triumph.zoc",
    "/triumph pass": "triumph.pass-over triumph.missile-troops",
    "/triumph disengage": "triumph.disengage",
    "/maneuver": "island.minimum-move island.turning island.maneuverable island.hover",
    "/island arc": "island.arc",
    "/roll": "league.dice",
    "/game new": "league.sanction league.game-end",
    "/absent report": "league.absence",
    "/chronopia vp": "league.vp",
    "/league standings": "league.standings",
    "/league games": "league.inactivity",
    "/league opponents": "league.rematch",
    "/chronopia cover": "league.cover",
    "/chronopia sight": "league.los-heights",
    "/chronopia hail": "league.hail",
    "/chronopia declare": "league.interrupt",
    "/wait": "league.wait",
    "/chronopia template": "league.wait-template",
}

COMMAND_FOR: dict[str, str] = {
    clause: command for command, clauses in _CLAUSES_OF.items() for clause in clauses.split()
}
