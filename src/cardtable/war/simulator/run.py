"""Many games of War, spread over cores or a cluster."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from math import inf
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cardtable.errors import BadInput, check_range, check_seed, quote_path, trying_to
from cardtable.runtime.arguments import plain_int
from cardtable.runtime.fanout import check_workers, fan_out
from cardtable.runtime.files import user_path
from cardtable.runtime.kernels.precompile import Precompiled
from cardtable.runtime.seeds import derive_seed, short_seed
from cardtable.war.hands import GivenHands, two_hands
from cardtable.war.rules import FIXED_PICKUPS, Rules
from cardtable.war.simulator.chunk import (
    COLUMNS,
    Chunk,
    Hands,
    Played,
    as_columns,
    compile_kernels,
    play_chunk,
)
from cardtable.war.simulator.summarise import summarise
from cardtable.war.simulator.tally import Tally
from cardtable.war.summary import Summary

MAX_GAMES = 10_000_000_000
MAX_KEPT_GAMES = 50_000_000
"""The arrays of so many take 5 GB."""
BASE_SEEDS = 9 * 10**14
"""Games' seeds keep to the 15 digits that a spreadsheet holds."""
SECONDS_A_CHUNK = SECONDS_A_REPORT = 0.1
FIRST_CHUNK, LARGEST_CHUNK = 2**10, 2**18
CHUNKS_TO_FINISH = 16
"""A chunk is at most this part of the games, so that the cores finish together."""
KERNELS = Precompiled(
    play_chunk.__module__,
    "Compiling the simulator, once after an install or an upgrade. It takes about 15 seconds.",
)


def simulate(
    games: int,
    *,
    down: int = Rules.down,
    pickup: str = Rules.pickup,
    aces: str = Rules.aces,
    max_rounds: int = Rules.max_rounds,
    short: str = Rules.short,
    hands: GivenHands | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    csv: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    progress: Callable[[Summary], object] | None = None,
) -> Summary:
    """Play `games` with the options of `War`, from shuffled deals or two `hands`, and sum them up.

    The figures depend on the `seed` alone, whether the work runs on `jobs` cores (by default,
    all) or on the Dask scheduler at `cluster`. `csv` names a file for a row a game, and `plot`
    one for a picture. `progress` is given the summary so far, several times a second and when
    the run stops. Even after Ctrl-C, the files hold the games of that last summary.

    >>> simulate(100_000, down=3, seed=1).median_rounds
    136.0
    """
    run = _Run(games, MAX_GAMES, Rules(down, pickup, aces, max_rounds, short), hands, seed)
    check_workers(jobs := plain_int(jobs), cluster)
    csv_path, plot_path = _check_files(csv=csv, plot=plot)
    results = run.play("rows" if csv_path else None, jobs, cluster)
    with ExitStack() as stack:
        stack.callback(run.draw, plot_path)
        stack.callback(run.report, progress)
        rows, next_report = None, 0.0
        for played in stack.enter_context(closing(results)):
            if csv_path and rows is None:
                rows = stack.enter_context(csv_path.open("w", encoding="utf-8", newline=""))
                rows.write(",".join(COLUMNS) + "\n")
            try:
                if rows:
                    rows.write(played.rows)
            finally:  # Ctrl-C surfaces just after a write, whose games must still count.
                run.add(played)
            if perf_counter() > next_report:
                next_report = perf_counter() + SECONDS_A_REPORT
                run.report(progress)
    return run.summary


