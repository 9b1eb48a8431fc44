"""Bounds the web server's connections, in number and in time, since Discord's side needs descriptors too."""

import asyncio
import sys
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

PATIENCE = 15.0
"""Seconds in which to send a whole request, or to read an answer and send the next."""
MOST_CONNECTIONS = 1000
HUNG_UP = web.RequestKey("hung up", asyncio.Event)
"""Set once a request's connection has closed."""


def room_for_connections() -> int:
    """At most half of the files that the process may open, once it has asked for enough of them."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = 2 * MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * MOST_CONNECTIONS, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // 2


class Connections:
    """When there are too many, the one that has kept the server waiting longest goes, so a player still gets in."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: dict[asyncio.Transport, asyncio.Event] = {}
        self._idle: dict[asyncio.Transport, asyncio.TimerHandle] = {}
        """Those with no request in hand, oldest first."""

    def watching(self, server: Callable[[], asyncio.Protocol]) -> Callable[[], asyncio.Protocol]:
        return lambda: _Watched(server(), self)

    @web.middleware
    async def in_hand(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The clock stops once the whole of a request has come, until its answer is ready."""
        await request.read()
        transport = request.transport
        if transport not in self._open:
            raise ConnectionResetError
        request[HUNG_UP] = self._open[transport]
        self._stop_clock(transport)
        try:
            return await handler(request)
        finally:
            if transport in self._open:
                self._start_clock(transport)

    def opened(self, transport: asyncio.Transport) -> None:
        self._open[transport] = asyncio.Event()
        self._start_clock(transport)
        if len(self._open) > self._most:
            self._drop(next(iter(self._idle)))

    def closed(self, transport: asyncio.Transport) -> None:
        if hung_up := self._open.pop(transport, None):
            hung_up.set()
        self._stop_clock(transport)

    def _drop(self, transport: asyncio.Transport) -> None:
        self.closed(transport)
        transport.abort()

    def _start_clock(self, transport: asyncio.Transport) -> None:
        self._idle[transport] = asyncio.get_running_loop().call_later(PATIENCE, self._drop, transport)

    def _stop_clock(self, transport: asyncio.Transport) -> None:
        if timer := self._idle.pop(transport, None):
            timer.cancel()


class _Watched(asyncio.Protocol):
    """aiohttp's own protocol, with its opening and closing reported."""

    def __init__(self, inner: asyncio.Protocol, connections: Connections) -> None:
        self._inner, self._connections = inner, connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        self._inner.connection_made(transport)
        self._connections.opened(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.closed(self._transport)
        self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
