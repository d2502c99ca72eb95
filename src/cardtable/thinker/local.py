"""Thinking in the caller's own process."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from threading import Thread, Timer
from typing import TYPE_CHECKING, Self

from cardtable.bots.levels import LEVELS, SEARCH, SEARCHER, warm_up
from cardtable.cards import Card, display_order
from cardtable.hearts import View
from cardtable.hearts.player import Player
from cardtable.seats import HUMAN, BotFailure, close_player, is_outside, make_player
from cardtable.thinker.answers import Advice, BotMove, warning

if TYPE_CHECKING:
    from cardtable.coach.decisions import Decision
    from cardtable.coach.verdict import Verdict

STAND_IN = "hard"
"""The level that takes over from an absent person, and from an outside bot."""
COACH_DELAY = 1.0
"""Seconds into a sitting at which the coach starts to load, clear of the first prompt."""
QUICK_REASON = (
    f"It is what the {STAND_IN} level would do. "
    "This is a quick hint, with no search: the coach is still compiling."
)

log = logging.getLogger(__name__)


class Thinker:
    """The bots and the coach of one table. `samples` and `timeout` are as for `make_player`.

    A call that has to wait for the compiler first has `say` tell why.
    """

    def __init__(self, samples: int | None = None, timeout: float | None = None) -> None:
        self.say: Callable[[str], object] = log.info
        self._samples = samples
        self._timeout = timeout
        self._players: dict[tuple[int, str], Player] = {}

    def prepare(self, seats: Iterable[str]) -> None:
        """Start outside bots now, so that a wrong name is found early, and warm up the levels."""
        for seat, who in enumerate(seats):
            if who == SEARCHER:
                SEARCH.load()
            elif who in LEVELS:
                _warm_up_once(who)
            elif who != HUMAN:
                self._player(seat, who)

    def prepare_coach(self, *, is_awaited: bool) -> None:
        """Start the compiler if it has yet to run, and soon load a coach that `is_awaited`."""
        SEARCH.start()
        if is_awaited:
            timer = Timer(COACH_DELAY, self.prepare, [[STAND_IN, SEARCHER]])
            timer.daemon = True
            timer.start()

    def is_ready(self) -> bool:
        """Whether the search can begin with no wait for the compiler."""
        return SEARCH.is_ready()

    def wait(self) -> None:
        """Return once it can."""
        SEARCH.wait(self.say)

    def move(self, view: View, who: str) -> BotMove:
        """The choice of the bot `who`. If that is an outside bot and fails, the stand-in's."""
        if needs_search(view, who):
            self.wait()
        try:
            return BotMove(view, self._ask(view, who))
        except BotFailure as fault:
            close_player(self._players.pop((view.seat, who)))
            return BotMove(view, self._ask(view, STAND_IN), fault)

    def hint(self, view: View, instead: Sequence[Card] = ()) -> Advice:
        """The best hint that needs no wait for the compiler. `instead` asks why not that choice."""
        from cardtable import coach

        if not self.is_ready():
            cards = sorted(self._ask(view, STAND_IN), key=display_order)
            return Advice([(tuple(cards), None)], QUICK_REASON)
        hint = coach.hint(view, instead)
        return Advice([(each.cards, each.points) for each in hint.options], hint.reason)

    def check(self, decision: Decision) -> str | None:
        """The tutor's warning against a choice, if it has one."""
        return warning(*self.review([decision])) if len(decision.view.legal) > 1 else None

    def review(self, decisions: Sequence[Decision]) -> list[Verdict]:
        """The verdict on each decision."""
        from cardtable.coach.mistakes import verdicts

        self.wait()
        return list(verdicts(decisions))

    def close(self) -> None:
        """End every bot, and its process if it has one."""
        while self._players:
            close_player(self._players.popitem()[1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _ask(self, view: View, who: str) -> tuple[Card, ...]:
        if len(view.legal) == 1 and not is_outside(who):
            return view.legal
        player = self._player(view.seat, who)
        if view.ask == "pass":
            return tuple(player.choose_pass(view))
        return (player.choose_card(view),)

    def _player(self, seat: int, who: str) -> Player:
        if (seat, who) not in self._players:
            self._players[seat, who] = make_player(
                who, samples=self._samples, timeout=self._timeout
            )
        return self._players[seat, who]


def needs_search(view: View, who: str) -> bool:
    """Whether this move will take long enough to be noticed."""
    return who == SEARCHER and len(view.legal) > 1


@cache
def _warm_up_once(level: str) -> None:
    def warm_up_quietly() -> None:
        with suppress(Exception):  # The first move meets the same fault, and reports it.
            warm_up(level)

    Thread(target=warm_up_quietly, name=f"warm up {level}", daemon=True).start()
