"""The policy, the belief, sampled deals and rollouts, as a researcher calls them."""

import runpy
from pathlib import Path
from random import Random

import numpy as np
import pytest

from cardtable.arena import play_match
from cardtable.bots import belief, make_bot, policy
from cardtable.bots.levels import RESEARCH
from cardtable.engine import rollouts, sample_deals
from cardtable.errors import BadInput
from cardtable.hearts import Deal, Match, Rules
from cardtable.hearts.replay import positions
from tests.support import random_deal
from tests.variants import play_out, random_table

EXAMPLES = Path(__file__).parents[2] / "examples"


def any_deals(count, most_moves=60):
    rng = Random(1)
    for _ in range(count):
        rules, players = random_table(rng)
        moves = rng.randrange(rng.choice([14, most_moves]))
        yield random_deal(rng, players, rules, moves)


def asked(deal):
    return deal.view(deal.waiting_on[0])


def replayed(deal):
    """The referee's own deal, from these hands and moves."""
    again = Deal(deal.dealt, deal.rules, deal.pass_offset, deal.opener)
    for seat, cards in enumerate(deal.passes):
        if cards:
            again.pass_cards(seat, cards)
    for play in deal.plays:
        again.play(*play)
    return again


@pytest.mark.parametrize("weighted", [False, True])
def test_sampled_deals_are_legal_and_give_the_view_of_any_seat(weighted):
    rng, differed = Random(1), 0
    for deal in any_deals(120):
        view = deal.view(rng.randrange(deal.players))
        samples = sample_deals(view, 3, rng, weighted=weighted)
        for sample in samples:
            again, seen = replayed(sample), sample.view(view.seat)
            assert all(again.view(seat) == sample.view(seat) for seat in range(deal.players))
            assert (seen.hand, seen.received, seen.plays) == (view.hand, view.received, view.plays)
            assert view.ask is None or seen == view
        play_out(samples[0], rng)
        assert samples[1].plays == view.plays
        differed += len({sample.dealt for sample in samples}) == 3
    assert differed > 60


@pytest.mark.parametrize("make", [Random, np.random.default_rng])
def test_a_generator_repeats_the_deals(make):
    view = asked(random_deal(Random(1), moves=20))
    first, second, third = (
        [deal.dealt for deal in sample_deals(view, np.int64(4), make(seed), weighted=True)]
        for seed in (1, 1, 2)
    )
    assert first == second != third


def test_a_belief_shares_out_each_unseen_card_and_allows_the_truth():
    rng = Random(1)
    for deal in any_deals(25):
        view = deal.view(rng.randrange(deal.players))
        chances = belief(view)
        assert tuple(chances) == view.unseen
        assert all(sum(row) == pytest.approx(1) and not row[view.seat] for row in chances.values())
        for seat in set(range(deal.players)) - {view.seat} if not deal.is_passing else ():
            assert sum(row[seat] for row in chances.values()) == pytest.approx(
                len(deal.hands[seat])
            )
            assert all(chances[card][seat] for card in deal.hands[seat])


def test_the_belief_finds_the_cards_of_good_players_more_often_than_uniform_deals_do():
    believed = uniform = 0
    for deal in play_match(["hard"] * 4, Rules(deals=6), seed=1).deals:
        deal = list(positions(deal))[22]
        for view in map(deal.view, range(4)):
            truth = [(seat, card) for seat in range(4) for card in deal.hands[seat]]
            chances, samples = belief(view), sample_deals(view, 50, Random(1))
            for seat, card in (pair for pair in truth if pair[0] != view.seat):
                believed += chances[card][seat]
                uniform += np.mean([card in sample.hands[seat] for sample in samples])
    assert believed > 1.03 * uniform


def test_the_policy_is_that_of_hard_in_a_batch_of_any_tables():
    views, hard = [asked(deal) for deal in any_deals(150, 45)], make_bot("hard")
    rows = policy(iter(views))
    assert policy(views[:1]) == rows[:1] and policy([]) == []
    for view, chances in zip(views, rows, strict=True):
        assert tuple(chances) == view.legal and sum(chances.values()) == pytest.approx(1)
        chosen = hard.choose_pass(view) if view.ask == "pass" else [hard.choose_card(view)]
        shared = {card: p * [*chances.values()].count(p) for card, p in chances.items()}
        assert max(shared[card] for card in chosen) == max(shared.values())


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_rollout_is_what_the_level_scores_under_the_referee(level):
    """In the last tricks the deals are few, so each that a rollout can meet is played here."""
    bot, rng = make_bot(level), Random(1)
    for _ in range(6):
        deal = random_deal(rng, rules=Rules(passing="none", jack=True), moves=43)
        view = asked(deal)
        deals = {each.hands: each for each in sample_deals(view, 600, rng)}.values()
        for card, scores in rollouts(view, 600, player=level, seed=1).items():
            expected = set()
            for trial in map(Deal.copy, deals):
                trial.play(view.seat, card)
                while not trial.is_over:
                    trial.play(trial.waiting_on[0], bot.choose_card(asked(trial)))
                expected.add(trial.scores)
            assert set(map(tuple, scores.tolist())) == expected


@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_rollouts_score_whole_deals_under_any_rules_and_a_seed_repeats_them(level):
    for deal in any_deals(12, 45):
        view = asked(deal)
        scores = rollouts(view, 3, player=level, seed=1)
        assert tuple(scores) == view.legal
        assert {each.shape for each in scores.values()} == {(3, deal.players)}
        np.testing.assert_equal(scores, rollouts(view, 3, player=level, seed=np.int64(1)))
    view = Match(Rules(moon="none", pass_size=5), seed=1).view(2)
    first, second = (np.array([*rollouts(view, 9, player=level).values()]) for _ in range(2))
    assert (first.sum(axis=2) == 26).all() and (first != second).any()


@pytest.mark.parametrize("line", ["engine import rollouts", "bots import policy"])
def test_a_new_install_compiles_at_the_import_and_not_in_a_timed_move(line, tmp_path, monkeypatch):
    monkeypatch.setattr(RESEARCH, "_mark", tmp_path / "compiled")
    monkeypatch.setattr(RESEARCH, "is_loaded", False)
    monkeypatch.setattr(RESEARCH, "wait", RESEARCH.load_now)
    exec(f"from cardtable.{line}")
    assert RESEARCH.is_loaded


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (policy, "views must be a list"),
        (lambda view: belief([view]), "view must be a View"),
        (lambda view: policy([random_deal(Random(1), moves=1).view(0)]), "not the turn of seat 0"),
        (lambda view: sample_deals(view, 0), "from 1 to 100,000"),
        (lambda view: sample_deals(view, 1, 7), "rng must be a generator"),
        (lambda view: rollouts(view, 10**9), "from 1 to 100,000"),
        (lambda view: rollouts(view, 1, player="expert"), "one of random, easy"),
        (lambda view: rollouts(view, 1, seed=-1), "the seed"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(BadInput, match=message):
        call(Match().view(0))


def test_the_example_searcher_beats_the_ducker_that_it_extends(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    names = runpy.run_path(str(EXAMPLES / "searcher.py"))
    match = play_match([names["Searcher"], names["Ducker"]] * 2, Rules(deals=60), seed=1)
    assert sum(match.totals[::2]) < sum(match.totals[1::2]) - 60
