"""What cards cost: the usual values, and those that a table sets for itself."""

from collections.abc import Iterable, Iterator, Mapping

from cardtable.cards import Card, display_order
from cardtable.errors import BadInput, check_range, quote
from cardtable.hearts.pack import HEARTS, JACK_OF_DIAMONDS, QUEEN_OF_SPADES
from cardtable.runtime.arguments import plain_int

MAX_VALUE = 100
USUAL_VALUES = dict.fromkeys(HEARTS, 1) | {QUEEN_OF_SPADES: 13}
JACK_BONUS = {JACK_OF_DIAMONDS: -10}


class CardValues(Mapping[str, int]):
    """Values by a card's code. It equals the `dict` that it is like, but is frozen and hashable.

    It is made from a mapping of `Card`s, or of cards in any spelling.
    """

    def __init__(self, values: object) -> None:
        if not isinstance(values, Mapping):
            raise BadInput(f'the values must be like {{"KS": 10}}, not {quote(values)}')
        by_card = {_card(name): plain_int(value) for name, value in values.items()}
        self._by_code: dict[str, int] = {}
        for card in sorted(by_card, key=display_order):
            check_range(f"the value of the {card}", by_card[card], -MAX_VALUE, MAX_VALUE)
            self._by_code[card.code] = by_card[card]

    def __getitem__(self, code: str) -> int:
        return self._by_code[code]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_code)

    def __len__(self) -> int:
        return len(self._by_code)

    def __eq__(self, other: object) -> bool:  # A mapping's own would copy both sides.
        return self._by_code == (other._by_code if isinstance(other, CardValues) else other)

    def __hash__(self) -> int:
        return hash(tuple(self._by_code.items()))

    def __repr__(self) -> str:
        return repr(self._by_code)


def parse_values(entries: Iterable[str]) -> CardValues:
    """The values in entries such as "KS=10". A card's last entry counts."""
    values = {}
    for entry in entries:
        name, _, number = entry.partition("=")
        try:
            value = int(number)
        except ValueError:
            raise BadInput(f"a value is given like KS=10, not {quote(entry)}") from None
        values[Card.parse(name)] = value
    return CardValues(values)


def _card(name: Card | str) -> Card:
    return name if isinstance(name, Card) else Card.parse(name)
