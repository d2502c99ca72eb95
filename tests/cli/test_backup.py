"""`backup` and `restore`."""

import os
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from cardtable.cli import app
from cardtable.errors import BadInput, Failure
from cardtable.store import Store
from tests.store.playing import die_in_mid_commit, finish, position, start, stored
from tests.support import COMMAND, run
from tests.web.support import Server, serve_command

FIXTURES = Path(__file__).parents[1] / "fixtures"
PAGE = 4096


@pytest.fixture
def backup(tmp_path):
    """A good one, of one finished match. The store has a second match since."""
    finish(start(Store()))
    file = tmp_path / "backup.sqlite3"
    assert run("backup", file).returncode == 0
    start(Store())
    return file


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


@pytest.mark.posix
def test_a_backup_taken_during_play_is_a_server_that_everyone_can_return_to(tmp_path, home):
    server, copy = Server(), tmp_path / "copy.sqlite3"
    host, link, player = server.host(), server.host_link, server.visitor().start(players=3).move()
    with subprocess.Popen([*COMMAND, "backup", copy]) as backup:
        while backup.poll() is None:
            player.ask("undo")
            player.move()
    assert (backup.returncode, stat.S_IMODE(copy.stat().st_mode)) == (0, 0o600)

    def on_a_new_machine(**settings):
        shutil.rmtree(home)
        assert run("restore", copy).returncode == 0
        return Server(**settings)

    server = server.restarted(on_a_new_machine)
    scene, is_host = player.connect().read(), host.get("/api/house")["is_host"]
    server.stop()
    assert (scene["seat"], len(scene["hand"]), is_host, server.host_link) == (0, 17, True, link)
    assert stat.S_IMODE((home / "host-key").stat().st_mode) == 0o600


def test_a_database_with_any_page_zeroed_never_replaces_a_good_backup(backup):
    good = backup.read_bytes()
    with closing(sqlite3.connect(Store().path)) as db:
        db.execute("VACUUM")  # A free page holds nothing that could be damaged.
    data = Store().path.read_bytes()
    for page in range(len(data) // PAGE):
        Store().path.write_bytes(zeroed(data, page))
        with pytest.raises(Failure, match="damaged"):
            app.run(["backup", str(backup)])
    assert backup.read_bytes() == good


def test_an_index_that_disagrees_with_its_table_is_damage_too(backup):
    data = Store().path.read_bytes()
    address = Store().load(1).address.encode()
    Store().path.write_bytes(data.replace(address, address[:-1] + b"!", 1))
    with closing(sqlite3.connect(Store().path)) as db:
        assert db.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    assert "damaged" in run("backup", backup).stderr


@pytest.mark.parametrize("empty", [Path.unlink, lambda path: path.write_bytes(b""), None])
def test_there_is_no_backup_of_nothing(backup, empty):
    good = backup.read_bytes()
    empty(Store().path) if empty else Store().people.forget("host")
    done = run("backup", backup)
    assert (done.returncode, backup.read_bytes()) == (2, good) and "nothing is saved" in done.stderr


def test_a_backup_of_a_folder_of_1_0_0_has_the_visitors_matches(home, tmp_path):
    before = files(shutil.copytree(FIXTURES / "served-v1", home))
    (copy := tmp_path / "copy").mkdir()
    assert run("backup", Store(copy).path).returncode == 0
    assert len(Store(copy).revisions(range(9))) == 3 and files(home) == before


def test_restoring_keeps_what_it_replaces(backup, home):
    good = backup.read_bytes()
    done = run("restore", backup)
    (kept,) = home.glob("replaced-*")
    assert done.returncode == 0 and str(kept) in done.stderr
    assert (Store().count(), Store(kept).count(), backup.read_bytes()) == (1, 2, good)


def test_a_backup_of_release_1_1_0_is_restored():
    assert run("restore", FIXTURES / "served-v2/matches.sqlite3").returncode == 0
    assert Store().count() == 6


def test_the_journal_of_a_killed_writer_is_not_rolled_into_the_restored_file(backup, home):
    moves = position(stored(1))
    die_in_mid_commit()
    assert list(home.glob("*-journal")) and run("restore", backup).returncode == 0
    assert (position(stored(1)), Store().count()) == (moves, 1)
    assert Store(*home.glob("replaced-*")).count() == 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: zeroed(data, 3), "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"Dear diary," * 99, "damaged"),
        (lambda data: b"", "holds no saved match"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer cardtable"),
        (lambda data: data[:68] + b"Othr" + data[72:], "not a cardtable database"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, home, spoil, cause):
    backup.write_bytes(spoil(backup.read_bytes()))
    before = files(home)
    with pytest.raises((BadInput, Failure), match=f"{backup.name}.*{cause}"):
        app.run(["restore", str(backup)])
    assert files(home) == before


def test_a_missing_backup_is_one_line(tmp_path):
    done = run("restore", tmp_path / "nothing")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "No such file" in done.stderr


def test_nothing_is_restored_under_a_running_server(backup):
    with serve_command("--port", 0):
        done = run("restore", backup)
    assert (done.returncode, Store().count()) == (1, 2) and "a server is using" in done.stderr
    assert run("restore", backup).returncode == 0 and Store().count() == 1


@pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)(), reason="only root can give a file away")
def test_what_root_restores_belongs_to_the_folders_owner(backup, home):
    os.chown(home, 12345, 23456)
    assert run("restore", backup).returncode == 0
    assert {(path.stat().st_uid, path.stat().st_gid) for path in home.iterdir()} == {(12345, 23456)}
