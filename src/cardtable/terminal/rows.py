"""The hands and the points as rows, for a screen with no room for columns."""

from collections.abc import Sequence

from rich.text import Text

from cardtable.cards import Card, short_name
from cardtable.hearts.view import View
from cardtable.terminal.columns import marked_cards
from cardtable.terminal.words import seat_name


def hand_row(view: View, seat: int, hand: Sequence[Card]) -> Text:
    """A hand after its seat's name: "HAND 1: K♠ 9♥* 8♣"."""
    cards = marked_cards(hand, view, short_name)
    return Text(" ").join([Text(f"{seat_name(seat)}:", "bold"), *cards])


def points_row(view: View) -> Text:
    """What each seat has taken in this deal."""
    return _by_seat("Points", view.points)


def totals_row(view: View) -> list[Text]:
    """Each seat's score from the earlier deals, once there is one."""
    return [_by_seat("Totals", view.totals)] if any(view.totals) else []


def _by_seat(label: str, numbers: Sequence[int]) -> Text:
    seats = f"{seat_name(0)} to {len(numbers)}"
    return Text.assemble((f"{label}, {seats}:", "dim"), *(f" {number:>3}" for number in numbers))
