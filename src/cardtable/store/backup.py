"""A backup is one SQLite file with all the folder's matches, and the host's key among its secrets.

Both ways, the work is done on a copy, which is checked whole before it takes any file's place.
"""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from cardtable.errors import BadInput, Failure, quote, quote_path, trying_to
from cardtable.store.errors import StoreFailure
from cardtable.store.files import DATABASE_FILES, write_file
from cardtable.store.folder import KEY_FILE, LOCK_FILE, locked, stored_key, write_key
from cardtable.store.matches import Store
from cardtable.store.version_1 import VISITORS_FOLDER

_HAS_ANYTHING = "SELECT 1 FROM matches UNION ALL SELECT 1 FROM people LIMIT 1"


def back_up(store: Store, file: Path) -> None:
    """Copy the store to `file`, even while it is in use. On failure `file` is as it was."""
    with _checked_copy(store.path, store.visitors_path) as copy:
        with copy.database.writing() as db:
            if not db.execute(_HAS_ANYTHING).fetchone():
                raise BadInput(f"nothing is saved in {store.path.parent}")
            if key := stored_key(store.path.parent):
                db.execute("REPLACE INTO secrets VALUES (?, ?)", (KEY_FILE, key))
        write_file(file, _compacted(copy), "the backup")


def restore(store: Store, file: Path) -> Path | None:
    """Put a backup in the store's place. Return the folder that now has what was there."""
    with trying_to(f"read {quote_path(file)}"):
        file.open("rb").close()
    with _checked_copy(file) as copy:
        with copy.database.writing() as db:
            if not db.execute(_HAS_ANYTHING).fetchone():
                raise BadInput(f"{quote_path(file)} holds no saved match")
            key = db.execute("SELECT value FROM secrets WHERE name = ?", (KEY_FILE,)).fetchone()
            db.execute("DELETE FROM secrets WHERE name = ?", (KEY_FILE,))
        content = _compacted(copy)
    folder = store.path.parent
    with trying_to(f"restore {store.path}", Failure), locked(folder, alone=True):
        try:
            return _replace(store, content, key[0] if key else None)
        finally:
            _give_to_owner(folder, folder / LOCK_FILE)


def _replace(store: Store, content: bytes, key: str | None) -> Path | None:
    """The new files are on the disk before any old one moves. A journal goes with its database."""
    folder, kept = store.path.parent, None
    names = [*(store.path.name + end for end in DATABASE_FILES), VISITORS_FOLDER]
    with TemporaryDirectory(dir=folder, prefix=".restoring-") as name:
        write_file((new := Path(name)) / store.path.name, content, "the database")
        if key:
            write_key(new, key)
            names.append(KEY_FILE)
        _give_to_owner(folder, *new.iterdir())
        if old := [folder / each for each in names if (folder / each).exists()]:
            kept = Path(mkdtemp(dir=folder, prefix=f"replaced-{datetime.now():%Y-%m-%d}-"))
            _give_to_owner(folder, kept)
            for path in old:
                path.rename(kept / path.name)
        for path in list(new.iterdir()):
            path.rename(folder / path.name)
    return kept


@contextmanager
def _checked_copy(source: Path, visitors: Path | None = None) -> Iterator[Store]:
    """A store of today's version, in a temporary folder. Errors name the `source`."""
    with TemporaryDirectory() as name:
        copy = Store(Path(name))
        try:
            _copy(source, copy.path)
            if visitors:
                copy.visitors_path.parent.mkdir()
                _copy(visitors, copy.visitors_path)
            copy.upgrade()
            yield copy
        except StoreFailure as failure:
            raise StoreFailure(str(failure).replace(str(copy.path), str(source))) from None


def _copy(source: Path, target: Path) -> None:
    """Unlike the quick check before a write, this one reads the indexes and the constraints too."""
    if not (source.exists() and source.stat().st_size):
        return
    try:
        with closing(sqlite3.connect(source)) as db, closing(sqlite3.connect(target)) as copy:
            db.execute("BEGIN")
            db.execute("SELECT 1 FROM sqlite_master").fetchall()  # `backup` would wait for ever.
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise StoreFailure(f"cannot copy {source}: {error}") from None
    except (sqlite3.DatabaseError, UnicodeError) as error:
        verdict = str(error)
    if verdict != "ok":
        raise StoreFailure(f"{source} is damaged ({quote(verdict, 120)}), so nothing was changed")


def _compacted(store: Store) -> bytes:
    """The file, with no trace of deleted rows."""
    with closing(sqlite3.connect(store.path)) as db:
        db.execute("VACUUM")
    return store.path.read_bytes()


def _give_to_owner(folder: Path, *paths: Path) -> None:
    """What root restores must be open to the server, which runs as the folder's owner."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = folder.stat()
        for path in paths:
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
