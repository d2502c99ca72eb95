"""A result in words, and as JSON."""

import json

from cardtable.arena.tally import Result
from cardtable.runtime.text import counted, printable

FEW_ROUNDS = 30
"""Below this count, the normal approximation makes the interval too narrow."""


def as_json(result: Result) -> str:
    """One object, with the keys for deals or those for matches."""
    unused = ("deals", "margin") if result.matches else ("matches", "win_rate")
    keys = vars(result) | {"rules": result.rules.as_dict()}
    return json.dumps({key: value for key, value in keys.items() if key not in unused})


def headline(result: Result) -> str:
    """The margin or the share of wins, with its interval."""
    if result.matches:
        mean, spread = f"{result.win_rate:.1%}", f"{result.ci95 or 0:.1%}"
    else:
        mean, spread = f"{result.margin:+.2f}", f"{result.ci95 or 0:.2f}"
    return mean if result.ci95 is None else f"{mean} ± {spread}"


def in_words(result: Result, teams: int, solo: bool) -> str:
    """What was played, each side's figures, and what they show. A seat alone is a team."""
    first, second = map(printable, result.bots)
    count = result.matches or result.deals or 0
    one, many = ("match", "matches") if result.matches else ("deal", "deals")
    how = "with the first bot alone in each seat in turn" if solo else "twice, sides exchanged"
    played = counted(count, one, many) + (", played" if count == 1 else ", each played")
    if result.matches:
        fair = 1 / teams if solo else 1 / 2
        figure = f"Won by the first bot: {headline(result)}, where an equal would win {fair:.1%}"
        lead = (result.win_rate or 0) - fair
    else:
        figure = f"Margin for the first bot: {headline(result)} points a deal"
        lead = result.margin or 0
    if count < FEW_ROUNDS:
        verdict = f"Under {FEW_ROUNDS} {many} are too few to judge by."
    elif abs(lead) <= (result.ci95 or 0):
        verdict = "At 95% confidence, this shows no difference."
    else:
        verdict = f"At 95% confidence, {first if lead > 0 else second} is the stronger."
    heading = f"{played} {how} (seed {result.seed})"
    return "\n".join([heading, "", *_table(result), "", figure, verdict])


def _table(result: Result) -> list[str]:
    columns = result.mean_points, result.moons, result.moon_rate, result.ms_per_move, result.bots
    return [f"points a deal  {'moons shot':>14}  ms a move  bot"] + [
        f"{points:13.2f}  {f'{moons:,} ({rate:.2%})':>14}  {ms:9.3f}  {printable(bot)}"
        for points, moons, rate, ms, bot in zip(*columns, strict=True)
    ]
