"""A whole game of War, for a browser to turn over at its own pace."""

from dataclasses import asdict

from msgspec import structs

from cardtable.hearts.record import codes
from cardtable.war import War
from cardtable.web.messages import NewWar
from cardtable.web.scenes import Json
from cardtable.web.settings import MAX_WAR_ROUNDS


def play_war(form: NewWar) -> Json:
    """Every round of a game, its result, and the options that deal it."""
    options = structs.asdict(form)
    game = War(**options, max_rounds=MAX_WAR_ROUNDS)
    sizes = [len(hand) for hand in game.hands]
    rounds = []
    while not game.is_over:
        played = game.play_round()
        rounds.append(vars(played) | {"laid": [codes(cards) for cards in played.laid]})
    return {"options": options, "sizes": sizes, "rounds": rounds, "result": asdict(game.play())}
