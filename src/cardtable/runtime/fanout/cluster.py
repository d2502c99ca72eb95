"""Workers on a Dask cluster."""

import logging
import operator
import platform
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from cardtable.errors import BadInput, Failure, MissingExtra, quote

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 30
ROLL_CALL_SECONDS = 1.0
_NOISY_LOGGERS = ("distributed", "distributed.client", "tornado.application")
"""These print a traceback for each chunk in flight when a run stops early."""


def check_cluster(address: str) -> None:
    """Refuse an address that is not a scheduler's, or a cluster without Dask to reach it."""
    try:
        from distributed.comm import get_address_host_port
    except ImportError:
        raise MissingExtra("cluster") from None
    try:
        host, port = get_address_host_port(address.strip())
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 2**16:
        raise BadInput(f"{quote(address)} is not a scheduler's address, like tcp://127.0.0.1:8786")


class ClusterPool:
    """A Dask scheduler's workers. Dask gives the chunks of a lost worker to the others."""

    def __init__(self, address: str, tidy: Callable[[], None] | None) -> None:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning

        self._name = f"the cluster at {quote(address, 80)}"
        self._tidy = tidy
        self._next_roll_call = 0.0
        self._checked: set[str] = set()
        self.size = 1
        try:
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                self._client = Client(
                    address.strip(), timeout=CONNECT_SECONDS, set_as_default=False
                )
        except OSError:
            raise Failure(f"cannot reach {self._name} in {CONNECT_SECONDS} s") from None
        self._executor: Executor = self._client.get_executor(pure=False)
        self._at_close = ExitStack()
        for logger in map(logging.getLogger, _NOISY_LOGGERS):
            self._at_close.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)

    def submit(self, work: Callable[[Any], Any], chunk: object) -> Future[Any]:
        with self._reporting_loss():
            self._call_roll()
            return self._executor.submit(work, chunk)

    def collect(self, future: Future[Any]) -> Any:
        with self._reporting_loss():
            while not future.done():
                self._call_roll()
                wait([future], ROLL_CALL_SECONDS)
            return future.result()

    def close(self) -> None:
        with self._at_close, closing(self._client):
            if self._tidy and self._client.status == "running":
                with suppress(OSError):
                    self._client.run(self._tidy, on_error="ignore")

    def _call_roll(self) -> None:
        """Now and then, count the workers' threads, and wait for one if there is none."""
        if time.monotonic() < self._next_roll_call:
            return
        try:
            self._client.wait_for_workers(1, timeout=NO_WORKER_SECONDS)
        except TimeoutError:
            raise Failure(
                f"{self._name} has had no worker for the limit of {NO_WORKER_SECONDS} s;"
                " start one with dask worker"
            ) from None
        threads = self._client.nthreads()
        self._check_versions(sorted(threads.keys() - self._checked))
        self.size = sum(threads.values()) or 1
        self._next_roll_call = time.monotonic() + ROLL_CALL_SECONDS

    def _check_versions(self, newcomers: list[str]) -> None:
        """Refuse other versions than ours. The scheduler counts, since it unpickles the work."""
        if not self._checked:
            self._check_member("the scheduler", self._client.run_on_scheduler)
        for worker in newcomers:
            with suppress(OSError, KeyError):  # It has left already.
                self._check_member(f"the worker {worker}", partial(self._run_on, worker))
            self._checked.add(worker)

    def _check_member(self, member: str, run: Callable[..., Any]) -> None:
        if (theirs := _versions(run)) != (ours := _versions(operator.call)):
            raise Failure(
                f"{member} of {self._name} has {theirs}, and this program has {ours};"
                " install the same versions on both"
            )

    def _run_on(self, worker: str, *call: object) -> Any:
        return self._client.run(*call, workers=[worker])[worker]

    @contextmanager
    def _reporting_loss(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise Failure(f"workers of {self._name} keep dying on the same chunk") from None
        except (OSError, CancelledError):
            raise Failure(f"lost touch with {self._name}") from None


def _versions(run: Callable[..., Any]) -> str:
    """The versions where `run` calls a function. Any Python can unpickle the two that it gets."""
    python = ".".join(run(platform.python_version_tuple)[:2])
    try:
        return f"Python {python} and cardtable {run(version, 'cardtable')}"
    except PackageNotFoundError:
        return f"Python {python} and no cardtable"
