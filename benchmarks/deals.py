"""Deals for the benchmarks to take positions from."""

from collections.abc import Iterator, Sequence

from cardtable.bots import make_bot
from cardtable.coach.decisions import Decision, decisions
from cardtable.hearts import Deal, Match, Rules
from cardtable.seats.local import take_turn

DEALS_A_MATCH = 200


def played_deals(seats: Sequence[str], number: int, seed: int) -> Iterator[Deal]:
    """Deals among these levels that are each played for itself, far from the end of a match."""
    bots, rules = list(map(make_bot, seats)), Rules.preset("standard", target=9999)
    for played in range(number):
        if played % DEALS_A_MATCH == 0:
            match = Match(rules, seed=seed + played)
        else:
            match.next_deal()
        while not match.deal.is_over:
            take_turn(match, seat := match.waiting_on[0], bots[seat])
        yield match.deal


def all_decisions(deal: Deal) -> Iterator[Decision]:
    """The pass and the unforced cards of every seat."""
    for seat in range(deal.players):
        yield from decisions([deal], seat)
