"""`cardtable stats`: how the player has done against each level."""

import json
from itertools import groupby

import msgspec

from cardtable.cli.listing import print_columns
from cardtable.cli.options import Json
from cardtable.hearts import Rules
from cardtable.store import Stats, Store

_HEADINGS = [
    ("", "Matches", "Matches", "", "Points", "Queens", "Moons", "Moons"),
    ("Opponents", "finished", "won", "Deals", "a deal", "taken", "shot", "allowed"),
]
_TITLES = {False: "On your own", True: "With hints, undo or open hands"}


def stats(as_json: Json = False) -> None:
    """Show how you have done against each level of opponent."""
    rows = Store().stats()
    if as_json:
        print(json.dumps({"stats": msgspec.to_builtins(rows)}))
    elif not rows:
        print("No finished deals yet. To start a match: cardtable hearts")
    else:
        for index, (title, alike) in enumerate(groupby(rows, _title)):
            print("\n" * index + title + "\n")
            print_columns([*_HEADINGS, *map(_line, alike)], "<>>>>>>>")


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
