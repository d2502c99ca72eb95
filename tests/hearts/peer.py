"""Our referee beside OpenSpiel's, move by move."""

from collections import Counter
from functools import cache
from random import Random

import pyspiel

from cardtable.hearts.pack import shuffled_hands
from tests.positions import EVERY_RULES, before_pass, lopsided_hands

RULES = [rules for rules in EVERY_RULES if rules.moon == "add"]  # OpenSpiel has no other moon.
PLAYERS = 4  # Nor any other size of table.


@cache
def peer_game(rules):
    options = {
        "no_pts_on_first_trick": rules.safe_first_trick,
        "must_break_hearts": rules.break_hearts,
        "qs_breaks_hearts": rules.queen_breaks,
        "jd_bonus": rules.jack,
    }
    return pyspiel.load_game("hearts", options)


def action(card):
    return 4 * (card.rank - 2) + card.suit


def disagreement(deal, passes, game, rng):
    """Play `deal` out at random before both referees, and say where they first differ."""
    state = game.new_initial_state()
    state.apply_action(deal.pass_offset)
    for cards in (*zip(*deal.dealt, strict=True), *passes):
        for card in cards:
            state.apply_action(action(card))
    for seat in deal.waiting_on if deal.is_passing else ():
        deal.pass_cards(seat, passes[seat])
    while waiting := deal.waiting_on:
        seat, legal = waiting[0], deal.legal(waiting[0])
        ours = seat, sorted(map(action, legal))
        if ours != (theirs := (state.current_player(), state.legal_actions())):
            return f"move {len(deal.plays)}: the seat and its cards are {ours}, not {theirs}"
        card = rng.choice(legal)
        deal.play(seat, card)
        state.apply_action(action(card))
    theirs = tuple(26 - gain for gain in state.returns())
    return None if deal.scores == theirs else f"the scores are {deal.scores}, not {theirs}"


def compare(numbers):
    """The disagreements in the deals with these numbers, and a count of what was played."""
    found, seen = [], Counter()
    for number in numbers:
        rng = Random(number)
        kind, hands = (("random", shuffled_hands), ("lopsided", lopsided_hands))[number % 2]
        deal, passes = before_pass(rng, hands(players=PLAYERS, rng=rng), rng.choice(RULES))
        if difference := disagreement(deal, passes, peer_game(deal.rules), rng):
            found.append(f"deal {number}, {deal.rules}: {difference}")
        seen.update({f"{kind} deals": 1, "moons": deal.shooter is not None})
    return found, seen
