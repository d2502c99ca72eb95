"""A whole game of War, for a browser to turn over at its own pace."""

from dataclasses import asdict

import msgspec

from cardtable.hearts.record import codes
from cardtable.war import War
from cardtable.web.settings import MAX_WAR_ROUNDS
from cardtable.web.wire.forms import NewWar
from cardtable.web.wire.pages import WarGame


def play_war(form: NewWar) -> WarGame:
    """Every round of a game, its result, and the options that deal it."""
    options = msgspec.structs.asdict(form)
    game = War(**options, max_rounds=MAX_WAR_ROUNDS)
    sizes = [len(hand) for hand in game.hands]
    rounds = []
    while not game.is_over:
        played = game.play_round()
        rounds.append(vars(played) | {"laid": [codes(cards) for cards in played.laid]})
    whole = {"options": options, "sizes": sizes, "rounds": rounds, "result": asdict(game.play())}
    return msgspec.convert(whole, WarGame)
