import csv
import json
import os
import re
import shlex

import pexpect
import pytest

from cardtable.store import Store
from tests.outside import LOWEST
from tests.store.playing import start
from tests.support import COMMAND, run

ODD_NAME = "=SUM(1) &amp; it's -odd"
FAULTS = {
    "asks": ("return input()", "asked for input"),
    "cheats": ("return view.passed[0]", "illegal move"),
    "crashes": ("raise ValueError('<script>')", r"<script> \(crashes.py, line 6\)"),
    "floods": ("while True: print('x' * 9999)", "flooded"),
    "hangs": ("__import__('time').sleep(600)", "timed out"),
    "typo": ("return (", "SyntaxError"),
}


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    """A class's tournament, with one of each fault: the folder, and the standings by name."""
    folder = tmp_path_factory.mktemp("tournament")
    lines = {ODD_NAME: "return max(view.legal)", "Ann Lee": "print(view); return min(view.legal)"}
    for name, line in (lines | {name: line for name, (line, _) in FAULTS.items()}).items():
        (folder / f"{name}.py").write_text(LOWEST.replace("return min(view.legal)", line))
    flags = "--deals 3 --players 3 --bot-timeout 4 --seed 1 --csv out.csv --html out.html --json"
    done = run("tournament", ".", "easy", *flags.split(), "--reports", "out", cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    return folder, {each["name"]: each for each in json.loads(done.stdout)["standings"]}


def test_faulty_entries_are_disqualified_and_the_rest_ranked(held):
    _, standings = held
    assert set(list(standings)[:3]) == {ODD_NAME, "Ann Lee", "easy"}
    assert [each["rank"] for each in standings.values()] == [1, 2, 3] + [None] * len(FAULTS)
    for name, each in standings.items():
        assert (each["margin"] is None) == (each["ci95"] is None) == (name in FAULTS)
        assert re.search(FAULTS[name][1], each["fault"]) if name in FAULTS else not each["fault"]


def test_the_command_in_a_fault_replays_it(held):
    folder, standings = held
    out = standings["crashes"]
    shown = run(*shlex.split(out["replay"])[1:], cwd=folder).stderr
    assert shown == f"{out['traceback']}\n\n{out['position']}\n\ncardtable: {out['fault']}\n"
    assert 'File "crashes.py", line 6, in choose_card\n    raise' in shown and "Hand " in shown


def test_names_stay_text_in_the_csv(held):
    folder, standings = held
    rows = list(csv.DictReader((folder / "out.csv").read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows] == [name.replace("=", "'=") for name in standings]
    assert float(rows[2]["margin"]) == list(standings.values())[2]["margin"] < 0


def test_the_page_needs_nothing_else_and_names_stay_text(held):
    page = (held[0] / "out.html").read_text("utf-8")
    assert "&amp;amp; it&#39;s" in page and "&lt;script&gt;" in page
    assert not re.search(r"<script|<link|src=|url\(|https?:", page)
    assert (page.count("<circle"), page.count('title="against')) == (3, 6)


def test_each_entry_has_a_report_that_names_no_other_student(held):
    folder, standings = held
    pages = {path.stem: path.read_text("utf-8") for path in (folder / "out").iterdir()}
    assert pages.keys() == standings.keys()
    for name, page in pages.items():
        assert not re.search(r"<script|<link|src=|url\(|https?:", page)
        others = {"Ann Lee", "SUM(1)", "crashes", "cheats"}
        assert all((other in page) == (other in name) for other in others)
    assert "line 6, in choose_card" in pages["crashes"] and "Your hand" in pages["crashes"]
    assert f"{standings['Ann Lee']['queens']:.1%}" in pages["Ann Lee"]
    assert "<th>easy</th>" in pages["Ann Lee"] and "Better:" in pages["Ann Lee"]


def test_a_long_name_is_whole_and_a_tie_is_shown(tmp_path):
    name = "a very long name " * 6 + "indeed"
    (tmp_path / f"{name}.py").write_text(LOWEST)
    (tmp_path / "twin.py").write_text(LOWEST)
    done = run("tournament", tmp_path, "--deals", 2, "--rules", "partners", "--pass-size", 1)
    assert f"1   +0.00 ± 0.00  too close to tell   {name}\n" in done.stdout
    assert "too few to judge" in done.stdout


@pytest.mark.parametrize(
    "flags",
    [
        "--csv missing/a",
        "--csv a --html a",
        "--log DATABASE",
        "--html DATABASE",
        "--reports DATABASE",
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_any_play(flags, tmp_path):
    start(Store())
    words = [Store().path if word == "DATABASE" else word for word in flags.split()]
    done = run("tournament", "easy", "random", *words, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert Store().count() == 1


@pytest.mark.posix
def test_a_terminal_shows_progress_and_ctrl_c_keeps_what_there_is(tmp_path):
    flags = ["--deals", "1000000", "--jobs", "1", "--html", str(tmp_path / "out.html")]
    arguments = [*COMMAND[1:], "tournament", "easy", "random", "medium", *flags]
    environment = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(COMMAND[0], arguments, env=environment, encoding="utf-8") as terminal:
        terminal.expect("3 pairings", timeout=200)
        terminal.sendintr()
        terminal.expect(r"(?s)Interrupted.* 3 +-\d.* random.*Only 0%")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
    assert "Only 0% was played" in (tmp_path / "out.html").read_text("utf-8")
