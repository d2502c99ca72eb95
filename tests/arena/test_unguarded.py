"""Scripts with no `__main__` guard, which every process that loads their bot runs again.

Each begins with a cap on its own copies, which holds where `RLIMIT_NPROC` does not: for root, and
on Windows. A copy that finds every place taken exits before it can start another.
"""

import subprocess
import sys

import pytest

from tests.outside import LOWEST

PLACES = 9
CAP = f"""import os
for place in range({PLACES}):
    try:
        os.mkdir(f"place {{place}}")
        break
    except FileExistsError:
        pass
else:
    os._exit(99)
from cardtable.arena import compare, tournament
"""
FLAGS = "deals=2, players=3, jobs=1"


@pytest.fixture
def run_script(tmp_path):
    def run(text):
        (tmp_path / "mine.py").write_text(CAP + text)
        command = [sys.executable, "mine.py"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done, len(list(tmp_path.glob("place *")))

    return run


def test_the_cap_holds(run_script):
    done, copies = run_script("import subprocess, sys; subprocess.run([sys.executable, __file__])")
    assert (done.returncode, copies) == (0, PLACES)


@pytest.mark.parametrize(
    ("call", "copies"),
    [
        (f"compare('py:mine:Bot', 'easy', {FLAGS})", 1 + 3),
        (f"compare(Bot, 'easy', {FLAGS})", 1),
        (f"tournament(['.', 'easy'], {FLAGS}).pairings[0]", 1 + 3 + 3),
    ],
    ids=["its module", "its class", "its folder"],
)
def test_a_script_may_measure_its_own_bot(call, copies, run_script):
    done, counted = run_script(f"{LOWEST}print({call}.deals)")
    assert (done.stdout, done.stderr, counted) == ("2\n", "", copies)


@pytest.mark.parametrize(
    "script",
    [
        f"compare('py:mine:Bot', 'easy', {FLAGS})\n{LOWEST}",
        f"{LOWEST}    def __init__(self): compare('mine.py', 'easy', {FLAGS})\nBot()",
        f"import sys; compare(f'cmd:\"{{sys.executable}}\" mine.py', 'easy', {FLAGS})",
    ],
    ids=["above the class", "inside the bot", "as a program"],
)
def test_one_that_cannot_work_stops_at_once(script, run_script):
    done, copies = run_script(script)
    assert done.returncode == 1 and copies <= 1 + 3
    assert 'under if __name__ == "__main__"' in done.stderr
