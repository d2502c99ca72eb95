"""What a browser may say. Parsing is pure: it returns a message, or raises `BadInput`."""

import unicodedata
from secrets import randbits
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from cardtable.bots.levels import DEFAULT_LEVEL, LEVELS
from cardtable.errors import BadInput, check_choice, quote
from cardtable.web.rules_form import RulesForm
from cardtable.web.settings import MAX_MESSAGE_BYTES, MAX_NAME_LENGTH

_JOINERS = "\u200c\u200d"  # They are part of emoji and of Persian words.
_UNFIT_FOR_A_NAME = ("Cc", "Cf", "Cs")  # Control codes, changes of direction, half characters.

Form = TypeVar("Form", bound=Struct)


class _Message(Struct, tag=str.lower, frozen=True):
    turn: str
    """The `turn` of the scene that this answers. Once the table has moved on, it is stale."""


class Play(_Message, frozen=True):
    """Play a card."""

    card: str


class Pass(_Message, frozen=True):
    """Pass cards."""

    cards: tuple[str, ...]


class Ready(_Message, frozen=True):
    """The score sheet has been read."""


class Undo(_Message, frozen=True):
    """Go back to the last decision."""


class Hint(_Message, frozen=True):
    """Ask the coach."""


class Begin(_Message, frozen=True):
    """Leave the lobby, with bots in the free seats."""


class Vacate(_Message, frozen=True):
    """Free a seat in the lobby."""

    seat: int


Message = Play | Pass | Ready | Undo | Hint | Begin | Vacate


class NewTable(RulesForm, frozen=True):
    """The form that starts a match. It names a level, so it cannot start an outside bot."""

    level: str = DEFAULT_LEVEL
    friends: bool = False
    name: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("the level", self.level, LEVELS)


class Sit(Struct, frozen=True):
    """The form with which a guest takes a seat."""

    seat: int
    name: str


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


def _decode(data: str | bytes, kind: Any) -> Any:
    raw = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if len(raw) > MAX_MESSAGE_BYTES:
        raise BadInput(f"a message is limited to {MAX_MESSAGE_BYTES // 1024} KiB")
    try:
        return msgspec.json.decode(raw, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if isinstance(error.__cause__, BadInput):
            raise error.__cause__ from None
        raise BadInput(f"the message cannot be read: {quote(str(error), 120)}") from None
