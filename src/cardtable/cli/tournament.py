"""`cardtable tournament`: a ranking of many bots, such as a class's."""

import signal
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardtable import arena
from cardtable.arena.round_robin import report
from cardtable.arena.round_robin.run import DEALS_AN_ENTRY
from cardtable.cli import bot_options, options
from cardtable.cli.bot_options import SEATS_HELP, count_option
from cardtable.cli.rule_flags import with_rule_flags
from cardtable.errors import BadInput
from cardtable.hearts import Rules
from cardtable.runtime.text import counted
from cardtable.store.files import check_writable, write_file
from cardtable.terminal.progress import measure

EXAMPLES = """\
Examples:

  cardtable tournament class/ easy medium --html results.html --csv marks.csv
  cardtable tournament ann.py bob.py "cmd:node cy.js" --deals 500 --seed 1

Entries run with your rights: they can read, change and delete your files."""

_ENTRIES_HELP = f"A folder or a zip of submissions, {SEATS_HELP}."
_DEALS_HELP = f"Paired deals for each pairing (enough for {DEALS_AN_ENTRY:,} an entry)."


@with_rule_flags(without=("target", "deals", "reset_to"))
def tournament(
    entries: Annotated[list[str], Argument(metavar="ENTRY...", help=_ENTRIES_HELP)],
    deals: Annotated[int | None, count_option(_DEALS_HELP)] = None,
    players: bot_options.Players = 4,
    seed: options.Seed = None,
    samples: bot_options.Samples = None,
    bot_timeout: bot_options.Timeout = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the standings.")] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write a page with a plot and the cross-table.")
    ] = None,
    log: bot_options.Log = None,
    as_json: options.Json = False,
    *,
    rules: Rules,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Rank many Hearts bots: each meets every other."""
    _check_files({"the CSV": csv, "the page": html, "the log": log})
    run = partial(
        arena.tournament,
        entries,
        deals=deals,
        players=players,
        rules=rules,
        seed=seed,
        samples=samples,
        bot_timeout=bot_timeout,
        log=log,
        jobs=jobs,
        cluster=cluster,
    )
    shown: list[arena.Tournament] = []

    def in_words(result: arena.Tournament) -> str:
        shown.append(result)
        return report.as_json(result) if as_json else report.in_words(result)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        measure(lambda progress: run(progress=progress), _status, in_words)
    finally:  # An interrupted run has its files too.
        if shown and csv:
            write_file(csv, report.as_csv(shown[0]), "the CSV")
        if shown and html:
            from cardtable.arena.round_robin.page import as_html

            write_file(html, as_html(shown[0]), "the page")


def _check_files(files: dict[str, Path | None]) -> None:
    paths = {what: path for what, path in files.items() if path}
    for what, path in paths.items():
        check_writable(path, what)
    if len({path.resolve() for path in paths.values()}) < len(paths):
        raise BadInput("--csv, --html and --log each need a file of their own")


def _status(result: arena.Tournament) -> tuple[int, int, str]:
    faults = sum(standing.fault is not None for standing in result.standings)
    words = counted(len(result.pairings), "pairing") if result.pairings else "trying each entry"
    return int(1000 * result.done), 1000, words + (f", {faults} disqualified" if faults else "")
