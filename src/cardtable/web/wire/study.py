"""What the pages of progress and drills send, and are told."""

from msgspec import Struct

from cardtable.web.wire.table import Position, Rules


class DrillAnswer(Struct, frozen=True):
    """The card or the pass."""

    cards: tuple[str, ...]


class WakeAnalyst(Struct, frozen=True):
    """Whether someone is looking at a page that waits for the reviews."""

    is_awaited: bool = False


class Drill(Struct):
    """A mistake, asked again, and how many are `left`."""

    id: int
    left: int
    position: Position
    rules: Rules


class NextDrill(Struct):
    """The next question if there is one, and how many deals may yet give more."""

    drill: Drill | None
    waiting: int
