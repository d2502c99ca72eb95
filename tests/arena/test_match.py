import numpy as np
import pytest

from cardtable import IllegalMove, Player
from cardtable.arena import play_match
from cardtable.bots import make_bot
from cardtable.hearts import Rules


def test_players_and_levels_play_to_the_end_and_a_seed_repeats_it():
    match = play_match([make_bot("easy"), "Random", type(make_bot("easy"))], "standard", seed=1)
    again = play_match(["easy", "random", "easy"], Rules.preset("standard"), seed=np.int64(1))
    assert match.is_over and max(match.totals) >= 100
    assert match.sheet == again.sheet


def test_an_illegal_move_comes_through():
    class Stingy(Player):
        def choose_pass(self, view):
            return view.hand[:2]

    with pytest.raises(IllegalMove, match="three cards"):
        play_match([Stingy(), "easy", "easy"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["easy"], "players must be a list"),
        ([["easy", 3, "easy"]], r"players\[1\] must be a Player"),
        ([["easy", "human", "easy"]], "the level must be one of"),
        ([["easy"] * 2], "number of players"),
        ([["easy"] * 4, 100], "rules must be a Rules"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        play_match(*arguments)
