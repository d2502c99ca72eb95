"""`cardtable progress`: the points that mistakes cost, over time."""

import json

import msgspec

from cardtable.cli.listing import print_columns
from cardtable.cli.options import Json
from cardtable.coach.decisions import KINDS
from cardtable.runtime.text import counted
from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study.progress import Losses, MatchSplit, Period, ThemeLoss, progress_of

_GRAPH_HEIGHT, _COLUMN = 5, 5


def progress(as_json: Json = False) -> None:
    """Show what your mistakes cost over time."""
    from cardtable.terminal.review import catch_up

    catch_up(store := Store())
    figures = progress_of(store, HOST)
    if as_json:
        print(json.dumps(msgspec.to_builtins(figures)))
    elif not (lately := figures.lately):
        print("No finished deals yet. To start a match: cardtable hearts")
    else:
        deals = lately.last - lately.first + 1
        own = {f"You, last {f'{deals} deals' if deals > 1 else 'deal'}": lately.losses}
        rows = [_losses(*each) for each in (own | figures.levels).items()]
        print_columns([("Points lost a deal", *map(str.title, KINDS), "All"), *rows], "<>>>>>")
        if figures.themes:
            _list_themes(figures.themes)
        _draw(figures.periods)
        print("\nYour points above the table's average, so that less is better\n")
        heading = ("Match", "Deals", "Result", "= Mistakes", "+ Luck", "(of it, your cards)")
        print_columns([heading, *map(_split, figures.matches)], ">>>>>>")
        if figures.drills:
            print(f"\nTo practise on {counted(figures.drills, 'mistake')}: cardtable drill")


def _losses(who: str, losses: Losses) -> tuple[str, ...]:
    return who, *(f"{loss:.1f}" for loss in (*losses.values(), sum(losses.values())))


def _list_themes(themes: list[ThemeLoss]) -> None:
    print()
    rows = ((each.title, str(each.mistakes), f"{each.loss:.1f}") for each in themes)
    print_columns([("Theme", "Mistakes", "Points lost a deal"), *rows], "<>>")
    print(f"\nYour costliest theme is {themes[0].title.lower()}.")
    print(f"For its lesson and puzzles: cardtable drill --theme {themes[0].name}")


def _draw(periods: list[Period]) -> None:
    from cardtable.terminal.analysis import plain_console
    from cardtable.terminal.graph import AXIS, bars

    graph = bars([sum(period.losses.values()) for period in periods], _GRAPH_HEIGHT, _COLUMN)
    labels = "to".ljust(AXIS) + "".join(str(period.last).ljust(_COLUMN) for period in periods)
    plain_console().print("", "Points lost a deal, by deals reviewed", *graph, labels, sep="\n")


def _split(split: MatchSplit) -> tuple[str, ...]:
    points = (split.result, split.play, split.luck, split.dealt)
    return str(split.match), str(split.deals), *(f"{each:+z.1f}" for each in points)
