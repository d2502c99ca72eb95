import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from cardtable.cards import PACK
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.store import Conflict, Store, StoreFailure, database, schema
from cardtable.store.saved import HOST, Change, Member, digest
from cardtable.table import Table
from tests.store.playing import (
    SOLO,
    finish,
    finish_deal,
    position,
    resume,
    save,
    start,
    step,
    steps,
    stored,
)
from tests.support import parse_record
from tests.variants import random_table

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def store(home):
    """The database of version 1: five matches, of every kind."""
    home.mkdir()
    shutil.copy(FIXTURES / "matches-v1.sqlite3", Store().path)
    return Store()


def execute(store, script):
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript(script)


def assert_reported_and_untouched(store, reason, uses):
    before = store.path.read_bytes()
    for use in uses:
        with pytest.raises(StoreFailure, match=reason):
            use()
    assert store.path.read_bytes() == before
    assert list(store.path.parent.iterdir()) == [store.path]


def every_use(store):
    return store.history, store.stats, store.latest, lambda: store.load(1), store.check_writing


def rewritten(saved, **fields):
    return Store().commit(Change(saved, replace(saved, **fields))).result()


def test_a_database_of_version_1_is_read(store):
    assert [(row.id, row.totals, row.is_over) for row in store.history()] == [
        (5, (0, 0, 0, 0), False),
        (4, (0, 0, 0, 0, 0), False),
        (3, (0, 7, 9), False),
        (2, (0, 0, 0, 0), False),
        (1, (29, 10, 39, 52), True),
    ]
    assert [(row.opponents, row.assisted, row.deals, row.points) for row in store.stats()] == [
        ("random", False, 5, 29),
        ("mixed", True, 1, 7),
    ]
    assert store.load(1).match.rules == Rules.preset("standard", target=50)
    assert store.load(2).practice and store.load(2).match.deal.pass_offset == 3
    recorded, _ = parse_record((FIXTURES / "record-v1.json").read_bytes())
    assert list(map(vars, stored(3).deals)) == list(map(vars, recorded))
    assert store.load(5).match.seed == 2**63 - 1
    shared = store.in_room("sECDnMlY1RLU0cc-")
    assert shared.names == ("Zoë", "", "", "北", "")
    assert shared.seat_of(digest("VscHaJJGAHgs_OXyUzUnr1N8LLjvJh5t")) == 3
    assert store.path.read_bytes() == (FIXTURES / "matches-v1.sqlite3").read_bytes()


def test_a_match_of_version_1_can_be_played_on(store):
    table = finish_deal(resume(4))
    assert table.is_saved
    assert position(stored(4)) == position(table)


def test_reading_an_empty_store_makes_nothing(home):
    store = Store()
    assert (store.history(), store.stats(), store.count()) == ([], [], 0)
    with pytest.raises(BadInput, match="no saved match"):
        store.latest()
    assert not home.exists()


def test_without_a_home_of_its_own_the_store_is_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDTABLE_HOME", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert Store().path.is_relative_to(tmp_path) and Store().path.parent.name == "cardtable"


@pytest.mark.parametrize(
    ("match_id", "reason"), [(6, "no match 6"), (0, "from 1 to"), (2**63, "from 1 to")]
)
def test_an_unknown_id_is_refused(store, match_id, reason):
    with pytest.raises(BadInput, match=reason):
        store.load(match_id)


def test_the_latest_match_is_the_one_last_played(store):
    finish(resume(2))
    assert (store.latest(), store.latest(unfinished=True)) == (2, 5)
    assert [row.id for row in store.history(2)] == [2, 5]


def test_text_stays_text(store):
    odd = "'); DROP TABLE matches; --"
    saved = rewritten(store.load(4), members=(Member(HOST, 0, odd),), seats=(*SOLO, "easy"))
    assert store.load(saved.id).names[0] == store.history()[0].names[0] == odd
    assert store.in_room("' OR '1'='1") is store.at_address("\0\udcff") is None


def test_a_bot_whose_name_is_not_utf_8_stops_no_match_from_being_saved():
    finished = finish(start(None)).whole()
    assert save(finished, ("human", "caf\udce9.py", "easy", "easy")).id == 1
    assert Store().load(1).finished[0].seats[1].startswith("caf")


def test_a_stale_writer_fails_and_changes_nothing(store):
    saved = store.load(3)
    rewritten(saved)
    before = store.path.read_bytes()
    with pytest.raises(Conflict, match="cardtable resume 3"):
        rewritten(saved)
    assert store.path.read_bytes() == before


def test_of_writers_that_race_one_wins(store):
    def save(name):
        try:
            return rewritten(saved, members=(Member(HOST, 1, name),)).names
        except Conflict:
            return None

    rivals = "ABCDEFGH"
    saved = store.load(3)
    with ThreadPoolExecutor(len(rivals)) as pool:
        assert [names for names in pool.map(save, rivals) if names] == [store.load(3).names]


