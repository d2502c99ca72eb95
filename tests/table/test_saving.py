import sqlite3

import pytest

from cardtable.errors import IllegalMove
from cardtable.hearts import Rules
from cardtable.store import Conflict, Store
from cardtable.table import Draft
from tests.store import playing
from tests.store.playing import (
    change,
    draft_step,
    finish,
    finish_deal,
    full_disk,
    position,
    resume,
    start,
    step,
    steps,
)
from tests.web.support import wait_until


def stored(table):
    return position(playing.stored(table.saved.id))


@pytest.mark.parametrize("players", [3, 4, 5])
def test_every_move_is_stored_by_the_time_it_is_taken(players):
    seats = ["random"] * (players - 1) + ["human"]
    table = start(Store(), seats, seed=None, rules=Rules.preset("standard", deals=2))
    while not table.match.is_over:
        assert stored(table) == position(table)
        step(table)
    assert Store().load(table.saved.id).match.is_over


def test_a_draft_is_seen_by_nobody_until_it_is_adopted():
    table = steps(start(Store()), 10)
    before, draft = position(table), table.draft()
    draft_step(draft)
    assert position(table) == stored(table) == before
    committed = table.store.commit(draft.change).result()
    assert position(table) == before != stored(table)
    table.adopt(draft, committed)
    assert position(table) == stored(table)


def test_a_resumed_match_has_the_same_prompt_and_the_same_deals_to_come():
    left = steps(start(Store()), 20)
    resumed = resume()
    assert [resumed.view(seat) for seat in range(4)] == [left.view(seat) for seat in range(4)]
    assert position(finish(resumed)) == position(finish(start(None)))


def test_a_match_of_bots_is_not_saved(home):
    table = finish(start(Store(), ["random"] * 4))
    assert not table.is_saved and table.saved.id is None and not home.exists()


def test_a_refused_move_writes_nothing():
    table = start(Store())
    before = table.saved
    with pytest.raises(IllegalMove):
        change(table, Draft.pass_cards, 0, table.view(1).hand[:3])
    assert table.saved is before and Store().newer(before) is None


def test_two_tables_cannot_fork_one_match():
    first, second = steps(start(Store()), 10), resume()
    assert Store().newer(second.saved) is None
    behind = position(second)
    steps(first, 3)
    for act in draft_step, Draft.undo, Draft.mark_assisted:
        with pytest.raises(Conflict):
            change(second, act)
    assert position(second) == behind and stored(first) == position(first)
    assert Store().newer(second.saved).revision == first.saved.revision


def test_several_moves_can_share_a_commit_and_fail_together():
    table = steps(start(Store()), 6)
    with pytest.raises(IllegalMove), table.changing() as draft:
        draft_step(draft)
        draft.next_deal()
    assert stored(table) == position(table) and len(table.match.deal.plays) == 2


@pytest.mark.posix
def test_on_a_full_disk_play_goes_on_and_is_saved_unasked_when_there_is_room():
    table = steps(start(Store()), 10)
    kept = position(table)
    with full_disk():
        steps(finish_deal(table), 10)
        [notice] = table.take_notices()
        assert "not being saved" in notice and str(Store().path) in notice
        assert not table.is_saved and stored(table) == kept
    wait_until(lambda: table.is_saved)
    assert table.take_notices() == ["The match is being saved again."]
    assert stored(table) == position(table) != kept
    assert stored(steps(table, 1)) == position(table)


@pytest.mark.posix
def test_closing_saves_a_match_that_never_could_be():
    with full_disk():
        table = steps(finish_deal(start(Store())), 10)
    assert table.saved.id is None
    table.close()
    assert table.is_saved and stored(table) == position(table)


def test_a_read_only_database_can_be_resumed_and_played_on(monkeypatch):
    kept = position(steps(start(Store()), 10))
    connect = sqlite3.connect  # Modes do not bind root, so SQLite is told to refuse.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **rest: connect(f"file:{path}?mode=ro", **rest, uri=True)
    )
    table = finish(resume())
    [notice] = table.take_notices()
    assert "readonly" in notice and stored(table) == kept


def test_a_folder_that_cannot_be_made_is_reported_at_the_start(home):
    home.write_text("a file")
    table = start(Store())
    [notice] = table.take_notices()
    assert "not being saved" in notice
    assert finish(table).take_notices() == []


def test_play_goes_on_beside_a_damaged_database(home):
    home.mkdir()
    Store().path.write_text("rubbish" * 100)
    (table := finish(start(Store()))).close()
    [notice] = table.take_notices()
    assert "damaged" in notice and Store().path.read_text() == "rubbish" * 100
