import re
import subprocess
import sys
from pathlib import Path


def test_no_confirmed_move_is_lost_in_a_few_kills():
    command = [sys.executable, "-m", "tests.store.crash", "40"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.match(r"40 kills, .*: [1-9]\d+ moves confirmed", done.stdout)
