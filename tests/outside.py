"""Seating the bot of `faulty_bot.py`, and watching its processes."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from cardtable.seats.names import command_line

ROOT = Path(__file__).parents[1]
PY = "py:tests.faulty_bot:Faulty"
CMD = "cmd:" + command_line([sys.executable, str(ROOT / "tests" / "faulty_bot.py")])
LOWEST = """from cardtable import Player
class Bot(Player):
    def choose_pass(self, view):
        return sorted(view.hand)[: view.rules.pass_size]
    def choose_card(self, view):
        return min(view.legal)
"""
"""The file of a bot that always chooses its lowest cards."""


class Pids:
    """The processes that the faulty bot has had or started."""

    def __init__(self, folder, monkeypatch):
        self._folder = folder / "pids"
        self._folder.mkdir()
        monkeypatch.setenv("PIDS", str(self._folder))
        monkeypatch.chdir(ROOT)

    def notes(self):
        """What each process has noted: its seat at every move, and whether it hangs."""
        return {int(file.name): file.read_text() for file in self._folder.iterdir()}

    def await_hang(self):
        wait_until(lambda: any("hanging" in text for text in self.notes().values()))

    def assert_all_ended(self, *others):
        pids = [*self.notes(), *others]
        assert pids
        wait_until(lambda: not any(map(is_running, pids)), seconds=10)


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
