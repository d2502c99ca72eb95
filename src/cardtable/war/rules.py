"""The options of War, and the ways in which a game can end."""

from dataclasses import dataclass

from cardtable.cards import Card
from cardtable.errors import check_choice, check_range
from cardtable.runtime.arguments import plain_int

FIXED_PICKUPS = ("winner-first", "loser-first", "seat-order")
PICKUPS = (*FIXED_PICKUPS, "shuffled", "reshuffle")
ACES = ("high", "low")
SHORTS = ("lose", "last-card")
OUTCOMES = ("player1", "player2", "draw", "endless", "unfinished")
MAX_DOWN = 25
MAX_ROUNDS = 10_000_000_000


@dataclass(frozen=True)
class Rules:
    """A set of options, which `War` describes."""

    down: int = 1
    pickup: str = "winner-first"
    aces: str = "high"
    max_rounds: int = 1_000_000
    short: str = "lose"

    def __post_init__(self) -> None:
        for name in ("down", "max_rounds"):
            object.__setattr__(self, name, plain_int(getattr(self, name)))
        check_range("the number of cards face down", self.down, 0, MAX_DOWN)
        check_choice("the pickup", self.pickup, PICKUPS)
        check_choice("aces", self.aces, ACES)
        check_choice("the rule for a short player", self.short, SHORTS)
        check_range("the limit on rounds", self.max_rounds, 1, MAX_ROUNDS)

    def rank(self, card: Card) -> int:
        """A number that is greater for the card that wins."""
        return card.rank if self.aces == "high" else card.value

    def __str__(self) -> str:
        short = ", last card fights" if self.short == "last-card" else ""
        return f"{self.down} down, {self.pickup} pickup, aces {self.aces}{short}"
