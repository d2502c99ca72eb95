"""The levels' ratings from the arena, and how many matches it takes to place a player.

Every match is to 100 under `standard`, with one seat of one level against three of another.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise
from math import inf, log10, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from cardtable.arena import compare
from cardtable.bots.levels import DEFAULT_LEVEL, LEVELS, SEARCHER
from cardtable.hearts import Rules
from cardtable.seats import HUMAN
from cardtable.store.outcomes import Entrant, Outcome
from cardtable.store.saved import Standing
from cardtable.study.rating import ANCHORS, Rating, Ratings

RULES = Rules.preset("standard")
ROUNDS = 100
"""Of four matches each, with the same cards."""
EXPERT_ROUNDS = 25
ANCHOR_SEED, PLAYER_SEED = 32001, 32002
PLAYERS, CAREER = 200, 100
PLAYER = Entrant("player", 0, "", has_left=False, is_alone=True, standing=None)
TEAMS = (0,), (1,), (2,), (3,)


@cache
def matches(level: str, table: str, seed: int) -> list[list[Standing]]:
    """Each match as its standing after each deal, with `level` first."""
    rounds, played = EXPERT_ROUNDS if level == SEARCHER else ROUNDS, []
    with TemporaryDirectory() as folder:
        log = Path(folder) / "log.jsonl"
        compare(level, table, matches=rounds, rules=RULES, solo=True, seed=seed, log=log, jobs=1)
        scores = [json.loads(line)["deals"][0]["scores"] for line in log.read_text().splitlines()]
    sheet, totals = [], (0,) * 4
    for line in scores:
        seat = len(played) % 4  # The arena gives it each seat in turn.
        totals = tuple(map(sum, zip(totals, line[seat:] + line[:seat], strict=True)))
        sheet.append(Standing(len(sheet) + 1, totals))
        if RULES.ends_match(totals, len(sheet)):
            played.append(sheet)
            sheet, totals = [], (0,) * 4
    assert len(played) == 4 * rounds and not sheet
    return played


def share_ahead(level: str, table: str) -> list[float]:
    """For each round, how often `level` finished ahead of another seat."""
    finals = (sheet[-1].totals for sheet in matches(level, table, ANCHOR_SEED))
    shares = [fmean((own < it) + (own <= it) for it in others) / 2 for own, *others in finals]
    return [fmean(shares[at : at + 4]) for at in range(0, len(shares), 4)]


def elo(share: float) -> float:
    return 400 * log10(share / (1 - share)) if share < 1 else inf


def measure_anchors() -> None:
    print("level   ahead of the one below  gap (95%)        gap in use")
    for lower, upper in pairwise(LEVELS):
        shares = share_ahead(upper, lower)
        if upper != SEARCHER:  # A lone seat fares otherwise than one of three, so both count.
            turned = zip(shares, share_ahead(lower, upper), strict=True)
            shares = [(alone + 1 - other) / 2 for alone, other in turned]
        share, error = fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))
        gap = f"{elo(share):.0f} ({elo(share - error):.0f} to {elo(share + error):.0f})"
        print(f"{upper:8}{share:<24.1%}{gap:17}{ANCHORS[upper] - ANCHORS[lower]}")


def career(level: str, rng: Random, *, leaves: bool = False) -> list[Rating]:
    """The ratings of a player who takes each suggested level, up to the default one.

    One who `leaves` does so from the fourth deal on, once in last place, after a first match.
    """
    ratings, table, path = Ratings(), DEFAULT_LEVEL, list[Rating]()
    for number in range(CAREER):
        # The matches of `expert` take too long to be played twice, or at every table.
        table, seed = (DEFAULT_LEVEL, ANCHOR_SEED) if level == SEARCHER else (table, PLAYER_SEED)
        sheet = rng.choice(matches(level, table, seed))
        bad = (each for each in sheet[3:] if leaves and path and each.totals[0] == max(each.totals))
        end, seats = next(bad, sheet[-1]), (HUMAN, table, table, table)
        ratings.add(Outcome(number, end is sheet[-1], end, TEAMS, (seats,), [PLAYER]))
        rating = ratings.of(PLAYER.person)
        assert rating
        path.append(rating)
        table = min(rating.level, DEFAULT_LEVEL, key=LEVELS.index)
    return path


def matches_to_place(paths: list[list[Rating]], levels: Sequence[str], share: float) -> str:
    """After how many matches, and from then on, so many of the players are at one of `levels`."""
    placed = [fmean(it.level in levels for it in each) for each in zip(*paths, strict=True)]
    return next((str(at + 1) for at in range(CAREER) if min(placed[at:]) >= share), f">{CAREER}")


def measure_placing() -> None:
    print(f"\n{PLAYERS} players of each level, whose {CAREER} matches are drawn from the arena's")
    print("level   half placed  80% placed  90% within a level  interval holds  leaving costs")
    for at, level in enumerate(LEVELS):
        rng, near = Random(level), LEVELS[max(at - 1, 0) : at + 2]
        paths = [career(level, rng) for _ in range(PLAYERS)]
        leavers = [career(level, rng, leaves=True) for _ in range(PLAYERS)]
        half, most = (matches_to_place(paths, [level], share) for share in (0.5, 0.8))
        holds = fmean(abs(it.rating - ANCHORS[level]) <= it.uncertainty for it in chain(*paths))
        stayed, left = (fmean(each[-1].rating for each in group) for group in (paths, leavers))
        close = matches_to_place(paths, near, 0.9)
        print(f"{level:8}{half:>11}{most:>12}{close:>20}{holds:16.0%}{stayed - left:15.0f}")


def main() -> None:
    measure_anchors()
    measure_placing()


if __name__ == "__main__":
    main()
