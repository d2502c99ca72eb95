"""A long match, or a person who asks much of the coach, costs the others nothing."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event
from types import SimpleNamespace

import psutil
import pytest

from cardtable.coach import mistakes
from cardtable.hearts import Deal, Rules
from cardtable.store import Store
from cardtable.store.reads import LATEST_DEALS
from cardtable.web.access.identity import COOKIE
from tests.store import playing
from tests.web.support import PATIENCE, Client, save_match, serve_command, wait_until

DEALS = 2 * LATEST_DEALS


def long_match(deals=DEALS):
    table = playing.start(Store(), rules=Rules.preset("basic", deals=1000))
    for _ in range(deals):
        playing.finish_deal(table)
    return playing.steps(table, 1)


def test_loading_replays_one_deal_and_the_sheet_and_the_record_replay_no_more(server, monkeypatch):
    table, made, make = long_match(), [], Deal.__init__
    moves, host = playing.position(table)["deals"], server.host()
    monkeypatch.setattr(Deal, "__init__", lambda *given: made.append(make(*given)))
    assert len(Store().load(1).finished) == LATEST_DEALS and len(made) == 1
    address = f"/m/{table.saved.address}"
    sheet, record = host.get(f"{address}/deals"), host.get(f"{address}/record")
    assert [line["scores"] for line in sheet["sheet"]] == [deal["scores"] for deal in moves[:-1]]
    assert (record["deals"], len(sheet["own_deals"]), len(made)) == (moves[:-1], DEALS, 3)


def test_a_move_says_nothing_of_earlier_deals(server):
    sizes = []
    for deals in 0, DEALS:
        player = server.host().resume(long_match(deals).saved.id).move()
        sizes.append(len(player.heard[-1]))
        assert '"sheet"' not in player.heard[-1] and len(player.scene["sheet"]) <= LATEST_DEALS
    assert sizes[1] < 1.3 * sizes[0]


def test_the_terminal_has_every_deal_of_a_long_match_that_it_resumed():
    first = long_match()
    resumed = playing.resume()
    assert playing.position(resumed) == playing.position(first)
    assert resumed.play_again(1).match.deal.dealt == first.whole().deals[0].dealt


@pytest.fixture
def slow_judge(hasty_coach, monkeypatch):
    """It notes each decision, and judges none until it may."""
    judge, state = mistakes.judge, SimpleNamespace(asked=[], may=Event())

    def judge_later(decision):
        state.asked.append(decision)
        state.may.wait(PATIENCE)
        return judge(decision)

    monkeypatch.setattr(mistakes, "judge", judge_later)
    yield state
    state.may.set()


def ask_and_wait(server, player, path):
    """A request whose answer is not read."""
    cookie = f"Cookie: {COOKIE}={player.http.cookies[COOKIE]}"
    asking = socket.create_connection(("127.0.0.1", server.port))
    asking.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{cookie}\r\n\r\n".encode())
    return asking


def test_a_replay_is_worked_out_once_for_its_review_too(slow_judge, server):
    host = server.host().resume(save_match(moves=52))
    slow_judge.may.set()
    with ThreadPoolExecutor(8) as clicks:
        steps, *others = clicks.map(host.get, [f"{host.address}/deals/1/replay/0"] * 8)
    host.get(f"{host.address}/deals/1/review")
    assert others == [steps] * 7
    assert len(slow_judge.asked) == sum(bool(step["verdict"]) for step in steps)


def test_a_person_has_four_questions_and_those_left_behind_are_dropped(slow_judge, server):
    host, thinker = server.host().resume(save_match(moves=52)), server.context.thinker
    with ExitStack() as tabs:
        for seat in list(range(4)) * 6:
            tabs.enter_context(ask_and_wait(server, host, f"{host.address}/deals/1/replay/{seat}"))
        wait_until(lambda: sum(thinker._questions.get("host", {}).values()) == 24)
        refusal = host.post("/api/analysis", hand="AS")
        assert (refusal.status_code, "4 questions" in refusal.text) == (429, True)
    wait_until(lambda: not thinker._questions)
    slow_judge.may.set()
    wait_until(lambda: not thinker._queue._waiting)
    assert len(slow_judge.asked) <= len(thinker._workers)


def test_a_hint_is_given_after_its_idle_process_was_killed(server):
    others = psutil.Process().children()
    player = server.host().resume(save_match(moves=44))
    for _ in range(2):
        player.send("hint")
        assert player.read_until(lambda said: said["type"] in ("hint", "refused"))["type"] == "hint"
        for worker in set(psutil.Process().children()) - set(others):
            worker.kill()


@pytest.mark.posix
def test_sigterm_during_a_replay_logs_no_traceback():
    save_match(moves=52)
    with serve_command("--port", 0) as (process, link), ExitStack() as clients:
        url = link.partition("/host/")[0]
        server = SimpleNamespace(url=url, clients=clients, port=int(url.rpartition(":")[2]))
        (host := Client(server)).http.get(link)
        with ask_and_wait(server, host, f"{host.resume(1).address}/deals/1/replay/0") as asking:
            host.get("/api/house")
            process.send_signal(signal.SIGTERM)
            assert process.wait() == 0 and b" 503 " in asking.recv(4096)
        assert process.stderr.read() == ""
    assert {path.name for path in Store().path.parent.glob("matches*")} == {"matches.sqlite3"}
