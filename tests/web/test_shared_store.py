import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from cardtable.store import Conflict, Store, StoreFailure
from cardtable.table import Table
from cardtable.web.shared_store import SharedStore
from tests.store.playing import start, step
from tests.web.support import PATIENCE, save_match, wait_until


@contextmanager
def saving_together(matches):
    """Hold up the writer until every one of `matches` waits for the same commit."""
    store = SharedStore()
    store._writer.submit(wait_until, lambda: len(store._waiting) == len(matches))
    with ThreadPoolExecutor(len(matches)) as threads:
        yield [threads.submit(store.save, saved) for saved in matches]


def commits(path):
    return int.from_bytes(path.read_bytes()[24:28])  # SQLite's own count.


def test_many_saves_share_one_commit_and_a_conflict_spoils_no_other():
    store = Store()
    matches = [store.load(save_match()) for _ in range(4)]
    store.save(matches[0])
    before = commits(store.path)
    with saving_together(matches) as (stale, *others):
        assert isinstance(stale.exception(), Conflict)
        assert [each.result().revision for each in others] == [2, 2, 2]
    assert store.revisions(range(9)) == {1: 2, 2: 2, 3: 2, 4: 2}
    assert commits(store.path) == before + 1


def test_a_commit_that_fails_is_reported_to_everyone_in_it():
    store = Store()
    matches = [store.load(save_match()) for _ in range(2)]
    store.path.write_bytes(b"Not a database. " * 100)
    with saving_together(matches) as saves:
        assert [type(save.exception()) for save in saves] == [StoreFailure] * 2


def test_a_table_that_stops_waiting_spoils_no_other():
    store, matches = SharedStore(), [Store().load(save_match()) for _ in range(2)]

    async def save_both():
        closed, other = (asyncio.create_task(store.commit(saved)) for saved in matches)
        store._writer.submit(wait_until, closed.cancelled)
        asyncio.get_running_loop().call_soon(closed.cancel)
        return await asyncio.wait_for(other, PATIENCE)

    assert asyncio.run(save_both()).revision == 2


def rows(store):
    """What is stored of the matches, apart from their times and codes."""
    queries = (
        "SELECT revision, assisted, opponents, totals, finished_deals, is_over FROM matches",
        "SELECT * FROM members",
        "SELECT * FROM deals",
    )
    with closing(sqlite3.connect(store.path)) as db:
        return [db.execute(query).fetchall() for query in queries]


def test_writing_only_the_move_leaves_the_rows_that_a_whole_save_does(tmp_path):
    stores = Store(tmp_path / "whole"), SharedStore(tmp_path / "shared")
    tables = [start(store) for store in stores]
    changes = iter([step] * 20 + [Table.mark_assisted, step, Table.undo])
    while not tables[0].match.is_over:
        change = next(changes, step)
        for table in tables:
            change(table)
        assert rows(stores[0]) == rows(stores[1])


def test_a_move_does_not_overwrite_that_of_another_process():
    served = Table.resume(SharedStore(), save_match(moves=4))
    step(served)
    step(terminal := Table.resume(Store(), served.id))
    with pytest.raises(Conflict):
        step(served)
    assert Store().load(served.id).revision == terminal.saved.revision
