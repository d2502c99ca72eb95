"""A row of the table, and the clock that times it."""

import os
import time
from collections.abc import Callable
from typing import NamedTuple


class Entry(NamedTuple):
    """`run(size)` does `size` units of work, or else returns how many it did."""

    name: str
    unit: str
    sizes: tuple[int, int]
    run: Callable[[int], object]
    kernel: str | None = None
    """The kernels' work that is the same as one unit, if there is any."""
    reason: str = ""
    """Why it takes over ten times as long as that."""


def cpu_seconds() -> float:
    """This process's, and those of the processes that it has waited for."""
    return time.process_time() + sum(os.times()[2:4])


def measure(run: Callable[[int], object], size: int, turns: int) -> tuple[float, int]:
    """The least CPU time of some turns, and the units that were done in it."""
    times = []
    for _ in range(turns):
        began, done = cpu_seconds(), run(size)
        times.append(cpu_seconds() - began)
    return min(times), done if type(done) is int else size


def times(call: Callable[[int], object]) -> Callable[[int], None]:
    """A `run` that makes a call with each number up to the size."""

    def run(size: int) -> None:
        for number in range(size):
            call(number)

    return run
