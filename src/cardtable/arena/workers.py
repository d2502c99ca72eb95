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

LogPath = str | PathLike[str]
Write = Callable[[Iterable[str]], None]


class Workers:
    """Where rounds are played, and where they are logged. Making it checks the arguments."""

    def __init__(self, log: LogPath | None, jobs: int | None, cluster: str | None) -> None:
        self._log = None if log is None else user_path(log, "log")
        self._jobs, self._cluster = plain_int(jobs), cluster
        check_workers(self._jobs, cluster)

    @contextmanager
    def playing(
        self, chunks: Iterable[Chunk], *, is_tournament: bool = False
    ) -> Iterator[Iterator[Report]]:
        """The reports of the chunks' stretches, in order. On leaving, every bot is ended."""
        job = Job(secrets.token_hex(), Path.cwd(), self._log is not None, is_tournament)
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


def _once_compiled(chunk: Chunk) -> Chunk:
    """One compiler serves all the workers of this machine."""
    if any(bot.seat == SEARCHER for each in chunk.stretches for bot in each.contest.bots):
        SEARCH.wait_if_new()
    return chunk
