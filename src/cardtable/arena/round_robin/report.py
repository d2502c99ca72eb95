"""A tournament's result in words, as JSON and as CSV."""

import csv
import io
import json
from dataclasses import fields

from cardtable.arena.round_robin.results import Standing, Tournament
from cardtable.arena.summary import FEW_ROUNDS
from cardtable.hearts import Rules, View
from cardtable.runtime.text import counted, printable

LEADS = {True: "clear", False: "too close to tell", None: ""}
"""What `clear_of_next` says of an entry's lead over the next."""

_FORMULA_STARTS = ("=", "+", "-", "@")
_MANY_LINES = ("traceback", "position")


def heading(result: Tournament) -> str:
    """What was played."""
    entries = counted(len(result.standings), "entry", "entries")
    return f"{entries}, {counted(result.deals, 'paired deal')} a pairing (seed {result.seed})"


def notes(result: Tournament) -> list[str]:
    """How to read the standings, and what they lack."""
    remaining = sum(standing.fault is None for standing in result.standings)
    if remaining < 2:
        return ["Fewer than two entries are left, so there is nothing to measure."]
    lines = ["A margin is the points a deal by which an entry beats the others; ± is for 95%."]
    if result.done < 1:
        lines.append(f"Only {int(100 * result.done)}% was played; margins allow for who met whom.")
    if result.done * result.deals * (remaining - 1) < FEW_ROUNDS:
        lines.append(f"Under {FEW_ROUNDS} deals an entry are too few to judge by.")
    return lines


def in_words(result: Tournament) -> str:
    """The standings, the faults and what was skipped. Names end their lines, so none is cut."""
    lines = [heading(result), ""]
    if remaining := [standing for standing in result.standings if standing.fault is None]:
        lines += [f"rank  {'margin':>6}{'':7}  {'lead over the next':18}  entry"]
        lines += [*map(_line, remaining), ""]
    lines += notes(result)
    for standing in result.standings:
        if standing.fault:
            lines += ["", f"Disqualified: {standing.name}", f"  {reason(standing)}"]
            lines.append(f"  {printable(standing.replay or '')}")
    for skipped in result.skipped:
        lines += ["", f"Skipped: {printable(skipped.path)}", f"  {printable(skipped.reason)}"]
    return "\n".join(lines)


def reason(standing: Standing) -> str:
    """A fault up to the command that replays it."""
    return printable((standing.fault or "").removesuffix(standing.replay or "").rstrip())


def as_json(result: Tournament) -> str:
    """One object, with a key for each field."""
    return json.dumps(result, default=_plain)


def as_csv(result: Tournament) -> str:
    """A row for each standing."""
    text = io.StringIO()
    writer = csv.writer(text)
    columns = [each.name for each in fields(Standing) if each.name not in _MANY_LINES]
    writer.writerow(columns)
    writer.writerows([_cell(getattr(it, name)) for name in columns] for it in result.standings)
    return text.getvalue()


def _plain(part: object) -> object:
    if isinstance(part, Rules):
        return part.as_dict()
    return str(part) if isinstance(part, View) else vars(part)


def _line(standing: Standing) -> str:
    margin = "" if standing.margin is None else f"{standing.margin:+.2f}"
    spread = "" if standing.ci95 is None else f" ± {standing.ci95:.2f}"
    lead = LEADS[standing.clear_of_next]
    return f"{standing.rank or '-':>4}  {margin:>6}{spread:7}  {lead:18}  {standing.name}"


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
