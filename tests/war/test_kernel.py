"""The compiled games against the readable one, and the compiled shuffles."""

from itertools import product
from random import Random

import numpy as np
import pytest

from cardtable import Card, Deck, War
from cardtable.cards import PACK
from cardtable.piles import parse_hands
from cardtable.runtime.kernels import jit, vector
from cardtable.war.game import Result
from cardtable.war.rules import ACES, FIXED_PICKUPS, OUTCOMES, PICKUPS, SHORTS, Rules
from cardtable.war.shuffler import Shuffler
from cardtable.war.simulator import dealer, kernel, swaps
from cardtable.war.simulator.chunk import play_games
from cardtable.war.simulator.lanes import play_in_lanes
from cardtable.war.simulator.rings import play_in_rings
from tests.uniform import assert_uniform
from tests.war.cases import CASES

UNFAIR_SEED = 1_119_584
"""A seed whose shuffle throws out a fraction."""
UNFAIR_RESHUFFLE_SEED = 19_800
"""One where the shuffle of a side pile does, with three cards down."""


@jit.kernel
def play_piles(games, rings, size1, size2, options):
    kernel.play(games[0], rings, size1, size2, options)


@jit.kernel
def find_picks(picks, fraction, unplaced):
    vector.store(picks, 0, swaps._picks(fraction, unplaced))


def result_of(game):
    outcome = OUTCOMES[game["outcome"]]
    if outcome == "endless":
        return Result(outcome, None, None, game["rounds"])
    return Result(outcome, game["rounds"], game["wars"])


def played_out(readable):
    """A readable game's result, and its most wars in a row."""
    wars = []
    while not readable.is_over:
        wars.append(readable.play_round().wars)
    return readable.result, max(wars)


def compiled(hands, rules):
    games, rings = np.zeros(1, kernel.GAME), np.zeros((4, kernel.RING), np.uint8)
    for ring, hand in zip(rings, hands, strict=False):
        ring[: len(hand)] = [rules.rank(card) for card in hand]
    play_piles(games, rings, *map(len, hands), kernel.Options.of(rules))
    return result_of(games[0])


def played_by(play, pack, rules, first_seed, count):
    games = np.zeros(count, kernel.GAME)
    games["outcome"] = kernel.UNPLAYED
    play(games, np.array(pack, np.uint8), first_seed, kernel.Options.of(rules))
    return games


@pytest.mark.parametrize(("hands", "options", "result"), CASES.values(), ids=CASES)
def test_known_games(hands, options, result):
    assert compiled(parse_hands(hands), Rules(**options)) == result


@pytest.mark.parametrize("pickup", FIXED_PICKUPS)
def test_short_and_tie_heavy_deals_end_as_in_the_readable_game(pickup):
    rng, outcomes = Random(pickup), set()
    for _ in range(400):
        values, size = rng.choice([2, 3, 13]), rng.choice([3, 6, 26])
        hands = [
            [Card(0, rng.randint(1, values)) for _ in range(rng.randint(1, size))] for _ in range(2)
        ]
        limit, short = rng.choice([5, 14, 16, 200]), rng.choice(SHORTS)
        rules = Rules(rng.randrange(4), pickup, rng.choice(ACES), limit, short)
        result = War(*hands, **vars(rules)).play()
        assert compiled(hands, rules) == result, (hands, rules)
        outcomes.add(result.outcome)
    assert outcomes == set(OUTCOMES)


@pytest.mark.parametrize("pickup", PICKUPS)
@pytest.mark.parametrize(("down", "aces"), [(0, "high"), (1, "high"), (2, "low"), (3, "high")])
def test_a_seed_gives_the_same_whole_game_as_in_the_readable_one(pickup, down, aces):
    rules = Rules(down, pickup, aces, max_rounds=1500)
    for seed, game in enumerate(play_games(rules, 2**63 - 4, 4), start=2**63 - 4):
        readable = War(seed=seed, **vars(rules))
        assert game["aces"] == sum(card.value == 1 for card in readable.hands[0])
        assert game["strength"] == sum(map(rules.rank, readable.hands[0]))
        assert (result_of(game), game["wars_in_a_row"]) == played_out(readable)


