"""The score sheet, and what is announced below it."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from cardtable.hearts import Deal
from cardtable.table import Table
from cardtable.terminal.words import NAME_WIDTH, goal, player_name, seat_name

SHEET_ROWS = 11
"""How many rows of deals fit on a screen. Earlier deals share the first row."""

_LABEL_WIDTH, _CELL_WIDTH = 10, NAME_WIDTH + 1


def score_sheet(table: Table) -> list[Text]:
    """A row for each finished deal, and the totals."""
    match = table.match
    about = "a replay, which counts for nothing" if table.saved.practice else goal(match.rules)
    rule = Text("-" * (_LABEL_WIDTH + _CELL_WIDTH * match.players), "dim")
    return [
        Text(f"SCORE SHEET ({about})", "bold"),
        _row("", map(seat_name, range(match.players)), "bold"),
        _row("Deal", map(player_name, table.seats), "dim"),
        rule,
        *(_deal_rows(table.saved.finished_deals) or [Text("none finished yet", "dim")]),
        rule,
        _row("Total", match.totals, "bold"),
    ]


def verdict(table: Table) -> list[Text]:
    """A moon in the deal just played, and the end of the match."""
    match, lines = table.match, []
    if (shooter := match.deal.shooter) is not None:
        lines.append(Text(f"{seat_name(shooter)} shot the moon!", "bold yellow"))
    if (winners := match.winners) and not table.saved.practice:
        names, total = " and ".join(map(seat_name, winners)), match.totals[winners[0]]
        verb = "wins the match" if len(winners) == 1 else "share the win"
        lines.append(Text(f"{names} {verb} with a total of {total}.", "bold green"))
    return lines


def sheet_prompt(table: Table) -> str:
    """The line on which a score sheet waits."""
    onward = "to finish" if table.match.is_over else "for the next deal"
    if table.saved.practice:
        onward = "to end the replay"
    again = ', or type "again" to replay these cards' if table.people else ""
    return f"Press Enter {onward}{again}: "


def _deal_rows(deals: Sequence[Deal]) -> list[Text]:
    rows = [_deal_row(number, deal) for number, deal in enumerate(deals, start=1)]
    if len(rows) > SHEET_ROWS:
        early = len(rows) - SHEET_ROWS + 1
        by_seat = zip(*(deal.scores or () for deal in deals[:early]), strict=True)
        rows[:early] = [_row(f"1-{early}", map(sum, by_seat))]
    return rows


def _deal_row(number: int, deal: Deal) -> Text:
    scores = enumerate(deal.scores or ())
    return _row(number, (f"moon {n}" if seat == deal.shooter else n for seat, n in scores))


def _row(label: object, cells: Iterable[object], style: str = "") -> Text:
    numbers = "".join(f"{cell:>{_CELL_WIDTH}}" for cell in cells)
    return Text(f"{label:<{_LABEL_WIDTH}}{numbers}", style)
