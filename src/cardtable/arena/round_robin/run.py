"""A run of a tournament: a trial for each entry, and then the pairings."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from math import ceil, comb

from cardtable.arena.contest import FIRST, MAX_ROUNDS, Contest, seed_or_fresh
from cardtable.arena.play import Chunk, Fault, Report, Stretch
from cardtable.arena.round_robin.entries import MAX_ENTRIES, read_entries
from cardtable.arena.round_robin.results import Pairing, Skipped, Standing, Tournament
from cardtable.arena.round_robin.schedule import chunks
from cardtable.arena.tally import Side, Tally
from cardtable.arena.workers import LogPath, Workers, is_long
from cardtable.errors import check_range
from cardtable.hearts import Rules
from cardtable.hearts.rules import as_rules
from cardtable.runtime.arguments import check_callback, plain_int
from cardtable.runtime.version import this_version
from cardtable.seats import Bot, BotLike, read_bot

DEALS_AN_ENTRY = 1200
"""By default, the pairings have as many deals as give each entry these."""
MAX_DEALS = MAX_ROUNDS // MAX_ENTRIES
TRIAL = range(1, 4)
"""The deals of a trial. More than one, to find a bot that trips over its memory of the last."""
REFEREE_SECONDS = 0.005
"""About what a paired deal takes, apart from the bots."""


def tournament(
    entries: Iterable[BotLike] | LogPath,
    *,
    deals: int | None = None,
    players: int = 4,
    rules: Rules | str = "house",
    seed: int | None = None,
    samples: int | None = None,
    bot_timeout: float | None = None,
    log: LogPath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[Tournament], object] | None = None,
) -> Tournament:
    """Rank `entries`, each of which meets every other over so many paired `deals`.

    An entry is a seat's name, a folder or a zip of submissions, or a `Player` class. It runs with
    your rights, and a fault disqualifies it. The keywords are the flags of `cardtable tournament`,
    and `progress` is called with the result so far. Bad arguments raise a `ValueError`.
    """
    (bots, skipped), sparring_partner = read_entries(entries), read_bot("random")
    usual = Contest(
        bots=(sparring_partner, sparring_partner),
        rules=as_rules(rules),
        players=plain_int(players),
        whole_matches=False,
        solo=False,
        seed=seed_or_fresh(seed),
        samples=plain_int(samples),
        bot_timeout=bot_timeout,
    )
    trials = [replace(usual, bots=(bot, sparring_partner)) for bot in bots]
    if deals is not None:
        check_range("the number of deals", plain_int(deals), 1, MAX_DEALS)
    check_callback("progress", progress)
    workers, book = Workers(log, jobs, cluster), _Book(bots, skipped, usual, plain_int(deals))
    long = is_long(bots, book.deals * (len(bots) - 1))
    with workers.logging() as write:
        with workers.playing(map(_trial, trials), long, is_tournament=True) as reports:
            for trial, report in zip(trials, reports, strict=True):
                book.enter_trial(trial, report)
                if progress:
                    progress(book.result())
        schedule = chunks(book.remaining, book.deals, book.contest_of, book.seconds_a_deal)
        with workers.playing(schedule, long, is_tournament=True) as reports:
            for report in filter(book.counts, reports):
                write(report.log)
                book.enter(report)
                if progress:
                    progress(book.result())
    return book.result()


def _trial(trial: Contest) -> Chunk:
    return Chunk([Stretch(trial, TRIAL)], {bot.key for bot in trial.bots})


class _Book:
    """The results so far, and who is still in. Reports must come in the schedule's order."""

    def __init__(
        self, bots: list[Bot], skipped: list[Skipped], usual: Contest, deals: int | None
    ) -> None:
        self._skipped = tuple(skipped)
        self._bots, self._usual, self._deals = bots, usual, deals
        self._faults: dict[str, Fault] = {}
        self._failed_trials = 0
        self._seconds_a_deal: dict[str, float] = {}
        self._tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
        self._pairings: dict[tuple[str, str], Pairing] = {}
        self._sides: dict[str, Side] = defaultdict(Side)
        """Each entry's totals in those pairings."""

    @property
    def remaining(self) -> list[Bot]:
        return [bot for bot in self._bots if bot.name not in self._faults]

    @property
    def deals(self) -> int:
        opponents = max(len(self._bots) - self._failed_trials - 1, 1)
        return self._deals or ceil(DEALS_AN_ENTRY / opponents)

    def contest_of(self, first: Bot, second: Bot) -> Contest | None:
        if first.name in self._faults or second.name in self._faults:
            return None
        return replace(self._usual, bots=(first, second))

    def seconds_a_deal(self, contest: Contest) -> float:
        return REFEREE_SECONDS + sum(self._seconds_a_deal[name] for name in contest.names)

    def counts(self, report: Report) -> bool:
        """Whether both entries are still in. If not, it is by chance that they played at all."""
        return self._faults.keys().isdisjoint(report.names)

    def enter_trial(self, trial: Contest, report: Report) -> None:
        name = trial.names[FIRST]
        self._seconds_a_deal[name] = report.tally.sides[FIRST].seconds / len(TRIAL)
        if report.fault:
            self._faults[name] = report.fault
            self._failed_trials += 1

    def enter(self, report: Report) -> None:
        if report.fault:
            self._faults[report.names[report.fault.side]] = report.fault
            self._pairings = {
                names: pairing
                for names, pairing in self._pairings.items()
                if self._faults.keys().isdisjoint(names)
            }
            self._sides.clear()
            for names in self._pairings:
                self._add_sides(names, self._tallies[names])
            return
        self._add_sides(report.names, report.tally)
        tally, (first, second) = self._tallies[report.names], report.names
        tally.add(report.tally)
        self._pairings[report.names] = Pairing(
            first=first, second=second, deals=tally.rounds, margin=tally.mean, ci95=tally.ci95
        )

    def result(self) -> Tournament:
        from cardtable.arena.round_robin.ranking import rank  # Workers can do without NumPy.

        names, pairings = [bot.name for bot in self.remaining], tuple(self._pairings.values())
        out = [
            Standing(
                name=name,
                fault=str(fault),
                replay=fault.replay,
                traceback=fault.traceback,
                position=fault.view,
            )
            for name, fault in self._faults.items()
        ]
        planned = self.deals * comb(len(names), 2)
        return Tournament(
            standings=(*map(self._with_shares, rank(names, pairings)), *out),
            pairings=pairings,
            deals=self.deals,
            seed=self._usual.seed,
            done=sum(pairing.deals for pairing in pairings) / planned if planned else 1.0,
            skipped=self._skipped,
            rules=self._usual.rules,
            players=self._usual.players,
            version=this_version(),
        )

    def _add_sides(self, names: tuple[str, str], tally: Tally) -> None:
        for name, side in zip(names, tally.sides, strict=True):
            self._sides[name].add(side)

    def _with_shares(self, standing: Standing) -> Standing:
        if not (side := self._sides.get(standing.name)):
            return standing
        return replace(
            standing,
            queens=side.queens / side.hands,
            moons_shot=side.moons / side.hands,
            moons_allowed=side.moons_allowed / side.hands,
        )
