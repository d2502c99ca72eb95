"""Games of War whose results were worked out independently."""

from cardtable.war.game import Result

LAST_CARD = {"short": "last-card"}
CASES = {
    "the ace takes the king": ("AS / KD", {}, Result("player1", 1, 0)),
    "a low ace loses to a two": ("AS / 2D", {"aces": "low"}, Result("player2", 1, 0)),
    "a tie across suits": ("7H 2C 9D / 7S AC 8D", {}, Result("player1", 1, 1)),
    "an ace is captured face down": ("AH 2C 3D / AS 4C KD", {}, Result("player2", 1, 1)),
    "two wars in a row": ("7H 2C 9D 3C 4H / 7S AC 9S KC 5H", {}, Result("player2", 1, 2)),
    "neither has a card for the war": ("7H / 7S", {}, Result("draw", 1, 1)),
    "neither has a card to turn up": ("7H 2C / 7S 3C", {}, Result("draw", 1, 1)),
    "one has none to lay face down": ("7H / 7S 2C", {}, Result("player2", 1, 1)),
    "one has none to turn up": ("7H AC / 7S 2C 3C", {}, Result("player2", 1, 1)),
    "a last card wins its war": ("7H 2C AD / 7S 3C 4C 5C", {}, Result("player1", 2, 1)),
    "one card short with three down": (
        "7H AC AD AH / 7S 2C 3C 4C 5C",
        {"down": 3},
        Result("player2", 1, 1),
    ),
    "no card face down": ("7H AC / 7S 2C", {"down": 0}, Result("player1", 1, 1)),
    "a last card fights": ("7H AC / 7S 2C 3C", LAST_CARD, Result("player1", 1, 1)),
    "the card that tied fights on": ("7H / 7S AC 2C 3C", LAST_CARD, Result("player1", 2, 1)),
    "and may tie again": ("7H / 7S 2C 7D 3C 8C", LAST_CARD, Result("player2", 1, 2)),
    "both are short": ("7H 2C 3C / 7S 4C", LAST_CARD | {"down": 3}, Result("player2", 1, 1)),
    "level last cards": ("7H 2C / 7S 3C 2D", LAST_CARD, Result("draw", 1, 2)),
    "a cycle of six": ("5S JS / TS 4S 7S", {}, Result("endless", None, None, 6)),
    "a cycle of twelve": (
        "JS 9S QS / AS 3S 2S",
        {"pickup": "seat-order"},
        Result("endless", None, None, 12),
    ),
    "a whole pack in 380 rounds": (
        "9D 3D 7C 8S TC 6D 3S 9C 4S JH 7H KS 6S 4C KC JD 4H 2C TD AC QC KH TH KD 5H 6C /"
        " 2D 7D AH QH 3H QD 9S 2S JC 6H 5D 7S 5S 8H QS 2H 3C 8C JS 4D 8D AD AS 5C TS 9H",
        {},
        Result("player2", 380, 31),
    ),
    "a whole pack in 96 rounds": (
        "9C TD AH AD AC 4C 9D KD KS 6S 4D TC 9S 4S 5S 8S 3C 6H JS 3H JC 7C QH 6D QS 5H /"
        " QD 5C 8C TS 7H 3D 8H 6C 2S 7S 2C AS 8D 2H KC 9H 3S KH 5D QC TH 4H JH 2D 7D JD",
        {},
        Result("player1", 96, 5),
    ),
    "a whole pack in 126 rounds": (
        "5S 2S 3C TS 9S JD QS 9C 6S 8D 4H AH QC KH 7H QH 6D 3H TD AC 4C 7C 2H 4D JS 8H /"
        " 2D TH 4S AD 3D KD 5H AS 9H 2C JC KS 5D 3S QD 8S TC JH 9D 8C 7S 7D KC 6C 6H 5C",
        {"pickup": "loser-first"},
        Result("player1", 126, 20),
    ),
    "a whole pack in 150 rounds": (
        "TC 3H 8S 9C 5H 7H KS 6D 3D TS 3S 4D TH 6H 8H AD QH QD KC 4S JH 6S QC 7S QS JD /"
        " AC 2H 5S 9H 8D 5C JC 5D 4H 4C TD 3C 7D 2C 9S 8C KD JS KH 7C AH 9D 6C AS 2S 2D",
        {"down": 3},
        Result("player1", 150, 13),
    ),
    "a whole pack in 57 rounds": (
        "9S KC 8S 7S TC QH 8D 6S JD 5S 3H 8C TS AH 5D QD QC 6H 4C 3D AD AS 5C 2H 5H 9C /"
        " 2S KH AC JH JS 4H 9H KS 6C 2C 3C 2D TH 4D QS 9D KD 8H 7H 7D 4S 7C TD 3S 6D JC",
        {"pickup": "seat-order"},
        Result("player2", 57, 6),
    ),
}
