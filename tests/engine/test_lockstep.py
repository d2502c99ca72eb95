"""The engine and the readable referee play the same game, move by move."""

from random import Random

import numpy as np
import pytest

from cardtable.engine import rules as engine
from cardtable.engine.batch import deal_all, step_all
from cardtable.engine.bits import NUMBERS, PACKS, suit_of, to_cards, to_mask
from cardtable.engine.chance import new_stream
from cardtable.engine.knowledge import choices, equals, from_view, move
from cardtable.engine.observation import observe
from cardtable.engine.rollout import observe_all
from cardtable.engine.state import empty_state, to_records
from cardtable.hearts import Deal, Rules
from cardtable.hearts.pack import shuffled_hands
from tests.positions import EVERY_RULES, before_pass, lopsided_hands, position
from tests.support import cards

pytestmark = pytest.mark.parametrize("players", [3, 4, 5])


def state_of(deal):
    state = empty_state(deal.rules, deal.players, deal.pass_offset)
    state.hands[: deal.players] = map(to_mask, deal.dealt)
    engine.begin(state)
    return state


def moves(deal, passes, rng):
    """Play `deal` out, yielding each card just before the referee gets it."""
    while deal.is_passing:
        seat = deal.waiting_on[0]
        yield seat, passes[seat]
        deal.pass_cards(seat, passes[seat])
    while not deal.is_over:
        seat = deal.waiting_on[0]
        card = rng.choice([rng.choice(deal.legal(seat)), max(deal.legal(seat))])
        yield seat, [card]
        deal.play(seat, card)


def test_plain_and_compiled_engines_agree_with_the_referee(players):
    rng, moons = Random(players), 0
    for rules in EVERY_RULES:
        for make_hands in (
            lambda: shuffled_hands(players, rng),
            *[lambda: lopsided_hands(rng, players)] * 4,
        ):
            deal, passes = before_pass(rng, list(map(list, make_hands())), rules)
            state = state_of(deal)
            records, legal = to_records(state), np.array([engine.legal(state)])
            margins, ended = np.zeros((1, players), np.float32), np.zeros(1, bool)
            for seat, chosen in moves(deal, passes, rng):
                assert state.turn == records["turn"][0] == seat
                assert engine.legal(state) == legal[0] == to_mask(deal.legal(seat))
                assert tuple(engine.points(state, s) for s in range(players)) == deal.points
                for card in chosen:
                    move(state, NUMBERS[card])
                    action, offsets = np.array([NUMBERS[card]]), np.array([0])
                    step_all(records, action, offsets, new_stream(0), legal, margins, ended)
            assert engine.is_over(state) and ended[0]
            assert tuple(engine.score(state, seat) for seat in range(players)) == deal.scores
            assert margins[0] == pytest.approx(np.mean(deal.scores) - deal.scores, abs=1e-5)
            moons += deal.shooter is not None
    assert moons > 5


def test_an_observation_holds_nothing_that_the_view_does_not(players):
    rng = Random(players)
    for rules in EVERY_RULES[::5]:
        deal, passes = before_pass(rng, lopsided_hands(rng, players), rules)
        state = state_of(deal)
        state.totals[:players] = totals = [rng.randrange(100) for _ in range(players)]
        for seat, chosen in moves(deal, passes, rng):
            from_the_view = observe(from_view(deal.view(seat, totals=totals)), seat)
            compiled = observe_all(to_records(state), np.arange(1))
            for parts in zip(from_the_view, observe(state, seat), compiled, strict=True):
                assert parts[0].tolist() == parts[1].tolist() == parts[2].tolist()
            for card in chosen:
                move(state, NUMBERS[card])


def test_the_shuffle_sends_each_card_to_each_seat_equally_often(players):
    tables = 20_000
    states = to_records(empty_state(Rules(), players), tables)
    deal_all(states, np.array([0]), new_stream(1), np.zeros(tables, np.int64))
    for hands in states["hands"][:50, :players]:
        Deal(map(to_cards, hands))  # It refuses anything but the whole pack in equal shares.
    in_pack = [card for card in range(52) if PACKS[players] >> card & 1]
    shares = (states["hands"][:, :players, None] >> np.array(in_pack) & 1).mean(axis=0)
    assert np.abs(shares - 1 / players).max() < 4.5 * np.sqrt(0.25 / tables)


def test_only_cards_with_nothing_live_between_them_count_as_one(players):
    deal = position(Random(1), "KS QS JS TS 8S 7S", "9S", left=8, players=players)
    state = from_view(deal.view(*deal.waiting_on))
    assert to_cards(choices(state)) == cards("7S TS QS KS")
    assert to_cards(equals(state, NUMBERS[cards("TS")[0]])) == cards("TS JS")
    assert all(suit_of(card) == 0x1FFF << 13 * (card // 13) for card in range(52))
