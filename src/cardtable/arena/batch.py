"""Rounds between two quick levels, all at once in kernels. Each seating has a table."""

import numpy as np

from cardtable.arena.contest import Contest
from cardtable.arena.sheet import Sheet
from cardtable.bots.levels import level_class
from cardtable.bots.tables import Tables
from cardtable.engine.bits import SPADE_QUEEN, Integers
from cardtable.engine.state import NOBODY


def play_rounds(contest: Contest, numbers: range, is_logged: bool) -> list[Sheet]:
    """The sheets that the referee would give for these rounds."""
    sheets = [Sheet(contest, number) for number in numbers]
    places = [(sheet, at) for sheet in sheets for at in range(len(sheet.seatings))]
    tables = Tables(contest.rules, contest.players, [sheet.seed for sheet, _ in places])
    seatings = np.array([sheet.seatings[at] for sheet, at in places])
    rows, number = np.arange(len(places)), 1
    while len(rows):
        as_numbers = [number if contest.whole_matches else places[row][0].number for row in rows]
        tables.deal(rows, number, as_numbers)
        _play_deals(contest, tables, rows, seatings, sheets[0])
        going_on = []
        takers = (tables.states["taken"][rows] & SPADE_QUEEN).argmax(axis=1).tolist()
        for row, taker, ending in zip(rows.tolist(), takers, tables.score(rows), strict=True):
            sheet, at = places[row]
            shooters = () if ending.shooter == NOBODY else contest.rules.team(ending.shooter)
            sheet.add_deal(at, ending.scores, shooters, taker)
            if is_logged:
                totals = tables.states["totals"][row, : contest.players].tolist()
                sheet.log_deal(at, tables.refereed(row), totals)
            if contest.whole_matches and ending.ends_match:
                sheet.add_match(at, ending.totals)
            elif contest.whole_matches:
                going_on.append(row)
        rows, number = np.array(going_on, np.int64), number + 1
    return sheets


def _play_deals(
    contest: Contest, tables: Tables, rows: Integers, seatings: Integers, timed: Sheet
) -> None:
    levels = [level_class(bot.seat) for bot in contest.bots]
    while len(rows := rows[tables.legals[rows] != 0]):
        movers = seatings[rows, tables.turns[rows]]
        for at, (level, side) in enumerate(zip(levels, timed.sides, strict=True)):
            work = tables.play(level, rows[movers == at])
            side.timed_moves += work.choices
            side.seconds += work.seconds
