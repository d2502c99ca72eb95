import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardtable.store import Store
from tests.store.playing import die_in_mid_commit, finish, position, start, stored


@pytest.mark.posix
def test_no_confirmed_move_is_lost_in_a_few_kills():
    command = [sys.executable, "-m", "tests.store.crash", "40"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.match(r"40 kills, .*: [1-9]\d+ moves confirmed", done.stdout)


def test_a_write_that_dies_with_half_its_pages_on_the_disk_is_undone():
    table = finish(start(Store()))
    die_in_mid_commit()
    assert Store().path.stat().st_size > 1_000_000
    assert position(stored(table.saved.id)) == position(table)
    assert Store().path.stat().st_size < 1_000_000
