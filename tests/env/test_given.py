"""Episodes from given cards, and every seat's cards."""

import numpy as np
import pytest

from cardtable import IllegalMove
from cardtable.env import ACTIONS, BatchEnv, HeartsEnv, SoloEnv
from cardtable.hearts.pbn import parse_deal

NORTH = "AKQ2.T94.J3.8765"
DEAL = f"N:{NORTH} J98.AKQ2.T94.J32 T76.J87.AKQ2.T94 543.653.8765.AKQ"
HANDS = parse_deal(DEAL)


def first_hand(env, options):
    result = env.reset(seed=1, options=options)
    seen = result[0] if result else env.observe("player_0")
    return {ACTIONS[action] for action in np.flatnonzero(seen["action_mask"])}


@pytest.mark.parametrize("env", [SoloEnv("easy"), HeartsEnv()], ids=type)
def test_an_episode_starts_from_cards_in_any_form(env, tmp_path):
    file = tmp_path / "club.pbn"
    file.write_text(f'[Board "3"]\n[Deal "{DEAL}"]\n\n[Board "4"]\n[Deal "W{DEAL[1:]}"]\n')
    for deal in (DEAL, f"N:{NORTH} - - -", HANDS, DEAL[2:].split(), file, str(file)):
        assert first_hand(env, {"deal": deal}) == set(HANDS[0])
    assert first_hand(env, {"deal": file, "board": np.int64(4)}) == set(HANDS[1])
    assert first_hand(env, {}) != set(HANDS[0])


@pytest.mark.parametrize("env", [SoloEnv("easy", players=3), HeartsEnv(players=3)], ids=type)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dael": DEAL}, "an option must be one of deal, board, not 'dael'"),
        ({"deal": DEAL}, "4 hands for 3 players"),
        ({"deal": HANDS[:3]}, "HAND 1 has 13 cards"),
        ({"deal": "lost.pbn"}, "cannot read 'lost.pbn'"),
        ({"deal": 7}, "the deal must be a list"),
        ({"board": 2}, "needs that file"),
        (DEAL, "options must be a dict"),
    ],
)
def test_bad_options_are_refused(env, options, message):
    with pytest.raises(ValueError, match=message):
        env.reset(options=options)


def test_a_batch_shows_every_hand():
    env = BatchEnv(20, players=3)
    step = env.reset(seed=1)
    for _ in range(9 + 5):
        step = env.step(step.action_mask.argmax(axis=1))
    hands = env.hands()
    assert hands.shape == (20, 3, 52)
    assert (hands[range(20), step.seat] == step.observation[:, :52]).all()
    assert (hands.sum(axis=1) == step.observation[:, :52] + step.observation[:, 52:104]).all()


@pytest.mark.parametrize(
    "call",
    [
        lambda: HeartsEnv().step(0),
        lambda: HeartsEnv().last(),
        lambda: HeartsEnv().state(),
        lambda: next(iter(HeartsEnv().agent_iter())),
        lambda: BatchEnv(1).step([0]),
        lambda: BatchEnv(1).hands(),
        lambda: SoloEnv().step(0),
    ],
)
def test_before_the_first_deal_it_says_to_reset(call):
    with pytest.raises(IllegalMove, match="call reset"):
        call()
