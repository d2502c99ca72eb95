"""Writing a record to a file, without ever leaving half of one in place of a whole one."""

import json
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardtable.errors import BadInput, Failure, quote_path, trying_to
from cardtable.hearts.deal import Deal
from cardtable.hearts.record import to_record
from cardtable.store.matches import Store

_DEVICE_FOLDERS = (Path("/dev"), Path("/dev/fd"))


def check_record_path(path: Path) -> None:
    """Raise `BadInput` now if `write_record` could not write to `path`. Changes nothing."""
    with trying_to(_writing(path)):
        if path.is_dir():
            raise BadInput(f"cannot {_writing(path)}: it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise BadInput(f"cannot {_writing(path)}: it is read-only")
        if _real(path) == _real(Store().path):
            raise BadInput(f"cannot {_writing(path)}: it holds the saved matches")
        if not _is_stream(path):
            with _draft_beside(_real(path)):
                pass


def write_record(path: Path, deals: Sequence[Deal], seats: Sequence[str]) -> None:
    """Write the record of `deals`. On `Failure`, a file that was at `path` is as it was."""
    text = json.dumps(to_record(deals, seats), separators=(",", ":")) + "\n"
    with trying_to(_writing(path), Failure):
        if _is_stream(path):
            with path.open("a", encoding="utf-8") as stream:
                stream.write(text)
        else:
            _replace(_real(path), text)


def _replace(path: Path, text: str) -> None:
    with _draft_beside(path) as draft:
        if path.exists():
            shutil.copymode(path, draft)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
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


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """Whether `path` is a pipe or a device such as /dev/stdout, which must not be replaced."""
    return path.exists() and (not path.is_file() or path.parent in _DEVICE_FOLDERS)


def _writing(path: Path) -> str:
    return f"write the record to {quote_path(path)}"
