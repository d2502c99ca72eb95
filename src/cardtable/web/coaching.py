"""What the coach's pages are told. These calls search, so they run in a worker.

static/js/coach/types.d.ts has the same types for the page.
"""

from collections.abc import Sequence

from cardtable.cards import parse_cards
from cardtable.coach import hint
from cardtable.coach.replay import Step, replay
from cardtable.errors import BadInput, check_range, saying_where
from cardtable.hearts import Deal, View
from cardtable.hearts.record import codes
from cardtable.web.rules_form import RulesForm, describe
from cardtable.web.scenes import Json


class PositionForm(RulesForm, frozen=True):
    """A position as it is typed. The person is in the first seat, and is to move."""

    hand: str = ""
    plays: str = ""
    passed: str = ""
    received: str = ""
    totals: tuple[int, ...] = ()
    deal_number: int = 1


def analysed(form: PositionForm, in_play: Sequence[frozenset[str]]) -> Json:
    """The figures for a position, unless its hand is one of those `in_play` without help."""
    from cardtable.coach.position import Position  # These load NumPy and Numba.
    from cardtable.coach.whereabouts import find_queen

    lists = {}
    for name in ("hand", "plays", "passed", "received"):
        with saying_where(name):
            lists[name] = parse_cards(text) if (text := getattr(form, name).strip()) else []
    view = Position(
        rules=form.rules(),
        players=form.players,
        hand=lists["hand"],
        plays=lists["plays"],
        passed=lists["passed"],
        received=lists["received"],
        totals=form.totals,
        deal_number=form.deal_number,
    ).view()
    if frozenset(codes(view.hand)) in in_play:
        raise BadInput(
            "this hand is in play at a shared table or in a daily deal; ask again when it is over"
        )
    queen = find_queen(view)
    news = queen and queen.in_words(lambda seat: f"HAND {seat + 1}")
    return hint(view).as_dict() | {"board": board(view), "queen": news}


def replayed(deals: Sequence[Deal], totals: Sequence[int], seat: int, number: int) -> list[Json]:
    """Every step of a finished deal, with all the hands."""
    check_range("the finished deal", number, 1, len(deals))
    return list(map(_step, replay(deals, seat, number, totals)))


def board(view: View) -> Json:
    """What a seat can see of a position."""
    return {
        "seat": view.seat,
        "ask": view.ask,
        "rules": describe(view.rules, view.players)["name"],
        "pass_size": view.rules.pass_size,
        "receiver": (view.seat + view.pass_offset) % view.players,
        "hand": codes(view.hand),
        "legal": codes(view.legal),
        "passed": codes(view.passed),
        "received": codes(view.received),
        "plays": [(seat, card.code) for seat, card in view.plays],
        "points": view.points,
        "totals": view.totals,
    }


def _step(step: Step) -> Json:
    return {
        "board": board(step.view),
        "hands": list(map(codes, step.deal.hands)),
        "verdict": step.verdict and step.verdict.as_dict(),
        "points": step.points,
    }
