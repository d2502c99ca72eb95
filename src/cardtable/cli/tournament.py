"""`cardtable tournament`: a ranking of many bots, such as a class's."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from cardtable import arena
from cardtable.arena.round_robin import report
from cardtable.arena.round_robin.run import DEALS_AN_ENTRY
from cardtable.bots.levels import SEARCH
from cardtable.cli import bot_options, options
from cardtable.cli.bot_options import SEATS_HELP, count_option
from cardtable.cli.rule_flags import with_rule_flags
from cardtable.errors import BadInput, quote_path, trying_to
from cardtable.hearts import Rules
from cardtable.runtime.text import counted
from cardtable.store.files import check_writable, write_file
from cardtable.terminal.progress import measure, progress_bar

EXAMPLES = """\
Examples:

  cardtable tournament class.zip easy medium --reports feedback --csv marks.csv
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
    reports: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a page of feedback for each entry.")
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
        jobs=jobs,
        cluster=cluster,
    )
    shown: list[arena.Tournament] = []

    def in_words(result: arena.Tournament) -> str:
        shown.append(result)
        return report.as_json(result) if as_json else report.in_words(result)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _log_for(reports, log) as log:
        try:
            measure(lambda progress: run(log=log, progress=progress), _status, in_words)
        finally:  # An interrupted run has its files too.
            if shown and csv:
                write_file(csv, report.as_csv(shown[0]), "the CSV")
            if shown and html:
                from cardtable.arena.round_robin.page import as_html

                write_file(html, as_html(shown[0]), "the page")
        if reports and log:
            from cardtable.study.feedback.reports import write_reports

            with progress_bar("reviewing") as advance:
                write_reports(
                    shown[0], log, reports, jobs, lambda done, of: advance(done, of, "reviewing")
                )


@contextmanager
def _log_for(reports: Path | None, log: Path | None) -> Iterator[Path | None]:
    """Reports are made from a log, so they get a temporary one if none is asked for."""
    if not reports:
        yield log
        return
    if log and log.exists() and not log.is_file():
        raise BadInput("--reports reads the log back, so that must be an ordinary file")
    with trying_to(f"make the folder {quote_path(reports)}"):
        reports.mkdir(parents=True, exist_ok=True)
    check_writable(reports / "report.html", "a report")
    SEARCH.start()
    with TemporaryDirectory(prefix="cardtable-") as folder:
        yield log or Path(folder, "log.jsonl")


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
