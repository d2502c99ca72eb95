"""Where guests find the server, and opening a private one to the home network."""

import asyncio
import logging
import re
import socket
from contextlib import nullcontext
from dataclasses import replace
from ipaddress import IPv4Address, IPv4Network
from typing import Any

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from cardtable.errors import BadInput, quote
from cardtable.web.hosting.server import configure, listen
from cardtable.web.settings import Settings

_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The private ranges, with those that home routers hand out most often first."""
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|bridge|u?tun|wg)|virtual|vmware|tap-|wireguard|vpn",
    re.IGNORECASE,
)
"""Such an adapter's name; or on Windows, its description."""

log = logging.getLogger(__name__)


class _SecondServer(uvicorn.Server):
    def capture_signals(self) -> Any:
        return nullcontext()  # They are the first server's.


class Network:
    """A private server listens on loopback, and on one home address for as long as it is open."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._changing = asyncio.Lock()
        self._second: tuple[uvicorn.Server, asyncio.Task[None]] | None = None
        self.open_at: str | None = None

    @property
    def is_private(self) -> bool:
        """Whether only this computer can reach the server now."""
        return self._settings.is_private and self.open_at is None

    @property
    def guests_url(self) -> str:
        """Where other people can reach the server."""
        settings = self._settings
        if settings.public_url:
            return settings.public_url
        if settings.listens_everywhere:
            return settings.url(next(iter(home_addresses()), None) or _computers_name())
        return settings.url(self.open_at or settings.host)

    async def open(self, app: ASGIApp, address: str | None) -> None:
        """Serve `app` at one of the `home_addresses` too, by default the first."""
        if not self._settings.is_private:
            raise BadInput("this server's flags have opened it already")
        if not (addresses := home_addresses()):
            raise BadInput("this computer is on no home network; connect it to one and try again")
        if (address := address or addresses[0]) not in addresses:
            raise BadInput(f"{quote(address)} is not this computer's address on a home network")
        async with self._changing:
            if address != self.open_at:
                await self.wait_closed()
                listener = listen(replace(self._settings, host=address))
                config = configure(app, self._settings)
                config.lifespan = "off"
                server = _SecondServer(config)
                self._second = server, asyncio.create_task(server.serve([listener]))
                self.open_at = address
                log.info("open to the home network at %s", address)

    def close(self) -> None:
        """Begin to cut off the guests. The request to do so may be among their connections."""
        if self._second and self.open_at:
            self._second[0].should_exit, self.open_at = True, None
            log.info("closed to the home network")

    async def wait_closed(self) -> None:
        """`close`, and wait until the last guest has gone."""
        self.close()
        if self._second:
            await asyncio.shield(self._second[1])


def home_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest first. Nothing is sent."""
    found = sorted(
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    )
    return [address for *_, address in found]


def _computers_name() -> str:
    name = socket.gethostname()
    return name if "." in name else f"{name}.local"
