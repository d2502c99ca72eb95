"""One person and bots, over the socket."""

from random import Random
from threading import Event

import psutil

from cardtable.bots.expert import ExpertBot
from cardtable.hearts import Match, Rules
from cardtable.hearts.record import codes
from cardtable.store import Store
from tests.support import move_at_random, parse_record, run
from tests.web.support import A_SUIT_EACH, PATIENCE, save_match, wait_until


def resumed(server, match=None, **options):
    return server.host().resume(save_match(match, **options))


def test_a_new_table_has_standard_rules_and_hard_bots(server):
    scene = server.visitor().enter("/api/tables").scene
    assert scene["rules"]["form"] == {"players": 4, "preset": "standard", "changes": {}}
    assert [seat["bot"] for seat in scene["seats"]] == [None, "hard", "hard", "hard"]
    assert (scene["ask"], len(scene["hand"]), scene["waiting_on"]) == ("pass", 13, [0])


def test_a_move_is_on_the_disk_before_it_is_shown(server):
    player = resumed(server).move().move()
    assert codes(Store().load(1).match.deal.hands[0]) == player.scene["hand"]


def test_an_illegal_card_is_refused_with_the_rule(server):
    player = resumed(server, Match(Rules.preset("basic"), hands=A_SUIT_EACH))
    assert "lowest club" in player.refusal("play", card="AC")
    assert "do not hold" in player.refusal("play", card="AH")
    assert "is not a card" in player.refusal("play", card="joker")
    assert server.table(player.path).match.deal.plays == ()


def test_a_stale_message_plays_nothing(server):
    player = resumed(server, Match(Rules.preset("basic"), hands=A_SUIT_EACH))
    first_turn = player.scene["turn"]
    player.move()
    assert player.ask("play", card="3C", turn=first_turn)["stale"]
    assert len(server.table(player.path).match.deal.plays) == 4


def test_undo_returns_to_a_position_that_old_messages_do_not_fit(server):
    player = resumed(server)
    before = player.scene
    player.move().ask("undo")
    assert player.scene["hand"] == before["hand"]
    assert player.ask("pass", cards=before["hand"][:3], turn=before["turn"])["stale"]


def test_the_score_sheet_waits(server):
    player = resumed(server, moves=48).move()
    assert player.scene["deal_over"]
    assert player.scene["sheet"][0]["scores"] == player.scene["totals"]
    assert player.connect().read()["deal"] == 1
    assert player.ask("ready")["deal"] == 2
    assert "no next deal" in player.refusal("ready")


def test_a_hint_names_legal_cards_and_marks_the_match(server):
    player = resumed(server, moves=44)
    player.send("hint")
    hint = player.read_until(lambda message: message["type"] == "hint")
    assert {option["cards"][0] for option in hint["options"]} == set(player.scene["legal"])
    assert Store().history()[0].assisted


def test_a_finished_deal_can_be_exported_and_played_again(server):
    player = resumed(server, moves=48).move()
    (deal,), seats = parse_record(player.http.get(f"{player.address}/record").content)
    assert seats == ["human", "easy", "easy", "easy"]
    again = player.enter(f"{player.address}/deals/1/again").scene
    assert (again["hand"], again["practice"]) == (codes(deal.dealt[0]), True)


def test_a_match_goes_from_browser_to_terminal_and_back(server):
    player = server.host().start(preset="house")
    picks = player.scene["hand"][:3]
    assert run("resume", input=" ".join(picks) + "\n").returncode == 0
    assert player.refusal("pass", cards=player.scene["hand"][3:6])
    assert player.scene["passed"] == picks
    assert len(player.move().scene["hand"]) == 12


def test_a_thinking_expert_stalls_no_other_table(think_on_threads, server, monkeypatch):
    is_thinking, may_answer = Event(), Event()

    def ponder(self, view):
        is_thinking.set()
        may_answer.wait(PATIENCE)
        return view.hand[:3]

    monkeypatch.setattr(ExpertBot, "choose_pass", ponder)
    slow = [server.visitor().start(level="expert") for _ in range(5)]
    assert is_thinking.wait(PATIENCE)
    assert len(server.visitor().start().move().move().scene["hand"]) == 12
    assert slow[0].move().scene["waiting_on"] == [1, 2, 3]
    monkeypatch.setattr(ExpertBot, "choose_card", lambda self, view: view.legal[0])
    may_answer.set()
    assert slow[0].read_scene(lambda scene: scene["ask"] == "play").scene["received"]


def test_expert_plays_from_a_worker_process_even_after_one_dies(server):
    def workers():
        return [child for child in psutil.Process().children() if child not in others]

    others = psutil.Process().children()
    match = Match(Rules.preset("basic"), seed=1)
    while len(match.deal.plays) < 36 or match.waiting_on != (0,):
        move_at_random(match.deal, Random(0))
    player = resumed(server, match, level="expert").move()
    wait_until(workers)
    workers()[0].kill()
    while not player.scene["deal_over"]:
        player.move() if player.scene["ask"] else player.read()
    assert sum(player.scene["totals"]) in (26, 78)


def test_a_match_that_cannot_be_saved_goes_on(serve, home):
    home.write_text("A file is in the way.")
    server = serve()
    host, visitor = server.host().start(), server.visitor().start()
    assert "not being saved" in host.read()["text"]
    assert not visitor.move().scene["saved"]
    assert str(home) not in "".join(visitor.heard)


def test_a_game_of_war_conserves_its_cards(server):
    game = server.visitor().post("/api/war", down=3).json()
    assert game["sizes"] == [26, 26]
    assert all(sum(played["sizes"]) == 52 for played in game["rounds"])
    assert game["result"]["rounds"] in (None, len(game["rounds"]))
    assert server.visitor().post("/api/war", pickup="mine").status_code == 400