@pytest.mark.parametrize("short", SHORTS)
@pytest.mark.parametrize("pickup", ["shuffled", "reshuffle"])
def test_given_hands_go_as_in_the_readable_game(pickup, short):
    rng = Random(1)
    for _ in range(60):
        cards = rng.sample([card for card in PACK if card.value <= 4], rng.randint(2, 16))
        hands = cards[: (size := rng.randrange(1, len(cards)))], cards[size:]
        rules = Rules(rng.randrange(4), pickup, max_rounds=300, short=short)
        for seed, game in list(enumerate(play_games(rules, 0, 300, hands)))[::60]:
            readable = War(*hands, seed=seed, **vars(rules))
            assert (result_of(game), game["wars_in_a_row"]) == played_out(readable)
        assert game["strength"] == sum(card.rank for card in hands[0])


@pytest.mark.parametrize("short", SHORTS)
@pytest.mark.parametrize("pickup", ["shuffled", "reshuffle"])
def test_rings_play_tie_heavy_packs_as_the_readable_game_does(pickup, short):
    rng, outcomes = Random(pickup), set()
    for down, values in product([0, 1, 2, 7, 12, 25], [13, 3, 2, 1]):
        rules = Rules(down, pickup, max_rounds=rng.choice([1, 7, 199, 200, 201, 450]), short=short)
        pack = [Card(0, 1 + at % values) for at in range(52)]
        games = played_by(play_in_rings, list(map(rules.rank, pack)), rules, 0, 200)
        for seed in rng.sample(range(len(games)), 12):
            shuffler, deck, game = Shuffler(seed), pack.copy(), games[seed]
            shuffler.shuffle(deck)
            readable = War(deck[::2], deck[1::2], **vars(rules), rng=shuffler)
            assert (result_of(game), game["wars_in_a_row"]) == played_out(readable), (seed, rules)
            outcomes.add(readable.result.outcome)
    assert outcomes == set(OUTCOMES) - {"endless"}


@pytest.mark.parametrize(
    ("pickup", "down", "seed", "game"),
    [
        ("seat-order", 1, 1, (52, 7, 2, 3, kernel.ENDLESS)),
        ("seat-order", 1, 12, (2186, 18, 1, 1, kernel.PLAYER2)),
        ("seat-order", 1, 27, (2184, 5, 1, 3, kernel.ENDLESS)),
        ("seat-order", 1, 218, (211_344, 1836, 1, 0, kernel.ENDLESS)),
        ("seat-order", 1, 2749, (1_000_000, 6454, 1, 2, kernel.UNFINISHED)),
        ("shuffled", 0, 11_343, (4589, 327, 3, 3, kernel.PLAYER1)),
        ("reshuffle", 0, 5743, (4038, 268, 3, 2, kernel.PLAYER2)),
    ],
)
def test_a_seed_gives_the_game_that_it_always_has(pickup, down, seed, game):
    assert play_games(Rules(down, pickup), seed, 100)[0].tolist()[:5] == game


@pytest.mark.parametrize(
    ("rules", "count", "totals"),
    [
        (Rules(1, "seat-order"), 3000, [7_597_068, 108_045, 3601, 6045, 7778]),
        (Rules(4, "seat-order", "low"), 3000, [971_369, 36_864, 4084, 6045, 2099]),
        (Rules(1, "shuffled"), 50_000, [21_992_488, 1_380_414, 88_980, 100_505, 24_918]),
        (Rules(4, "shuffled", "low"), 50_000, [8_800_124, 554_233, 73_505, 100_505, 25_153]),
        (Rules(1, "reshuffle"), 50_000, [21_717_679, 1_362_460, 88_710, 100_505, 25_000]),
        (Rules(4, "reshuffle", "low"), 50_000, [8_782_494, 552_238, 73_397, 100_505, 25_095]),
    ],
    ids=str,
)
def test_a_run_of_seeds_gives_the_totals_that_it_always_has(rules, count, totals):
    games = play_games(rules, 0, count)
    assert [games[name].sum() for name in kernel.GAME.names[:5]] == totals


