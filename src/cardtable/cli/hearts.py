"""`cardtable hearts`."""

from collections.abc import Sized
from typing import Annotated

from typer import Option

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.cli import deal_option, options, table_options
from cardtable.cli.rule_flags import PLAYERS_HELP, with_rule_flags
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import DEFAULT_PLAYERS
from cardtable.seats import HUMAN, parse_seats
from cardtable.store import Store, check_record_path
from cardtable.table import Table
from cardtable.terminal.settings import DEFAULT_PACE, Settings
from cardtable.terminal.sitting import sit_down

EXAMPLES = """\
Examples:

  cardtable hearts --rules standard                the pass rotates
  cardtable hearts --seats human,easy,easy         three seats, gentle bots
  cardtable hearts --seats human,hard,human,hard   two people, one keyboard
  cardtable hearts --deals 1 --open --seed 7       one deal, every hand face up
  cardtable hearts --deal club.pbn --board 7       a deal from a bridge file
  cardtable hearts --pace 0.2 --auto               a quicker game"""


@with_rule_flags()
def hearts(
    players: Annotated[int | None, Option(metavar="N", help=PLAYERS_HELP)] = None,
    seats: table_options.Seats = None,
    seed: options.Seed = None,
    deal: deal_option.Deal = None,
    board: deal_option.Board = None,
    record: table_options.Record = None,
    *,
    rules: Rules,
    is_open: table_options.Open = False,
    pace: table_options.Pace = DEFAULT_PACE,
    auto: table_options.Auto = False,
    samples: table_options.Samples = None,
    bot_timeout: table_options.BotTimeout = None,
    tutor: table_options.Tutor = False,
) -> None:
    """Play Hearts in the terminal, against bots or friends."""
    settings = Settings(is_open, pace, auto, tutor)
    named, deals = parse_seats(seats or ()), deal_option.read_deals(deal, board, rules)
    hands = deals[0] if deals else None
    players = _table_size(players, named, hands)
    match = Match(rules, players, seed=seed, hands=hands, later_hands=deals[1:])
    table_options.check_flags(samples, bot_timeout)
    if record:
        check_record_path(record, players)
    named = named or [HUMAN, *[DEFAULT_LEVEL] * (match.players - 1)]
    table = Table.start(
        match, named, Store(), assisted=is_open, samples=samples, timeout=bot_timeout
    )
    sit_down(table, settings, record)


def _table_size(players: int | None, seats: Sized, hands: Sized | None) -> int:
    """The number of players, on which every flag that implies one must agree."""
    sizes = {} if players is None else {"--players": players}
    sizes |= {flag: len(given) for flag, given in (("--seats", seats), ("--deal", hands)) if given}
    if len(set(sizes.values())) > 1:
        counts = ", ".join(f"{flag} gives {size}" for flag, size in sizes.items())
        raise BadInput(f"the flags disagree on the number of players: {counts}")
    return next(iter(sizes.values()), DEFAULT_PLAYERS)