def play_games(
    games: int,
    *,
    down: int = Rules.down,
    pickup: str = Rules.pickup,
    aces: str = Rules.aces,
    max_rounds: int = Rules.max_rounds,
    short: str = Rules.short,
    hands: GivenHands | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> dict[str, NDArray[Any]]:
    """The games that `simulate` would play, as an array for each column of its CSV.

    A column with a blank in it holds floats, with NaN there.

    >>> play_games(3, seed=1)["rounds"].tolist()
    [346, 118, 174]
    """
    run = _Run(games, MAX_KEPT_GAMES, Rules(down, pickup, aces, max_rounds, short), hands, seed)
    check_workers(jobs := plain_int(jobs), cluster)
    parts = []
    with closing(run.play("games", jobs, cluster)) as results:
        for played in results:
            run.add(played)
            parts.append(played.games)
    return as_columns(np.concatenate(parts), run.base_seed)


class _Run:
    """The games played so far, and the chunks to come. Making it checks the arguments."""

    def __init__(
        self, games: int, most: int, rules: Rules, hands: GivenHands | None, seed: int | None
    ) -> None:
        self.games, self.rules = plain_int(games), rules
        check_range("the number of games", self.games, 1, most)
        check_seed(seed := plain_int(seed))
        self.seed = short_seed() if seed is None else seed
        self.base_seed = derive_seed("war", self.seed) % BASE_SEEDS
        self.hands: Hands = () if hands is None else tuple(map(tuple, two_hands(hands)))
        if self.hands and rules.pickup in FIXED_PICKUPS:
            raise BadInput(
                f"under the {rules.pickup} pickup, the same hands always give the same game;"
                " for many games, the pickup must be shuffled or reshuffle"
            )
        self._tally: Tally | None = None
        self._start, self._end, self._seconds_of_work = inf, 0.0, 0.0

    def play(
        self, wants: Literal["rows", "games"] | None, jobs: int | None, cluster: str | None
    ) -> Generator[Played, None, None]:
        """Each chunk in turn, which the caller is to `add`."""
        # A thread cannot be stopped in the middle of a game, so very long games get processes.
        threads = cluster is None and self.rules.max_rounds <= Rules.max_rounds
        if cluster is None:
            KERNELS.wait_if_new()
        if threads:
            compile_kernels(self.rules)
        chunks = (Chunk(self.rules, self.hands, self.base_seed, it, wants) for it in self._cuts())
        return fan_out(play_chunk, chunks, jobs=jobs, cluster=cluster, threads=threads)

    def _cuts(self) -> Iterator[range]:
        """Each game has its own seed, so chunks can be cut to the pace of the games."""
        start = 0
        while start < self.games:
            yield range(start, start := min(start + self._chunk_size(), self.games))

    def _chunk_size(self) -> int:
        if self._tally is None:
            return FIRST_CHUNK
        paced = SECONDS_A_CHUNK * self._tally.outcomes.sum() / self._seconds_of_work
        return max(int(min(paced, LARGEST_CHUNK, self.games // CHUNKS_TO_FINISH)), FIRST_CHUNK)

    def add(self, played: Played) -> None:
        """Count a chunk. The clock runs from when the first began, after any compiling."""
        self._end = perf_counter()
        self._start = min(self._start, self._end - played.seconds)
        self._seconds_of_work += played.seconds
        self._tally = self._tally + played.tally if self._tally else played.tally

    @property
    def summary(self) -> Summary:
        assert self._tally
        hands = " / ".join(" ".join(card.code for card in hand) for hand in self.hands) or None
        return summarise(self._tally, self.rules, hands, self.seed, self._end - self._start)

    def report(self, progress: Callable[[Summary], object] | None) -> None:
        if progress and self._tally:
            progress(self.summary)

    def draw(self, path: Path | None) -> None:
        if path and self._tally:
            from cardtable.war.report.plot import draw

            draw(self.summary, self._tally.rounds, path)


def _check_files(**paths: str | PathLike[str] | None) -> tuple[Path | None, Path | None]:
    """Refuse now what could not be written later, and change no file."""
    csv, plot = (None if path is None else user_path(path, name) for name, path in paths.items())
    if plot:
        from cardtable.war.report.plot import format_of

        format_of(plot)
    if csv and plot and csv.resolve() == plot.resolve():
        raise BadInput("the CSV and the plot need a file each")
    for path in filter(None, (csv, plot)):
        with trying_to(f"write {quote_path(path)}"):
            is_new = not path.exists()
            if not path.is_fifo():
                path.open("ab").close()
            if is_new:
                path.resolve().unlink()
    return csv, plot
