"""Reviewing finished deals for the store: at once, or in the background of play."""

import logging
import os
from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue
from threading import Thread

from cardtable.coach.decisions import Decision, decisions_in, kind_of
from cardtable.coach.verdict import Verdict
from cardtable.errors import BadInput, Failure
from cardtable.hearts.match import MatchState, last_line
from cardtable.runtime.kernels.precompile import SWITCH
from cardtable.store import SavedMatch, Store
from cardtable.store.reviews import DealReview, Loss
from cardtable.thinker.pool import ThinkerPool

Review = Callable[[Sequence[Decision]], list[Verdict]]

log = logging.getLogger(__name__)


def played_deal(
    store: Store, saved: SavedMatch, person: str, number: int
) -> tuple[MatchState, int]:
    """A finished deal of a person's, and the seat that they had in it."""
    deal = store.deals.one(saved, number)
    if (seat := deal.seat_of(person)) is None:
        raise BadInput(f"you did not play deal {number}")
    return deal.replayed(saved.match.rules), seat


def review_next(store: Store, person: str, review: Review) -> bool:
    """Review and store one of a person's deals that is waiting. Whether there was one."""
    if not (waiting := store.reviews.waiting(person)):
        return False
    match_id, number = waiting[0]
    match, seat = played_deal(store, store.load(match_id, person), person, number)
    store.reviews.add(person, _summed_up(match_id, match, seat, review(decisions_in(match, seat))))
    return True


class Analyst:
    """Works through people's waiting deals in turn, whenever the `thinker` has time."""

    def __init__(self, store: Store, thinker: ThinkerPool) -> None:
        self._store = store
        self._thinker = thinker
        self._people: SimpleQueue[str | None] = SimpleQueue()
        self._queued: set[str] = set()
        self._thread = Thread(target=self._work, name="analyst", daemon=True)

    def wake(self, person: str, *, is_awaited: bool = False) -> None:
        """See to this person's deals. Unless they are awaited, background work may be off."""
        if is_awaited or os.environ.get(SWITCH) != "0":
            self._enqueue(person)
            if self._thread.ident is None:
                self._thread.start()

    def close(self) -> None:
        """Stop, and end the thinker. What is left is done some other time."""
        self._queued.clear()
        self._people.put(None)
        self._thinker.close()

    def _enqueue(self, person: str) -> None:
        if person not in self._queued:
            self._queued.add(person)
            self._people.put(person)

    def _work(self) -> None:
        while (person := self._people.get()) in self._queued:
            self._queued.discard(person)
            review = partial(self._thinker.review_in_background, person)
            try:
                if review_next(self._store, person, review):
                    self._enqueue(person)
            except (BadInput, Failure) as error:
                log.info("a deal was not reviewed: %s", error)


def _summed_up(match_id: int, match: MatchState, seat: int, judged: list[Verdict]) -> DealReview:
    from cardtable.engine.scoring import sides, value  # These load NumPy.
    from cardtable.engine.state import empty_state
    from cardtable.model.points import unit

    state, scores = empty_state(match.rules, match.players), last_line(match).scores
    result = scores[seat] - sum(scores) / match.players
    dealt = judged[0].best.points - value(state, state.pack) / sides(state) if judged else result
    losses = [
        Loss(at, kind_of(each.view), each.loss, *each.themes[:1])
        for at, each in enumerate(judged)
        if each.loss
    ]
    return DealReview(match_id, match.deal_number, unit(state), dealt, result, losses)
