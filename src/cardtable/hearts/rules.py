"""The options of Hearts, each declared once, and the presets that are made of them.

Flags, forms, records, the bot protocol and the text of the rules in force all come from `OPTIONS`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from cardtable.cards import PACK, Card, Suit
from cardtable.errors import BadInput, check_choice, quote
from cardtable.hearts import scoring
from cardtable.hearts.options import Choice, Number, Switch, Values, Way, declared_in
from cardtable.hearts.pack import DEFAULT_PLAYERS, HEARTS, QUEEN_OF_SPADES
from cardtable.hearts.passing import Passing, offsets
from cardtable.hearts.values import JACK_BONUS, USUAL_VALUES, CardValues
from cardtable.runtime.arguments import check_type, plain_int

DEFAULT_PRESET = "house"
DEFAULT_TARGET = 100
MAX_TARGET = 10_000
MAX_DEALS = 5_000  # so that the record of any match is small enough to read back


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A set of options. The defaults are the `house` preset.

    A match runs to `target` points or for a fixed number of `deals`; with neither, to 100.
    """

    passing: str = Passing(
        "--pass",
        "clockwise",
        key="pass",
        label="Pass",
        help="Where cards go.",
        ways={
            "clockwise": Way("Always clockwise", "The pass goes to the next seat clockwise."),
            "counterclockwise": Way(
                "Always counterclockwise", "The pass goes to the next seat counterclockwise."
            ),
            "across": Way("Always across", "The pass goes across the table."),
            "rotate": Way("In rotation", "The pass rotates, and one deal in each round has none."),
            "none": Way("No pass", "No cards are passed."),
        },
        since=1,
    ).field()
    pass_size: int = Number(
        "--pass-size",
        3,
        label="Cards in a pass",
        help="Each player passes N of their cards.",
        noun="the size of the pass",
        limits=(1, 5),
        unused_when=("pass", "none"),
    ).field()
    opening: str = Choice(
        "--opening",
        "lowest-club",
        label="Opening lead",
        help="Who leads to the first trick, and what.",
        ways={
            "lowest-club": Way("The lowest club", "The lowest club opens."),
            "any-club": Way("Any club", "Whoever holds the lowest club opens, with any club."),
            "after-dealer": Way("Each seat in turn", "The seat after the dealer opens."),
        },
    ).field()
    safe_first_trick: bool = Switch(
        "--safe-first-trick",
        True,
        label="No points on the first trick",
        help="No penalty card may be played to the first trick, unless there is no other.",
        when_off="Points may fall on the first trick.",
        since=1,
    ).field()
    break_hearts: bool = Switch(
        "--break-hearts",
        True,
        label="Hearts must be broken to be led",
        help="No heart may be led until hearts are broken.",
        when_off="Hearts may be led at any time.",
        since=1,
    ).field()
    queen_breaks: bool = Switch(
        "--queen-breaks",
        True,
        label="The queen of spades breaks hearts",
        help="The queen of spades breaks hearts, as a heart does.",
        when_off="Only a heart breaks hearts.",
        unused_when=("break_hearts", False),
        since=1,
    ).field()
    forced_queen: bool = Switch(
        "--forced-queen",
        True,
        label="The queen is led before unbroken hearts",
        help="A hand of only unbroken hearts and the queen of spades must lead her.",
        when_off="A hand of only unbroken hearts and the queen of spades may lead any card.",
        unused_when=("break_hearts", False),
    ).field()
    jack: bool = Switch(
        "--jack",
        False,
        label="The jack of diamonds scores -10",
        help="The jack of diamonds scores -10.",
        is_stated=False,
        since=1,
    ).field()
    values: Mapping[str, int] = Values(
        "--value",
        CardValues({}),
        label="Card values",
        help="What taking a card costs, whatever the preset and the jack say.",
        is_stated=False,
    ).field()
    moon: str = Choice(
        "--moon",
        "add",
        label="After a moon",
        help="How a moon scores.",
        ways={
            "add": Way("The others get the points", "A moon gives the others {moon} each."),
            "subtract": Way("The shooter loses the points", "A moon scores -{moon}."),
            "best": Way(
                "Whichever suits the shooter",
                "A moon gives the others {moon} each, or scores -{moon} if that averts a defeat.",
                is_house_rule=True,
            ),
            "none": Way("There is no moon", "There is no shooting the moon.", is_house_rule=True),
        },
        since=1,
    ).field()
    sun: bool = Switch(
        "--sun",
        False,
        label="Shooting the sun",
        help="A moon with every trick counts double.",
        unused_when=("moon", "none"),
    ).field()
    clean_bonus: bool = Switch(
        "--clean-bonus",
        False,
        label="A bonus for taking no trick",
        help="Taking no trick scores -5, unless a moon is shot.",
    ).field()
    partners: bool = Switch(
        "--partners",
        False,
        label="Partners",
        help="Opposite seats, of four, are a team and pool their tricks.",
    ).field()
    target: int | None = Number(
        "--target",
        None,
        label="Play to a score",
        help="The match ends when a total reaches N; the lowest wins.",
        noun="the target",
        limits=(1, MAX_TARGET),
        since=1,
    ).field()
    deals: int | None = Number(
        "--deals",
        None,
        label="Play a number of deals",
        help="The match ends after deal N; the lowest total wins.",
        noun="the number of deals",
        limits=(1, MAX_DEALS),
        since=1,
    ).field()
    reset_to: int | None = Number(
        "--reset-to",
        None,
        label="Exactly on the target, drop to",
        help="A total that lands exactly on the target drops to N.",
        noun="the total after a reset",
        limits=(0, MAX_TARGET - 1),
        unused_when=("target", None),
    ).field()

    def __post_init__(self) -> None:
        for name, option in _FIELDS.items():
            object.__setattr__(self, name, option.check(getattr(self, name)))
        if self.target is None and self.deals is None:
            object.__setattr__(self, "target", DEFAULT_TARGET)
        if self.target is not None and self.deals is not None:
            raise BadInput("a match has a target or a number of deals, not both")
        if self.reset_to is not None:
            if self.target is None:
                raise BadInput("a reset needs a target, which a fixed number of deals has not")
            if self.reset_to >= self.target:
                raise BadInput(f"a reset must drop a total below the target of {self.target:,}")
        if self.sun and self.moon == "none":
            raise BadInput("the sun is a moon with every trick, and these rules have no moon")
        if not self.penalty_cards:
            raise BadInput("these values leave no penalty card: give a card a value above zero")

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Rules:
        """A preset, with any changes that are not `None`. `values` go on top of its own."""
        check_choice("the rules", name, tuple(PRESETS))
        rules = PRESETS[name]
        given = {option: value for option, value in changes.items() if value is not None}
        given["values"] = {**rules.values, **CardValues(given.get("values", {}))}
        if "deals" in given:
            given.setdefault("target", None)
        return replace(rules, **given)

    @classmethod
    def from_dict(cls, options: Mapping[str, Any], preset: str = DEFAULT_PRESET) -> Rules:
        """The opposite of `as_dict`. An option that is missing or `None` is as in `preset`."""
        for key in options:
            if key not in OPTIONS:
                raise BadInput(f"the rules have no option {quote(key)}")
        return cls.preset(preset, **{name: options.get(each.key) for name, each in _FIELDS.items()})

    def as_dict(self) -> dict[str, Any]:
        """The options as records and the bot protocol spell them."""
        options = {option.key: getattr(self, name) for name, option in _FIELDS.items()}
        return options | {"values": dict(self.values)}

    def __getitem__(self, key: str) -> Any:
        """An option by its key in the bot protocol, such as `rules["pass"]`."""
        return dict(self.values) if key == "values" else getattr(self, _NAMES[key])

    def for_deals(self, deals: int) -> Rules:
        """These rules for a match of a fixed number of deals, which has no target and no reset."""
        return replace(self, target=None, deals=deals, reset_to=None)

    @cached_property
    def _costs(self) -> dict[Card, int]:
        own = {card: self.values[card.code] for card in PACK if card.code in self.values}
        return USUAL_VALUES | (JACK_BONUS if self.jack else {}) | own

    @cached_property
    def penalty_cards(self) -> frozenset[Card]:
        """The cards that cost points: a moon needs them, and a safe first trick bars them."""
        return frozenset(card for card, cost in self._costs.items() if cost > 0)

    @cached_property
    def moon_points(self) -> int:
        """What the penalty cards cost together."""
        return sum(map(self.points, self.penalty_cards))

    def points(self, card: Card) -> int:
        """What taking `card` costs."""
        return self._costs.get(card, 0)

    def breaks_hearts(self, card: Card) -> bool:
        """Whether hearts are broken once `card` has been played."""
        return card.suit == Suit.HEARTS or (self.queen_breaks and card == QUEEN_OF_SPADES)

    def team(self, seat: int) -> tuple[int, ...]:
        """The seats that score together with `seat`, itself included, in order."""
        return (seat % 2, seat % 2 + 2) if self.partners else (seat,)

    def pass_offsets(self, players: int) -> tuple[int, ...]:
        """How many seats clockwise the pass goes on each deal of a cycle; 0 is no pass."""
        scoring.check_seats(self, players := plain_int(players))
        return offsets(self.passing, players)

    def scores(self, taken: scoring.Taken) -> tuple[int, ...]:
        """Each seat's score for a finished deal, from the cards that each has taken."""
        return scoring.deal_scores(self, taken, subtracts=self.moon == "subtract")

    def ends_match(self, totals: Sequence[int], deals_played: int) -> bool:
        """Whether a match is over with these totals after this many deals."""
        if self.target is None:
            return deals_played == self.deals
        has_winner = totals.count(min(totals)) == len(self.team(0))
        # Large bonus cards, or resets, can keep every total from the target for ever.
        return (max(totals) >= self.target and has_winner) or deals_played >= MAX_DEALS

    def check_table(self, players: int) -> None:
        """Refuse a number of players that these rules do not fit."""
        self.pass_offsets(players)


