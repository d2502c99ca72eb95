"""The part of a table that keeps its match in step with the store."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cardtable.store import Conflict, SavedMatch, Store, StoreFailure


class Saver:
    """Holds a match, and commits each change to the store before anyone can see it."""

    def __init__(self, saved: SavedMatch, store: Store | None) -> None:
        self.saved = saved
        self.store = store if saved.people else None
        self.notices: list[str] = []
        """What people have yet to be told."""
        self._is_failing = False
        self._is_deferring = False

    @property
    def is_saved(self) -> bool:
        """Whether resuming would come back to this very position."""
        return self.store is not None and not self._is_failing

    def save(self, changed: SavedMatch) -> None:
        """Commit `changed` and adopt it. After a failure, saving is tried again as a deal ends."""
        if self._is_deferring or (self._is_failing and not changed.match.deal.is_over):
            self.saved = changed
        else:
            self.saved = self._try_to_save(changed)

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Commit the changes of a block together, or none if it raises."""
        before, self._is_deferring = self.saved, True
        try:
            yield
        finally:
            changed, self.saved, self._is_deferring = self.saved, before, False
        if changed is not before:
            self.save(changed)

    def refresh(self) -> bool:
        """Adopt what another process has done to the match. Whether it had done anything."""
        if newer := self.store and self.store.newer(self.saved):
            self.saved = newer
        return bool(newer)

    def close(self) -> None:
        """Try once more to save a match that could not be saved."""
        if self._is_failing:
            with suppress(Conflict):
                self.saved = self._try_to_save(self.saved)

    def _try_to_save(self, changed: SavedMatch) -> SavedMatch:
        if self.store is None:
            return changed
        try:
            changed = self.store.save(changed)
        except StoreFailure as failure:
            if not self._is_failing:
                self.notices.append(f"This match is not being saved: {failure}. You can play on.")
            self._is_failing = True
        else:
            if self._is_failing:
                self.notices.append("The match is being saved again.")
            self._is_failing = False
        return changed
