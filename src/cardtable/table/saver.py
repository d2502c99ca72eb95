"""The part of a table that keeps its match in step with the store."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from cardtable.store import Conflict, SavedMatch, Store, StoreFailure

Commit = Callable[[SavedMatch], Awaitable[SavedMatch]]
"""`Store.save`, for an event loop."""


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
        if self.store and self._is_due(changed):
            with self._noting_failure():
                changed = self.store.save(changed)
        self.saved = changed

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Commit the changes of a block together, or none if it raises."""
        with self._deferring():
            yield
            changed = self.saved
        if changed is not self.saved:
            self.save(changed)

    @asynccontextmanager
    async def one_awaited_commit(self, commit: Commit) -> AsyncIterator[None]:
        """As `one_commit`, but no thread waits for the disk."""
        with self._deferring():
            yield
            changed = self.saved
        if changed is not self.saved and self._is_due(changed):
            with self._noting_failure():
                changed = await commit(changed)
        self.saved = changed

    def refresh(self) -> bool:
        """Adopt what another process has done to the match. Whether it had done anything."""
        if newer := self.store and self.store.newer(self.saved):
            self.saved = newer
        return bool(newer)

    def close(self) -> None:
        """Try once more to save a match that could not be saved."""
        if self.store and self._is_failing:
            with suppress(Conflict), self._noting_failure():
                self.saved = self.store.save(self.saved)

    def _is_due(self, changed: SavedMatch) -> bool:
        return not self._is_deferring and (not self._is_failing or changed.match.deal.is_over)

    @contextmanager
    def _deferring(self) -> Iterator[None]:
        """Commit no change of a block, and take them all back when it ends."""
        before, self._is_deferring = self.saved, True
        try:
            yield
        finally:
            self.saved, self._is_deferring = before, False

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except StoreFailure as failure:
            if not self._is_failing:
                self.notices.append(f"This match is not being saved: {failure}. You can play on.")
            self._is_failing = True
        else:
            if self._is_failing:
                self.notices.append("The match is being saved again.")
            self._is_failing = False
