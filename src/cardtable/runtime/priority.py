"""Work that gives way to the game."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

_SESSIONS_NICENESS = Path("/proc/self/autogroup")


def at_niceness(niceness: int, job: Callable[[], Result]) -> Result:
    """In a worker process: lower its priority for good, and do `job`.

    Linux shares the CPU between sessions first, and a worker has a session to itself.
    """
    if sys.platform != "win32":
        niceness = os.nice(max(0, niceness - os.nice(0)))
        if os.getsid(0) == os.getpid():
            with suppress(OSError):
                _SESSIONS_NICENESS.write_text(str(niceness))
    return job()
