"""Load on the browser table: how soon moves are answered, with many tables against `hard`.

It starts the real `cardtable serve` on loopback, saving to a temporary folder, and plays at every
table from this process. A move is answered when the bots have replied, all of it is on the disk,
and the scene has come back. The peer is the same round trip to the same server for a message that
is refused unread, under the same load: what the socket and the event loops cost by themselves.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from statistics import quantiles
from time import monotonic

import httpx
import psutil
from websockets.asyncio.client import connect

from cardtable.bots.levels import warm_up

TARGET_MS = 100
PEER_SHARE = 0.2
"""How often a move is followed by a message for the peer's figure."""


@dataclass
class Timings:
    """Milliseconds, of the round trips that began after `start`."""

    start: float = float("inf")
    moves: list[float] = field(default_factory=list)
    refusals: list[float] = field(default_factory=list)


@contextmanager
def server():
    with tempfile.TemporaryDirectory(dir=".") as home:  # /tmp may be in memory, with no disk wait.
        command = [sys.executable, "-m", "cardtable", "serve", "--no-browser", "--port", "0"]
        command += ["--max-new-a-minute", "1000000"]  # Every visitor comes from this address.
        environment = os.environ | {"CARDTABLE_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as run:
            try:
                link = run.stdout.readline().split()[-1]
                yield link.partition("/host/")[0], psutil.Process(run.pid)
            finally:
                run.kill()


async def sit_down(http, url, level):
    form = {"level": level, "changes": {"deals": 1000}}
    response = (await http.post(f"{url}/api/tables", json=form)).raise_for_status()
    http.cookies.clear()
    address = f"ws{url.removeprefix('http')}{response.json()['table']}/socket"
    cookie = response.headers["set-cookie"].partition(";")[0]
    return await connect(address, origin=url, additional_headers={"cookie": cookie}, proxy=None)


def any_move(scene, rng):
    if scene["ask"] == "pass":
        return {"type": "pass", "cards": rng.sample(scene["legal"], 3)}
    if scene["ask"] == "play":
        return {"type": "play", "card": rng.choice(scene["legal"])}
    return {"type": "ready"}


async def play(socket, think, timings, rng):
    async def next_question():
        while not (scene := json.loads(await socket.recv()))["ask"] and not scene["deal_over"]:
            pass
        return scene

    async def timed(text, answer, into):
        sent = monotonic()
        await socket.send(text)
        answered = await answer()
        if sent > timings.start:
            into.append(1000 * (monotonic() - sent))
        return answered

    scene = await next_question()
    while True:
        await asyncio.sleep(think * rng.uniform(0.5, 1.5))
        if rng.random() < PEER_SHARE:
            await timed("", socket.recv, timings.refusals)
        move = json.dumps(any_move(scene, rng) | {"turn": scene["turn"]})
        scene = await timed(move, next_question, timings.moves)


async def load(url, process, options, tables, experts):
    hard, expert = Timings(), Timings()
    levels = [("hard", hard)] * tables + [("expert", expert)] * experts
    async with httpx.AsyncClient(headers={"origin": url}, trust_env=False, timeout=60) as http:
        sockets = [await sit_down(http, url, level) for level, _ in levels]
    players = [
        asyncio.create_task(play(socket, options.think, timings, Random(number)))
        for number, (socket, (_, timings)) in enumerate(zip(sockets, levels, strict=True))
    ]
    await asyncio.sleep(2 * options.think)
    hard.start = expert.start = monotonic()
    process.cpu_percent()
    failed, _ = await asyncio.wait(players, timeout=options.seconds, return_when="FIRST_COMPLETED")
    for player in failed:
        player.result()
    report(f"{tables:,} hard + {experts} expert", hard, options.seconds, process)
    for player in players:
        player.cancel()
    await asyncio.gather(*(socket.close() for socket in sockets))


def report(label, timings, seconds, process):
    moves, peer = (quantiles(each, n=100) for each in (timings.moves, timings.refusals))
    within = sum(ms <= TARGET_MS for ms in timings.moves) / len(timings.moves)
    print(
        f"{label:<22}{len(timings.moves) / seconds:>8.0f}{moves[49]:>8.1f}{moves[94]:>8.1f}"
        f"{within:>9.1%}{peer[94]:>10.1f}{process.cpu_percent():>6.0f}%"
        f"{process.memory_info().rss / 2**20:>6.0f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100, 400, 1000])
    parser.add_argument("--experts", type=int, default=2, help="expert tables in one more run")
    parser.add_argument("--think", type=float, default=3, help="mean seconds between moves")
    parser.add_argument("--seconds", type=float, default=20, help="how long each run is timed")
    options = parser.parse_args()
    runs = [(tables, 0) for tables in options.tables]
    if options.experts:
        warm_up("expert")  # Fill the compiler's cache.
        runs.insert(1, (options.tables[0], options.experts))
    print(f"A person moves every {options.think:g} s. Times are in ms, at the hard tables.")
    print("tables                 moves/s  median     p95  <=100 ms  peer p95   CPU   MiB")
    for tables, experts in runs:
        with server() as (url, process):
            asyncio.run(load(url, process, options, tables, experts))


if __name__ == "__main__":
    main()
