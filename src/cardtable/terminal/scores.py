"""The score sheet, and what is announced below it."""

from collections.abc import Sequence

from rich.text import Text

from cardtable.hearts import Deal, Match
from cardtable.hearts.scoring import ScoreLine, is_sun
from cardtable.table import Table
from cardtable.terminal.columns import SCREEN_WIDTH
from cardtable.terminal.words import NAME_WIDTH, goal, player_name, seat_name, seat_names

SHEET_ROWS = 11
"""How many rows of deals fit on a screen. Earlier deals share the first row."""

_LABEL_WIDTH = 10


def score_sheet(table: Table) -> list[Text]:
    """A row for each finished deal, and the totals."""
    match = table.match
    about = "a replay, which counts for nothing" if table.saved.practice else goal(match.rules)
    rule = Text("-" * (_LABEL_WIDTH + _cell_width(match.players) * match.players), "dim")
    return [
        Text(f"SCORE SHEET ({about})", "bold"),
        _row("", [_heading(match, seat) for seat in range(match.players)], "bold"),
        _row("Deal", list(map(player_name, table.seats)), "dim"),
        rule,
        *(_deal_rows(match) or [Text("none finished yet", "dim")]),
        rule,
        _row("Total", match.totals, "bold"),
    ]


def verdict(table: Table) -> list[Text]:
    """A moon or a reset in the deal just played, and the end of the match."""
    match, rules, lines = table.match, table.match.rules, []
    if shooters := match.deal.shooters:
        lines.append(Text(f"{seat_names(shooters)} shot the {_shot(match.deal)}!", "bold yellow"))
    if match.deal.is_over and (resets := match.sheet[-1].resets):
        drop = f"landed on exactly {rules.target}, and dropped to {rules.reset_to}"
        lines.append(Text(f"{seat_names(resets)} {drop}.", "bold yellow"))
    if (winners := match.winners) and not table.saved.practice:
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
    again = ', or type "again" to replay these cards' if table.people else ""
    return f"Press Enter {onward}{again}: "


def _heading(match: Match, seat: int) -> str:
    """A seat and any partner: "HAND 1 + 3"."""
    partners = (f" + {other + 1}" for other in match.rules.team(seat) if other != seat)
    return seat_name(seat) + "".join(partners)


def _deal_rows(match: Match) -> list[Text]:
    sheet = match.sheet
    rows = [_deal_row(at + 1, match.deals[at], line) for at, line in enumerate(sheet)]
    if len(rows) > SHEET_ROWS:
        early = len(rows) - SHEET_ROWS + 1
        rows[:early] = [_row(f"1-{early}", sheet[early - 1].totals)]
    return rows


def _deal_row(number: int, deal: Deal, line: ScoreLine) -> Text:
    notes = dict.fromkeys(deal.shooters, _shot(deal)) | dict.fromkeys(line.resets, "reset")
    return _row(number, [f"{notes.get(seat, '')} {n}" for seat, n in enumerate(line.scores)])


def _shot(deal: Deal) -> str:
    return "sun" if is_sun(deal.rules, deal.taken) else "moon"


def _cell_width(players: int) -> int:
    return min(NAME_WIDTH + 1, (SCREEN_WIDTH - _LABEL_WIDTH) // players)


def _row(label: object, cells: Sequence[object], style: str = "") -> Text:
    width = _cell_width(len(cells))
    numbers = "".join(str(cell)[: width - 1].rjust(width) for cell in cells)
    return Text(f"{label:<{_LABEL_WIDTH}}{numbers}", style)
