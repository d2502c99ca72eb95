"""The finished deals of a match: the latest, which come with it, and any before those."""

import msgspec

from cardtable.errors import BadInput, check_range
from cardtable.hearts import Match
from cardtable.store.database import Database
from cardtable.store.errors import Deleted
from cardtable.store.reads import fetch_deals, finished_deals
from cardtable.store.saved import DealResult, FinishedDeal, OwnDeal, SavedMatch, own_deals

_EARLIER = "WHERE match_id = ? AND number <= ?"
_MOVES = f"SELECT deal AS part FROM deals {_EARLIER}"
_RESULTS = f"SELECT result AS part FROM deals {_EARLIER}"
_OWN_DEALS = f"""
    SELECT json_object('number', number, 'seat', seat, 'had_stand_in', had_stand_in) AS part
    FROM results {_EARLIER} AND person = ?
"""


class Deals:
    """A `sheet` and the `moves` are for a server: SQLite does their work, without Python's lock."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, saved: SavedMatch) -> list[FinishedDeal]:
        """All the finished deals of a match."""
        return [*self._fetched(saved, 1, saved.earlier_count), *saved.finished]

    def sheet(self, saved: SavedMatch, person: str) -> tuple[list[DealResult], list[OwnDeal]]:
        """The result of every finished deal, and which of them `person` played."""
        results_json = self._joined(saved, _RESULTS)
        own_json = self._joined(saved, _OWN_DEALS, person)
        with self._database.checking():
            results = msgspec.json.decode(b"[%b]" % results_json, type=list[DealResult])
            own = msgspec.json.decode(b"[%b]" % own_json, type=list[OwnDeal], strict=False)
        results += (deal.result for deal in saved.finished)
        return results, own + own_deals(saved.finished, person)

    def moves(self, saved: SavedMatch) -> msgspec.Raw:
        """The `deals` of a record of the finished deals, none of them read."""
        parts = self._joined(saved, _MOVES), *(deal.moves.encode() for deal in saved.finished)
        return msgspec.Raw(b"[%b]" % b",".join(filter(None, parts)))

    def one(self, saved: SavedMatch, number: int) -> FinishedDeal:
        """One of them, by its number from 1."""
        if not (count := saved.finished_count):
            raise BadInput("no deal has been finished yet")
        check_range("the finished deal", number, 1, count)
        if number > saved.earlier_count:
            return saved.finished[number - saved.earlier_count - 1]
        return self._fetched(saved, number, number)[0]

    def whole(self, saved: SavedMatch) -> Match:
        """The match with every deal replayed, which takes a while for a long one."""
        now, finished = saved.match, self.all(saved)
        with self._database.checking():
            states = [*(each.replayed(now.rules) for each in finished[: now.deal_number - 1]), now]
            deals, totals = [each.deal for each in states], states[0].earlier_totals
            return Match.from_deals(deals, totals=totals, seed=now.seed)

    def _joined(self, saved: SavedMatch, rows: str, *values: str) -> bytes:
        """The JSON `rows` of the deals before those that `saved` has, joined by commas."""
        if not (last := saved.earlier_count):
            return b""
        query = f"SELECT CAST(group_concat(part) AS BLOB) FROM ({rows} ORDER BY number)"
        with self._database.reading() as db:
            return db.execute(query, (saved.id, last, *values)).fetchone()[0] or b""

    def _fetched(self, saved: SavedMatch, first: int, last: int) -> tuple[FinishedDeal, ...]:
        if last < first:
            return ()
        with self._database.reading() as db:
            fetched = fetch_deals(db, saved.id, first, last)
        with self._database.checking():
            deals = finished_deals(fetched)
        if len(deals) <= last - first:
            raise Deleted(f"the earlier deals of match {saved.id} have been deleted")
        return deals
