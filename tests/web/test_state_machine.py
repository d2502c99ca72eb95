"""People come, go and change devices while the server restarts and the disk fails.

A model says what is whose, and after every step the real server must agree with it.
"""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cardtable.hearts.record import codes
from cardtable.store import Store, writer
from cardtable.store.database import Database
from cardtable.web.live import connection
from tests.web.support import Server, folder_bytes, wait_until

PLAYERS = 6
GAME = {"players": PLAYERS, "level": "random", "changes": {"deals": 2}}
HOST = 0
ANY = st.integers(0, 59)
"""Picks one of up to six things evenly."""


def pick(things, number):
    return (things := list(things))[number % len(things)]


@dataclass
class Room:
    path: str
    match: str
    seats: dict[int, int]
    """By person, in the order of sitting down."""
    promised: dict[int, int] = field(default_factory=dict)
    vacated: set[int] = field(default_factory=set)
    """Those who have left since the match ended."""
    played: set[int] = field(default_factory=set)
    """Those who have finished a deal of the match."""


@dataclass
class Model:
    rooms: list[Room] = field(default_factory=list)
    histories: dict[int, set[str]] = field(default_factory=dict)
    moves: list[tuple[str, int, int, str]] = field(default_factory=list)

    def seat(self, person, room, seat):
        room.seats[person] = seat
        self.histories.setdefault(person, set()).add(room.match)

    def merge(self, old, new):
        for room in self.rooms:
            if new not in room.seats and new not in room.vacated:
                room.seats = {new if who == old else who: at for who, at in room.seats.items()}
                room.vacated |= {new} if old in room.vacated else set()
            if old in room.promised:
                room.promised.setdefault(new, room.promised[old])
            room.played |= {new} if old in room.played else set()
        self.histories.setdefault(new, set()).update(self.histories.get(old, ()))
        self.forget(old)

    def forget(self, person):
        self.histories.pop(person, None)
        for room in self.rooms:
            room.seats.pop(person, None)
            room.promised.pop(person, None)
            room.vacated.discard(person)
            room.played.discard(person)
        self.rooms = [room for room in self.rooms if room.seats]


