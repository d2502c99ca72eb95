"""The background compiler, on a kernel that is compiled only once the test lets it."""

import subprocess
import sys
import time

import pytest

SLOW = """
import os, pathlib, sys, time
from cardtable.runtime.kernels.jit import kernel

@kernel
def double(number):
    return 2 * number

def warm_up():
    if sys.argv[0].endswith("precompile.py"):
        with open("compilers", "a") as file:
            file.write("+")
        while not os.path.exists("go"):
            time.sleep(0.02)
    double(1)
"""
PRELUDE = """
import pathlib, sample
from cardtable.runtime.kernels.precompile import Precompiled
kernels = Precompiled("sample.slow", "Compiling.")
def say_and_let_go(notice):
    print(notice)
    pathlib.Path("go").touch()
"""
WAIT = """
kernels.wait(say_and_let_go)
kernels.wait(print)
from sample.slow import double
print(double(2), "loaded" if double.dispatcher.stats.cache_hits else "compiled here")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample/__init__.py").touch()
    (tmp_path / "sample/slow.py").write_text(SLOW)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("CARDTABLE_PRECOMPILE")
    yield tmp_path
    (tmp_path / "go").touch()


def run(script):
    return subprocess.check_output([sys.executable, "-c", PRELUDE + script], text=True).splitlines()


def test_one_compiler_outlives_short_games_and_serves_the_next(folder):
    run("kernels.start()")
    while not (folder / "compilers").exists():
        time.sleep(0.02)
    assert run("kernels.start(); print(kernels.is_ready())") == ["False"]
    assert run(WAIT) == ["Compiling.", "4 loaded"]
    assert run(f"kernels.start(){WAIT}") == ["4 loaded"]
    assert (folder / "compilers").read_text() == "+"

    for file in (folder / "cache").iterdir():
        file.write_bytes(b"")
    assert run(WAIT) == ["Compiling.", "4 loaded"]


def test_python_hands_over_once_the_kernels_would_have_paid_for_their_loading(folder):
    (folder / "go").touch()
    script = """
import sys, time
kernels.would_have_saved(0.6)
time.sleep(0.3)
print("numba" in sys.modules, kernels.is_loaded)
kernels.would_have_saved(0.6)
while not kernels.is_loaded:
    time.sleep(0.02)
"""
    assert run(script) == ["False False"]


def test_without_a_cache_the_kernels_compile_on_a_thread(folder):
    (folder / "cache").write_text("A file is in the way.")
    assert run(f"kernels.start(){WAIT}") == ["Compiling.", "4 compiled here"]
    assert not (folder / "compilers").exists()
