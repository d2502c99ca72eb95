import pytest

from cardtable.runtime.fanout.local import ThreadPool
from cardtable.table import analyst
from cardtable.web import workers
from tests.web.support import Server


@pytest.fixture
def serve(home, monkeypatch):
    monkeypatch.setattr(workers, "NICENESS", 0)  # Or other tests would starve the workers.
    monkeypatch.setattr(analyst, "LOWEST_PRIORITY", 0)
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
    monkeypatch.setattr("cardtable.coach.judging.FIRST_EFFORT", 0)
    monkeypatch.setattr("cardtable.coach.judging.CHECK_EFFORT", 40)


@pytest.fixture
def server(serve):
    return serve()
