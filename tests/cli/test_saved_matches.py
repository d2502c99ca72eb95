"""`history`, `stats` and `export`, and a match that outlives its process."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from cardtable.hearts import Match
from cardtable.hearts.record import codes
from cardtable.store import Store
from cardtable.store.saved import HOST, Member
from tests.store.playing import SOLO, finish, save, start, steps
from tests.support import COMMAND, move_at_random, parse_record, run

FIXTURES = Path(__file__).parents[1] / "fixtures"
WINNING_SEED = 1


@pytest.fixture
def store(home):
    home.mkdir()
    shutil.copy(FIXTURES / "matches-v1.sqlite3", Store().path)
    return Store()


def words(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def test_with_nothing_saved_the_commands_say_how_to_start(home):
    for command in ("history", "stats"):
        assert words(run(command))[0].endswith("cardtable hearts")
    assert not home.exists()


def test_history_lists_the_last_played_first(store):
    finish(start(store, seed=WINNING_SEED))
    rows = [line.split(" ", 3) for line in words(run("history"))[1:7]]
    assert [row[0] for row in rows] == ["6", "5", "4", "3", "2", "1"]
    assert rows[0][3].startswith("House 2 won you ")
    assert [row[3] for row in rows[2:]] == [
        "Basic 0 unfinished Zoë 0, random 0, random 0, 北 0, random 0",
        "Omnibus 1 unfinished* easy 0, you 7, random 9",
        "Standard 0 practice you 0, random 0, random 0, random 0",
        "Standard 5 lost you 29, random 10, random 39, random 52",
    ]


def test_a_long_history_is_cut_short_unless_all_is_asked_for(store):
    for _ in range(20):
        start(store)
    assert "The last 20 of 25. For all of them: cardtable history --all" in words(run("history"))
    assert sum(line[:1].isdigit() for line in words(run("history", "--all"))) == 25


def test_a_name_cannot_command_the_terminal(store):
    save(Match(), members=[Member(HOST, 0, "\x1b[2J\n[red]{0}")])
    lines = words(run("history"))
    assert all(map(str.isprintable, lines)) and "[red]{0} 0" in lines[1]


def test_stats_count_help_apart(store):
    lines = words(run("stats"))
    apart = lines.index("With hints, undo or open hands")
    assert "random 1 0 (0%) 5 5.8 0 (0%) 0 0" in lines[:apart]
    assert "mixed 0 - 1 7.0 0 (0%) 0 0" in lines[apart:]
    rows = json.loads(run("stats", "--json").stdout)["stats"]
    assert [(row["assisted"], row["points_a_deal"]) for row in rows] == [(False, 5.8), (True, 7)]


def test_export_writes_the_record(store, tmp_path):
    assert run("export", 3, tmp_path / "match.json").returncode == 0
    new, old = (
        json.loads(path.read_text())
        for path in (tmp_path / "match.json", FIXTURES / "record-v1.json")
    )
    assert old.pop("rules").items() <= new.pop("rules").items() and new == old | {"version": 2}


def test_export_leaves_out_the_deal_that_friends_are_playing(tmp_path):
    match, path = Match(players=3, seed=1), tmp_path / "match.json"
    table = ("human", "human", "easy"), [Member(HOST, 0), Member("guest", 1)]
    save(match, *table)
    assert run("export", 1, path).returncode == 2 and not path.exists()
    while not match.deal.is_over:
        move_at_random(match.deal, Random(1))
    match.next_deal()
    save(match, *table)
    assert run("export", 2, path).returncode == 0
    assert [deal.is_over for deal in parse_record(path.read_bytes())[0]] == [True]


def test_exporting_an_unknown_match_leaves_the_file(store, tmp_path):
    (path := tmp_path / "match.json").write_text("precious")
    done = run("export", 9, path)
    assert (done.returncode, path.read_text()) == (2, "precious")
    assert done.stderr == "cardtable: there is no match 9; cardtable history lists them\n"


def test_a_damaged_database_gets_one_line_and_status_1(store):
    store.path.write_text("rubbish" * 100)
    done = run("history")
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "damaged" in done.stderr


def test_resume_returns_to_the_prompt_at_which_the_command_was_killed():
    command = [*COMMAND, "hearts", "--seats", ",".join(SOLO), "--seed", "1"]
    twin = steps(start(None), 4)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdin.write(" ".join(codes(twin.match.deal.passes[0])).encode() + b"\n")
        game.stdin.flush()
        shown = b""
        while not shown.rstrip().endswith(b"enter card:"):
            shown += (more := game.stdout.read1())
            assert more
        game.kill()
    last_page = shown.decode()[shown.decode().rindex("HAND 1  ") :]
    assert Store().load(1).match.deal.passes == twin.match.deal.passes
    assert last_page in run("resume").stdout
