"""Where a search starts: a seat's view in the engine's terms, with its candidates."""

from collections import defaultdict
from functools import reduce
from math import exp, log
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from cardtable.engine.bits import to_numbers
from cardtable.engine.knowledge import from_view
from cardtable.engine.rules import narrow
from cardtable.engine.state import State, States, to_records
from cardtable.hearts.view import View
from cardtable.model.compiled import load_model
from cardtable.model.weights import folder_for
from cardtable.search.guards import sound_choices, starting_a_pass_low
from cardtable.search.steps import score

LogProbs = dict[int, float]
"""The log-probability of each choice, a set of cards."""

_BEAM = 12  # partial passes kept after each pick
_PASSES = 8  # whole ones worth a search, of the hundreds that a hand allows


class Root(NamedTuple):
    """A decision of the seat to move."""

    state: State
    weights: Path
    seed: int

    @classmethod
    def of(cls, view: View) -> Self:
        """The decision that `view` asks for."""
        return cls(from_view(view), folder_for(view.rules, view.players), view.seed)

    def priors(self) -> LogProbs:
        """The candidates, likeliest first by the policy: its best passes, or the sound cards."""
        if self.state.is_passing:
            return self._passes()
        (cards,) = self._log_probs(to_records(self.state), [sound_choices(self.state)])
        return _likeliest(cards, len(cards))

    def likeliest_pass(self, *wanted: int) -> int:
        """The policy's first choice, if it picks from each `wanted` set for as long as it can."""
        return next(iter(self._passes(*wanted)))

    def _passes(self, *wanted: int) -> LogProbs:
        """In whatever order their cards are picked."""
        seat, beam = self.state.turn, {0: 1.0}
        for _ in range(self.state.pass_size):
            partway = to_records(self.state, len(beam))
            partway["passed"][:, seat] = list(beam)
            partway["hands"][:, seat] ^= list(beam)
            allowed = [
                reduce(narrow, (*wanted, ~starting_a_pass_low(self.state, hand)), hand)
                for hand in partway["hands"][:, seat].tolist()
            ]
            next_picks = self._log_probs(partway, allowed)
            longer: dict[int, float] = defaultdict(float)
            for (picks, chance), log_probs in zip(beam.items(), next_picks, strict=True):
                for pick, log_prob in log_probs.items():
                    longer[picks | pick] += chance * exp(log_prob)
            beam = _likeliest(longer, _BEAM)
        return {picks: log(chance) for picks, chance in _likeliest(beam, _PASSES).items()}

    def _log_probs(self, states: States, options: list[int]) -> list[LogProbs]:
        logits = score(load_model(self.weights), states, np.array(options))
        logits -= np.logaddexp.reduce(logits, axis=1, keepdims=True)
        return [
            {1 << card: logit for card, logit in zip(to_numbers(cards), row, strict=False)}
            for cards, row in zip(options, logits.tolist(), strict=True)
        ]


def _likeliest(choices: dict[int, float], most: int) -> dict[int, float]:
    return dict(sorted(choices.items(), key=lambda item: -item[1])[:most])
