"""One way to spread chunks of work: over threads, over processes, or over a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Any, NamedTuple, TypeVar

from cardtable.errors import check_range
from cardtable.runtime.arguments import check_type
from cardtable.runtime.fanout.cluster import ClusterPool, check_cluster
from cardtable.runtime.fanout.local import ProcessPool, ThreadPool

__all__ = ["ONE_THREAD", "Threads", "check_workers", "fan_out", "on_all_cores"]

MAX_JOBS = 256
CHUNKS_A_WORKER = 4
"""How many chunks are in flight for each worker, so that one slow chunk idles no other."""

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


class Threads(NamedTuple):
    """A `map` for a few short calls that release the GIL, and how many it runs at once."""

    map: Callable[..., Iterable[Any]] = map
    size: int = 1


ONE_THREAD = Threads()


def check_workers(jobs: int | None, cluster: str | None) -> None:
    """Refuse, before any work, a count of jobs or a cluster that cannot be used."""
    if jobs is not None:
        check_range("the number of jobs", jobs, 1, MAX_JOBS)
    if cluster is not None:
        check_type("cluster", cluster, str, "a scheduler's address")
        check_cluster(cluster)


def fan_out(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    threads: bool = False,
    tidy: Callable[[], None] | None = None,
) -> Generator[Result, None, None]:
    """`work(chunk)` for each of `chunks`, in their order. Only a few are drawn ahead.

    The work runs on the Dask scheduler at `cluster`, or else on `jobs` processes or `threads`,
    one for each core by default. Off threads, `work` and `tidy` must be importable by name.
    When the generator ends, fails or is closed, `tidy` is called wherever work may have run.
    """
    check_workers(jobs, cluster)
    pool: ClusterPool | ThreadPool | ProcessPool
    if cluster is not None:
        pool = ClusterPool(cluster, tidy)
    else:
        pool = (ThreadPool if threads else ProcessPool)(jobs or _cores(), tidy)
    with closing(pool):
        in_flight: deque[Future[Result]] = deque()
        for chunk in chunks:
            in_flight.append(pool.submit(work, chunk))
            while len(in_flight) >= CHUNKS_A_WORKER * pool.size:
                yield pool.collect(in_flight.popleft())
        while in_flight:
            yield pool.collect(in_flight.popleft())


@contextmanager
def on_all_cores() -> Iterator[Threads]:
    """A thread for each core."""
    with ThreadPoolExecutor(_cores()) as threads:
        yield Threads(threads.map, _cores()) if _cores() > 1 else ONE_THREAD


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_JOBS)
