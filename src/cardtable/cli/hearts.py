"""`cardtable hearts`."""

from collections.abc import Sized
from typing import Annotated

from typer import Option

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.cli import options, table_options
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.pbn import parse_deal
from cardtable.piles import Hand
from cardtable.seats import HUMAN, parse_seats
from cardtable.store import Store
from cardtable.table import Table
from cardtable.terminal.settings import DEFAULT_PACE, Settings
from cardtable.terminal.sitting import sit_down

DEFAULT_PLAYERS = 4
EXAMPLES = """\
Examples:

  cardtable hearts --rules standard                the pass rotates
  cardtable hearts --seats human,easy,easy         three seats, gentle bots
  cardtable hearts --seats human,hard,human,hard   two people, one keyboard
  cardtable hearts --deals 1 --open --seed 7       one deal, every hand face up
  cardtable hearts --pace 0.2 --auto               a quicker game"""


def hearts(
    players: Annotated[int | None, Option(metavar="N", help="3, 4 or 5 (4).")] = None,
    seats: table_options.Seats = None,
    seed: options.Seed = None,
    deal: Annotated[
        str | None,
        Option(metavar="HANDS", help='The first deal: "AS 2C ... / KD 3H ... / ...", or PBN.'),
    ] = None,
    record: table_options.Record = None,
    rules: options.Preset = "house",
    passing: options.Passing = None,
    target: options.Target = None,
    deals: Annotated[
        int | None, Option(metavar="N", help="Play N deals instead.", rich_help_panel="Rules")
    ] = None,
    safe_first_trick: options.SafeFirstTrick = None,
    break_hearts: options.BreakHearts = None,
    queen_breaks: options.QueenBreaks = None,
    jack: options.Jack = None,
    moon: options.Moon = None,
    is_open: table_options.Open = False,
    pace: table_options.Pace = DEFAULT_PACE,
    auto: table_options.Auto = False,
    samples: table_options.Samples = None,
    bot_timeout: table_options.BotTimeout = None,
) -> None:
    """Play Hearts in the terminal, against bots or friends."""
    settings = Settings(is_open, pace, auto)
    table_options.check_flags(record, samples, bot_timeout)
    chosen = Rules.preset(
        rules,
        passing=passing,
        target=target,
        deals=deals,
        safe_first_trick=safe_first_trick,
        break_hearts=break_hearts,
        queen_breaks=queen_breaks,
        jack=jack,
        moon=moon,
    )
    named, hands = parse_seats(seats or ()), _hands(deal)
    match = Match(chosen, _table_size(players, named, hands), seed=seed, hands=hands)
    named = named or [HUMAN, *[DEFAULT_LEVEL] * (match.players - 1)]
    table = Table.start(
        match, named, Store(), assisted=is_open, samples=samples, timeout=bot_timeout
    )
    sit_down(table, settings, record)


def _hands(deal: str | None) -> list[Hand] | None:
    try:
        return None if deal is None else parse_deal(deal)
    except BadInput as error:
        raise BadInput(f"--deal: {error}") from None


def _table_size(players: int | None, seats: Sized, hands: Sized | None) -> int:
    """The number of players, on which every flag that implies one must agree."""
    sizes = {} if players is None else {"--players": players}
    sizes |= {flag: len(given) for flag, given in (("--seats", seats), ("--deal", hands)) if given}
    if len(set(sizes.values())) > 1:
        counts = ", ".join(f"{flag} gives {size}" for flag, size in sizes.items())
        raise BadInput(f"the flags disagree on the number of players: {counts}")
    return next(iter(sizes.values()), DEFAULT_PLAYERS)
