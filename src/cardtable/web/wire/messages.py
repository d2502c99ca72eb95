"""What a page may say over its socket."""

from msgspec import Struct

from cardtable.bots.levels import LEVELS
from cardtable.errors import check_choice, check_range
from cardtable.web.settings import MAX_CLOCK_SECONDS
from cardtable.web.wire.forms import RulesForm

PONG = '{"type":"pong"}'
"""The answer to a ping, to the letter."""
PHRASES = (
    *("Hello!", "Good luck!", "One moment", "Well played!", "Thank you!", "Sorry!"),
    *("Oops!", "Ouch!", "Phew!", "Wow!", "Good game!", "One more?"),
)
"""All that players can say to each other. None tells a partner anything of the cards."""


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


class Shown(Answer, frozen=True):
    """The page has caught up with this turn, so its player's time may start to run."""


class Hint(_Message, frozen=True):
    """Ask the coach, or ask it why not these cards."""

    instead: tuple[str, ...] = ()


class Check(Answer, frozen=True):
    """Ask the tutor about a card or a pass, before it is made."""

    cards: tuple[str, ...]


class React(_Message, frozen=True):
    """Say one of the `PHRASES` to the table."""

    phrase: str

    def __post_init__(self) -> None:
        check_choice("the reaction", self.phrase, PHRASES)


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
    | Shown
    | Hint
    | Check
    | React
    | Vacate
    | Admit
    | HandOver
    | TakeBack
    | Clock
    | Level
    | Configure
)
