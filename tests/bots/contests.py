"""Small paired contests between levels, in this process."""

from random import Random
from statistics import mean, stdev

from cardtable.bots import make_bot
from cardtable.hearts import Deal
from cardtable.hearts.pack import shuffled_hands


def play_on(deal, bots, plays=52):
    """`deal`, played by a bot for each seat until it has so many plays."""
    while not deal.is_over and len(deal.plays) < plays:
        view = deal.view(seat := deal.waiting_on[0], seed=len(deal.plays))
        if view.ask == "pass":
            deal.pass_cards(seat, bots[seat].choose_pass(view))
        else:
            deal.play(seat, bots[seat].choose_card(view))
    return deal


def beats(better, worse, rules, players, deals):
    """Whether the margin of one level over another has a 95% interval clear of zero."""
    rng, margins = Random(2024), []
    for number in range(deals):
        hands, margin = shuffled_hands(players, rng), 0
        for turn in range(2):
            levels = [(better, worse)[(seat + turn) % 2] for seat in range(players)]
            deal = play_on(Deal(hands, rules, number % players), list(map(make_bot, levels)))
            signs = [1 if level == worse else -1 for level in levels]
            margin += sum(sign * score for sign, score in zip(signs, deal.scores, strict=True))
        margins.append(margin / players)
    return mean(margins) > 1.96 * stdev(margins) / deals**0.5
