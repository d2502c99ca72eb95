import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from cardtable.store import Conflict, Store, StoreFailure
from cardtable.web.shared_store import SharedStore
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
