"""The levels that need no search. Each is a pair of functions, for Python and kernels alike.

Python plays at first, so a short run needs no compiler. A long one goes over to `batch.py` once its
kernels are ready. The choices are the same to the card.
"""

from collections.abc import Sequence
from time import perf_counter
from typing import ClassVar

import numpy as np

from cardtable.bots.levels import QUICK
from cardtable.bots.turn import SEEDS, Turn, luck_of
from cardtable.cards import Card
from cardtable.engine.bits import CARDS, count, to_cards, to_mask
from cardtable.engine.knowledge import from_view, move
from cardtable.engine.rules import legal, narrow
from cardtable.engine.state import State
from cardtable.hearts.player import Player
from cardtable.hearts.view import View
from cardtable.model import policy
from cardtable.model.network import load_networks
from cardtable.model.weights import folder_for

Cards = tuple[Card, ...]

_NO_LOGITS = np.zeros(1, np.float32)


class QuickBot(Player):
    """A level. Its functions are `jitable`, and are given only what the seat to move knows."""

    consider: ClassVar["staticmethod[[State], int]"] = staticmethod(legal)
    """The options. It may change the state, which is the level's own copy."""
    choose: ClassVar["staticmethod[[State, Turn], int]"]
    """The number of the card."""
    reads_policy: ClassVar[bool] = False
    is_cheap: ClassVar[bool] = False
    """Whether Python chooses in less time than it takes to hand a view to a kernel."""

    def choose_pass(self, view: View) -> list[Card]:
        return list(self.choose_all([view])[0])

    def choose_card(self, view: View) -> Card:
        return view.legal[0] if len(view.legal) == 1 else self.choose_all([view])[0][0]

    @classmethod
    def choose_all(cls, views: Sequence[View]) -> list[Cards]:
        """The pass or the card for each view. No view has a part in another's choice."""
        if QUICK.is_loaded and not (cls.is_cheap and len(views) == 1):
            from cardtable.bots import batch

            return batch.choose_all(cls, views)
        began, chosen = perf_counter(), list(map(cls._choose_in_python, views))
        if not cls.is_cheap:
            QUICK.would_have_saved(perf_counter() - began)
        return chosen

    @classmethod
    def _choose_in_python(cls, view: View) -> Cards:
        state = from_view(view)
        if view.ask != "pass":
            return (CARDS[cls._next_card(state, view)],)
        for _ in range(view.rules.pass_size):
            move(state, cls._next_card(state, view))
        return tuple(to_cards(state.passed[view.seat]))

    @classmethod
    def _next_card(cls, state: State, view: View) -> int:
        options, logits = narrow(cls.consider(state), to_mask(view.legal)), _NO_LOGITS
        if cls.reads_policy and count(options) > 1:
            logits = policy.logits(
                load_networks(folder_for(view.rules, view.players)), state, options
            )
        return cls.choose(state, Turn(options, logits, luck_of(state, view.seed % SEEDS)))
