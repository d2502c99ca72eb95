"""The bots at a table, and their turns."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from threading import Lock, Thread

from cardtable.bots.levels import LEVELS, SEARCH, SEARCHER, warm_up
from cardtable.cards import Card
from cardtable.hearts.player import Player
from cardtable.hearts.view import View
from cardtable.seats import HUMAN, BotFailure, close_player, is_outside, make_player

STAND_IN = "hard"
"""The level that takes over from an absent person, and from an outside bot."""


class Bots:
    """A player for each seat that needs one. `samples` and `timeout` are as for `make_player`."""

    def __init__(self, samples: int | None = None, timeout: float | None = None) -> None:
        self.samples = samples
        self.timeout = timeout
        self._players: dict[tuple[int, str], Player] = {}
        self._making = Lock()

    def prepare(self, seats: Iterable[str]) -> None:
        """Start outside bots now, so that a wrong name is found early, and warm up the levels."""
        try:
            for seat, who in enumerate(seats):
                if who == SEARCHER:
                    SEARCH.load()
                elif who in LEVELS:
                    _warm_up_once(who)
                elif who != HUMAN:
                    self.player(seat, who)
        except BaseException:
            self.close()
            raise

    def player(self, seat: int, who: str) -> Player:
        """The bot `who` for this seat, made when it is first asked for."""
        with self._making:
            if (seat, who) not in self._players:
                made = make_player(who, samples=self.samples, timeout=self.timeout)
                self._players[seat, who] = made
            return self._players[seat, who]

    def dismiss(self, seat: int, who: str) -> None:
        """End one bot, and its process if it has one."""
        if player := self._players.pop((seat, who), None):
            close_player(player)

    def close(self) -> None:
        """End every bot."""
        for seat, who in list(self._players):
            self.dismiss(seat, who)


@dataclass(frozen=True)
class BotMove:
    """What a bot chose on seeing `view`: three cards to pass, or one to play."""

    view: View
    cards: tuple[Card, ...]
    fault: BotFailure | None = None
    """What the seat's outside bot did wrong, if the stand-in had to choose for it."""


@dataclass(frozen=True)
class BotTurn:
    """A question for the bot `who`, which sits at `view.seat`."""

    view: View
    who: str
    bots: Bots

    @property
    def needs_search(self) -> bool:
        """Whether to `SEARCH.wait` first. Without that, the bot may compile it unannounced."""
        return self.who == SEARCHER and len(self.view.legal) > 1

    def think(self) -> BotMove:
        """Choose. This may take a while and may run on any thread: it leaves the table alone."""
        try:
            return BotMove(self.view, self._ask(self.who))
        except BotFailure as fault:
            self.bots.dismiss(self.view.seat, self.who)
            return BotMove(self.view, self._ask(STAND_IN), fault)

    def _ask(self, who: str) -> tuple[Card, ...]:
        view = self.view
        if len(view.legal) == 1 and not is_outside(who):
            return view.legal
        player = self.bots.player(view.seat, who)
        return (
            tuple(player.choose_pass(view)) if view.ask == "pass" else (player.choose_card(view),)
        )


@cache
def _warm_up_once(level: str) -> None:
    def warm_up_quietly() -> None:
        with suppress(Exception):  # The first move meets the same fault, and reports it.
            warm_up(level)

    Thread(target=warm_up_quietly, name=f"warm up {level}", daemon=True).start()
