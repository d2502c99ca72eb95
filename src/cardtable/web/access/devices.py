"""Which person each browser is, and the acts that change it.

A browser's cookie holds a secret of its own. A new one names a new person, whose id is its digest,
so a visitor needs no row in order to play. A stored device says otherwise.
"""

import asyncio
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakSet

from cardtable.errors import BadInput
from cardtable.store import Store, StoreFailure
from cardtable.store.devices import Device
from cardtable.store.folder import lasting_key, new_secret
from cardtable.store.saved import HOST, digest
from cardtable.web.access.links import DeviceLinks

SIGNED_OUT = "this browser has been signed out; reload the page"


class SignedOut(BadInput):
    """A request comes with a secret that has been revoked."""


@dataclass(eq=False)
class Browser:
    """The sender of a request. Change its `secret`, and the response changes its cookie."""

    secret: str
    label: str
    person: str = ""
    is_stored: bool = False
    is_shared: bool = False
    """Whether other browsers may hold the same secret, so that it needs one of its own."""
    has_ended: bool = False
    on_end: Callable[[], None] = lambda: None

    @property
    def device(self) -> str:
        """The id of its device."""
        return digest(self.secret)

    @property
    def is_host(self) -> bool:
        """Whether the person is the host."""
        return self.person == HOST

    def start_afresh(self) -> None:
        """Become a new person."""
        self.secret = new_secret()
        self.person, self.is_stored, self.has_ended = self.device, False, False


class Devices:
    """What ends a device ends its links, its sockets and its unfinished requests too."""

    def __init__(self, store: Store) -> None:
        self.host_key = lasting_key(store.path.parent)
        self.links = DeviceLinks()
        self._store = store
        self._known: dict[str, Device] = {}
        """The last word on each, for when the store cannot give it."""
        self._browsers: WeakSet[Browser] = WeakSet()

    def is_key(self, given: str) -> bool:
        """Compare with the host's key, in a time that tells nothing of it."""
        return given.isascii() and secrets.compare_digest(given, self.host_key)

    async def identify(self, secret: str | None, label: str) -> Browser:
        """The browser that has this secret. It `has_ended` if the secret has been revoked."""
        self._browsers.add(browser := Browser(secret or "", label))
        if secret is None:
            browser.start_afresh()
        elif self.is_key(secret):
            browser.person, browser.is_shared = HOST, True
        elif not (device := await self._find(browser.device)):
            browser.person = browser.device
        elif device.person and self._is_current(device):
            browser.person, browser.is_shared = device.person, device.is_shared
            browser.is_stored = True
        else:
            browser.has_ended = True
        return browser

    async def of(self, person: str) -> list[Device]:
        """A person's devices."""
        devices = await asyncio.to_thread(self._store.devices.of, person)
        return list(filter(self._is_current, devices))

    async def enrol(self, browser: Browser) -> None:
        """Store a browser as its person's, unless it is stored."""
        if not (browser.is_stored or browser.is_shared):
            await asyncio.to_thread(self._store.devices.add, self._device(browser, browser.person))

    async def issue(self, browser: Browser, person: str, *, must_last: bool = True) -> None:
        """Give a browser a new secret, as a device of `person`."""
        device = self._device(Browser(secret := new_secret(), browser.label), person)
        with suppress(*() if must_last else (StoreFailure,)):
            await asyncio.to_thread(self._store.devices.add, device)
        self._known[device.id] = device
        browser.secret, browser.person, browser.is_shared = secret, person, False

    async def become(
        self, browser: Browser, person: str, *, bring_matches: bool, must_last: bool = True
    ) -> None:
        """Make a browser another person's. The host's matches are the terminal's too, and stay.

        Unless that `must_last`, a browser with nothing to lose gets in even if the store fails.
        """
        old, device, was_known = browser.person, browser.device, browser.is_stored
        if old == person:
            return
        was_known |= any(it.member(old) for it in [*self._store.writer.unsaved.values()])
        with suppress(StoreFailure):
            was_known |= await asyncio.to_thread(self._store.count, old) > 0
        if was_known and bring_matches and old != HOST:
            await self.merge(old, person)
        await self.issue(browser, person, must_last=must_last or was_known)
        if was_known:
            await self.revoke(device)

    async def merge(self, old: str, new: str) -> None:
        """Give `new` all that `old` has. Pages that `old` has open must be loaded again."""
        await self._ending(old, lambda: self._store.people.merge(old, new))

    async def forget(self, browser: Browser) -> None:
        """Delete all that is kept of a browser's person. The host stays the host."""
        person = browser.person
        if browser.is_host:
            await asyncio.to_thread(self._store.people.forget, person)
            self.links.withdraw(lambda link: link.person == person)
        else:
            await self.enrol(browser)
            await self._ending(person, lambda: self._store.people.forget(person))
            browser.start_afresh()

    async def revoke(self, device: str) -> None:
        """Sign a device out for good."""
        await asyncio.to_thread(self._store.devices.revoke, device)
        self._end({device})

    async def _ending(self, person: str, write: Callable[[], None]) -> None:
        devices = {each.id for each in await self.of(person)}
        await asyncio.to_thread(write)
        self.links.withdraw(lambda link: link.person == person)
        self._end(devices | {person})

    def _end(self, devices: Collection[str]) -> None:
        self.links.withdraw(lambda link: link.made_on in devices)
        self._known |= {each: Device(each, None) for each in devices}
        for browser in [each for each in self._browsers if each.device in devices]:
            browser.has_ended = True
            browser.on_end()

    async def _find(self, device_id: str) -> Device | None:
        """One that the store lacks is stored again: it could not be, or the file was deleted."""
        with suppress(StoreFailure):
            if device := await asyncio.to_thread(self._store.devices.find, device_id):
                self._known[device_id] = device
            elif device := self._known.get(device_id):
                await asyncio.to_thread(self._store.devices.add, device)
        return self._known.get(device_id)

    def _device(self, browser: Browser, person: str) -> Device:
        key = digest(self.host_key) if person == HOST else None
        return Device(browser.device, person, browser.label, host_key=key)

    def _is_current(self, device: Device) -> bool:
        """A new key signs out all the host's devices."""
        return device.person != HOST or device.host_key == digest(self.host_key)
