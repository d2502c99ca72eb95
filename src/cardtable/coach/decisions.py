"""The moments at which a seat had a choice, as the seat saw them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from cardtable.cards import Card
from cardtable.errors import check_range
from cardtable.hearts import Deal, View
from cardtable.hearts.match import MatchState, states
from cardtable.hearts.replay import choices
from cardtable.runtime.arguments import plain_int

Kind = Literal["pass", "lead", "follow", "discard"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Decision(NamedTuple):
    """What a seat could see, and the card or the pass that it chose."""

    view: View
    chosen: tuple[Card, ...]


def kind_of(view: View) -> Kind:
    """What kind of decision a view asks for."""
    if view.ask == "pass":
        return "pass"
    if not view.trick:
        return "lead"
    return "follow" if view.legal[0].suit == view.trick[0].card.suit else "discard"


def decisions(
    deals: Sequence[Deal], seat: int, only: int | None = None, totals: Sequence[int] = ()
) -> Iterator[Decision]:
    """The pass and each unforced card of `seat`, in `deals` or in deal number `only`.

    `totals` are those that the match began with.
    """
    seat, only = plain_int(seat), plain_int(only)
    if only is not None:
        check_range("the deal", only, 1, len(deals))
    for state in states(deals[:only], totals):
        if only in (None, state.deal_number):
            yield from decisions_in(state, seat)


def decisions_in(match: MatchState, seat: int) -> list[Decision]:
    """The pass and each unforced card of `seat`, in the latest deal of a match."""
    check_range("the seat", seat, 0, match.players - 1)
    return [
        Decision(view_in(match, before, seat), cards) for before, cards in choices(match.deal, seat)
    ]


def view_in(match: MatchState, position: Deal, seat: int) -> View:
    """What `seat` saw at an earlier position of the latest deal, with no seed of a bot's."""
    return position.view(seat, totals=match.earlier_totals, deal_number=match.deal_number)
