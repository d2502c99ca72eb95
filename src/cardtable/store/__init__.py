"""Saved matches, in SQLite, and records in files. The two names in `__all__` are public."""

from cardtable.store.errors import Conflict as Conflict
from cardtable.store.errors import StoreFailure as StoreFailure
from cardtable.store.history import Summary as Summary
from cardtable.store.matches import Store as Store
from cardtable.store.record_file import check_record_path as check_record_path
from cardtable.store.record_file import read_records, write_record
from cardtable.store.saved import SavedMatch as SavedMatch
from cardtable.store.stats import Stats as Stats

__all__ = ["read_records", "write_record"]
