"""One step of a replay, drawn: the graph, the hands, the trick and the coach's verdict."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from cardtable.cards import short_name
from cardtable.coach.replay import Step
from cardtable.terminal.analysis import labelled, moment
from cardtable.terminal.graph import AXIS, bars
from cardtable.terminal.scene import who_played
from cardtable.terminal.words import coloured, seat_name, short_names

_GRAPH_HEIGHT, _COLUMN = 4, 4


def draw_step(steps: Sequence[Step], at: int, *, is_open: bool) -> list[Text]:
    """The page for step `at`, with every hand or with only what the seat knew."""
    view, deal = steps[at].view, steps[at].deal
    when = "the end" if deal.is_over else moment(view)
    heading = f"Deal {view.deal_number}, {when}. The expected points of {seat_name(view.seat)}:"
    return [
        Text(heading, "bold"),
        *_graph(steps, at),
        *_hands(steps[at], is_open),
        *labelled(_table(steps, at) | _comment(steps[at])),
    ]


def column(step: Step) -> str:
    """The label of a step's bar: P for the pass, its trick's number, or = for the score."""
    deal = step.deal
    return "P" if deal.is_passing else "=" if deal.is_over else str(len(deal.tricks) + 1)


def _graph(steps: Sequence[Step], at: int) -> list[Text]:
    points: dict[str, float | None] = dict.fromkeys(map(column, steps))
    points |= {column(step): step.points for step in steps if step.points is not None}
    faults = {column(step) for step in steps if step.verdict and step.verdict.loss}
    labels = Text(" " * AXIS)
    for label in points:
        is_here = label == column(steps[at])
        marked = f"{label}{'!' * (label in faults)}"
        style = f"{'yellow' if label in faults else 'none'} {'reverse' if is_here else ''}"
        labels.append(marked, style).append(("<" * is_here).ljust(_COLUMN - len(marked)))
    return [*bars(list(points.values()), _GRAPH_HEIGHT, _COLUMN), labels]


def _hands(step: Step, is_open: bool) -> Iterator[Text]:
    for seat, hand in enumerate(step.deal.hands):
        shown = short_names(hand) if is_open or seat == step.view.seat else "· " * len(hand)
        label = f"  {seat_name(seat)} {f'({step.deal.points[seat]})':>5}  "
        yield Text.assemble((label, "bold" if seat == step.view.seat else ""), coloured(shown))


def _table(steps: Sequence[Step], at: int) -> dict[str, str]:
    view, rows = steps[at].view, {}
    if view.received and not view.tricks:
        rows["Pass"] = f"gave {short_names(view.passed)}, and got {short_names(view.received)}"
    if view.trick or view.tricks:
        rows["Trick" if view.trick else "Last"] = who_played(view.trick or view.tricks[-1])
    if steps[at + 1 :]:
        after = steps[at + 1].view
        if len(after.plays) > len(view.plays):
            rows["Next"] = (
                f"{seat_name(after.plays[-1].seat)} plays {short_name(after.plays[-1].card)}"
            )
        else:
            rows["Next"] = f"{seat_name(view.seat)} passes {short_names(after.passed)}"
    return rows


def _comment(step: Step) -> dict[str, str]:
    if not (verdict := step.verdict):
        return {}
    if not verdict.loss:
        return {"Coach": verdict.reason}
    better = f"{short_names(verdict.best.cards)}, by {verdict.loss:.1f} points"
    return {"Better": better, "Why": verdict.reason}
