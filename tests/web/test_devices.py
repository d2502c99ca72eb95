"""Each device has a secret of its own, and what a person deletes is gone."""

import re
import socket
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from cardtable.hearts import Match
from cardtable.store import Store
from cardtable.store.backup import back_up
from cardtable.store.saved import Member
from cardtable.web.access.identity import COOKIE
from tests.store.playing import full_disk, save
from tests.web.support import folder_bytes, goodbye
from tests.web.test_finished_matches import SHORT
from tests.web.test_friends import begin, finish_deal, gather
from tests.web.test_people import ids

NAME = "Bartholomew"
RULES = {"players": 3, "preset": "spot", "changes": {}}


def with_cookie_of(server, secret):
    thief = server.visitor()
    thief.http.cookies.set(COOKIE, secret, "127.0.0.1")
    return thief


def test_no_two_devices_share_a_secret_and_none_has_the_key(server):
    host = server.host()
    devices = host, host.add_device(), server.host()
    secrets = {each.http.cookies[COOKIE] for each in devices}
    assert len(secrets - {server.context.devices.host_key}) == 3
    assert all(each.get("/api/house")["is_host"] for each in devices)
    assert [each["is_this"] for each in host.get("/api/account/devices")] == [True, False, False]


def test_a_device_is_listed_by_its_browser_and_only_its_person_can_sign_it_out(server):
    laptop, phone = server.visitor().start(), server.visitor()
    phone.http.headers["user-agent"] = "Mozilla/5.0 (Android 15; Mobile) Gecko/139.0 Firefox/139.0"
    laptop.add_device(phone).connect(laptop.path).read()
    _, listed = laptop.get("/api/account/devices")
    assert listed["label"] == "Firefox on Android"
    server.host().http.delete(f"/api/account/devices/{listed['id']}")
    assert ids(phone) == [1]
    laptop.http.delete(f"/api/account/devices/{listed['id']}")
    assert "signed out" in goodbye(phone)[1] and phone.post("/api/tables").status_code == 401
    assert (ids(phone), ids(laptop)) == ([], [1])


@pytest.mark.parametrize("who", ["host", "visitor"])
def test_signing_out_ends_the_secret_the_sockets_the_links_and_a_slow_form(serve, who):
    server = serve()
    player = getattr(server, who)().start()
    secret, link = player.http.cookies[COOKIE], player.post("/api/devices").json()["url"]
    head = f"POST /api/devices HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nOrigin: {server.url}"
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(f"{head}\r\nCookie: {COOKIE}={secret}\r\nContent-Length: 2\r\n\r\n{{".encode())
        player.get("/api/house")
        player.post("/api/account/sign-out").raise_for_status()
        slow.sendall(b"}")
        answer = slow.recv(4096)
    assert b" 401 " in answer and b"set-cookie" not in answer
    assert "signed out" in goodbye(player)[1]
    assert server.visitor().post(link.replace("/device/", "/api/devices/")).status_code == 410
    assert ids(with_cookie_of(server.restarted(serve), secret)) == []


def test_a_new_key_signs_out_the_hosts_devices(serve, home):
    host = (server := serve()).host().start()
    (home / "host-key").unlink()
    server.restarted(serve)
    assert not host.get("/api/house")["is_host"]


@pytest.mark.posix
def test_a_host_who_came_in_while_the_disk_was_full_is_stored_later(serve):
    (server := serve()).visitor().start()
    with full_disk():
        host = server.host()
        assert host.get("/api/house")["is_host"]
    host.get("/api/house")
    server.restarted(serve)
    assert host.get("/api/house")["is_host"]


def test_the_hosts_link_leaves_a_guest_their_matches_on_their_other_device(server):
    family_computer = server.visitor().start()
    phone = family_computer.add_device()
    family_computer.http.get(server.host_link)
    assert (ids(phone), ids(family_computer)) == ([1], [])
    assert not phone.get("/api/house")["is_host"]


@pytest.mark.posix
def test_a_link_that_could_not_be_stored_changes_nothing_and_still_works(server):
    laptop, phone = server.visitor().start(), server.visitor().start()
    link = laptop.post("/api/devices").json()["url"].replace("/device/", "/api/devices/")
    with full_disk():
        assert phone.post(link).status_code == 503
    assert ids(phone) == [2] and phone.post(link).is_success and ids(phone) == [2, 1]


