"""Running the site on Uvicorn."""

import asyncio
import gc
import logging
import mimetypes
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from ipaddress import ip_network

import uvicorn
from starlette.types import ASGIApp

from cardtable.errors import BadInput, Failure, quote
from cardtable.web.settings import MAX_MESSAGE_BYTES, Settings

BACKLOG = 2048
PAGE_CONNECTIONS = 1000
"""How many connections may be fetching pages, on top of the sockets that play."""
SHUTDOWN_SECONDS = 2
UNREAD_SECONDS = 30
COLLECTOR_THRESHOLDS = 100_000, 0, 30
"""With Python's own, a busy server would spend a fifth of its time looking for cycles in vain."""
SWITCH_SECONDS = 0.0002
"""The thread that saves needs Python's lock back after each statement, and would wait 5 ms."""


class Server(uvicorn.Server):
    """Calls `stopping` first, so that no request is still waiting when its time is up."""

    def __init__(self, config: uvicorn.Config, stopping: Callable[[], None]) -> None:
        super().__init__(config)
        self._stopping = stopping

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logging.getLogger("uvicorn.error").addFilter(_is_not_cancelled)
        self._stopping()
        await super().shutdown(sockets)


def _is_not_cancelled(record: logging.LogRecord) -> bool:
    """A request that is cut short as the server stops is no fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def listen(settings: Settings) -> socket.socket:
    """The server's socket. Browsers that come before `run` wait in its queue."""
    host, port = settings.host, settings.port
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = settings.listens_everywhere and family == socket.AF_INET6
        listener = socket.create_server(
            address[:2], family=family, backlog=BACKLOG, dualstack_ipv6=both
        )
    except (socket.gaierror, UnicodeError):
        raise BadInput(f"{quote(host)} is not an address or a name of this computer") from None
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0].lower()
        raise Failure(
            f"cannot listen on {settings.url(host)}: {reason}; try another --port or --host"
        ) from None
    # Asyncio sets this only on its own sockets. Without it, a second write can be held for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if sys.platform == "linux":  # Closing waits for a browser to read, which a dropped one may not.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * UNREAD_SECONDS)
    return listener


def configure(app: ASGIApp, settings: Settings) -> uvicorn.Config:
    """What a `uvicorn.Server` needs in order to run on the socket from `listen`."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise.
    connections = settings.max_connections + PAGE_CONNECTIONS
    _allow_open_files(2 * connections)
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    sys.setswitchinterval(SWITCH_SECONDS)
    return uvicorn.Config(
        app,
        proxy_headers=bool(settings.proxies),
        forwarded_allow_ips=[*settings.proxies, *_as_ipv6(settings.proxies)],
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_ping_interval=None,  # Each connection has a heartbeat that the page can see.
        ws_per_message_deflate=False,
        limit_concurrency=connections,
        backlog=BACKLOG,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        log_config=None,  # Uvicorn's warnings join our log, in its format.
        log_level="warning",  # An access log would hold the host's key and the tables' links.
        server_header=False,
    )


def _as_ipv6(networks: Iterable[str]) -> Iterator[str]:
    """IPv4 networks, as a socket that listens on both kinds of address sees them."""
    for network in map(ip_network, networks):
        if network.version == 4:
            yield f"::ffff:{network.network_address}/{96 + network.prefixlen}"


def _allow_open_files(count: int) -> None:
    """Each connection is an open file, and many systems allow only 1,024 unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (min(count, hard) if hard > 0 else count, hard)
                )
