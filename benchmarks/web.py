"""Load on the browser table: how soon moves are answered, with many tables against `hard`.

It starts the real `cardtable serve` on loopback, saving to a temporary folder, and plays at every
table from this process. A move is answered when the bots have replied, all of it is on the disk,
and the scene has come back. The peer is the same round trip to the same server for a message that
is refused unread, under the same load: what the socket and the event loops cost by themselves.

Each run ends with `kill -9` in the middle of play, and then looks in the database for the last
position that each table was shown.

With `--pages` the load runs once more, beside the host at their worst: they play on in a match of
4,990 deals, fetch its score sheet and its record, and ask for one replay after another.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from time import monotonic
from typing import NamedTuple

import httpx
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from cardtable.bots import make_bot
from cardtable.bots.levels import QUICK, warm_up
from cardtable.hearts import Match, Rules
from cardtable.hearts.record import codes
from cardtable.hearts.rules import MAX_DEALS
from cardtable.seats import HUMAN
from cardtable.store import SavedMatch, Store
from cardtable.store.saved import Change
from cardtable.web.wire.messages import PONG

TARGET_MS = 100
PEER_SHARE = 0.2
"""How often a move comes with a message for the peer's figure."""
HINT_SHARE = 0.02
"""How often a page asks for a hint before it moves."""
PROCESSES = multiprocessing.get_context("spawn")
A_STRANGER = {"cookie": ""}
ARRIVING_TOGETHER = 20
LONG_MATCH = 4990


class Load(NamedTuple):
    tables: int
    experts: int = 0
    as_pages: bool = False
    """Whether the visitors also ask for hints and have their deals reviewed."""
    think: float = 3
    seconds: float = 20
    long_match: int = 0
    """How many deals the host's match has had, if they are to be there."""


@dataclass
class Timings:
    """Milliseconds, of the round trips that began after `start`."""

    start: float = float("inf")
    moves: list[float] = field(default_factory=list)
    refusals: list[float] = field(default_factory=list)
    hints: int = 0
    replays: int = 0


class Visitor:
    """One person at a table of their own. `shown` is the last scene that the server sent them."""

    def __init__(self, http, load, timings, rng):
        self._http, self._load, self._timings, self._rng = http, load, timings, rng
        self._answers = asyncio.Queue()

    async def sit_down(self, url, level):
        form = {"level": level, "changes": {"deals": 1000}}
        response = await self._http.post("/api/tables", json=form, headers=A_STRANGER)
        response.raise_for_status()
        await self.enter(url, response.json()["table"].removeprefix("/t/"), response)

    async def enter(self, url, code, response):
        self.code = code
        self.cookie = {"cookie": response.headers["set-cookie"].partition(";")[0]}
        address = f"ws{url.removeprefix('http')}/t/{self.code}/socket"
        socket = await connect(address, origin=url, additional_headers=self.cookie, proxy=None)
        self._socket, self.listening = socket, asyncio.create_task(self._listen(socket))
        await self._answers.get()  # The table is shown before anything is timed.

    async def play(self):
        rng, timings, scene = self._rng, self._timings, self.shown
        while True:
            if self._load.as_pages and scene["deal_over"]:
                (await self._http.post("/api/reviews", headers=self.cookie)).raise_for_status()
            elif self._load.as_pages and rng.random() < HINT_SHARE:
                await self._socket.send('{"type":"hint"}')
            await asyncio.sleep(self._load.think * rng.uniform(0.5, 1.5))
            if rng.random() < PEER_SHARE:
                await self._timed("", "refused", timings.refusals)
            move = json.dumps(any_move(scene, rng) | {"turn": scene["turn"]})
            scene = await self._timed(move, "update", timings.moves)

    async def _timed(self, text, expected, into):
        sent = monotonic()
        await self._socket.send(text)
        answer = await self._answers.get()
        assert answer["type"] == expected, answer
        if sent > self._timings.start:
            into.append(1000 * (monotonic() - sent))
        return answer

    async def _listen(self, socket):
        asked = None
        while True:
            message = json.loads(await socket.recv())
            match message["type"]:
                case "ping":
                    await socket.send(PONG)
                case "hint":
                    self._timings.hints += monotonic() > self._timings.start
                case "refused":
                    self._answers.put_nowait(message)
                case "update":
                    self.shown = scene = message | message["position"] | message["flow"]
                    if scene["turn"] != asked and (scene["ask"] or scene["deal_over"]):
                        asked = scene["turn"]
                        self._answers.put_nowait(scene)


def look_back(address, cookie, replays):
    """Without a pause: a replay, and after every second one the sheet and the record too.

    It is a process of its own, or reading those megabytes would hold up the other players here.
    """
    with (
        httpx.Client(headers=cookie, trust_env=False, timeout=None) as http,
        suppress(httpx.TransportError),
    ):
        for deal in count(1):
            for page in f"deals/{deal}/replay/0", *["deals", "record"] * (deal % 2):
                http.get(f"{address}/{page}").raise_for_status()
            replays.value += 1


def save_long_match(home, deals):
    match, bot = Match(Rules.preset("standard", deals=MAX_DEALS), seed=1), make_bot("random")
    while match.deal_number <= deals:
        view = match.view(seat := match.waiting_on[0])
        if view.ask == "pass":
            match.pass_cards(seat, bot.choose_pass(view))
        else:
            match.play(seat, bot.choose_card(view))
        if match.deal.is_over:
            match.next_deal()
    saved = SavedMatch.of(match, (HUMAN, "hard", "hard", "hard"), opponents="hard")
    return Store(home).commit(Change(None, saved)).result()


