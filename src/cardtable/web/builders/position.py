"""A seat's view, as every page that shows a position takes it."""

from cardtable.hearts import View
from cardtable.hearts.record import codes
from cardtable.hearts.trick import winning_play
from cardtable.table.endings import has_points_left, is_settled
from cardtable.web.wire.table import Position, Trick


def position(view: View) -> Position:
    """All that the view holds, and what a page would need the rules to tell from it."""
    rules = view.rules
    breaking = (at for at, play in enumerate(view.plays) if rules.breaks_hearts(play.card))
    tricks = []
    for trick in view.tricks:
        scoring = [play.card for play in trick if rules.points(play.card)]
        tricks.append(
            Trick(winning_play(trick).seat, sum(map(rules.points, scoring)), codes(scoring))
        )
    return Position(
        seat=view.seat,
        deal=view.deal_number,
        earlier_totals=view.totals,
        pass_offset=view.pass_offset,
        ask=view.ask,
        hand=codes(view.hand),
        legal=codes(view.legal),
        passed=codes(view.passed),
        received=codes(view.received),
        plays=[(play.seat, play.card.code) for play in view.plays],
        tricks=tricks,
        points=view.points,
        broken_at=next(breaking, None) if rules.break_hearts else None,
        points_left=has_points_left(view),
        settled=is_settled(view),
    )
