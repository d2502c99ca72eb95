"""Transactions on the SQLite file, which is left alone unless it is ours and sound."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock, local

import msgspec

from cardtable.errors import Failure, quote, trying_to
from cardtable.store.schema import APPLICATION_ID, MIGRATIONS

BUSY_SECONDS = 5.0
"""How long to wait for another process to finish writing."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NONSENSE = (ValueError, TypeError, LookupError, RecursionError, msgspec.ValidationError)


class StoreFailure(Failure):
    """The database cannot be used: it is full, read-only, locked, damaged or too new."""


class Database:
    """A file that is opened for each transaction, so any thread or process may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._one_at_a_time = Lock()  # Threads queue here; SQLite would have them poll.
        self._is_checked = False
        self._thread = local()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A steady view of the database. One that is old or missing is migrated in memory."""
        with self._explaining("read"), self._checking_content(), self._one_at_a_time:
            is_there = self.path.exists() and self.path.stat().st_size > 0
            with _connect(self.path if is_there else ":memory:") as db:
                db.execute("BEGIN")
                if self._version(db) == len(MIGRATIONS):
                    yield db
                    return
                with _connect(":memory:") as copy:
                    db.backup(copy)
                    self._migrate(copy)
                    yield copy

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk, or wholly undone, when the block ends.

        Writing within a write joins its transaction.
        """
        if outer := getattr(self._thread, "transaction", None):
            yield outer
            return
        with self._explaining("write"), self._one_at_a_time:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with _connect(self.path) as db, db:
                db.execute("PRAGMA synchronous = EXTRA")  # Or a power cut could undo the commit.
                db.execute("PRAGMA fullfsync = ON")  # A plain sync on macOS stops at the drive.
                db.execute("BEGIN IMMEDIATE")
                with self._checking_content():
                    self._check_pages(db)
                    self._migrate(db)
                self._thread.transaction = db
                try:
                    yield db
                finally:
                    self._thread.transaction = None

    def _damaged(self, detail: object) -> StoreFailure:
        return StoreFailure(
            f"{self.path} is damaged ({quote(str(detail), 120)}) and is left untouched; "
            "move it away to start afresh"
        )

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        try:
            with trying_to(f"{verb} {self.path}", StoreFailure):
                yield
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) in _DAMAGE:
                raise self._damaged(error) from None
            raise StoreFailure(f"cannot {verb} {self.path}: {error}") from None

    @contextmanager
    def _checking_content(self) -> Iterator[None]:
        try:
            yield
        except _NONSENSE as error:
            raise self._damaged(error) from None

    def _check_pages(self, db: sqlite3.Connection) -> None:
        """Read the whole file before the first write, which could spread any damage."""
        if not self._is_checked:
            if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise self._damaged(verdict)
            self._is_checked = True

    def _version(self, db: sqlite3.Connection) -> int:
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if tables and application != APPLICATION_ID:
            raise StoreFailure(f"{self.path} is not a cardtable database, and is left untouched")
        if version > len(MIGRATIONS):
            raise StoreFailure(
                f"{self.path} is from a newer cardtable (schema version {version}; this one "
                f"reads {len(MIGRATIONS)}) and is left untouched; upgrade cardtable"
            )
        return int(version)

    def _migrate(self, db: sqlite3.Connection) -> None:
        version = self._version(db)
        for reached, step in enumerate(MIGRATIONS[version:], start=version + 1):
            for action in (*step, f"PRAGMA user_version = {reached}"):
                if isinstance(action, str):
                    db.execute(action)
                else:
                    action(db)


def _connect(file: Path | str) -> closing[sqlite3.Connection]:
    db = sqlite3.connect(file, timeout=BUSY_SECONDS)
    db.row_factory = sqlite3.Row
    return closing(db)
