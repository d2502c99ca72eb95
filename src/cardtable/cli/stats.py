"""`cardtable stats`: how the player has done against each level."""

import json
from dataclasses import asdict

from cardtable.cli.listing import print_columns
from cardtable.cli.options import Json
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
        figures = [asdict(row) | {"points_a_deal": row.points_a_deal} for row in rows]
        print(json.dumps({"stats": figures}))
    elif not rows:
        print("No finished deals yet. To start a match: cardtable hearts")
    else:
        for index, assisted in enumerate(sorted({row.assisted for row in rows})):
            print("\n" * index + _TITLES[assisted] + "\n")
            lines = [_line(row) for row in rows if row.assisted == assisted]
            print_columns(_HEADINGS + lines, "<>>>>>>>")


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
