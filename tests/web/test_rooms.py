"""A room remembers, and waits for the right people."""

from cardtable.web.live import clock, registry, room, session
from tests.web.support import goodbye, wait_until
from tests.web.test_finished_matches import SHORT, finished
from tests.web.test_friends import begin, finish_deal, gather


def test_a_request_a_hand_over_and_being_ready_outlast_a_restart(serve):
    server = serve()
    host, guest = gather(server, **SHORT | {"changes": {}})
    third = server.visitor().enter(f"{host.path}/seat", seat=3, name="Cy")
    host.send("begin")
    for person in host, guest, third:
        person.read_scene(lambda scene: scene["type"] == "scene")
    finish_deal(host, guest, third)
    server.visitor().enter(f"{host.path}/seat", seat=1, name="Di")
    host.send("hand_over", seat=3)
    guest.send("ready")
    before = host.read_scene(lambda scene: scene["ready"] and scene["seats"][3]["stand_in"]).scene
    server.restarted(serve)
    scene = host.connect().read()
    assert (scene["ready"], scene["awaited"], scene["seats"][3]["stand_in"]) == ([2], [0], True)
    assert scene["requests"] == before["requests"] != []
    assert host.ask("ready")["deal"] == 2


def test_the_lobby_waits_for_its_maker_but_not_for_ever(serve, monkeypatch):
    host, guest = gather(serve(stand_in_after=0))
    host.socket.close()
    lobby = guest.read_scene(lambda lobby: not lobby["seats"][0]["present"]).scene
    assert lobby["maker"] == 0 and "only the table's host" in guest.refusal("begin")
    monkeypatch.setattr(session, "LOBBY_SECONDS", 0)
    assert guest.connect().read()["maker_is_idle"] and guest.ask("begin")["type"] == "scene"


def test_the_others_can_go_on_without_a_maker_who_is_idle(serve):
    host, guest = begin(serve(stand_in_after=2))
    assert "only the table's host" in guest.move().refusal("hand_over", seat=0)
    guest.read_scene(lambda scene: scene["maker_is_idle"]).send("hand_over", seat=0)
    assert guest.read_scene(lambda scene: scene["ask"] == "play").scene["maker"] == 2
    host.send("take_back")
    assert guest.read_notice("Ann now runs this table")


def test_a_rematch_can_go_on_without_a_maker_who_is_idle(serve):
    host, guest = finished(serve(stand_in_after=1))
    guest.send("rematch")
    guest.read_scene(lambda scene: scene["maker_is_idle"]).send("hand_over", seat=0)
    guest.read_scene(lambda scene: not scene["winners"])
    assert len(host.get("/api/history")) == 1


def test_a_page_that_never_says_that_it_has_caught_up_cannot_stop_the_clock(server, monkeypatch):
    monkeypatch.setattr(clock, "LONGEST_ANIMATION", 0.3)
    host, guest = begin(server)
    host.move().send("clock", seconds=1)
    guest.read_scene(lambda scene: scene["seconds_left"])
    assert guest.read_notice("Time ran out")


def test_sitting_down_twice_is_no_error(server):
    host, guest = gather(server)
    assert guest.post(f"{host.path}/seat", seat=2, name="Bo").is_success


def test_closing_a_table_that_has_left_memory_ends_its_link(serve, monkeypatch):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.05)
    server = serve()
    visitor = server.visitor().start()
    monkeypatch.setattr(room, "EMPTY_SECONDS", 0)
    visitor.socket.close()
    wait_until(lambda: not server.context.registry.rooms)
    server.host().http.delete(f"/api/hosting/tables/{visitor.scene['code']}").raise_for_status()
    assert goodbye(visitor.connect()) == (4000, "there is no table at this link")