def test_a_match_whose_database_was_removed_is_saved_anew_and_overwrites_no_other(home):
    table = finish_deal(start(Store()))
    shutil.rmtree(home)
    other = steps(start(Store(), seed=2), 1)
    step(table)
    assert (other.saved.id, table.saved.id) == (1, 2)
    for each in (other, table):
        assert position(stored(each.saved.id)) == position(each)


def test_a_locked_database_is_reported(store, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreFailure, match="locked"):
            store.history()


def test_a_newer_database_is_reported_and_untouched(store):
    execute(store, f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}")
    assert_reported_and_untouched(store, "newer cardtable", every_use(store))


def test_the_database_of_another_program_is_reported_and_untouched(store):
    store.path.unlink()
    execute(store, "CREATE TABLE recipes (name)")
    assert_reported_and_untouched(store, "not a cardtable database", every_use(store))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"Dear diary," * 100,
        lambda data: data[:20],
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["text", "half a header", "cut short", "overwritten"],
)
def test_a_damaged_file_is_reported_and_untouched(store, spoil):
    store.path.write_bytes(spoil(store.path.read_bytes()))
    assert_reported_and_untouched(store, "damaged", every_use(store))


def test_nothing_is_written_to_a_file_with_damage_that_the_write_would_not_meet(store):
    data = bytearray(store.path.read_bytes())
    data[36:40] = (7).to_bytes(4)  # The header's count of free pages.
    store.path.write_bytes(data)
    assert_reported_and_untouched(store, "damaged", every_use(store)[-1:])


@pytest.mark.parametrize(
    "script",
    [
        "DROP TABLE deals",
        "DELETE FROM deals WHERE number = 1",
        "UPDATE deals SET deal = '{'",
        'UPDATE deals SET deal = replace(deal, \'"plays":["2C\', \'"plays":["AS\')',
        "UPDATE deals SET deal = CAST(x'ff' AS TEXT)",
        "UPDATE matches SET rules = '[]'",
        "UPDATE matches SET seats = '[\"human\"]'",
        "UPDATE matches SET seats = replace(seats, 'human', 'easy')",
        "UPDATE matches SET seed = -1",
        "UPDATE matches SET updated = 1e300",
        "UPDATE matches SET tokens = '7'",
    ],
)
def test_rows_that_make_no_sense_are_reported_and_untouched(store, script):
    execute(store, script)
    assert_reported_and_untouched(store, "damaged", [lambda: (stored(3), store.history())])


def test_a_migration_runs_once_and_keeps_the_matches(store, monkeypatch):
    steps_so_far = [*schema.MIGRATIONS, ("ALTER TABLE matches ADD COLUMN note TEXT",)]
    monkeypatch.setattr(store.database, "_migrations", steps_so_far)
    store.upgrade()
    assert store.count() == 5 and store.load(1).match.is_over
    with closing(sqlite3.connect(store.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(steps_so_far),)
        assert db.execute("SELECT DISTINCT note FROM matches").fetchall() == [(None,)]


def test_a_migration_that_fails_leaves_the_old_version(store, monkeypatch):
    broken = ("DELETE FROM deals", "ALTER TABLE missing ADD COLUMN note")
    monkeypatch.setattr(store.database, "_migrations", [*schema.MIGRATIONS, broken])
    assert_reported_and_untouched(store, "missing", every_use(store))


def test_a_commit_syncs_the_folder_too(store):
    extra = 3
    with database.Database(store.path).writing() as db:
        assert db.execute("PRAGMA synchronous").fetchone()[0] == extra


@pytest.mark.parametrize("seed", range(8))
def test_any_house_rules_are_stored_whole(seed):
    rules, players = random_table(Random(seed))
    table = start(Store(), ["human"] + ["random"] * (players - 1), rules=rules.for_deals(2))
    saved = Store().load(steps(finish_deal(table), 9).saved.id)
    assert (position(stored()), saved.finished) == (position(table), table.saved.finished)


def test_the_deals_to_come_and_a_moon_that_subtracts_are_stored():
    hands = [PACK[first : first + 13] for first in range(0, 52, 13)]
    rules = Rules.preset("basic", moon="best")
    match = Match(rules, hands=hands, later_hands=[hands[::-1]], totals=(60, 80, 20, 30))
    finish_deal(Table.start(match, SOLO, Store()))
    resumed = steps(resume(), 1).match
    assert resumed.totals == (34, 80, 20, 30) and set(resumed.deal.dealt[0]) == set(hands[3])


def test_a_terminal_cannot_bring_back_a_deleted_match():
    table = start(Store())
    Store().people.forget(HOST)
    with pytest.raises(Conflict, match="deleted"):
        step(table)
