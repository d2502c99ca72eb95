"""The compiled games against the readable one, and the compiled shuffles."""

from random import Random

import numba
import numpy as np
import pytest

from cardtable import Card, Deck, War
from cardtable.cards import PACK
from cardtable.piles import parse_hands
from cardtable.war.game import Result
from cardtable.war.rules import ACES, FIXED_PICKUPS, OUTCOMES, PICKUPS, Rules
from cardtable.war.shuffler import Shuffler
from cardtable.war.simulator import dealer, kernel
from cardtable.war.simulator.chunk import play_games
from cardtable.war.simulator.lanes import play_in_lanes
from tests.uniform import assert_uniform
from tests.war.cases import CASES

UNFAIR_SEED = 1_119_584
"""A seed whose shuffle throws out a fraction."""


@numba.njit
def play_piles(games, rings, size1, size2, options, seed):
    kernel.play(games[0], rings, size1, size2, options, dealer.seed_state(seed))


def result_of(game):
    outcome = OUTCOMES[game["outcome"]]
    if outcome == "endless":
        return Result(outcome, None, None, game["rounds"])
    return Result(outcome, game["rounds"], game["wars"])


def compiled(hands, rules, seed=0):
    games, rings = np.zeros(1, kernel.GAME), np.zeros((4, dealer.RING), np.uint8)
    for ring, hand in zip(rings, hands, strict=False):
        ring[: len(hand)] = [rules.rank(card) for card in hand]
    play_piles(games, rings, *map(len, hands), kernel.Options.of(rules), seed)
    return result_of(games[0])


def played_by(play, pack, rules, first_seed, count):
    games = np.zeros(count, kernel.GAME)
    games["outcome"] = kernel.UNPLAYED
    play(games, np.array(pack, np.uint8), first_seed, kernel.Options.of(rules))
    return games


@pytest.mark.parametrize(("hands", "options", "result"), CASES.values(), ids=CASES)
def test_known_games(hands, options, result):
    assert compiled(parse_hands(hands), Rules(**options)) == result


@pytest.mark.parametrize("pickup", PICKUPS)
def test_short_and_tie_heavy_deals_end_as_in_the_readable_game(pickup):
    rng, outcomes = Random(pickup), set()
    for seed in range(250):
        values, size = rng.choice([2, 3, 13]), rng.choice([3, 6, 26])
        hands = [
            [Card(0, rng.randint(1, values)) for _ in range(rng.randint(1, size))] for _ in range(2)
        ]
        rules = Rules(rng.randrange(4), pickup, rng.choice(ACES), rng.choice([5, 14, 16, 200]))
        result = War(*hands, **vars(rules), seed=seed).play()
        assert compiled(hands, rules, seed) == result, (hands, rules)
        outcomes.add(result.outcome)
    assert outcomes == set(OUTCOMES) - (set() if pickup in FIXED_PICKUPS else {"endless"})


@pytest.mark.parametrize("pickup", PICKUPS)
@pytest.mark.parametrize(("down", "aces"), [(0, "high"), (1, "high"), (2, "low"), (3, "high")])
def test_a_seed_gives_the_same_whole_game_as_in_the_readable_one(pickup, down, aces):
    rules = Rules(down, pickup, aces, max_rounds=1500)
    for seed, game in enumerate(play_games(rules, 2**63 - 4, 4), start=2**63 - 4):
        readable = War(seed=seed, **vars(rules))
        assert game["aces"] == sum(card.value == 1 for card in readable.hands[0])
        wars = []
        while not readable.is_over:
            wars.append(readable.play_round().wars)
        assert (result_of(game), game["wars_in_a_row"]) == (readable.result, max(wars))


@pytest.mark.parametrize("pickup", FIXED_PICKUPS)
@pytest.mark.parametrize("down", [0, 1, 2, 3, 4, 12, 24, 25])
@pytest.mark.parametrize("values", [13, 3, 2, 1])
def test_lanes_settle_games_as_the_plain_kernel_does(pickup, down, values):
    pack, rules = [14 - at % values for at in range(52)], Rules(down, pickup, max_rounds=2000)
    fast = played_by(play_in_lanes, pack, rules, 77, 600)
    plain = played_by(kernel.play_the_rest, pack, rules, 77, 600)
    is_settled = fast["outcome"] != kernel.UNPLAYED
    assert (fast[is_settled] == plain[is_settled]).all()
    is_easy = (plain["outcome"] <= kernel.DRAW) & (plain["wars"] <= 200)
    assert is_settled[is_easy].mean() > 0.99


def test_lanes_hand_on_a_deck_whose_shuffle_must_draw_again():
    pack = dealer.pack_of_ranks(Rules())
    assert played_by(play_in_lanes, pack, Rules(), UNFAIR_SEED, 1)["outcome"] == kernel.UNPLAYED
    assert result_of(play_games(Rules(), UNFAIR_SEED, 1)[0]) == War(seed=UNFAIR_SEED).play()


def test_every_order_of_a_short_pile_is_equally_likely():
    def order(seed):
        deck = Deck(PACK[:4])
        deck.shuffle(Shuffler(seed))
        return tuple(deck)

    assert_uniform(map(order, range(12_000)), kinds=24)


def test_every_card_is_equally_likely_in_every_place():
    def placings(seed):
        deck = list(range(52))
        Shuffler(seed).shuffle(deck)
        return enumerate(deck)

    assert_uniform((pair for seed in range(2000) for pair in placings(seed)), kinds=52 * 52)


def test_games_with_seeds_in_a_row_are_independent():
    games = play_games(Rules(), 0, 200_000)
    for figure in ("rounds", "aces", "outcome"):
        for gap in (1, 2, 64):
            correlation = np.corrcoef(games[figure][gap:], games[figure][:-gap])[0, 1]
            assert abs(correlation) < 4 / len(games) ** 0.5
