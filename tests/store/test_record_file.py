import json
import os
from pathlib import Path

import pytest

from cardtable.errors import BadInput, Failure
from cardtable.hearts import Match
from cardtable.hearts.record import to_record
from cardtable.store import Store, check_record_path, write_record
from tests.store.playing import SOLO, full_disk, start

DEALS = Match(seed=1).deals
RECORD = to_record(DEALS, SOLO)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.json"
    path.write_text("precious")
    return path


def test_checking_changes_nothing(old, tmp_path):
    check_record_path(old)
    check_record_path(tmp_path / "new.json")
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
        check_record_path(tmp_path / name)


def test_a_read_only_file_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Modes do not bind root.
    with pytest.raises(BadInput, match="read-only"):
        check_record_path(old)


def test_a_record_never_replaces_the_database():
    start(Store())
    with pytest.raises(BadInput, match="holds the saved matches"):
        check_record_path(Store().path)


def test_a_failed_write_leaves_the_old_file_and_no_litter(old, tmp_path):
    with full_disk(), pytest.raises(Failure, match=r"cannot write the record to .*old\.json"):
        write_record(old, DEALS, SOLO)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "precious"


def test_a_link_is_followed_and_the_mode_is_kept(old, tmp_path):
    old.chmod(0o640)
    (link := tmp_path / "link.json").symlink_to(old)
    write_record(link, DEALS, SOLO)
    assert link.is_symlink() and json.loads(old.read_text()) == RECORD
    assert old.stat().st_mode & 0o777 == 0o640


def test_redirected_output_is_added_to_and_not_replaced(old):
    with old.open("a") as output:
        path = Path(f"/dev/fd/{output.fileno()}")
        check_record_path(path)
        write_record(path, DEALS, SOLO)
    assert json.loads(old.read_text().removeprefix("precious")) == RECORD
    assert old.read_text().startswith("precious")
