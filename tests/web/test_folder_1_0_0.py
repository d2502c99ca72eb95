"""fixtures/served-v1 is the data folder of a server of release 1.0.0, stopped in mid-deal.

Ann is its host, and has a table with Bo. Cy, a visitor, has one with both of them, and one alone.
browsers.json has the cookies of each, and what each last saw.
"""

import json
import shutil
from pathlib import Path

import pytest

from cardtable.store import Store
from tests.web.support import folder_bytes

FOLDER = Path(__file__).parents[1] / "fixtures/served-v1"
BROWSERS = json.loads((FOLDER / "browsers.json").read_text())


@pytest.fixture
def server(home, insecure_delete, serve):
    shutil.copytree(FOLDER, home, ignore=shutil.ignore_patterns("*.json"))
    return serve()


def browser_of(name, server, kinds=("cardtable-host", "cardtable-seat")):
    browser = server.visitor()
    browser.http.cookies.clear()
    for cookie, value, path in BROWSERS[name]["cookies"]:
        if cookie in kinds:
            browser.http.cookies.set(cookie, value, "127.0.0.1", path)
    return browser


def seen(browser, path):
    browser.http.get(path)
    scene = browser.connect(path).read_scene().scene
    return {key: scene[key] for key in ("seat", "hand", "totals")}


@pytest.mark.parametrize("first_page", ["/", None])
def test_everyone_has_their_seats_and_becomes_one_person(server, first_page):
    for name, before in BROWSERS.items():
        browser = browser_of(name, server)
        if first_page:
            browser.http.get(first_page)
        for path, last_seen in before["tables"].items():
            assert seen(browser, path) == last_seen
        assert list(browser.http.cookies) == ["cardtable-person"]
        assert browser.http.cookies["cardtable-person"] not in str(before["cookies"])
        assert {f"/t/{each['code']}" for each in browser.get("/api/history")} == {*before["tables"]}
        house = browser.get("/api/house")
        assert (house["name"], house["is_host"]) == (name, name == "Ann")


def test_the_token_of_the_hosts_seat_makes_no_host(server):
    browser = browser_of("Ann", server, kinds=["cardtable-seat"])
    for path in BROWSERS["Ann"]["tables"]:
        browser.http.get(path)
    assert not browser.get("/api/house")["is_host"]


def test_the_match_goes_on_and_counts_for_the_guest(server):
    path, last_seen = next(iter(BROWSERS["Bo"]["tables"].items()))
    ann, bo = browser_of("Ann", server), browser_of("Bo", server)
    assert seen(ann, path) != seen(bo, path) == last_seen
    assert bo.get("/api/stats")[0]["points"] == last_seen["totals"][2]
    mover = ann if ann.scene["ask"] else bo
    held = len(mover.scene["hand"])
    assert len(mover.move().scene["hand"]) == held - 1


def test_the_hosts_old_link_works_and_visitors_are_copied_once(server, home):
    assert server.host_link.endswith((FOLDER / "host-key").read_text())
    assert len(server.host().get("/api/history")) == 1 and not (home / "visitors").exists()
    shutil.copytree(FOLDER / "visitors", home / "visitors")  # As after a crash in the middle.
    Store().upgrade()
    assert Store().revisions(range(9)).keys() == {1, 2, 3}


def test_no_token_is_left_in_the_file(server):
    server.visitor()
    cookies = [cookie for each in BROWSERS.values() for cookie in each["cookies"]]
    tokens = [token.encode() for name, token, _ in cookies if name == "cardtable-seat"]
    assert tokens[0] in (FOLDER / "matches.sqlite3").read_bytes()
    assert not any(token in folder_bytes() for token in tokens)
