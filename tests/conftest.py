"""What every test shares: seeded properties, no deprecated calls, and a data folder of its own."""

import os
import signal
import sqlite3
import sys

import pytest
from hypothesis import HealthCheck, settings

from cardtable.bots.levels import SEARCH
from cardtable.runtime.kernels.precompile import Precompiled

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

DEPRECATIONS = ["error::DeprecationWarning", "error::PendingDeprecationWarning"]


def pytest_configure(config):
    """A deprecated call is an error, here and in the commands that the tests start."""
    for each in DEPRECATIONS:
        config.addinivalue_line("filterwarnings", each)
    # The tests themselves fork beside pytest's threads, for a pseudo-terminal or a crash.
    config.addinivalue_line("filterwarnings", "ignore:.*use of fork:DeprecationWarning")
    config.addinivalue_line("filterwarnings", "ignore::DeprecationWarning:torch")
    # A background job ignores Ctrl-C, and under nohup a hang-up. So would each command it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    os.environ["PYTHONWARNINGS"] = ",".join(DEPRECATIONS)
    os.environ["CARDTABLE_PRECOMPILE"] = "0"  # Or any table would leave a compiler running.


def pytest_runtest_setup(item):
    """The `terminal` fixture is a pseudo-terminal, so its tests need no mark of their own."""
    needs_posix = item.get_closest_marker("posix") or "terminal" in item.fixturenames
    if needs_posix and sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals, signals, file modes or device files")


@pytest.fixture
def compiling(tmp_path, monkeypatch):
    """An empty cache, and a compiler that never finishes: the test holds its lock."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("CARDTABLE_PRECOMPILE")
    with Precompiled(SEARCH.module, "")._lock():
        yield


@pytest.fixture
def insecure_delete(monkeypatch):
    """SQLite as its makers build it, which leaves deleted rows in the file. Debian's does not."""
    connect = sqlite3.connect

    def connect_insecurely(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_insecurely)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("CARDTABLE_HOME", str(folder))
    return folder
