"""What the routes of one server share."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection

from cardtable.table.analyst import Analyst
from cardtable.web.devices import DeviceLinks
from cardtable.web.health import Health
from cardtable.web.identity import lasting_key
from cardtable.web.limits import RateLimit
from cardtable.web.network import Network
from cardtable.web.registry import Registry
from cardtable.web.settings import Settings
from cardtable.web.shared_store import SharedStore
from cardtable.web.workers import Workers


class Context:
    """The parts of a server. `announce` is given each invitation that the host makes."""

    def __init__(
        self, settings: Settings, announce: Callable[[str], None] = lambda url: None
    ) -> None:
        self.settings = settings
        self.announce = announce
        self.store = SharedStore()
        self.host_key = lasting_key(self.store.path.parent)
        self.health = Health(self.store)
        self.workers = Workers()
        self.analyst = Analyst(self.store)
        self.registry = Registry(settings, self.store, self.workers)
        self.network = Network(settings)
        self.device_links = DeviceLinks()
        self.new_visitors = RateLimit("new visitors", settings.max_new_a_minute)
        self.new_tables = RateLimit("new tables", settings.max_new_a_minute)
        self.connections = 0
        self.reviewing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """Each person has one review made at a time."""


def context_of(request: HTTPConnection) -> Context:
    """The server that a request has come to."""
    context: Context = request.app.state.context
    return context
