import pytest

from cardtable.runtime.fanout.local import ThreadPool
from cardtable.thinker import workers
from cardtable.web.live import connection
from tests.web.support import Server


@pytest.fixture
def heartbeat(monkeypatch):
    """A `Client` answers only while it reads, so it gets none."""
    monkeypatch.setattr(connection, "PING_SECONDS", 10_000)


@pytest.fixture
def serve(home, heartbeat, monkeypatch):
    monkeypatch.setattr(workers, "NICENESS", 0)  # Or other tests would starve the workers.
    servers = []

    def start(**settings):
        servers.append(Server(**settings))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def think_on_threads(monkeypatch):
    """Ask for this before a server, to put something in the place of `expert` or the coach."""
    monkeypatch.setattr(workers, "ProcessPool", ThreadPool)


@pytest.fixture
def hasty_coach(think_on_threads, monkeypatch):
    """One that plays out few deals."""
    monkeypatch.setattr("cardtable.coach.advice.EFFORT", 0)


@pytest.fixture
def server(serve):
    return serve()
