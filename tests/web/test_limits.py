import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardtable.web.access import limits
from cardtable.web.hosting import health
from cardtable.web.live import registry, room
from cardtable.web.live.connection import Connection
from tests.store.playing import full_disk
from tests.web.support import goodbye, wait_until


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
    monkeypatch.setattr(room, "MAX_CONNECTIONS_A_TABLE", 1)
    assert goodbye(server.visitor().start().connect())[0] == 1013


@pytest.mark.parametrize("clock", ["EMPTY_SECONDS", "IDLE_SECONDS"])
def test_an_idle_table_leaves_memory_and_comes_back(serve, monkeypatch, clock):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.05)
    server = serve()
    player = server.visitor().start().move()
    before, table = player.scene, weakref.ref(server.table(player.path))
    with monkeypatch.context() as hurry:
        hurry.setattr(room, clock, 0)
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
    assert server.visitor().http.get("/m/nowhere/deals").status_code == 404


def test_one_visitor_cannot_take_all_the_tables_nor_all_visitors_the_hosts(serve):
    server = serve(max_visitor_tables=2, max_tables=3)
    greedy = server.visitor().start().start()
    refusal = greedy.post("/api/tables")
    assert (refusal.status_code, "2 open tables" in refusal.text) == (429, True)
    server.visitor().start()
    assert server.visitor().post("/api/tables").status_code == 503
    server.host().start().start().start()


def test_the_limit_on_a_visitors_matches_deletes_nothing(serve):
    server = serve(max_visitor_matches=1)
    visitor, lobby = server.visitor().start(), server.host().start().start(friends=True, name="Ann")
    for path in "/api/tables", f"{lobby.path}/seat":
        assert "limited to 1 saved" in visitor.post(path, seat=1, name="Bo").text
    assert len(visitor.get("/api/history")) == 1
    visitor.http.delete("/api/history/1")
    visitor.start()


@pytest.mark.parametrize(("proxies", "last"), [((), 429), (("::1",), 429), (("127.0.0.1",), 200)])
def test_a_forwarded_address_counts_only_from_a_declared_proxy(serve, proxies, last):
    server = serve(max_new_a_minute=1, proxies=proxies)

    def status(address):
        headers = {"x-forwarded-for": address}
        return server.visitor().http.post("/api/tables", headers=headers).status_code

    assert [status(f"2001:db8:{end}") for end in (":1", ":2", "1::1")] == [200, 429, last]
    server.host().start().start()


def test_an_address_has_its_share_of_tables_again_after_a_minute(serve, monkeypatch):
    visitor = serve(max_new_a_minute=1).visitor().start()
    assert "1 new tables a minute" in visitor.post("/api/tables").text
    monkeypatch.setattr(limits, "MINUTE", 0)
    visitor.start()


@pytest.mark.posix
def test_healthz_says_whether_a_move_could_be_saved(server, monkeypatch):
    monkeypatch.setattr(health, "CHECK_SECONDS", 0)
    http = server.visitor().start().http
    assert http.get("/healthz").status_code == 200
    with full_disk():
        sick = http.get("/healthz")
    assert (sick.status_code, sick.text) == (503, "cannot save\n")
    assert http.get("/healthz").status_code == 200
