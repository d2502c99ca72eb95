"""The links with which a person adds a device. Each works once, and not for long."""

import secrets
from dataclasses import dataclass
from time import monotonic

from cardtable.errors import BadInput
from cardtable.store.saved import CODE_BYTES

LINK_SECONDS = 600


class SpentLink(BadInput):
    """A link for a device does not work."""


@dataclass(frozen=True)
class DeviceLink:
    """Whoever opens it is given `secret`, and is sent to `page`."""

    secret: str
    page: str
    expires: float


class DeviceLinks:
    """They are kept in memory alone, since each holds a cookie's secret."""

    def __init__(self) -> None:
        self._links: dict[str, DeviceLink] = {}

    def add(self, secret: str, page: str) -> str:
        """The code of a new link, which takes the place of the person's last one."""
        self.withdraw(secret)
        code = secrets.token_urlsafe(CODE_BYTES)
        self._links[code] = DeviceLink(secret, page, monotonic() + LINK_SECONDS)
        return code

    def find(self, code: str) -> DeviceLink:
        """The link with this code, if it still works."""
        link = self._links.get(code)
        if link is None or link.expires <= monotonic():
            raise SpentLink("this link has been used or has expired; make a new one")
        return link

    def withdraw(self, secret: str) -> None:
        """End a person's link, and drop any that have expired."""
        now, links = monotonic(), self._links.items()
        self._links = {code: it for code, it in links if it.secret != secret and it.expires > now}
