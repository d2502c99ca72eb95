"""What is sent, and to whom."""

import re
import stat
from operator import ne
from random import Random

import pytest
from websockets.exceptions import InvalidStatus

from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import shuffled_hands
from cardtable.store.saved import Member
from tests.store.playing import save
from tests.support import move_at_random


def redealt(match, rng, unseen_from=1):
    """The same match, but for where the cards lie in the hands from `unseen_from` on."""
    deal = match.deal
    fixed = {
        *(play.card for play in deal.plays),
        *(card for cards in deal.passes for card in cards),
    }
    hands = [list(hand) for hand in deal.dealt]
    for suit in range(4):  # Cards trade places within a suit, so every play stays legal.
        places = [
            (hand, at)
            for hand in hands[unseen_from:]
            for at, card in enumerate(hand)
            if card.suit == suit and card not in fixed and card.rank > 3
        ]
        cards = [hand[at] for hand, at in places]
        for (hand, at), card in zip(places, rng.sample(cards, len(cards)), strict=True):
            hand[at] = card
    twin = Match(match.rules, match.players, hands=hands)
    for seat, cards in enumerate(deal.passes):
        if cards:  # A pass that seat 0 has not been given yet is unseen too.
            is_unseen = seat and deal.is_passing
            twin.pass_cards(seat, rng.sample(twin.deal.hands[seat], 3) if is_unseen else cards)
    for play in deal.plays:
        twin.play(*play)
    return twin


def without_names(texts):
    """Those that are drawn at random: of the match, its room and its epoch."""
    return [re.sub(r'"(match|address|code)":[^,]*|"turn":"\w+', "", text) for text in texts]


def everything_sent(server, match):
    saved = save(match, ("human",) + ("easy",) * (match.players - 1))
    player = server.host().resume(saved.id)
    for code in "QS", "AH", "9D":
        player.refusal("pass", cards=[code, code, code])
    pages = "deals", "record", "deals/1/review"
    sent = player.heard + [player.http.get(f"{player.address}/{page}").text for page in pages]
    return without_names(sent)


def everything_shown(server, match):
    """What a spectator is sent."""
    members = tuple(Member(f"person {seat}", seat) for seat in range(match.players))
    saved = save(match, ("human",) * match.players, members)
    spectator = server.visitor().connect(f"/t/{saved.room.code}").read_scene()
    for kind in "hint", "undo", "pass":
        assert "no seat" in spectator.refusal(kind, cards=["QS", "AH", "9D"])
    pages = "deals", "record", "deals/1/review"
    sent = spectator.heard + [
        spectator.http.get(f"{spectator.address}/{page}").text for page in pages
    ]
    return without_names(sent)


@pytest.mark.parametrize(("players", "moves"), [(4, 0), (3, 8), (4, 20), (5, 18)])
def test_the_bytes_sent_do_not_depend_on_hidden_cards(server, players, moves):
    rng = Random(moves)
    match = Match(Rules.preset("standard"), players, hands=shuffled_hands(players, rng))
    for seat in range(1, players):
        match.pass_cards(seat, rng.sample(match.deal.hands[seat], 3))
    while len(match.deal.plays) < moves or match.waiting_on != (0,):
        move_at_random(match.deal, rng)
    twin = redealt(match, rng)
    assert twin.deal.hands != match.deal.hands
    assert everything_sent(server, twin) == everything_sent(server, match)
    twin = redealt(match, rng, unseen_from=0)
    assert all(map(ne, twin.deal.hands, match.deal.hands))
    assert everything_shown(server, twin) == everything_shown(server, match)


@pytest.mark.posix
def test_the_key_lasts_and_is_private(serve, home):
    assert serve().context.devices.host_key == serve().context.devices.host_key
    assert stat.S_IMODE((home / "host-key").stat().st_mode) == 0o600


def test_a_saved_outside_bot_is_never_started(server, tmp_path):
    witness = tmp_path / "ran"
    seats = ("human", f"cmd:touch {witness}", "easy", "easy")
    save(Match(), seats)
    assert server.host().resume(1).move().scene["seats"][1]["bot"] == "hard"
    assert not witness.exists()


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null", ""])
def test_another_sites_page_is_refused(server, origin):
    player = server.host().start()
    assert player.http.post("/api/tables", headers={"origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        player.connect(origin=origin)


def test_only_the_servers_own_names_are_answered(serve):
    http = serve(public_url="HTTPS://Cards.Example.org:443/").visitor().http
    for host in "localhost:8000", "[::1]:8000", "cards.example.org":
        assert http.get("/", headers={"host": host}).status_code == 200
    for host in "other.example", "localhost.other.example", "[", "":
        assert http.get("/", headers={"host": host}).status_code == 403
    http.cookies.clear()
    proxied = http.post("/api/tables", headers={"origin": "https://cards.example.org"})
    assert "Secure" in proxied.headers["set-cookie"]


def test_pages_may_load_nothing_from_elsewhere(server):
    policy = server.visitor().http.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'self'")
