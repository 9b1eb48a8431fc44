"""The old way for a handler to say what it did. It goes when the last handler returns an `Outcome`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from skyref_bot.calls.outcome import Outcome
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Post, PostKind, Reply
from skyref_bot.model.seal import Draw
from skyref_rules.army.battle import Act, Battle
from skyref_rules.core.dice import Dice, RealDice
from skyref_rules.dice.notation import read
from skyref_rules.match.state import Match

if TYPE_CHECKING:
    from skyref_bot.calls.call import Call


class Flags:
    latest: Game | None

    def __post_init__(self) -> None:
        self.before = self.latest
        self.acting = self.wrote = self.reseal = False
        self.entered: str | None = None
        self.roll: Draw | RealDice | None = None
        self.posts: list[Post] = []

    def _asked(self: Any) -> None:
        if self.seat is not None:
            self.entered = self.entered or "note"

    def act(self: Any, entered: str = "slip", *, before_play: bool = False, when_held: bool = False) -> Act:
        act: Act = self.may_act(set_up=before_play, when_held=when_held)
        self.acting, self.entered = True, "final" if self.entered == "final" else entered
        return act

    def play(self: Any, battle: Battle[Any] | None = None, match: Match | None = None) -> None:
        position = self.game.position.but(battle=battle or self.game.battle, match=match or self.game.match)
        self.latest = replace(self.game, position=position)

    def jot(self: Any, **notes: object) -> None:
        self.latest = replace(self.game, notes=self.game.notes.but(**notes))

    def post(self: Any, kind: PostKind, text: str, *seats: int | None, buttons: Sequence[Button] = ()) -> None:
        self.posts.append(Post(kind, self.game.place, text, self.game.users(*seats), tuple(buttons), self.game.id))

    def stop_if_objected(self: Any) -> None:
        self.ref.stop_if_objected()

    async def dice(self: Any, faces: Sequence[int] | None, *, for_game: bool) -> Dice:
        if for_game:
            if self.replay is None and self.game.battle.system == "chronopia":
                self.game.system.check_roll(self.ref, self.state(), read("d20"), bare=False)
            self.roll = self.game_dice(faces)
            self.ref.stop_if_objected()
        else:
            self.roll = await self.channel_dice(faces)
        dice: Dice = self.roll
        return dice


def flagged(call: Call, reply: Reply) -> Outcome | Reply:
    if reply.status != "ok":
        reply = replace(reply, private=reply.private or call.acting)
        overridable = call.acting and call.ref.objects and not call.ref.firm
        return Outcome(reply, objections=tuple(step.text for step in call.ref.objections) if overridable else ())
    changed = call.latest != call.before
    if not (call.entered or call.wrote or call.roll or call.posts or changed):
        return reply
    rolled = bool(call.roll and call.roll.drawn)
    entry: Any = {"slip": "final" if rolled else "undoable" if changed else "note"}.get(
        call.entered or "", call.entered
    )
    return Outcome(reply, call.latest if changed else None, entry, call.roll, tuple(call.posts), reseal=call.reseal)
