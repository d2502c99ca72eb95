"""Going back: to a seat's last decision, or to the start of a deal."""

from collections.abc import Iterator, Sequence

from cardtable.bots.levels import LEVELS
from cardtable.cards import Card
from cardtable.hearts import Deal, IllegalMove, Match
from cardtable.hearts.match import MatchState
from cardtable.hearts.replay import choices, positions, restarted
from cardtable.seats import HUMAN
from cardtable.store import SavedMatch
from cardtable.store.saved import HOST, FinishedDeal, Member, Origin, Room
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
    """One finished deal alone, for the same people to play again."""
    match = finished.replayed(saved.match.rules)
    members = [Member(it.person, it.seat, it.name) for it in saved.members if not it.has_left]
    room = Room(origin=Origin(saved.address, match.deal_number, saved.people[0]))
    again = _from_here(match.copy(restarted(match.deal)), saved.match.seed)
    return SavedMatch.of(again, saved.seats, members, practice=True, room=room)


def play_on(
    position: MatchState,
    seats: Sequence[str],
    seat: int,
    person: str = HOST,
    origin: Origin | None = None,
) -> SavedMatch:
    """Practice from the middle of a deal. `person` has `seat`, and the other seats go to bots."""
    bots = [who if who in LEVELS else STAND_IN for who in seats]
    bots[seat] = HUMAN
    members, room = [Member(person, seat)], Room(origin=origin)
    return SavedMatch.of(_from_here(position), bots, members, practice=True, room=room)


def _from_here(position: MatchState, seed: int | None = None) -> Match:
    """A match that begins at `position`, with the same totals and as far to go."""
    rules = position.rules
    if rules.deals:
        rules = rules.for_deals(rules.deals - position.deal_number + 1)
    *_, deal = positions(position.deal, rules)
    return Match.from_deals([deal], totals=position.earlier_totals, seed=seed)


def _decisions(deal: Deal, seat: int) -> Iterator[Deal]:
    """A forced card is no decision, nor is one that cannot matter. A page may play both itself."""
    return (before for before, _ in choices(deal, seat) if not is_settled(before.view(seat)))
