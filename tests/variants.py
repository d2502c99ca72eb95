"""Seeded house rules in every valid combination, and deals that reach the rarest of them."""

from random import Random

from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.options import Choice, Switch
from cardtable.hearts.pack import HEARTS, PACKS, shuffled_hands
from cardtable.hearts.passing import MOST_STEPS, STEPS, Passing
from cardtable.hearts.rules import OPTIONS, PRESETS
from tests.positions import before_pass, lopsided_hands
from tests.support import cards, move_at_random


def random_table(rng):
    """Rules, and a number of players that they fit. Half the tables have four seats."""
    players = rng.choice([3, 4, 4, 4, 5, 6])
    return random_rules(rng, players), players


def random_rules(rng, players=4, **fixed):
    """Any rules for this table, but for the options that are `fixed`, which go by their keys."""
    while True:
        options = {key: _random_value(rng, option) for key, option in OPTIONS.items()}
        options |= _random_length(rng) | {"pass_size": rng.randint(1, 5)}
        options["values"] = _random_values(rng, players)
        try:
            rules = Rules.from_dict(options | fixed)
            rules.check_table(players)
        except BadInput:
            continue
        return rules


def rare_deal(rng, players=4, rules=None):
    """A deal before its pass, and the passes that leave it lopsided three times in four.

    Played at random, these reach moons and suns, seats without a trick, hands of nothing but
    penalty cards, and hands of only hearts and the queen.
    """
    rules = rules or Rules()
    if rng.random() < 0.25:
        return before_pass(rng, shuffled_hands(players, rng), rules)
    return before_pass(rng, lopsided_hands(rng, players, rules.penalty_cards), rules)


def random_moves(deal, passes, rng):
    """Make `passes`, and play `deal` out at random. Yields `(seat, cards)` before each move."""
    while waiting := deal.waiting_on:
        seat = waiting[0]
        if deal.is_passing:
            yield seat, passes[seat]
            deal.pass_cards(seat, passes[seat])
        else:
            card = rng.choice(deal.legal(seat))
            yield seat, [card]
            deal.play(seat, card)


def play_out(deal, rng):
    """`deal`, played to its end at random."""
    while not deal.is_over:
        move_at_random(deal, rng)
    return deal


def finished_match(match, rng):
    """`match`, played to its end at random."""
    play_out(match.deal, rng)
    while not match.is_over:
        match.next_deal()
        play_out(match.deal, rng)
    return match


def after_a_sun(totals, **options):
    """The match once HAND 1, with every club, has taken every trick."""
    hands = [PACKS[4][at : at + 13] for at in range(0, 52, 13)]
    match = Match(Rules(passing="none", **options), hands=hands, totals=totals)
    play_out(match.deal, Random(1))
    return match


def hands_with(*holdings):
    """Four hands, of which the first have these `holdings`, and no other club where they can."""
    hands = [cards(holding) for holding in (*holdings, "", "", "", "")[:4]]
    rest = [card for card in PACKS[4] if not any(card in hand for hand in hands)]
    return [hand + [rest.pop() for _ in range(13 - len(hand))] for hand in hands]


def _random_value(rng, option):
    if isinstance(option, Passing) and rng.random() < 0.3:
        return ",".join(rng.choices(list(STEPS), k=rng.randint(1, MOST_STEPS)))
    if isinstance(option, Choice):
        return rng.choice(list(option.ways))
    return rng.random() < 0.5 if isinstance(option, Switch) else None


def _random_length(rng):
    target = rng.choice([5, 26, 30, 100])
    reset = {"target": target, "reset_to": rng.randrange(target)}
    return rng.choice([{"target": target}, reset, {"deals": rng.randint(1, 5)}])


def _random_values(rng, players):
    """None, a preset's, a few odd ones, penalties in the clubs that open, or hearts for free."""
    pack = PACKS[players]
    costs = [-100, -10, -1, 0, 1, 2, 7, 13, 100]
    few = {card: rng.choice(costs) for card in rng.sample(pack, rng.randint(1, 6))}
    clubs = {card: 5 for card in cards("2C 3C 4C 7C KC AC") if card in pack}
    every = {card: rng.randint(-3, 5) for card in pack}
    presets = [rules.values for rules in PRESETS.values() if rules.values]
    return rng.choice(
        [{}, {}, {}, *presets, few, few, clubs, every, dict.fromkeys(HEARTS, 0) | few]
    )
