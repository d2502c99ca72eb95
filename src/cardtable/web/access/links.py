"""The links with which a person adds a device. Each works once, and not for long."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from cardtable.errors import BadInput, Failure
from cardtable.store.saved import new_code

LINK_SECONDS = 600


class SpentLink(BadInput):
    """A link for a device does not work."""


class DeviceLink(NamedTuple):
    """Whoever opens it becomes `person`, and is sent to `page`."""

    person: str
    made_on: str
    """The device that asked for it."""
    page: str
    expires: float


class DeviceLinks:
    """They are kept in memory alone."""

    def __init__(self) -> None:
        self._links: dict[str, DeviceLink] = {}

    def add(self, person: str, made_on: str = "", page: str = "/") -> str:
        """The code of a new link, which takes the place of that device's last for the person."""
        self.withdraw(lambda link: link[:2] == (person, made_on))
        self._links[code := new_code()] = DeviceLink(
            person, made_on, page, monotonic() + LINK_SECONDS
        )
        return code

    def find(self, code: str) -> DeviceLink:
        """The link with this code, if it still works."""
        link = self._links.get(code)
        if link is None or link.expires <= monotonic():
            raise SpentLink("this link has been used or has expired; make a new one")
        return link

    @contextmanager
    def using(self, code: str) -> Iterator[DeviceLink]:
        """A link, which nobody else can use meanwhile. It is spent unless the block fails."""
        link = self.find(code)
        del self._links[code]
        try:
            yield link
        except Failure:
            self._links[code] = link
            raise

    def withdraw(self, is_meant: Callable[[DeviceLink], bool]) -> None:
        """End some links, and drop any that have expired."""
        now, links = monotonic(), self._links.items()
        self._links = {code: it for code, it in links if it.expires > now and not is_meant(it)}
