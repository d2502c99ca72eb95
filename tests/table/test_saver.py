import sqlite3

import pytest

from cardtable.errors import IllegalMove
from cardtable.hearts import Rules
from cardtable.store import Store
from cardtable.table import Conflict, Table
from tests.store.playing import finish, finish_deal, full_disk, position, start, step, steps


def stored(table):
    return position(Store().load(table.id).match)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_every_move_is_stored_by_the_time_it_is_taken(players):
    seats = ["random"] * (players - 1) + ["human"]
    table = start(Store(), seats, seed=None, rules=Rules.preset("standard", deals=2))
    while not table.match.is_over:
        assert stored(table) == position(table.match)
        step(table)
    assert Store().load(table.id).match.is_over


def test_a_move_is_not_seen_until_it_is_committed(monkeypatch):
    store, seen = Store(), []
    table = steps(start(store), 10)
    before, save = position(table.match), store.save
    monkeypatch.setattr(store, "save", lambda new: seen.append(position(table.match)) or save(new))
    step(table)
    assert seen == [before] != [position(table.match)]


def test_a_resumed_match_has_the_same_prompt_and_the_same_deals_to_come():
    left = steps(start(Store()), 20)
    resumed = Table.resume(Store())
    assert [resumed.view(seat) for seat in range(4)] == [left.view(seat) for seat in range(4)]
    assert position(finish(resumed).match) == position(finish(start(None)).match)


def test_a_match_of_bots_is_not_saved(home):
    table = finish(start(Store(), ["random"] * 4))
    assert not table.is_saved and table.id is None and not home.exists()


def test_a_refused_move_writes_nothing():
    table = start(Store())
    before = table.saved
    with pytest.raises(IllegalMove):
        table.pass_cards(0, table.view(1).hand[:3])
    assert table.saved is before and Store().newer(before) is None


def test_two_tables_cannot_fork_one_match():
    first = steps(start(Store()), 10)
    second = Table.resume(Store())
    assert not second.refresh()
    behind = position(second.match)
    steps(first, 3)
    for change in (step, Table.undo, Table.mark_assisted, finish_deal):
        with pytest.raises(Conflict):
            change(second)
    assert position(second.match) == behind and stored(first) == position(first.match)
    assert second.refresh() and position(second.match) == position(first.match)
    step(second)
    with pytest.raises(Conflict):
        step(first)


def test_several_moves_can_share_a_commit_and_fail_together():
    table = start(Store())
    with table.one_commit():
        steps(table, 6)
    assert Store().load(table.id).revision == 2 and len(table.match.deal.plays) == 2
    with pytest.raises(IllegalMove), table.one_commit():
        steps(table, 3)
        table.next_deal()
    assert stored(table) == position(table.match) and len(table.match.deal.plays) == 2


def test_on_a_full_disk_play_goes_on_and_is_saved_when_there_is_room():
    table = steps(start(Store()), 10)
    kept = position(table.match)
    with full_disk():
        steps(finish_deal(table), 10)
    [notice] = table.take_notices()
    assert "not being saved" in notice and str(Store().path) in notice
    assert not table.is_saved and stored(table) == kept
    finish_deal(table)
    assert table.take_notices() == ["The match is being saved again."]
    assert table.is_saved and stored(table) == position(table.match)


def test_closing_saves_a_match_that_never_could_be():
    with full_disk():
        table = steps(finish_deal(start(Store())), 10)
    assert table.id is None
    table.close()
    assert table.is_saved and stored(table) == position(table.match)


def test_a_read_only_database_can_be_resumed_and_played_on(monkeypatch):
    kept = position(steps(start(Store()), 10).match)
    connect = sqlite3.connect  # Modes do not bind root, so SQLite is told to refuse.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **rest: connect(f"file:{path}?mode=ro", **rest, uri=True)
    )
    table = finish(Table.resume(Store()))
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
    with finish(start(Store())) as table:
        [notice] = table.take_notices()
    assert "damaged" in notice and Store().path.read_text() == "rubbish" * 100
