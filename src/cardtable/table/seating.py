"""Who sits where. Most functions take a saved match, and return it as it is to be."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from cardtable.errors import BadInput
from cardtable.hearts import Match, View
from cardtable.seats import HUMAN, is_outside
from cardtable.store.saved import HOST, Member, SavedMatch
from cardtable.thinker import STAND_IN


def with_seat(by_seat: tuple[str, ...], seat: int, value: str) -> tuple[str, ...]:
    """`by_seat` with one seat's value changed."""
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def dealer(view: View) -> int | None:
    """Who has dealt, where the rules make anything of that."""
    if view.rules.opening != "after-dealer" or view.opener is None:
        return None
    return (view.opener - 1) % view.players


def with_member(saved: SavedMatch, person: str, seat: int, name: str) -> SavedMatch:
    """A person takes a bot's seat. One who has left before is the same member again."""
    member = replace(
        saved.member(person) or Member(person, seat), seat=seat, name=name, has_left=False
    )
    others = (each for each in saved.members if each.person != person)
    return _in_new_hands(saved, seat, HUMAN, (*others, member))


def without_member(saved: SavedMatch, seat: int) -> SavedMatch:
    """A bot takes a person's seat. The match stays theirs if they have finished a deal of it."""
    members = []
    for each in saved.members:
        if each.seat != seat or each.has_left:
            members.append(each)
        elif saved.earlier_count or any(
            deal.seat_of(each.person) is not None for deal in saved.finished
        ):
            members.append(replace(each, has_left=True))
    return _in_new_hands(saved, seat, _usual_level(saved), members)


def with_stand_in(saved: SavedMatch, seat: int) -> SavedMatch:
    """A bot moves for the person at `seat`."""
    number = saved.match.deal_number
    members = (
        replace(each, stand_in_deal=number) if each.seat == seat and not each.has_left else each
        for each in saved.members
    )
    return replace(saved, members=tuple(members))


def with_rules(saved: SavedMatch, match: Match) -> SavedMatch:
    """Another match in the lobby. People whose seats it lacks move to free ones."""
    if len(saved.members) > match.players:
        raise BadInput(f"{len(saved.members)} people have sat down, so they need as many seats")
    seats = (*saved.seats, *[_usual_level(saved)] * match.players)[: match.players]
    free = [seat for seat, who in enumerate(seats) if who != HUMAN]
    new = replace(saved, match=SavedMatch.of(match, seats).match, seats=seats)
    for each in saved.members:
        seat = each.seat if each.seat < match.players else free.pop(0)
        new = with_member(new, each.person, seat, each.name)
    return new


def rematch(saved: SavedMatch, agreed: Collection[int]) -> SavedMatch:
    """A new match under the same rules in the same room, for the seats that have `agreed`."""
    members = [Member(it.person, it.seat, it.name) for it in saved.seated if it.seat in agreed]
    bots = (_usual_level(saved) if who == HUMAN or is_outside(who) else who for who in saved.seats)
    seats = [HUMAN if seat in agreed else who for seat, who in enumerate(bots)]
    nobody: frozenset[int] = frozenset()
    wins = (*saved.room.wins, *saved.match.winners)
    room = replace(
        saved.room,
        handed_over=nobody,
        vacated=nobody,
        ready=nobody,
        earlier_matches=saved.room.earlier_matches + 1,
        wins=tuple(seat for seat in wins if seats[seat] == saved.seats[seat]),
    )
    return SavedMatch.of(Match(saved.match.rules, saved.match.players), seats, members, room=room)


def reseated(saved: SavedMatch, seats: Sequence[str]) -> SavedMatch:
    """`seats` from the next move on. Changing chairs shows a person another hand."""
    check_not_daily(saved)
    if len(seats) != len(saved.seats):
        raise BadInput(f"match {saved.id} has {len(saved.seats)} seats, not {len(seats)}")
    new = replace(saved, seats=tuple(seats))
    if not (people := new.people):
        raise BadInput(f"a saved match needs at least one {HUMAN} seat")
    if people == saved.people:
        return new
    for seat in set(saved.people) - set(people):
        new = without_member(new, seat)
    if new.seat_of(HOST) is None:  # The host, at the terminal, always has a seat.
        seat = min(people, key={each.seat for each in new.seated}.__contains__)
        new = with_member(without_member(new, seat), HOST, seat, "")
    return replace(new, seats=tuple(seats), assisted=True)


def check_not_daily(saved: SavedMatch) -> None:
    """Refuse a change to the table of a daily deal."""
    if saved.daily:
        raise BadInput("the daily deal's table is the same for everyone, and cannot be changed")


def _in_new_hands(saved: SavedMatch, seat: int, who: str, members: Sequence[Member]) -> SavedMatch:
    """Nobody inherits the wins of a seat."""
    room = replace(saved.room, wins=tuple(each for each in saved.room.wins if each != seat))
    return replace(
        saved, seats=with_seat(saved.seats, seat, who), members=tuple(members), room=room
    )


def _usual_level(saved: SavedMatch) -> str:
    return next((who for who in saved.seats if who != HUMAN and not is_outside(who)), STAND_IN)
