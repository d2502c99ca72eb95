"""A whole game of War, for a browser to turn over at its own pace."""

from dataclasses import asdict

from cardtable.hearts.record import codes
from cardtable.war import War
from cardtable.web.messages import NewWar
from cardtable.web.scenes import Json
from cardtable.web.settings import MAX_WAR_ROUNDS


def play_war(form: NewWar) -> Json:
    """Every round of a newly shuffled game, and its result."""
    game = War(down=form.down, pickup=form.pickup, aces=form.aces, max_rounds=MAX_WAR_ROUNDS)
    sizes = [len(hand) for hand in game.hands]
    rounds = []
    while not game.is_over:
        played = game.play_round()
        rounds.append(vars(played) | {"laid": [codes(cards) for cards in played.laid]})
    return {"sizes": sizes, "rounds": rounds, "result": asdict(game.play())}
