"""fixtures/served-v1 is the data folder of a server of release 1.0.0, stopped in mid-deal.

Ann is its host, and has a table with Bo. Cy, a visitor, has one with both of them, and one alone.
browsers.json has the cookies of each, and what each last saw.
"""

import json
import shutil
from pathlib import Path

import pytest

from cardtable.store import Store

FOLDER = Path(__file__).parents[1] / "fixtures/served-v1"
BROWSERS = json.loads((FOLDER / "browsers.json").read_text())


@pytest.fixture
def server(home, serve):
    shutil.copytree(FOLDER, home)
    return serve()


def browser_of(name, server):
    browser = server.visitor()
    browser.http.cookies.clear()
    for cookie, value, path in BROWSERS[name]["cookies"]:
        browser.http.cookies.set(cookie, value, "127.0.0.1", path)
    return browser


def seen(browser, path):
    scene = browser.connect(path).read_scene().scene
    return {key: scene[key] for key in ("seat", "hand", "totals")}


@pytest.mark.parametrize("first_page", ["/", None])
def test_everyone_has_their_seats_and_becomes_one_person(server, first_page):
    for name, before in BROWSERS.items():
        browser = browser_of(name, server)
        if first_page:
            browser.http.get(first_page)
        for path, last_seen in before["tables"].items():
            browser.http.get(path)
            assert seen(browser, path) == last_seen
        assert list(browser.http.cookies) == ["cardtable-person"]
        assert {f"/t/{each['code']}" for each in browser.get("/api/history")} == {*before["tables"]}
        house = browser.get("/api/house")
        assert (house["name"], house["is_host"]) == (name, name == "Ann")


def test_a_seats_token_alone_holds_its_seat_and_makes_no_host(server):
    for before in BROWSERS.values():
        for name, token, path in before["cookies"]:
            if name == "cardtable-seat":
                client, cookie = server.visitor(), {"cookie": f"{name}={token}"}
                scene = client.connect(path, **cookie).read()
                assert scene["hand"] == before["tables"][path]["hand"]
                assert not client.http.get("/api/house", headers=cookie).json()["is_host"]


def test_the_match_goes_on_and_counts_for_the_guest(server):
    path, last_seen = next(iter(BROWSERS["Bo"]["tables"].items()))
    ann, bo = (browser_of(name, server).connect(path).read_scene() for name in ("Ann", "Bo"))
    bo.http.get(path)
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
