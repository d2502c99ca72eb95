"""A table, as one person may see it."""

from collections.abc import Collection
from dataclasses import replace

from msgspec.structs import asdict

from cardtable.hearts import View
from cardtable.hearts.match import MatchState
from cardtable.hearts.record import codes
from cardtable.seats import HUMAN
from cardtable.store.reads import LATEST_DEALS
from cardtable.store.saved import DealResult, OwnDeal, SavedMatch, own_deals
from cardtable.table.draft import can_undo
from cardtable.table.endings import tied_for_the_win
from cardtable.table.seating import dealer
from cardtable.thinker import Advice
from cardtable.web.builders.position import position
from cardtable.web.builders.rules import describe
from cardtable.web.live.attendance import ready_seats
from cardtable.web.live.session import Session
from cardtable.web.wire import table as wire
from cardtable.web.wire.messages import PHRASES
from cardtable.web.wire.pages import Outline


def update(session: Session, person: str) -> wire.Update:
    """Everything that `person` needs in order to draw the table, whether they play or watch."""
    saved, attendance = session.table.saved, session.attendance
    match, room, seat = saved.match, saved.room, saved.seat_of(person)
    seats = players(saved, attendance.present(saved), attendance.away(saved))
    latest = saved.finished[-LATEST_DEALS:]
    sheet = [deal.result for deal in latest]
    table = wire.TableState(
        **asdict(_results(saved, person, seat, seats, sheet, own_deals(latest, person))),
        match=saved.id,
        in_lobby=room.in_lobby,
        maker=attendance.maker(saved).seat,
        maker_is_idle=session.maker_is_idle,
        clock=room.clock,
        watchers=attendance.watchers(saved),
        requests=[
            wire.SeatRequest(each.seat, each.name, each.is_admitted, own=each.person == person)
            for each in room.requests
        ],
        saved=session.table.is_saved or not session.table.store,
        tied=tied_for_the_win(match),
        earlier_matches=room.earlier_matches,
        wins=room.wins,
        origin=room.origin,
        phrases=PHRASES if seat is not None and len(saved.seated) > 1 else (),
    )
    if room.in_lobby:
        return wire.Update(session.turn, table)
    view = _public_view(match) if seat is None else match.view(seat)
    flow = wire.Flow(
        dealer=dealer(view),
        passing=match.deal.is_passing,
        deal_over=match.deal.is_over,
        waiting_on=match.waiting_on,
        awaited=attendance.awaited(saved),
        ready=sorted(ready_seats(saved)),
        seconds_left=session.clock.seconds_left,
        can_undo=seat is not None and can_undo(saved),
    )
    return wire.Update(session.turn, table, position(view), flow)


def results(
    saved: SavedMatch, person: str, sheet: list[DealResult], own: list[OwnDeal]
) -> wire.Results:
    """The whole score sheet, for one of the match's members."""
    member = saved.member(person)
    return _results(saved, person, member.seat if member else None, players(saved), sheet, own)


def outline(saved: SavedMatch, connections: int) -> Outline:
    """A line of the host's list of tables."""
    return Outline(
        code=saved.room.code,
        seats=players(saved),
        deal=saved.match.deal_number,
        in_lobby=saved.room.in_lobby,
        is_over=saved.match.is_over,
        is_private=saved.is_private,
        connections=connections,
    )


def hint(advice: Advice, turn: str, instead: tuple[str, ...]) -> wire.Hint:
    """The message for a hint."""
    options = [wire.HintOption(codes(cards), points) for cards, points in advice.options]
    return wire.Hint(turn, instead, options, advice.reason)


def players(
    saved: SavedMatch, present: Collection[int] = (), away: Collection[int] = ()
) -> list[wire.Player]:
    """Who has each seat."""
    held = {each.seat for each in saved.seated}
    return [
        wire.Player(name, None if who == HUMAN else who, at in present, at in away, at not in held)
        for at, (who, name) in enumerate(zip(saved.seats, saved.names, strict=True))
    ]


def _public_view(match: MatchState) -> View:
    """What all the seats know alike."""
    view = match.view(0)
    opener = None if dealer(view) is None else view.opener
    return replace(view, ask=None, hand=(), legal=(), passed=(), received=(), opener=opener)


def _results(
    saved: SavedMatch,
    person: str,
    seat: int | None,
    seats: list[wire.Player],
    sheet: list[DealResult],
    own: list[OwnDeal],
) -> wire.Results:
    match, is_seated = saved.match, saved.seat_of(person) is not None
    return wire.Results(
        address=saved.address,
        code=saved.room.code if is_seated and saved.room.code else None,
        seat=seat,
        seats=seats,
        rules=describe(match.rules, match.players),
        solo=is_seated and len(saved.people) == 1,
        practice=saved.practice,
        daily=saved.daily,
        sheet=sheet,
        own_deals=own,
        totals=match.totals,
        winners=match.winners,
    )
