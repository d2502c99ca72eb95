"""What release 1.1.0 stored: one row for a match and its room, and no result with a deal."""

import json
from sqlite3 import Connection, Row
from typing import Any

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.cards import Card
from cardtable.errors import BadInput
from cardtable.hearts.trick import Play, finished_tricks, winning_play
from cardtable.seats import HUMAN
from cardtable.store.reads import rules_in
from cardtable.store.saved import DealResult, Participant, digest
from cardtable.store.sql import insert, to_json
from cardtable.store.writes import result_row, seats_json

_SAME = (
    *("id", "revision", "started", "updated", "rules", "seats", "seed", "opponents", "assisted"),
    *("practice", "daily", "is_over", "totals", "finished_deals"),
)


def split_matches(db: Connection) -> None:
    """Make a room, a match and finished deals of each old match."""
    query = "SELECT * FROM old_matches LEFT JOIN setups ON match_id = id"
    for old in db.execute(query).fetchall():
        members, deals = (
            db.execute(f"SELECT * FROM {table} WHERE match_id = ? ORDER BY {order}", (old["id"],))
            for table, order in (("old_members", "rank"), ("old_deals", "number"))
        )
        _write_match(db, old, members.fetchall(), [row["deal"] for row in deals])
        _write_room(db, old)


def _write_match(db: Connection, old: Row, members: list[Row], deals: list[str]) -> None:
    match_id, count, rules = old["id"], old["finished_deals"], rules_in(old["rules"])
    seats, names, totals = (json.loads(old[column]) for column in ("seats", "names", "totals"))
    in_play = deals[count] if len(deals) > count else None
    address = digest(f"{match_id} {old['started']}")[:16]  # The same in memory as on the disk.
    new = {"address": address, "stake": rules.moon_points, "deal": in_play}
    insert(db, "matches", {column: old[column] for column in _SAME} | new)
    for each in members:
        same = {column: each[column] for column in ("match_id", "person", "rank", "seat")}
        won = bool(old["is_over"]) and totals[each["seat"]] == min(totals)
        more = {"name": names[each["seat"]], "stand_in_deal": each["had_stand_in"] * len(deals)}
        insert(db, "members", same | more | {"has_left": False, "won": won})
    before = json.loads(old["starting_totals"] or "[]") or [0] * len(seats)
    usual_bot = next((who for who in seats if who != HUMAN), DEFAULT_LEVEL)
    for number, deal in enumerate(deals[:count], start=1):
        result = DealResult.of(rules, _taken(json.loads(deal)), before, number)
        to_come = {each["seat"] for each in members if each["first_deal"] > number}
        played_by = [usual_bot if seat in to_come else who for seat, who in enumerate(seats)]
        row = {"deal": deal, "result": to_json(result), "seats": seats_json(played_by)}
        insert(db, "deals", {"match_id": match_id, "number": number, **row})
        for each in (each for each in members if each["seat"] not in to_come):
            player = Participant(each["person"], each["seat"], each["had_stand_in"])
            insert(db, "results", result_row(match_id, result, player))
        before = result.totals
    if list(before) != totals:
        raise BadInput(f"the deals of match {match_id} do not add up to its totals")


def _write_room(db: Connection, old: Row) -> None:
    state = to_json({"in_lobby": bool(old["in_lobby"]), "clock": old["clock"]})
    insert(db, "rooms", {"code": old["code"], "match_id": old["id"], "state": state})
    for rank, latecomer in enumerate(json.loads(old["latecomers"])):
        insert(db, "requests", latecomer | {"code": old["code"], "rank": rank, "is_admitted": True})


def _taken(deal: dict[str, Any]) -> list[list[Card]]:
    """Each seat's tricks. The referee would be ten times slower, and has seen these moves."""
    players = len(deal["hands"])
    holders = {code: seat for seat, hand in enumerate(deal["hands"]) for code in hand}
    for seat, passed in enumerate(deal["passes"]):
        holders |= dict.fromkeys(passed, (seat + deal["pass_offset"]) % players)
    plays = [Play(holders.pop(code), Card.parse(code)) for code in deal["plays"]]
    if holders:
        raise BadInput("a finished deal has cards that were never played")
    taken: list[list[Card]] = [[] for _ in range(players)]
    for trick in finished_tricks(plays, players):
        taken[winning_play(trick).seat] += (play.card for play in trick)
    return taken
