"""Sampled deals fit everything that a seat knows, and are uniform among those that do."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest
from scipy.stats import chisquare

from cardtable.cards import Suit
from cardtable.engine import sample_deal
from cardtable.engine.bits import to_mask
from cardtable.engine.knowledge import from_view
from cardtable.engine.rng import new_stream
from cardtable.engine.sampler import (
    CELLS,
    UNIFORM,
    Belief,
    blank_layouts,
    count_layouts,
    draw_deals,
    log_chances,
)
from cardtable.hearts import Deal, IllegalMove, Rules
from tests.positions import lopsided_deal
from tests.support import random_deal
from tests.variants import random_rules

EVERY_TABLE = pytest.mark.parametrize("players", [3, 4, 5, 6])
CARDS_LEFT = {3: 10, 4: 9, 5: 8, 6: 7}


def shares(cards, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        for rest in shares([card for card in cards if card not in hand], sizes[1:]):
            yield hand, *rest


def fitting_deals(deal, seat):
    """By brute force: every sharing of the hidden cards under which the referee allows the play."""
    view, others = deal.view(seat), [other for other in range(deal.players) if other != seat]
    receiver = (seat + deal.pass_offset) % deal.players
    for hidden in shares(view.unseen, [len(deal.hands[other]) for other in others]):
        held = dict(zip(others, hidden, strict=True)) | {seat: view.hand}
        hands = [[*held[at], *(c for by, c in view.plays if by == at)] for at in sorted(held)]
        replay = Deal(hands, deal.rules, opener=deal.opener)
        try:
            for by, card in view.plays:
                replay.play(by, card)
        except IllegalMove:
            continue
        if set(view.passed) <= set(hands[receiver]):
            yield tuple(to_mask(held[at]) for at in sorted(held))


def endings(players, rng):
    for make in (random_deal, random_deal, lopsided_deal, lopsided_deal):
        deal = make(rng, players, random_rules(rng, players), moves=players)
        while sum(map(len, deal.hands)) > CARDS_LEFT[players]:
            deal.play(*deal.waiting_on, rng.choice(deal.legal(*deal.waiting_on)))
        yield deal, rng.randrange(players)


def tally(states, players):
    return Counter(map(tuple, states["hands"][:, :players].tolist()))


@EVERY_TABLE
def test_draws_are_uniform_over_exactly_the_deals_that_fit(players):
    for deal, seat in endings(players, Random(players)):
        fitting, state = set(fitting_deals(deal, seat)), from_view(deal.view(seat))
        table = blank_layouts()
        assert table.ways[count_layouts(state, seat, table)] == len(fitting)
        states = draw_deals(state, seat, 60 * len(fitting), UNIFORM, new_stream(1))
        drawn = tally(states, players)
        assert set(drawn) == fitting
        assert len(fitting) == 1 or chisquare(list(drawn.values())).pvalue > 0.001


@EVERY_TABLE
def test_even_a_wild_belief_draws_only_deals_that_fit(players):
    noise = np.random.default_rng(1)
    belief = Belief(*30 * noise.standard_normal((4, players - 1, 52, CELLS), np.float32))
    for deal, seat in endings(players, Random(players)):
        state = from_view(deal.view(seat))
        states = draw_deals(state, seat, 200, belief, new_stream(1))
        assert set(tally(states, players)) <= set(fitting_deals(deal, seat))


@EVERY_TABLE
def test_a_deal_comes_as_often_as_its_chance_says(players):
    noise = np.random.default_rng(1)
    belief = Belief(*0.4 * noise.standard_normal((4, players - 1, 52, CELLS), np.float32))
    for deal, seat in endings(players, Random(players)):
        states = draw_deals(from_view(deal.view(seat)), seat, 20_000, belief, new_stream(1))
        _, rows, counts = np.unique(states["hands"], True, return_counts=True, axis=0)
        chances = np.exp(log_chances(states, seat, belief)[rows])
        assert counts / len(states) == pytest.approx(chances, abs=0.012)


@pytest.mark.parametrize("players", [3, 4, 5])  # At six, no hand has room for every spade.
def test_a_belief_tilts_draws_by_its_odds_and_its_memory(players):
    """Whoever gets the highest card wants the rest of its suit, and shuns the highest heart."""
    deal = random_deal(Random(1), players, Rules(passing="none"), moves=0)
    seat = deal.waiting_on[0]
    state = from_view(deal.view(seat))
    hidden = sorted(deal.view(seat).unseen, key=lambda card: (card.suit, card.rank))
    spades = to_mask(card for card in hidden if card.suit == Suit.SPADES)
    heart = -spades.bit_count() - 1
    belief = Belief(*np.zeros((4, players - 1, len(hidden), CELLS), np.float32))
    belief.start[1, -1, 0], belief.readout[..., 0] = np.log(3 * (players - 2)), 1
    belief.in_suit[:, -1, 0] = 14
    belief.in_hand[:, -1, 1], belief.readout[:, heart, 1] = 1, -14
    states = draw_deals(state, seat, 2000, belief, new_stream(1))
    hands = states["hands"][states["hands"] & spades != 0]
    assert len(hands) == 2000 and not (hands & to_mask([hidden[heart]])).any()
    assert np.mean(states["hands"][:, (seat + 2) % players] & spades != 0) == pytest.approx(
        0.75, abs=0.03
    )


@EVERY_TABLE
def test_a_sampled_deal_gives_the_same_view_in_every_kind_of_position(players):
    rng, differed = Random(players), 0
    for _ in range(160):
        rules = random_rules(rng, players)
        make = rng.choice([random_deal, lopsided_deal, lopsided_deal])
        deal = make(rng, players, rules, moves=rng.choice([rng.randrange(14), rng.randrange(60)]))
        view = deal.view(rng.randrange(players))
        sampled = sample_deal(view, rng)
        again = sampled.view(view.seat)
        assert (again.hand, again.passed, again.received) == (view.hand, view.passed, view.received)
        assert (again.plays, again.points) == (view.plays, view.points)
        assert view.ask is None or again == view
        differed += sampled.hands != deal.hands
    assert differed > 80


@EVERY_TABLE
def test_a_seed_repeats_a_sample(players):
    view = random_deal(Random(1), players, moves=10).view(0)
    first, second, third = (sample_deal(view, Random(seed)).dealt for seed in (1, 1, 2))
    assert first == second != third
