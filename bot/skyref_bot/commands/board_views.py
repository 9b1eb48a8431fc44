"""/board look and /board show."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from skyref_bot.calls.acting import perform
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.spec import Command
from skyref_bot.calls.wording import proposing_other_setting, worded
from skyref_bot.commands.options import EnemyUnit, OwnUnit, Unit
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Reply
from skyref_bot.model.request import typed
from skyref_bot.pictures.picture import drawn, picture
from skyref_bot.pictures.scene import Look as Corridor
from skyref_bot.pictures.scene import scene_of
from skyref_bot.pictures.words import key
from skyref_rules.army.battle import Battle, board_of, piece_of
from skyref_rules.board.reading import read_point
from skyref_rules.board.state import Point
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code, with_names
from skyref_rules.core.names import DETAIL
from skyref_rules.core.numbers import show
from skyref_rules.core.ruling import Referee
from skyref_rules.play.action import Action
from skyref_rules.play.fields import Count, may, need


class ShowBoard(Command):
    """A picture of every model on the board, and of what has just happened"""

    around: Unit | None = may("Zoom in on a unit, or on a point like 10,14")
    since: Count | None = may("Show what happened after this entry. Otherwise, since you last acted")
    whole: bool | None = may("Show the whole table")


async def show_board(command: ShowBoard, call: Call) -> Reply:
    game = call.game
    if game.live and game.battle.board is None and (usual := game.battle.usual_table(call.ref)):
        return _offer_table(call.ref, *usual)
    board_of(game.battle)
    if command.since and command.since > game.entries:
        raise Unreadable(f"since: there is no entry {command.since}. The last is {game.entries}.")
    if command.around and command.whole:
        raise Unreadable("Give around: or whole:, not both.")
    around = _spot(game.battle, command.around, call.seat) if command.around else None
    since = command.since or _last_seen(game, call.seat)
    earlier = await call.store.games.positions_between(game, since, game.position_at)
    sides = range(len(game.seats))
    scene = scene_of(game.position, game.names, around, since=earlier, whole=bool(command.whole), sides=sides)
    news = f", with what has happened since entry {since}" if scene.involved else ""
    text = "\n".join([f"The board in {game.match.turn_of}{news}.", *key(scene)])
    whole = Button("Whole table", typed("board show", since=str(since), whole=True), acts=False)
    return Reply(with_names(text, game.names), buttons=(whole,) if scene.cropped else (), files=(drawn(scene),))


def _spot(battle: Battle[Any], typed_in: str, seat: int | None) -> Point:
    """A point, or where a unit stands."""
    if "," not in typed_in.partition(DETAIL)[0]:
        return piece_of(battle, battle.find_all(typed_in, own=seat)[0]).at
    board, spot = board_of(battle), read_point(typed_in)
    if not (0 <= spot[0] <= board.width and 0 <= spot[1] <= board.depth):
        raise Unreadable(f"around: that is off the table, which is {show(board.width)} by {show(board.depth)}.")
    return spot


def _last_seen(game: Game, seat: int | None) -> int:
    """The entry in which a player last acted. A watcher, or whoever acted last, is shown the latest player's run."""
    acted = game.notes.last_acted
    earlier = sorted(acted.values())[:-1]
    if seat in acted and acted[seat] in earlier:
        return acted[seat]
    return max(earlier, default=1)


def _offer_table(ref: Referee, width: Fraction, depth: Fraction) -> Reply:
    button = Button("Set it up", typed("board setup", width=show(width), depth=show(depth)))
    ruling = ref.ruling(f"This game has no board yet. Make one with {code('/board setup')}.")
    return replace(worded(ruling, button, status="invalid"), private=True)


class LookAt(Command):
    """Range, sight and cover between two units, with a picture"""

    shooter: OwnUnit = need("The unit that looks")
    target: EnemyUnit = need("The unit looked at")


async def look(command: LookAt, call: Call) -> Outcome | Reply:
    game = call.game
    battle: Battle[Any] = call.context(type(game.battle)).armies()
    shooter = battle.find(command.shooter, own=call.seat)
    target = battle.find(command.target, enemy_of=shooter.seat)
    if shooter.id == target.id:
        raise Unreadable("target: that is the shooter itself.")
    start, _ = piece_of(battle, shooter), piece_of(battle, target)
    sight = game.system.look(call.ref, battle, shooter, target)
    corridor = Corridor(tuple(sight.outline), sight.blockers, sight.ruling.answer)
    zoom = None if corridor.outline else start.at
    drawing = partial(picture, game.position, game.names, zoom, corridor)
    reply = replace(worded(sight.ruling), picture=drawing)
    if call.seat is not None:
        reply = reply.with_buttons(*proposing_other_setting(sight.ruling))
    return call.noted(reply)


async def change(action: Action, call: Call) -> Outcome:
    """An action on the board, with a button to see what it did."""
    return perform(call, action, None, Button("Board", typed("board show"), acts=False))
