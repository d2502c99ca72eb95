"""The one way to write a match: the rows of a `Change`, worked out before their transaction."""

from collections.abc import Iterable
from sqlite3 import Connection, IntegrityError
from time import time

from msgspec.structs import asdict, replace

from cardtable.hearts.record import codes
from cardtable.runtime.text import printable
from cardtable.store.errors import Conflict, Deleted
from cardtable.store.saved import Change, DealResult, Participant, SavedMatch, Standing, moves_of
from cardtable.store.sql import Values, insert, to_json, update

_MOVE = "UPDATE matches SET revision = ?, updated = ?, deal = ? WHERE address = ? AND revision = ?"
_SCORE_ATTEMPT = "UPDATE attempts SET score = ? WHERE day = ? AND match_id = ?"


class Write:
    """What a change does to the tables. A finished match keeps all but its room as it is."""

    def __init__(self, change: Change) -> None:
        self._before, self._after = before, after = change
        self._earlier = before if before and before.address == after.address else None
        """The match as it is stored, unless it is a new one."""
        self._deal = None if after.match.deal.is_over else moves_of(after.match)
        self._is_move = bool(
            before
            and self._deal
            and before.match.deal.dealt is after.match.deal.dealt
            and replace(before, match=after.match, revision=after.revision) == after
        )
        self._row = {} if self._is_move else self._match_row()

    def apply(self, db: Connection) -> int | None:
        """Write it, and return the match's id. On `Conflict`, nothing has been written."""
        before, after = self._before, self._after
        if before and self._is_move:
            values = after.revision, time(), self._deal, after.address, before.revision
            if db.execute(_MOVE, values).rowcount:
                return after.id
        stored = stored_version(db, before) if before else None
        if before and not stored:  # The file was deleted or replaced.
            if after.earlier_count:
                raise Deleted(f"the earlier deals of match {before.id} have been deleted")
            return Write(Change(None, after)).apply(db)
        if before and stored and stored[1] != before.revision:
            raise Conflict(
                f"match {stored[0]} has moved on in another window; "
                f"to go on here, run: cardtable resume {stored[0]}"
            )
        db.execute("SAVEPOINT change")
        try:
            match_id = self._write(db, stored[0] if stored else 0)
        except IntegrityError:
            db.execute("ROLLBACK TO change")
            raise Conflict("this match has been begun in another window") from None
        db.execute("RELEASE change")
        return match_id

    def _write(self, db: Connection, match_id: int) -> int:
        earlier, after = self._earlier, self._after
        if earlier:
            update(db, "matches", match_id, self._row)
        else:
            update(db, "matches", match_id, {"revision": after.revision})  # Its room has gone on.
            match_id = insert(db, "matches", self._row)
            _write_beginning(db, match_id, after)
        if not (earlier and earlier.match.is_over):
            _write_members(db, match_id, after, earlier)
            _write_finished(db, match_id, after, earlier.finished_count if earlier else 0)
        if after.room.code and not (earlier and earlier.room == after.room):
            _write_room(db, match_id, after)
        return match_id

    def _match_row(self) -> Values:
        saved, match = self._after, self._after.match
        if self._earlier and self._earlier.match.is_over:
            return {"revision": saved.revision}
        same = "address", "revision", "started", "opponents", "assisted", "practice", "daily"
        return {column: getattr(saved, column) for column in same} | {
            "updated": time(),
            "rules": to_json(match.rules.as_dict()),
            "stake": match.rules.moon_points,
            "seats": seats_json(saved.seats),
            "seed": match.seed,
            "is_over": match.is_over,
            "totals": to_json(match.totals),
            "finished_deals": saved.finished_count,
            "deal": self._deal,
        }


def stored_version(db: Connection, saved: SavedMatch) -> tuple[int, int] | None:
    """The id and revision of a match that was stored; `None` if that was in another file."""
    query = "SELECT id, revision FROM matches WHERE address = ?"
    if row := db.execute(query, (saved.address,)).fetchone():
        return row["id"], row["revision"]
    query = """
        SELECT 1 FROM sqlite_sequence WHERE name = 'matches' AND seq >= :id
        AND NOT EXISTS (SELECT 1 FROM matches WHERE id = :id)
    """
    if saved.id is None or db.execute(query, {"id": saved.id}).fetchone():
        raise Deleted(f"match {saved.id} has been deleted" if saved.id else "the match is gone")
    return None


def seats_json(seats: Iterable[str]) -> str:
    """An outside bot's file may have a name that is not UTF-8. What is stored is only a label."""
    return to_json(list(map(printable, seats)))


def result_row(match_id: int, result: DealResult, player: Participant) -> Values:
    """What a deal adds to a person's statistics. Partners share all of it."""
    seat = player.seat
    return asdict(player) | {
        "match_id": match_id,
        "number": result.number,
        "points": result.scores[seat],
        "queens": seat in result.queen,
        "moons_shot": seat in result.shooters,
        "moons_allowed": bool(result.shooters) and seat not in result.shooters,
    }


def _write_beginning(db: Connection, match_id: int, saved: SavedMatch) -> None:
    if later := saved.match.later_hands:
        hands = to_json([list(map(codes, each)) for each in later])
        insert(db, "later_hands", {"match_id": match_id, "hands": hands})
    if saved.daily:  # Its key allows each person one.
        attempt = {"day": saved.daily, "person": saved.members[0].person, "match_id": match_id}
        insert(db, "attempts", attempt)


def _write_members(
    db: Connection, match_id: int, saved: SavedMatch, earlier: SavedMatch | None
) -> None:
    """One who has just left or had help keeps the standing that they did so at."""
    query = "SELECT person, standing FROM members WHERE match_id = ?"
    standings = dict(db.execute(query, (match_id,)).fetchall())
    if earlier and earlier.opponents:
        for person in _playing_alone(earlier) - _playing_alone(saved):
            standings[person] = standings.get(person) or to_json(Standing.of(earlier.match))
    winners = saved.match.winners
    db.execute("DELETE FROM members WHERE match_id = ?", (match_id,))
    for rank, member in enumerate(saved.members):
        won = member.seat in winners and not member.has_left
        more = {"rank": rank, "won": won, "standing": standings.get(member.person)}
        insert(db, "members", asdict(member) | more | {"match_id": match_id})


def _playing_alone(saved: SavedMatch) -> set[str]:
    return {
        it.person for it in saved.members if not (saved.assisted or it.has_left or it.stand_in_deal)
    }


def _write_finished(db: Connection, match_id: int, saved: SavedMatch, stored: int) -> None:
    """Add the deals that have finished since there were so many `stored`."""
    for deal in saved.finished[stored - saved.earlier_count :]:
        row = {"deal": deal.moves, "result": to_json(deal.result), "seats": seats_json(deal.seats)}
        insert(db, "deals", {"match_id": match_id, "number": deal.result.number, **row})
        for player in deal.people:
            insert(db, "results", result_row(match_id, deal.result, player))
        if saved.daily:
            db.execute(_SCORE_ATTEMPT, (deal.result.totals[0], saved.daily, match_id))


def _write_room(db: Connection, match_id: int, saved: SavedMatch) -> None:
    state = asdict(saved.room)
    code, requests = state.pop("code"), state.pop("requests")
    insert(db, "rooms", {"code": code, "match_id": match_id, "state": to_json(state)}, "REPLACE")
    db.execute("DELETE FROM requests WHERE code = ?", (code,))
    for rank, request in enumerate(requests):
        insert(db, "requests", asdict(request) | {"code": code, "rank": rank})
