"""Our referee beside OpenSpiel's, move by move, in every combination of OpenSpiel's options."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pyspiel

from cardtable.hearts import Rules
from cardtable.hearts.pack import shuffled_hands
from tests.positions import before_pass, lopsided_hands

PLAYERS = 4  # OpenSpiel has no other size of table.
OPTIONS = {
    "pass_cards": ("passing", "none", "rotate"),
    "no_pts_on_first_trick": ("safe_first_trick", False, True),
    "can_lead_any_club": ("opening", "lowest-club", "any-club"),
    "jd_bonus": ("jack", False, True),
    "avoid_all_tricks_bonus": ("clean_bonus", False, True),
    "qs_breaks_hearts": ("queen_breaks", False, True),
    "must_break_hearts": ("break_hearts", False, True),
    "can_lead_hearts_instead_of_qs": ("forced_queen", True, False),
}
"""Each option of OpenSpiel's: ours, and its values when theirs is off and on."""

RULES = [
    Rules(**dict(settings))
    for settings in product(*([(ours, off), (ours, on)] for ours, off, on in OPTIONS.values()))
]


@cache
def peer_game(rules):
    options = {theirs: getattr(rules, ours) == on for theirs, (ours, _, on) in OPTIONS.items()}
    return pyspiel.load_game("hearts", options)


def action(card):
    return 4 * (card.rank - 2) + card.suit


def disagreement(deal, passes, game, rng):
    """Play `deal` out at random before both referees, and say where they first differ."""
    state = game.new_initial_state()
    if deal.pass_offset not in state.legal_actions():
        return f"the pass goes {deal.pass_offset} seats, not {state.legal_actions()}"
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
        rng, rules = Random(number), RULES[number // 2 % len(RULES)]
        kind, hands = (("random", shuffled_hands), ("lopsided", lopsided_hands))[number % 2]
        deal, passes = before_pass(rng, hands(players=PLAYERS, rng=rng), rules)
        if difference := disagreement(deal, passes, peer_game(rules), rng):
            found.append(f"deal {number}, {rules}: {difference}")
        is_moon = deal.shooter is not None
        seen[f"{kind} deals"] += 1
        seen["moons"] += is_moon
        seen["clean bonuses"] += rules.clean_bonus and not is_moon and not all(deal.taken)
    return found, seen
