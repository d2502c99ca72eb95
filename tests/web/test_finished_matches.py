"""What has been played stays as it is, whatever its players or the disk do next."""

import asyncio
import sqlite3
from contextlib import closing
from time import monotonic

import pytest

from cardtable.hearts import Match, Rules
from cardtable.store import Store, database
from cardtable.web.hosting import health
from cardtable.web.live import registry
from cardtable.web.live.room import LiveRoom
from cardtable.web.live.session import Session
from tests.store.playing import full_disk
from tests.web.support import save_match, wait_until
from tests.web.test_friends import begin, finish_deal

SHORT = {"players": 6, "level": "random", "preset": "basic", "changes": {"deals": 1}}


@pytest.fixture(autouse=True)
def hasty_server(monkeypatch):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(health, "CHECK_SECONDS", 0)


def finished(server):
    finish_deal(*(people := begin(server, **SHORT)))
    return people


def own_pages(person):
    """A person's first match in their history, its sheet and record, and their statistics."""
    line = person.get("/api/history")[-1]
    sheet, record = (person.get(f"/m/{line['address']}/{page}") for page in ("deals", "record"))
    names = [seat["name"] for seat in sheet["seats"]]
    return line | {"code": ""}, names, sheet["sheet"], record, person.get("/api/stats")


@pytest.mark.posix
def test_a_match_finished_on_a_full_disk_is_whole_after_a_rematch_and_a_restart(serve):
    server = serve()
    host, guest = begin(server, **SHORT)
    with full_disk():
        finish_deal(host, guest)
        assert not host.scene["saved"] and not guest.scene["saved"]
        assert guest.get(f"{guest.address}/deals")["totals"] == (totals := guest.scene["totals"])
    for person in host, guest:
        person.send("rematch")
    guest.read_scene(lambda scene: not scene["winners"])
    server.restarted(serve)
    new, old = guest.get("/api/history")
    assert (old["is_over"], old["totals"], new["is_over"]) == (True, totals, False)


def test_everyone_is_told_of_a_locked_database_and_saving_catches_up_unasked(server, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.5)
    host, guest = begin(server)
    with closing(sqlite3.connect(Store().path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert guest.get("/api/history") and guest.connect().read()["saved"]  # Readers do not wait.
        assert not host.move().scene["saved"] and not guest.move().scene["saved"]
        assert host.http.get("/healthz").status_code == 503
    for person in host, guest:
        person.read_scene(lambda scene: scene["saved"])
    assert all(Store().load(1).match.deal.passes) and host.http.get("/healthz").is_success


@pytest.mark.posix
def test_moves_that_could_not_be_saved_outlast_their_table(server, monkeypatch):
    player = server.visitor().start()
    with full_disk(), monkeypatch.context() as hurry:
        hand = player.move().scene["hand"]
        hurry.setattr("cardtable.web.live.room.EMPTY_SECONDS", 0)
        player.socket.close()
        wait_until(lambda: not server.context.registry.rooms)
        hurry.undo()
        assert (player.connect().read()["hand"], player.scene["saved"]) == (hand, False)
    player.read_scene(lambda scene: scene["saved"])
    assert Store().in_room(player.scene["code"]).match.deal.passes[0]


@pytest.mark.posix
def test_a_name_that_cannot_be_kept_is_refused(server):
    player = server.visitor().start()
    with full_disk():
        assert player.post("/api/account", name="Bo").status_code == 503


@pytest.mark.parametrize("who_acts", [0, 1], ids=["removed", "left"])
def test_a_seat_given_up_after_a_match_is_free_next_time_and_the_match_stays(server, who_acts):
    host, guest = people = finished(server)
    before = list(map(own_pages, people))
    people[who_acts].send("vacate", seat=2)
    assert host.read_scene(lambda scene: scene["seats"][2]["is_free"])
    assert guest.read_scene(lambda scene: scene["seat"] is None)
    assert list(map(own_pages, people)) == before
    host.send("rematch")
    assert host.read_scene(lambda scene: not scene["winners"]).scene["seats"][2]["bot"] == "random"
    assert list(map(own_pages, people)) == before and len(guest.get("/api/history")) == 1


def test_only_those_who_agree_are_in_a_rematch(serve, monkeypatch):
    async def slow_advance(session, group, advance=Session._advance):
        """With a timer that is early, the wait for the guest runs out in the middle of a change."""
        await advance(session, group)
        if (due := session.attendance.deadline) and due < monotonic() + 0.5:
            await asyncio.sleep(0.5)

    wake_at = LiveRoom._wake_at
    host, guest = finished(serve(stand_in_after=1))
    monkeypatch.setattr(Session, "_advance", slow_advance)
    monkeypatch.setattr(LiveRoom, "_wake_at", lambda room, due: wake_at(room, due - 0.4))
    guest.socket.close()
    host.read_scene(lambda scene: not scene["seats"][2]["present"]).send("rematch")
    host.read_scene(lambda scene: not scene["winners"])
    assert [len(each.get("/api/history")) for each in (host, guest)] == [2, 1]


def test_a_finished_match_cannot_be_undone(server):
    player = server.host().resume(save_match(Match(Rules(deals=1), seed=1), moves=52))
    assert not player.scene["can_undo"] and "as practice" in player.refusal("undo")
    assert Store().history()[0].is_over


def test_a_latecomer_is_not_blamed_for_the_deal_before_their_first(hasty_coach, server):
    host = server.host().resume(save_match(moves=52))
    late = server.visitor().enter(f"{host.path}/seat", seat=1, name="Cy")
    host.send("admit", seat=1)
    host.send("ready")
    assert late.read_scene(lambda scene: scene["seat"] == 1).scene["own_deals"] == []
    assert "did not play deal 1" in late.http.get(f"{late.address}/deals/1/review").text
    assert host.http.get(f"{host.address}/deals/1/review").is_success


def test_a_number_of_thousands_of_digits_is_no_address(server):
    player, number = server.visitor().start(), "9" * 5000
    assert player.http.get(f"{player.address}/deals/{number}/review").status_code == 404
    assert player.http.delete(f"/api/history/{number}").status_code == 404
