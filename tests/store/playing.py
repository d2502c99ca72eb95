"""Tables that play themselves, the same way each time."""

import subprocess
import sys
from contextlib import contextmanager

from cardtable.hearts import Match, Rules
from cardtable.hearts.record import to_record
from cardtable.store import SavedMatch, Store
from cardtable.store.saved import HOST, Change
from cardtable.table import Table
from cardtable.table.draft import bot_turn
from cardtable.thinker import Thinker

SOLO = ("human", "random", "random", "random")
THINKER = Thinker()


def start(store, seats=SOLO, *, seed=1, rules=None, hands=None, **options):
    match = Match(rules or Rules(deals=2), len(seats), seed=seed, hands=hands)
    return Table.start(match, seats, store, **options)


def save(match, seats=SOLO, members=(), **more):
    return Store().commit(Change(None, SavedMatch.of(match, seats, members, **more))).result()


def resume(match_id=None, seats=(), person=HOST):
    store = Store()
    return Table.resume(store, store.load(match_id or store.latest(unfinished=True), person), seats)


def stored(match_id=1, person=HOST):
    """A stored match with all its deals."""
    return Store().deals.whole(Store().load(match_id, person))


def change(table, act, *arguments, **options):
    """Commit what a method of `Draft` does, and return its result."""
    with table.changing() as draft:
        return act(draft, *arguments, **options)


def reseat(table, act, *arguments):
    """Commit what a function of `seating` does."""
    with table.changing() as draft:
        draft.saved = act(draft.saved, *arguments)
    return table


def draft_step(draft, thinker=THINKER):
    """Make one change: a new deal, a bot's move or a person's."""
    if draft.match.deal.is_over:
        draft.next_deal()
    elif turn := bot_turn(draft.saved):
        draft.apply(thinker.move(*turn))
    else:
        view, cards, _ = THINKER.move(draft.match.view(draft.match.waiting_on[0]), "random")
        draft.pass_cards(view.seat, cards) if view.ask == "pass" else draft.play(view.seat, *cards)


def step(table, thinker=THINKER):
    change(table, draft_step, thinker)


def steps(table, count, thinker=THINKER):
    for _ in range(count):
        step(table, thinker)
    return table


def finish_deal(table, thinker=THINKER):
    with table.changing() as draft:
        draft_step(draft, thinker)
        while not draft.match.deal.is_over:
            draft_step(draft, thinker)
    return table


def finish(table):
    while not table.match.is_over:
        finish_deal(table)
    return table


def play_in_order(table, cards, pick=0):
    """Until so many cards have fallen, with seat 0 choosing by the order of its hand."""
    with table.changing() as draft:
        while len(draft.match.deal.plays) < cards:
            if turn := bot_turn(draft.saved):
                draft.apply(THINKER.move(*turn))
            elif (view := draft.match.view(0)).ask == "pass":
                draft.pass_cards(0, view.legal[: view.rules.pass_size])
            else:
                draft.play(0, view.legal[pick])
    return table


def position(match):
    """All the moves of a match, or of a table's."""
    match = match.whole() if isinstance(match, Table) else match
    return to_record(match.deals, (), match.starting_totals)


def die_in_mid_commit():
    """Have another process leave half of a write on the disk, and its journal."""
    program = (
        "import os; from cardtable.store import Store\n"
        "with Store().database.writing() as db:\n"
        "    db.execute('PRAGMA cache_size = 1')\n"
        "    db.execute('UPDATE matches SET rules = hex(zeroblob(1000000))')\n"
        "    os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9


@contextmanager
def full_disk():
    """Have the system refuse every write to a file."""
    import resource  # Windows has none.

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
