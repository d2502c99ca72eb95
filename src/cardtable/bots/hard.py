"""The `hard` level: the policy's first choice."""

from cardtable.bots.quick import QuickBot
from cardtable.bots.turn import Turn, any_equal
from cardtable.engine.bits import count, nth
from cardtable.engine.state import State
from cardtable.model.network import load_networks
from cardtable.model.policy import first_choice
from cardtable.model.weights import CLASSIC
from cardtable.runtime.kernels.jit import jitable
from cardtable.search.guards import sound_choices


def warm_up() -> None:
    """Load the usual weights."""
    load_networks(CLASSIC)


@jitable
def _choose(state: State, turn: Turn) -> int:
    card = nth(turn.options, first_choice(turn.logits, count(turn.options)))
    return any_equal(state, card, turn.luck)


class HardBot(QuickBot):
    """Plays by the policy that self-play taught it."""

    name, reads_policy = "hard", True
    consider, choose = staticmethod(sound_choices), staticmethod(_choose)
