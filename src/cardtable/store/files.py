"""Writing a file for the user, without ever leaving half of one in place of a whole one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardtable.errors import BadInput, Failure, quote_path, trying_to
from cardtable.store.matches import Store

DATABASE_FILES = ("", "-journal", "-wal", "-shm")
"""The endings of a database's name and of its journals'."""

_DEVICE_FOLDERS = (Path("/dev"), Path("/dev/fd"))


def check_writable(path: Path, what: str) -> None:
    """Raise `BadInput` now if `what`, such as "the log", cannot go to `path`. Changes nothing."""
    with trying_to(_writing(path, what)):
        with suppress(FileNotFoundError):
            path.stat()  # Since Python 3.14 the tests below hide errors, such as too long a name.
        if path.is_dir():
            raise BadInput(f"cannot {_writing(path, what)}: it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise BadInput(f"cannot {_writing(path, what)}: it is read-only")
        if _is_database(path):
            raise BadInput(f"cannot {_writing(path, what)}: it holds the saved matches")
        if not _is_stream(path):
            with _draft_beside(_real(path)):
                pass


def write_file(path: Path, content: str | bytes, what: str) -> None:
    """Write bytes, or text as UTF-8. On `Failure`, a file that was at `path` is as it was."""
    data = content.encode() if isinstance(content, str) else content
    with trying_to(_writing(path, what), Failure):
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(_real(path), data)


def _replace(path: Path, data: bytes) -> None:
    with _draft_beside(path) as draft:
        if path.exists():
            shutil.copymode(path, draft)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".cardtable-{secrets.token_hex(4)}.tmp")
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _is_database(path: Path) -> bool:
    """Whether `path` is the saved matches or SQLite's journal of them, under any name."""
    files = [Path(f"{_real(Store().path)}{end}") for end in DATABASE_FILES]
    there = [file for file in files if file.exists() and path.exists()]
    return _real(path) in files or any(map(path.samefile, there))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """Whether `path` is a pipe or a device such as /dev/stdout, which must not be replaced."""
    return path.exists() and (not path.is_file() or path.parent in _DEVICE_FOLDERS)


def _writing(path: Path, what: str) -> str:
    return f"write {what} to {quote_path(path)}"
