"""The hands side by side, one column a seat."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from rich.text import Text

from cardtable.cards import Card
from cardtable.hearts.view import View
from cardtable.runtime.text import counted
from cardtable.terminal.words import card_style, column_name, seat_name

SCREEN_WIDTH = 80
WIDTH = 14
GAP = 2
LEGAL_MARK = "*"
FACE_DOWN = "[::::::]"

_WIDE = 24
"""The least width of a seat at a table of three, where a hand may take two columns."""
_WIDE_ROWS = 9
_NARROW = 11


def draw_columns(view: View, hands: Sequence[Sequence[Card] | int]) -> list[Text]:
    """The headings, the points and the cards. A hand given as a number is that many, face down."""
    cells = [_cells(hand, view) for hand in hands]
    if view.players == 3:
        cells = _fold_to_fit(cells)
    widths = list(map(_widest, cells, _least_widths(hands)))
    gap = GAP if _fits(widths) else 1
    columns = [_heading(view, seat, width) + cells[seat] for seat, width in enumerate(widths)]
    return _side_by_side(columns, [width + gap for width in widths])


def _least_widths(hands: Sequence[Sequence[Card] | int]) -> list[int]:
    """Six full columns would not fit, so there only a hand that is shown alone has one."""
    if len(hands) < 6:
        return [_WIDE if len(hands) == 3 else WIDTH] * len(hands)
    shown = [not isinstance(hand, int) for hand in hands]
    return [WIDTH if is_shown and sum(shown) == 1 else _NARROW for is_shown in shown]


def _fits(widths: Sequence[int]) -> bool:
    return sum(widths) + GAP * (len(widths) - 1) <= SCREEN_WIDTH


def _heading(view: View, seat: int, width: int) -> list[Text]:
    rule = Text("-" * width, "dim")
    whose = "team " if view.rules.partners else ""
    totals = [] if view.rules.deals == 1 else [Text(f"{whose}{view.totals[seat]} total", "dim")]
    points = Text(whose + counted(view.points[seat], "point"))
    return [Text(seat_name(seat), "bold"), rule, points, *totals, rule]


def _cells(hand: Sequence[Card] | int, view: View) -> list[Text]:
    if isinstance(hand, int):
        return [Text(FACE_DOWN, "blue")] * hand
    return marked_cards(hand, view, column_name)


def marked_cards(hand: Sequence[Card], view: View, name: Callable[[Card], str]) -> list[Text]:
    """The `name` of each card, with a mark on those that may be played now."""
    marked = view.legal if view.ask == "play" else ()
    has_turn = any(card in marked for card in hand)
    cells = [Text(name(card), card_style(card)) for card in hand]
    for card, cell in zip(hand, cells, strict=True):
        if card in marked:
            cell.stylize("bold")
            cell.append(LEGAL_MARK)
        elif has_turn:
            cell.stylize("dim")
    return cells


def _fold_to_fit(hands: Sequence[list[Text]]) -> list[list[Text]]:
    """Each hand in two columns, closer together if the long names would overrun the screen."""
    roomy = [_fold(cells, GAP) for cells in hands]
    fits = _fits([_widest(cells, _WIDE) for cells in roomy])
    return roomy if fits else [_fold(cells, 1) for cells in hands]


def _fold(cells: list[Text], gap: int) -> list[Text]:
    first, second = cells[:_WIDE_ROWS], cells[_WIDE_ROWS:]
    return _side_by_side([first, second], [_widest(first, 0) + gap, 0])


def _widest(cells: Sequence[Text], least: int) -> int:
    return max([least, *map(len, cells)])


def _side_by_side(columns: Sequence[Sequence[Text]], widths: Sequence[int]) -> list[Text]:
    rows = []
    for cells in zip_longest(*columns, fillvalue=Text()):
        row = Text()
        for cell, width in zip(cells, widths, strict=True):
            row.append_text(cell).append(" " * (width - len(cell)))
        row.rstrip()
        rows.append(row)
    return rows
