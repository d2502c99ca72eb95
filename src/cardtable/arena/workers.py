"""Handing chunks to workers, and keeping the log of what they played."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from os import PathLike
from pathlib import Path

from cardtable.arena.play import Chunk, Job, Report, play_chunk
from cardtable.arena.roster import dismiss
from cardtable.bots.levels import SEARCH, SEARCHER
from cardtable.errors import quote_path, trying_to
from cardtable.runtime.arguments import plain_int
from cardtable.runtime.fanout import check_workers, fan_out
from cardtable.runtime.files import user_path
from cardtable.runtime.kernels.precompile import LOADING_SECONDS
from cardtable.seats import Bot

LogPath = str | PathLike[str]
Write = Callable[[Iterable[str]], None]

PYTHON_SECONDS = {"random": 0.002, "easy": 0.002, "medium": 0.006, "club": 0.03, "hard": 0.03}
"""About what a level's side of a paired deal takes without its kernels."""


class Workers:
    """Where rounds are played, and where they are logged. Making it checks the arguments."""

    def __init__(self, log: LogPath | None, jobs: int | None, cluster: str | None) -> None:
        self._log = None if log is None else user_path(log, "log")
        self._jobs, self._cluster = plain_int(jobs), cluster
        check_workers(self._jobs, cluster)

    @contextmanager
    def playing(
        self, chunks: Iterable[Chunk], is_long: bool, *, is_tournament: bool = False
    ) -> Iterator[Iterator[Report]]:
        """The reports of the chunks' stretches, in order. On leaving, every bot is ended."""
        job = Job(secrets.token_hex(), Path.cwd(), self._log is not None, is_tournament, is_long)
        work, tidy = partial(play_chunk, job), partial(dismiss, job.run)
        chunks = chunks if self._cluster else map(_once_compiled, chunks)
        results = fan_out(work, chunks, jobs=self._jobs, cluster=self._cluster, tidy=tidy)
        with closing(results):
            yield (report for reports in results for report in reports)

    @contextmanager
    def logging(self) -> Iterator[Write]:
        """A way to add lines to the log. An older file of that name is kept until there is one."""
        if self._log is None:
            yield lambda lines: None
            return
        with trying_to(f"write the log {quote_path(self._log)}"):
            file = self._log.open("a", encoding="utf-8", newline="\n")
        is_stale = self._log.is_file()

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


def is_long(bots: Iterable[Bot], deals: int) -> bool:
    """Whether kernels would soon pay for their loading, if each bot plays so many paired deals."""
    seconds = (PYTHON_SECONDS.get(bot.seat, 0) for bot in bots if not bot.is_outside)
    return deals * sum(seconds) > LOADING_SECONDS


def _once_compiled(chunk: Chunk) -> Chunk:
    """One compiler serves all the workers of this machine."""
    if any(bot.seat == SEARCHER for each in chunk.stretches for bot in each.contest.bots):
        SEARCH.wait_if_new()
    return chunk
