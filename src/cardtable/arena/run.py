"""A run of the arena: it hands out the rounds in chunks, and adds up the reports in order."""

from collections.abc import Callable, Iterator

from cardtable.arena.contest import MAX_ROUNDS, Contest, seed_or_fresh
from cardtable.arena.play import BLOCK_DEALS, Chunk, Fault, Report, Stretch
from cardtable.arena.tally import Result, Tally
from cardtable.arena.workers import LogPath, Workers, is_long
from cardtable.errors import BadInput, check_range
from cardtable.hearts import Rules
from cardtable.hearts.rules import as_rules
from cardtable.runtime.arguments import check_callback, plain_int
from cardtable.seats import BotFailure, BotLike, read_bot

DEFAULT_DEALS = 1000
CHUNK_SECONDS = 0.2
MAX_CHUNK = 500
DEALS_A_MATCH = 10


def compare(
    first: BotLike,
    second: BotLike,
    *,
    deals: int | None = None,
    matches: int | None = None,
    players: int = 4,
    rules: Rules | str = "house",
    seed: int | None = None,
    solo: bool = False,
    start: int = 1,
    samples: int | None = None,
    bot_timeout: float | None = None,
    log: LogPath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Measure the bot `first` against `second`, over paired `deals` (1,000) or `matches`.

    A bot is a seat's name or a `Player` class, and the keywords are the flags of
    `cardtable arena`. `progress` is called with the result so far. Bad arguments raise a
    `ValueError`, and a bot's fault a `RuntimeError` that says how to replay it.
    """
    contest = Contest(
        bots=(read_bot(first, "first"), read_bot(second, "second")),
        rules=as_rules(rules),
        players=plain_int(players),
        whole_matches=matches is not None,
        solo=bool(solo),
        seed=seed_or_fresh(seed),
        samples=plain_int(samples),
        bot_timeout=bot_timeout,
    )
    numbers = _round_numbers(plain_int(deals), plain_int(matches), plain_int(start))
    long = is_long(contest.bots, len(numbers) * (DEALS_A_MATCH if contest.whole_matches else 1))
    chunks = _Chunks(contest, numbers, at_once=long)
    check_callback("progress", progress)
    workers, tally = Workers(log, jobs, cluster), Tally()
    with workers.logging() as write:
        while tally.rounds < len(numbers):
            with workers.playing(chunks, long) as reports:
                for report in reports:
                    if report.remembers and not chunks.are_blocks:
                        chunks.go_on_in_blocks(tally.rounds)
                        break
                    write(report.log)
                    if report.fault:
                        raise _exception(report.fault)
                    tally.add(report.tally)
                    chunks.keep_pace_with(report)
                    if progress:
                        progress(tally.result(contest))
    return tally.result(contest)


def _exception(fault: Fault) -> Exception:
    """Its notes are the bot's traceback and its position."""
    if isinstance(fault.error, BadInput):
        return fault.error
    failure = BotFailure(str(fault))
    for note in filter(None, (fault.traceback, fault.view)):
        failure.add_note(str(note))
    return failure


def _round_numbers(deals: int | None, matches: int | None, start: int) -> range:
    if matches is None:
        name, count = "deals", DEFAULT_DEALS if deals is None else deals
    elif deals is None:
        name, count = "matches", matches
    else:
        raise BadInput("give a number of deals or a number of matches, not both")
    check_range(f"the number of {name}", count, 1, MAX_ROUNDS)
    check_range("the start", start, 1, MAX_ROUNDS)
    return range(start, start + count)


class _Chunks:
    """The rounds in pieces that take about `CHUNK_SECONDS`, however slow the bots are.

    Where a piece begins matters to a bot that remembers, so then they are fixed blocks.
    """

    def __init__(self, contest: Contest, numbers: range, at_once: bool) -> None:
        self._contest, self._at_once = contest, at_once
        self._numbers, self._done = numbers, 0
        self._size, self.are_blocks = 1, False

    def __iter__(self) -> Iterator[Chunk]:
        block = BLOCK_DEALS // (DEALS_A_MATCH if self._contest.whole_matches else 1)
        while left := self._numbers[self._done :]:
            numbers = left[: block - self._done % block if self.are_blocks else self._size]
            self._done += len(numbers)
            stretch = Stretch(self._contest, numbers, self._at_once)
            yield Chunk([stretch], {bot.key for bot in self._contest.bots})

    def go_on_in_blocks(self, done: int) -> None:
        """Go back to where so many rounds, which left no memory, had been played."""
        self._done, self.are_blocks = done, True

    def keep_pace_with(self, report: Report) -> None:
        fitting = int(CHUNK_SECONDS * report.tally.rounds / report.seconds)
        self._size = max(1, min(fitting, MAX_CHUNK))
