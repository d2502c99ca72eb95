import os
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from cardtable.runtime.fanout.local import ProcessPool
from cardtable.runtime.priority import at_niceness

SESSION = Path("/proc/self/autogroup")


@pytest.fixture
def in_a_worker():
    with closing(ProcessPool(1, None)) as pool:
        yield lambda niceness, job: pool.submit(partial(at_niceness, niceness), job).result()


@pytest.mark.skipif(sys.platform == "win32", reason="there is no niceness here")
def test_a_worker_gives_way_by_as_much_after_any_number_of_jobs(in_a_worker):
    wanted = min(os.nice(0) + 2, 19)
    assert [in_a_worker(wanted, partial(os.nice, 0)) for _ in range(3)] == [wanted] * 3


@pytest.mark.posix
@pytest.mark.skipif(not os.access(SESSION, os.W_OK), reason="sessions have no share of the CPU")
def test_its_session_gives_way_too_and_ours_does_not(in_a_worker):
    ours, wanted = SESSION.read_text(), min(os.nice(0) + 2, 19)
    answers = (in_a_worker(wanted, SESSION.read_text) for _ in range(10_000))
    assert any(each.endswith(f"nice {wanted}\n") for each in answers)  # Linux allows ten a second.
    assert SESSION.read_text() == ours
