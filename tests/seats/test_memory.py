import pytest

from cardtable.hearts import Match
from cardtable.seats import close_player, make_player
from cardtable.seats.memory import snapshot
from tests.outside import LOWEST

KINDS = """
from functools import cache
from itertools import count
from random import Random, choice
from cardtable import Card, Player, Suit
import helper

QUEEN, seen, rng, ticks = Card.parse("QS"), [], Random(7), count()
def default(kept=[]): kept.append(1)
def closure(n=0):
    def step():
        nonlocal n
        n += 1
    return step
step = closure()
@cache
def own(): return Random(7)
class Bot(Player):
    shared = {}
    @staticmethod
    def worth(card): return card == QUEEN or card.suit == Suit.HEARTS
    def move(self): MOVE
"""


@pytest.mark.parametrize(
    "move",
    [
        "self.last = 1",
        "self.shared[1] = 1",
        "seen.append(1)",
        "rng.random()",
        "next(ticks)",
        "default()",
        "step()",
        "own().random()",
        "helper.total += 1",
        None,
    ],
)
def test_a_snapshot_changes_with_any_memory_and_only_then(move, tmp_path, monkeypatch):
    (tmp_path / "helper.py").write_text("total = 0")
    code = KINDS.replace("MOVE", move or "self.worth(choice([QUEEN]))")
    monkeypatch.syspath_prepend(tmp_path)
    exec(compile(code, tmp_path / "bot.py", "exec"), names := {"__name__": "a_bot"})
    before = snapshot(bot := names["Bot"]())
    bot.move()
    assert before and (snapshot(bot) == before) == (move is None)


def test_forgetting_reaches_a_bots_helpers(tmp_path):
    (tmp_path / "helper.py").write_text("skips = [2, 1, 0]")
    skipping = LOWEST.replace("(view.hand)", "(view.hand)[helper.skips.pop() :]")
    (tmp_path / "bot.py").write_text("import helper\n" + skipping)
    bot, view = make_player(str(tmp_path / "bot.py")), Match(seed=1).view(0)
    first, second = bot.choose_pass(view), bot.choose_pass(view)
    bot.forget()
    assert bot.choose_pass(view) == first != second
    close_player(bot)
