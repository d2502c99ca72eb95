"""The work that one core does at a time: a run of games with seeds in a row."""

from collections.abc import Iterator
from itertools import zip_longest
from time import perf_counter
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import Card
from cardtable.war.rules import FIXED_PICKUPS, OUTCOMES, Rules
from cardtable.war.simulator.dealer import pack_of_ranks
from cardtable.war.simulator.kernel import ENDLESS, GAME, UNPLAYED, Games, Options, play_the_rest
from cardtable.war.simulator.lanes import play_in_lanes
from cardtable.war.simulator.rings import play_in_rings
from cardtable.war.simulator.tally import Tally

COLUMNS = (
    *("game", "seed", "outcome", "rounds", "wars", "wars_in_a_row", "cycle_length"),
    *("player1_aces", "player1_strength"),
)
Hands = tuple[tuple[Card, ...], ...]
"""The two that every game begins with, or none for shuffled deals."""


class Chunk(NamedTuple):
    """Games of a run, by their `numbers` from 0. A game's seed is `base_seed` plus its number."""

    rules: Rules
    hands: Hands
    base_seed: int
    numbers: range
    wants: Literal["rows", "games"] | None
    """Beside the tally."""


class Played(NamedTuple):
    """What came of a chunk. Its `seconds` leave out compiling."""

    tally: Tally
    rows: str
    games: Games
    seconds: float


def play_chunk(chunk: Chunk) -> Played:
    """Play the games, and write their rows of CSV if those are wanted."""
    compile_kernels(chunk.rules)
    start, first_seed = perf_counter(), chunk.base_seed + chunk.numbers.start
    games = play_games(chunk.rules, first_seed, len(chunk.numbers), chunk.hands)
    rows = "".join(_rows(chunk, games)) if chunk.wants == "rows" else ""
    kept = games if chunk.wants == "games" else np.empty(0, GAME)
    return Played(Tally.of(games, first_seed), rows, kept, perf_counter() - start)


def compile_kernels(rules: Rules) -> None:
    """Have the kernels for these rules ready."""
    Tally.of(play_games(rules, 0, 0), 0)


def warm_up() -> None:
    """Have every kernel ready: these two pickups use them all."""
    compile_kernels(Rules())
    compile_kernels(Rules(pickup="shuffled"))


def play_games(rules: Rules, first_seed: int, count: int, hands: Hands = ()) -> Games:
    """Deal and play the games of `count` seeds from the first."""
    games = np.empty(count, GAME)
    games["outcome"] = UNPLAYED
    pack, options = pack_of_ranks(rules), Options.of(rules)
    if hands:
        ranks = [list(map(rules.rank, hand)) for hand in hands]
        in_turn = np.array([*zip_longest(*ranks, fillvalue=0)], np.uint8).ravel()
        play_in_rings(games, in_turn, first_seed, options, (len(hands[0]), len(hands[1])))
        games["aces"], games["strength"] = ranks[0].count(pack[0]), sum(ranks[0])
    elif rules.pickup in FIXED_PICKUPS:
        play_in_lanes(games, pack, first_seed, options)
        play_the_rest(games, pack, first_seed, options)
    else:
        play_in_rings(games, pack, first_seed, options)
    return games


def as_columns(games: Games, base_seed: int) -> dict[str, NDArray[Any]]:
    """The `COLUMNS` of a run's games. One that has a blank holds floats, with NaN for it."""
    numbers, is_endless = np.arange(len(games)), games["outcome"] == ENDLESS
    counts = [games[name].astype(np.int64) for name in ("rounds", "wars", "wars_in_a_row")]
    if is_endless.any():
        counts = [np.where(is_endless, np.nan, each) for each in counts]
    columns = (
        *(numbers + 1, numbers + base_seed, np.array(OUTCOMES)[games["outcome"]], *counts),
        np.where(is_endless, games["rounds"], np.nan),
        *(games[name].astype(np.int64) for name in ("aces", "strength")),
    )
    return dict(zip(COLUMNS, columns, strict=True))


def _rows(chunk: Chunk, games: Games) -> Iterator[str]:
    columns = chunk.numbers, *(games[name].tolist() for name in GAME.names or ())
    for number, rounds, wars, in_a_row, aces, outcome, strength in zip(*columns, strict=True):
        counts = f",,,{rounds}" if outcome == ENDLESS else f"{rounds},{wars},{in_a_row},"
        seed = chunk.base_seed + number
        yield f"{number + 1},{seed},{OUTCOMES[outcome]},{counts},{aces},{strength}\n"
