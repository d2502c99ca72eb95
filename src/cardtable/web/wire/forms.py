"""What a page may post."""

from secrets import randbits
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from cardtable.bots.levels import DEFAULT_LEVEL, LEVELS
from cardtable.errors import check_choice
from cardtable.hearts import Rules
from cardtable.hearts.pack import DEFAULT_PLAYERS
from cardtable.store.rule_sets import IfTaken

USUAL_PRESET = "standard"


class RulesForm(Struct, frozen=True):
    """A size of table, a preset, and changes to it by the options' keys."""

    players: int = DEFAULT_PLAYERS
    preset: str = USUAL_PRESET
    changes: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rules().check_table(self.players)

    def rules(self) -> Rules:
        """The preset, with the changes made."""
        return Rules.from_dict(self.changes, self.preset)


class SaveRules(Struct, frozen=True):
    """The form that keeps a set of rules under a name."""

    name: str
    rules: RulesForm
    if_taken: IfTaken = "refuse"


class PositionForm(RulesForm, frozen=True):
    """A position as it is typed. The person is in the first seat, and is to move."""

    hand: str = ""
    plays: str = ""
    passed: str = ""
    received: str = ""
    totals: tuple[int, ...] = ()
    deal_number: int = 1
    instead: tuple[str, ...] = ()


class ChosenCards(Struct, frozen=True):
    """A card or a pass: the answer to a drill, or that of which the coach is asked "why not?"."""

    cards: tuple[str, ...]


class WakeAnalyst(Struct, frozen=True):
    """Whether someone is looking at a page that waits for the reviews."""

    is_awaited: bool = False


class LessonMoves(Struct, frozen=True):
    """The learner's pass, and each card since."""

    moves: tuple[tuple[str, ...], ...] = ()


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


class Name(Struct, frozen=True):
    """The form that gives a person's name, or that of a set of rules."""

    name: str


class Listing(Struct, frozen=True):
    """The form that joins the server's standings, or leaves them."""

    is_listed: bool


class NewDevice(Struct, frozen=True):
    """The form that asks for a link for another device, which will open at `page`."""

    page: Annotated[str, Meta(pattern=r"\A/(t/[\w-]+)?\Z")] = "/"


class UseLink(Struct, frozen=True):
    """The form that uses such a link. The browser's own matches come along, unless refused."""

    bring_matches: bool = True


class OpenNetwork(Struct, frozen=True):
    """The form that opens the server to the home network, at one of the computer's addresses."""

    address: str | None = None


class NewWar(Struct, frozen=True):
    """The form that deals a game of War. The same form deals the same game."""

    down: Literal[0, 1, 2, 3] = 1
    pickup: str = "winner-first"
    aces: str = "high"
    short: str = "lose"
    seed: int = field(default_factory=lambda: randbits(48))  # JavaScript keeps 53 bits.
