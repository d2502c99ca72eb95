"""Many tables at once: bots in batches, a cold cache, and a server that is killed in mid-play."""

import asyncio
from contextlib import ExitStack
from types import SimpleNamespace

from benchmarks import web as benchmark
from cardtable.bots import batch
from cardtable.bots.levels import QUICK
from cardtable.hearts import Match
from cardtable.store import Store
from cardtable.thinker import Thinker
from cardtable.thinker.batches import QuickBots
from tests.web.support import Client, serve_command

TURNS = [Match(seed=seed).view(1) for seed in range(3)]


def think_together(monkeypatch, choose_all):
    """The moves for `TURNS`, while one more table asks and is closed at once."""
    monkeypatch.setattr(QUICK, "is_loaded", True)
    monkeypatch.setattr(batch, "choose_all", choose_all)
    bots = QuickBots()
    bots._warm.add("hard")

    async def think():
        closed, *others = (
            asyncio.create_task(bots.move(turn, "hard")) for turn in (TURNS[0], *TURNS)
        )
        asyncio.get_running_loop().call_soon(closed.cancel)
        return await asyncio.gather(*others, return_exceptions=True)

    return asyncio.run(think())


def test_turns_that_come_up_together_are_one_batch_of_views(monkeypatch):
    batches, choose, expected = [], batch.choose_all, [Thinker().move(it, "hard") for it in TURNS]
    moves = think_together(
        monkeypatch, lambda bot, views: batches.append(views) or choose(bot, views)
    )
    assert moves == expected
    assert batches == [TURNS]


def test_a_fault_in_a_batch_leaves_no_table_waiting(monkeypatch):
    faults = think_together(monkeypatch, lambda bot, views: 1 / 0)
    assert list(map(type, faults)) == [ZeroDivisionError] * len(TURNS)


def test_hard_plays_on_a_cold_cache_and_the_server_compiles_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    with serve_command("--port", 0) as (_, link), ExitStack() as clients:
        player = Client(SimpleNamespace(url=link.partition("/host/")[0], clients=clients))
        assert len(player.start(level="hard").move().move().move().scene["hand"]) == 11
    assert not list(tmp_path.rglob("*.kernel"))


def test_no_confirmed_move_is_lost_when_a_busy_server_is_killed(home):
    load = benchmark.Load(tables=30, think=0.25, seconds=2.5)
    outcome, lost = benchmark.run(load, home)
    assert (len(outcome.shown), lost) == (30, 0)
    assert any(scene["plays"] for scene in outcome.shown.values())
    for code, scene in outcome.shown.items():  # The check would have noticed one card more.
        plays = Store().deals.whole(Store().in_room(code)).deals[scene["deal"] - 1].plays
        more = [*([seat, card.code] for seat, card in plays), [0, "2C"]]
        assert not benchmark.is_stored(Store(), code, scene | {"plays": more})
