"""How many matches among four of a level end with a moon that loses the match for its shooter."""

import argparse

import numpy as np

from cardtable.arena import play_match
from cardtable.bots.expert import ExpertBot
from cardtable.bots.hard import HardBot
from cardtable.bots.levels import level_class
from cardtable.bots.tables import Tables
from cardtable.engine.state import NOBODY
from cardtable.hearts import Rules
from cardtable.hearts.scoring import SUN_MOONS

MOONS = {
    "add": {"moon": "add"},
    "subtract": {"moon": "subtract"},
    "best": {"moon": "best"},
    "sun": {"moon": "add", "sun": True},
}


class LateExpert(ExpertBot):
    """To save time, it leaves to `hard` the deals in which no moon could end the match."""

    def choose_pass(self, view):
        return (super() if could_end(view) else HardBot()).choose_pass(view)

    def choose_card(self, view):
        return (super() if could_end(view) else HardBot()).choose_card(view)


def could_end(view):
    rules = view.rules
    return max(view.totals) + rules.moon_points * (SUN_MOONS if rules.sun else 1) >= rules.target


def losing_moons(level, rules, seeds, samples):
    if level == "expert":
        matches = (play_match([LateExpert(samples)] * 4, rules, seed=it) for it in seeds)
        return sum(bool(set(it.deal.shooters) - set(it.winners)) for it in matches)
    tables, rows, number, lost = Tables(rules, 4, seeds), np.arange(len(seeds)), 0, 0
    while len(rows):
        tables.deal(rows, number := number + 1, [number] * len(rows))
        while tables.legals.any():
            tables.play(level_class(level), np.flatnonzero(tables.legals))
        endings = tables.score(rows)
        moons = (it for it in endings if it.ends_match and it.shooter != NOBODY)
        lost += sum(it.totals[it.shooter] > min(it.totals) for it in moons)
        rows = rows[[not it.ends_match for it in endings]]
    return lost


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["club", "hard"])
    parser.add_argument("--moons", nargs="*", choices=MOONS, default=MOONS)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=29_000_000)
    parser.add_argument("--samples", type=int)
    given = parser.parse_args()
    for level in given.levels:
        for moon in given.moons:
            rules = Rules.preset("standard", **MOONS[moon])
            seeds = range(given.seed, given.seed + given.matches)
            share = losing_moons(level, rules, seeds, given.samples) / len(seeds)
            noise = 1.96 * np.sqrt(share * (1 - share) / len(seeds))
            print(f"{level}, {moon}: {share:.2%} ± {noise:.2%}", flush=True)
