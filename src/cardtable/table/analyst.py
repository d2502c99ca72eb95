"""Reviewing finished deals for the store: at once, or in the background of play."""

import logging
import os
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread

from cardtable.bots.levels import SEARCH
from cardtable.errors import BadInput, Failure
from cardtable.hearts import Match
from cardtable.runtime.fanout.local import ProcessPool
from cardtable.runtime.precompile import SWITCH
from cardtable.runtime.priority import at_niceness
from cardtable.store import Store
from cardtable.store.reviews import DealReview, Loss

LOWEST_PRIORITY = 19

Job = Callable[[int | None], DealReview]
"""Makes a review on so many threads, or on one for each core."""

log = logging.getLogger(__name__)


def review_next(
    store: Store, person: str, run: Callable[[Job], DealReview] = lambda job: job(None)
) -> bool:
    """Review and store one of a person's deals that is waiting. Whether there was one."""
    if not (waiting := store.reviews.next_waiting(person)):
        return False
    saved, number, as_stored = waiting
    seat = saved.seat_of(person)
    assert saved.id is not None and seat is not None
    store.reviews.add(person, run(partial(_review, saved.id, saved.match, seat, number)), as_stored)
    return True


class Analyst:
    """Works through people's waiting deals in turn, in a process that gives way to all others."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._people: SimpleQueue[str | None] = SimpleQueue()
        self._queued: set[str] = set()
        self._pool = ProcessPool(1, None)
        self._thread = Thread(target=self._work, name="analyst", daemon=True)
        self._is_closed = False

    def wake(self, person: str, *, is_awaited: bool = False) -> None:
        """See to this person's deals. Unless they are awaited, background work may be off."""
        if is_awaited or os.environ.get(SWITCH) != "0":
            self._enqueue(person)
            if self._thread.ident is None:
                self._thread.start()

    def close(self) -> None:
        """Stop, even in the middle of a deal. What is left is done some other time."""
        self._is_closed = True
        self._people.put(None)
        self._pool.close()

    def _enqueue(self, person: str) -> None:
        if person not in self._queued:
            self._queued.add(person)
            self._people.put(person)

    def _work(self) -> None:
        while (person := self._people.get()) is not None:
            self._queued.discard(person)
            try:
                if review_next(self._store, person, self._in_worker):
                    self._enqueue(person)
            except (BadInput, Failure) as error:
                log.info("a deal was not reviewed: %s", error)

    def _in_worker(self, job: Job) -> DealReview:
        if self._is_closed:
            raise Failure("the analyst has stopped")
        giving_way = partial(at_niceness, LOWEST_PRIORITY)
        try:
            review: DealReview = self._pool.submit(
                giving_way, partial(_on_one_thread, job)
            ).result()
        except Failure:  # The worker has died.
            self._pool.close()
            self._pool = ProcessPool(1, None)
            raise
        return review


def _on_one_thread(job: Job) -> DealReview:
    SEARCH.wait(log.info)
    return job(1)


def _review(match_id: int, match: Match, seat: int, number: int, jobs: int | None) -> DealReview:
    from cardtable.coach.decisions import decisions, kind_of
    from cardtable.coach.mistakes import verdicts
    from cardtable.engine.scoring import sides, value
    from cardtable.engine.state import empty_state
    from cardtable.model.points import unit

    asked = list(decisions(match.deals, seat, number, match.starting_totals))
    judged, state = list(verdicts(asked, jobs=jobs)), empty_state(match.rules, match.players)
    scores = match.sheet[number - 1].scores
    result = scores[seat] - sum(scores) / match.players
    dealt = judged[0].best.points - value(state, state.pack) / sides(state) if judged else result
    losses = [
        Loss(at, kind_of(each.view), each.loss) for at, each in enumerate(judged) if each.loss
    ]
    return DealReview(match_id, number, unit(state), dealt, result, losses)
