"""The coach's findings, for its pages."""

from collections.abc import Collection, Sequence

import msgspec

from cardtable import coach
from cardtable.cards import Card, parse_cards
from cardtable.coach.mistakes import mistakes_among
from cardtable.coach.replay import replay
from cardtable.coach.verdict import Verdict
from cardtable.errors import BadInput, saying_where
from cardtable.hearts import View
from cardtable.hearts.match import MatchState
from cardtable.hearts.record import codes
from cardtable.table.seating import dealer
from cardtable.web.builders.position import position
from cardtable.web.builders.rules import describe
from cardtable.web.wire import coach as wire
from cardtable.web.wire.forms import PositionForm


def mistakes(judged: Sequence[Verdict]) -> list[wire.Mistake]:
    """The clear mistakes among some verdicts, costliest first."""
    return [
        wire.Mistake(
            it.reason,
            _titles(it.themes),
            position(it.view),
            codes(it.chosen),
            codes(it.better),
            it.loss,
        )
        for it in mistakes_among(judged)
    ]


def verdict(judged: Verdict) -> wire.Verdict:
    """The figures for one decision."""
    return msgspec.convert(judged.as_dict() | {"themes": _titles(judged.themes)}, wire.Verdict)


def why_not(view: View, cards: Sequence[Card]) -> wire.Explanation:
    """What the coach has against these cards. This searches, so it is for a worker."""
    hint = coach.hint(view, cards)
    return wire.Explanation(hint.reason, _titles(hint.themes))


def steps(match: MatchState, seat: int, judged: Sequence[Verdict]) -> list[wire.ReplayStep]:
    """Every step of a finished deal, with all the hands."""
    return [
        wire.ReplayStep(
            position(step.view),
            list(map(codes, step.deal.hands)),
            verdict(step.verdict) if step.verdict else None,
            step.points,
            dealer(step.view),
        )
        for step in replay(match, seat, judged)
    ]


def analysis(posted: bytes, in_play: Collection[frozenset[str]]) -> wire.Analysis:
    """The figures for a `PositionForm`, unless its hand is one of those `in_play` without help.

    This searches, so it is for a worker.
    """
    from cardtable.coach.position import Position  # These load NumPy and Numba.
    from cardtable.coach.whereabouts import find_queen

    form, lists = msgspec.json.decode(posted, type=PositionForm), {}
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
    hint, queen = coach.hint(view, list(map(Card.parse, form.instead))), find_queen(view)
    return wire.Analysis(
        hint.reason,
        _titles(hint.themes),
        position(view),
        describe(view.rules, view.players),
        msgspec.convert([each.as_dict() for each in hint.options], list[wire.Figures]),
        queen.in_words(lambda seat: f"HAND {seat + 1}") if queen else None,
    )


def _titles(themes: Sequence[str]) -> list[str]:
    from cardtable.coach.themes import THEMES  # It loads NumPy.

    return [THEMES[name].title for name in themes]
