"""People come, go and change devices while the server restarts. A model says what is whose."""

import os
from dataclasses import dataclass, field
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from cardtable.hearts.record import codes
from cardtable.store import Store
from tests.web.support import Server

PLAYERS = 6
GAME = {"players": PLAYERS, "level": "random", "changes": {"deals": 2, "pass_size": 1}}
ANY = st.integers(0, 59)


@dataclass
class Model:
    """One table's link."""

    path: str
    match: int
    seats: dict[str, int]
    """By person, in the order of sitting down."""
    promised: dict[str, int] = field(default_factory=dict)


def pick(things, number):
    return list(things)[number % len(things)]


class Evening(RuleBasedStateMachine):
    def __init__(self, home):
        super().__init__()
        os.environ["CARDTABLE_HOME"] = str(home)
        self.server = self.serve()
        self.names = (f"P{number}" for number in count())
        self.devices = {self.server.host(): next(self.names)}
        self.devices |= {self.server.visitor(): next(self.names) for _ in range(3)}
        self.tables = []
        self.histories = {}
        self.moves = []

    def serve(self, **more):
        return Server(stand_in_after=1000, **more)

    def teardown(self):
        self.server.stop()

    def device_of(self, person):
        return next(device for device, who in self.devices.items() if who == person)

    def look(self, device, table):
        """A visit that sees the table, and leaves."""
        with device.connect(table.path).socket:
            return device.read_scene().scene

    def say(self, person, table, kind, **fields):
        """A visit that sends one message, which must be taken."""
        device = self.device_of(person)
        with device.connect(table.path).socket as socket:
            device.read_scene().send(kind, wait=0, **fields)
            socket.send("Refusing this marks the end of the answer.")
            refusal = device.read_until(lambda message: message["type"] == "refused")
            assert "cannot be read" in refusal["reason"]
        return device.scene

    def seat(self, person, table, seat):
        table.seats[person] = seat
        self.histories.setdefault(person, set()).add(table.match)

    @initialize(guest=st.integers(1, 3))
    def begin_with_a_table(self, guest):
        self.open_table(0)
        self.join(guest, 0, guest)

    @rule(who=ANY)
    def open_table(self, who):
        if len(self.tables) < 2:
            device = pick(self.devices, who)
            person = self.devices[device]
            device.start(friends=True, name=person, **GAME).socket.close()
            self.tables.append(Model(device.path, device.scene["match"], {}))
            self.seat(person, self.tables[-1], 0)

    @rule(who=ANY, where=ANY, seat=ANY)
    def join(self, who, where, seat):
        device, table, seat = pick(self.devices, who), pick(self.tables, where), seat % PLAYERS
        person, claims = self.devices[device], table.seats | table.promised
        if person in table.promised:
            return
        answer = device.post(f"{table.path}/seat", seat=seat, name=person)
        assert answer.is_success == (person not in claims and seat not in claims.values())
        if answer.is_success and self.look(device, table)["type"] == "lobby":
            self.seat(person, table, seat)
        elif answer.is_success:
            self.say(next(iter(table.seats)), table, "admit", seat=seat)
            table.promised[person] = seat

    @rule(where=ANY, who=ANY, by_deleting=st.booleans())
    def leave(self, where, who, by_deleting):
        table = pick(self.tables, where)
        person = pick(table.seats, who)
        if len(table.seats) == 1 or self.stored(table).match.is_over:
            return
        if by_deleting:
            self.device_of(person).http.delete(f"/api/history/{table.match}").raise_for_status()
        else:
            self.say(person, table, "vacate", seat=table.seats[person])
        del table.seats[person]
        self.histories[person].remove(table.match)

    @rule(who=ANY, other=ANY)
    def hand_a_device_to(self, who, other):
        """One that is not its person's last goes to someone else. Otherwise a new one comes."""
        device, spare = pick(self.devices, who), pick(self.devices, other)
        if list(self.devices.values()).count(self.devices[spare]) > 1:
            self.devices[device.add_device(spare)] = self.devices[device]
        elif len(self.devices) < 6:
            self.devices[device.add_device()] = self.devices[device]

    @rule()
    def restart(self):
        self.server = self.server.restarted(self.serve)

    @rule(where=ANY, moves=st.sampled_from([20, 1, 5]))
    def play(self, where, moves):
        table = pick(self.tables, where)
        if self.stored(table).in_lobby:
            self.say(next(iter(table.seats)), table, "begin")
        for _ in range(moves):
            scene = self.look(self.device_of(next(iter(table.seats))), table)
            if scene["deal_over"]:
                self.deal_again(table, "rematch" if scene["winners"] else "ready")
                continue
            person = next(who for who, at in table.seats.items() if at in scene["awaited"])
            card = self.look(self.device_of(person), table)["legal"][0]
            kind = "pass" if scene["passing"] else "play"
            self.say(person, table, kind, card=card, cards=[card])
            self.moves.append((table.match, scene["deal"], table.seats[person], kind, card))

    def deal_again(self, table, kind):
        for person in table.seats:
            table.match = self.say(person, table, kind)["match"]
        for person, seat in (table.seats | table.promised).items():
            self.seat(person, table, seat)
        table.promised.clear()

    def stored(self, table):
        return Store().find(table.path.removeprefix("/t/"))

    @invariant()
    def each_device_has_its_persons_seats_cards_and_history(self):
        for device, person in self.devices.items():
            history = {match["id"] for match in device.get("/api/history")}
            assert history == self.histories.get(person, set())
            for table in self.tables:
                scene, seat = self.look(device, table), table.seats.get(person)
                is_dealt = seat is not None and scene["type"] == "scene"
                hand = codes(self.stored(table).match.view(seat).hand) if is_dealt else []
                assert (scene["seat"], scene.get("hand", [])) == (seat, hand)

    @invariant()
    def no_confirmed_move_is_lost(self):
        matches = {
            match["id"]: Store().find(match["code"]).match
            for device in self.devices
            for match in device.get("/api/history")
        }
        for match, number, seat, kind, card in self.moves:
            deal = matches[match].deals[number - 1]
            played = [play.card for play in deal.plays if play.seat == seat]
            assert card in codes(deal.passes[seat] if kind == "pass" else played)


def test_nobody_gets_what_is_anothers_and_no_move_is_lost(tmp_path):
    homes = (tmp_path / str(number) for number in count())
    few = settings(max_examples=4, stateful_step_count=14, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(next(homes)), settings=few)
