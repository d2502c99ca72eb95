"""The ways in which the store refuses."""

from cardtable.errors import Failure


class StoreFailure(Failure):
    """The database cannot be used: it is full, read-only, locked, damaged or too new."""


class Conflict(Failure):
    """The match has changed in the store, so a change to an older copy of it was refused."""


class Deleted(Conflict):
    """The match has been deleted, or its link has been ended."""
