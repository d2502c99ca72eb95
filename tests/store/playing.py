"""Tables that play themselves, the same way each time."""

import resource
from contextlib import contextmanager

from cardtable.bots.random import RandomBot
from cardtable.hearts import Match, Rules
from cardtable.hearts.record import to_record
from cardtable.table import Table

SOLO = ("human", "random", "random", "random")


def start(store, seats=SOLO, *, seed=1, rules=None, hands=None, **options):
    match = Match(rules or Rules(deals=2), len(seats), seed=seed, hands=hands)
    return Table.start(match, seats, store, **options)


def step(table):
    """Make one change: a new deal, a bot's move or a person's."""
    if table.match.deal.is_over:
        table.next_deal()
    elif not table.play_bot():
        view = table.view(table.waiting_on[0])
        if view.ask == "pass":
            table.pass_cards(view.seat, RandomBot().choose_pass(view))
        else:
            table.play(view.seat, RandomBot().choose_card(view))


def steps(table, count):
    for _ in range(count):
        step(table)
    return table


def finish_deal(table):
    with table.one_commit():
        step(table)
        while not table.match.deal.is_over:
            step(table)
    return table


def finish(table):
    while not table.match.is_over:
        finish_deal(table)
    return table


def position(match):
    return to_record(match.deals, ())


@contextmanager
def full_disk():
    """Have the system refuse every write to a file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
