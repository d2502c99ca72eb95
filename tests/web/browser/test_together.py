"""People at one table, and the pages that are each one's own."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardtable.store import Store
from tests.web.nginx import free_port, manuals_flags, nginx
from tests.web.support import save_match, serve_command

MARKUP = "<img src=x><b>Bo"
SMALL = {"phone": True, "size": (360, 512)}
SHORT = {"players": 6, "level": "random", "preset": "basic", "changes": {"deals": 1}}


def play_out(*seats, until=0):
    """Play until each holds so many cards."""
    while holding := [seat for seat in seats if seat.hand.count() > until]:
        if mover := next((seat for seat in holding if seat.playable.count()), None):
            mover.play()
        else:
            seats[0].page.wait_for_timeout(50)


def give_name(seat, name, button):
    seat.page.get_by_label("Your name").fill(name)
    seat.press(button)


def link_in(seat, label):
    return seat.page.get_by_label(label).input_value()


@pytest.mark.timeout(600)  # Four browsers share the machine with two servers in turn.
def test_an_evening_through_nginx(browse, tmp_path):
    """A late arrival, a change of device, a restart and a rematch."""
    port = free_port()
    url = f"https://localhost:{port}"
    flags = *manuals_flags(url), "--stand-in-after", 600
    with serve_command("--port", 0, *flags) as (first_run, own_link):
        upstream, key = urlsplit(own_link).port, urlsplit(own_link).path
        with nginx(tmp_path, port, upstream):
            ann = browse(url + key, game=SHORT)
            ann.press("Play with friends")
            give_name(ann, "Ann", "Open a table")
            link = link_in(ann, "Link to this table")
            bo = browse(link)
            expect(bo.page.locator(".in-force")).to_contain_text("No cards are passed")
            bo.check_accessibility()
            give_name(bo, MARKUP, "Sit here")
            expect(ann.page.locator(".lobby")).to_contain_text(MARKUP)
            assert ann.page.locator("img").count() == 0
            assert [cookie["secure"] for cookie in ann.page.context.cookies()] == [True]
            ann.press("Deal")
            for seat in ann, bo:
                expect(seat.hand).to_have_count(8)
            play_out(ann, bo, until=7)

            cy = browse(link, **SMALL)
            cy.press("Join")
            give_name(cy, "Cy", "Ask for this seat")
            ann.press("Let in")
            expect(cy.page.locator(".strip")).to_contain_text("You play")
            expect(cy.hand).to_have_count(0)

            bo.press("Players")
            bo.press("Use another device")
            phone, hand = browse(link_in(bo, "Link for your other device"), **SMALL), bo.codes()
            phone.press(f"Continue as {MARKUP}")
            expect(phone.hand).to_have_count(7)
            assert phone.codes() == hand and link.startswith(url)
            bo.page.close()

            first_run.kill()
            expect(ann.page.locator(".banner")).to_contain_text("Reconnecting")
            with serve_command("--port", upstream, *flags):
                for seat in ann, phone, cy:
                    expect(seat.page.locator(".banner")).to_be_empty()
                assert phone.codes() == hand
                play_out(ann, phone)
                ann.sheet.get_by_role("button", name="Close").click()
                phone.press("Rematch")
                expect(cy.sheet).to_contain_text("Waiting for Ann")
                ann.press("Score sheet")
                ann.press("Rematch")
                for seat in ann, phone, cy:
                    expect(seat.hand).to_have_count(8)
                    assert seat.page.url == link


def test_friends_react_and_the_room_counts_their_wins(server, browse):
    ann = browse(server.host_link, game=SHORT)
    ann.press("Play with friends")
    give_name(ann, "Ann", "Open a table")
    bo = browse(link_in(ann, "Link to this table"), **SMALL)
    give_name(bo, "Bo", "Sit here")
    expect(ann.page.locator(".lobby")).to_contain_text("Bo")
    ann.press("Deal")
    expect(ann.hand).to_have_count(8)
    for key in "r", "Enter":
        ann.page.keyboard.press(key)
    expect(bo.page.get_by_role("log")).to_contain_text("Ann says: Hello!")
    bo.check_layout()
    bo.press("React")
    bo.check_accessibility()
    bo.page.get_by_label("Show reactions").uncheck()
    bo.press("Wow!")
    expect(ann.page.locator(".bubble").last).to_have_text("Wow!")
    assert bo.page.get_by_text("Wow!").count() == 0

    for _ in range(2):
        for seat in ann, bo:
            expect(seat.hand).to_have_count(8)
        play_out(ann, bo)
        expect(ann.sheet).to_be_visible()
        tally = ann.sheet.locator("tfoot tr + tr td").all_text_contents()
        for seat in ann, bo:
            seat.press("Rematch")
    for seat in ann, bo:
        expect(seat.hand).to_have_count(8)
    winners = Store().load(1).match.winners + Store().load(2).match.winners
    assert tally == [str(winners.count(seat)) for seat in range(6)]


def test_a_guest_finds_their_tables_again_and_deletes_their_data(server, browse):
    host = server.host().start(friends=True, name="Ann", players=3)
    guest = browse(server.url + host.path, **SMALL)
    give_name(guest, "Bo", "Sit here")
    expect(guest.page.locator("main")).to_contain_text("Waiting for Ann")
    server.visitor().enter(f"{host.path}/seat", seat=2, name="Cy")

    guest.page.goto(server.url)
    guest.page.get_by_role("link", name="With Ann and Cy, in the lobby").click()
    expect(guest.button("Leave")).to_be_visible()
    guest.page.get_by_role("link", name="Your account").click()
    guest.press("Delete all my data")
    guest.check_accessibility()
    guest.press("Delete everything")
    expect(guest.button("Play")).to_be_visible()
    server.visitor().enter(f"{host.path}/seat", seat=1, name="Di")
    guest.page.goto(server.url + host.path)
    expect(guest.page.locator("main")).to_contain_text("This table is full")


def test_a_double_click_makes_one_match_and_practice_leaves_continue_alone(server, browse):
    save_match(moves=48)
    host = server.host().resume(1).move()
    host.enter(f"{host.address}/deals/1/again")
    seat = browse(server.host_link)
    seat.press("Continue your match")
    expect(seat.sheet).to_contain_text("After deal 1")
    seat.page.goto(server.url)
    seat.button("Play").evaluate("button => { button.click(); button.click(); }")
    seat.wait_for_turn()
    assert Store().count() == 3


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
