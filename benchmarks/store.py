"""How long `history` and `stats` take with 10,000 stored matches, and what other acts cost then.

Commands are timed as a user meets them: a new process, to its last line of output.
"""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from timeit import repeat

from benchmarks.web import LONG_MATCH, save_long_match
from cardtable.bots.levels import LEVELS
from cardtable.hearts import Match
from cardtable.store import Store
from cardtable.table import Table
from cardtable.thinker import Thinker

MATCHES = 10_000
PLAYED = 10
"""So many matches are played, and the rest are copies of them."""
GUESTS_MATCHES = 500
RUNS = 7
TARGET_SECONDS = 0.5
SEATS = ("human", "random", "random", "random")


def play_match(store: Store | None, seed: int) -> list[float]:
    """Play a match to 100 points, and return how long each move took."""
    table = Table.start(Match(seed=seed), SEATS, store)
    seconds, thinker = [], Thinker()
    while not table.match.is_over:
        if table.match.deal.is_over:
            with table.changing() as draft:
                draft.next_deal()
        view, cards, _ = thinker.move(table.view(table.match.waiting_on[0]), "random")
        began = perf_counter()
        with table.changing() as draft:
            draft.pass_cards(view.seat, cards) if view.ask == "pass" else draft.play(
                view.seat, *cards
            )
        seconds.append(perf_counter() - began)
    return seconds


def multiply(store: Store) -> None:
    """Copy the played matches, deals and all, and spread the copies over the levels."""
    with closing(sqlite3.connect(store.path)) as db, db:
        db.create_function("level", 1, lambda number: LEVELS[number % len(LEVELS)])
        ids = {"matches": "id"} | dict.fromkeys(("deals", "members", "results"), "match_id")
        for table, column in ids.items():
            db.execute(f"CREATE TEMP TABLE copies AS SELECT * FROM {table}")
            for _ in range(PLAYED, MATCHES, PLAYED):
                db.execute(f"UPDATE copies SET {column} = {column} + ?", (PLAYED,))
                if table == "matches":
                    db.execute("UPDATE copies SET updated = updated - 3600, address = id")
                db.execute(f"INSERT INTO {table} SELECT * FROM copies")
            db.execute("DROP TABLE copies")
        db.execute("UPDATE matches SET opponents = level(id), assisted = id % 3 = 0")
        # Or the rating would meet the same ten results again and again, and work out few of them.
        # A copy then no longer loads, as its deals do not add up.
        db.execute(
            "UPDATE matches SET totals = json_set(totals, '$[0]', abs(random() % 100))"
            f" WHERE id > {PLAYED}"
        )


def time_deleting(store: Store) -> float:
    """Give a guest some matches, each deal with a review and a mistake, and delete their data."""
    with closing(sqlite3.connect(store.path)) as db, db:
        for table in "members", "results":
            db.execute(f"UPDATE {table} SET person = 'guest' WHERE match_id <= {GUESTS_MATCHES}")
        db.execute("INSERT INTO reviews SELECT person, match_id, number, 1, 0, 0 FROM results")
        db.execute(
            "INSERT INTO mistakes"
            " SELECT NULL, person, match_id, number, 0, 'pass', 2, 0, 0, NULL FROM results"
        )
    began = perf_counter()
    store.people.forget("guest")
    return perf_counter() - began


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
        print(f"deleting a guest's {GUESTS_MATCHES} matches: {time_deleting(store):.2f} s")
        for deals in 1, LONG_MATCH:
            saved = save_long_match(home, deals - 1)
            seconds = median(repeat(partial(store.load, saved.id), number=1, repeat=RUNS))
            print(f"loading a match in deal {deals:,}: {1e3 * seconds:.1f} ms")


if __name__ == "__main__":
    main()
