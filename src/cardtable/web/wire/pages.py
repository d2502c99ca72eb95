"""What the other pages are told."""

from datetime import date
from typing import Any, Literal

from msgspec import Struct

from cardtable.store.people import Guest
from cardtable.study.daily import Standings
from cardtable.web.wire.table import Player


class House(Struct):
    """Who the browser is, and what kind of server this is."""

    name: str
    is_host: bool
    is_private: bool
    """Whether only the server's own computer can reach it."""
    levels: tuple[str, ...]


class Link(Struct):
    """An address to pass on, and its QR code: a row of "0" and "1" for each row of squares."""

    url: str
    qr: list[str]


class OwnDevice(Struct):
    """A browser that is signed in as the reader."""

    id: str
    label: str
    added: float
    is_shared: bool
    is_this: bool


class LinkOffer(Struct):
    """Whose a link for a device is, and what this browser has of its own."""

    name: str
    is_same: bool
    own_matches: int


class Outline(Struct):
    """A live table, for the host."""

    code: str
    seats: list[Player]
    deal: int
    in_lobby: bool
    is_over: bool
    is_private: bool
    connections: int


class Hosting(Struct):
    """The live tables, the guests, and who can reach them."""

    tables: list[Outline]
    guests: list[Guest]
    addresses: list[str]
    """The computer's, on home networks."""
    open_at: str | None
    link: Link | None


class Daily(Struct):
    """One day's deal."""

    day: date
    is_today: bool
    code: str | None
    """This and the `address` are the reader's, if the deal has been dealt and not deleted."""
    address: str | None
    score: int | None
    streak: int
    standings: Standings | None
    """None until the reader has played."""


class RuleOption(Struct, omit_defaults=True):
    """One field of the set-up dialog."""

    key: str
    kind: Literal["switch", "choice", "number", "values"]
    label: str
    help: str
    choices: dict[str, str] | None = None
    limits: tuple[int, int] | None = None
    steps: dict[str, str] | None = None
    """A choice that has these may also be a cycle of them, joined by commas."""
    most_steps: int = 0


class Preset(Struct):
    """A set of rules that has a name."""

    name: str
    label: str
    help: str
    rules: dict[str, Any]


class SetupChoices(Struct):
    """All that the set-up dialog offers."""

    players: list[int]
    levels: list[str]
    presets: list[Preset]
    options: list[RuleOption]
    lengths: dict[str, int]
    """The options that can end a match, each with its usual value."""
    usual_values: dict[str, int]
    """What the cards cost in the classic game."""


class WarOptions(Struct):
    """What deals a game of War again."""

    down: int
    pickup: str
    aces: str
    short: str
    seed: int


class WarRound(Struct):
    """One round, and what each player holds after it."""

    number: int
    laid: list[list[str]]
    face_up: list[bool]
    winner: int | None
    ran_out: bool
    sizes: list[int]


class WarResult(Struct):
    """How a game ended."""

    outcome: str
    rounds: int | None
    wars: int | None
    cycle_length: int | None


class WarGame(Struct):
    """A whole game of War."""

    options: WarOptions
    sizes: list[int]
    rounds: list[WarRound]
    result: WarResult
