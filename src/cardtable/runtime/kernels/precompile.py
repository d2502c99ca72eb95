"""Compiling in a process of its own, so that nobody waits for it without being told.

That process outlives a short game and a Ctrl-C, and leaves its work in the kernels' cache.
"""

import atexit
import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from threading import Event, Lock, Thread

from cardtable.runtime.children import python_command
from cardtable.runtime.kernels.names import cache_folder, file_of, source_digest

SWITCH = "CARDTABLE_PRECOMPILE"
"""With this variable at 0, kernels compile where they are first called, and nothing is said."""
POLL_SECONDS = 0.1
MOST_SECONDS = 300
"""How long another process's compiler is waited for."""
LOADING_SECONDS = 1.0
"""About what it takes to load Numba, and some kernels from the cache."""

log = logging.getLogger(__name__)


class Precompiled:
    """The kernels that `warm_up()` in `module` calls. The `notice` is for whoever has to wait."""

    def __init__(self, module: str, notice: str = "") -> None:
        self.module = module
        self.notice = notice
        self.is_loaded = False
        """Whether the kernels are in this process."""
        self._savings = 0.0
        self._compiler: Thread | None = None
        self._starting, self._loading = Lock(), Lock()
        self._has_looked, self._is_ready = Event(), Event()

    def start(self) -> None:
        """Start the compiler, unless it has run before. This is quick, and loads nothing."""
        if _is_on() and not self._has_compiled():
            self._start_compiler()

    def load(self) -> None:
        """Begin to bring the kernels into this process, compiling those that the cache lacks."""
        if _is_on() and self._loading.acquire(blocking=False):
            Thread(target=self._load, name=f"load {self.module}", daemon=True).start()

    def would_have_saved(self, seconds: float) -> None:
        """Python has done the kernels' work. Begin to `load` them once that would have paid."""
        earlier, self._savings = self._savings, self._savings + seconds
        if not earlier <= LOADING_SECONDS < self._savings:
            return
        if _is_on():
            self.load()
            atexit.register(_wait_for, self._has_looked)  # LLVM must not be ended while it works.
        else:
            self.load_now()

    def load_now(self) -> None:
        """`load`, and wait for the cache. With the `SWITCH` off, this compiles."""
        if self.is_ready() and not self.is_loaded:
            self._warm_up()

    def is_ready(self) -> bool:
        """Whether the kernels can be called now. This waits for the cache, but for no compiler."""
        if not _is_on():
            return True
        self.load()
        _wait_for(self._has_looked)
        return self._is_ready.is_set()

    def wait(self, say: Callable[[str], object] = log.warning) -> None:
        """Return once the kernels are ready. If that takes a compiler, `say` so first."""
        if not self.is_ready():
            say(self.notice)
            _wait_for(self._is_ready)

    def wait_if_new(self) -> None:
        """`wait`, but only after an install or an upgrade: for work that is done elsewhere."""
        if not self._has_compiled():
            self.wait()

    def compile(self) -> None:
        """Be the compiler, unless there is one already."""
        with self._lock(seconds=1) as is_free:
            if is_free:
                self._warm_up()

    def _load(self) -> None:
        try:
            if not self._is_compiling():
                from cardtable.runtime.kernels.cache import NotCached, cached_only  # Loads Numba.

                with suppress(NotCached), cached_only():
                    return self._warm_up()
            self._has_looked.set()
            self._start_compiler()
            deadline = time.monotonic() + MOST_SECONDS
            while self._is_compiling() and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
            self._warm_up()  # Where the disk has kept nothing, this compiles.
        except Exception:
            pass  # The first real call meets the same fault, and reports it.
        finally:
            self._is_ready.set()
            self._has_looked.set()

    def _warm_up(self) -> None:
        import_module(self.module).warm_up()
        self.is_loaded = True
        with suppress(OSError):
            self._mark.touch()

    def _start_compiler(self) -> None:
        with self._starting, suppress(OSError):
            with self._lock() as is_free:
                if not is_free or (self._compiler and self._compiler.is_alive()):
                    return
            process = subprocess.Popen(
                python_command(__name__, self.module),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Windows ignores this, and has the flag instead.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            self._compiler = Thread(target=process.wait, daemon=True)
            self._compiler.start()

    def _has_compiled(self) -> bool:
        return os.path.exists(self._mark)  # noqa: PTH110 (Path's own can raise)

    def _is_compiling(self) -> bool:
        if self._compiler and self._compiler.is_alive():
            return True
        with suppress(OSError), self._lock() as is_free:
            return not is_free
        return False

    @contextmanager
    def _lock(self, seconds: float = 0.02) -> Iterator[bool]:
        """Whether the lock was free. It ends with its process."""
        from filelock import FileLock, Timeout  # It loads asyncio.

        lock = FileLock(self._mark.with_suffix(".lock"))
        try:
            with suppress(Timeout):
                lock.acquire(seconds)
            yield lock.is_locked
        finally:
            lock.release()

    @cached_property
    def _mark(self) -> Path:
        """An empty file, which says that this version of the kernels has been compiled."""
        return cache_folder() / f"{source_digest(file_of(self.module), self.module)}.done"


def _is_on() -> bool:
    return os.environ.get(SWITCH) != "0"


def _wait_for(event: Event) -> None:
    while not event.wait(POLL_SECONDS):  # On Windows, Ctrl-C does not end a wait.
        pass


if __name__ == "__main__":
    import_module(sys.argv[1].partition(".")[0])
    Precompiled(sys.argv[1]).compile()
