"""What players ask that the documents do not answer.

These compete with the clauses for a question. "How much damage is a fall?" shares most of its words with
the clause on crashing, and only knowing the gap keeps that clause from being given as the answer.
"""

from skyref_rules.core.cues import Gap
from skyref_rules.lookup.cues import GAME_CUES

__all__ = ["BOOKS", "GAPS", "Gap"]

BOOKS = {system: cues.book for system, cues in GAME_CUES if cues.book}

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
        """multiplayer/teams/2v2/simultaneous/simultaneously,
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
        "fuel, ammunition or fatigue",
        "fuel/refuel/tired/fatigue/stamina/exhausted, used-up -rocks -days -absent -game-length",
        None,
    ),
    Gap(
        "other games",
        "warhammer/40k/sigmar/dnd/warmachine/battletech/warzone/pathfinder/xwing/malifaux/chess/dba",
        None,
    ),
)

GAPS = (*(gap for _, cues in GAME_CUES for gap in cues.gaps), *_NO_BOOK)
