"""Kill a process that is playing a match, again and again, and see that no move is lost.

    python -m tests.store.crash [KILLS]

A child resumes the match, plays as fast as it can, and confirms each move on a pipe once the
table has taken it. After a SIGKILL at a random moment, the database must be sound and hold
every confirmed move, and at most one more. The same match, played in memory, says what they are.
"""

import os
import signal
import sqlite3
import sys
import time
import traceback
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from select import select
from tempfile import TemporaryDirectory

from cardtable.store import Store
from cardtable.table import Table
from tests.store.playing import position, start, step

LONGEST_WAIT = 0.015
"""Seconds before a kill: enough for a child to start, or to make several moves."""
EARLY_SHARE = 0.2
"""So many waits begin with the child. The rest begin with its first move, however busy the CPU."""


def positions(seed):
    """Every position of the match with this seed."""
    table = start(None, seed=seed)
    yield position(table)
    while not table.match.is_over:
        step(table)
        yield position(table)


def play_and_confirm(folder, seed, pipe):
    store = Store(folder)
    if store.count():
        table = Table.resume(store, store.load(1))
    else:
        table = start(store, seed=seed)
        os.write(pipe, b".")
    while not table.match.is_over:
        step(table)
        assert table.is_saved, table.take_notices()
        os.write(pipe, b".")
    signal.pause()


def confirmed_before_a_kill(folder, seed, rng):
    """How many positions a child confirmed before it was killed."""
    confirmations, pipe = os.pipe()
    if (child := os.fork()) == 0:
        try:
            play_and_confirm(folder, seed, pipe)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(pipe)
    try:
        if rng.random() > EARLY_SHARE:
            select([confirmations], [], [])
        time.sleep(rng.uniform(0, LONGEST_WAIT))
    finally:
        os.kill(child, signal.SIGKILL)
    assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the child failed by itself"
    with os.fdopen(confirmations, "rb") as file:
        return len(file.read())


def stored_positions(store, expected):
    """How many of the `expected` positions the stored match has been through."""
    if not store.count():
        return 0
    assert store.count() == 1
    reached = expected.index(position(store.deals.whole(store.load(1)))) + 1
    with closing(sqlite3.connect(store.path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return reached


def crashes(rng):
    """For each kill: how many moves were confirmed, and whether a write was under way."""
    for seed in count():
        expected, stored = list(positions(seed)), 0
        with TemporaryDirectory() as name:
            store = Store(folder := Path(name))
            while stored < len(expected):
                confirmed = confirmed_before_a_kill(folder, seed, rng)
                was_writing = any(folder.glob("*-journal"))
                promised, stored = stored + confirmed, stored_positions(store, expected)
                assert promised <= stored <= promised + 1, f"confirmed {promised}, kept {stored}"
                yield confirmed, was_writing


def main(kills=1_000):
    results = [result for _, result in zip(range(kills), crashes(Random(0)), strict=False)]
    moves, mid_write = map(sum, zip(*results, strict=True))
    print(f"{kills:,} kills, {mid_write:,} of them in a write: {moves:,} moves confirmed, 0 lost")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
