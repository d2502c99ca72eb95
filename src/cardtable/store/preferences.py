"""The settings that follow a person from one device to another."""

from collections.abc import Mapping
from sqlite3 import Connection

import msgspec

from cardtable.errors import BadInput
from cardtable.store.database import Database
from cardtable.store.sql import to_json

MAX_PREFERENCES_BYTES = 8192


class Preferences:
    """They are one JSON object, whose values the store does not read."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, person: str) -> dict[str, msgspec.Raw]:
        """A person's settings by their keys."""
        with self._database.reading() as db:
            return _read(db, person)

    def change(self, person: str, changes: Mapping[str, object]) -> None:
        """Replace these settings of a person who is stored, and keep the others."""
        with self._database.writing() as db:
            with self._database.checking():
                text = to_json({**_read(db, person), **changes})
            if len(text.encode()) > MAX_PREFERENCES_BYTES:
                raise BadInput(f"settings are limited to {MAX_PREFERENCES_BYTES // 1024} KiB")
            _write(db, person, text)


def move_preferences(db: Connection, old: str, new: str) -> None:
    """Give `new` those of `old`, unless they have chosen any themselves."""
    if not _read(db, new):
        _write(db, new, to_json(_read(db, old)))


def _read(db: Connection, person: str) -> dict[str, msgspec.Raw]:
    row = db.execute("SELECT preferences FROM people WHERE id = ?", (person,)).fetchone()
    return msgspec.json.decode(row[0], type=dict[str, msgspec.Raw]) if row else {}


def _write(db: Connection, person: str, text: str) -> None:
    db.execute("UPDATE people SET preferences = ? WHERE id = ?", (text, person))
