"""The table of house rules in docs/war.md."""

from cardtable.war import simulate
from cardtable.war.rules import PICKUPS

GAMES = 1_000_000
ROWS = [
    *((1, pickup, "lose") for pickup in PICKUPS),
    *((3, pickup, "lose") for pickup in ("winner-first", "shuffled", "reshuffle")),
    (3, "winner-first", "last-card"),
]


def with_margin(mean, places):
    return f"{mean.value:,.{places}f} ± {mean.high - mean.value:.{places}f}"


def row(down, pickup, short):
    summary = simulate(GAMES, down=down, pickup=pickup, short=short, seed=1)
    return (
        f"{down} down, {pickup}" + ("" if short == "lose" else f", {short}"),
        f"{with_margin(summary.rounds.mean, 1)} ({summary.rounds.sd:.0f})",
        f"{summary.median_rounds:,.0f}",
        with_margin(summary.wars.mean, 2),
        f"{summary.outcomes['endless']:,}/{summary.outcomes['unfinished']:,}",
    )


if __name__ == "__main__":
    print("| Rules | Mean rounds (sd) | Median | Mean wars | Endless/unfinished |")
    print("|---" * 5 + "|")
    for rules in ROWS:
        print("|", " | ".join(map(str, row(*rules))), "|", flush=True)
