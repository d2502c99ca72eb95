"""What a page is told of a table."""

from typing import Any, Literal

from msgspec import Struct

from cardtable.store.saved import DealResult, Origin, OwnDeal


class Setup(Struct):
    """A way to ask for some rules."""

    players: int
    preset: str
    changes: dict[str, Any]


class Rules(Struct):
    """The rules in force."""

    name: str
    length: str
    deals: int | None
    sentences: list[str]
    pass_size: int
    teams: list[tuple[int, ...]]
    """The seats that score together. Without partners, each is a team of one."""
    marked_values: dict[str, int]
    """What to write on the cards, where their values are not the classic ones."""
    form: Setup
    unused: list[str]
    """The options that have no effect under them."""


class Player(Struct):
    """Who has a seat."""

    name: str
    bot: str | None
    present: bool
    stand_in: bool
    is_free: bool
    """Whether a latecomer may ask for it."""


class Results(Struct):
    """Who is playing, by what rules, and how the finished deals went."""

    address: str
    code: str | None
    """Of the room, if the reader is in it."""
    seat: int | None
    """The reader's, unless they only watch."""
    seats: list[Player]
    rules: Rules
    solo: bool
    practice: bool
    daily: str | None
    sheet: list[DealResult]
    """A table has only the latest lines."""
    own_deals: list[OwnDeal]
    """Those of the lines that are the reader's."""
    totals: tuple[int, ...]
    winners: tuple[int, ...]


class SeatRequest(Struct):
    """A latecomer's wish for a seat. It may be the reader's `own`."""

    seat: int
    name: str
    admitted: bool
    own: bool


class TableState(Results):
    """What few moves change."""

    match: int | None
    in_lobby: bool
    maker: int
    maker_is_idle: bool
    """Whether the others have waited so long that they may go on without the maker."""
    clock: int
    watchers: int
    requests: list[SeatRequest]
    saved: bool
    tied: tuple[int, ...]
    """The seats whose tie keeps the match going past its target."""
    earlier_matches: int
    wins: tuple[int, ...]
    """A seat for each win in those matches of the room."""
    origin: Origin | None
    """Of a practice deal."""
    phrases: tuple[str, ...]
    """The reactions that the reader may send."""


class Trick(Struct):
    """A finished trick, and those of its cards that have a value."""

    winner: int
    points: int
    scoring: list[str]


class Position(Struct):
    """A deal as one seat sees it."""

    seat: int
    deal: int
    earlier_totals: tuple[int, ...]
    pass_offset: int
    ask: Literal["pass", "play"] | None
    hand: list[str]
    legal: list[str]
    passed: list[str]
    received: list[str]
    plays: list[tuple[int, str]]
    tricks: list[Trick]
    points: tuple[int, ...]
    broken_at: int | None
    """Which of the plays broke hearts."""
    points_left: bool
    settled: bool
    """Whether no choice of the seat, which is to play, can change the score."""


class Flow(Struct):
    """For whom the table waits."""

    dealer: int | None
    passing: bool
    deal_over: bool
    waiting_on: tuple[int, ...]
    awaited: list[int]
    """The people who have yet to move, or to leave the score sheet."""
    ready: list[int]
    seconds_left: float | None
    can_undo: bool


class LessonNote(Struct):
    """What the first lesson says at the next move, and the cards that it asks for."""

    topic: str
    text: str
    cards: list[str]


class Update(Struct, tag="update", omit_defaults=True):
    """The table as one person may see it. A lobby has no `position` and no `flow`."""

    turn: str
    """The name of this position: "epoch.deal.plays". An undo starts a new epoch."""
    table: TableState | None = None
    """Left out if it is as it was last sent on this socket."""
    position: Position | None = None
    flow: Flow | None = None
    lesson: LessonNote | None = None


class HintOption(Struct):
    """A choice, and the points that it is expected to cost, unless the hint is a quick one."""

    cards: list[str]
    points: float | None


class Hint(Struct, tag="hint"):
    """The coach's advice, and the turn that it is for."""

    turn: str
    instead: tuple[str, ...]
    """The cards that the `reason` is about, if any were asked about."""
    options: list[HintOption]
    reason: str


class Checked(Struct, tag="checked"):
    """The tutor's word on a move that has yet to be made."""

    turn: str
    cards: tuple[str, ...]
    warning: str | None


class Notice(Struct, tag="notice"):
    """News, in sentences."""

    text: str


class Reaction(Struct, tag="reaction"):
    """What a player has said."""

    seat: int
    phrase: str


class Refusal(Struct, tag="refused"):
    """Why a message did nothing. One that was `stale` needs no word to the person."""

    reason: str
    stale: bool


class Ping(Struct, tag="ping"):
    """The heartbeat."""


ServerMessage = Update | Hint | Checked | Notice | Reaction | Refusal | Ping