class Evening(RuleBasedStateMachine):
    def __init__(self, home, happened):
        super().__init__()
        self.patches, self.happened = pytest.MonkeyPatch(), happened
        self.patches.setenv("CARDTABLE_HOME", str(home))
        self.patches.setattr("cardtable.hearts.match.SystemRandom", lambda: Random(1))
        self.fail_writes_on_demand()
        self.server = self.serve()
        self.people, self.numbers = count(HOST + 1), count()
        self.devices = {self.server.host(): HOST}
        self.devices |= {self.server.visitor(): next(self.people) for _ in range(3)}
        self.devices[self.device_of(HOST + 1).add_device()] = HOST + 1
        self.onlookers = {}
        """A spectator who stays at each table, and hears all that is said there."""
        self.model = Model()
        self.names = {}
        """Whose each name is. It is nobody's once they have deleted their data."""
        self.finished = {}

    def fail_writes_on_demand(self):
        self.stored_model = None
        """While the disk fails, the model as it was when that began."""
        check_pages = Database._check_pages

        def check_disk(database, db):
            if self.stored_model:
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
            check_pages(database, db)

        self.patches.setattr(Database, "_check_pages", check_disk)

    def teardown(self):
        self.stored_model = None
        self.server.stop()
        self.patches.undo()

    def serve(self, **more):
        return Server(stand_in_after=1000, max_new_a_minute=1000, **more)

    def new_name(self, person):
        self.names[name := f"Name{next(self.numbers)}x"] = person
        return name

    def device_of(self, person):
        return next(device for device, who in self.devices.items() if who == person)

    def look(self, device, room):
        """A visit that sees the table, and leaves."""
        with device.connect(room.path).socket:
            return device.read_scene().scene

    def hear_out(self, device):
        device.socket.send("Refusing this marks the end of the answer.")
        refusal = device.read_until(lambda message: message["type"] == "refused")
        assert "cannot be read" in refusal["reason"]

    def say(self, person, room, kind, **fields):
        """A visit that sends one message, which must be taken. A move is the first legal one."""
        device = self.device_of(person)
        with device.connect(room.path).socket:
            scene = device.read_scene().scene
            if kind in ("pass", "play"):
                fields = {"card": scene["legal"][0], "cards": scene["legal"][:3]}
                self.model.moves.append((room.match, scene["deal"], scene["seat"], fields["card"]))
            device.send(kind, wait=0, **fields)
            self.hear_out(device)
        assert device.scene["saved"] == (not self.stored_model), "everyone is told of the disk"
        self.happened[kind, bool(self.stored_model)] += 1
        return device.scene

    def is_done(self, what, response):
        """What must last is refused while the disk fails."""
        assert response.status_code == (503 if self.stored_model else 200)
        self.happened[what, bool(self.stored_model)] += 1
        return response.is_success

    def replace_person(self, old, new=None):
        """With no `new` person, each device of the `old` is a stranger's from its next page on."""
        for device in [device for device, who in self.devices.items() if who == old]:
            device.get("/api/house")
            self.devices[device] = next(self.people) if new is None else new

    @initialize(guest=st.integers(1, 3))
    def gather(self, guest):
        self.open_table(0)
        self.join(guest, 0, 1)
        self.play(0, 1)

    @precondition(lambda self: len(self.model.rooms) < 2)
    @rule(device=ANY)
    def open_table(self, device):
        person = self.devices[device := pick(self.devices, device)]
        device.start(friends=True, name=self.new_name(person), **GAME).socket.close()
        self.model.rooms.append(room := Room(device.path, device.scene["address"], {}))
        self.model.seat(person, room, 0)

    @precondition(lambda self: self.model.rooms)
    @rule(device=ANY, room=ANY, seat=st.integers(0, PLAYERS - 1))
    def join(self, device, room, seat):
        device, room = pick(self.devices, device), pick(self.model.rooms, room)
        if (person := self.devices[device]) in room.seats | room.promised:
            return
        answer = device.post(f"{room.path}/seat", seat=seat, name=self.new_name(person))
        assert answer.is_success == (seat not in [*room.seats.values(), *room.promised.values()])
        if answer.is_success and self.look(device, room)["in_lobby"]:
            self.model.seat(person, room, seat)
        elif answer.is_success:
            self.say(next(iter(room.seats)), room, "admit", seat=seat)
            room.promised[person] = seat

    @precondition(lambda self: self.model.rooms)
    @rule(room=ANY, person=ANY, is_removed=st.booleans())
    def leave(self, room, person, is_removed):
        room = pick(self.model.rooms, room)
        if len(room.seats) > 1:
            person = pick(room.seats, person)
            actor = next(iter(room.seats)) if is_removed else person
            if self.say(actor, room, "vacate", seat=room.seats.pop(person))["type"] == "scene":
                room.vacated |= {person} if self.device_of(actor).scene["winners"] else set()
            if person not in room.played:
                self.model.histories[person].remove(room.match)

    @precondition(lambda self: self.model.rooms)
    @rule(room=ANY, moves=st.sampled_from([1, 6, 99]))
    def play(self, room, moves):
        """So many moves, up to the end of the deal; or from there, the next deal or the rematch."""
        room = pick(self.model.rooms, room)
        scene = self.look(self.device_of(maker := next(iter(room.seats))), room)
        if scene["in_lobby"]:
            scene = self.say(maker, room, "begin")
        elif scene["deal_over"]:
            scene = self.deal_again(room, "rematch" if scene["winners"] else "ready")
        for _ in range(moves):
            if scene["deal_over"]:
                break
            person = next(who for who, at in room.seats.items() if at in scene["awaited"])
            scene = self.say(person, room, "pass" if scene["passing"] else "play")

    def deal_again(self, room, kind):
        for person in room.seats:
            scene = self.say(person, room, kind)
        if kind == "rematch":
            room.match, room.vacated, room.played = scene["address"], set(), set()
        for person, seat in [*room.seats.items(), *room.promised.items()]:
            self.model.seat(person, room, room.seats.get(person, seat))
        room.promised.clear()
        return scene

    @precondition(lambda self: self.model.rooms)
    @rule(room=ANY)
    def play_to_a_rematch(self, room):
        first = pick(self.model.rooms, room).match
        while pick(self.model.rooms, room).match == first:
            self.play(room, 99)
            self.note_finished_deals()

    @rule(owner=ANY, other=ANY)
    def link(self, owner, other):
        owner, other = pick(self.devices, owner), pick(self.devices, other)
        old, new = self.devices[other], self.devices[owner]
        if old in (new, HOST):
            return
        link = owner.post("/api/devices").json()["url"].replace("/device/", "/api/devices/")
        if self.is_done("link", other.post(link)):
            self.devices[other] = new
            self.replace_person(old, None if new == HOST else new)
            self.model.merge(old, new)
            self.names = {name: new if who == old else who for name, who in self.names.items()}

    @rule(device=ANY)
    def sign_out(self, device):
        """Only where the person has another device, or the model would lose sight of them."""
        person = self.devices[device := pick(self.devices, device)]
        has_another = list(self.devices.values()).count(person) > 1
        if has_another and self.is_done("sign out", device.post("/api/account/sign-out")):
            self.devices[device] = next(self.people)

    @rule(device=ANY)
    def delete_data(self, device):
        person = self.devices[device := pick(self.devices, device)]
        if self.is_done("delete", device.http.delete("/api/account")):
            if person != HOST:
                self.replace_person(person)
            self.model.forget(person)
            self.names = {name: None if who == person else who for name, who in self.names.items()}

    @rule()
    def restart(self):
        """Moves that the disk never took are lost. Their players were told."""
        self.happened["restart", bool(self.stored_model)] += 1
        stopped, self.server = self.server.context.store, self.server.restarted(self.serve)
        stopped.writer._queue.clear()  # As the end of its process would.
        self.model, self.onlookers = deepcopy(self.stored_model or self.model), {}

    @rule()
    def fail_or_recover(self):
        self.stored_model = None if self.stored_model else deepcopy(self.model)
        if not self.stored_model:
            wait_until(lambda: not self.server.context.store.writer.unsaved)

    def note_finished_deals(self):
        for room in self.model.rooms:
            if self.look(self.device_of(next(iter(room.seats))), room).get("deal_over"):
                room.played.update(room.seats)

    def stored_deals(self):
        """The finished deals' rows, and the moves of the deal in play, by match and number."""
        rows = """
            SELECT address, number, deals.deal, result, deals.seats
            FROM deals JOIN matches ON id = match_id
            UNION ALL SELECT address, finished_deals + 1, deal, NULL, NULL FROM matches
        """
        with closing(sqlite3.connect(Store().path)) as db:
            return {(address, number): rest for address, number, *rest in db.execute(rows)}

    @invariant()
    def no_finished_deal_changes_and_no_move_is_lost(self):
        self.note_finished_deals()
        model, stored = self.stored_model or self.model, self.stored_deals()
        kept = set().union(*model.histories.values())
        assert {address for address, _ in stored} == kept
        for key, row in self.finished.items():
            assert key[0] not in kept or stored[key] == row
        self.finished |= {key: row for key, row in stored.items() if row[1]}
        for match, number, seat, card in (move for move in model.moves if move[0] in kept):
            deal = json.loads(stored[match, number][0])
            assert card in deal["passes"][seat] + deal["plays"]

    @invariant()
    def each_device_has_its_persons_seats_cards_and_history_and_no_deleted_name(self):
        said, stored = [], self.stored_model or self.model
        for device, person in self.devices.items():
            history, device.heard = device.get("/api/history"), []
            assert {each["address"] for each in history} == stored.histories.get(person, set())
            for room in self.model.rooms:
                scene, seat = self.look(device, room), room.seats.get(person)
                match = self.server.context.store.at_address(room.match).match
                hand = [] if seat is None or scene["in_lobby"] else codes(match.deal.hands[seat])
                assert (scene["seat"], scene.get("hand", [])) == (seat, hand)
            said += json.dumps(history), *device.heard
        for room in self.model.rooms:
            if not (onlooker := self.onlookers.get(room.path)):
                onlooker = self.onlookers[room.path] = self.server.visitor().connect(room.path)
            self.hear_out(onlooker)
            assert '"hand":["' not in "".join(onlooker.heard)
            said.append(json.dumps(onlooker.scene))
        if deleted := [name for name, who in self.names.items() if who is None]:
            everything = "".join(said).encode() + folder_bytes()
            assert [name for name in deleted if name.encode() in everything] == []


def test_nobody_gets_what_is_anothers_and_nothing_played_is_lost(
    heartbeat, insecure_delete, tmp_path, monkeypatch
):
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(connection, "MAX_MESSAGES_A_SECOND", 1000)
    homes, happened = (tmp_path / str(number) for number in count()), Counter()
    short = settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(next(homes), happened), settings=short)
    acts = "pass", "play", "admit", "vacate", "ready", "rematch", "link", "delete", "restart"
    assert {act for act, _ in happened} >= {*acts, "sign out"}
    assert len({act for act, is_failing in happened if is_failing}) > len(acts) / 2
