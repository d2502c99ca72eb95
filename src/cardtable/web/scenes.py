"""What a browser is told. Cards come from a `View` alone, so nothing hidden can leak.

static/js/messages.d.ts has the same types for the page. Those that are put together from others are
dictionaries, since a `Struct` can have only one parent.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from msgspec import Struct

from cardtable import coach
from cardtable.coach import quick
from cardtable.hearts import Deal, Match, View
from cardtable.hearts.record import codes
from cardtable.hearts.scoring import ScoreLine, is_sun
from cardtable.hearts.trick import winning_play
from cardtable.seats import HUMAN
from cardtable.store import SavedMatch
from cardtable.table.endings import has_points_left, is_settled
from cardtable.web.rules_form import describe

if TYPE_CHECKING:
    from cardtable.web.game import Game

Json = dict[str, Any]


class Player(Struct):
    """Who has a seat."""

    name: str
    bot: str | None
    present: bool
    stand_in: bool


class SeatRequest(Struct):
    """A latecomer's wish for a seat. It may be the reader's `own`."""

    seat: int
    name: str
    admitted: bool
    own: bool


class Trick(Struct):
    """A finished trick, and those of its cards that have a value."""

    winner: int
    points: int
    scoring: list[str]


class DealResult(Struct):
    """One line of the score sheet."""

    scores: Sequence[int]
    totals: Sequence[int]
    resets: Sequence[int]
    shooters: Sequence[int]
    shooter: int | None
    feat: str | None


class Company(TypedDict):
    """Who is playing, and by what rules. `seat` is the reader's, if they have one."""

    seat: int | None
    seats: list[Player]
    rules: Json


class Results(Company):
    """How the finished deals went."""

    solo: bool
    daily: str | None
    sheet: list[DealResult]
    starting_totals: Sequence[int]
    totals: Sequence[int]
    winners: Sequence[int]


class Position(TypedDict):
    """A deal as one seat sees it."""

    deal: int
    pass_offset: int
    ask: str | None
    hand: list[str]
    legal: list[str]
    passed: list[str]
    received: list[str]
    plays: list[tuple[int, str]]
    tricks: list[Trick]
    broken_at: int | None
    points_left: bool
    settled: bool


class Mistake(Position):
    """A costly decision, in the position in which it was made."""

    seat: int
    rules: Json
    chosen: list[str]
    better: list[str]
    loss: float
    reason: str


class Outline(Struct):
    """A live table, for the host."""

    code: str
    seats: list[Player]
    deal: int
    in_lobby: bool
    is_over: bool
    is_private: bool
    connections: int


class Gathering(Company):
    """What is told of a live table, before its match and during it."""

    turn: str
    match: int | None
    maker: int
    clock: int
    watchers: int


class Lobby(Gathering):
    """Who has sat down, and what they will play."""

    type: Literal["lobby"]


class Scene(Gathering, Results, Position):
    """The whole match as one person may see it. A browser needs no earlier message to draw it."""

    type: Literal["scene"]
    passing: bool
    waiting_on: Sequence[int]
    awaited: list[int]
    seconds_left: float | None
    deal_over: bool
    ready: list[int]
    requests: list[SeatRequest]
    can_undo: bool
    practice: bool
    saved: bool


class HintOption(Struct):
    """A choice, and the points that it is expected to cost, unless the hint is a quick one."""

    cards: list[str]
    points: float | None


class Hint(Struct, tag="hint"):
    """The coach's advice, and the turn that it is for."""

    turn: str
    options: list[HintOption]
    reason: str


class Checked(Struct, tag="checked"):
    """The tutor's word on a move that has yet to be made."""

    turn: str
    cards: Sequence[str]
    warning: str | None


class Notice(Struct, tag="notice"):
    """News, in sentences."""

    text: str


class Refused(Struct, tag="refused"):
    """Why a message did nothing. One that was `stale` needs no word to the person."""

    reason: str
    stale: bool


class Ping(Struct, tag="ping"):
    """The heartbeat."""


ServerMessage = Lobby | Scene | Hint | Checked | Notice | Refused | Ping


