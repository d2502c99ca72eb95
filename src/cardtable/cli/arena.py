"""`cardtable arena`: which of two bots is the stronger, and by how much."""

import signal
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardtable.arena import Result, compare, summary
from cardtable.arena.replay import DEALS_FLAG
from cardtable.arena.run import DEFAULT_DEALS
from cardtable.bots.levels import LEVELS
from cardtable.cli import options
from cardtable.cli.rule_flags import PLAYERS_HELP, with_rule_flags
from cardtable.hearts import Rules
from cardtable.terminal.progress import measure

EXAMPLES = """Examples:

  cardtable arena hard medium --deals 2000 --seed 1

  cardtable arena py:mybot:MyBot easy --rules standard --matches 200

  cardtable arena "cmd:node bot.js" random --json"""

_BOTS = f"{', '.join(LEVELS)}, py:module:Name or cmd:COMMAND"


def _count(help: str) -> object:
    return Option(metavar="N", help=help, show_default=False)


@with_rule_flags(deals_flag=DEALS_FLAG)
def arena(
    first: Annotated[str, Argument(metavar="BOT", help=f"The bot to measure: {_BOTS}.")],
    second: Annotated[str, Argument(metavar="BOT", help="Its opponent.")],
    deals: Annotated[int | None, _count(f"Play N paired deals ({DEFAULT_DEALS:,}).")] = None,
    matches: Annotated[int | None, _count("Play N paired matches instead.")] = None,
    players: Annotated[int, _count(PLAYERS_HELP)] = 4,
    solo: Annotated[
        bool, Option("--solo", help="Seat one of the first bot among the second.")
    ] = False,
    seed: options.Seed = None,
    start: Annotated[int, _count("Begin at the seed's Nth deal or match (1).")] = 1,
    samples: Annotated[int | None, _count("Deals that expert may draw for a move.")] = None,
    bot_timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="An outside bot's time for a move (10).")
    ] = None,
    log: Annotated[
        Path | None, Option(metavar="FILE", help="Write each play of a deal as a line of JSON.")
    ] = None,
    as_json: options.Json = False,
    *,
    rules: Rules,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Measure one Hearts bot against another, on the same cards."""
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
        start=start,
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
        return summary.as_json(result) if as_json else summary.in_words(result, players, solo)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    measure(lambda report: run(progress=report), status, in_words)
