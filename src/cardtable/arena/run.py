"""A run of the arena: it hands out the rounds in chunks, and adds up the reports in order."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from os import PathLike
from pathlib import Path

from cardtable.arena.contest import Contest
from cardtable.arena.play import Job, Report, play_chunk
from cardtable.arena.roster import dismiss
from cardtable.arena.tally import Result, Tally
from cardtable.errors import BadInput, check_range, trying_to
from cardtable.hearts import Rules
from cardtable.runtime.fanout import check_workers, fan_out
from cardtable.seats import parse_seat

DEFAULT_DEALS = 1000
MAX_ROUNDS = 10**10
FRESH_SEED_BITS = 48
"""Too many seeds for a bot to search for its cards, yet exact in any program's JSON."""
CHUNK_SECONDS = 0.2
MAX_CHUNK = 100


def compare(
    first: str,
    second: str,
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
    log: str | PathLike[str] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[Result], object] | None = None,
) -> Result:
    """Measure the bot `first` against `second`, over paired `deals` (1,000) or `matches`.

    A bot is a level, `py:module:Name` or `cmd:COMMAND`, and the keywords are the flags of
    `cardtable arena`. `progress` is called with the result so far. Bad arguments raise a
    `ValueError`, and a bot's fault a `RuntimeError` that says how to replay it.
    """
    contest = Contest(
        bots=(parse_seat(first), parse_seat(second)),
        rules=rules if isinstance(rules, Rules) else Rules.preset(rules),
        players=players,
        whole_matches=matches is not None,
        solo=solo,
        seed=secrets.randbits(FRESH_SEED_BITS) if seed is None else seed,
        samples=samples,
        bot_timeout=bot_timeout,
    )
    chunks = _Chunks(_round_numbers(deals, matches, start))
    check_workers(jobs, cluster)
    job = Job(contest, secrets.token_hex(), Path.cwd(), logged=log is not None)
    work, tidy = partial(play_chunk, job), partial(dismiss, job.run)
    tally = Tally()
    with (
        _log_writer(log) as write,
        closing(fan_out(work, chunks, jobs=jobs, cluster=cluster, tidy=tidy)) as reports,
    ):
        for report in reports:
            write(report.log)
            if report.failure:
                raise report.failure
            tally.add(report.tally)
            chunks.keep_pace_with(report)
            if progress:
                progress(tally.result(contest))
    return tally.result(contest)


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
    """The rounds in pieces that take about `CHUNK_SECONDS`, however slow the bots are."""

    def __init__(self, numbers: range) -> None:
        self._left = numbers
        self._size = 1

    def __iter__(self) -> Iterator[range]:
        while self._left:
            chunk, self._left = self._left[: self._size], self._left[self._size :]
            yield chunk

    def keep_pace_with(self, report: Report) -> None:
        fitting = int(CHUNK_SECONDS * report.tally.rounds / report.seconds)
        self._size = max(1, min(fitting, MAX_CHUNK))


@contextmanager
def _log_writer(path: str | PathLike[str] | None) -> Iterator[Callable[[Iterable[str]], None]]:
    """A way to add lines to the log. An older file of that name is kept until there is one."""
    if path is None:
        yield lambda lines: None
        return
    with trying_to(f"write the log {path}"):
        file = Path(path).open("a", encoding="utf-8")  # noqa: SIM115
    is_stale = Path(path).is_file()

    def write(lines: Iterable[str]) -> None:
        nonlocal is_stale
        for line in lines:
            if is_stale:
                file.truncate(0)
                is_stale = False
            file.write(line)
        file.flush()

    with file:
        yield write
