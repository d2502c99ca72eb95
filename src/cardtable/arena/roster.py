"""The bots that a worker keeps from chunk to chunk, one in each seat."""

from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock, get_ident
from time import perf_counter

from threadpoolctl import threadpool_limits

from cardtable.arena.contest import Contest
from cardtable.arena.tally import Side
from cardtable.bots.levels import warm_up
from cardtable.cards import Card
from cardtable.hearts import View
from cardtable.hearts.player import Player
from cardtable.seats import Bot, close_player, make_player
from cardtable.seats.outside import OutsideBot


class Entrant:
    """A bot in one seat, with a stopwatch."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._has_started = False

    def can_play_many(self) -> bool:
        """Whether it can be at many tables at once. A level can, for it remembers nothing."""
        return not isinstance(self.player, OutsideBot) or self.player.can_play_many()

    @property
    def remembers(self) -> bool:
        """Whether it is a Python bot that may have changed since it was loaded."""
        return isinstance(self.player, OutsideBot) and self.player.remembers

    def forget(self) -> None:
        """Have it loaded afresh if it `remembers`."""
        if isinstance(self.player, OutsideBot) and self.remembers:
            self.player.forget()
            self._has_started = False

    def choose(self, views: Sequence[View], side: Side) -> list[Sequence[Card]]:
        """Its cards for each view. The time goes to `side`."""
        began = perf_counter()
        if choose_all := getattr(self.player, "choose_all", None):
            choices: list[Sequence[Card]] = choose_all(views)
        else:
            choices = list(map(self._level_choice, views))
        if real_choices := sum(len(view.legal) > 1 for view in views):
            if self._has_started:
                side.seconds += perf_counter() - began
                side.timed_moves += real_choices
            self._has_started = True
        return choices

    def _level_choice(self, view: View) -> Sequence[Card]:
        if view.ask == "pass":
            return self.player.choose_pass(view)
        return view.legal if len(view.legal) == 1 else [self.player.choose_card(view)]


class Dismissed(Exception):
    """The run has ended, and its bots with it."""


class Roster:
    """One thread's bots for one run. Outside ones start in `folder`, if this machine has it."""

    def __init__(self, folder: Path, quiet: bool) -> None:
        self._folder = folder if folder.is_dir() else None
        self._quiet = quiet
        self._entrants: dict[str, list[Entrant]] = {}
        self._is_dismissed = False
        self._lock = Lock()

    def entrants(self, bot: Bot, contest: Contest) -> list[Entrant]:
        """The bot in each seat, started if need be."""
        if bot.key not in self._entrants and not bot.is_outside:
            warm_up(bot.seat)
            threadpool_limits(1)
        with self._lock:
            if self._is_dismissed:
                raise Dismissed
            seated = self._entrants.setdefault(bot.key, [])
            while len(seated) < contest.players:
                player = make_player(
                    bot,
                    samples=contest.samples,
                    timeout=contest.bot_timeout,
                    folder=self._folder,
                    wait=False,
                    quiet=self._quiet,
                )
                seated.append(Entrant(player))
            return seated

    def running(self, bots: Iterable[Bot]) -> list[Entrant]:
        """The seats of those of these bots that have been started."""
        return [entrant for bot in bots for entrant in self._entrants.get(bot.key, ())]

    def forget(self, bots: Iterable[Bot]) -> None:
        """Have those of these bots that remember loaded afresh."""
        for entrant in self.running(bots):
            entrant.forget()

    def keep_only(self, keys: Collection[str]) -> None:
        """End every bot whose key is not among `keys`, even one that is thinking."""
        with self._lock:
            leaving = [self._entrants.pop(key) for key in self._entrants.keys() - keys]
            players = [entrant.player for seated in leaving for entrant in seated]
            with ThreadPoolExecutor(len(players) or 1) as together:
                together.map(close_player, players)

    def end(self, bots: Iterable[Bot]) -> None:
        """End these bots. They start afresh if they are needed again."""
        self.keep_only(self._entrants.keys() - {bot.key for bot in bots})

    def dismiss(self) -> None:
        """End every bot, and start no more."""
        self._is_dismissed = True
        self.keep_only(())


_rosters: dict[str, dict[int, Roster]] = {}
"""By run, and then by thread: a Dask worker may serve several of each at once."""
_dismissed: set[str] = set()
_lock = Lock()


def roster_for(run: str, folder: Path, quiet: bool) -> Roster:
    """This thread's roster for `run`."""
    with _lock:
        if run in _dismissed:
            raise Dismissed
        return _rosters.setdefault(run, {}).setdefault(get_ident(), Roster(folder, quiet))


def dismiss(run: str) -> None:
    """End every bot that this process has for `run`."""
    with _lock:
        _dismissed.add(run)
        rosters = _rosters.pop(run, {}).values()
    with ThreadPoolExecutor(len(rosters) or 1) as together:
        together.map(Roster.dismiss, rosters)
