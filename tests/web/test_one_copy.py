"""The store holds the match: reading writes nothing, and nothing answers from a stale copy."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cardtable import coach
from cardtable.cli.review import _Seats
from cardtable.hearts import Match
from cardtable.hearts.record import codes
from cardtable.store import Store
from cardtable.table import Draft, Table
from cardtable.web.live import registry
from tests.store import playing
from tests.support import parse_record
from tests.web.support import goodbye, save_match
from tests.web.test_friends import begin, finish_deal


@pytest.fixture
def server(hasty_coach, serve, monkeypatch):
    """One that never looks at the store unasked, with a coach that costs little."""
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 1000)
    return serve()


def test_reading_a_terminals_match_writes_nothing(server):
    match = playing.steps(playing.finish_deal(playing.start(None)), 1).whole()
    seats = ("human", "cmd:my-bot", "easy", "easy")
    waiting = playing.save(match, seats)
    host, path = server.host(), f"/m/{waiting.address}"
    for page in "review", "deals", "record", "deals/1/review":
        host.http.get(f"{path}/{page}").raise_for_status()
    server.visitor().connect(f"/t/{waiting.room.code}").read_scene()
    assert Store().newer(waiting) is None


def test_an_open_page_answers_from_the_stored_match(server, monkeypatch):
    monkeypatch.setattr(coach, "hint", lambda view, _: coach.Hint((), " ".join(codes(view.hand))))
    host = server.host().resume(save_match(level="random"))
    terminal = playing.steps(playing.finish_deal(playing.resume()), 4)
    assert len(host.get(f"{host.address}/record")["deals"]) == 1
    assert host.get(f"{host.address}/deals")["totals"] == list(terminal.match.totals)
    host.send("hint")
    hint = host.read_until(lambda message: message["type"] == "hint")
    assert hint["reason"].split() == host.scene["hand"] == codes(terminal.view(0).hand)


def test_an_open_page_follows_the_terminal_and_leaves_it_the_bots(serve, monkeypatch):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.05)
    host = serve().host().resume(save_match(moves=8, level="random"))
    terminal = playing.resume()
    for _ in range(6):
        playing.step(terminal)
        host.read_scene(lambda scene: len(scene["plays"]) == len(terminal.match.deal.plays))


def test_a_match_from_one_keyboard_is_refused_up_front_and_unchanged(server):
    table = Table.start(Match(), ["human", "human", "easy", "easy"], Store())
    assert "cardtable resume" in goodbye(server.host().connect(f"/t/{table.saved.room.code}"))[1]
    assert Store().newer(table.saved) is None
    assert playing.change(playing.resume(), Draft.consult, 1)


def test_a_guests_record_reviews_the_guest(server):
    host, guest = begin(server, players=5, preset="basic")
    finish_deal(host, guest)
    for person, seat in (host, 0), (guest, 2):
        _, seats = parse_record(person.http.get(f"{host.address}/record").content)
        assert _Seats(None).among(seats) == [seat]


@pytest.mark.parametrize("kind", ["solo", "friends", "again"])
def test_a_repeated_request_makes_one_match(server, kind):
    host = server.host().resume(save_match(moves=48)).move()
    path = f"{host.address}/deals/1/again" if kind == "again" else "/api/tables"

    def ask(key, client=host):
        form = {"friends": kind == "friends", "name": "Ann"}
        return client.http.post(path, json=form, headers={"idempotency-key": key}).text

    with ThreadPoolExecutor() as clicks:
        (table,) = set(clicks.map(ask, "aaa"))
    assert Store().count() == 2
    assert table not in (ask("b"), ask("a", server.visitor()))
