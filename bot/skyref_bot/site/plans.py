"""A player's own plans, for their page alone."""

from collections.abc import Iterator

from skyref_bot.commands.orders.pausing import state_for
from skyref_bot.commands.plans.keeping import plans_of, when
from skyref_bot.model.game import Game
from skyref_bot.site import taps
from skyref_bot.site.words import shown
from skyref_bot.web.drawing import Json, scene_json
from skyref_rules.core.errors import Unreadable
from skyref_rules.orders.plans import Plan, ahead
from skyref_rules.orders.preview import checked
from skyref_rules.referee import position_of


def plans_json(game: Game, seat: int) -> Iterator[Json]:
    for number, plan in enumerate(plans_of(game, seat), 1):
        yield {
            "text": shown(plan.text, game.names),
            "when": when(game, plan),
            "stopped": shown(plan.stopped, game.names),
            "offers": [tap.as_json(game) | {"detail": ""} for tap in taps.for_a_plan(game, seat, number)],
            **_arrows(game, seat, plan),
        }


def _arrows(game: Game, seat: int, plan: Plan) -> Json:
    """Where it would go and whom it would attack, as far as it is legal now."""
    try:
        seen = checked(ahead(state_for(game, seat)), plan.order)
    except Unreadable:
        return {"ghosts": [], "trails": []}
    since = [game.position, *map(position_of, seen.moves)]
    scene = scene_json(
        position_of(seen.state), game.names, since=since, attacks=seen.attacks, planned=True, labels=False
    )
    if scene is None:
        return {"ghosts": [], "trails": []}
    moved = {move["unit"] for move in scene["moves"]}
    ghosts = [unit for unit in scene["units"] if unit["id"] in moved]
    return {"ghosts": ghosts, "trails": scene["trails"]}
