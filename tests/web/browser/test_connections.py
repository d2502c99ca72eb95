"""What a page does when the network or the server goes, and comes back."""

from threading import Event

import pytest
from playwright.sync_api import expect

from cardtable import coach
from cardtable.hearts import Match, Rules
from tests.store import playing
from tests.web.relay import Relay
from tests.web.support import save_match, wait_until


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


def banner(seat):
    return seat.page.locator(".banner")


def test_a_silent_network_and_a_hung_handshake_are_noticed_and_outlived(server, relay, browse):
    save_match(moves=4)
    seat = browse(server.host_link.replace(server.url, relay.url))
    seat.page.clock.install()
    seat.press("Continue your match")
    seat.wait_for_turn()
    seat.page.clock.pause_at(seat.page.evaluate("Date.now()") / 1000 + 1)
    relay.is_silent = True
    seat.page.clock.run_for(5000)
    expect(banner(seat)).to_contain_text("Reconnecting")
    while relay.swallowed_handshakes < 2:  # So the first was given up on.
        seat.page.clock.run_for(1000)

    relay.is_silent = False  # With the page's clock stopped, only being shown again can help.
    seat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(banner(seat)).to_be_empty()
    seat.page.clock.resume()
    seat.play()


def test_a_sheet_says_that_the_server_is_down_and_then_shows_the_present(serve, server, resume):
    save_match(Match(Rules.preset("standard", deals=2), seed=1), moves=48, level="random")
    seat = resume()
    seat.play()
    expect(seat.sheet).to_contain_text("After deal 1")
    server.stop()
    expect(seat.sheet.locator(".banner")).to_contain_text("Reconnecting")
    seat.press("Next deal")
    expect(seat.sheet.locator("#toast")).to_contain_text("connection")
    playing.finish(playing.resume())
    serve(port=server.port)
    expect(seat.sheet.locator("h2")).to_contain_text(" win")
    expect(banner(seat)).to_be_empty()


def test_a_hint_that_was_cut_off_does_not_stick(
    think_on_threads, serve, server, resume, monkeypatch
):
    asked, answer = Event(), Event()
    monkeypatch.setattr(
        coach, "hint", lambda *_: (asked.set(), answer.wait(5), coach.Hint((), ""))[2]
    )
    save_match(moves=4)
    seat = resume()
    seat.press("Hint")
    expect(seat.prompt).to_contain_text("thinking")
    wait_until(asked.is_set)
    server.restarted(serve)
    answer.set()
    expect(seat.prompt).not_to_contain_text("thinking")
    expect(banner(seat)).to_be_empty()
    seat.play()
