"""Child processes that talk over pipes and leave nothing behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, cast


class Child:
    """A program in a process group of its own, which Ctrl-C does not reach. It shares stderr."""

    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env={"OMP_NUM_THREADS": "1", **os.environ},  # BLAS would take every core.
            start_new_session=True,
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
        """End the child and all that it started."""
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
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
