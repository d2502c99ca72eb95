"""Child processes that talk over pipes and leave nothing behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

_DEFAULT_VARIABLES = {
    "OMP_NUM_THREADS": "1",  # BLAS would take every core,
    "VECLIB_MAXIMUM_THREADS": "1",  # and so would Apple's.
    "PYTHONHASHSEED": "0",  # A set of strings then has the same order in every child.
}


class Child:
    """A program in a process group of its own, which Ctrl-C does not reach.

    It gets our environment and `variables`, and shares standard error unless it is to be `quiet`.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: Path | None = None,
        *,
        variables: Mapping[str, str] | None = None,
        quiet: bool = False,
    ) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            cwd=folder,
            env={**_DEFAULT_VARIABLES, **os.environ, **(variables or {})},
            start_new_session=True,  # Windows ignores this, and has the flag instead.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.input = cast(IO[bytes], self.process.stdin)
        self.output = cast(IO[bytes], self.process.stdout)

    def send(self, message: bytes) -> None:
        """Write to the child. If it has gone, the end of its output will say so."""
        with suppress(OSError, ValueError):
            self.input.write(message)
            self.input.flush()

    def hang_up(self) -> None:
        """Close the child's input, which tells it to exit."""
        with suppress(OSError):
            self.input.close()

    def await_exit(self, seconds: float) -> None:
        """Give the child so long to exit."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)

    def kill(self) -> None:
        """End the child and all that it started. On Windows, only while the child lives."""
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        elif self.process.poll() is None:
            with suppress(OSError):
                command = ["taskkill", "/F", "/T", "/PID", str(self.process.pid)]
                subprocess.run(command, capture_output=True)
        self.process.kill()
        self.process.wait()


def python_command(module: str, *arguments: str) -> list[str]:
    """The command that runs one of our modules, whatever files the current folder holds."""
    return [sys.executable, "-P", "-m", module, *arguments]


def claim_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In a child, the pipes from and to the parent. From now on, `print` goes to stderr."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes
