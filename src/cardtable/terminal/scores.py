"""The score sheet, and what is announced below it."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from cardtable.hearts.match import MatchState
from cardtable.runtime.text import printable
from cardtable.store.saved import DealResult, SavedMatch
from cardtable.table import Table
from cardtable.table.endings import tied_for_the_win
from cardtable.terminal.columns import SCREEN_WIDTH
from cardtable.terminal.screen import Size
from cardtable.terminal.words import goal, seat_name, seat_names

_FULL_SIZE = Size(SCREEN_WIDTH, 24)
_OTHER_ROWS = 13
"""What a page holds besides the deals. Early deals that do not fit share the first row."""
_LABEL_WIDTH, _CELL_WIDTH = 10, 12

Row = tuple[object, Sequence[object]]


def score_sheet(table: Table, size: Size | None = None) -> list[Text]:
    """A row for each finished deal, and the totals. A long name is a footnote."""
    match = table.match
    about = "a replay, which counts for nothing" if table.saved.practice else goal(match.rules)
    about = "the daily deal" if table.saved.daily else about
    width, height = map(min, size or _FULL_SIZE, _FULL_SIZE)
    cell_width = max(min(_CELL_WIDTH, (width - _LABEL_WIDTH) // match.players), 5)
    row = partial(_row, cell_width)
    rule = Text("-" * (_LABEL_WIDTH + cell_width * match.players), "dim")
    long_names = dict.fromkeys(who for who in table.saved.seats if len(who) >= cell_width)
    marks = {who: f"[{number}]" for number, who in enumerate(long_names, start=1)}
    most = max(height - _OTHER_ROWS - len(marks), 2)
    deals = [row(*each) for each in _deal_rows(table.saved, most)]
    return [
        Text(f"SCORE SHEET ({about})", "bold"),
        row("", [_heading(match, seat) for seat in range(match.players)], "bold"),
        row("Deal", [marks.get(who, printable(who)) for who in table.saved.seats], "dim"),
        rule,
        *(deals or [Text("none finished yet", "dim")]),
        rule,
        row("Total", match.totals, "bold"),
        *(Text(f"{mark} {printable(who)}", "dim") for who, mark in marks.items()),
    ]


def verdict(table: Table) -> list[Text]:
    """A moon or a reset in the deal just played, and the end of the match or why it is put off."""
    match, rules, lines = table.match, table.match.rules, []
    result = table.saved.finished[-1].result if match.deal.is_over else None
    if result and result.feat:
        lines.append(Text(f"{seat_names(result.shooters)} shot the {result.feat}!", "bold yellow"))
    if result and (resets := result.resets):
        drop = f"landed on exactly {rules.target}, and dropped to {rules.reset_to}"
        lines.append(Text(f"{seat_names(resets)} {drop}.", "bold yellow"))
    if tied := tied_for_the_win(match):
        lines.append(Text(f"{seat_names(tied)} tie for the lowest total, so the match goes on."))
    if (winners := match.winners) and not table.saved.is_private:
        verb = "win the match" if winners == rules.team(winners[0]) else "share the win"
        verb = "wins the match" if len(winners) == 1 else verb
        total = match.totals[winners[0]]
        lines.append(Text(f"{seat_names(winners)} {verb} with a total of {total}.", "bold green"))
    return lines


def sheet_prompt(table: Table) -> str:
    """The line on which a score sheet waits."""
    onward = "to finish" if table.match.is_over else "for the next deal"
    if table.saved.practice:
        onward = "to end the replay"
    again = ', or type "review" or "again"' if table.saved.people else ""
    return f"Press Enter {onward}{again}: "


def _heading(match: MatchState, seat: int) -> str:
    """A seat and any partner: "HAND 1 + 3"."""
    partners = (f" + {other + 1}" for other in match.rules.team(seat) if other != seat)
    return seat_name(seat) + "".join(partners)


def _deal_rows(saved: SavedMatch, most: int) -> list[Row]:
    results = [deal.result for deal in saved.finished]
    start = results[0].earlier_totals if results else ()
    rows = [*[("Start", start)] * any(start), *map(_deal_row, results)]
    if len(rows) <= most and not saved.earlier_count:
        return rows
    first, *rest = results[-most:]
    return [(f"1-{first.number}", first.totals), *map(_deal_row, rest)]


def _deal_row(line: DealResult) -> Row:
    notes = dict.fromkeys(line.shooters, line.feat) | dict.fromkeys(line.resets, "reset")
    return line.number, [f"{notes.get(seat, '')} {n}" for seat, n in enumerate(line.scores)]


def _row(width: int, label: object, cells: Sequence[object], style: str = "") -> Text:
    numbers = "".join(_cut(str(cell), width - 1).rjust(width) for cell in cells)
    return Text(f"{label:<{_LABEL_WIDTH}}{numbers}", style)


def _cut(cell: str, width: int) -> str:
    """A word before a number is shortened, so that the number stays whole."""
    word, space, number = cell.partition(" ")
    return (word[: max(width - len(number) - 1, 1)] + space + number if number else cell)[:width]
