"""What the routes of one server share."""

from collections.abc import Callable

from starlette.requests import HTTPConnection

from cardtable.store import Store
from cardtable.study.analyst import Analyst
from cardtable.thinker.pool import ThinkerPool
from cardtable.web.access.devices import Devices
from cardtable.web.access.limits import RateLimit
from cardtable.web.hosting.health import Health
from cardtable.web.hosting.listeners import Network
from cardtable.web.live.registry import Registry
from cardtable.web.settings import Settings


class Context:
    """The parts of a server. `announce` is given each invitation that the host makes."""

    def __init__(
        self, settings: Settings, announce: Callable[[str], None] = lambda url: None
    ) -> None:
        self.settings = settings
        self.announce = announce
        self.store = Store()
        self.devices = Devices(self.store)
        self.health = Health(self.store)
        self.thinker = ThinkerPool()
        self.analyst = Analyst(self.store, self.thinker)
        self.registry = Registry(settings, self.store, self.thinker)
        self.network = Network(settings)
        self.new_visitors = RateLimit("new visitors", settings.max_new_a_minute)
        self.new_tables = RateLimit("new tables", settings.max_new_a_minute)
        self.connections = 0

    def stop(self) -> None:
        """Send away every browser, and all who wait for the coach."""
        self.registry.close()
        self.analyst.close()


def context_of(request: HTTPConnection) -> Context:
    """The server that a request has come to."""
    context: Context = request.app.state.context
    return context