def test_the_host_alone_gives_a_guest_a_link_that_restores_them(server):
    host, guest = begin(server)
    (listed,) = host.get("/api/hosting")["guests"]
    path = f"/api/hosting/guests/{listed['id']}/link"
    assert (listed["name"], guest.post(path).status_code) == ("Bo", 403)
    stranger = server.visitor()
    stranger.post(host.post(path).json()["url"].replace("/device/", "/api/devices/"))
    assert stranger.connect(host.path).read()["hand"] == guest.scene["hand"]
    assert (
        server.visitor()
        .http.get(host.post(path).json()["url"].replace("device", "host"))
        .status_code
        == 403
    )


def test_sets_of_rules_belong_to_the_person_and_are_not_replaced_unasked(server):
    laptop, phone = server.visitor(), server.visitor()
    laptop.post("/api/rule-sets", name="Ours", rules=RULES)
    phone.post("/api/rule-sets", name="Ours", rules={"players": 5})
    laptop.add_device(phone)
    assert [name for name, _ in phone.get("/api/rule-sets")] == ["Ours", "Ours (2)"]
    assert phone.post("/api/rule-sets", name=" Ours", rules={"players": 6}).status_code == 409
    assert dict(laptop.get("/api/rule-sets"))["Ours"] == RULES
    sets = phone.post(
        "/api/rule-sets", name="Ours", rules={"players": 6}, if_taken="replace"
    ).json()
    assert dict(sets)["Ours"]["players"] == 6 and server.visitor().get("/api/rule-sets") == []
    assert len(laptop.http.request("DELETE", "/api/rule-sets", json={"name": "Ours"}).json()) == 1


def test_a_latecomer_who_deletes_their_data_takes_their_request_along(insecure_delete, server):
    host = server.host().start()
    late = server.visitor().enter(f"{host.path}/seat", seat=1, name=NAME)
    host.read_scene(lambda scene: scene["requests"])
    late.http.delete("/api/account").raise_for_status()
    host.read_scene(lambda scene: not scene["requests"])
    assert host.ask("admit", seat=1)["requests"] == [] and NAME.encode() not in folder_bytes()


def test_two_browsers_that_sat_apart_and_were_linked_leave_nothing(
    insecure_delete, server, tmp_path
):
    host, guest = gather(server, **SHORT)
    phone = server.visitor().enter(f"{host.path}/seat", seat=3, name=NAME)
    host.send("begin")
    for person in host, guest, phone:
        person.read_scene(lambda scene: scene["type"] == "scene")
    finish_deal(host, guest, phone)
    guest.add_device(phone).post("/api/rule-sets", name=f"{NAME}'s", rules=RULES)
    guest.http.delete("/api/account").raise_for_status()
    host.read_scene(lambda scene: {seat["name"] for seat in scene["seats"]} == {"Ann", ""})
    back_up(Store(), tmp_path / "backup")
    assert NAME.encode() not in folder_bytes() + (tmp_path / "backup").read_bytes()
    host.send("rematch")
    assert host.read_scene(lambda scene: not scene["winners"]).scene["solo"]


def test_a_deleted_name_leaves_no_copy_in_a_page_from_which_sqlite_moved_it(tmp_path):
    for seed in range(40):
        store, rng = Store(tmp_path / str(seed)), Random(seed)
        names = [f"<{rng.getrandbits(rng.randint(40, 99)):x}>" for _ in range(3000)]
        with store.database.writing() as db:
            db.executemany(
                "INSERT INTO people (id, name) VALUES (?, ?)", ((it[1:-1], it) for it in names)
            )
        ((name, copies),) = Counter(re.findall(rb"<\w{9,}>", store.path.read_bytes())).most_common(
            1
        )
        if copies > 1:
            store.people.forget(name[1:-1].decode())
            assert name not in store.path.read_bytes()
            return
    pytest.skip("this SQLite left no copy")


def test_deleting_a_persons_matches_reads_nobody_elses(monkeypatch):
    for person in "ann", "bo":
        save(Match(), members=[Member(person, 0)])
    statements, connect = [], sqlite3.connect

    def connect_traced(*arguments, **options):
        (db := connect(*arguments, **options)).set_trace_callback(statements.append)
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_traced)
    Store().people.forget("ann")
    with closing(connect(Store().path)) as db:
        db.execute("CREATE TEMP TABLE forgotten (id)")
        writes = [
            it for it in statements if it.split()[0] in ("DELETE", "UPDATE") and "WHERE" in it
        ]
        steps = {row[3] for it in writes for row in db.execute(f"EXPLAIN QUERY PLAN {it}")}
    scanned = {step.split()[1] for step in steps if step.startswith("SCAN")}
    assert len(writes) > 10 and scanned <= {"forgotten", "f", "requests"}
