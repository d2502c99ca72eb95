"""Going back: to a seat's last decision, or to the start of a deal."""

from collections.abc import Iterator

from cardtable.errors import BadInput, check_range
from cardtable.hearts import Deal, Match, View
from cardtable.hearts.replay import choices, restarted
from cardtable.store import SavedMatch


def has_decided(deal: Deal, seat: int) -> bool:
    """Whether `seat` has passed, or has played a card that was a real decision."""
    return bool(deal.passes[seat]) or any(_decisions(deal, seat))


def before_last_decision(deal: Deal, seat: int) -> Deal | None:
    """The deal as it stood when `seat` last had a real decision to make, if it has made one."""
    return next(reversed(list(_decisions(deal, seat))), None)


def has_points_left(view: View) -> bool:
    """Whether any play can still change a score. Some rules reward the tricks themselves."""
    if view.rules.sun or view.rules.clean_bonus:
        return True
    in_play = (*view.hand, *view.unseen, *(play.card for play in view.trick))
    return any(map(view.rules.points, in_play))


def practice(saved: SavedMatch, number: int | None = None) -> SavedMatch:
    """A match of finished deal `number` alone (from 1; by default the last), to be played again."""
    if not (deals := saved.finished_deals):
        raise BadInput("no deal has been finished yet")
    number = len(deals) if number is None else number
    check_range("the finished deal", number, 1, len(deals))
    deal = restarted(deals[number - 1], saved.match.rules.for_deals(1))
    return saved.followed_by(Match.from_deals([deal], seed=saved.match.seed), practice=True)


def _decisions(deal: Deal, seat: int) -> Iterator[Deal]:
    """A forced card is no decision, nor is one that cannot matter. A page may play both itself."""
    return (before for before, _ in choices(deal, seat) if has_points_left(before.view(seat)))
