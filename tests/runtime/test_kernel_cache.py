"""The kernels' cache: what names it, and what it survives."""

import errno
import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardtable
from cardtable.runtime.kernels import names
from cardtable.runtime.kernels.jit import kernel

SOURCES = {
    "__init__.py": "",
    "unrelated.py": "",
    "values/__init__.py": "from sample.values.queen import (\n    POINTS,\n)",
    "values/queen.py": "POINTS = 13",
    "adding.py": "import sample.values\nPOINTS = sample.values.POINTS",
    "top.py": (
        "from cardtable.runtime.kernels.jit import kernel\n"
        "from sample import adding\n"
        "@kernel\n"
        "def score(hearts): return hearts + adding.POINTS"
    ),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def sample(tmp_path, monkeypatch):
    for name, source in SOURCES.items():
        (tmp_path / "sample" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "sample" / name).write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return tmp_path / "sample"


def score(hearts=2):
    """The sample kernel's result as a new process would get it, and whether it was cached."""
    for remembering in (names._read, names._imports, names._modules):
        remembering.cache_clear()
    function = importlib.import_module("sample.top").score
    result = function(hearts)
    for name in [name for name in sys.modules if name.partition(".")[0] == "sample"]:
        del sys.modules[name]
    return result, bool(function.dispatcher.stats.cache_hits)


def test_only_a_change_that_the_kernel_can_reach_compiles_it_again(sample):
    assert score() == (15, False)
    (sample / "unrelated.py").write_text("POINTS = 0")
    assert score() == (15, True)
    (sample / "values/queen.py").write_text("POINTS = 26")
    assert score() == (28, False)


def test_each_signature_has_its_own_file(sample):
    assert [score(2), score(0.5), score(2), score(0.5)] == [
        (15, False),
        (13.5, False),
        (15, True),
        (13.5, True),
    ]


def test_kernels_made_by_one_function_are_told_apart():
    def adder(amount):
        return kernel(lambda number: number + amount)

    assert [adder(1)(1), adder(2)(1)] == [2, 3]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-100], lambda data: data[:500] + bytes(99) + data[599:]],
    ids=["empty", "cut short", "a hole"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(sample, folder, damage):
    score()
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [score(), score()] == [(15, False), (15, True)]


@pytest.mark.posix
def test_on_a_full_disk_the_kernel_runs_uncached(sample, folder, monkeypatch):
    def fill(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert score() == (15, False)
    assert not list(folder.iterdir())


def test_without_a_folder_the_kernel_runs_uncached(sample, folder):
    folder.write_text("A file is in the way.")
    assert [score(), score()] == [(15, False), (15, False)]


def test_the_search_is_named_by_the_referee_and_not_by_the_commands(tmp_path):
    copy = tmp_path / "cardtable"
    shutil.copytree(Path(cardtable.__file__).parent, copy, ignore=shutil.ignore_patterns("static"))
    script = """
from pathlib import Path
from cardtable.runtime.kernels import names
module = "cardtable.bots.expert"
for name in ("cli/main.py", "web/server.py", "terminal/game.py", "hearts/rules.py"):
    before = names.source_digest(names.file_of(module), module)
    with Path("cardtable", name).open("a") as file:
        file.write("# changed")
    names._read.cache_clear()
    print(names.source_digest(names.file_of(module), module) != before)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["False", "False", "False", "True"]
