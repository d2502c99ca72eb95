"""Who a browser is, and what is theirs."""

import pytest

from cardtable.store import Store
from cardtable.web.access import links
from cardtable.web.access.identity import COOKIE
from tests.web.support import folder_bytes, goodbye, save_match
from tests.web.test_friends import begin, finish_deal, gather

PAGE = {"accept": "text/html", "sec-fetch-dest": "document"}


def ids(client):
    return [match["id"] for match in client.get("/api/history")]


def test_only_the_printed_link_makes_a_host(serve):
    server = serve()
    host, guest = begin(server)
    server = server.restarted(serve)
    for browser in guest, server.visitor():
        browser.http.get("/", headers=PAGE)
        assert browser.http.get("/host/not-the-key").status_code == 403
        assert not browser.get("/api/house")["is_host"]
    assert [each.connect().read()["seat"] for each in (guest, host)] == [2, 0]
    assert host.get("/api/house")["is_host"]


def test_the_cookie_is_long_and_out_of_reach_of_scripts_and_of_the_database(server):
    visitor = server.visitor()
    cookie = visitor.http.get("/", headers=PAGE).headers["set-cookie"]
    assert all(part in cookie for part in ("HttpOnly", "SameSite=lax", "Path=/;"))
    visitor.start()
    (secret,) = visitor.http.cookies.values()
    assert len(secret) >= 32 and secret.encode() not in folder_bytes()


@pytest.mark.parametrize("secret", ["", "host", "A" * 32])
def test_a_made_up_cookie_has_no_seat_and_no_history(server, secret):
    path, cookie = server.host().start().path, {"cookie": f"{COOKIE}={secret}"}
    stranger = server.visitor().connect(path, **cookie).read_scene()
    assert (stranger.scene["seat"], stranger.scene["hand"]) == (None, [])
    assert stranger.http.get("/api/history", headers=cookie).json() == []


def test_each_person_has_their_own_history_and_statistics(server):
    save_match()
    host, guest = begin(server, players=5, preset="basic")
    finish_deal(host, guest)
    guest.start()
    assert (ids(host), ids(guest), ids(server.visitor())) == ([2, 1], [3, 2], [])
    assert [row.id for row in Store().history()] == [2, 1]
    assert host.http.get(f"{guest.address}/deals").status_code == 403
    points = [each.get("/api/stats")[0]["points"] for each in (host, guest)]
    assert points == [host.scene["totals"][seat] for seat in (0, 2)]


def test_a_name_is_remembered(server):
    _, guest = gather(server)
    assert guest.get("/api/house")["name"] == "Bo"
    guest.post("/api/account", name=" Bo  Peep")
    assert guest.add_device().start(friends=True).scene["seats"][0]["name"] == "Bo Peep"
    assert "give a name" in server.visitor().post("/api/tables", friends=True).text


def test_a_link_adds_one_device_once(server):
    host, guest = begin(server)
    link = (
        guest.post("/api/devices", page=host.path)
        .json()["url"]
        .replace("/device/", "/api/devices/")
    )
    phone, other = server.visitor(), server.visitor()
    assert phone.get(link) == other.get(link) == {"name": "Bo", "is_same": False, "own_matches": 0}
    assert phone.post(link).json() == {"page": host.path}
    assert phone.connect(host.path).read()["hand"] == guest.scene["hand"]
    assert (other.post(link).status_code, ids(other)) == (410, [])
    assert guest.post("/api/devices", page="//elsewhere.example").status_code == 400


def test_a_link_expires(server, monkeypatch):
    monkeypatch.setattr(links, "LINK_SECONDS", 0)
    code = server.visitor().post("/api/devices").json()["url"].rpartition("/")[2]
    assert "expired" in server.visitor().post(f"/api/devices/{code}").text


@pytest.mark.parametrize(("bring", "history"), [({"bring_matches": False}, [1]), ({}, [2, 1])])
def test_a_devices_own_matches_come_along_unless_refused(server, bring, history):
    laptop, phone = server.visitor().start(), server.visitor().start()
    laptop.add_device(phone, **bring)
    assert ids(laptop) == ids(phone) == history


def test_the_hosts_link_keeps_what_the_browser_played_before(server):
    player = server.visitor().start()
    hand = player.scene["hand"]
    player.http.get(server.host_link)
    assert player.connect().read()["hand"] == hand and Store().count() == 1


