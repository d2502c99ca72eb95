"""Saving, finding and loading matches."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

import msgspec
from platformdirs import user_data_path

from cardtable.errors import BadInput, Failure, check_range, trying_to
from cardtable.store.dailies import Dailies
from cardtable.store.database import Database, StoreFailure
from cardtable.store.people import People
from cardtable.store.reviews import Reviews
from cardtable.store.rows import SUMMARIES, Summary, read_match, to_summary, write_match
from cardtable.store.saved import HOST, SavedMatch, new_code
from cardtable.store.schema import APPLICATION_ID
from cardtable.store.stats import OPPONENTS, SUMS, Stats
from cardtable.store.version_1 import VISITORS_FOLDER, copy_visitors

FILE_NAME = "matches.sqlite3"
MAX_INTEGER = 2**63 - 1

_OWN = "matches JOIN members ON match_id = id WHERE person = ?"


class Conflict(Failure):
    """Another process has changed the match, so this one's change was refused."""


class Deleted(Conflict):
    """The match has been deleted."""


class Store:
    """The saved matches in a folder: by default `CARDTABLE_HOME`, or the user's data folder.

    Making one touches nothing, and it needs no closing. Threads may share it. Any method may
    raise `StoreFailure`. Each person sees their own matches, and the person is the host by default.
    """

    def __init__(self, folder: Path | None = None) -> None:
        home = folder or os.environ.get("CARDTABLE_HOME") or user_data_path("cardtable", False)
        self.path = Path(os.path.expanduser(home)) / FILE_NAME  # noqa: PTH111 (it never raises)
        self._database = Database(self.path)
        self.people = People(self._database)
        self.reviews = Reviews(self._database)
        self.dailies = Dailies(self._database)

    def save(self, saved: SavedMatch) -> SavedMatch:
        """Commit a match, and return it with its id and its new revision.

        Raises `Conflict` unless `saved` descends from what the database holds.
        """
        with self._database.writing() as db:
            revision = _stored_revision(db, saved)
            if revision is None:
                saved = replace(saved, id=None)
                self.retire_code(saved.code)
            elif revision != saved.revision:
                raise Conflict(
                    f"match {saved.id} has moved on in another window; "
                    f"to go on here, run: cardtable resume {saved.id}"
                )
            saved = replace(saved, revision=saved.revision + 1)
            return replace(saved, id=write_match(db, saved))

    def retire_code(self, code: str) -> None:
        """Give the match that has this code a new one, so that the old link leads nowhere."""
        with self._database.writing() as db:
            query = "UPDATE matches SET code = ?, revision = revision + 1 WHERE code = ?"
            db.execute(query, (new_code(), code))

    def load(self, match_id: int, person: str = HOST) -> SavedMatch:
        """The match with this id, replayed through the rules. `BadInput` if there is none."""
        check_range("a match's id", match_id, 1, MAX_INTEGER)
        if saved := self._load(f"{_OWN} AND id = ?", person, match_id):
            return saved
        raise BadInput(f"there is no match {match_id}; cardtable history lists them")

    def find(self, code: str) -> SavedMatch | None:
        """The match that has this code, whoever it belongs to."""
        return self._load("matches WHERE code = ?", code) if code.isascii() else None

    def newer(self, saved: SavedMatch) -> SavedMatch | None:
        """The match as it is stored, if that has changed since `saved`. It may be `Deleted`."""
        with self._database.reading() as db:
            if saved.id is None or _stored_revision(db, saved) in (None, saved.revision):
                return None
            return read_match(db, saved.id)

    def latest(self, *, unfinished: bool = False) -> int:
        """The host's last match, or the last `unfinished` one that is not for practice."""
        query = (
            f"SELECT id FROM {_OWN} AND NOT in_lobby AND NOT ((is_over OR practice) AND ?)"
            " ORDER BY updated DESC LIMIT 1"
        )
        if (match_id := self._number(query, HOST, unfinished)) is None:
            kind = "unfinished" if unfinished else "saved"
            raise BadInput(f"there is no {kind} match; cardtable hearts starts one")
        return match_id

    def revisions(self, match_ids: Iterable[int]) -> dict[int, int]:
        """How many times each of these matches has been written, if it is there."""
        query = (  # One row: at each, a thread would have to wait for Python's lock again.
            "SELECT json_group_array(json_array(id, revision)) FROM matches"
            " WHERE id IN (SELECT value FROM json_each(?))"
        )
        with self._database.reading() as db:
            return dict(json.loads(db.execute(query, (json.dumps(list(match_ids)),)).fetchone()[0]))

    def count(self, person: str = HOST) -> int:
        """How many matches a person has."""
        return self._number("SELECT count(*) FROM members WHERE person = ?", person) or 0

    def history(
        self, limit: int | None = None, person: str = HOST, *, unfinished: bool = False
    ) -> list[Summary]:
        """The matches, last played first: all of them, or the first `limit`."""
        if limit is not None:
            check_range("the limit", limit, 1, MAX_INTEGER)
        query = (
            f"{SUMMARIES} WHERE person = ? AND NOT (is_over AND ?) ORDER BY updated DESC LIMIT ?"
        )
        with self._database.reading() as db:
            rows = db.execute(query, (person, unfinished, limit or MAX_INTEGER))
            return [to_summary(row) for row in rows]

    def stats(self, person: str = HOST) -> list[Stats]:
        """A row for each kind of opponent met: unassisted matches first, then assisted ones."""
        with self._database.reading() as db:
            sums = db.execute(SUMS, (person,))
            rows = [msgspec.convert(dict(row), Stats, strict=False) for row in sums]
            return sorted(rows, key=lambda row: (row.assisted, OPPONENTS.index(row.opponents)))

    def upgrade(self) -> None:
        """Migrate the file now, and move into it the visitors' matches of release 1.0.0."""
        if self.path.exists():
            self.check_writing()
        if (old := self.path.parent / VISITORS_FOLDER / FILE_NAME).exists():
            with Database(old).reading() as visitors, self._database.writing() as db:
                copy_visitors(visitors, db)
            with trying_to(f"remove {old}", StoreFailure):
                old.unlink()
            with suppress(OSError):  # It may hold other files.
                old.parent.rmdir()

    def check_writing(self) -> None:
        """Commit a write that changes nothing."""
        with self._database.writing() as db:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def snapshot(self) -> bytes:
        """The whole file, as it stands between two commits."""
        if not self.path.exists():
            raise BadInput(f"nothing is saved in {self.path.parent}")
        with self._database.reading() as db:
            return db.serialize()

    def _load(self, source: str, *values: object) -> SavedMatch | None:
        with self._database.reading() as db:
            row = db.execute(f"SELECT id FROM {source}", values).fetchone()
            return read_match(db, row["id"]) if row else None

    def _number(self, query: str, *values: object) -> int | None:
        with self._database.reading() as db:
            row = db.execute(query, values).fetchone()
            return int(row[0]) if row else None


def _stored_revision(db: Connection, saved: SavedMatch) -> int | None:
    """`None` for a match that this database never held: it is new, or the file was replaced."""
    row = db.execute("SELECT revision, started FROM matches WHERE id = ?", (saved.id,)).fetchone()
    if row:
        return row["revision"] if row["started"] == saved.started else None
    query = "SELECT 1 FROM sqlite_sequence WHERE name = 'matches' AND seq >= ?"
    if db.execute(query, (saved.id,)).fetchone():
        raise Deleted(f"match {saved.id} has been deleted")
    return None
