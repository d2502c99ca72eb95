"""`cardtable arena`: which of two bots is the stronger, and by how much."""

import signal
import sys
from functools import partial
from typing import Annotated

from typer import Argument, Option

from cardtable.arena import Result, compare, summary
from cardtable.arena.replay import DEALS_FLAG
from cardtable.arena.run import DEFAULT_DEALS
from cardtable.cli import bot_options, options
from cardtable.cli.bot_options import SEATS_HELP, count_option
from cardtable.cli.rule_flags import with_rule_flags
from cardtable.hearts import Rules
from cardtable.seats import BotFailure
from cardtable.store.files import check_writable
from cardtable.terminal.progress import measure

EXAMPLES = """Examples:

  cardtable arena hard medium --deals 2000 --seed 1

  cardtable arena mybot.py easy --rules standard --matches 200

  cardtable arena "cmd:node bot.js" random --json"""


@with_rule_flags(deals_flag=DEALS_FLAG)
def arena(
    first: Annotated[str, Argument(metavar="BOT", help=f"The bot to measure: {SEATS_HELP}.")],
    second: Annotated[str, Argument(metavar="BOT", help="Its opponent.")],
    deals: Annotated[int | None, count_option(f"Play N paired deals ({DEFAULT_DEALS:,}).")] = None,
    matches: Annotated[int | None, count_option("Play N paired matches instead.")] = None,
    players: bot_options.Players = 4,
    solo: Annotated[
        bool, Option("--solo", help="Seat one of the first bot among the second.")
    ] = False,
    seed: options.Seed = None,
    start: Annotated[int | None, count_option("Begin at the seed's Nth deal or match (1).")] = None,
    samples: bot_options.Samples = None,
    bot_timeout: bot_options.Timeout = None,
    log: bot_options.Log = None,
    as_json: options.Json = False,
    *,
    rules: Rules,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Measure one Hearts bot against another, on the same cards."""
    if log:
        check_writable(log, "the log")
    run = partial(
        compare,
        first,
        second,
        deals=deals,
        matches=matches,
        players=players,
        rules=rules,
        seed=seed,
        solo=solo,
        start=1 if start is None else start,
        samples=samples,
        bot_timeout=bot_timeout,
        log=log,
        jobs=jobs,
        cluster=cluster,
    )

    def status(result: Result) -> tuple[int, int, str]:
        done, total = result.matches or result.deals or 0, matches or deals or DEFAULT_DEALS
        unit = "matches" if matches else "deals"
        return done, total, f"{done}/{total} {unit}, {summary.headline(result)}"

    def in_words(result: Result) -> str:
        teams = players // len(rules.team(0))
        return summary.as_json(result) if as_json else summary.in_words(result, teams, solo)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        measure(lambda report: run(progress=report), status, in_words)
    except BotFailure as failure:
        if start is not None:  # It is a replay.
            print(*failure.__notes__, sep="\n\n", end="\n\n", file=sys.stderr)
        raise
