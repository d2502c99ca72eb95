"""Helpers that tests of several areas use."""

import subprocess
import sys

from cardtable.cards import parse_cards as cards
from cardtable.hearts import Deal, Rules
from cardtable.hearts.pack import shuffled_hands
from cardtable.hearts.record import decode, match_from_record

__all__ = [
    "COMMAND",
    "cards",
    "move_at_random",
    "parse_record",
    "random_deal",
    "random_opener",
    "run",
]

COMMAND = [sys.executable, "-m", "cardtable"]


def run(*arguments, input="", **options):
    """Run the real command with piped input, and return the finished process."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", **options)


def parse_record(data):
    """The deals and the seats in the bytes of a record."""
    match, seats = match_from_record(decode(data))
    return match.deals, seats


def random_deal(rng, players=4, rules=None, moves=0):
    """A shuffled deal with any pass that the rules have, after up to `moves` random moves."""
    rules = rules or Rules()
    hands, offset = shuffled_hands(players, rng), rng.choice(rules.pass_offsets(players))
    deal = Deal(hands, rules, offset, random_opener(rng, rules, players))
    for _ in range(moves):
        if not deal.is_over:
            move_at_random(deal, rng)
    return deal


def random_opener(rng, rules, players):
    """Any seat, where the rules leave the opener open."""
    return rng.randrange(players) if rules.opening == "after-dealer" else None


def move_at_random(deal, rng):
    seat = deal.waiting_on[0]
    if deal.is_passing:
        deal.pass_cards(seat, rng.sample(deal.legal(seat), deal.rules.pass_size))
    else:
        deal.play(seat, rng.choice(deal.legal(seat)))
