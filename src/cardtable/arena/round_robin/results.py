"""What a tournament gives."""

from dataclasses import dataclass

from cardtable.hearts import Rules, View
from cardtable.hearts.pack import DEFAULT_PLAYERS
from cardtable.hearts.rules import DEFAULT_PRESET, PRESETS


@dataclass(frozen=True, kw_only=True)
class Pairing:
    """Two entries against each other, as the arena would measure them."""

    first: str
    second: str
    deals: int
    margin: float
    """The second's points a deal minus the first's. Above zero, the first is the better."""
    ci95: float | None
    """Half the width of the margin's 95% interval; `None` for one deal."""


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One entry's line. One that is disqualified, or has yet to play, has no figures."""

    name: str
    rank: int | None = None
    """From 1. Entries with equal margins share a rank."""
    margin: float | None = None
    """Its mean margin over the other ranked entries, in points a deal. Higher is better."""
    ci95: float | None = None
    """Half the width of the margin's 95% interval; `None` if a pairing had only one deal."""
    clear_of_next: bool | None = None
    """Whether it is ahead of the next entry at 95% confidence; `None` for the last."""
    fault: str | None = None
    """Why it was disqualified, ending in the `replay`."""
    replay: str | None = None
    """A command that repeats the fault; for a class, a call of `compare`."""
    queens: float | None = None
    """The share of its hands in which it took the queen of spades."""
    moons_shot: float | None = None
    """The share in which it shot the moon."""
    moons_allowed: float | None = None
    """The share in which another seat did, a partner aside."""
    traceback: str | None = None
    """That of a fault that was an exception."""
    position: View | None = None
    """What it had been asked when it failed."""


@dataclass(frozen=True)
class Skipped:
    """Something that was found among the submissions, and was not entered."""

    path: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """What a tournament has measured."""

    standings: tuple[Standing, ...]
    """Every entry: the best first, and the disqualified last."""
    pairings: tuple[Pairing, ...]
    """Those between ranked entries."""
    deals: int
    """How many paired deals each pairing is to play."""
    seed: int
    done: float
    """The share of the deals that has been played: 1 at the end."""
    skipped: tuple[Skipped, ...] = ()
    rules: Rules = PRESETS[DEFAULT_PRESET]
    players: int = DEFAULT_PLAYERS
    version: str = ""
    """That of cardtable."""
