"""What a browser is told. Cards come from a seat's `View` alone, so nothing hidden can leak."""

from collections.abc import Collection
from typing import Any

from cardtable.coach import Hint, Mistake
from cardtable.hearts import Deal, View
from cardtable.hearts.record import codes
from cardtable.hearts.scoring import ScoreLine, is_sun
from cardtable.hearts.trick import Trick, winning_play
from cardtable.table import Table
from cardtable.web.rules_form import describe

Json = dict[str, Any]


def lobby(table: Table, seat: int | None, turn: str, present: Collection[int]) -> Json:
    """Who has sat down. A browser with no `seat` may see this too."""
    return {
        "type": "lobby",
        "turn": turn,
        "seat": seat,
        "seats": _seats(table, present),
        "rules": describe(table.match.rules, table.match.players),
    }


def scene(
    table: Table, seat: int, turn: str, present: Collection[int], ready: Collection[int]
) -> Json:
    """The whole match as `seat` may see it. A browser needs no earlier message to draw it."""
    match = table.match
    return {
        "type": "scene",
        "turn": turn,
        **results(table, seat, present),
        **_position(table.view(seat)),
        "passing": match.deal.is_passing,
        "waiting_on": match.waiting_on,
        "deal_over": match.deal.is_over,
        "ready": sorted(ready),
        "can_undo": table.can_undo,
        "practice": table.saved.practice,
        "saved": table.is_saved,
    }


def results(table: Table, seat: int, present: Collection[int] = ()) -> Json:
    """Who is playing, and how the finished deals went."""
    return {
        "seat": seat,
        "seats": _seats(table, present),
        "solo": len(table.people) == 1,
        "rules": describe(table.match.rules, table.match.players),
        "sheet": list(map(_result, table.match.deals, table.match.sheet)),
        "starting_totals": table.match.starting_totals,
        "totals": table.match.totals,
        "winners": table.match.winners,
    }


def advice(hint: Hint, turn: str) -> Json:
    """A hint, and the turn that it is for."""
    options = [{"cards": codes(each.cards), "points": each.points} for each in hint.options]
    return {"type": "hint", "turn": turn, "options": options, "reason": hint.reason}


def lesson(mistake: Mistake) -> Json:
    """A costly decision, with the position in which it was made."""
    return _position(mistake.view) | {
        "chosen": codes(mistake.chosen),
        "better": codes(mistake.better),
        "loss": mistake.loss,
        "reason": mistake.reason,
    }


def _seats(table: Table, present: Collection[int]) -> list[Json]:
    return [
        {
            "name": table.seating.names[seat],
            "bot": None if seat in table.people else who,
            "present": seat in present,
            "stand_in": seat in table.seating.away,
        }
        for seat, who in enumerate(table.seats)
    ]


def _result(deal: Deal, line: ScoreLine) -> Json:
    feat = "sun" if is_sun(deal.rules, deal.taken) else "moon"
    return line._asdict() | {"shooters": deal.shooters, "feat": feat if deal.shooters else None}


def _position(view: View) -> Json:
    rules = view.rules
    breaking = (at for at, play in enumerate(view.plays) if rules.breaks_hearts(play.card))
    return {
        "seat": view.seat,
        "deal": view.deal_number,
        "pass_offset": view.pass_offset,
        "ask": view.ask,
        "hand": codes(view.hand),
        "legal": codes(view.legal),
        "passed": codes(view.passed),
        "received": codes(view.received),
        "plays": [(play.seat, play.card.code) for play in view.plays],
        "tricks": [_trick(view, trick) for trick in view.tricks],
        "broken_at": next(breaking, None),
        "points_left": _has_points_left(view),
    }


def _trick(view: View, trick: Trick) -> Json:
    scoring = [play.card for play in trick if view.rules.points(play.card)]
    return {
        "winner": winning_play(trick).seat,
        "points": sum(map(view.rules.points, scoring)),
        "scoring": codes(scoring),
    }


def _has_points_left(view: View) -> bool:
    """Whether any play can still change a score. Some rules reward the tricks themselves."""
    if view.rules.sun or view.rules.clean_bonus:
        return True
    in_play = (*view.hand, *view.unseen, *(play.card for play in view.trick))
    return any(map(view.rules.points, in_play))
