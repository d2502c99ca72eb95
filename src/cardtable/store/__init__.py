"""Saved matches, in SQLite."""

from cardtable.store.database import StoreFailure
from cardtable.store.matches import Conflict, Store
from cardtable.store.record_file import check_record_path, write_record
from cardtable.store.rows import Summary
from cardtable.store.saved import Room, SavedMatch
from cardtable.store.stats import Stats

__all__ = [
    "Conflict",
    "Room",
    "SavedMatch",
    "Stats",
    "Store",
    "StoreFailure",
    "Summary",
    "check_record_path",
    "write_record",
]
