"""The bots that a worker keeps from chunk to chunk, one for each side in each seat."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock, get_ident
from time import perf_counter
from typing import TypeVar

from threadpoolctl import threadpool_limits

from cardtable.arena.contest import Contest
from cardtable.arena.tally import Side
from cardtable.bots.levels import warm_up
from cardtable.cards import Card
from cardtable.hearts import View
from cardtable.hearts.player import Player
from cardtable.seats import close_player, is_outside, make_player

Choice = TypeVar("Choice")


class Entrant:
    """A bot in one seat, with a stopwatch."""

    def __init__(self, player: Player, *, is_ours: bool) -> None:
        self.player = player
        self._is_ours = is_ours
        self._has_started = False

    def choose_pass(self, view: View, side: Side) -> list[Card]:
        return list(self._timed(self.player.choose_pass, view, side))

    def choose_card(self, view: View, side: Side) -> Card:
        if self._is_ours and len(view.legal) == 1:
            return view.legal[0]
        return self._timed(self.player.choose_card, view, side)

    def _timed(self, choose: Callable[[View], Choice], view: View, side: Side) -> Choice:
        began = perf_counter()
        choice = choose(view)
        if self._has_started and len(view.legal) > 1:
            side.seconds += perf_counter() - began
            side.timed_moves += 1
        self._has_started = True
        return choice


Roster = dict[tuple[int, int], Entrant]
"""Entrants by side and seat."""

_rosters: dict[str, dict[int, Roster]] = {}
"""By run, and then by thread: a Dask worker may serve several of each at once."""
_dismissed: set[str] = set()
_lock = Lock()


def roster_for(run: str, contest: Contest, folder: Path) -> Roster | None:
    """This thread's bots for `run`, started if need be; `None` if the run has ended."""
    if get_ident() not in _rosters.get(run, {}):
        _prepare_levels(contest)
    with _lock:
        if run in _dismissed:
            return None
        roster = _rosters.setdefault(run, {}).setdefault(get_ident(), {})
        _fill(roster, contest, folder if folder.is_dir() else None)
        return roster


def dismiss(run: str) -> None:
    """End every bot that this process has for `run`, even one that is thinking."""
    with _lock:
        _dismissed.add(run)
        rosters = _rosters.pop(run, {}).values()
    players = [entrant.player for roster in rosters for entrant in roster.values()]
    with ThreadPoolExecutor(len(players) or 1) as together:
        together.map(close_player, players)


def _prepare_levels(contest: Contest) -> None:
    for bot in contest.bots:
        if not is_outside(bot):
            warm_up(bot)
    threadpool_limits(1)


def _fill(roster: Roster, contest: Contest, folder: Path | None) -> None:
    for side, bot in enumerate(contest.bots):
        for seat in range(contest.players):
            if (side, seat) not in roster:
                player = make_player(
                    bot,
                    samples=contest.samples,
                    timeout=contest.bot_timeout,
                    folder=folder,
                    wait=False,
                )
                roster[side, seat] = Entrant(player, is_ours=not is_outside(bot))
