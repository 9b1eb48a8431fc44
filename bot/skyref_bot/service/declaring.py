"""Declared dice: a command is stored, then posted, and only then rolled, with its message's id as the salt.

Once it is stored it cannot be taken back. Whatever breaks off one of those steps, the channel's next command or the
next tick of the timers takes it up again. Call these methods only in the channel's turn.
"""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Literal, Protocol

from skyref_bot.calls.call import Refused
from skyref_bot.model.declaration import Declaration
from skyref_bot.model.reply import Post, Reply
from skyref_bot.model.request import Place, Request
from skyref_bot.store.opening import StoreError
from skyref_bot.store.store import Store
from skyref_rules.core.marks import code

log = logging.getLogger(__name__)

_MOST_FAILURES = 3
_STANDS = "It stands, and I will roll it as soon as I can. Until then nothing else can be done in this channel."


class Unposted(Exception):
    """Its message is why, in words for the players."""

    def __init__(self, why: str, lasts: Literal["a while", "until allowed", "for good"] = "a while") -> None:
        super().__init__(why)
        self.lasts = lasts


class Poster(Protocol):
    async def __call__(self, declaration: Declaration, *, again: bool) -> str:
        """The link to its message. With `again` it may be there already. Raises `Unposted`."""


async def not_connected(declaration: Declaration, *, again: bool) -> str:
    raise Unposted("I am not connected to Discord")


class Declarer:
    def __init__(self, store: Store, carry_out: Callable[[Request], Awaitable[Reply]]) -> None:
        """`carry_out` must call `close` in the transaction that stores the roll."""
        self._store, self._carry_out = store, carry_out
        self.post: Poster = not_connected
        """Whatever can post sets this."""
        self._failures: Counter[Place] = Counter()
        self._closed: set[Place] = set()

    def worth_trying(self) -> set[Place]:
        """A channel that has refused the bot waits for a command, since Discord bans an address for many refusals."""
        return self._store.declarations.places - self._closed

    async def roll(self, declaration: Declaration) -> Reply:
        """One that has just been stored. Raises `Refused` if there is no answer yet."""
        return await self._rolled(await self._posted(declaration, again=False))

    async def catch_up(self, place: Place) -> None:
        """Roll any that was broken off, and post its answer. Raises `Refused` if that cannot be done yet."""
        store = self._store
        if declaration := await store.transact(partial(store.declarations.waiting, place)):
            posted = await self._posted(declaration, again=True)
            await self._rolled(_with_request(posted, replace(posted.request, from_elsewhere=True)))

    async def close(self, place: Place, *, rolled: bool) -> None:
        """Inside a transaction. One that was posted and is not rolled says so, for all to see."""
        declaration = await self._store.declarations.waiting(place)
        self._store.declarations.remove(place)
        self._failures.pop(place, None)
        if declaration and not rolled:
            text = f"{code(declaration.what)} was declared, but could not be carried out. Nothing was changed."
            self._store.outbox.add(Post("notice", declaration.place, text, (declaration.request.person.id,)))

    async def _posted(self, declaration: Declaration, *, again: bool) -> Declaration:
        request, declarations = declaration.request, self._store.declarations
        if request.declared:
            return declaration
        self._closed.discard(request.place)
        try:
            link = await self.post(declaration, again=again)
        except Unposted as error:
            # It can be dropped only if no message can be there, whose id someone might have liked or disliked.
            if error.lasts == "for good" or (error.lasts == "until allowed" and not again):
                await self._store.write(declarations.remove, request.place)
                raise Refused(f"I must declare each roll here, but {error}. Nothing was done.") from None
            if error.lasts == "until allowed":
                self._closed.add(request.place)
            raise Refused(f"I could not declare {code(declaration.what)}: {error}. {_STANDS}") from None
        posted = _with_request(declaration, replace(request, declared=link))
        try:
            await self._store.write(declarations.save, posted)
        except StoreError as error:
            raise _not_yet(declaration, error) from None
        return posted

    async def _rolled(self, declaration: Declaration) -> Reply:
        place = declaration.request.place
        try:
            return await self._carry_out(declaration.request)
        except StoreError as error:
            raise _not_yet(declaration, error) from None
        except Exception as error:
            # A bug must not stop the game for good.
            self._failures[place] += 1
            if self._failures[place] < _MOST_FAILURES:
                raise _not_yet(declaration, error) from None
            await self._store.transact(partial(self.close, place, rolled=False))
            raise


def _with_request(declaration: Declaration, request: Request) -> Declaration:
    return declaration.model_copy(update={"request": request})


def _not_yet(declaration: Declaration, error: Exception) -> Refused:
    log.error("Could not roll declaration %s.", declaration.reference, exc_info=error)
    return Refused(f"{code(declaration.what)} is declared, but I could not finish it. {_STANDS}")
