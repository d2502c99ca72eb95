from cardtable.hearts.record import codes
from cardtable.store import Store
from tests.web.test_friends import begin, finish_deal

HAND = "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C"


def test_a_shared_table_gets_no_analysis_of_its_deal_in_play(hasty_coach, server):
    host, guest = begin(server, players=6)
    for person in host, guest:
        hand = person.scene["hand"]
        assert "more than one person" in person.refusal("check", cards=hand[:3])
        typed = person.post("/api/analysis", players=6, hand=" ".join(hand))
        assert "in play at a shared table" in typed.json()["error"]
        assert person.http.get(f"{host.address}/deals/1/replay/0").status_code == 400
        assert person.post(f"{host.address}/deals/1/replay/0/0").status_code == 400
        assert person.get("/api/drills")["drill"]["difficulty"]  # a puzzle, and no hand in play


def test_a_finished_deal_is_replayed_and_played_on_by_its_players_alone(hasty_coach, server):
    host, guest = begin(server, players=6, preset="basic")
    finish_deal(host, guest)
    deal, path = Store().load(1).match.deal, f"{host.address}/deals/1/replay/2"
    steps = guest.get(path)
    assert len(steps) == 49 and steps[0]["hands"] == list(map(codes, deal.dealt))
    assert steps[-1]["points"] == deal.scores[2]
    assert all(step["position"]["ask"] for step in steps if step["verdict"])
    assert server.visitor().http.get(path).status_code == 403
    assert guest.http.get(f"{host.address}/deals/1/replay/6").status_code == 400
    assert guest.post(f"{path}/48").status_code == 400
    at, step = next((at, it) for at, it in enumerate(steps) if it["verdict"])
    theirs, ours = step["hands"][0][:1], step["position"]["legal"][:1]
    assert guest.post(f"{path}/{at}/why-not", cards=ours).json()["reason"]
    assert "not in your hand" in guest.post(f"{path}/{at}/why-not", cards=theirs).json()["error"]
    assert server.visitor().post(f"{path}/{at}/why-not", cards=ours).status_code == 403
    scene = guest.enter(f"{path}/20").scene
    assert (
        scene["practice"]
        and scene["solo"]
        and scene["plays"][:20] == steps[20]["position"]["plays"]
    )


def test_an_impossible_position_is_refused_with_its_card(hasty_coach, server):
    refusal = server.visitor().post("/api/analysis", hand=HAND, plays="2C 9C")
    assert refusal.status_code == 400 and "(9C)" in refusal.json()["error"]
