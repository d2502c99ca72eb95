import sqlite3
from contextlib import closing

import pytest

from cardtable.hearts import Match, Rules
from cardtable.store import Conflict, Store, database
from cardtable.store.saved import Change
from cardtable.table import Draft, seating
from tests.store.playing import (
    change,
    draft_step,
    finish,
    full_disk,
    position,
    reseat,
    resume,
    save,
    start,
    step,
    steps,
    stored,
)
from tests.web.support import wait_until


def commits(path):
    return int.from_bytes(path.read_bytes()[24:28])  # SQLite's own count.


def one_move(saved):
    draft_step(draft := Draft(saved, saved))
    return draft.change


def test_many_changes_share_one_commit_and_a_conflict_spoils_no_other():
    store, matches = Store(), [save(Match()) for _ in range(4)]
    step(resume(1))
    before = commits(store.path)
    with store.writer._flushing:
        stale, *others = [store.commit(one_move(saved)) for saved in matches]
    assert isinstance(stale.exception(), Conflict)
    assert store.revisions([2, 3, 4]) == {it.result().id: it.result().revision for it in others}
    assert commits(store.path) == before + 1


def rows(store):
    """What is stored of the matches, apart from what is random and when help was first taken."""
    columns = "assisted, opponents, totals, finished_deals, is_over, deal"
    members = "match_id, person, rank, seat, name, has_left, stand_in_deal, won"
    queries = [f"SELECT {columns} FROM matches", f"SELECT {members} FROM members"]
    queries += [f"SELECT * FROM {table}" for table in ("deals", "results")]
    with closing(sqlite3.connect(store.path)) as db:
        return [db.execute(query).fetchall() for query in queries]


def test_a_match_that_is_written_move_by_move_has_the_rows_of_one_written_whole(tmp_path):
    table = start(Store())
    acts = iter([draft_step] * 20 + [Draft.mark_assisted, draft_step, Draft.undo])
    for number in range(1000):
        change(table, next(acts, draft_step))
        if number % 7 == 0 or table.match.deal.is_over:
            (whole := Store(tmp_path / str(number))).commit(Change(None, table.saved)).result()
            assert rows(whole) == rows(table.store)
        if table.match.is_over:
            break
    assert len(rows(whole)[2]) == 2


@pytest.mark.posix
def test_a_match_finished_on_a_full_disk_is_whole_after_its_rematch_and_without_its_table():
    table = steps(start(store := Store()), 5)
    with full_disk():
        finished, code = position(finish(table)), table.saved.room.code
        rematch = position(steps(reseat(table, seating.rematch, {0}), 9))
        assert store.in_room(code).address == table.saved.address and not table.is_saved
        del table
        wait_until(lambda: len(store.writer._queue) == 2)  # One change for each match.
    wait_until(lambda: not store.writer.unsaved)
    assert (position(stored(1)), position(stored(2))) == (finished, rematch)
    assert Store().in_room(code).id == 2 and Store().stats()[0].matches == 1


def test_a_locked_database_is_waited_for_once_and_catches_up_when_it_is_free(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.3)
    table = start(Store())
    with closing(sqlite3.connect(Store().path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        step(table)
        assert "locked" in table.take_notices()[0]
        assert table.store.commit(one_move(table.saved)).done()
    wait_until(lambda: table.is_saved)
    assert sum(map(bool, stored().deal.passes)) == 2


def test_unsaved_moves_do_not_overwrite_those_of_another_process():
    table = steps(start(Store()), 5)
    with table.store.writer._flushing:
        table.store.writer.failure = "the disk is full"
        steps(table, 3)
        rival = steps(resume(), 3)
    wait_until(lambda: table.is_saved)
    assert table.store.newer(table.saved).revision == rival.saved.revision
    with pytest.raises(Conflict):
        step(table)


def test_the_database_refuses_to_change_a_finished_deal():
    finish(start(Store(), rules=Rules(deals=1)))
    with closing(sqlite3.connect(Store().path)) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute("UPDATE deals SET seats = '[]'")
