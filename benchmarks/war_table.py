"""The table of house rules in docs/war.md."""

from cardtable.war import simulate
from cardtable.war.rules import PICKUPS

GAMES = 1_000_000
ROWS = [(1, pickup) for pickup in PICKUPS] + [
    (3, pickup) for pickup in ("winner-first", "shuffled", "reshuffle")
]


def with_margin(mean, places):
    return f"{mean.value:,.{places}f} ± {mean.high - mean.value:.{places}f}"


def row(down, pickup):
    summary = simulate(GAMES, down=down, pickup=pickup, seed=1)
    return (
        down,
        pickup,
        f"{with_margin(summary.rounds.mean, 1)} ({summary.rounds.sd:.0f})",
        f"{summary.median_rounds:,.0f}",
        with_margin(summary.wars.mean, 2),
        f"{summary.outcomes['endless']:,}",
        f"{summary.outcomes['unfinished']:,}",
    )


if __name__ == "__main__":
    print("| Down | Pickup | Mean rounds (sd) | Median | Mean wars | Endless | Unfinished |")
    print("|---" * 7 + "|")
    for rules in ROWS:
        print("|", " | ".join(map(str, row(*rules))), "|", flush=True)
