"""Transactions on the SQLite file, which is left alone unless it is ours and sound."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from time import monotonic

import msgspec

from cardtable.errors import quote, trying_to
from cardtable.store.errors import StoreFailure
from cardtable.store.schema import APPLICATION_ID, MIGRATIONS, Step

BUSY_SECONDS = 5.0
"""How long a write waits for others to finish."""
BRIEF_SECONDS = 0.2
"""How long it waits once that has proved to be in vain."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NONSENSE = (ValueError, TypeError, LookupError, RecursionError, msgspec.MsgspecError)
_FOR_WRITING = (
    "PRAGMA synchronous = EXTRA",  # Or a power cut could undo the commit.
    "PRAGMA fullfsync = ON",  # A plain sync on macOS stops at the drive.
    "PRAGMA secure_delete = ON",
)
_IDENTITY = """
    SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
    FROM pragma_application_id, pragma_user_version
"""


class Database:
    """A file that any thread or process may use.

    At rest it is one file with a rollback journal, which works on any disk. While a server has it,
    it has a write-ahead log (WAL), so that readers and the writer never wait for each other.
    """

    def __init__(self, path: Path, migrations: Sequence[Step] = MIGRATIONS) -> None:
        self.path = path
        self._migrations = migrations
        self.wants_wal = False
        self._writer = Lock()  # Threads queue here; SQLite would have them poll.
        self._one_in_memory = Lock()
        self._in_memory: tuple[sqlite3.Connection, int | None] | None = None
        self._is_checked = False
        self._is_locked_out = False
        self._has_old_pages = False
        self._kept: tuple[sqlite3.Connection, int | None] | None = None
        """The connection that keeps the WAL open, and the inode of its file."""

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A steady view of the database. One that is old or missing is migrated in memory."""
        with self._explaining("read"), self.checking(), closing(self._read_connection()) as db:
            db.execute("BEGIN")
            if self._version(db) == len(self._migrations):
                yield db
                return
            with self._one_in_memory:
                yield self._migrated_copy(db)

    @contextmanager
    def writing(self, *, erasing: bool = False) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk, or wholly undone, when the block ends.

        After `erasing`, the WAL keeps no earlier copy of a page.
        """
        with self._explaining("write"), self._write_connection() as db:
            with db:
                db.execute("BEGIN IMMEDIATE")
                with self.checking():
                    self._check_pages(db)
                    was_old = self._migrate(db)
                yield db
            self._in_memory = None
            self._has_old_pages |= erasing or was_old
            with suppress(sqlite3.Error):  # The commit stands, whatever becomes of these.
                if was_old:
                    db.execute("VACUUM")  # Older releases left deleted rows in the free pages.
                if self._has_old_pages:
                    db.execute(f"PRAGMA busy_timeout = {1000 * BRIEF_SECONDS:.0f}")
                    (is_busy, *_) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                    self._has_old_pages = bool(is_busy)
                if self.wants_wal and not self._kept:
                    db.execute("PRAGMA journal_mode = WAL")
                    db.execute(_IDENTITY).fetchall()  # The first read opens the WAL.
                    self._kept = db, self._inode()

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Report stored values that make no sense as damage."""
        try:
            yield
        except _NONSENSE as error:
            raise self.damaged(error) from None

    def damaged(self, detail: object) -> StoreFailure:
        """The error for a file that has this fault."""
        return StoreFailure(
            f"{self.path} is damaged ({quote(str(detail), 120)}) and is left untouched; "
            "use cardtable restore, or move it away to start afresh"
        )

    def close(self) -> None:
        """Go back to one file, unless another process still has the WAL."""
        with self._writer:
            self.wants_wal, kept, self._kept = False, self._kept, None
            if kept:
                with closing(kept[0]) as db, suppress(sqlite3.Error):
                    if kept[1] == self._inode():
                        db.execute("PRAGMA busy_timeout = 0")
                        db.execute("PRAGMA journal_mode = DELETE")

    def _migrated_copy(self, db: sqlite3.Connection) -> sqlite3.Connection:
        """It serves until the file changes, since a large one takes seconds to make."""
        changed = self.path.stat().st_mtime_ns if self.path.exists() else None
        if not (known := self._in_memory) or known[1] != changed:
            db.backup(copy := _connect(":memory:"))
            self._migrate(copy)
            self._in_memory = known = copy, changed
        return known[0]

    def _read_connection(self) -> sqlite3.Connection:
        is_there = self.path.exists() and self.path.stat().st_size > 0
        return _connect(self.path if is_there else ":memory:")

    @contextmanager
    def _write_connection(self) -> Iterator[sqlite3.Connection]:
        """The wait for other threads and the wait for other processes share one deadline."""
        patience = BRIEF_SECONDS if self._is_locked_out else BUSY_SECONDS
        deadline = monotonic() + patience
        if not self._writer.acquire(timeout=patience):
            raise StoreFailure(f"cannot write {self.path}: database is locked")
        with ExitStack() as cleanup:
            cleanup.callback(self._writer.release)
            if self._kept and self._kept[1] != self._inode():  # The file has been deleted.
                self._kept[0].close()
                self._kept = None
            if not self._kept:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            db = self._kept[0] if self._kept else _connect(self.path)
            cleanup.callback(lambda: None if self._kept else db.close())
            try:
                db.execute(f"PRAGMA busy_timeout = {1000 * max(0, deadline - monotonic()):.0f}")
                for pragma in () if self._kept else _FOR_WRITING:
                    db.execute(pragma)
                yield db
                self._is_locked_out = False
            except sqlite3.OperationalError as error:
                self._is_locked_out = _code_of(error) == sqlite3.SQLITE_BUSY
                raise

    def _inode(self) -> int | None:
        with suppress(FileNotFoundError):
            return self.path.stat().st_ino
        return None

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        try:
            with trying_to(f"{verb} {self.path}", StoreFailure):
                yield
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if _code_of(error) in _DAMAGE:
                raise self.damaged(error) from None
            raise StoreFailure(f"cannot {verb} {self.path}: {error}") from None

    def _check_pages(self, db: sqlite3.Connection) -> None:
        """Read the whole file before the first write, which could spread any damage."""
        if not self._is_checked:
            if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise self.damaged(verdict)
            self._is_checked = True

    def _version(self, db: sqlite3.Connection) -> int:
        ((application, version, tables),) = db.execute(_IDENTITY).fetchall()
        if tables and application != APPLICATION_ID:
            raise StoreFailure(f"{self.path} is not a cardtable database, and is left untouched")
        if version > len(self._migrations):
            raise StoreFailure(
                f"{self.path} is from a newer cardtable (schema version {version}; this one "
                f"reads {len(self._migrations)}) and is left untouched; upgrade cardtable"
            )
        return int(version)

    def _migrate(self, db: sqlite3.Connection) -> bool:
        """Bring the tables up to date. Return whether they were an older release's."""
        version = self._version(db)
        for reached, step in enumerate(self._migrations[version:], start=version + 1):
            for action in (*step, f"PRAGMA user_version = {reached}"):
                if isinstance(action, str):
                    db.execute(action)
                else:
                    action(db)
        return 0 < version < len(self._migrations)


def _connect(file: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(file, timeout=BUSY_SECONDS, check_same_thread=False)
    db.row_factory = sqlite3.Row
    return db


def _code_of(error: Exception) -> int:
    """SQLite's primary result code. An error that has none comes of text that is not UTF-8."""
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)) & 0xFF
