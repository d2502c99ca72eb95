import math
import os
import sys
import time
from contextlib import closing
from functools import partial
from importlib import import_module
from itertools import count, islice

import psutil
import pytest

from cardtable.errors import BadInput, Failure, MissingExtra
from cardtable.runtime.fanout import CHUNKS_A_WORKER, check_workers, fan_out

EVERY_WAY = pytest.mark.parametrize("threads", [True, False], ids=["threads", "processes"])


@EVERY_WAY
def test_results_come_in_order_though_the_first_is_slowest(threads):
    sizes = [3_000_000, *range(20)]
    results = fan_out(sum, map(range, sizes), jobs=3, threads=threads)
    assert list(results) == [math.comb(size, 2) for size in sizes]


@EVERY_WAY
def test_only_a_few_chunks_are_drawn_ahead(threads):
    chunks = count()
    with closing(fan_out(abs, chunks, jobs=2, threads=threads)) as results:
        assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    assert next(chunks) <= 5 + 2 * CHUNKS_A_WORKER


@EVERY_WAY
def test_an_error_comes_in_its_turn_and_the_worker_tidies(threads, tmp_path):
    tidy = (tmp_path / "tidied").touch
    results = fan_out(math.sqrt, [4, -1, 9], jobs=1, threads=threads, tidy=tidy)
    assert next(results) == 2
    with pytest.raises(ValueError):
        next(results)
    assert (tmp_path / "tidied").exists()


def test_closing_stops_workers_in_mid_chunk():
    before = set(psutil.Process().children())
    results = fan_out(time.sleep, [0, 600, 600, 600], jobs=2)
    next(results)
    workers = set(psutil.Process().children()) - before
    results.close()
    assert len(workers) == 2
    assert not any(worker.is_running() for worker in workers)


def test_a_worker_that_dies_is_a_failure():
    with pytest.raises(Failure, match="worker process died"):
        list(fan_out(os._exit, [1, 1, 1], jobs=1))


def test_what_work_prints_spoils_no_result(capfd):
    assert list(fan_out(partial(print, flush=True), ["hello"], jobs=1)) == [None]
    assert capfd.readouterr() == ("", "hello\n")


def test_workers_find_modules_where_their_parent_does(tmp_path, monkeypatch):
    (tmp_path / "doubling.py").write_text("def double(n): return 2 * n")
    monkeypatch.syspath_prepend(tmp_path)
    assert list(fan_out(import_module("doubling").double, [21])) == [42]


def test_workers_hold_blas_to_one_thread(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    assert list(fan_out(os.getenv, ["OMP_NUM_THREADS"])) == ["1"]


@pytest.mark.parametrize("jobs", [0, 257, 1.5])
def test_jobs_have_a_limit(jobs):
    with pytest.raises(BadInput, match="1 to 256"):
        check_workers(jobs, None)


@pytest.mark.parametrize("address", ["", "127.0.0.1", "odd://127.0.0.1:1", "127.0.0.1:99999"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(BadInput, match="not a scheduler's address"):
        check_workers(None, address)


def test_a_cluster_needs_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed.comm", None)
    with pytest.raises(MissingExtra, match=r"\[cluster\]"):
        check_workers(None, "tcp://127.0.0.1:8786")
