"""What is sent, and to whom."""

import stat
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardtable.hearts import Match, Rules
from cardtable.hearts.pack import shuffled_hands
from cardtable.store import SavedMatch, Store
from cardtable.web import door
from cardtable.web.settings import Settings
from tests.support import move_at_random
from tests.web.support import save_match

NAVIGATION = {"sec-fetch-dest": "document"}


def redealt(match, rng):
    """A match in which seat 0 has seen just the same, but the unseen cards lie elsewhere."""
    deal = match.deal
    fixed = {
        *(play.card for play in deal.plays),
        *(card for cards in deal.passes for card in cards),
    }
    hands = [list(hand) for hand in deal.dealt]
    for suit in range(4):  # Cards trade places within a suit, so every play stays legal.
        places = [
            (hand, at)
            for hand in hands[1:]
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


def everything_sent(server, match):
    seats, names = ("human",) + ("easy",) * (match.players - 1), ("",) * match.players
    saved = Store().save(SavedMatch(match=match, seats=seats, names=names))
    player = server.host().enter(f"/api/history/{saved.id}")
    for code in "QS", "AH", "9D":
        player.refusal("pass", cards=[code, code, code])
    pages = "deals", "record", "deals/1/review"
    return player.heard + [player.http.get(f"{player.path}/{page}").content for page in pages]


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


@pytest.mark.parametrize("cookie", ["", "cardtable-seat=", "cardtable-seat=" + "A" * 32])
def test_a_table_tells_nothing_without_its_token(server, cookie):
    path = server.host().start().path
    stranger = server.visitor().connect(path, cookie=cookie)
    with pytest.raises(ConnectionClosed, match="no seat"):
        stranger.read()
    assert stranger.heard == []


def test_a_token_is_long_and_out_of_reach_of_scripts(server):
    cookie = server.visitor().post("/api/tables", level="easy").headers["set-cookie"]
    assert len(cookie.partition(";")[0].partition("=")[2]) >= 32
    assert all(part in cookie for part in ("HttpOnly", "SameSite=lax", "Path=/t/"))


def test_history_is_the_hosts_alone(server):
    save_match()
    host, visitor = server.host(), server.visitor().start()
    assert [match["id"] for match in host.http.get("/api/history").json()] == [1]
    assert visitor.http.get("/host/not-the-key").status_code == 403
    assert visitor.http.get("/api/history").status_code == 403
    assert visitor.http.get("/api/stats").status_code == 403
    assert visitor.post("/api/history/1").status_code == 403


def is_made_host(server, **headers):
    client = server.visitor()
    client.http.get("/", headers=NAVIGATION | headers)
    return client.http.get("/api/house").json()["is_host"]


def test_only_the_first_local_browser_needs_no_key(serve):
    server = serve()
    assert not is_made_host(server, via="a proxy")
    assert is_made_host(server)
    assert not is_made_host(server)
    assert not is_made_host(serve(public_url="https://cards.example.org"))


def test_the_key_lasts_and_is_private(serve, home):
    assert serve().site.host_key.key == serve().site.host_key.key
    assert stat.S_IMODE((home / "host-key").stat().st_mode) == 0o600


def test_a_saved_outside_bot_is_never_started(server, tmp_path):
    witness = tmp_path / "ran"
    seats = ("human", f"cmd:touch {witness}", "easy", "easy")
    Store().save(SavedMatch(match=Match(), seats=seats, names=("",) * 4))
    assert server.host().enter("/api/history/1").move().scene["seats"][1]["bot"] == "hard"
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
    proxied = http.post("/api/tables", headers={"origin": "https://cards.example.org"})
    assert "Secure" in proxied.headers["set-cookie"]


def test_pages_may_load_nothing_from_elsewhere(server):
    policy = server.visitor().http.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'self'")


@pytest.mark.parametrize(
    ("addresses", "url"),
    [(["127.0.1.1", "192.168.1.20"], "http://192.168.1.20:8000"), ([], "http://den.local:8000")],
)
def test_guests_are_given_an_address_that_they_can_reach(monkeypatch, addresses, url):
    monkeypatch.setattr(door.socket, "gethostname", lambda: "den")
    monkeypatch.setattr(door.socket, "gethostbyname_ex", lambda name: (name, [], addresses))
    assert door.guests_url(Settings(host="0.0.0.0")) == url
