"""Saving, finding and loading matches."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

import msgspec
from platformdirs import user_data_path

from cardtable.errors import BadInput, Failure, check_range
from cardtable.hearts.record import deal_record
from cardtable.store.database import Database
from cardtable.store.rows import SUMMARY_COLUMNS, Summary, from_rows, to_row, to_summary
from cardtable.store.saved import SavedMatch
from cardtable.store.stats import OPPONENTS, SUMS, Stats

FILE_NAME = "matches.sqlite3"
MAX_INTEGER = 2**63 - 1


class Conflict(Failure):
    """Another process has changed the match, so this one's change was refused."""


class Store:
    """The saved matches in a folder: by default `CARDTABLE_HOME`, or the user's data folder.

    Making one touches nothing, and it needs no closing. Threads may share it. Any method may
    raise `StoreFailure`.
    """

    def __init__(self, folder: Path | None = None) -> None:
        home = folder or os.environ.get("CARDTABLE_HOME") or user_data_path("cardtable", False)
        self.path = Path(os.path.expanduser(home)) / FILE_NAME  # noqa: PTH111 (it never raises)
        self._database = Database(self.path)

    def save(self, saved: SavedMatch) -> SavedMatch:
        """Commit a match, and return it with its id and its new revision.

        Raises `Conflict` unless `saved` descends from what the database holds.
        """
        with self._database.writing() as db:
            stored = db.execute(
                "SELECT revision FROM matches WHERE id = ? AND started = ?",
                (saved.id, saved.started),
            ).fetchone()
            if stored and stored["revision"] != saved.revision:
                raise Conflict(
                    f"match {saved.id} has moved on in another window; "
                    f"to go on here, run: cardtable resume {saved.id}"
                )
            saved = replace(saved, id=saved.id if stored else None, revision=saved.revision + 1)
            row = to_row(saved)
            values = ", ".join(f":{column}" for column in row)
            cursor = db.execute(f"REPLACE INTO matches ({', '.join(row)}) VALUES ({values})", row)
            saved = replace(saved, id=cursor.lastrowid)
            _write_deals(db, saved)
        return saved

    def load(self, match_id: int) -> SavedMatch:
        """The match with this id, replayed through the rules. `BadInput` if there is none."""
        check_range("a match's id", match_id, 1, MAX_INTEGER)
        with self._reading() as db:
            row = db.execute("SELECT * FROM matches WHERE id = ?", (match_id,)).fetchone()
            if row:
                query = "SELECT deal FROM deals WHERE match_id = ? ORDER BY number"
                return from_rows(row, db.execute(query, (match_id,)).fetchall())
        raise BadInput(f"there is no match {match_id}; cardtable history lists them")

    def latest(self, *, unfinished: bool = False) -> int:
        """The id of the match last played, or the last `unfinished` one. `BadInput` if none."""
        query = (
            "SELECT id FROM matches WHERE NOT in_lobby AND NOT (is_over AND ?)"
            " ORDER BY updated DESC LIMIT 1"
        )
        if (match_id := self._number(query, unfinished)) is None:
            kind = "unfinished" if unfinished else "saved"
            raise BadInput(f"there is no {kind} match; cardtable hearts starts one")
        return match_id

    def find_room(self, code: str) -> int | None:
        """The id of the match whose room has this code."""
        query = "SELECT id FROM matches WHERE room = ?"
        return self._number(query, code) if code.isascii() else None

    def revision(self, match_id: int) -> int | None:
        """How many times a match has been written."""
        return self._number("SELECT revision FROM matches WHERE id = ?", match_id)

    def count(self) -> int:
        """How many matches there are."""
        return self._number("SELECT count(*) FROM matches") or 0

    def history(self, limit: int | None = None) -> list[Summary]:
        """The matches, last played first: all of them, or the first `limit`."""
        if limit is not None:
            check_range("the limit", limit, 1, MAX_INTEGER)
        with self._reading() as db:
            query = f"SELECT {SUMMARY_COLUMNS} FROM matches ORDER BY updated DESC LIMIT ?"
            return [to_summary(row) for row in db.execute(query, (limit or MAX_INTEGER,))]

    def stats(self) -> list[Stats]:
        """A row for each kind of opponent met: unassisted matches first, then assisted ones."""
        with self._reading() as db:
            rows = [msgspec.convert(dict(row), Stats, strict=False) for row in db.execute(SUMS)]
            return sorted(rows, key=lambda row: (row.assisted, OPPONENTS.index(row.opponents)))

    def _number(self, query: str, *values: object) -> int | None:
        with self._reading() as db:
            row = db.execute(query, values).fetchone()
            return int(row[0]) if row else None

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._database.reading() as db:
            try:
                yield db
            except (ValueError, TypeError, RecursionError, msgspec.ValidationError) as error:
                raise self._database.damaged(error) from None


def _write_deals(db: Connection, saved: SavedMatch) -> None:
    """Write the last deal that is stored, and any after it. Earlier ones never change."""
    query = "SELECT coalesce(max(number), 1) FROM deals WHERE match_id = ?"
    first = db.execute(query, (saved.id,)).fetchone()[0]
    for number, deal in enumerate(saved.match.deals[first - 1 :], start=first):
        text = json.dumps(deal_record(deal), separators=(",", ":"))
        db.execute("REPLACE INTO deals VALUES (?, ?, ?)", (saved.id, number, text))
