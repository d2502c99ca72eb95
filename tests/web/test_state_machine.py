"""People come, go and change devices while the server restarts. A model says what is whose."""

from dataclasses import dataclass, field
from itertools import count
from random import Random

from cardtable.hearts.record import codes
from cardtable.store import Store

PLAYERS = 6
GAME = {"players": PLAYERS, "level": "random", "changes": {"deals": 2}}


@dataclass
class Model:
    """One table's link."""

    path: str
    match: int
    seats: dict[str, int]
    """By person, in the order of sitting down."""
    promised: dict[str, int] = field(default_factory=dict)


class Evening:
    """Hypothesis leaves out whole rules in so short a run, so a seeded generator picks them."""

    def __init__(self, serve, seed):
        self.rng = Random(seed)
        self.serve = lambda **more: serve(stand_in_after=1000, **more)
        self.server = self.serve()
        names = (f"P{number}" for number in count())
        self.devices = {self.server.host(): next(names)}
        self.devices |= {self.server.visitor(): next(names) for _ in range(3)}
        self.tables = []
        self.histories = {}
        self.moves = []
        self.happened = set()

    def pick(self, things):
        return self.rng.choice(list(things))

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
        self.happened.add(kind)
        return device.scene

    def seat(self, person, table, seat):
        table.seats[person] = seat
        self.histories.setdefault(person, set()).add(table.match)

    def open_table(self):
        if len(self.tables) < 2:
            device = self.pick(self.devices)
            person = self.devices[device]
            device.start(friends=True, name=person, **GAME).socket.close()
            self.tables.append(Model(device.path, device.scene["match"], {}))
            self.seat(person, self.tables[-1], 0)

    def join(self):
        device, table, seat = (
            self.pick(self.devices),
            self.pick(self.tables),
            self.pick(range(PLAYERS)),
        )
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

    def leave(self):
        table = self.pick(self.tables)
        person = self.pick(table.seats)
        if len(table.seats) == 1 or self.stored(table).match.is_over:
            return
        if self.pick([True, False]):
            self.device_of(person).http.delete(f"/api/history/{table.match}").raise_for_status()
        else:
            self.say(person, table, "vacate", seat=table.seats[person])
        self.happened.add("leave")
        del table.seats[person]
        self.histories[person].remove(table.match)

    def add_device(self):
        """One that is not its person's last goes to someone else. Otherwise a new one comes."""
        device, spare = self.pick(self.devices), self.pick(self.devices)
        if list(self.devices.values()).count(self.devices[spare]) > 1:
            self.devices[device.add_device(spare)] = self.devices[device]
        elif len(self.devices) < 6:
            self.devices[device.add_device()] = self.devices[device]

    def restart(self):
        self.server = self.server.restarted(self.serve)

    def play(self, table=None):
        table = table or self.pick(self.tables)
        if self.stored(table).in_lobby:
            self.say(next(iter(table.seats)), table, "begin")
        for _ in range(self.pick([1, 8, 20])):
            scene = self.look(self.device_of(next(iter(table.seats))), table)
            if scene["deal_over"]:
                self.deal_again(table, "rematch" if scene["winners"] else "ready")
                continue
            person = next(who for who, at in table.seats.items() if at in scene["awaited"])
            card, *_ = legal = self.look(self.device_of(person), table)["legal"]
            kind = "pass" if scene["passing"] else "play"
            self.say(person, table, kind, card=card, cards=legal[:3])
            self.moves.append((table.match, scene["deal"], table.seats[person], kind, card))

    def finish(self):
        first = self.tables[0].match
        while self.tables[0].match == first:
            self.play(self.tables[0])

    def deal_again(self, table, kind):
        for person in table.seats:
            table.match = self.say(person, table, kind)["match"]
        for person, seat in (table.seats | table.promised).items():
            self.seat(person, table, seat)
        table.promised.clear()

    def stored(self, table):
        return Store().find(table.path.removeprefix("/t/"))

    def each_device_has_its_persons_seats_cards_and_history(self):
        for device, person in self.devices.items():
            history = {match["id"] for match in device.get("/api/history")}
            assert history == self.histories.get(person, set())
            for table in self.tables:
                scene, seat = self.look(device, table), table.seats.get(person)
                is_dealt = seat is not None and scene["type"] == "scene"
                hand = codes(self.stored(table).match.view(seat).hand) if is_dealt else []
                assert (scene["seat"], scene.get("hand", [])) == (seat, hand)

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


def test_nobody_gets_what_is_anothers_and_no_move_is_lost(serve):
    it = Evening(serve, seed=1)
    later = [it.open_table, it.leave, it.restart, it.add_device, *[it.join, it.play] * 2] * 3
    it.rng.shuffle(later)
    for step in it.open_table, it.join, it.play, it.join, *later, it.finish:
        step()
        it.each_device_has_its_persons_seats_cards_and_history()
        it.no_confirmed_move_is_lost()
    assert it.happened >= {"pass", "play", "admit", "leave", "ready", "rematch"}
