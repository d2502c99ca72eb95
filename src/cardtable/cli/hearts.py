"""`cardtable hearts`."""

from collections.abc import Sized
from typing import Annotated

from typer import Option

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.cli import options, table_options
from cardtable.cli.rule_flags import PLAYERS_HELP, with_rule_flags
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import DEFAULT_PLAYERS
from cardtable.hearts.pbn import parse_deal
from cardtable.piles import Hand
from cardtable.seats import HUMAN, parse_seats
from cardtable.store import Store
from cardtable.table import Table
from cardtable.terminal.settings import DEFAULT_PACE, Settings
from cardtable.terminal.sitting import sit_down

EXAMPLES = """\
Examples:

  cardtable hearts --rules standard                the pass rotates
  cardtable hearts --seats human,easy,easy         three seats, gentle bots
  cardtable hearts --seats human,hard,human,hard   two people, one keyboard
  cardtable hearts --deals 1 --open --seed 7       one deal, every hand face up
  cardtable hearts --pace 0.2 --auto               a quicker game"""


@with_rule_flags()
def hearts(
    players: Annotated[int | None, Option(metavar="N", help=PLAYERS_HELP)] = None,
    seats: table_options.Seats = None,
    seed: options.Seed = None,
    deal: Annotated[
        str | None,
        Option(metavar="HANDS", help='The first deal: "AS 2C ... / KD 3H ... / ...", or PBN.'),
    ] = None,
    record: table_options.Record = None,
    *,
    rules: Rules,
    is_open: table_options.Open = False,
    pace: table_options.Pace = DEFAULT_PACE,
    auto: table_options.Auto = False,
    samples: table_options.Samples = None,
    bot_timeout: table_options.BotTimeout = None,
) -> None:
    """Play Hearts in the terminal, against bots or friends."""
    settings = Settings(is_open, pace, auto)
    table_options.check_flags(record, samples, bot_timeout)
    named, hands = parse_seats(seats or ()), _hands(deal)
    match = Match(rules, _table_size(players, named, hands), seed=seed, hands=hands)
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
