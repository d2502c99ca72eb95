"""The work that one core does at a time: a run of games with seeds in a row."""

from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

import numpy as np

from cardtable.war.rules import FIXED_PICKUPS, OUTCOMES, Rules
from cardtable.war.simulator.dealer import pack_of_ranks
from cardtable.war.simulator.kernel import ENDLESS, GAME, UNPLAYED, Games, Options, play_the_rest
from cardtable.war.simulator.lanes import play_in_lanes
from cardtable.war.simulator.rings import play_in_rings
from cardtable.war.simulator.tally import Tally

CSV_HEADER = "game,seed,outcome,rounds,wars,wars_in_a_row,cycle_length,player1_aces\n"


class Chunk(NamedTuple):
    """Games of a run, by their `numbers` from 0. A game's seed is `base_seed` plus its number."""

    rules: Rules
    base_seed: int
    numbers: range
    wants_rows: bool


class Played(NamedTuple):
    """What came of a chunk. Its `seconds` leave out compiling."""

    tally: Tally
    rows: str
    seconds: float


def play_chunk(chunk: Chunk) -> Played:
    """Play the games, and write their rows of CSV if those are wanted."""
    compile_kernels(chunk.rules)
    start, first_seed = perf_counter(), chunk.base_seed + chunk.numbers.start
    games = play_games(chunk.rules, first_seed, len(chunk.numbers))
    rows = "".join(_rows(chunk, games)) if chunk.wants_rows else ""
    return Played(Tally.of(games, first_seed), rows, perf_counter() - start)


def compile_kernels(rules: Rules) -> None:
    """Have the kernels for these rules ready."""
    Tally.of(play_games(rules, 0, 0), 0)


def warm_up() -> None:
    """Have every kernel ready: these two pickups use them all."""
    compile_kernels(Rules())
    compile_kernels(Rules(pickup="shuffled"))


def play_games(rules: Rules, first_seed: int, count: int) -> Games:
    """Deal and play the games of `count` seeds from the first."""
    games = np.empty(count, GAME)
    games["outcome"] = UNPLAYED
    pack, options = pack_of_ranks(rules), Options.of(rules)
    if rules.pickup in FIXED_PICKUPS:
        play_in_lanes(games, pack, first_seed, options)
        play_the_rest(games, pack, first_seed, options)
    else:
        play_in_rings(games, pack, first_seed, options)
    return games


def _rows(chunk: Chunk, games: Games) -> Iterator[str]:
    columns = (games[name].tolist() for name in GAME.names or ())
    for number, rounds, wars, in_a_row, aces, outcome in zip(chunk.numbers, *columns, strict=True):
        counts = f",,,{rounds}" if outcome == ENDLESS else f"{rounds},{wars},{in_a_row},"
        yield f"{number + 1},{chunk.base_seed + number},{OUTCOMES[outcome]},{counts},{aces}\n"
