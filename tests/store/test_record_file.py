import json
import os
from pathlib import Path

import pytest

from cardtable.arena import play_match
from cardtable.errors import BadInput, Failure
from cardtable.hearts import Match, Rules
from cardtable.hearts.record import to_record
from cardtable.store import Store, check_record_path, read_records, write_record
from tests.store.playing import SOLO, full_disk, start

MATCH = Match(seed=1)
RECORD = to_record(MATCH.deals, SOLO)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.json"
    path.write_text("precious")
    return path


def test_checking_changes_nothing(old, tmp_path):
    check_record_path(old, 4)
    check_record_path(tmp_path / "new.json", 4)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "precious"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (".", "it is a folder"),
        ("missing/new.json", "No such file"),
        ("old.json/new.json", "Not a directory"),
        ("x" * 300, "too long"),
    ],
)
def test_a_path_that_cannot_be_written_is_refused(old, tmp_path, name, reason):
    with pytest.raises(BadInput, match=reason):
        check_record_path(tmp_path / name, 4)


def test_a_read_only_file_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Modes do not bind root.
    with pytest.raises(BadInput, match="read-only"):
        check_record_path(old, 4)


def test_a_record_never_replaces_the_database():
    start(Store())
    with pytest.raises(BadInput, match="holds the saved matches"):
        write_record(MATCH, Store().path)


@pytest.mark.posix
def test_a_failed_write_leaves_the_old_file_and_no_litter(old, tmp_path):
    with full_disk(), pytest.raises(Failure, match=r"cannot write the record to .*old\.json"):
        write_record(MATCH, old, SOLO)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "precious"


@pytest.mark.posix
def test_a_link_is_followed_and_the_mode_is_kept(old, tmp_path):
    old.chmod(0o640)
    (link := tmp_path / "link.json").symlink_to(old)
    write_record(MATCH, link, SOLO)
    assert link.is_symlink() and json.loads(old.read_text()) == RECORD
    assert old.stat().st_mode & 0o777 == 0o640


@pytest.mark.posix
def test_redirected_output_is_added_to_and_not_replaced(old):
    with old.open("a") as output:
        path = Path(f"/dev/fd/{output.fileno()}")
        check_record_path(path, 4)
        write_record(MATCH, path, SOLO)
    assert json.loads(old.read_text().removeprefix("precious")) == RECORD
    assert old.read_text().startswith("precious")


def test_a_match_comes_back_as_it_was_written(tmp_path):
    match = play_match(["random"] * 3, Rules.preset("spot", deals=2), seed=1)
    write_record(match, str(tmp_path / "match.json"))
    (read,) = read_records(str(tmp_path / "match.json"))
    assert (read.is_over, read.rules, read.sheet) == (True, match.rules, match.sheet)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "count"),
    [(json.dumps(RECORD, indent=2), 1), (f"\n{json.dumps(RECORD)}\n \n" * 3, 3)],
    ids=["an indented record", "a log with blank lines"],
)
def test_records_are_read_as_editors_save_them(text, count, encoding, old):
    old.write_text(text, encoding=encoding, newline="\r\n")
    assert [match.deal.dealt for match in read_records(old)] == [MATCH.deal.dealt] * count


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"old\.json': the record is not JSON"),
        (json.dumps(RECORD) + "\n\n{", r"old\.json', line 3: the record is not JSON"),
        ("[" + " " * 5_000_001, "limit of 5 MB"),
    ],
    ids=["empty", "cut short", "too long"],
)
def test_a_bad_record_is_refused_with_its_place(text, message, old):
    old.write_text(text)
    with pytest.raises(BadInput, match=message):
        list(read_records(old))


def test_arguments_in_the_wrong_order_are_named(old):
    with pytest.raises(TypeError, match="match must be a Match"):
        write_record(old, MATCH)
