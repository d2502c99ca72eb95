"""Load on the browser table: how soon moves are answered, with many tables against `hard`.

It starts the real `cardtable serve` on loopback, saving to a temporary folder, and plays at every
table from this process. A move is answered when the bots have replied, all of it is on the disk,
and the scene has come back. The peer is the same round trip to the same server for a message that
is refused unread, under the same load: what the socket and the event loops cost by themselves.

Each run ends with `kill -9` in the middle of play, and then looks in the database for the last
position that each table was shown.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from time import monotonic
from typing import NamedTuple

import httpx
import psutil
from cardtable.web.messages import PONG
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from cardtable.bots.levels import warm_up
from cardtable.hearts.record import codes
from cardtable.store import Store

TARGET_MS = 100
PEER_SHARE = 0.2
"""How often a move comes with a message for the peer's figure."""
HINT_SHARE = 0.02
"""How often a page asks for a hint before it moves."""


class Load(NamedTuple):
    tables: int
    experts: int = 0
    as_pages: bool = False
    """Whether the visitors also answer a heartbeat, ask for hints and have their deals reviewed."""
    think: float = 3
    seconds: float = 20


@dataclass
class Timings:
    """Milliseconds, of the round trips that began after `start`."""

    start: float = float("inf")
    moves: list[float] = field(default_factory=list)
    refusals: list[float] = field(default_factory=list)
    hints: int = 0


class Visitor:
    """One person at a table of their own. `shown` is the last scene that the server sent them."""

    def __init__(self, http, load, timings, rng):
        self._http, self._load, self._timings, self._rng = http, load, timings, rng
        self._answers = asyncio.Queue()

    async def sit_down(self, url, level):
        form = {"level": level, "changes": {"deals": 1000}}
        response = (await self._http.post("/api/tables", json=form)).raise_for_status()
        self._http.cookies.clear()
        self.code = response.json()["table"].removeprefix("/t/")
        self._cookie = {"cookie": response.headers["set-cookie"].partition(";")[0]}
        address = f"ws{url.removeprefix('http')}/t/{self.code}/socket"
        address += "?heartbeat" * self._load.as_pages
        socket = await connect(address, origin=url, additional_headers=self._cookie, proxy=None)
        self._socket, self.listening = socket, asyncio.create_task(self._listen(socket))

    async def play(self):
        rng, timings, scene = self._rng, self._timings, await self._answers.get()
        while True:
            if self._load.as_pages and scene["deal_over"]:
                (await self._http.post("/api/reviews", headers=self._cookie)).raise_for_status()
            elif self._load.as_pages and rng.random() < HINT_SHARE:
                await self._socket.send('{"type":"hint"}')
            await asyncio.sleep(self._load.think * rng.uniform(0.5, 1.5))
            if rng.random() < PEER_SHARE:
                await self._timed("", "refused", timings.refusals)
            move = json.dumps(any_move(scene, rng) | {"turn": scene["turn"]})
            scene = await self._timed(move, "scene", timings.moves)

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
                case "scene":
                    self.shown, question = message, (message["turn"], message["ask"])
                    if question != asked and (message["ask"] or message["deal_over"]):
                        asked = question
                        self._answers.put_nowait(message)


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
    environment = os.environ | {"CARDTABLE_HOME": str(home)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as run:
        try:
            link = run.stdout.readline().split()[-1]
            yield link.partition("/host/")[0], psutil.Process(run.pid)
        finally:
            run.kill()


async def play_and_kill(url, process, load):
    hard, visitors = Timings(), []
    levels = [("hard", hard)] * load.tables + [("expert", Timings())] * load.experts
    client = httpx.AsyncClient(base_url=url, headers={"origin": url}, trust_env=False, timeout=60)
    async with client as http:
        for number, (level, timings) in enumerate(levels):
            visitors.append(Visitor(http, load, timings, Random(number)))
            await visitors[-1].sit_down(url, level)
        listeners = [visitor.listening for visitor in visitors]
        players = [asyncio.create_task(visitor.play()) for visitor in visitors]
        await asyncio.sleep(2 * load.think)
        hard.start = monotonic()
        process.cpu_percent()
        failed, _ = await asyncio.wait(
            players + listeners, timeout=load.seconds, return_when="FIRST_COMPLETED"
        )
        for task in failed:
            task.result()
        cpu_percent, memory = process.cpu_percent(), process.memory_info().rss
        process.kill()
        for player in players:
            player.cancel()
        for listener in listeners:  # What was on its way has been confirmed too.
            with suppress(ConnectionClosed):
                await listener
    return Outcome(hard, cpu_percent, memory / 2**20, {each.code: each.shown for each in visitors})


def is_stored(store, code, scene):
    """Whether the store has every move that a scene shows."""
    saved = store.find(code)
    if not saved or len(saved.match.deals) < scene["deal"]:
        return False
    view = saved.match.deals[scene["deal"] - 1].view(scene["seat"])
    plays = [[seat, card.code] for seat, card in view.plays[: len(scene["plays"])]]
    return plays == scene["plays"] and set(scene["passed"]) <= set(codes(view.passed))


def run(load, home):
    """What a load comes to, and how many of its tables lost a move to the kill."""
    with server(home) as (url, process):
        outcome = asyncio.run(play_and_kill(url, process, load))
    return outcome, sum(not is_stored(Store(home), *each) for each in outcome.shown.items())


def report(load, outcome, lost):
    timings = outcome.timings
    moves, peer = (quantiles(each, n=100) for each in (timings.moves, timings.refusals))
    within = sum(ms <= TARGET_MS for ms in timings.moves) / len(timings.moves)
    print(
        f"{f'{load.tables:,} hard + {load.experts} expert':<22}"
        f"{len(timings.moves) / load.seconds:>8.0f}{moves[49]:>8.1f}{moves[94]:>8.1f}"
        f"{within:>10.1%}{peer[94]:>10.1f}{outcome.cpu_percent:>5.0f}%{outcome.mebibytes:>6.0f}"
        f"{timings.hints:>7}{lost:>6}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100, 400, 1000])
    parser.add_argument("--experts", type=int, default=2, help="expert tables in one more run")
    parser.add_argument("--think", type=float, default=3, help="mean seconds between moves")
    parser.add_argument("--seconds", type=float, default=20, help="how long each run is timed")
    parser.add_argument("--pages", action="store_true", help="add heartbeats, hints and reviews")
    options = parser.parse_args()
    loads = [Load(n, 0, options.pages, options.think, options.seconds) for n in options.tables]
    if options.experts:
        loads.append(loads[-1]._replace(experts=options.experts))
    warm_up("expert")  # Fill the compiler's cache.
    print(f"A person moves every {options.think:g} s. Times are in ms, at the hard tables.")
    print(
        "tables                 moves/s  median     p95  <=100 ms  peer p95   CPU   MiB"
        "  hints  lost"
    )
    for load in loads:
        with tempfile.TemporaryDirectory(dir=".") as home:  # /tmp may be in memory.
            report(load, *run(load, Path(home)))


if __name__ == "__main__":
    main()
