"""A planted bug is plain from an assessment, and a sample stands for the whole."""

import json
from random import Random

import pytest

from cardtable import Player
from cardtable.arena import play_match
from cardtable.bots import make_bot
from cardtable.coach.decisions import decisions, kind_of
from cardtable.hearts import Rules
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.study.feedback import assessment, hands
from cardtable.study.feedback.habits import HABITS


class AcesLow(Player):
    def choose_pass(self, view):
        return sorted(view.hand, key=lambda card: card.value)[-3:]

    def choose_card(self, view):
        return (max if kind_of(view) == "discard" else min)(view.legal, key=lambda it: it.value)


class KeepsTheQueen(Player):
    def choose_pass(self, view):
        return sorted(set(view.hand) - {QUEEN_OF_SPADES})[-3:]

    def choose_card(self, view):
        card = make_bot("medium").choose_card(view)
        return (
            max(set(view.legal) - {QUEEN_OF_SPADES} or {card}) if card == QUEEN_OF_SPADES else card
        )


def assessed(player, trials=30):
    deals = play_match([player] * 4, Rules(deals=10), seed=1).deals
    played = [(n, list(decisions(deals, seat, n))) for n in range(1, 11) for seat in range(4)]
    return assessment.assess(played, trials=trials, suspects=2, jobs=1)


@pytest.mark.parametrize(
    ("player", "habit"), [(AcesLow, "Leads an ace"), (KeepsTheQueen, "Discards the Q♠")]
)
def test_a_planted_bug_is_pointed_out(player, habit):
    found = assessed(player)
    assert habit in [HABITS[at].words for at in found.odd_habits[:3]]
    assert found.loss()[0] == pytest.approx(sum(found.loss(name)[0] for name in found.themes))
    assert found.loss()[0] > found.loss()[1] > 0 and found.mistakes


def test_hard_loses_next_to_nothing_against_itself():
    found = assessed("hard")
    assert not found.odd_habits and abs(found.loss()[0]) < 0.3


def test_the_weights_of_a_sample_undo_its_bias():
    rng = Random(1)
    sizes = sorted(rng.choice([3, 5, 11]) for _ in range(2000))
    weights = assessment._draw(sizes, 100)
    assert len(weights) == 100 and sum(weights.values()) == pytest.approx(2000, rel=0.02)


def test_a_log_is_sampled_from_end_to_end(tmp_path):
    lines = [json.dumps({"seats": ["a", "out" if n % 2 else "b"]}) for n in range(2000)]
    (log := tmp_path / "log").write_text("\n".join(lines))
    samples = hands.sample_log(log, left_out={"out"})
    numbers = [line.number for line in samples["a"].lines]
    assert (samples.keys(), samples["a"].of_lines) == ({"a", "b"}, 1000)
    assert len(numbers) == hands.LINES_KEPT and 900 < sum(numbers) / len(numbers) < 1100
