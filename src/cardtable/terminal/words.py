"""How the terminal names cards, seats and numbers."""

import re
from collections.abc import Iterable

from rich.text import Text

from cardtable.cards import Card, Suit, short_name
from cardtable.hearts import Rules, View
from cardtable.runtime.text import counted, listed

_RED = "red"
_RED_CARD = re.compile(r"\b(?:10|[2-9JQKA])[♥♦]")


def column_name(card: Card) -> str:
    """The card as a column lists it: "Spade Queen"."""
    return f"{card.suit_name[:-1]} {card.value_name}"


def card_style(card: Card) -> str:
    """Red suits are red. Black ones keep the terminal's own colour, which shows on any ground."""
    return _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else ""


def short_names(cards: Iterable[Card]) -> str:
    """Cards in the least room: "Q♠ 10♥"."""
    return " ".join(map(short_name, cards))


def coloured(line: str, style: str = "") -> Text:
    """A line in which the short names of red cards are red."""
    text = Text(line, style)
    text.highlight_regex(_RED_CARD, _RED)
    return text


def seat_name(seat: int) -> str:
    """Seats count from 0 in the code, and from 1 on the screen."""
    return f"HAND {seat + 1}"


def seat_names(seats: Iterable[int]) -> str:
    """Seats that do something together: "HAND 1, HAND 3 and HAND 4"."""
    return listed(map(seat_name, seats))


def receiver_name(view: View) -> str:
    """The seat to which this one passes."""
    return seat_name((view.seat + view.pass_offset) % view.players)


def goal(rules: Rules) -> str:
    """When the match ends, and who wins it."""
    end = f"at {counted(rules.target, 'point')}" if rules.target else f"after deal {rules.deals}"
    return f"ends {end}, lowest total wins"


def sentence(message: object) -> str:
    """An error's message as a sentence of its own."""
    text = str(message)
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."
