"""What one visitor, and one address, may take of a server. The host has no limit."""

import logging
from collections import Counter, deque
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from time import monotonic

from cardtable.errors import Failure
from cardtable.store import Store, StoreFailure
from cardtable.store.saved import HOST
from cardtable.web.settings import Settings, as_address

MINUTE = 60

log = logging.getLogger(__name__)


class Full(Failure):
    """The server is at one of its limits. It is worth trying again later."""


class TooMany(Full):
    """A visitor or an address has had its share."""


class RateLimit:
    """So many `things` a minute from one address. An IPv6 /64 counts as one, as a home has one."""

    def __init__(self, things: str, limit: int) -> None:
        self._things = things
        self._limit = limit
        self._recent: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()

    def take(self, address: str) -> None:
        """Count one more, or raise `TooMany`."""
        now, source = monotonic(), _source(address)
        while self._recent and self._recent[0][0] <= now - MINUTE:
            _, old = self._recent.popleft()
            self._counts[old] -= 1
            if not self._counts[old]:
                del self._counts[old]
        if self._counts[source] >= self._limit:
            raise TooMany(f"one address is limited to {self._limit:,} {self._things} a minute")
        self._recent.append((now, source))
        self._counts[source] += 1
        if self._counts[source] == self._limit:
            log.info("%r has reached its limit on %s", source, self._things)


def check_stored_matches(store: Store, settings: Settings, person: str) -> None:
    """Refuse a visitor one more match than the limit. This waits for the disk."""
    with suppress(StoreFailure):  # Then the match will not be stored either.
        if person != HOST and store.count(person) >= (limit := settings.max_visitor_matches):
            raise TooMany(f"a visitor is limited to {limit:,} saved matches; delete one in History")


def reason_for(person: str, error: Exception) -> str:
    """Why something was refused. A failure of the store names files, so the host alone hears it."""
    is_private = isinstance(error, StoreFailure) and person != HOST
    return "the server cannot use its saved matches" if is_private else str(error)


def _source(host: str) -> str:
    address = as_address(host)
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
