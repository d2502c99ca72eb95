"""The table that the terminal and the browser draw, and hand moves to."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

from cardtable.errors import BadInput, quote
from cardtable.hearts import Match, View
from cardtable.hearts.match import MatchState
from cardtable.seats import is_outside
from cardtable.store import SavedMatch, Store, StoreFailure
from cardtable.table import rewind, seating
from cardtable.table.draft import Draft
from cardtable.thinker import STAND_IN


class Table:
    """The match as it was last committed. It changes in one way: draft, commit, adopt.

        draft = table.draft()
        draft.play(seat, card)
        table.adopt(draft, store.commit(draft.change).result())

    `changing` does all three. A table never waits for a player: a face draws it, asks its people
    and its thinker, and hands over their moves. `Conflict` means that another process has moved.
    """

    def __init__(
        self, saved: SavedMatch, store: Store | None = None, *, is_new: bool = True
    ) -> None:
        self.saved = saved
        self.store = store if saved.people else None
        self._stored = None if is_new else saved
        """What the store has, or has queued. `saved` may have other seats until the next move."""
        self._notices: list[str] = []
        self._was_failing = False

    @classmethod
    def start(
        cls,
        match: Match,
        seats: Sequence[str],
        store: Store | None = None,
        *,
        assisted: bool = False,
    ) -> Self:
        """A table for a new match. It is saved if there is a `store` and a person."""
        if len(seats) != match.players:
            raise BadInput(f"there are {len(seats)} seats for {match.players} players")
        return cls(SavedMatch.of(match, seats, assisted=assisted), store).opened()

    @classmethod
    def resume(cls, store: Store, saved: SavedMatch, seats: Sequence[str] = ()) -> Self:
        """A stored match where it was left, even a finished one.

        Nothing that was stored is ever run: outside bots give way, unless `seats` names them again.
        """
        table = cls(saved, store, is_new=False)
        if saved.match.is_over:
            return table
        if seats:
            table.saved = seating.reseated(saved, seats)
        else:
            table._replace_outside_bots()
        return table

    def draft(self) -> Draft:
        """A copy of the match to make changes to."""
        return Draft(self._stored, self.saved)

    def adopt(self, draft: Draft, committed: SavedMatch) -> None:
        """Go on from a draft that has been committed."""
        self.saved = self._stored = committed
        self._notices += draft.notices

    @contextmanager
    def changing(self) -> Iterator[Draft]:
        """A draft that is committed and adopted when the block ends, unless that raises."""
        yield (draft := self.draft())
        if change := draft.change:
            self.adopt(draft, self.store.commit(change).result() if self.store else change.after)

    def opened(self) -> Self:
        """This table, once its new match has been committed."""
        with self.changing():
            return self

    def play_again(self, number: int | None = None) -> Self:
        """A table of its own for finished deal `number` (from 1; by default the last)."""
        number = self.saved.finished_count if number is None else number
        deal = (self.store or Store()).deals.one(self.saved, number)
        return type(self)(rewind.practice(self.saved, deal), self.store).opened()

    def whole(self) -> Match:
        """The match with all its deals."""
        return (self.store or Store()).deals.whole(self.saved)

    def close(self) -> None:
        """Try once more to save a match that could not be saved, and learn its id."""
        with suppress(StoreFailure):
            if self.store:
                self.store.writer.flush()
                if self.saved.id is None:
                    self.saved = self.store.at_address(self.saved.address) or self.saved

    @property
    def match(self) -> MatchState:
        """The match now, to read and not to change."""
        return self.saved.match

    @property
    def is_saved(self) -> bool:
        """Whether resuming would come back to this very position."""
        return self.store is not None and self.store.is_saved(self.saved)

    def view(self, seat: int) -> View:
        """What `seat` may know."""
        return self.match.view(seat)

    def take_notices(self) -> list[str]:
        """The sentences that the host should be told, each given once. They may name files."""
        notices, self._notices = self._notices, []
        failure = self.store.writer.failure if self.store and not self.is_saved else None
        if failure and not self._was_failing:
            notices.append(f"This match is not being saved: {failure}. You can play on.")
        elif self._was_failing and not failure:
            notices.append("The match is being saved again.")
        self._was_failing = bool(failure)
        return notices

    def _replace_outside_bots(self) -> None:
        for seat, who in enumerate(self.saved.seats):
            if is_outside(who):
                seats = seating.with_seat(self.saved.seats, seat, STAND_IN)
                self.saved = seating.reseated(self.saved, seats)
                self._notices.append(
                    f"{STAND_IN} takes HAND {seat + 1} from the outside bot {quote(who, 80)}. "
                    "To bring that bot back, resume with --seats."
                )
