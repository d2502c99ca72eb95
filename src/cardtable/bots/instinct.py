"""What the policy network would do, and how strongly it feels about it."""

from collections import defaultdict
from dataclasses import replace
from math import exp, log
from random import Random

import numpy as np

from cardtable.bots.maxims import sound_cards
from cardtable.bots.network import shipped
from cardtable.cards import Card
from cardtable.engine.bits import count, lowest, to_cards, to_numbers
from cardtable.engine.knowledge import choices, equals
from cardtable.engine.observation import observe
from cardtable.engine.state import State
from cardtable.engine.traits import TRAITS, write_traits
from cardtable.hearts.rules import PASS_SIZE

Leanings = dict[int, float]
"""The log-probability of each choice, a set of cards, likeliest first."""

_BEAM = 12  # partial passes kept after each pick
_PASSES = 6  # whole ones worth a search, of the hundreds that a hand allows


def card_leanings(state: State) -> Leanings:
    """The policy's odds for the next card to play or to pick, among the sound ones."""
    options = choices(state) & sound_cards(state)
    if count(options) == 1:
        return {options: 0.0}
    cards = to_numbers(options)
    traits = [[0] * TRAITS for _ in cards]
    write_traits(state, options, traits, 0)
    scores = shipped().logits(observe(state, state.turn), np.array(traits, np.int8))
    scores -= np.logaddexp.reduce(scores)
    return {1 << cards[at]: float(scores[at]) for at in np.argsort(-scores, kind="stable")}


def pass_leanings(state: State) -> Leanings:
    """The policy's odds for its likeliest whole passes, in whatever order they are picked."""
    beam = {0: 1.0}
    for _ in range(PASS_SIZE):
        longer: dict[int, float] = defaultdict(float)
        for picks, chance in beam.items():
            partway = replace(state, hands=state.hands.copy(), passed=state.passed.copy())
            partway.hands[state.turn] ^= picks
            partway.passed[state.turn] = picks
            for card, leaning in card_leanings(partway).items():
                longer[picks | card] += chance * exp(leaning)
        beam = dict(sorted(longer.items(), key=lambda item: -item[1])[:_BEAM])
    return {picks: log(chance) for picks, chance in list(beam.items())[:_PASSES]}


def leanings(state: State) -> Leanings:
    """The policy's odds for whatever the seat to move must decide."""
    return pass_leanings(state) if state.is_passing else card_leanings(state)


def any_equal(state: State, choice: int, seed: int) -> Card:
    """The chosen card or one that touches it, at random, so as to give nothing away."""
    return Random(seed).choice(to_cards(equals(state, lowest(choice))))
