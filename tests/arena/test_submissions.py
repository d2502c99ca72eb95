"""What a course site hands a teacher becomes an entry for each student."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from cardtable.arena import tournament
from cardtable.arena.round_robin.entries import read_entries
from cardtable.seats import unpacking
from tests.outside import LOWEST

USES_ITS_FILES = "import helpers\nassert open('weights.txt').read() == helpers.WEIGHTS\n" + LOWEST
HELPERS = "from cardtable import Player\nWEIGHTS = '1 2'\nclass Base(Player): pass"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def found(*given):
    """Each entry's file by its name, and the reason for each thing that was skipped."""
    bots, skipped = read_entries([*given, "easy", "hard"])
    files = {bot.name: Path(bot.seat).name for bot in bots[:-2]}
    return files, {Path(each.path).name: each.reason for each in skipped}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)


def test_every_kind_of_submission_plays_in_its_own_folder():
    own = {"bot.py": USES_ITS_FILES, "helpers.py": HELPERS, "weights.txt": "1 2"}
    trying_out = "from cardtable.arena import compare\nresult = compare(Bot, 'easy')"
    cells = "%pip install x", LOWEST.replace("min(", "nothing("), trying_out, "result", LOWEST
    files = {
        "a.py": USES_ITS_FILES,
        "helpers.py": HELPERS,
        "weights.txt": "1 2",
        "c.py.txt": LOWEST,
        "d.ipynb": notebook(*cells),
        "e.zip": zipped({f"project\\{name}": text for name, text in own.items()}),
        "f_LATE_11_9001_bot-2.py": USES_ITS_FILES,
        "f_11_9002_helpers-1.py": HELPERS,
        "f_11_9003_weights.txt": "1 2",
        "essay.pdf": "",
    }
    write({"class.zip": zipped(files | {f"b/{name}": text for name, text in own.items()})})
    result = tournament("class.zip", deals=1, players=3, jobs=1)
    assert {each.name: each.fault for each in result.standings} == dict.fromkeys("abcdef")
    assert [Path(each.path).parts for each in result.skipped] == [("class.zip", "essay.pdf")]


def test_moodle():
    write(
        {
            "class/Zoë O'Neil_12_assignsubmission_file_/hearts.py": LOWEST,
            "class/Zoë O'Neil_12_assignsubmission_onlinetext_/onlinetext.html": "",
            "class/B B_13_assignsubmission_file/work.zip": zipped({"x/mine.py": LOWEST}),
            "class/C C_14_assignsubmission_file_bot.py": LOWEST,
            "class/D D_15_assignsubmission_file_/bot.docx": "",
        }
    )
    files, skipped = found("class")
    assert list(files) == ["B B", "C C", "Zoë O'Neil"]
    assert skipped == {
        "D D_15_assignsubmission_file_": "it holds no Python file with a subclass of Player"
    }


def test_github_classroom_in_a_folder_of_its_own():
    common = {"ducker.py": LOWEST, "tests/test_it.py": LOWEST, ".git/x.py": LOWEST, "README": ""}
    repositories = {
        "a": {"src/mine.py": "from ducker import Bot\nclass Mine(Bot): pass"},
        "b": {"bot.py": LOWEST + "#b", "old.py": LOWEST + "#old"},
        "c": {"one.py": LOWEST + "#1", "two.py": LOWEST + "#2"},
        "d": {"d.py": LOWEST + "#d", "env/pyvenv.cfg": "", "env/bot.py": LOWEST + "#env"},
        "e": {},
    }
    for student, own in repositories.items():
        folder = f"download/hearts-submissions/hearts-{student}"
        write({f"{folder}/{name}": text for name, text in (common | own).items()})
    write({"download/grades.csv": ""})
    files, skipped = found("download")
    assert files == {"a": "mine.py", "b": "bot.py", "d": "d.py"}
    assert skipped.keys() == {"grades.csv", "old.py", "hearts-c", "hearts-e"}
    assert "came with the assignment" in skipped["hearts-e"]
    assert "one.py and two.py" in skipped["hearts-c"]


def test_namesakes_are_told_apart():
    names = "a/bot.py", "a/easy.py", "a/Zoë L-2.py", "a/_help.py", "a/._x.py", "easy/bot.py"
    write(dict.fromkeys(names, LOWEST) | {"S.zip": zipped({"x/bot.py": LOWEST})})
    bots, skipped = read_entries(["a", "./easy", "S.zip", "easy", "Easy"])
    names = [bot.name.replace("\\", "/") for bot in bots]
    assert names == ["Zoë L-2", "a/bot.py", "a/easy.py", "easy/bot.py", "S", "easy", "easy (2)"]
    assert [each.reason for each in skipped] == ["its name begins with _"]


def test_a_bad_zip_costs_one_entry_and_nothing_lands_outside(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 20_000)
    monkeypatch.setattr(unpacking, "MAX_FILES", 30)
    outside = tmp_path / "outside"
    files = {
        "cut.zip": zipped({"bot.py": LOWEST})[:-30],
        "escapes.zip": zipped({"bot.py": LOWEST, "../" * 9 + str(outside): "", str(outside): ""}),
        "huge.zip": zipped({"bot.py": LOWEST, "data": "x" * 9000}),
        "many.zip": zipped({"bot.py": LOWEST} | {f"{n}": "" for n in range(30)}),
        "rotten/bot.py": LOWEST,
        "rotten/data": "as it was",
        "sound/bot.py": LOWEST,
    }
    write({"class.zip": zipped(files).replace(b"as it was", b"as it is!")})
    files, skipped = found("class.zip")
    assert list(files) == ["escapes", "sound"] and not outside.exists()
    causes = {"cut.zip": "be read", "huge.zip": " MB", "many.zip": "30 files", "rotten": "damaged"}
    assert skipped.keys() == causes.keys()
    assert all(cause in skipped[name] for name, cause in causes.items())
