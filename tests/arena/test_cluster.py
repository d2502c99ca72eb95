"""The arena on a real Dask scheduler and real workers, all on the loopback address."""

import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import pytest
from distributed import Client

from cardtable.arena import compare, run, tournament
from cardtable.errors import Failure
from cardtable.runtime.fanout import cluster
from tests.outside import LOWEST, PY, wait_until
from tests.support import run as run_command

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_workers(self, count):
        flags = ["--no-nanny", "--nthreads", "1", "--local-directory", self._folder]
        workers = [self._start("worker", self.address, *flags) for _ in range(count)]
        with Client(self.address) as client:
            client.wait_for_workers(count, timeout=120)
        return workers

    def _start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        process = self._stack.enter_context(subprocess.Popen(command, cwd=self._folder))
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def dask(tmp_path, pids):
    with ExitStack() as stack:
        yield Dask(tmp_path, stack)


def test_a_worker_killed_in_mid_run_changes_no_figure(dask, pids, tmp_path, monkeypatch):
    victim, survivor = dask.start_workers(2)
    monkeypatch.setattr(run, "MAX_CHUNK", 2)

    def measure(first, log, **options):
        result = compare(first, "easy", deals=50, players=3, seed=9, log=log, **options)
        return replace(result, bots=None, ms_per_move=None), log.read_text()

    def kill_one(so_far):
        if so_far.deals >= 10:
            victim.kill()

    there = measure(PY, tmp_path / "there", cluster=dask.address, progress=kill_one)
    assert (victim.poll(), survivor.poll()) == (-9, None)
    assert len(pids.notes()) == 6, "the victim never played"
    assert there == measure(PY, tmp_path / "here", jobs=1)
    pids.assert_all_ended()


def test_a_fault_or_the_loss_of_the_cluster_ends_the_run(dask, monkeypatch):
    def run_killing(process):
        compare("easy", "random", cluster=dask.address, progress=lambda _: process.kill())

    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.3)
    with pytest.raises(Failure, match=r"no worker for the limit of 0\.3 s"):
        compare("easy", "random", cluster=dask.address)
    with pytest.raises(Failure, match="no worker"):
        run_killing(*dask.start_workers(1))
    dask.start_workers(1)
    failed = run_command("arena", "cmd:yes", "easy", "--cluster", dask.address)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "'cmd:yes' answered 'y'" in failed.stderr
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with pytest.raises(Failure, match="lost touch"):
        run_killing(dask.scheduler)


def test_entries_travel_to_the_workers_and_other_versions_are_refused(dask, tmp_path, monkeypatch):
    (folder := tmp_path / "class").mkdir()
    (folder / "_base.py").write_text(LOWEST)
    (folder / "ann.py").write_text("from _base import Bot\nclass Ann(Bot): pass")
    run_on = partial(tournament, [folder, "easy"], deals=2, players=3, seed=1)
    here, (worker,) = run_on(jobs=1), dask.start_workers(1)

    def delete_files(_):
        shutil.rmtree(folder, ignore_errors=True)

    assert run_on(cluster=dask.address, progress=delete_files) == here
    assert here.pairings

    worker.terminate()
    worker.wait()
    (older := tmp_path / "older" / "cardtable-0.9.dist-info").mkdir(parents=True)
    (older / "METADATA").write_text("Name: cardtable\nVersion: 0.9")
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(older.parent))
        dask.start_workers(1)
    failed = run_command("arena", "random", "easy", "--cluster", dask.address)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert re.search(r"the worker .* has Python 3\.\d+ and cardtable 0\.9, and", failed.stderr)


def test_an_address_where_nothing_listens_is_a_failure(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf, pytest.raises(Failure, match="cannot reach"):
        deaf.bind(("127.0.0.1", 0))
        compare("easy", "random", cluster=f"127.0.0.1:{deaf.getsockname()[1]}")
