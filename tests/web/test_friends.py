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
    assert guest.read_notice("You were removed") and other.read_notice("Bo was removed")


def test_a_guest_moves_for_their_own_seat_alone(server):
    host, guest = begin(server)
    assert "do not hold" in guest.refusal("pass", cards=host.scene["hand"][:3], seat=0)
    assert server.table(host.path).match.waiting_on == (0, 2)


def test_hints_and_undo_are_off(server):
    host, _ = begin(server)
    assert "hints are off" in host.refusal("hint")
    assert "one person" in host.move().refusal("undo")


def test_a_deal_in_play_can_be_neither_reviewed_nor_exported(server):
    host, guest = begin(server, players=5)
    for person in host, guest:
        for page in "record", "deals/1/review":
            assert "no deal has been finished" in person.http.get(f"{host.address}/{page}").text
    finish_deal(host, guest)

    assert host.ask("ready")["deal"] == 1
    guest.send("ready")
    guest.read_scene(lambda scene: scene["deal"] == 2)
    assert len(guest.http.get(f"{host.address}/record").json()["deals"]) == 1
    assert guest.http.get(f"{host.address}/deals/2/review").status_code == 400
    assert "one person" in guest.post(f"{host.address}/deals/1/again").text
    assert server.visitor().http.get(f"{host.address}/record").status_code == 403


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
    assert guest.read_notice("A bot played for you") and host.read_notice("Bo is back")


def test_an_empty_table_is_not_played_by_stand_ins(serve):
    server = serve(stand_in_after=0)
    host, guest = begin(server)
    guest.socket.close()
    host.socket.close()
    assert host.connect().read()["ask"] == "pass"


def test_guests_see_the_rules_that_the_maker_sets_in_the_lobby(server):
    host, guest = gather(server)
    onlooker = server.visitor().connect(host.path)
    changes = {"players": 6, "preset": "spot", "changes": {"pass_size": 2}}
    for kind, fields in ("configure", changes), ("level", {"seat": 1, "level": "random"}):
        assert "only the table's host" in guest.refusal(kind, **fields)
        host.send(kind, **fields)
    lobby = onlooker.read_scene(lambda lobby: lobby["seats"][1]["bot"] == "random").scene
    assert lobby["rules"]["form"] == changes
    assert [seat["bot"] for seat in lobby["seats"]] == [None, "random", None, *["easy"] * 3]
    assert "must be one of" in host.refusal("level", seat=1, level="cmd:true")
    assert "taken" in host.refusal("level", seat=2, level="easy")
    assert "four" in host.refusal("configure", players=5, preset="partners")


def test_a_maker_who_leaves_the_lobby_passes_it_on(server):
    host, guest = gather(server)
    host.send("vacate", seat=0)
    assert guest.read_notice("Ann has left the table. You now run this table.")
    assert guest.ask("begin")["type"] == "scene"


def test_a_maker_who_is_away_lends_the_table_and_cannot_be_removed(serve):
    host, guest = begin(serve(stand_in_after=0))
    host.socket.close()
    guest.read_scene(lambda lobby: not lobby["seats"][0]["present"] and lobby["maker"] == 2)
    assert "no guest of yours" in guest.refusal("vacate", seat=0)
    host.connect()
    assert guest.read_notice("Ann now runs this table")


def test_a_latecomer_watches_and_plays_from_the_next_deal_once_the_maker_agrees(server):
    host, guest = begin(server, players=5, preset="basic")
    late = server.visitor().enter(f"{host.path}/seat", seat=1, name="Cy")
    assert (
        "asked for that seat" in server.visitor().post(f"{host.path}/seat", seat=1, name="Di").text
    )
    for person in guest, late:
        assert person.refusal("admit", seat=1)
    host.send("admit", seat=1, agrees=False)
    late.read_notice("not given")
    late.post(f"{host.path}/seat", seat=3, name="Cy")
    host.send("admit", seat=3)
    finish_deal(host, guest)
    late.read_scene(lambda scene: scene["deal_over"])
    assert late.scene["seat"] is None and '"hand":["' not in "".join(late.heard)

    host.send("ready")
    assert late.read_scene(lambda scene: scene["ready"]).scene["awaited"] == [2]
    guest.send("ready")
    late.read_notice("You are in")
    assert (late.scene["seat"], late.scene["deal"], len(late.scene["hand"])) == (3, 2, 10)
    assert late.get("/api/stats") == [] and len(late.get("/api/history")) == 1


