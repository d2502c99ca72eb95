"""fixtures/served-v2 is a data folder of release 1.1.0. fixtures/1.1.0/write.py says what is in it.

browsers.json has the cookie of each person, and what that release told them.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from itertools import starmap
from pathlib import Path

import pytest

from cardtable.store import Store
from cardtable.store.database import Database
from cardtable.store.saved import DealResult
from cardtable.store.schema import MIGRATIONS
from cardtable.study import daily
from tests.store import playing
from tests.web.support import A_SUIT_EACH
from tests.web.test_friends import finish_deal

FOLDER = Path(__file__).parents[1] / "fixtures/served-v2"
BROWSERS = json.loads((FOLDER / "browsers.json").read_text())
(SHARED,) = BROWSERS["Ann"]["tables"]


@pytest.fixture(autouse=True)
def folder(home, monkeypatch):
    shutil.copytree(FOLDER, home)
    monkeypatch.setattr(daily, "today", lambda: date.fromisoformat(BROWSERS["Bo"]["daily"]["day"]))


def browser_of(name, server):
    browser = server.visitor()
    browser.http.cookies.clear()
    browser.http.cookies.set("cardtable-person", BROWSERS[name]["cookie"], "127.0.0.1")
    return browser


def holds(new, old):
    """Whether `new` has all that `old` has."""
    return {key: new.get(key) for key in old} == old


@pytest.mark.parametrize("name", BROWSERS)
def test_everyone_finds_all_that_they_had(server, name):
    browser, before = browser_of(name, server), BROWSERS[name]
    for path, last_seen in before["tables"].items():
        told = {
            key: value for key, value in last_seen.items() if value is not None or key == "seat"
        }
        assert holds(browser.connect(path).read_scene().scene, told)
    history = browser.get("/api/history")
    for new, old in zip(history, before["history"], strict=True):
        assert holds(new | {"started": old["started"]}, old)
        if old["finished_deals"]:
            record = browser.get(f"/m/{new['address']}/record")
            assert record["deals"] == before["records"][old["code"]]
    assert holds(browser.get("/api/daily"), before["daily"])
    since_then = {"levels": None, "themes": None}
    assert browser.get("/api/progress") | since_then == before["progress"] | since_then
    for figure in "matches", "won", "deals", "points", "queens", "moons_shot", "moons_allowed":
        now, then = (
            sum(it[figure] for it in rows) for rows in (browser.get("/api/stats"), before["stats"])
        )
        assert now == then
    house = browser.get("/api/house")
    assert (house["name"], house["is_host"]) == (name, name == "Ann")


@pytest.mark.parametrize("name", ["Ann", "Bo"])
def test_each_browser_that_shared_a_secret_gets_its_own(server, name):
    browsers = [browser_of(name, server) for _ in range(2)]
    assert [each.get("/api/house")["name"] for each in browsers] == [name, name]
    secrets = {each.http.cookies["cardtable-person"] for each in browsers}
    assert len(secrets - {BROWSERS[name]["cookie"]}) == 2
    browsers[0].post("/api/account/sign-out")
    assert [each.get("/api/house")["name"] for each in browsers] == ["", name]


def test_a_guest_can_end_the_secret_that_their_browsers_shared(server):
    bo = browser_of("Bo", server)
    (shared,) = (each for each in bo.get("/api/account/devices") if each["is_shared"])
    bo.http.delete(f"/api/account/devices/{shared['id']}")
    assert browser_of("Bo", server).get("/api/history") == [] != bo.get("/api/history")


def test_the_deal_goes_on_and_the_promised_seat_is_given(server):
    assert server.host_link.endswith((FOLDER / "host-key").read_text())
    people = [browser_of(name, server).connect(SHARED) for name in ("Ann", "Bo", "Cy")]
    for person in people:
        person.read_scene(lambda scene: all(seat["present"] for seat in scene["seats"][:3]))
    assert [len(each.scene["own_deals"]) for each in people] == [1, 1, 0]
    di = browser_of("Di", server).connect(SHARED)
    finish_deal(*people)
    for person in people:
        person.send("rematch")
    assert di.read_scene(lambda scene: scene["seat"] == 3)


def test_the_migration_scores_each_deal_as_the_referee_does():
    store = Store()
    for person in "host", *(guest.id for guest in store.people.guests(9)):
        for line in store.history(person=person):
            saved = store.load(line.id, person)
            for deal in store.deals.all(saved):
                state = deal.replayed(saved.match.rules)
                taken, totals = state.deal.taken, state.earlier_totals
                assert deal.result == DealResult.of(state.rules, taken, totals, state.deal_number)
    assert store.path.read_bytes() == (FOLDER / "matches.sqlite3").read_bytes()


def test_a_database_of_version_3_keeps_every_row():
    def rows(db, tables):
        return {it: list(map(dict, db.execute(f"SELECT * FROM {it}"))) for it in tables}

    with Database(Store().path, MIGRATIONS[:3]).writing() as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        before = rows(db, [name for (name,) in tables])
    Store().upgrade()
    with Store().database.reading() as db:
        after = rows(db, before)
    for table, old in before.items():
        assert all(starmap(holds, zip(after[table], old, strict=True)))
    assert {(it["preferences"], it["is_listed"]) for it in after["people"]} == {("{}", 0)}


def test_the_terminal_goes_on_with_the_deals_that_were_to_come():
    match = playing.steps(playing.resume(3), 1).whole()
    assert (match.starting_totals, match.totals) == ((60, 80, 20, 30), (34, 80, 20, 30))
    assert set(match.deal.dealt[0]) == set(A_SUIT_EACH[3]) and Store().count() == 6


def test_the_id_of_a_deleted_match_is_not_used_again():
    with closing(sqlite3.connect(Store().path)) as db, db:
        db.executescript("DELETE FROM members WHERE match_id = 9; DELETE FROM matches WHERE id = 9")
    assert playing.start(Store()).saved.id == 10