def any_move(scene, rng):
    if scene["ask"] == "pass":
        return {"type": "pass", "cards": rng.sample(scene["legal"], 3)}
    if scene["ask"] == "play":
        return {"type": "play", "card": rng.choice(scene["legal"])}
    return {"type": "ready"}


class Outcome(NamedTuple):
    timings: Timings
    """Those of the `hard` tables."""
    cpu_percent: float
    mebibytes: float
    shown: dict[str, dict]
    """The last scene of each table, by its code."""


@contextmanager
def server(home):
    command = [sys.executable, "-m", "cardtable", "serve", "--no-browser", "--port", "0"]
    command += ["--max-new-a-minute", "1000000"]  # Every visitor comes from this address.
    command += ["--max-tables", "1000000"]
    environment = os.environ | {"CARDTABLE_HOME": str(home)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as run:
        try:
            link = run.stdout.readline().split()[-1]
            yield link, psutil.Process(run.pid)
        finally:
            run.kill()


async def play_and_kill(link, process, load, long_match):
    url = link.partition("/host/")[0]
    hard, visitors, arriving = Timings(), [], []
    replays = PROCESSES.Value("i")
    levels = [("hard", hard)] * load.tables + [("expert", Timings())] * load.experts
    client = httpx.AsyncClient(base_url=url, headers={"origin": url}, trust_env=False, timeout=60)
    async with client as http:
        for number, (level, timings) in enumerate(levels):
            visitors.append(Visitor(http, load, timings, Random(number)))
            arriving.append(visitors[-1].sit_down(url, level))
        for first in range(0, len(arriving), ARRIVING_TOGETHER):
            await asyncio.gather(*arriving[first : first + ARRIVING_TOGETHER])
        if long_match:
            response = await http.get(link, headers=A_STRANGER)
            visitors.append(host := Visitor(http, load, Timings(), Random(0)))
            await host.enter(url, long_match.room.code, response)
            address = f"{url}/m/{long_match.address}"
            PROCESSES.Process(
                target=look_back, args=(address, host.cookie, replays), daemon=True
            ).start()
        listeners = [visitor.listening for visitor in visitors]
        players = [asyncio.create_task(visitor.play()) for visitor in visitors]
        await asyncio.sleep(2 * load.think)
        hard.start, replays.value = monotonic(), 0
        process.cpu_percent()
        failed, _ = await asyncio.wait(
            players + listeners, timeout=load.seconds, return_when="FIRST_COMPLETED"
        )
        for task in failed:
            task.result()
        cpu_percent, memory = process.cpu_percent(), process.memory_info().rss
        hard.replays = replays.value
        process.kill()
        for player in players:
            player.cancel()
        for listener in listeners:  # What was on its way has been confirmed too.
            with suppress(ConnectionClosed):
                await listener
    return Outcome(hard, cpu_percent, memory / 2**20, {each.code: each.shown for each in visitors})


def is_stored(store, code, scene):
    """Whether the store has every move that a scene shows."""
    saved = store.in_room(code)
    if not saved or (match := saved.match).deal_number < scene["deal"]:
        return False
    if match.deal_number > scene["deal"]:
        match = store.deals.one(saved, scene["deal"]).replayed(match.rules)
    view = match.view(scene["seat"])
    plays = [[seat, card.code] for seat, card in view.plays[: len(scene["plays"])]]
    return plays == scene["plays"] and set(scene["passed"]) <= set(codes(view.passed))


def run(load, home):
    """What a load comes to, and how many of its tables lost a move to the kill."""
    long_match = load.long_match and save_long_match(home, load.long_match)
    with server(home) as (link, process):
        outcome = asyncio.run(play_and_kill(link, process, load, long_match))
    return outcome, sum(not is_stored(Store(home), *each) for each in outcome.shown.items())


def report(load, outcome, lost):
    timings = outcome.timings
    moves, peer = (quantiles(each, n=100) for each in (timings.moves, timings.refusals))
    within = sum(ms <= TARGET_MS for ms in timings.moves) / len(timings.moves)
    beside = "long match" if load.long_match else f"{load.experts} expert"
    print(
        f"{f'{load.tables:,} hard + {beside}':<24}"
        f"{len(timings.moves) / load.seconds:>8.0f}{moves[49]:>8.1f}{moves[94]:>8.1f}"
        f"{within:>10.1%}{peer[94]:>10.1f}{outcome.cpu_percent:>5.0f}%{outcome.mebibytes:>6.0f}"
        f"{timings.hints:>7}{timings.replays:>9}{lost:>6}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100, 1000, 2000])
    parser.add_argument("--experts", type=int, default=2, help="expert tables in one more run")
    parser.add_argument("--think", type=float, default=3, help="mean seconds between moves")
    parser.add_argument("--seconds", type=float, default=20, help="how long each run is timed")
    parser.add_argument("--pages", action="store_true", help="add hints, reviews and a long match")
    options = parser.parse_args()
    loads = [Load(n, 0, options.pages, options.think, options.seconds) for n in options.tables]
    largest = loads[-1]
    if options.pages:
        loads.append(largest._replace(long_match=LONG_MATCH))
    if options.experts:
        loads.append(largest._replace(experts=options.experts))
    gc.disable()  # This process's pauses would count as the server's.
    warm_up("expert")  # Fill the compiler's cache.
    QUICK.wait()
    print(f"A person moves every {options.think:g} s. Times are in ms, at the hard tables.")
    print(
        "tables                   moves/s  median     p95  <=100 ms  peer p95   CPU   MiB"
        "  hints  replays  lost"
    )
    for load in loads:
        with tempfile.TemporaryDirectory(dir=".") as home:  # /tmp may be in memory.
            report(load, *run(load, Path(home)))


if __name__ == "__main__":
    main()
