"""`cardtable stats`: the player's rating, and how they have done against each level."""

import json
import time
from itertools import groupby
from math import ceil

import msgspec

from cardtable.cli.listing import print_columns
from cardtable.cli.options import Json
from cardtable.hearts import Rules
from cardtable.runtime.text import counted
from cardtable.store import Stats, Store
from cardtable.study.rating import Rating, rating_of

DATES_SHOWN = 6

_HEADINGS = [
    ("", "Matches", "Matches", "", "Points", "Queens", "Moons", "Moons"),
    ("Opponents", "finished", "won", "Deals", "a deal", "taken", "shot", "allowed"),
]
_TITLES = {False: "On your own", True: "With hints, undo or open hands"}


def stats(as_json: Json = False) -> None:
    """Show your rating, and your record against each level."""
    rows, rating = (store := Store()).stats(), rating_of(store)
    if as_json:
        print(json.dumps(msgspec.to_builtins({"stats": rows, "rating": rating})))
    elif not rows:
        print("No finished deals yet. To start a match: cardtable hearts")
    else:
        for index, (title, alike) in enumerate(groupby(rows, _title)):
            print("\n" * index + title + "\n")
            print_columns([*_HEADINGS, *map(_line, alike)], "<>>>>>>>")
        print()
        if rating:
            _print_rating(rating)
        else:
            print("For a rating, finish a match without hints, undo or open hands.")


def _print_rating(rating: Rating) -> None:
    print(rating.in_words())
    if rating.left:
        left = counted(rating.left, "match", "matches")
        print(f"It includes {left} that you left or took help in while behind.")
    ladder = sorted([*rating.levels.items(), ("YOU", rating.rating)], key=lambda each: each[1])
    print("\n" + "  ".join(f"{name} {value}" for name, value in ladder))
    if len(history := rating.history) > 1:
        points = history[:: -ceil(len(history) / DATES_SHOWN)][::-1]
        dates = [time.strftime("%Y-%m-%d", time.localtime(each.time)) for each in points]
        print()
        print_columns(
            [dates, [f"{it.rating} ± {it.uncertainty}" for it in points]], ">" * len(points)
        )


def _title(row: Stats) -> str:
    is_classic = row.stake == Rules().moon_points
    return _TITLES[row.assisted] + ("" if is_classic else f", with {row.stake} points at stake")


def _line(row: Stats) -> tuple[str, ...]:
    return (
        row.opponents,
        f"{row.matches:,}",
        f"{row.won:,} ({row.won / row.matches:.0%})" if row.matches else "-",
        f"{row.deals:,}",
        f"{row.points_a_deal:.1f}",
        f"{row.queens:,} ({row.queens / row.deals:.0%})",
        f"{row.moons_shot:,}",
        f"{row.moons_allowed:,}",
    )
