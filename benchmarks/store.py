"""How long `history` and `stats` take with 10,000 stored matches, and what saving a move costs.

Commands are timed as a user meets them: a new process, to its last line of output.
"""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from cardtable.bots.levels import LEVELS
from cardtable.hearts import Match
from cardtable.store import Store
from cardtable.table import Table

MATCHES = 10_000
PLAYED = 10
"""So many matches are played, and the rest are copies of them."""
RUNS = 7
TARGET_SECONDS = 0.5
SEATS = ("human", "random", "random", "random")


def play_match(store: Store | None, seed: int) -> list[float]:
    """Play a match to 100 points, and return how long each move took."""
    table = Table.start(Match(seed=seed), SEATS, store)
    twin = Table.start(Match(seed=seed), ["random"] * len(SEATS))  # It chooses the moves.
    seconds = []
    while not table.match.is_over:
        if table.match.deal.is_over:
            table.next_deal()
            twin.next_deal()
        move = twin.play_bot()
        began = perf_counter()
        if move.view.ask == "pass":
            table.pass_cards(move.view.seat, move.cards)
        else:
            table.play(move.view.seat, *move.cards)
        seconds.append(perf_counter() - began)
    return seconds


def multiply(store: Store) -> None:
    """Copy the played matches, deals and all, and spread the copies over the levels."""
    with closing(sqlite3.connect(store.path)) as db, db:
        db.create_function("level", 1, lambda number: LEVELS[number % len(LEVELS)])
        ids = {"matches": "id", "deals": "match_id", "members": "match_id"}
        for table, column in ids.items():
            db.execute(f"CREATE TEMP TABLE copies AS SELECT * FROM {table}")
            for _ in range(PLAYED, MATCHES, PLAYED):
                db.execute(f"UPDATE copies SET {column} = {column} + ?", (PLAYED,))
                if table == "matches":
                    db.execute("UPDATE copies SET updated = updated - 3600, code = id")
                db.execute(f"INSERT INTO {table} SELECT * FROM copies")
            db.execute("DROP TABLE copies")
        db.execute("UPDATE matches SET opponents = level(id), assisted = id % 3 = 0")


def time_command(command: str, home: Path) -> tuple[float, float]:
    """Seconds on the clock, and of CPU time."""
    began, used = perf_counter(), children_cpu()
    subprocess.run(
        [sys.executable, "-m", "cardtable", *command.split()],
        env=os.environ | {"CARDTABLE_HOME": str(home)},
        capture_output=True,
        check=True,
    )
    return perf_counter() - began, children_cpu() - used


def children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def medians(command: str, home: Path) -> str:
    runs = [time_command(command, home) for _ in range(RUNS)]
    clock, cpu = map(median, zip(*runs, strict=True))
    return f"{clock:.2f} s ({cpu:.2f} s of CPU)"


def main() -> None:
    with TemporaryDirectory() as name:
        home, empty = Path(name), Path(name) / "empty"
        store = Store(home)
        for seed in range(PLAYED):
            play_match(store, seed)
        multiply(store)
        print(f"{store.count():,} matches, {store.path.stat().st_size / 1e6:.0f} MB")
        print(f"medians of {RUNS} runs; the target is {TARGET_SECONDS} s")
        for command in ("history", "history --all", "stats"):
            print(f"{command:14} {medians(command, home)}; empty store: {medians(command, empty)}")
        began = perf_counter()
        Table.start(Match(), SEATS, Store(home))
        print(f"first save, which checks the whole file: {perf_counter() - began:.2f} s")
        saved, unsaved = (median(play_match(where, 0)) * 1e3 for where in (store, None))
        print(f"a move: {saved:.2f} ms saved, {unsaved:.2f} ms unsaved")


if __name__ == "__main__":
    main()
