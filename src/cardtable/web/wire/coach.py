"""What the coach's pages are told."""

from msgspec import Struct

from cardtable.web.wire.table import Position, Rules


class Explanation(Struct):
    """The coach's sentences, and the titles of their themes."""

    reason: str
    themes: list[str]


class Mistake(Explanation):
    """A costly decision, in the position in which it was made."""

    position: Position
    chosen: list[str]
    better: list[str]
    loss: float


class Figures(Struct):
    """A choice, its expected points, and its chances."""

    cards: list[str]
    points: float
    ci95: float
    queen: float
    moon: float
    moon_against: float
    win: float


class Verdict(Explanation):
    """Its `loss` is 0 unless the choice was clearly a mistake."""

    chosen: Figures
    best: Figures
    loss: float
    options: list[Figures]


class ReplayStep(Struct):
    """A moment of a finished deal, with every hand."""

    position: Position
    hands: list[list[str]]
    verdict: Verdict | None
    points: float | None
    dealer: int | None


class Analysis(Explanation):
    """The figures for a position that was typed in."""

    position: Position
    rules: Rules
    options: list[Figures]
    queen: str | None