RulesLike = Rules | str | None
"""Rules, the name of a preset, or nothing for the default."""


def as_rules(given: RulesLike) -> Rules:
    """The rules that a caller has given."""
    check_type("rules", given, RulesLike, "a Rules or the name of a preset")
    if isinstance(given, str):
        return Rules.preset(given.strip().lower())
    return given or PRESETS[DEFAULT_PRESET]


_FIELDS = declared_in(Rules)
OPTIONS = {option.key: option for option in _FIELDS.values()}
"""Every option, by its key."""
_NAMES = {option.key: name for name, option in _FIELDS.items()}


class Preset(NamedTuple):
    """A set of rules that has a name."""

    label: str
    help: str
    rules: Rules
    players: int = DEFAULT_PLAYERS
    """The size of table at which it is usually played."""


NAMED_PRESETS = {
    "house": Preset("House", "The pass always goes clockwise.", Rules()),
    "basic": Preset(
        "Basic",
        "No pass, and any card may be led or discarded.",
        Rules(passing="none", safe_first_trick=False, break_hearts=False),
    ),
    "standard": Preset("Standard", "The pass rotates.", Rules(passing="rotate")),
    "omnibus": Preset(
        "Omnibus", "The jack of diamonds scores -10.", Rules(passing="rotate", jack=True)
    ),
    "spot": Preset(
        "Spot Hearts",
        "A heart costs its rank and the queen of spades 25, to a target of 500.",
        Rules(
            passing="rotate",
            values={card.code: card.rank for card in HEARTS} | {"QS": 25},
            target=500,
        ),
    ),
    "black-maria": Preset(
        "Black Maria",
        "The king of spades costs 10 and the ace 7, and there is no moon. Best with three.",
        Rules(
            passing="counterclockwise",
            opening="after-dealer",
            safe_first_trick=False,
            break_hearts=False,
            values={"KS": 10, "AS": 7},
            moon="none",
        ),
        players=3,
    ),
    "hooligan": Preset(
        "Hooligan",
        "The 7 of clubs costs 7, and the 10 of diamonds scores -10.",
        Rules(passing="rotate", values={"7C": 7, "TD": -10}),
    ),
    "partners": Preset(
        "Partners", "Opposite seats play as a team.", Rules(passing="rotate", partners=True)
    ),
}
PRESETS = {name: preset.rules for name, preset in NAMED_PRESETS.items()}
