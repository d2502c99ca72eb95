"""The engine and the readable referee play the same game, move by move, under any rules."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from cardtable.engine import rules as engine
from cardtable.engine import scoring
from cardtable.engine.batch import deal_all, step_rows
from cardtable.engine.bits import NUMBERS, suit_of, to_cards, to_mask, to_numbers
from cardtable.engine.knowledge import choice_index, choices, equals, from_view, may_hold, move
from cardtable.engine.rng import new_stream
from cardtable.engine.state import empty_state, to_records
from cardtable.hearts import Deal, Rules
from cardtable.hearts.scoring import is_sun, score_line
from tests.engine.states import state_of
from tests.positions import position
from tests.support import cards
from tests.variants import random_moves, random_rules, rare_deal

EVERY_TABLE = pytest.mark.parametrize("players", [3, 4, 5, 6])


@EVERY_TABLE
def test_plain_and_compiled_engines_agree_with_the_referee(players):
    rng, seen = Random(players), Counter()
    for _ in range(250):
        deal, passes = rare_deal(rng, players, random_rules(rng, players))
        state = state_of(deal)
        records, legal = to_records(state), np.array([engine.legal(state)])
        margins, ended = np.zeros((1, players), np.float32), np.zeros(1, bool)
        offsets, stream = np.array([0]), new_stream(0)
        for seat, chosen in random_moves(deal, passes, rng):
            assert state.turn == records["turn"][0] == seat
            assert engine.legal(state) == legal[0] == to_mask(deal.legal(seat))
            assert tuple(scoring.points(state, each) for each in range(players)) == deal.points
            for card in chosen:
                move(state, NUMBERS[card])
                step_rows(
                    records,
                    np.arange(1),
                    np.array([NUMBERS[card]]),
                    offsets,
                    stream,
                    legal,
                    margins,
                    ended,
                )
        assert engine.is_over(state) and ended[0]
        scores = score_line(deal.rules, deal.taken, [0] * players, 1).scores
        scoring.score_deal(state)
        assert tuple(state.scores[:players]) == scores
        assert margins[0] == pytest.approx(np.mean(scores) - scores, abs=1e-3)
        seen.update(
            moons=deal.shooter is not None,
            suns=is_sun(deal.rules, deal.taken),
            clean=deal.rules.clean_bonus and not all(deal.taken),
        )
    assert min(seen.values()) >= 3


def test_the_best_moon_and_the_reset_agree_with_the_referee():
    rng, seen = Random(1), Counter()
    while seen["moons"] < 40:
        deal, passes = rare_deal(rng, 4, random_rules(rng, 4, moon="best"))
        rules, state = deal.rules, state_of(deal)
        for _, chosen in random_moves(deal, passes, rng):
            for card in chosen:
                move(state, NUMBERS[card])
        seen["moons"] += deal.shooter is not None
        for _ in range(20 if deal.shooters else 1):
            near = [
                (rules.target or 0) - score + rng.choice([0, 0, -1, -30]) for score in deal.scores
            ]
            totals = [near[rules.team(seat)[0]] for seat in range(4)]
            state.totals[:4], number = totals, rules.deals or 1
            state.deals_left = int(bool(rules.deals))
            scoring.score_deal(state)
            line = score_line(rules, deal.taken, totals, number)
            assert tuple(scoring.total(state, seat) for seat in range(4)) == line.totals
            assert scoring.survey(state)[2] == rules.ends_match(line.totals, number)
            seen.update(subtracted=line.scores != deal.scores, resets=bool(line.resets))
    assert min(seen.values()) >= 10


@EVERY_TABLE
def test_the_scores_of_a_settled_deal_are_its_last(players):
    rng, early = Random(players), 0
    for at in range(150):
        every_trick_counts = {"sun": at % 10 == 0, "clean_bonus": at % 10 == 1}
        rules = random_rules(rng, players, moon="add", **every_trick_counts)
        deal, passes = rare_deal(rng, players, rules)
        state, foretold = state_of(deal), set()
        for _, chosen in random_moves(deal, passes, rng):
            if engine.is_settled(state):
                scoring.score_deal(state)
                foretold.add(tuple(state.scores[:players]))
            for card in chosen:
                move(state, NUMBERS[card])
        assert foretold <= {deal.scores}
        early += len(foretold)
    assert early


@EVERY_TABLE
def test_what_a_seat_infers_is_true(players):
    rng = Random(players)
    for _ in range(150):
        deal, passes = rare_deal(rng, players, random_rules(rng, players))
        for seat, _ in random_moves(deal, passes, rng):
            if not deal.is_passing and len(deal.plays) < 3 * players:
                known = from_view(deal.view(seat))
                for other in set(range(players)) - {seat}:
                    assert not to_mask(deal.hands[other]) & ~may_hold(known, seat, other)


@EVERY_TABLE
def test_the_shuffle_sends_each_card_to_each_seat_equally_often(players):
    tables, state = 20_000, empty_state(Rules(), players)
    states = to_records(state, tables)
    deal_all(states, np.array([0]), new_stream(1), np.zeros(tables, np.int64))
    for hands in states["hands"][:50, :players]:
        Deal(
            map(to_cards, hands.tolist())
        )  # It refuses anything but the whole pack in equal shares.
    shares = (states["hands"][:, :players, None] >> np.array(to_numbers(state.pack)) & 1).mean(0)
    assert np.abs(shares - 1 / players).max() < 4.5 * np.sqrt(0.25 / tables)


@pytest.mark.parametrize(
    ("holding", "values", "distinct"),
    [
        ("KS QS JS TS 8S 7S", {}, "7S TS QS KS"),
        ("AS KS JS TS 8S 7S", {"KS": 10, "AS": 7}, "7S TS KS AS"),
        ("KS QS JS TS 8S 7S", {"QS": 0}, "7S TS QS KS"),  # She still breaks hearts.
        ("KS QS JS TS 8S 7S", {"7S": 2, "TS": 1, "JS": 1}, "7S 8S TS QS KS"),
    ],
)
def test_cards_count_as_one_only_if_they_touch_and_cost_the_same(holding, values, distinct):
    deal = position(Random(1), holding, "9S", left=8, rules=Rules(values=values))
    state = from_view(deal.view(*deal.waiting_on))
    assert to_cards(choices(state)) == cards(distinct)
    assert to_cards(equals(state, NUMBERS[cards("TS")[0]])) == cards("TS JS")
    jack = choice_index(choices(state), NUMBERS[cards("JS")[0]])
    assert jack == distinct.split().index("TS")


def test_a_card_gives_its_whole_suit():
    assert all(suit_of(card) == 0x1FFF << 13 * (card // 13) for card in range(52))
