"""Catches a player up when the game comes back to them, and leaves everyone a tap to go on with."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from skyref_bot.commands.game.catching_up import log_line
from skyref_bot.commands.panel.setting_up import shortcuts
from skyref_bot.commands.panel.view import PLAY
from skyref_bot.commands.plans.keeping import PLAN_AHEAD
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Post, Reply, going_on_with
from skyref_bot.pictures.changes import changes_in
from skyref_bot.pictures.picture import picture
from skyref_bot.store.games import Games, thinned
from skyref_rules.army.battle import Battle
from skyref_rules.core.events import Event, attacks_in
from skyref_rules.core.marks import player
from skyref_rules.core.numbers import show
from skyref_rules.position import Position

_MOST_LINES = 3
_MOST_NAMED = 4


async def add_next_buttons(
    games: Games,
    before: Game,
    game: Game,
    reply: Reply,
    handed_to: Sequence[int],
    passed: Sequence[Position],
    events: Sequence[Event],
) -> Reply:
    """A public reply that changed the game, with Play. If it hands over, it also says and shows what led up to it.

    `passed` are the positions that its own command went through, and `events` are what it did.
    """
    if game.position_at == before.position_at:
        return reply
    labels = {button.label for button in reply.buttons}
    planning = [PLAN_AHEAD] if handed_to and game.match.refereed and not game.match.result else []
    going_on = [button for button in (*shortcuts(game), PLAY, *planning) if button.label not in labels]
    reply = replace(reply, buttons=going_on_with(reply.buttons, *going_on))
    if not handed_to:
        return reply
    since = _last_acted(before, handed_to[0])
    # A ping should bring some news. One that has its own need not repeat the message just above it.
    above = before.notes.last_message if events else None
    if missed := await _recap(games, before, since, above.first_entry - 1 if above else before.entries):
        reply = reply.with_notes(f"Also since {player(handed_to[0])} last acted:", *missed)
    if game.battle.board is None:
        return reply
    earlier = [*await games.positions_between(before, since, before.entries + 1), *thinned(list(passed), game)]
    drawing = partial(
        picture, game.position, game.names, since=earlier, attacks=attacks_in(events), sides=handed_to[:1]
    )
    return replace(reply, picture=drawing)


async def catching_up(games: Games, game: Game, nudge: Post, seat: int) -> Post:
    since = _last_acted(game, seat)
    if missed := await _recap(games, game, since, game.entries):
        nudge = replace(nudge, text="\n".join([nudge.text, "Since you last acted:", *missed]))
    return replace(nudge, board_at=game.position_at, board_since=since) if game.battle.board else nudge


def _last_acted(game: Game, seat: int) -> int:
    return game.notes.last_acted.get(seat, 1)


async def _recap(games: Games, game: Game, since: int, last: int) -> list[str]:
    """The entries after `since`, as far as `last`. If much has happened, all of it is summed up."""
    if last <= since:
        return []
    if game.entries - since > _MOST_LINES:
        then = (await games.position_after(game.id, since)).battle
        return [f"• #{since + 1}–{game.entries}, in all: {_what_changed(then, game)}"]
    entries = await games.entries(game.id, since + 1, last - since)
    lines = [log_line(game, entry) for entry in entries if entry.body["n"] not in game.notes.undone]
    return [f"• {line}" for line in lines]


def _what_changed(then: Battle[Any], game: Game) -> str:
    """No loss may be left out, or it could be buried under a few idle entries."""
    now: Battle[Any] = game.battle
    changes, known = changes_in([then, now]), {unit.id for unit in then.units}
    gone = {unit.id for unit in then.units if unit.destroyed}
    off_the_table = {unit.id for unit in then.units if not then.in_play(unit)}
    wounded = {*changes.new_wounds, *(unit.id for unit in now.units if unit.harmed and unit.id not in known)}
    moved = {move.unit for move in changes.moves}
    standing = [unit for unit in now.units if not unit.destroyed]
    lists = {
        "destroyed": [unit for unit in now.units if unit.destroyed and unit.id not in gone],
        "wounded": [unit for unit in standing if unit.id in wounded],
        "off the table": [unit for unit in standing if not now.in_play(unit) and unit.id in known - off_the_table],
        "moved": [unit for unit in standing if unit.id in moved],
    }
    parts = [f"{now.told(units, _MOST_NAMED)} {what}" for what, units in lists.items() if units]
    before = then.scores(game.referee())
    for seat, total in enumerate(now.scores(game.referee()).get("casualties", ())):
        if total != before["casualties"][seat]:
            parts.append(f"{player(seat)}'s casualties are now {show(total)}")
    return "; ".join(parts) + "." if parts else "nobody moved or was hurt."
