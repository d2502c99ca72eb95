"""`club` errs as a person does: it loses count of small cards, and wavers between close choices."""

from random import Random

from cardtable.bots import make_bot
from cardtable.bots.club import ClubBot
from cardtable.engine.bits import to_cards
from cardtable.engine.knowledge import from_view, unseen
from cardtable.search.root import Root
from tests.bots.contests import play_on
from tests.support import random_deal


def middle_of_a_deal(rng):
    deal = play_on(random_deal(rng), [make_bot("hard")] * 4, plays=rng.randrange(16, 36))
    return deal, deal.view(*deal.waiting_on)


def test_only_small_cards_that_cost_nothing_and_went_long_ago_are_forgotten():
    _, view = middle_of_a_deal(Random(1))
    ClubBot.consider(state := from_view(view))
    forgotten = set(to_cards(unseen(state, view.seat))) - set(view.unseen)
    early = [card for _, card in view.plays[:-8]]
    assert forgotten == {card for card in early if card.rank < 10 and not view.rules.points(card)}
    assert forgotten


def test_nothing_is_forgotten_while_its_moon_would_lose_the_match():
    deal = play_on(random_deal(Random(1)), [make_bot("easy")] * 4, plays=12)
    assert not any(deal.points)

    def forgets(own):
        totals = [own if seat in deal.waiting_on else 20 + 20 * seat for seat in range(4)]
        view = deal.view(*deal.waiting_on, totals=totals)
        ClubBot.consider(state := from_view(view))
        return state.gone != from_view(view).gone

    assert forgets(own=0) and not forgets(own=90)


def test_it_mostly_agrees_with_hard_but_not_always():
    rng, club, hard, agreed = Random(1), make_bot("club"), make_bot("hard"), []
    while len(agreed) < 60:
        deal, view = middle_of_a_deal(rng)
        if len(Root.of(view).priors()) > 2:
            view = deal.view(view.seat, seed=len(agreed))
            agreed.append(club.choose_card(view) == hard.choose_card(view))
    assert 25 < sum(agreed) < 55
