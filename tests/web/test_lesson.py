import pytest

from cardtable.store import Store


def test_the_lesson_is_played_without_a_table_or_a_row(server):
    learner, moves = server.visitor(), []
    while not (update := learner.post("/api/lesson", moves=moves).json())["flow"]["deal_over"]:
        scene = update["position"]
        cards = update["lesson"]["cards"] or scene["legal"]
        moves.append(cards if scene["ask"] == "pass" else cards[:1])
    assert update["table"]["sheet"][0]["feat"] == "moon" and update["table"]["seats"][0]["present"]
    assert not server.context.registry.rooms and not Store().path.exists()
    assert learner.post("/api/lesson", moves=[*moves, ["2C"]]).status_code == 400


@pytest.mark.parametrize("moves", [[[]], [["QS"]], [["ZZ"]], [["QS", "KS", "AD"], []], "QS", [[1]]])
def test_nonsense_is_refused(server, moves):
    refusal = server.visitor().post("/api/lesson", moves=moves)
    assert refusal.status_code == 400 and refusal.json()["error"]
