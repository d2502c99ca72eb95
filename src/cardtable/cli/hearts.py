"""`cardtable hearts`."""

from collections.abc import Sized
from pathlib import Path
from typing import Annotated

from typer import Option

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.cli import deal_option, options, table_options
from cardtable.cli.rule_flags import PLAYERS_HELP, with_rule_flags
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import DEFAULT_PLAYERS
from cardtable.hearts.rules import DEFAULT_PRESET
from cardtable.seats import HUMAN, parse_seats
from cardtable.store import Store, check_record_path, write_record
from cardtable.store.saved import HOST
from cardtable.study import daily
from cardtable.table import Table
from cardtable.terminal.daily import daily_results
from cardtable.terminal.screen import Screen
from cardtable.terminal.settings import DEFAULT_PACE, Settings
from cardtable.terminal.sitting import sit_down
from cardtable.thinker import Thinker

EXAMPLES = """\
Examples:

  cardtable hearts --daily                         today's deal, once a day
  cardtable hearts --rules standard                the pass rotates
  cardtable hearts --seats human,easy,easy         three seats, gentle bots
  cardtable hearts --seats human,hard,human,hard   two people, one keyboard
  cardtable hearts --deals 1 --open --seed 7       one deal, every hand face up
  cardtable hearts --deal club.pbn --board 7       a deal from a bridge file
  cardtable hearts --totals 85,90,70,95            the end of a close match
  cardtable hearts --pace 0.2 --auto               a quicker game"""


@with_rule_flags()
def hearts(
    players: Annotated[int | None, Option(metavar="N", help=PLAYERS_HELP)] = None,
    seats: table_options.Seats = None,
    seed: options.Seed = None,
    deal: deal_option.Deal = None,
    board: deal_option.Board = None,
    totals: Annotated[
        str | None,
        Option(metavar="A,B,C,D", help="Start from these totals. It counts as assisted."),
    ] = None,
    record: table_options.Record = None,
    *,
    is_daily: Annotated[
        bool, Option("--daily", help="Play today's deal, once, and compare scores.")
    ] = False,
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
    if is_daily:
        _refuse_with_daily(
            rules,
            players=players,
            seats=seats,
            seed=seed,
            deal=deal,
            board=board,
            totals=totals,
            samples=samples,
            open=is_open or None,
            tutor=tutor or None,
        )
        return _play_daily(settings, record)
    named, deals = parse_seats(seats or ()), deal_option.read_deals(deal, board, rules, seed)
    hands, start = deals[0] if deals else None, table_options.read_totals(totals or "")
    players = _table_size(players, seats=named, deal=hands, totals=start)
    match = Match(rules, players, seed=seed, hands=hands, later_hands=deals[1:], totals=start)
    if rules.ends_match(match.totals, 0):
        raise BadInput(f"a match to {rules.target} is over at those totals")
    table_options.check_flags(samples, bot_timeout)
    if record:
        check_record_path(record, players)
    named = named or [HUMAN, *[DEFAULT_LEVEL] * (match.players - 1)]
    with Thinker(samples, bot_timeout) as thinker:
        thinker.prepare(named)
        table = Table.start(match, named, Store(), assisted=is_open or bool(start))
        return sit_down(table, thinker, settings, record)


def _refuse_with_daily(rules: Rules, **flags: object) -> None:
    """The daily deal's own rules may be named, and the default preset is nobody's wish."""
    unfit = [f"--{flag}" for flag, value in flags.items() if value is not None]
    if rules not in (Rules.preset(DEFAULT_PRESET), Rules.preset("standard"), daily.RULES):
        unfit.append("the rules' flags")
    if unfit:
        raise BadInput(f"the daily deal is the same for everyone: leave out {', '.join(unfit)}")


def _play_daily(settings: Settings, record: Path | None) -> None:
    """Begin today's deal or go on with it; or, once it is over, show how it went."""
    if record:
        check_record_path(record, DEFAULT_PLAYERS)
    store, day = Store(), daily.today()
    attempt = daily.begin(store, HOST, day)
    if attempt.match_id and not daily.is_spent(attempt):
        table, thinker = Table.resume(store, store.load(attempt.match_id)), Thinker()
        thinker.prepare(table.saved.seats)
        return sit_down(table, thinker, settings, record)
    screen = Screen()
    screen.print("You have had today's deal.", "", *daily_results(store, day))
    if attempt.match_id:
        screen.print("", f"To see which cards cost you most: cardtable review {attempt.match_id}")
        if record:
            saved = store.load(attempt.match_id)
            write_record(store.deals.whole(saved), record, saved.seats)
    return None


def _table_size(players: int | None, **by_seat: Sized | None) -> int:
    """The number of players, on which every flag that implies one must agree."""
    sizes = {} if players is None else {"--players": players}
    sizes |= {f"--{flag}": len(given) for flag, given in by_seat.items() if given}
    if len(set(sizes.values())) > 1:
        counts = ", ".join(f"{flag} gives {size}" for flag, size in sizes.items())
        raise BadInput(f"the flags disagree on the number of players: {counts}")
    return next(iter(sizes.values()), DEFAULT_PLAYERS)