def snapshot(game: Game, person: str) -> Lobby | Scene:
    """The table as `person` may see it, whether they play or watch."""
    table, group, match = game.table, game.group, game.table.match
    saved, seat = table.saved, table.saved.seat_of(person)
    company = _company(saved, seat, group.attendance.present, group.attendance.away)
    gathering: Gathering = {
        **company,
        "turn": game.turn,
        "match": saved.id,
        "maker": group.maker.seat,
        "clock": saved.clock,
        "watchers": group.watchers,
    }
    if saved.in_lobby:
        return {"type": "lobby", **gathering}
    ends = game.clock_ends
    return {
        "type": "scene",
        **gathering,
        **_results(saved, company),
        **_position(_public_view(match) if seat is None else match.view(seat)),
        "passing": match.deal.is_passing,
        "waiting_on": match.waiting_on,
        "awaited": game.awaited,
        "seconds_left": ends and round(max(0, ends - monotonic()), 1),
        "deal_over": match.deal.is_over,
        "ready": sorted(game.ready),
        "requests": [
            SeatRequest(at, each.name, each in saved.latecomers, own=each.person == person)
            for at, each in group.latecomers.items()
        ],
        "can_undo": seat is not None and table.can_undo,
        "practice": saved.practice,
        "saved": table.is_saved,
    }


def results(saved: SavedMatch, seat: int) -> Results:
    """The score sheet, for the person at `seat`."""
    return _results(saved, _company(saved, seat))


def outline(saved: SavedMatch, connections: int) -> Outline:
    """A line of the host's list of tables."""
    deal, is_over = len(saved.match.deals), saved.match.is_over
    return Outline(
        saved.code, _players(saved), deal, saved.in_lobby, is_over, saved.is_private, connections
    )


def advice(hint: coach.Hint | quick.QuickHint, turn: str) -> Hint:
    """The message for a hint."""
    if isinstance(hint, quick.QuickHint):
        return Hint(turn, [HintOption(codes(hint.cards), None)], f"{hint.reason} {quick.NOTE}")
    options = [HintOption(codes(each.cards), each.points) for each in hint.options]
    return Hint(turn, options, hint.reason)


def mistake(found: coach.Mistake) -> Mistake:
    """One item of a review."""
    return {
        **_position(found.view),
        "seat": found.view.seat,
        "rules": found.view.rules.as_dict(),
        "chosen": codes(found.chosen),
        "better": codes(found.better),
        "loss": found.loss,
        "reason": found.reason,
    }


def _public_view(match: Match) -> View:
    """What all the seats know alike."""
    return replace(match.view(0), ask=None, hand=(), legal=(), passed=(), received=(), opener=None)


def _company(
    saved: SavedMatch, seat: int | None, present: Collection[int] = (), away: Collection[int] = ()
) -> Company:
    rules = saved.match.rules
    described = rules.as_dict() | describe(rules, saved.match.players)
    return Company(seat=seat, seats=_players(saved, present, away), rules=described)


def _players(
    saved: SavedMatch, present: Collection[int] = (), away: Collection[int] = ()
) -> list[Player]:
    return [
        Player(name, None if who == HUMAN else who, seat in present, seat in away)
        for seat, (who, name) in enumerate(zip(saved.seats, saved.names, strict=True))
    ]


def _results(saved: SavedMatch, company: Company) -> Results:
    match = saved.match
    return {
        **company,
        "solo": saved.people == (company["seat"],),
        "daily": saved.daily,
        "sheet": list(map(_deal_result, match.deals, match.sheet)),
        "starting_totals": match.starting_totals,
        "totals": match.totals,
        "winners": match.winners,
    }


def _deal_result(deal: Deal, line: ScoreLine) -> DealResult:
    shooters = deal.shooters
    feat = ("sun" if is_sun(deal.rules, deal.taken) else "moon") if shooters else None
    return DealResult(*line, shooters, next(iter(shooters), None), feat)


def _position(view: View) -> Position:
    rules = view.rules
    breaking = (at for at, play in enumerate(view.plays) if rules.breaks_hearts(play.card))
    tricks = []
    for trick in view.tricks:
        scoring = [play.card for play in trick if rules.points(play.card)]
        tricks.append(
            Trick(winning_play(trick).seat, sum(map(rules.points, scoring)), codes(scoring))
        )
    return Position(
        deal=view.deal_number,
        pass_offset=view.pass_offset,
        ask=view.ask,
        hand=codes(view.hand),
        legal=codes(view.legal),
        passed=codes(view.passed),
        received=codes(view.received),
        plays=[(play.seat, play.card.code) for play in view.plays],
        tricks=tricks,
        broken_at=next(breaking, None),
        points_left=has_points_left(view),
        settled=is_settled(view),
    )
