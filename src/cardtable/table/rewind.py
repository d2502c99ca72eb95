"""Going back: to a seat's last decision, or to the start of a deal."""

from cardtable.hearts.deal import Deal
from cardtable.hearts.match import Match
from cardtable.hearts.replay import choices, restarted


def has_decided(deal: Deal, seat: int) -> bool:
    """Whether `seat` has passed, or has played a card that was not forced."""
    return bool(deal.passes[seat]) or any(choices(deal, seat))


def before_last_decision(deal: Deal, seat: int) -> Deal | None:
    """The deal as it stood when `seat` last had a choice to make, if it has made one."""
    turns = list(choices(deal, seat))
    return turns[-1].before if turns else None


def same_deal_again(deal: Deal, seed: int | None) -> Match:
    """A match of one deal, with the hands, the way of passing and the opener of `deal`."""
    return Match.from_deals([restarted(deal, deal.rules.for_deals(1))], seed=seed)