def test_a_promised_seat_outlasts_a_restart_but_not_its_person(serve):
    server = serve()
    host = server.host().start()
    for seat, name in (1, "Cy"), (2, "Di"):
        late = server.visitor().enter(f"{host.path}/seat", seat=seat, name=name)
        host.send("admit", seat=seat)
        late.read_scene(lambda scene: scene["requests"][-1]["admitted"])
    server.restarted(serve)
    late.http.delete("/api/account").raise_for_status()
    promise = {"seat": 1, "name": "Cy", "admitted": True, "own": False}
    assert host.connect().read()["requests"] == [promise]


def test_a_rematch_keeps_the_group_the_seats_and_the_link(server):
    host, guest = begin(server, players=5, preset="basic", changes={"deals": 1})
    assert "finished match" in host.refusal("rematch")
    finish_deal(host, guest)
    totals = host.scene["totals"]
    guest.send("rematch")
    assert host.read_scene(lambda scene: scene["ready"]).scene["awaited"] == [0]
    host.send("rematch")
    guest.read_scene(lambda scene: scene["match"] == 2)
    assert (guest.scene["seat"], guest.scene["totals"]) == (2, [0] * 5)
    new, old = guest.get("/api/history")
    assert f"/t/{new['code']}" == host.path
    assert old["code"] is None and guest.get(f"/m/{old['address']}/deals")["totals"] == totals


def test_the_maker_hands_an_idle_seat_to_a_bot_and_the_player_takes_it_back(server):
    host, guest = begin(server)
    assert host.move().scene["awaited"] == [2]
    assert "only the table's host" in guest.refusal("hand_over", seat=0)
    host.send("hand_over", seat=2)
    guest.read_scene(lambda scene: scene["seats"][2]["stand_in"])
    assert len(guest.scene["passed"]) == 3 and guest.scene["awaited"] == [0]
    guest.send("take_back")
    host.read_notice("Bo is back")
    assert not host.scene["seats"][2]["stand_in"]
    assert [each.get("/api/history")[0]["assisted"] for each in (host, guest)] == [False, True]


def test_when_the_clock_runs_out_a_bot_makes_that_one_move(server):
    host, guest = begin(server)
    assert "only the table's host" in guest.refusal("clock", seconds=1)
    assert "0 to 600" in host.refusal("clock", seconds=601)
    host.move().send("clock", seconds=1)
    assert guest.read_scene(lambda scene: scene["clock"]).scene["seconds_left"] is None
    assert 0 <= guest.ask("shown")["seconds_left"] <= 1
    guest.read_notice("Time ran out")
    assert len(guest.scene["passed"]) == 3 and not guest.scene["seats"][2]["stand_in"]


def test_players_alone_react_with_fixed_phrases_and_not_too_often(server, monkeypatch):
    monkeypatch.setattr("cardtable.web.live.room.REACTION_SECONDS", 600)
    host, guest = begin(server)
    onlooker = server.visitor().connect(host.path).read_scene()
    assert (len(guest.scene["phrases"]), onlooker.scene["phrases"]) == (12, [])
    assert "only the players" in onlooker.refusal("react", phrase="Wow!")
    assert "the reaction must be" in guest.refusal("react", phrase="I have the queen")
    guest.send("react", phrase="Wow!")
    for each in host, guest, onlooker:
        said = each.read_until(lambda message: message["type"] == "reaction")
        assert (said["seat"], said["phrase"]) == (2, "Wow!")
    assert "one reaction every" in guest.connect().read_scene().refusal("react", phrase="Wow!")
    host.send("react", phrase="Oops!")
    onlooker.read_until(lambda message: message.get("phrase") == "Oops!")