@pytest.mark.parametrize("pickup", FIXED_PICKUPS)
@pytest.mark.parametrize("down", [0, 1, 2, 3, 4, 12, 24, 25])
@pytest.mark.parametrize("values", [13, 3, 2, 1])
@pytest.mark.parametrize("short", SHORTS)
def test_lanes_settle_games_as_the_plain_kernel_does(pickup, down, values, short):
    pack, rules = [14 - at % values for at in range(52)], Rules(down, pickup, "high", 2000, short)
    fast = played_by(play_in_lanes, pack, rules, 77, 600)
    plain = played_by(kernel.play_the_rest, pack, rules, 77, 600)
    is_settled = fast["outcome"] != kernel.UNPLAYED
    assert (fast[is_settled] == plain[is_settled]).all()
    is_easy = (plain["outcome"] <= kernel.DRAW) & (plain["wars"] <= 200)
    assert is_settled[is_easy].mean() > (0.9 if pickup == "seat-order" else 0.99)


@pytest.mark.parametrize("max_rounds", [100, 256 + 51, 1024 + 51, 1024 + 52, 4096 + 2183, 20_000])
@pytest.mark.parametrize(("down", "values"), [(1, 13), (2, 13), (0, 5)])
def test_lanes_call_a_game_endless_only_if_the_plain_kernel_can(down, values, max_rounds):
    pack = [14 - at % values for at in range(52)]
    rules = Rules(down, "seat-order", max_rounds=max_rounds)
    fast = played_by(play_in_lanes, pack, rules, 5, 1000)
    plain = played_by(kernel.play_the_rest, pack, rules, 5, 1000)
    is_settled = fast["outcome"] != kernel.UNPLAYED
    assert (fast[is_settled] == plain[is_settled]).all()
    if max_rounds == 20_000 and values == 13:
        assert is_settled[plain["outcome"] == kernel.ENDLESS].mean() > 0.8


def test_lanes_hand_on_a_deck_whose_shuffle_must_draw_again():
    pack = dealer.pack_of_ranks(Rules())
    assert played_by(play_in_lanes, pack, Rules(), UNFAIR_SEED, 1)["outcome"] == kernel.UNPLAYED
    assert result_of(play_games(Rules(), UNFAIR_SEED, 1)[0]) == War(seed=UNFAIR_SEED).play()


@pytest.mark.parametrize(
    ("pickup", "seed"),
    [("shuffled", UNFAIR_SEED), ("reshuffle", UNFAIR_SEED), ("reshuffle", UNFAIR_RESHUFFLE_SEED)],
)
def test_rings_draw_again_where_a_shuffle_must(pickup, seed):
    rules = Rules(3, pickup)
    assert result_of(play_games(rules, seed - 9, 10)[9]) == War(seed=seed, **vars(rules)).play()


def test_picks_made_at_once_are_exact_even_on_the_edge_of_other_picks():
    rng, picks = Random(1), np.zeros(swaps._PICKS, np.uint16)
    for unplaced in range(2, 53):
        ways = int(dealer.WAYS[unplaced])
        for way in (0, ways // 2, ways // unplaced, *(rng.randrange(ways) for _ in range(20))):
            edge = -(-way * dealer.ONE // ways)
            for fraction in (edge, (edge - 1) % dealer.ONE):
                exact, rest = [], fraction
                for cards in range(unplaced, dealer.LEFT[unplaced], -1):
                    pick, rest = divmod(rest * cards, dealer.ONE)
                    exact.append(pick)
                find_picks(picks, fraction, unplaced)
                assert picks[: len(exact)].tolist() == exact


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
