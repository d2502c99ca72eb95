"""Going back: to a seat's last decision, or to the start of a deal."""

from collections.abc import Iterator, Sequence

from cardtable.bots.levels import LEVELS
from cardtable.cards import Card
from cardtable.hearts import Deal, IllegalMove, Match
from cardtable.hearts.replay import choices, positions, restarted
from cardtable.seats import HUMAN
from cardtable.store import SavedMatch
from cardtable.store.saved import HOST, FinishedDeal, Member
from cardtable.table.endings import is_settled
from cardtable.thinker import STAND_IN


def has_decided(deal: Deal, seat: int) -> bool:
    """Whether `seat` has passed, or has played a card that was a real decision."""
    return bool(deal.passes[seat]) or any(_decisions(deal, seat))


def before_last_decision(deal: Deal, seat: int) -> Deal | None:
    """The deal as it stood when `seat` last had a real decision to make, if it has made one."""
    return next(reversed(list(_decisions(deal, seat))), None)


def try_move(deal: Deal, seat: int, cards: Sequence[Card]) -> None:
    """Refuse a pass or a card as the referee would, and leave `deal` as it is."""
    if deal.is_passing:
        deal.copy().pass_cards(seat, cards)
    elif len(cards) == 1:
        deal.copy().play(seat, cards[0])
    else:
        raise IllegalMove("one card is played at a time")


def practice(saved: SavedMatch, finished: FinishedDeal) -> SavedMatch:
    """A match of one finished deal alone, for the same people to play again."""
    rules = saved.match.rules
    deal = restarted(finished.replayed(rules).deal, rules.for_deals(1))
    members = [Member(it.person, it.seat, it.name) for it in saved.members if not it.has_left]
    match = Match.from_deals([deal], seed=saved.match.seed)
    return SavedMatch.of(match, saved.seats, members, practice=True)


def play_on(position: Deal, seats: Sequence[str], seat: int, person: str = HOST) -> SavedMatch:
    """Practice from the middle of a deal. `person` has `seat`, and the other seats go to bots."""
    *_, deal = positions(position, position.rules.for_deals(1))
    bots = [who if who in LEVELS else STAND_IN for who in seats]
    bots[seat] = HUMAN
    return SavedMatch.of(Match.from_deals([deal]), bots, [Member(person, seat)], practice=True)


def _decisions(deal: Deal, seat: int) -> Iterator[Deal]:
    """A forced card is no decision, nor is one that cannot matter. A page may play both itself."""
    return (before for before, _ in choices(deal, seat) if not is_settled(before.view(seat)))
