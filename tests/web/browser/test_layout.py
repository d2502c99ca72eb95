"""Everything can be seen and hit, at every size of table and of window."""

import pytest
from playwright.sync_api import expect

from cardtable.hearts import Match, Rules
from cardtable.store import Store
from tests.web.support import save_match

SIZES = (360, 512), (740, 290), (568, 320), (390, 750), (768, 1024), (1000, 640)


@pytest.mark.parametrize(("players", "pass_size"), [(3, 5), (4, 1), (5, 3), (6, 5)])
def test_every_card_and_control_can_be_hit(resume, players, pass_size):
    save_match(Match(Rules(pass_size=pass_size), players, seed=1), level="random")
    seat = resume()
    for code in seat.codes()[:pass_size]:
        seat.click(code)
    seat.check_layout(*SIZES)
    seat.press("Pass to Wren")
    expect(seat.page.get_by_role("button", name="passed to you")).to_have_count(pass_size)
    for _ in range(3):
        seat.play()
    seat.wait_for_turn()
    seat.check_layout(*SIZES)


def test_no_page_is_wider_than_a_phone_with_large_text(server, browse):
    save_match(moves=52)
    page = browse(server.host_link, size=(360, 512)).page
    for path in "/", "/rules", "/war", "/daily", "/history", "/stats":
        page.goto(server.url + path)
        expect(page.locator("main")).to_be_visible()
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    expect(page.locator("dt")).to_contain_text(["deal", "points a deal"])
    expect(page.locator("main")).not_to_contain_text("0 of 0")
    expect(page.locator("main")).not_to_contain_text("deals")


def test_a_latecomers_request_covers_nobody(server, browse):
    save_match(level="random")
    seat = browse(server.host_link, size=(360, 512))
    seat.press("Continue your match")
    seat.wait_for_turn()
    path = seat.page.url.removeprefix(server.url)
    server.visitor().post(f"{path}/seat", seat=2, name="Christopher Robinson")
    expect(seat.button("Let in")).to_be_visible()
    seat.check_layout((740, 290), (1000, 640), (360, 512))
    seat.press("Players")
    seat.press("Close")
    expect(seat.button("Let in")).to_be_visible()


def test_the_history_counts_a_partner_on_our_side(server, browse):
    save_match(Match(Rules.preset("partners"), seed=1), moves=52)
    ours, theirs, *_ = Store().load(1).match.totals
    page = browse(server.host_link).page
    page.goto(f"{server.url}/history")
    expect(page.locator(".history h2")).to_contain_text("with 1 easy bot against 2 easy bots")
    expect(page.locator(".history")).to_contain_text(f"Your side {ours}, theirs {theirs}")
