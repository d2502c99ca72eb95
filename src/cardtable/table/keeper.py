"""The part of a table that keeps its match safe."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.hearts.match import Match
from cardtable.store import SavedMatch, Store, StoreFailure


class Keeper:
    """Holds a match, and commits each change to the store before anyone can see it."""

    def __init__(self, saved: SavedMatch, store: Store | None) -> None:
        self.saved = saved
        self._store = store if saved.people else None
        self._is_failing = False
        self._is_deferring = False
        self._notices: list[str] = []

    @property
    def match(self) -> Match:
        """The match now, to read and not to change. Each move puts a new one here."""
        return self.saved.match

    @property
    def id(self) -> int | None:
        """The match's number in the history, if it has ever been saved."""
        return self.saved.id

    @property
    def is_saved(self) -> bool:
        """Whether resuming would come back to this very position."""
        return self._store is not None and not self._is_failing

    def take_notices(self) -> list[str]:
        """The sentences that people should be told, each given once. Ask after every change."""
        notices, self._notices = self._notices, []
        return notices

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Commit the changes of a block together, or none if it raises. Show none until it ends."""
        before, self._is_deferring = self.saved, True
        try:
            yield
        finally:
            changed, self.saved, self._is_deferring = self.saved, before, False
        if changed is not before:
            self._keep(changed)

    def _keep(self, changed: SavedMatch) -> None:
        """Save `changed` and adopt it. After a failure, saving is tried again as a deal ends."""
        if self._is_deferring or (self._is_failing and not changed.match.deal.is_over):
            self.saved = changed
        else:
            self.saved = self._try_to_save(changed)

    def _try_to_save(self, changed: SavedMatch) -> SavedMatch:
        if self._store is None:
            return changed
        try:
            changed = self._store.save(changed)
        except StoreFailure as failure:
            if not self._is_failing:
                self._notices.append(f"This match is not being saved: {failure}. You can play on.")
            self._is_failing = True
        else:
            if self._is_failing:
                self._notices.append("The match is being saved again.")
            self._is_failing = False
        return changed