def test_signing_out_leaves_the_person_to_their_other_device(server):
    laptop = server.visitor().start()
    phone = laptop.add_device()
    laptop.post("/api/account/sign-out")
    assert (ids(laptop), ids(phone)) == ([], [1])


@pytest.mark.parametrize("first", ["127.0.0.1", "localhost"])
def test_the_host_is_one_person_under_both_of_the_computers_names(server, first):
    http = server.visitor().http
    http.cookies.clear()
    http.get(server.host_link.replace("127.0.0.1", first), headers=PAGE, follow_redirects=True)
    for name in "localhost", "127.0.0.1":
        page = http.get(f"http://{name}:{server.port}/history", headers=PAGE, follow_redirects=True)
        assert http.get(page.url.join("/api/house")).json()["is_host"]


def test_a_deleted_match_is_gone_and_its_table_cannot_bring_it_back(server):
    player = server.visitor().start()
    server.host().http.delete("/api/history/1")
    assert ids(player) == [1]
    player.http.delete("/api/history/1").raise_for_status()
    assert goodbye(player) == (4000, "match 1 has been deleted")
    assert ids(player) == [] and goodbye(player.connect())[0] == 4000


def test_deleting_all_data_leaves_no_name_and_friends_their_match(server):
    host, guest = begin(server)
    guest.post("/api/account", name="Bartholomew")
    phone = guest.add_device().start()
    guest.http.delete("/api/account").raise_for_status()
    assert host.read_scene(lambda scene: scene["seats"][2]["bot"]).scene["seats"][2]["name"] == ""
    assert host.read_notice("Player 3 has gone, and their seat goes to a bot")
    assert "signed out" in goodbye(guest)[1] and "signed out" in goodbye(phone)[1]
    assert (ids(host), ids(guest), ids(phone)) == ([1], [], [])
    assert b"Bartholomew" not in folder_bytes()


def test_the_host_alone_sees_the_live_tables_and_closes_one(server):
    host, visitor = server.host(), server.visitor().start(name="Cy", friends=True)
    (table,) = host.get("/api/hosting")["tables"]
    assert (table["seats"][0]["name"], table["connections"]) == ("Cy", 1)
    close = f"/api/hosting/tables/{table['code']}"
    for method, path in (
        ("GET", "/api/hosting"),
        ("DELETE", close),
        ("POST", "/api/hosting/network"),
    ):
        assert visitor.http.request(method, path).status_code == 403
    host.http.delete(close)
    assert goodbye(visitor) == (4000, "the server's host has closed this table")
    assert host.get("/api/hosting")["tables"] == [] and goodbye(visitor.connect())[0] == 4000
    assert visitor.resume(1).scene["seat"] == 0


@pytest.mark.parametrize("path", ["/histroy", "/t/abc/nothing", "/static/nothing.js", "/host/oops"])
def test_a_mistyped_address_is_a_page_with_a_way_home(server, path):
    page = server.visitor().http.get(path, headers=PAGE)
    assert page.status_code in (403, 404) and "text/html" in page.headers["content-type"]
    assert 'href="/"' in page.text


def test_settings_follow_a_person_to_another_device_and_go_with_their_data(server):
    computer, phone = server.visitor(), server.visitor()
    computer.post("/api/preferences", felt="crimson", game={"changes": {"jack": True}})
    computer.post("/api/account", name="Ann")
    phone.post("/api/preferences", felt="navy")
    computer.add_device(phone).post("/api/preferences", game={"changes": {}})
    assert computer.get("/api/preferences") == {"felt": "crimson", "game": {"changes": {}}}
    assert server.visitor().get("/api/preferences") == {}
    phone.http.delete("/api/account")
    assert b"crimson" not in folder_bytes()


def test_a_person_without_settings_gets_those_of_a_browser_that_they_add(server):
    (phone := server.visitor()).post("/api/preferences", felt="navy")
    assert server.host().add_device(phone).get("/api/preferences") == {"felt": "navy"}


def test_settings_are_an_object_of_a_limited_size(server):
    visitor = server.visitor()
    answers = [visitor.post("/api/preferences", **{key: "x" * 3000}) for key in "abc"]
    assert answers[-1].json() == {"error": "settings are limited to 8 KiB"}
    assert visitor.http.post("/api/preferences", json=[1]).status_code == 400
    assert list(visitor.get("/api/preferences")) == ["a", "b"]
