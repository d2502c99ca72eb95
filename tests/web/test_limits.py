import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from cardtable.web import live_table, registry
from cardtable.web.connection import Connection
from tests.web.support import wait_until


def goodbye(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.read_until(lambda message: False)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_a_long_message_is_refused(server):
    player = server.visitor().start()
    player.socket.send(" " * 4096)
    assert player.read()["type"] == "refused"
    player.socket.send(" " * 4097)
    code, reason = goodbye(player)
    assert (code, "4096" in reason) == (1009, True)
    assert "4 KiB" in player.post("/api/tables", name="x" * 5000).text


def test_a_flood_is_cut_off_and_may_reconnect(server):
    player = server.visitor().start()
    for _ in range(21):
        player.socket.send("{}")
    assert goodbye(player) == (1008, "the limit is 20 messages a second")
    assert player.connect().read()["ask"] == "pass"


class DeafSocket:
    closed_with = None

    async def receive(self):
        await asyncio.Future()

    async def send_text(self, text):
        await asyncio.Future()

    async def close(self, code, reason):
        self.closed_with = code, reason


@pytest.mark.parametrize(
    ("queued", "closed_with"), [(32, None), (33, (1008, "the limit is 32 unread messages"))]
)
def test_a_browser_that_stops_reading_is_dropped(queued, closed_with):
    async def talk():
        connection = Connection(socket, "")
        for _ in range(queued):
            connection.send({})
        await asyncio.wait([asyncio.create_task(connection.run(print))], timeout=0.3)
        await connection.close()

    socket = DeafSocket()
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running on this one.
        thread.submit(asyncio.run, talk()).result()
    assert socket.closed_with == closed_with


def test_the_limit_on_tables(serve):
    server = serve(max_tables=2)
    players = [server.host().start() for _ in range(2)]
    refusal = players[0].post("/api/tables")
    assert (refusal.status_code, "live tables is 2" in refusal.text) == (503, True)
    assert server.context.store.count() == 2
    assert players[0].move().scene["passed"]


def test_the_limit_on_connections(serve):
    server = serve(max_connections=1)
    player = server.visitor().start()
    first = player.socket
    assert goodbye(player.connect()) == (1013, "the server is full: its limit on connections is 1")
    first.close()
    wait_until(lambda: server.context.connections == 0)
    assert player.connect().read()["type"] == "scene"


def test_the_limit_on_one_tables_connections(server, monkeypatch):
    monkeypatch.setattr(live_table, "MAX_CONNECTIONS_A_TABLE", 1)
    assert goodbye(server.visitor().start().connect())[0] == 1013


@pytest.mark.parametrize("clock", ["EMPTY_SECONDS", "IDLE_SECONDS"])
def test_an_idle_table_leaves_memory_and_comes_back(serve, monkeypatch, clock):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.05)
    server = serve()
    player = server.visitor().start().move()
    before, table = player.scene, weakref.ref(server.table(player.path))
    with monkeypatch.context() as hurry:
        hurry.setattr(live_table, clock, 0)
        if clock == "IDLE_SECONDS":
            assert goodbye(player)[0] == 4001
        player.socket.close()
        wait_until(lambda: gc.collect() >= 0 and table() is None)
    assert player.connect().read() | {"turn": ""} == before | {"turn": ""}


def test_a_link_to_no_table_says_so(server):
    assert goodbye(server.visitor().connect("/t/nowhere")) == (
        4000,
        "there is no table at this link",
    )
    assert server.visitor().http.get("/t/nowhere/deals").status_code == 404
