"""Two people at one table, and what happens when the line or the server goes."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.web.support import save_match, serve_command

MARKUP = "<img src=x><b>Bo"


def play_a_trick(*seats):
    waiting = list(seats)
    while waiting:
        mover = next((seat for seat in waiting if seat.playable.count()), None)
        if mover:
            mover.play()
            waiting.remove(mover)
        else:
            seats[0].page.wait_for_timeout(50)


def test_two_people_play_through_a_reload_and_a_restart(browse):
    with serve_command("--port", 0) as (_, link):
        host = browse(link)
        host.press("Play with friends")
        host.page.get_by_label("Your name").fill("Ann")
        host.press("Open a table")
        guest = browse(host.page.get_by_label("Link to this table").input_value())
        guest.page.get_by_label("Your name").fill(MARKUP)
        guest.check_accessibility()
        guest.press("Sit here")
        expect(host.page.locator(".lobby")).to_contain_text(MARKUP)
        host.press("Deal")
        host.pass_three()
        expect(host.prompt).to_have_text(f"Waiting for {MARKUP} to pass")
        expect(host.button("Hint")).to_be_hidden()
        assert host.page.locator("img").count() == 0
        guest.pass_three()
        play_a_trick(host, guest)

        hands = host.codes(), guest.codes()
        assert set(hands[0]).isdisjoint(hands[1])
        guest.page.reload()
        expect(guest.hand).to_have_count(12)

    expect(host.page.locator(".banner")).to_contain_text("Reconnecting")
    with serve_command("--port", urlsplit(link).port):
        for seat in host, guest:
            expect(seat.page.locator(".banner")).to_be_empty()
        assert (host.codes(), guest.codes()) == hands
        play_a_trick(host, guest)
        guest.page.goto(link.partition("/host/")[0] + "/history")
        expect(guest.page.locator("main")).to_contain_text("against Ann")


def test_a_dropped_line_comes_back_with_the_picks_kept(resume):
    save_match()
    seat = resume()
    seat.page.add_init_script("""
        window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(url) { super(url); sockets.push(this); }
        };""")
    seat.page.reload()
    seat.wait_for_turn()
    for code in seat.codes()[:3]:
        seat.click(code)
    seat.page.evaluate("sockets[0].close()")
    seat.page.wait_for_function("() => sockets[1]?.readyState === WebSocket.OPEN")
    seat.press("Pass to Wren")
    expect(seat.picked).to_have_count(0)
    seat.play()
    expect(seat.hand).to_have_count(12)
