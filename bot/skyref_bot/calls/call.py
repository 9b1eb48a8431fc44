"""What a handler is given: who is asking, the channel's game, the dice, and a place to put changes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, Literal, TypeVar

from skyref_bot.calls.lines import Table
from skyref_bot.calls.wording import worded
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Button, Post, PostKind, Reply
from skyref_bot.model.request import Request, Typed
from skyref_bot.model.seal import Draw, Seal
from skyref_bot.store.store import Store
from skyref_rules.army.battle import Act, Battle
from skyref_rules.chronopia import interrupts
from skyref_rules.chronopia.battle import Chronopia
from skyref_rules.core.basis import Basis
from skyref_rules.core.dice import Dice, RealDice
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import code
from skyref_rules.core.ruling import Referee, Ruling, Step
from skyref_rules.league import clauses, readings
from skyref_rules.match.state import Match
from skyref_rules.position import AnyBattle

B = TypeVar("B", bound=AnyBattle)

Entered = Literal["note", "slip", "final"]
"""How an entry stands: a note changes nothing, a slip can be undone, and a final one cannot."""


class Refused(Exception):
    """The game or permissions say no, and no override can change that."""

    def __init__(self, text: str, *bases: Basis, buttons: Sequence[Button] = ()) -> None:
        super().__init__(text)
        self.reply = replace(worded(Ruling(False, text, (Step("", bases),)), *buttons), private=True)


class Objection(Exception):
    """Stops a handler at the referee's objections, which then become the reply."""


class Call:
    """Nothing set here is stored unless the handler's reply is `ok`."""

    def __init__(
        self, request: Request, command: Typed, game: Game | None, now: datetime, store: Store, table: Table
    ) -> None:
        self.request, self.person, self.place = request, request.person, request.place
        self.now, self.store, self.table = now, store, table
        self.asked = self.command = command
        """They differ while a proposal is carried out."""
        self.before = self.latest = game
        self.live = game if game and game.live else None
        """The live game, as it was when the command began."""
        self.ref = self.live.referee() if self.live else Referee()
        seat = self.live.seat_of(self.person.id) if self.live else None
        self.seat = seat if self.live and seat not in self.live.match.out else None
        """Whom the command acts for: while a proposal is carried out, its author."""
        self.acting = False
        self.agreed = False
        self.entered: Entered | None = None
        self.wrote = False
        """Set by a handler that stores something other than the game."""
        self.salt = request.id
        self.reseal = False
        self.roll: Draw | RealDice | None = None
        self.rolls_for_game = False
        self.replay: RealDice | None = None
        self.posts: list[Post] = []

    # The game.

    @property
    def game(self) -> Game:
        """The channel's live game, or its last one, with this command's changes."""
        if self.latest is None:
            raise Refused(f"There is no game in this channel. Start one with {code('/game new')}.")
        return self.latest

    def battle(self, kind: type[B]) -> B | None:
        """The live battle, if it is of this game."""
        return self.game.battle if self.live and isinstance(self.game.battle, kind) else None

    def armies(self, kind: type[B]) -> B:
        """The live battle, for a command that names its units. A player's question is kept in the log."""
        if not self.live:
            over = "This channel's game is over" if self.latest else "There is no game here"
            raise Refused(f"{over}, so I know no units. Give numbers instead, or start a {code('/game new')}.")
        if (battle := self.battle(kind)) is None:
            raise Refused(f"That is a {kind.title} command, and this is a game of {self.game.battle.title}.")
        if self.seat is not None:
            self.entered = self.entered or "note"
        return battle

    def plays(self, kind: type[AnyBattle]) -> bool:
        """Whether the caller is a player in a live game of this kind."""
        return self.seat is not None and self.battle(kind) is not None

    def player(self) -> int:
        """The caller's seat in the live game."""
        if not self.game.live:
            raise Refused(f"This game is over. Start another with {code('/game new')}.")
        if self.seat is None:
            raise Refused("Only this game's players can do that.")
        return self.seat

    def act(self, entered: Entered = "slip", *, before_play: bool = False, when_held: bool = False) -> Act:
        """Make this command an action in the game, if the caller may take one now."""
        seat, match = self.player(), self.game.match
        if seat in match.invited:
            raise Refused(f"Accept the invitation first, with {code('/game join')}.")
        if match.stage == "inviting" and not before_play:
            raise Refused("The game starts when the invitation is accepted.")
        if match.result and not when_held:
            raise Refused(f"Play is over, and the result waits on a dispute. See {code('/status')}.")
        self.acting, self.entered = True, "final" if self.entered == "final" else entered
        return Act(seat, match.turn, self.game.entries + 1)

    def play(self, battle: Battle[Any] | None = None, match: Match | None = None) -> None:
        position = self.game.position.but(battle=battle or self.game.battle, match=match or self.game.match)
        self.latest = replace(self.game, position=position)

    def jot(self, **notes: object) -> None:
        self.latest = replace(self.game, notes=self.game.notes.but(**notes))

    def post(self, kind: PostKind, text: str, *seats: int | None, buttons: Sequence[Button] = ()) -> None:
        self.posts.append(Post(kind, self.game.place, text, self.game.users(*seats), tuple(buttons), self.game.id))

    # Rulings and dice.

    def stop_if_objected(self) -> None:
        if self.ref.objects:
            raise Objection

    async def dice(self, faces: Sequence[int] | None, *, for_game: bool) -> Dice:
        """The dice for this command: all that it draws are one roll."""
        if self.replay:
            return self.replay
        self.rolls_for_game = for_game
        if for_game:
            if battle := self.battle(Chronopia):
                interrupts.check_free(self.ref, battle, self.player())
            if faces is not None and self.ref.choice(readings.WHOSE_DICE) != "own":
                self.ref.forbid(
                    "This game uses the bot's dice. Leave out rolled:, or agree on "
                    f"{code('/game set setting:dice value:own')}.",
                    clauses.DICE,
                    readings.WHOSE_DICE,
                )
            self.stop_if_objected()
        if faces is not None:
            self.roll = RealDice(faces)
        elif for_game:
            self.roll = Draw(self.game.seal, self.salt)
        else:
            seal = await self.store.seals.current(self.place, None)
            self.roll = Draw(Seal.after(seal) if seal is None or seal.spent else seal, self.salt)
        return self.roll

    # Other commands, and other people.

    async def carry_out(self, command: Typed, seat: int, *, overridden: bool = False) -> Reply:
        """Run a command for another player, once it has been agreed."""
        spec = self.table[command.name]
        self.command, self.seat, self.agreed = command, seat, True
        self.ref = Referee(self.game.match.settings, overridden=overridden)
        reply = await spec.handler(spec.read(command), self)
        assert isinstance(reply, Reply)
        return reply

    async def is_moderator(self) -> bool:
        if self.request.manages_server or not self.request.roles:
            return self.request.manages_server
        return await self.store.leagues.role(self.place.server) in self.request.roles

    async def moderate(self) -> None:
        if not self.place.server:
            raise Unreadable("That works only in a server.")
        if not await self.is_moderator():
            raise Refused("Only a moderator can do that: someone with Manage Server, or the league's role.")
