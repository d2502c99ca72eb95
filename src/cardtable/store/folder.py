"""What the data folder holds beside the database: the host's key, and the servers' lock."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from cardtable.errors import Failure

KEY_FILE = "host-key"
LOCK_FILE = "server.lock"
SECRET_BYTES = 24


def new_secret() -> str:
    """For a key or a cookie."""
    return secrets.token_urlsafe(SECRET_BYTES)


def stored_key(folder: Path) -> str | None:
    """The host's key, if the folder has one."""
    with suppress(OSError, UnicodeError):
        if len(key := (folder / KEY_FILE).read_text("ascii").strip()) >= SECRET_BYTES:
            return key
    return None


def write_key(folder: Path, key: str) -> None:
    """Keep the host's key, for its owner's eyes alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (path := folder / KEY_FILE).touch(mode=0o600)
    path.write_text(key, "ascii")


def lasting_key(folder: Path) -> str:
    """The host's key, or a new one, which lasts for this run if it cannot be written."""
    if not (key := stored_key(folder)):
        key = new_secret()
        with suppress(OSError):
            write_key(folder, key)
    return key


@contextmanager
def locked(folder: Path, *, alone: bool) -> Iterator[None]:
    """Hold the folder as a server does, beside others; or `alone`, in order to restore it."""
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = ReadWriteLock(folder / LOCK_FILE, blocking=False, is_singleton=False)
            held.callback(lock.close)
            held.enter_context(lock.write_lock() if alone else lock.read_lock())
        except Timeout:
            other = "a server" if alone else "cardtable restore"
            raise Failure(f"{other} is using {folder}; stop it, or wait for it to end") from None
        except (OSError, sqlite3.Error):
            if alone:  # A server plays on where nothing can be written.
                raise
        yield
