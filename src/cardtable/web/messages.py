"""What a browser may say. Parsing is pure: it returns a message, or raises `BadInput`."""

import unicodedata
from functools import cache
from secrets import randbits
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from cardtable.bots.levels import DEFAULT_LEVEL, LEVELS
from cardtable.errors import BadInput, check_choice, check_range, quote
from cardtable.web.rules_form import RulesForm
from cardtable.web.settings import MAX_CLOCK_SECONDS, MAX_MESSAGE_BYTES, MAX_NAME_LENGTH

_JOINERS = "\u200c\u200d"  # They are part of emoji and of Persian words.
_UNFIT_FOR_A_NAME = ("Cc", "Cf", "Cs")  # Control codes, changes of direction, half characters.

Form = TypeVar("Form", bound=Struct)

PONG = '{"type":"pong"}'
"""The answer to a ping, to the letter."""


class _Message(Struct, tag=str.lower, frozen=True):
    pass


class Answer(_Message, frozen=True):
    """A message that makes sense in one position alone."""

    turn: str
    """The `turn` of the scene that this answers. Once the table has moved on, it is stale."""


class Play(Answer, frozen=True):
    """Play a card."""

    card: str


class Pass(Answer, frozen=True):
    """Pass cards."""

    cards: tuple[str, ...]


class Ready(Answer, frozen=True):
    """The score sheet has been read."""


class Rematch(Answer, frozen=True):
    """Play another match, once everyone here has said so."""


class Undo(Answer, frozen=True):
    """Go back to the last decision."""


class Begin(Answer, frozen=True):
    """Leave the lobby, with bots in the free seats."""


class Hint(_Message, frozen=True):
    """Ask the coach."""


class Check(Answer, frozen=True):
    """Ask the tutor about a card or a pass, before it is made."""

    cards: tuple[str, ...]


class Vacate(_Message, frozen=True):
    """Give a person's seat to a bot for good."""

    seat: int


class Admit(_Message, frozen=True):
    """Answer a latecomer's request for a seat."""

    seat: int
    agrees: bool = True


class HandOver(_Message, tag="hand_over", frozen=True):
    """Have a bot play for a person, until they take the seat back."""

    seat: int


class TakeBack(_Message, tag="take_back", frozen=True):
    """Take one's seat back from a bot."""


class Clock(_Message, frozen=True):
    """Limit the time for each move, or with 0 do not."""

    seconds: int

    def __post_init__(self) -> None:
        check_range("the clock", self.seconds, 0, MAX_CLOCK_SECONDS)


class Level(_Message, frozen=True):
    """Choose the bot for a free seat in the lobby."""

    seat: int
    level: str

    def __post_init__(self) -> None:
        check_choice("the level", self.level, LEVELS)


class Configure(RulesForm, tag="configure", frozen=True):
    """Change the rules and the number of seats in the lobby."""


Message = (
    Play
    | Pass
    | Ready
    | Rematch
    | Undo
    | Begin
    | Hint
    | Check
    | Vacate
    | Admit
    | HandOver
    | TakeBack
    | Clock
    | Level
    | Configure
)


class NewTable(RulesForm, frozen=True):
    """The form that starts a match. It names a level, so it cannot start an outside bot."""

    level: str = DEFAULT_LEVEL
    friends: bool = False
    name: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("the level", self.level, LEVELS)


class Sit(Struct, frozen=True):
    """The form with which a guest takes a seat, or a latecomer asks for one."""

    seat: int
    name: str


class Rename(Struct, frozen=True):
    """The form that gives a person's name."""

    name: str


class NewDevice(Struct, frozen=True):
    """The form that asks for a link for another device, which will open at `page`."""

    page: Annotated[str, msgspec.Meta(pattern=r"\A/(t/[\w-]+)?\Z")] = "/"


class UseLink(Struct, frozen=True):
    """The form that uses such a link. The browser's own matches may come along."""

    bring_matches: bool = False


class OpenNetwork(Struct, frozen=True):
    """The form that opens the server to the home network, at one of the computer's addresses."""

    address: str | None = None


class NewWar(Struct, frozen=True):
    """The form that deals a game of War. The same form deals the same game."""

    down: Literal[0, 1, 2, 3] = 1
    pickup: str = "winner-first"
    aces: str = "high"
    seed: int = msgspec.field(default_factory=lambda: randbits(48))  # JavaScript keeps 53 bits.


def parse_message(data: str | bytes) -> Message:
    """What a browser has sent over its socket."""
    message: Message = _decode(data, Message)
    return message


def parse_form(data: bytes, kind: type[Form]) -> Form:
    """What a browser has posted."""
    form: Form = _decode(data, kind)
    return form


def clean_name(text: str) -> str:
    """A person's name, on one line, as it will be shown."""
    name = " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").split())
    if not name.strip(_JOINERS):
        raise BadInput("please give a name")
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(f"a name is limited to {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(c) in _UNFIT_FOR_A_NAME and c not in _JOINERS for c in name):
        raise BadInput("a name cannot hold control characters")
    return name


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _decode(data: str | bytes, kind: Any) -> Any:
    raw = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if len(raw) > MAX_MESSAGE_BYTES:
        raise BadInput(f"a message is limited to {MAX_MESSAGE_BYTES // 1024} KiB")
    try:
        return _decoder(kind).decode(raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if isinstance(error.__cause__, BadInput):
            raise error.__cause__ from None
        raise BadInput(f"the message cannot be read: {quote(str(error), 120)}") from None
