"""The options of Hearts, and what they mean for passing, scoring and ending a match."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardtable.cards import Card, Suit
from cardtable.errors import BadInput, check_choice, check_range, quote
from cardtable.hearts.pack import JACK_OF_DIAMONDS, POINT_CARDS, QUEEN_OF_SPADES, check_players

PASSES = ("clockwise", "counterclockwise", "across", "rotate", "none")
MOONS = ("add", "subtract")
PASS_SIZE = 3
MOON_POINTS = 26
DEFAULT_TARGET = 100
MAX_TARGET = 10_000
MAX_DEALS = 5_000  # so that the record of any match is small enough to read back

_SWITCHES = ("safe_first_trick", "break_hearts", "queen_breaks", "jack")
_FIXED_PASSES = {"clockwise": 1, "counterclockwise": -1, "across": 2, "none": 0}
_ROTATIONS = {3: (1, -1, 0), 4: (1, -1, 2, 0), 5: (1, -1, 2, -2, 0)}
_VALUES = dict.fromkeys(POINT_CARDS, 1) | {QUEEN_OF_SPADES: 13}
_VALUES_WITH_JACK = _VALUES | {JACK_OF_DIAMONDS: -10}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A set of options. The defaults are the `house` preset.

    A match runs to `target` points or for a fixed number of `deals`; with neither, to 100.
    """

    passing: str = "clockwise"
    safe_first_trick: bool = True
    break_hearts: bool = True
    queen_breaks: bool = True
    jack: bool = False
    moon: str = "add"
    target: int | None = None
    deals: int | None = None

    def __post_init__(self) -> None:
        check_choice("the pass", self.passing, PASSES)
        check_choice("the moon", self.moon, MOONS)
        for switch in _SWITCHES:
            if not isinstance(value := getattr(self, switch), bool):
                raise BadInput(f"{switch} must be true or false, not {quote(value)}")
        if self.deals is None:
            if self.target is None:
                object.__setattr__(self, "target", DEFAULT_TARGET)
            check_range("the target", self.target, 1, MAX_TARGET)
        elif self.target is None:
            check_range("the number of deals", self.deals, 1, MAX_DEALS)
        else:
            raise BadInput("a match has a target or a number of deals, not both")

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Rules:
        """`house`, `basic`, `standard` or `omnibus`, with any changes that are not `None`."""
        check_choice("the rules", name, tuple(PRESETS))
        given = {option: value for option, value in changes.items() if value is not None}
        return replace(PRESETS[name], target=given.pop("target", None), **given)

    def as_dict(self) -> dict[str, Any]:
        """The options as records and the bot protocol spell them."""
        others = (*_SWITCHES, "moon", "target", "deals")
        return {"pass": self.passing} | {option: getattr(self, option) for option in others}

    def __getitem__(self, key: str) -> Any:
        """An option by its key in the bot protocol, such as `rules["pass"]`."""
        return self.as_dict()[key]

    def pass_offsets(self, players: int) -> tuple[int, ...]:
        """How many seats clockwise the pass goes on each deal of a cycle; 0 is no pass."""
        check_players(players)
        if self.passing == "across" and players != 4:
            raise BadInput(f"passing across needs four players, not {players}")
        ways = _ROTATIONS[players] if self.passing == "rotate" else [_FIXED_PASSES[self.passing]]
        return tuple(way % players for way in ways)

    def breaks_hearts(self, card: Card) -> bool:
        """Whether hearts are broken once `card` has been played."""
        return card.suit == Suit.HEARTS or (self.queen_breaks and card == QUEEN_OF_SPADES)

    def points(self, card: Card) -> int:
        """What taking `card` costs."""
        return (_VALUES_WITH_JACK if self.jack else _VALUES).get(card, 0)

    def scores(self, taken: Sequence[Collection[Card]]) -> tuple[int, ...]:
        """Each seat's score for a finished deal, from the cards that each has taken."""
        scores = [sum(map(self.points, cards)) for cards in taken]
        if (shooter := moon_shooter(taken)) is not None:
            scores[shooter] -= 2 * MOON_POINTS
            if self.moon == "add":
                scores = [score + MOON_POINTS for score in scores]
        return tuple(scores)

    def ends_match(self, totals: Sequence[int], deals_played: int) -> bool:
        """Whether a match is over with these totals after this many deals."""
        if self.target is None:
            return deals_played == self.deals
        return max(totals) >= self.target and totals.count(min(totals)) == 1


def moon_shooter(taken: Sequence[Collection[Card]]) -> int | None:
    """The seat that has taken all 26 points, if one has."""
    return next((seat for seat, cards in enumerate(taken) if POINT_CARDS.issubset(cards)), None)


PRESETS = {
    "house": Rules(),
    "basic": Rules(passing="none", safe_first_trick=False, break_hearts=False),
    "standard": Rules(passing="rotate"),
    "omnibus": Rules(passing="rotate", jack=True),
}
