"""The web server: its files, its headers, and what it says when a request fails."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import web
from aiohttp.typedefs import Handler

from skyref_bot.config import HostError
from skyref_bot.service.rate_limits import RateLimiter
from skyref_bot.service.service import Service
from skyref_bot.service.workers import Unfinished
from skyref_bot.site.api import Api
from skyref_bot.site.connections import Connections, room_for_connections
from skyref_bot.site.gate import Gate, TurnedAway
from skyref_bot.site.views import Views
from skyref_bot.store.opening import StoreError
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.marks import plain

log = logging.getLogger(__name__)

LARGEST_REQUEST = 32 * 1024
_GRACE = 1.0
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
    "Server": "Skyref",
}
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@asynccontextmanager
async def serving(
    service: Service,
    limiter: RateLimiter,
    host: str,
    port: int,
    url: str = "",
    *,
    more: Iterable[web.RouteDef] = (),
    home: str | None = None,
) -> AsyncIterator[str]:
    """Serve the table while the block runs, and give its address. With no `url` that is where it listens.

    `more` routes may add a start page, which the table then links to as `home`.
    """
    views = Views(service, home)
    connections = Connections(room_for_connections())
    app = web.Application(middlewares=[_failures, connections.in_hand], client_max_size=LARGEST_REQUEST)
    for folder in files("skyref_bot.site") / "page", files("skyref_bot.web") / "board":
        app.add_routes(file_routes(folder))
    app.add_routes([*Api(service, limiter, Gate(service), views).routes(), *more])
    app.on_response_prepare.append(_add_headers)
    # aiohttp would quote a malformed request in the log, and with it any ticket that it carried.
    silent = logging.getLogger(f"{__name__}.aiohttp")
    silent.disabled = True
    runner = web.AppRunner(app, access_log=None, logger=silent, shutdown_timeout=_GRACE, auto_decompress=False)
    await runner.setup()
    assert runner.server is not None
    try:
        try:
            listener = await asyncio.get_running_loop().create_server(connections.watching(runner.server), host, port)
        except OSError as error:
            raise HostError(f"The touch table cannot listen on {host}:{port}: {error.strerror}.") from None
        with closing(listener):
            service.web_url = url or f"http://{host}:{listener.sockets[0].getsockname()[1]}/"
            yield service.web_url
    finally:
        service.web_url = None
        views.close()
        await runner.cleanup()


def file_routes(folder: Traversable, index: str = "/") -> list[web.RouteDef]:
    """Each file has a route of its own, so no request's path is ever looked up on disk."""
    routes = []
    for file in folder.iterdir():
        if kind := _TYPES.get(file.name.rpartition(".")[2]):
            path = index if file.name == "index.html" else f"/{folder.name}/{file.name}"
            routes.append(web.get(path, partial(_file, file.read_bytes(), kind)))
    return routes


async def _file(content: bytes, kind: str, request: web.Request) -> web.Response:
    return web.Response(body=content, content_type=kind, charset="utf-8")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


@web.middleware
async def _failures(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except TurnedAway as refusal:
        status, text = refusal.status, str(refusal)
    except Unreadable as error:
        status, text = 400, plain(str(error))
    except web.HTTPRequestEntityTooLarge:
        status, text = 413, f"That is more than the limit of {LARGEST_REQUEST // 1024} KB for one request."
    except (web.HTTPException, ConnectionError):
        raise
    except Unfinished as error:
        status, text = 503, str(error)
    except StoreError as error:
        log.error("%s", error)
        status, text = 503, "I cannot reach my database just now. Please tell the host."
    except Exception:
        reference = secrets.token_hex(4)
        log.exception("Bug %s", reference)
        status, text = 500, f"Sorry, that hit a bug of mine. The host's log has it as {reference}."
    return web.json_response({"error": text}, status=status)
