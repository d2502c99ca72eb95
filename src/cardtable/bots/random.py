"""The `random` level."""

from cardtable.bots.quick import QuickBot
from cardtable.bots.turn import Turn, any_of
from cardtable.engine.state import State
from cardtable.runtime.kernels.jit import jitable


@jitable
def _choose(state: State, turn: Turn) -> int:
    return any_of(turn.options, turn.luck)


class RandomBot(QuickBot):
    """Any legal choice, each equally likely."""

    name, choose, is_cheap = "random", staticmethod(_choose), True
