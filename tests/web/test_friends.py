"""Several people at one table."""

import pytest


def gather(server, **form):
    host = server.host().start(friends=True, name="Ann", **form)
    return host, server.visitor().enter(f"{host.path}/seat", seat=2, name="Bo")


def begin(server, **form):
    host, guest = gather(server, **form)
    host.send("begin")
    return [each.read_scene(lambda scene: scene["type"] == "scene") for each in (host, guest)]


def finish_deal(*people):
    while not people[0].scene["deal_over"]:
        mover = next(each for each in people if each.scene["ask"]).move()
        moved = mover.scene["turn"], mover.scene["waiting_on"]
        for other in set(people) - {mover}:
            other.read_scene(
                lambda scene, moved=moved: (scene["turn"], scene["waiting_on"]) == moved
            )


def test_the_lobby_shows_names_and_no_cards(server):
    host, guest = gather(server)
    onlooker = server.visitor().connect(host.path).read_scene()
    assert [seat["name"] for seat in onlooker.scene["seats"]] == ["Ann", "", "Bo", ""]
    assert (guest.scene["seat"], onlooker.scene["seat"]) == (2, None)
    assert '"hand"' not in "".join(host.heard + guest.heard + onlooker.heard)
    assert "no seat" in onlooker.refusal("begin")
    assert "only the table's host" in guest.refusal("begin")
    assert "not begun" in guest.refusal("pass", cards=["2C", "3C", "4C"])
    host.send("begin")
    assert onlooker.read_scene(lambda message: message["type"] == "scene").scene["hand"] == []


@pytest.mark.parametrize(
    ("seat", "name", "cause"),
    [(0, "Cy", "taken"), (2, "Cy", "taken"), (4, "Cy", "0 to 3"), (1, " bo", "that name")],
)
def test_a_seat_or_a_name_cannot_be_had_twice(server, seat, name, cause):
    host, _ = gather(server)
    assert cause in server.visitor().post(f"{host.path}/seat", seat=seat, name=name).text


def test_nobody_gets_a_second_seat(server):
    host, guest = begin(server)
    assert "already" in guest.post(f"{host.path}/seat", seat=1, name="Cy").text


def test_only_the_host_frees_another_persons_seat(server):
    host, guest = gather(server)
    other = server.visitor().enter(f"{host.path}/seat", seat=1, name="Cy")
    assert "only the table's host" in other.refusal("vacate", seat=2)
    assert "no guest" in host.refusal("vacate", seat=3)
    host.send("vacate", seat=2)
    guest.read_scene(lambda lobby: lobby["seat"] is None)
    assert guest.scene["seats"][2]["bot"] == "easy"


def test_a_guest_moves_for_their_own_seat_alone(server):
    host, guest = begin(server)
    assert "do not hold" in guest.refusal("pass", cards=host.scene["hand"][:3], seat=0)
    assert server.table(host.path).waiting_on == (0, 2)


def test_hints_and_undo_are_off(server):
    host, _ = begin(server)
    assert "hints are off" in host.refusal("hint")
    assert "one person" in host.move().refusal("undo")


def test_a_deal_in_play_can_be_neither_reviewed_nor_exported(server):
    host, guest = begin(server, players=5)
    for person in host, guest:
        for page in "record", "deals/1/review":
            assert "no deal has been finished" in person.http.get(f"{host.path}/{page}").text
    finish_deal(host, guest)

    assert host.ask("ready")["deal"] == 1
    guest.send("ready")
    guest.read_scene(lambda scene: scene["deal"] == 2)
    assert len(guest.http.get(f"{host.path}/record").json()["deals"]) == 1
    assert guest.http.get(f"{host.path}/deals/2/review").status_code == 400
    assert "one person" in guest.post(f"{host.path}/deals/1/again").text
    assert server.visitor().http.get(f"{host.path}/record").status_code == 403


def test_a_bot_stands_in_and_gives_the_seat_back(serve):
    host, guest = begin(serve(stand_in_after=1))
    guest.socket.close()
    host.read_scene(lambda scene: not scene["seats"][2]["present"])
    assert host.scene["waiting_on"] == [0, 2]
    host.read_scene(lambda scene: scene["seats"][2]["stand_in"]).move().move()

    guest.connect().read_scene()
    assert (guest.scene["seat"], guest.scene["seats"][2]["stand_in"]) == (2, False)
    assert len(guest.scene["passed"]) == 3
    assert len(guest.scene["hand"]) < 13


def test_an_empty_table_is_not_played_by_stand_ins(serve):
    server = serve(stand_in_after=0)
    host, guest = begin(server)
    guest.socket.close()
    host.socket.close()
    assert host.connect().read()["ask"] == "pass"
