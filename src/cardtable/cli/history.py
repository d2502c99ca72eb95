"""`cardtable history`: the saved matches."""

import time
from typing import Annotated

from typer import Option

from cardtable.cli.listing import print_columns
from cardtable.runtime.text import printable
from cardtable.seats import HUMAN
from cardtable.store import Store, Summary

RECENT = 20
EXAMPLES = """\
Examples:

  cardtable history          the last 20 matches
  cardtable history --all    every one"""


def history(
    everything: Annotated[bool, Option("--all", help="List every match.")] = False,
) -> None:
    """List the saved matches, last played first."""
    store = Store()
    matches = store.history(None if everything else RECENT)
    if not matches:
        print("No matches yet. To start one: cardtable hearts")
        return
    heading = ("ID", "Last played", "Rules", "Deals", "Result", "Scores")
    print_columns([heading, *map(_row, matches)], "><<><<")
    print()
    if any(match.assisted for match in matches):
        print("* with hints, undo or open hands")
    if (count := store.count()) > len(matches):
        print(f"The last {len(matches)} of {count:,}. For all of them: cardtable history --all")
    print("Next: cardtable resume ID, cardtable review ID, cardtable export ID FILE")


def _row(match: Summary) -> tuple[str, ...]:
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(match.updated))
    result = _result(match) + ("*" if match.assisted else "")
    return str(match.id), played, match.rules, str(match.finished_deals), result, _scores(match)


def _result(match: Summary) -> str:
    if match.practice:
        return "practice"
    if match.has_left:
        return "left"
    if not match.is_over:
        return "unfinished"
    if match.daily:
        return "daily"
    if match.seats.count(HUMAN) > 1:
        return "finished"
    return "won" if match.won else "lost"


def _scores(match: Summary) -> str:
    person = "you" if match.seats.count(HUMAN) == 1 else HUMAN
    scores = ", ".join(
        f"{name or (person if who == HUMAN else who)} {total}"
        for who, name, total in zip(match.seats, match.names, match.totals, strict=True)
    )
    return printable(scores)
