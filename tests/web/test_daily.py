from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from cardtable.store import Store
from cardtable.study import daily
from tests.web.support import goodbye

DAY = date(2031, 12, 25)


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """Its last day is today."""
    days = [DAY]
    monkeypatch.setattr(daily, "today", lambda: days[-1])
    return days


def finish(client):
    while not client.scene["deal_over"]:
        client.read_scene(lambda scene: scene["ask"]) if not client.scene["ask"] else client.move()
    return client


def test_double_clicks_devices_and_restarts_all_find_one_table(serve):
    server = serve()
    ann = server.visitor()
    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda _: ann.post("/api/daily").json()["table"], range(4)))
    hand = ann.enter("/api/daily").scene["hand"]
    assert paths == {ann.path} and ann.scene["daily"] == "2031-12-25"
    assert ann.add_device().enter("/api/daily").path == ann.path
    bo = server.restarted(serve).visitor().enter("/api/daily")
    assert bo.scene["hand"] == hand and bo.path != ann.path
    assert ann.post("/api/daily").json()["table"] == ann.path


def test_there_is_no_help_no_clock_and_no_second_person(hasty_coach, server):
    ann = server.visitor().enter("/api/daily").move()
    hand = ann.scene["hand"]
    assert not ann.scene["can_undo"]
    for kind, fields in (
        ("hint", {}),
        ("undo", {}),
        ("check", {"cards": ann.scene["legal"][:1]}),
        ("clock", {"seconds": 1}),
    ):
        assert "daily deal" in ann.refusal(kind, **fields)
    assert "daily deal" in ann.post("/api/analysis", hand=" ".join(hand)).json()["error"]
    assert "no seat" in server.visitor().post(f"{ann.path}/seat", seat=1, name="Bo").text
    for page in "record", "deals/1/review", "deals/1/replay/1":
        assert ann.http.get(f"{ann.address}/{page}").status_code == 400


def test_nothing_of_it_reaches_someone_who_has_not_played(server):
    ann = finish(server.visitor().enter("/api/daily"))
    assert "rematch" in ann.refusal("rematch")
    path, address, practice = (
        ann.path,
        ann.address,
        ann.post(f"{ann.address}/deals/1/again").json()["table"],
    )
    for other in server.visitor(), server.host():
        for link in path, practice:
            assert "nobody can watch" in goodbye(other.connect(link))[1] and not other.heard
        for page in "deals", "record", "deals/1/review", "deals/1/replay/0":
            assert other.http.get(f"{address}/{page}").status_code == 403
        assert other.post(f"{address}/deals/1/again").status_code == 403
        for _ in "before beginning", "while playing":
            assert other.get("/api/daily")["standings"] is None
            assert other.http.get("/api/daily/expert").status_code == 400
            other.post("/api/daily")
    assert ann.http.get("/api/daily/expert?day=2031-12-26").status_code == 400


def test_a_deal_that_runs_past_midnight_counts_for_its_own_day(server, calendar):
    ann = server.visitor().enter("/api/daily")
    first_hand, first_path = ann.scene["hand"], ann.path
    calendar.append(DAY + timedelta(1))
    score = finish(ann).scene["totals"][0]
    yesterday, today = ann.get("/api/daily?day=2031-12-25"), ann.get("/api/daily")
    assert (yesterday["score"], yesterday["is_today"], yesterday["streak"]) == (score, False, 1)
    assert (today["day"], today["code"], today["score"]) == ("2031-12-26", None, None)
    assert ann.enter("/api/daily").path != first_path and ann.scene["hand"] != first_hand


def test_expert_plays_the_cards_once_and_a_deleted_deal_is_not_dealt_again(
    hasty_coach, server, monkeypatch
):
    dealt = []
    monkeypatch.setattr(
        daily, "play_as_expert", lambda *day: dealt.append(daily.daily_match(*day).deal.dealt) or 7
    )
    host = server.host().enter("/api/daily")
    cards = Store().load(1).match.deal.dealt
    host.http.delete("/api/history/1")
    assert host.post("/api/daily").json() == {"table": "/daily"}
    assert [host.get("/api/daily/expert") for _ in range(2)] == [{"score": 7}] * 2
    assert dealt == [cards] and Store().count() == 0


def test_a_bad_day_and_a_full_history_are_refused(serve):
    ann = serve(max_visitor_matches=1).visitor().start()
    assert "2031-12-25" in ann.http.get("/api/daily?day=soon").json()["error"]
    assert ann.post("/api/daily").status_code == 429
