"""Saving, finding and loading matches."""

import json
import os
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from cardtable.errors import BadInput, check_range, trying_to
from cardtable.store.dailies import Dailies
from cardtable.store.database import Database
from cardtable.store.deals import Deals
from cardtable.store.devices import Devices
from cardtable.store.errors import Deleted, StoreFailure
from cardtable.store.history import SUMMARIES, Summary, to_summary
from cardtable.store.outcomes import Outcomes
from cardtable.store.people import People
from cardtable.store.preferences import Preferences
from cardtable.store.reads import MatchRows, convert
from cardtable.store.reviews import Reviews
from cardtable.store.rule_sets import RuleSets
from cardtable.store.saved import HOST, Change, SavedMatch, new_code
from cardtable.store.schema import APPLICATION_ID, VISITORS_MIGRATIONS
from cardtable.store.sql import MAX_INTEGER
from cardtable.store.stats import OPPONENTS, SUMS, Stats
from cardtable.store.version_1 import VISITORS_FOLDER, copy_visitors
from cardtable.store.writer import Writer
from cardtable.store.writes import stored_version

FILE_NAME = "matches.sqlite3"


class Store:
    """The saved matches in a folder: by default `CARDTABLE_HOME`, or the user's data folder.

    Making one touches nothing, and threads may share it. Any method but `commit` may raise
    `StoreFailure`. Each person sees their own matches, and the person is the host by default.
    """

    def __init__(self, folder: Path | None = None) -> None:
        home = folder or os.environ.get("CARDTABLE_HOME") or user_data_path("cardtable", False)
        self.path = Path(os.path.expanduser(home)) / FILE_NAME  # noqa: PTH111 (it never raises)
        self.visitors_path = self.path.parent / VISITORS_FOLDER / FILE_NAME
        self.database = Database(self.path)
        self.writer = Writer(self.database)
        self.people = People(self.database, self.writer)
        self.deals = Deals(self.database)
        self.devices = Devices(self.database)
        self.outcomes = Outcomes(self.database)
        self.preferences = Preferences(self.database)
        self.rule_sets = RuleSets(self.database)
        self.reviews = Reviews(self.database)
        self.dailies = Dailies(self.database)

    def commit(self, change: Change) -> Future[SavedMatch]:
        """The changed match, once it is on the disk or is queued for a disk that fails.

        It is a `Conflict` unless the store still holds what the change began from.
        """
        return self.writer.commit(change)

    def is_saved(self, saved: SavedMatch) -> bool:
        """Whether no commit of this match is still queued."""
        return saved.address not in self.writer.unsaved

    def load(self, match_id: int, person: str = HOST) -> SavedMatch:
        """The match with this id. `BadInput` if the person has none."""
        check_range("a match's id", match_id, 1, MAX_INTEGER)
        if (saved := self._load("id = ?", match_id)) and saved.member(person):
            return saved
        raise BadInput(f"there is no match {match_id}; cardtable history lists them")

    def at_address(self, address: str) -> SavedMatch | None:
        """The match that has this address, whoever it belongs to."""
        return self.writer.unsaved.get(address) or self._load("address = ?", address)

    def in_room(self, code: str) -> SavedMatch | None:
        """The latest match of the room that has this code."""
        queued = (it for it in reversed([*self.writer.unsaved.values()]) if it.room.code == code)
        return next(queued, None) or self._load("code = ?", code)

    def newer(self, saved: SavedMatch) -> SavedMatch | None:
        """What is now in the room of `saved`, if that has changed. It may have been `Deleted`."""
        if not self.is_saved(saved):
            return None
        with self.database.reading() as db:
            if stored_version(db, saved) in (None, (saved.id, saved.revision)):
                return None
        if newer := self.in_room(saved.room.code):
            return newer
        raise Deleted("this table has been closed")

    def retire_code(self, code: str) -> None:
        """Give the room that has this code a new one, so that the old link leads nowhere."""
        self.writer.flush()
        with self.database.writing() as db:
            for statement in (
                "UPDATE matches SET revision = random()"
                " WHERE id = (SELECT match_id FROM rooms WHERE code = :old)",
                "UPDATE rooms SET code = :new WHERE code = :old",
                "DELETE FROM requests WHERE code = :old",
            ):
                db.execute(statement, {"old": code, "new": new_code()})

    def latest(self, *, unfinished: bool = False) -> int:
        """The host's last match, or the last `unfinished` one that is not for practice."""
        left_out = "is_over OR practice OR has_left" if unfinished else "0"
        if found := self._summaries(f"NOT (in_lobby OR {left_out})", HOST, 1):
            return found[0].id
        kind = "unfinished" if unfinished else "saved"
        raise BadInput(f"there is no {kind} match; cardtable hearts starts one")

    def revisions(self, match_ids: Iterable[int]) -> dict[int, int]:
        """The revision of each of these matches that is there."""
        query = (  # One row: at each, a thread would have to wait for Python's lock again.
            "SELECT json_group_array(json_array(id, revision)) FROM matches"
            " WHERE id IN (SELECT value FROM json_each(?))"
        )
        with self.database.reading() as db:
            return dict(json.loads(db.execute(query, (json.dumps(list(match_ids)),)).fetchone()[0]))

    def count(self, person: str = HOST) -> int:
        """How many matches a person has."""
        with self.database.reading() as db:
            query = "SELECT count(*) FROM members WHERE person = ?"
            return int(db.execute(query, (person,)).fetchone()[0])

    def history(
        self, limit: int | None = None, person: str = HOST, *, unfinished: bool = False
    ) -> list[Summary]:
        """The matches, last played first: all of them, or the first `limit`."""
        if limit is not None:
            check_range("the limit", limit, 1, MAX_INTEGER)
        condition = "NOT (is_over OR has_left)" if unfinished else "1"
        return self._summaries(condition, person, limit or MAX_INTEGER)

    def stats(self, person: str = HOST) -> list[Stats]:
        """A row for each stake and kind of opponent met: unassisted matches first."""
        with self.database.reading() as db:
            rows = [convert(dict(row), Stats) for row in db.execute(SUMS, (person,))]
            return sorted(
                rows, key=lambda it: (it.assisted, it.stake, OPPONENTS.index(it.opponents))
            )

    def upgrade(self) -> None:
        """Migrate the file now, and move into it the visitors' matches of release 1.0.0."""
        if self.path.exists():
            self.check_writing()
        if (old := self.visitors_path).exists():
            self.add_visitors(old)
            with trying_to(f"remove {old}", StoreFailure):
                old.unlink()
            with suppress(OSError):  # It may hold other files.
                old.parent.rmdir()

    def add_visitors(self, path: Path) -> None:
        """Copy in the matches of a file like the one at `visitors_path`."""
        with Database(path, VISITORS_MIGRATIONS).reading() as old, self.database.writing() as db:
            copy_visitors(old, db)

    def check_writing(self) -> None:
        """Write what is queued, and commit a write that changes nothing."""
        self.writer.flush()
        with self.database.writing() as db:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def _load(self, condition: str, key: int | str) -> SavedMatch | None:
        if not str(key).isascii():
            return None
        with self.database.reading() as db:
            rows = MatchRows.fetch(db, condition, key)
        with self.database.checking():
            return rows.saved() if rows else None

    def _summaries(self, condition: str, person: str, limit: int) -> list[Summary]:
        query = f"{SUMMARIES} WHERE person = ? AND {condition} ORDER BY updated DESC LIMIT ?"
        with self.database.reading() as db:
            rows = db.execute(query, (person, limit)).fetchall()
        names = self.rule_sets.names(person)
        with self.database.checking():
            return [to_summary(row, names) for row in rows]
