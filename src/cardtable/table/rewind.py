"""Going back: to a seat's last decision, or to the start of a deal."""

from dataclasses import replace

from cardtable.hearts.deal import Deal
from cardtable.hearts.match import Match
from cardtable.hearts.record import replay_match


def has_decided(deal: Deal, seat: int) -> bool:
    """Whether `seat` has passed, or has played a card that was not forced."""
    return bool(deal.passes[seat]) or before_last_decision(deal, seat) is not None


def before_last_decision(deal: Deal, seat: int) -> Deal | None:
    """The deal as it stood when `seat` last had a choice to make, if it has made one."""
    replay = Deal(deal.dealt, deal.rules, deal.pass_offset)
    for other, cards in enumerate(deal.passes):
        if cards and other != seat:
            replay.pass_cards(other, cards)
    before = None
    if deal.passes[seat]:
        before = replay.copy()
        replay.pass_cards(seat, deal.passes[seat])
    for play in deal.plays:
        if len(replay.legal(seat)) > 1:
            before = replay.copy()
        replay.play(*play)
    return before


def same_deal_again(deal: Deal, seed: int | None) -> Match:
    """A match of one deal, with the hands and the way of passing of `deal`."""
    rules = replace(deal.rules, target=None, deals=1)
    return replay_match([Deal(deal.dealt, rules, deal.pass_offset)], seed)
