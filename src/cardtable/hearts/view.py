"""What one seat may know."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from cardtable.cards import Card, short_name
from cardtable.hearts.pack import PACKS
from cardtable.hearts.rules import Rules
from cardtable.hearts.trick import Play, Trick, finished_tricks, open_trick
from cardtable.piles import Cards


@dataclass(frozen=True, kw_only=True)
class View:
    """Everything that a seat may know, and nothing else. Seats count from 0."""

    ask: Literal["pass", "play"] | None
    """What the table wants from this seat now, if anything."""
    seat: int
    players: int
    rules: Rules
    pass_offset: int
    """How many seats clockwise the pass goes on this deal; 0 is no pass."""
    hand: tuple[Card, ...]
    """The cards held now, in display order."""
    legal: tuple[Card, ...]
    """The cards that may be chosen: the whole hand for a pass, none when nothing is asked."""
    passed: tuple[Card, ...]
    received: tuple[Card, ...]
    """Empty until everyone has passed."""
    plays: tuple[Play, ...]
    """Every card played in this deal, as `(seat, card)`."""
    points: tuple[int, ...]
    """Points taken in this deal, by seat. Partners both show their team's."""
    totals: tuple[int, ...]
    """Totals after the earlier deals, by seat. Partners both show their team's."""
    deal_number: int
    """Which deal of the match this is, from 1."""
    seed: int
    """For a bot's own randomness. It tells nothing of the hidden cards."""
    opener: int | None = None
    """Who leads first. Where a club decides, `None` until it has led or this seat is asked to."""

    def __post_init__(self) -> None:
        fields = vars(self)
        for name in ("hand", "legal", "passed", "received"):
            fields[name] = Cards(fields[name])

    @property
    def trick(self) -> Trick:
        """The plays on the table."""
        return open_trick(self.plays, self.players)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return finished_tricks(self.plays, self.players)

    @property
    def hearts_broken(self) -> bool:
        """Whether a card that breaks hearts has been played."""
        return any(self.rules.breaks_hearts(play.card) for play in self.plays)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that are neither played nor in this hand."""
        seen = {*self.hand, *(play.card for play in self.plays)}
        return Cards(card for card in PACKS[self.players] if card not in seen)

    def __str__(self) -> str:
        """The position, to be read by a person."""
        asked = f", to {self.ask}" if self.ask else ""
        rows = {
            "Hand": _names(self.hand),
            "Legal": _names(self.legal) if self.ask == "play" else "",
            "Pass to": f"seat {self._passes_to}" if self.pass_offset and not self.passed else "",
            "Passed": self.passed and f"{_names(self.passed)} to seat {self._passes_to}",
            "Received": _names(self.received),
            **{f"Trick {n}": _plays(trick) for n, trick in enumerate(self.tricks, start=1)},
            "Table": _plays(self.trick),
            "Points": " ".join(map(str, self.points)),
            "Totals": " ".join(map(str, self.totals)),
        }
        broken = "; hearts are broken" if self.hearts_broken else ""
        heading = f"Deal {self.deal_number}, seat {self.seat} of {self.players}{asked}{broken}"
        return "\n".join([heading, *(f"{label:9} {text}" for label, text in rows.items() if text)])

    @property
    def _passes_to(self) -> int:
        return (self.seat + self.pass_offset) % self.players


def _names(cards: Iterable[Card]) -> str:
    return " ".join(map(short_name, cards))


def _plays(trick: Trick) -> str:
    return "  ".join(f"{seat}: {short_name(card):3}" for seat, card in trick).rstrip()
