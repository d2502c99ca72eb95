"""Transactions on the SQLite file, which is left alone unless it is ours and sound."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock

from cardtable.errors import Failure, quote, trying_to
from cardtable.store.schema import APPLICATION_ID, MIGRATIONS

BUSY_SECONDS = 5.0
"""How long to wait for another process to finish writing."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StoreFailure(Failure):
    """The database cannot be used: it is full, read-only, locked, damaged or too new."""


class Database:
    """A file that is opened for each transaction, so any thread or process may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._one_at_a_time = Lock()  # Threads queue here; SQLite would have them poll.
        self._is_checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A steady view of the database. One that does not exist reads as empty."""
        with self._explaining("read"):
            is_there = self.path.exists() and self.path.stat().st_size > 0
            with self._transaction(self.path if is_there else ":memory:", "DEFERRED") as db:
                self._migrate(db)
                yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk, or wholly undone, when the block ends."""
        with self._explaining("write"):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._transaction(self.path, "IMMEDIATE") as db:
                self._check_pages(db)
                self._migrate(db)
                yield db

    def damaged(self, detail: object) -> StoreFailure:
        """The error for a database whose content makes no sense."""
        return StoreFailure(
            f"{self.path} is damaged ({quote(str(detail), 120)}) and is left untouched; "
            "move it away to start afresh"
        )

    @contextmanager
    def _transaction(self, file: Path | str, kind: str) -> Iterator[sqlite3.Connection]:
        with self._one_at_a_time, closing(sqlite3.connect(file, BUSY_SECONDS)) as db, db:
            db.row_factory = sqlite3.Row
            db.execute("PRAGMA synchronous = EXTRA")  # Or a power cut could undo the last commit.
            db.execute(f"BEGIN {kind}")
            yield db

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        try:
            with trying_to(f"{verb} {self.path}", StoreFailure):
                yield
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) in _DAMAGE:
                raise self.damaged(error) from None
            raise StoreFailure(f"cannot {verb} {self.path}: {error}") from None

    def _check_pages(self, db: sqlite3.Connection) -> None:
        """Read the whole file before the first write, which could spread any damage."""
        if not self._is_checked:
            if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise self.damaged(verdict)
            self._is_checked = True

    def _migrate(self, db: sqlite3.Connection) -> None:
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
        for reached, step in enumerate(MIGRATIONS[version:], start=version + 1):
            for statement in (*step, f"PRAGMA user_version = {reached}"):
                db.execute(statement)
