"""What the pages of progress and drills are told."""

from msgspec import Struct

from cardtable.web.wire.table import Player, Position, Rules


class Drill(Struct):
    """A mistake asked again, or a puzzle of some `difficulty`, and how many such are `left`."""

    id: str
    left: int
    difficulty: str | None
    position: Position
    rules: Rules
    seats: list[Player] | None


class Theme(Struct):
    """An idea, and a few lines that teach it."""

    name: str
    title: str
    lesson: str


class NextDrill(Struct):
    """The next question if there is one, and how many deals may yet give more."""

    drill: Drill | None
    waiting: int
    themes: list[Theme]
