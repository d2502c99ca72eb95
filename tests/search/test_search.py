"""The search, and the trained bots that are made of it: their inference and their match play."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from cardtable.bots import make_bot
from cardtable.engine.bits import to_mask
from cardtable.engine.knowledge import from_view
from cardtable.engine.rng import new_stream
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.state import to_records
from cardtable.hearts import Deal, Rules
from cardtable.hearts.trick import winning_play
from cardtable.model.compiled import load_model
from cardtable.model.weights import folder_for
from cardtable.runtime.fanout import Threads
from cardtable.search.guards import keeping_the_queen, sound_cards
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root
from tests.bots.contests import play_on
from tests.engine.states import state_of
from tests.known_answers import drop_the_queen_under_the_ace, known_answers
from tests.positions import position
from tests.support import cards, random_deal
from training.features import values

TRAINED = pytest.mark.parametrize("level", ["hard", "expert"])


def test_the_belief_places_more_cards_rightly_than_a_uniform_draw():
    rng, gains = Random(1), []
    for _ in range(40):
        deal = play_on(random_deal(rng), [make_bot("hard")] * 4, plays=22)
        (seat,) = deal.waiting_on
        root, truth = Root.of(deal.view(seat, seed=1)), list(map(to_mask, deal.hands))
        believed = Rollouts(root).draw(50)
        uniform = draw_deals(root.state, seat, 50, UNIFORM, new_stream(1))
        hits = [
            np.bitwise_count(each["hands"][:, :4] & truth).sum() for each in (believed, uniform)
        ]
        gains.append((int(hits[0]) - int(hits[1])) / 50)
    assert np.mean(gains) > 3 * np.std(gains) / len(gains) ** 0.5


@pytest.mark.parametrize("preset", ["standard", "partners"])
def test_the_critic_foresees_how_the_policy_will_fare(preset):
    rng, rules, guesses, margins = Random(1), Rules.preset(preset, target=1000), [], []
    model, bots = load_model(folder_for(rules, 4)), [make_bot("hard")] * 4
    for _ in range(60):
        deal = play_on(random_deal(rng, 4, rules), bots, plays=32)
        (seat,) = deal.waiting_on
        guesses.append(values(model, to_records(state_of(deal)))[0, 0])
        scores = play_on(deal, bots).scores
        margins.append(np.mean(scores) - scores[seat])
    assert np.var(np.subtract(guesses, margins)) < np.var(margins) / 2


def test_where_the_search_overrules_the_policy_it_gains():
    """Each card is judged afresh, in other deals than those that chose it."""
    rng, hard, expert, gains = Random(1), make_bot("hard"), make_bot("expert", 128), []
    for _ in range(300):
        deal = play_on(random_deal(rng), [hard] * 4, plays=rng.randrange(24, 44))
        root = Root.of(deal.view(*deal.waiting_on, seed=1))
        view = deal.view(*deal.waiting_on)
        searched, first = (to_mask([bot.choose_card(view)]) for bot in (expert, hard))
        if searched != first:
            better, worse = Rollouts(root).evaluate([searched, first], 256).mean(axis=1)
            gains.append(better - worse)
    assert len(gains) >= 10
    assert np.mean(gains) > 2 * np.std(gains) / len(gains) ** 0.5


@TRAINED
def test_a_hand_that_cannot_be_stopped_shoots_the_moon(level):
    hands = [
        "AC KC QC AD KD AS KS QS AH KH QH JH TH",
        "2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
        "6C 7C 8C 5D 6D 7D 8D 5S 6S 7S 5H 6H 7H",
        "9C TC JC 9D TD JD QD 8S 9S TS JS 8H 9H",
    ]
    deal = Deal(map(cards, hands), Rules(passing="none"))
    assert play_on(deal, [make_bot(level, 16), *[make_bot("medium")] * 3]).shooter == 0


def chances_to_drop_the_queen(rng, count):
    """Last to play, void in diamonds, with the queen and a few tricks to go."""
    for _ in range(count):
        yield position(
            rng,
            "QS 3S 2S 4C",
            "9D 5D 4D",
            left=4,
            such=lambda deal: sum(map(bool, deal.points)) >= 2,
        )


@TRAINED
def test_late_in_a_match_the_queen_goes_to_the_leader_and_not_to_one_who_would_end_it(level):
    bot, on_leader, on_last = make_bot(level), 0, 0
    for deal in chances_to_drop_the_queen(Random(1), 12):
        (seat,), winner = deal.waiting_on, winning_play(deal.trick).seat
        leader = next(other for other in range(4) if other not in (seat, winner))

        def drops(totals, deal=deal, seat=seat):
            view = deal.view(seat, totals=[totals.get(other, 75) for other in range(4)])
            return [bot.choose_card(view)] == cards("QS")

        on_leader += drops({seat: 55, winner: 45, leader: 88})
        on_last += drops(
            {seat: 52 - deal.points[seat], winner: 88, leader: 45 - deal.points[leader]}
        )
    assert on_leader >= 11
    assert on_last <= 4


@pytest.mark.parametrize(("standing", "is_forced"), [(59, True), (60, False)])
def test_a_guard_gives_the_queen_to_a_sole_leader(standing, is_forced):
    (deal,) = chances_to_drop_the_queen(Random(1), 1)
    winner = winning_play(deal.trick).seat
    totals = [(standing if seat == winner else 60) - deal.points[seat] for seat in range(4)]
    view = deal.view(*deal.waiting_on, totals=totals)
    assert sound_cards(from_view(view)) == to_mask(cards("QS") if is_forced else view.legal)


@pytest.mark.parametrize(
    ("taker", "others", "is_forced"),
    [
        (0, 0, True),
        (44, 30, True),
        (70, 50, True),
        (60, 90, True),
        (86, 60, False),
        (88, 90, False),
    ],
)
def test_a_rival_gets_the_queen_unless_the_match_may_turn_on_her(taker, others, is_forced):
    ((deal, right),) = known_answers(drop_the_queen_under_the_ace, [4])
    winner = winning_play(deal.trick).seat
    totals = [taker if seat == winner else others for seat in range(4)]
    if taker:
        totals = [total - points for total, points in zip(totals, deal.points, strict=True)]
    view = deal.view(*deal.waiting_on, totals=totals)
    sound = to_mask(view.legal) & ~keeping_the_queen(from_view(view))
    assert sound == to_mask([right] if is_forced else view.legal)


def test_the_results_do_not_depend_on_the_threads():
    for moves in 0, 25:
        deal = random_deal(Random(1), moves=moves)
        root = Root.of(deal.view(deal.waiting_on[0], seed=1))
        with ThreadPoolExecutor(3) as threads:
            one, other = (
                Rollouts(root, it).evaluate([*root.priors()], 99)
                for it in (Threads(), Threads(threads.map, 3))
            )
        assert one.std() > 0 and np.array_equal(one, other)


@pytest.mark.parametrize("samples", [1, 2, 9])
def test_expert_keeps_to_its_budget(samples, monkeypatch):
    drawn, draw = [], Rollouts.draw
    monkeypatch.setattr(Rollouts, "draw", lambda self, n: drawn.append(n) or draw(self, n))
    assert len(set(make_bot("expert", samples).choose_pass(random_deal(Random(1)).view(0)))) == 3
    assert 1 <= sum(drawn) <= samples
