"""`cardtable war`: one game of War, or millions."""

from __future__ import annotations

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from rich.console import Console
from typer import Option

from cardtable.cli import options
from cardtable.errors import BadInput
from cardtable.runtime.seeds import short_seed
from cardtable.runtime.text import counted
from cardtable.runtime.version import this_version
from cardtable.terminal.progress import measure
from cardtable.terminal.signals import polling_for_signals
from cardtable.terminal.words import coloured
from cardtable.war import War
from cardtable.war.commentary import HEADING, describe_result, describe_round
from cardtable.war.hands import two_hands
from cardtable.war.rules import ACES, PICKUPS, SHORTS, Rules

if TYPE_CHECKING:
    from cardtable.war.summary import Summary

EXAMPLES = """\
Examples:

  cardtable war --step                           turn the cards yourself
  cardtable war --show --seed 7                  every round of one game
  cardtable war --hands "5S JS / TS 4S 7S"       a game that never ends
  cardtable war --games 1000000 --plot war.png   how long does War last?
  cardtable war --games 1000000 --down 3         and with three cards down?"""

_ONE, _MANY, _RULES = "One game", "Many games", "Rules"


def _option(metavar: str, help: str, panel: str) -> object:
    return Option(metavar=metavar, help=help, rich_help_panel=panel)


def _flag(name: str, help: str) -> object:
    return Option(name, help=help, rich_help_panel=_ONE)


def war(
    seed: options.Seed = None,
    as_json: options.Json = False,
    hands: Annotated[
        str | None, _option("CARDS", 'Two piles, top card first: "AS 2C / KD 3H".', _RULES)
    ] = None,
    show: Annotated[bool, _flag("--show", "Print every round.")] = False,
    step: Annotated[bool, _flag("--step", "Wait for Enter before each round.")] = False,
    down: Annotated[int, _option("N", "Cards face down in a war.", _RULES)] = Rules.down,
    pickup: Annotated[
        str, options.word_option("--pickup", PICKUPS, "The order of won cards.", _RULES)
    ] = Rules.pickup,
    aces: Annotated[
        str, options.word_option("--aces", ACES, "How aces rank.", _RULES)
    ] = Rules.aces,
    short: Annotated[
        str, options.word_option("--short", SHORTS, "With too few cards for a war.", _RULES)
    ] = Rules.short,
    max_rounds: Annotated[int, _option("N", "Give up after N rounds.", _RULES)] = Rules.max_rounds,
    games: Annotated[int | None, _option("N", "Simulate N games.", _MANY)] = None,
    plot: Annotated[Path | None, _option("FILE", "Draw the figures: PNG, SVG, PDF.", _MANY)] = None,
    csv: Annotated[Path | None, _option("FILE", "Write a row for each game.", _MANY)] = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Play a game of War, or simulate millions."""
    rules = asdict(Rules(down, pickup, aces, max_rounds, short))
    spreading = {"plot": plot, "csv": csv, "jobs": jobs, "cluster": cluster}
    _refuse_together(show=show, step=step, json=as_json)
    if games is not None:
        _refuse_together(games=True, show=show, step=step)
        _simulate(games, as_json, hands=hands, seed=seed, **rules, **spreading)
        return
    for flag, value in spreading.items():
        if value is not None:
            raise BadInput(f"--{flag} is for many games, so it needs --games N")
    seed = short_seed() if seed is None else seed
    game = War(*([] if hands is None else two_hands(hands)), seed=seed, **rules)
    if as_json:
        made_by = {"seed": seed, "rules": rules, "version": this_version()}
        print(json.dumps(asdict(game.play()) | made_by))
        return
    if hands is None:
        print(f"War with seed {seed}: {Rules(**rules)}.")
    if (show or step) and not _watch(game, step):
        return
    print(describe_result(game.play()))


def _refuse_together(**flags: bool) -> None:
    given = [f"--{flag}" for flag, is_given in flags.items() if is_given]
    if len(given) > 1:
        raise BadInput(f"{given[0]} and {given[1]} cannot be used together")


def _watch(game: War, is_stepping: bool) -> bool:
    """Show the rounds. False if the watcher leaves before the end."""
    console = Console(soft_wrap=True)
    if is_stepping:
        print("Enter plays a round; a and Enter plays all the rest; q and Enter quits.")
    print(f"\n{HEADING}")
    while not game.is_over:
        answer = _ask(console) if is_stepping else "a"
        if answer in ("q", "quit"):
            print(f"\nStopped before round {game.rounds + 1:,}.")
            return False
        is_stepping = answer not in ("a", "all")
        lines = "\n".join(describe_round(game.play_round()))
        if console.is_terminal:
            console.print(coloured(lines))
        else:
            print(lines)
    print()
    return True


@polling_for_signals()
def _ask(console: Console) -> str:
    """The next line of input, which is then wiped off a terminal. The end of input quits."""
    sys.stdout.flush()
    line = sys.stdin.readline() if sys.stdin else ""
    if line and sys.stdin.isatty() and console.is_terminal and not console.is_dumb_terminal:
        print("\x1b[A\x1b[2K", end="")
    return line.strip().lower() if line else "q"


def _simulate(games: int, as_json: bool, **keywords: Any) -> None:
    from cardtable.store.files import check_writable
    from cardtable.war import simulate

    for flag, what in (("csv", "the rows"), ("plot", "the plot")):
        if keywords[flag]:
            check_writable(keywords[flag], what)

    def in_words(summary: Summary) -> str:
        return json.dumps(summary.as_dict()) if as_json else str(summary)

    measure(
        lambda report: simulate(games, progress=report, **keywords),
        lambda summary: (summary.games, games, counted(summary.games, "game")),
        in_words,
    )
