"""Keeps watchers from crowding out players. The tunnel that the manual suggests carries 200 requests at a time."""

import asyncio
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from skyref_bot.model.ticket import WATCHER, Ticket
from skyref_bot.site.gate import TurnedAway

LONGEST_WAIT = 25.0
"""Seconds. Proxies and tunnels give up on a quiet request after a minute or so."""
MOST_WAITING = 160
"""Pages that wait at the server for news. Any others have to ask again every few seconds."""
MOST_WAITING_WATCHERS = 80
MOST_WAITING_A_SEAT = 8
MOST_WATCHERS_ANSWERED = 20
"""At one time, besides those that wait."""
_WATCHERS_A_SECOND = 200


class Crowd:
    def __init__(self) -> None:
        self._waiting: Counter[tuple[int, int]] = Counter()
        self._watchers_answered = 0

    def has_room_to_wait(self, ticket: Ticket) -> bool:
        if self._waiting.total() >= MOST_WAITING:
            return False
        if ticket.seat != WATCHER:
            return self._waiting[ticket.game, ticket.seat] < MOST_WAITING_A_SEAT
        return sum(pages for (_, seat), pages in self._waiting.items() if seat == WATCHER) < MOST_WAITING_WATCHERS

    def has_room_to_answer(self, ticket: Ticket) -> bool:
        return ticket.seat != WATCHER or self._watchers_answered < MOST_WATCHERS_ANSWERED

    @contextmanager
    def waiting(self, ticket: Ticket) -> Iterator[None]:
        self._waiting[ticket.game, ticket.seat] += 1
        try:
            yield
        finally:
            self._waiting -= Counter([(ticket.game, ticket.seat)])

    @contextmanager
    def answering(self, ticket: Ticket) -> Iterator[None]:
        if not self.has_room_to_answer(ticket):
            raise TurnedAway(429, "Too many people are watching just now. Try again in a moment.")
        self._watchers_answered += ticket.seat == WATCHER
        try:
            yield
        finally:
            self._watchers_answered -= ticket.seat == WATCHER

    async def wait_for_news(self, ticket: Ticket, change: asyncio.Event, hung_up: asyncio.Event) -> None:
        """A page that is closed stops waiting at once."""
        either = [asyncio.create_task(event.wait()) for event in (change, hung_up)]
        try:
            await asyncio.wait(either, timeout=LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in either:
                task.cancel()
        if change.is_set() and ticket.seat == WATCHER:
            # A crowd is answered a few at a time, so that it never stands between a player and their reply.
            await asyncio.sleep(random.random() * self._waiting[ticket.game, WATCHER] / _WATCHERS_A_SECOND)
